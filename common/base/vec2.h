#pragma once

#include <math.h>

#define PI 3.14159265358979323846
#define TURN (2 * PI)

typedef struct {
    double x, y;
} Vec2;

static inline Vec2 vec2_add(Vec2 a, Vec2 b) {
    return (Vec2){a.x + b.x, a.y + b.y};
}

static inline Vec2 vec2_sub(Vec2 a, Vec2 b) {
    return (Vec2){a.x - b.x, a.y - b.y};
}

static inline Vec2 vec2_scale(Vec2 v, double factor) {
    return (Vec2){v.x * factor, v.y * factor};
}

static inline double vec2_dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}

static inline double vec2_cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

static inline double vec2_length(Vec2 v) {
    return sqrt(vec2_dot(v, v));
}

// Turns `v` by the angle whose cosine and sine are `by`.
static inline Vec2 vec2_rotate(Vec2 v, Vec2 by) {
    return (Vec2){v.x * by.x - v.y * by.y, v.x * by.y + v.y * by.x};
}

static inline double clamp(double value, double low, double high) {
    return value < low ? low : value > high ? high : value;
}
