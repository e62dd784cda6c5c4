// The loops that take most of a tick, and the data that they run over. kernels.c is compiled once
// for any processor and once for AVX2; both give the same bits.
#pragma once

#include <stdint.h>

#define BATCH 8 // pairs in a batch, whatever the vector width

// A ball during a round, seen from a frame that falls freely: there, only the walls feel gravity.
// Single precision suffices because each member is small or is written back as a difference.
typedef struct {
    float x, y;           // m from the ball's anchor in the grid
    float push_x, push_y; // m/s that lasting contacts add in a substep
    float vx, vy;         // m/s
    float rim;            // m/s: spin × radius
    float push_rim;
} Body;

// Pairs of nearby balls, no ball appearing twice. Spare lanes pair a spare body with itself.
typedef struct {
    uint16_t a[BATCH], b[BATCH];
    float apart_x[BATCH], apart_y[BATCH]; // m, from a's anchor to b's
    float normal_x[BATCH], normal_y[BATCH];
    float support[BATCH], grip[BATCH]; // N·s in a substep, along the normal and across it
    float unrest[BATCH];               // m/s: raises the least speed that bounces, and fades
} PairBatch;

// Batches come in colours, and no ball appears twice in one colour.
#define COLOURS 32

typedef struct {
    PairBatch *items;
    int count;
    int colour_ends[COLOURS]; // the batch after each colour's last
} Batches;

// Indices that a kernel picked out for scalar code.
typedef struct {
    int *items;
    int count;
} Picks;

typedef struct {
    float seconds;
    float radius;
    float friction;
    float kept;           // the share of velocity that the air leaves after a substep
    float glide;          // s: a ball coasts its velocity times this
    float hops;           // see contact.h
    float hard_speed;     // m/s; see contact.h
    float give;           // m of overlap left alone for each N·s of support
    float allowance;      // m: a ball further than this from its anchor has strayed
    float fall_x, fall_y; // m/s: the falling frame's mean velocity
} Substep;

typedef struct {
    double impact, friction; // J
} Losses;

typedef struct {
    // Sets each pair's normal, and adds its remembered impulses to its bodies' pushes.
    void (*start_pairs)(const Batches *batches, Body *bodies, float radius);

    // Improves the impulses of lasting contacts, and picks the pairs that will strike instead.
    Losses (*solve_pairs)(const Batches *batches, Body *bodies, const Substep *substep,
                          Picks *striking);

    // Advances `count` bodies, a multiple of BATCH, and how far each rim has `rolled`, in m.
    // Picks those that stray. Returns the sum of their squared speeds, on which the air acts.
    double (*move)(Body *bodies, float *rolled, int count, const Substep *substep, Picks *strays);

    // The least squared distance between two of `count` points. Each array goes on for BATCH more
    // points that are far from all of these.
    float (*least_squared_distance)(const float *x, const float *y, int count);
} Kernels;

extern const Kernels KERNELS_PORTABLE;
extern const Kernels KERNELS_AVX2;
