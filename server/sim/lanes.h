// Several floats worked on at once: 8 with AVX2, otherwise 4. Every operation here rounds as its
// scalar namesake does, so the width never shows in a result. The only file with intrinsics.
#pragma once

#include <math.h>
#include <stdint.h>
#include <string.h>

#if defined(__SSE2__)
#include <immintrin.h>
#endif

#if defined(__AVX2__)
#define WIDTH 8
#else
#define WIDTH 4
#endif

typedef float Lanes __attribute__((vector_size(4 * WIDTH)));
typedef int32_t Mask __attribute__((vector_size(4 * WIDTH))); // all ones where a comparison held

typedef struct {
    Lanes x, y;
} Lanes2;

// Records of this many floats can be turned into columns, each holding one member of WIDTH of them.
#define MEMBERS 8

#define INLINE static inline __attribute__((always_inline))

INLINE Lanes lanes_all(float value) {
    return value - (Lanes){0};
}

INLINE Lanes lanes_load(const float *from) {
    Lanes lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

INLINE void lanes_store(float *to, Lanes lanes) {
    memcpy(to, &lanes, sizeof lanes);
}

// Zero where `mask` does not hold.
INLINE Lanes lanes_where(Mask mask, Lanes lanes) {
    return (Lanes)(mask & (Mask)lanes);
}

#if defined(__AVX2__)

#define lanes_min _mm256_min_ps
#define lanes_max _mm256_max_ps
#define lanes_sqrt _mm256_sqrt_ps
#define mask_bits(mask) ((unsigned)_mm256_movemask_ps((Lanes)(mask)))
#define SHUFFLE(a, b, i, j, k, l)                                                                  \
    __builtin_shufflevector(a, b, i, j, 8 + (k), 8 + (l), 4 + (i), 4 + (j), 12 + (k), 12 + (l))

#else

#if defined(__SSE2__)

#define lanes_min _mm_min_ps
#define lanes_max _mm_max_ps
#define lanes_sqrt _mm_sqrt_ps
#define mask_bits(mask) ((unsigned)_mm_movemask_ps((Lanes)(mask)))

#else

INLINE Lanes lanes_min(Lanes a, Lanes b) {
    return (Lanes)(((a < b) & (Mask)a) | (~(a < b) & (Mask)b));
}

INLINE Lanes lanes_max(Lanes a, Lanes b) {
    return (Lanes)(((a > b) & (Mask)a) | (~(a > b) & (Mask)b));
}

INLINE Lanes lanes_sqrt(Lanes a) {
    return (Lanes){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
}

INLINE unsigned mask_bits(Mask mask) {
    Mask bits = mask & (Mask){1, 2, 4, 8};
    return bits[0] + bits[1] + bits[2] + bits[3];
}

#endif

#define SHUFFLE(a, b, i, j, k, l) __builtin_shufflevector(a, b, i, j, 4 + (k), 4 + (l))

#endif

// Swaps rows and columns within each square of four.
INLINE void transpose_fours(Lanes rows[4]) {
    Lanes upper_left = SHUFFLE(rows[0], rows[1], 0, 1, 0, 1);
    Lanes upper_right = SHUFFLE(rows[0], rows[1], 2, 3, 2, 3);
    Lanes lower_left = SHUFFLE(rows[2], rows[3], 0, 1, 0, 1);
    Lanes lower_right = SHUFFLE(rows[2], rows[3], 2, 3, 2, 3);
    rows[0] = SHUFFLE(upper_left, lower_left, 0, 2, 0, 2);
    rows[1] = SHUFFLE(upper_left, lower_left, 1, 3, 1, 3);
    rows[2] = SHUFFLE(upper_right, lower_right, 0, 2, 0, 2);
    rows[3] = SHUFFLE(upper_right, lower_right, 1, 3, 1, 3);
}

// A whole record takes PARTS vectors. This is where one of them sits among those of WIDTH records.
#define PARTS (MEMBERS / WIDTH)
#define PART_OF(record, part) ((part)*WIDTH + (record))

// From whole records to columns, or back.
INLINE void transpose(Lanes block[MEMBERS]) {
#if WIDTH == 8
    for (int i = 0; i < 4; i++) {
        Lanes upper = block[i];
        Lanes lower = block[i + 4];
        block[i] = __builtin_shufflevector(upper, lower, 0, 1, 2, 3, 8, 9, 10, 11);
        block[i + 4] = __builtin_shufflevector(upper, lower, 4, 5, 6, 7, 12, 13, 14, 15);
    }
#endif
    transpose_fours(block);
    transpose_fours(block + 4);
}

INLINE Lanes lanes_abs(Lanes lanes) {
    return (Lanes)((Mask)lanes & INT32_MAX);
}

INLINE Lanes2 add(Lanes2 a, Lanes2 b) {
    return (Lanes2){a.x + b.x, a.y + b.y};
}

INLINE Lanes2 sub(Lanes2 a, Lanes2 b) {
    return (Lanes2){a.x - b.x, a.y - b.y};
}

INLINE Lanes2 scale(Lanes2 v, Lanes factor) {
    return (Lanes2){v.x * factor, v.y * factor};
}

INLINE Lanes dot(Lanes2 a, Lanes2 b) {
    return a.x * b.x + a.y * b.y;
}

INLINE Lanes cross(Lanes2 a, Lanes2 b) {
    return a.x * b.y - a.y * b.x;
}

// The vector with these parts along `normal` and a quarter turn counter-clockwise from it.
INLINE Lanes2 compose(Lanes2 normal, Lanes along, Lanes across) {
    return (Lanes2){normal.x * along - normal.y * across, normal.y * along + normal.x * across};
}
