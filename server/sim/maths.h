// The few transcendental functions that the world needs. The C library's differ in their last bit
// from one system to the next; these use only arithmetic that IEEE 754 pins down.
#pragma once

#include "common/base/vec2.h"

// The cosine and sine of `angle`.
Vec2 direction_of(double angle);

// The same angle within [-π, π].
double wrap_angle(double angle);

// 1/n! - x/(n+1)! + x²/(n+2)! - …, for x from 0 to 0.2. Order 0 is exp(-x), and orders 1 and 2
// are its first and second integrals over x and x², which stay exact as x goes to 0.
double decay_series(double x, int order);

// Unlike fmin and fmax, these compile to one instruction and treat ±0 the same way everywhere.
static inline double lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double greater(double a, double b) {
    return a > b ? a : b;
}

// direction_of() for angles within ±0.05, at a fraction of its cost.
static inline Vec2 direction_of_small(double angle) {
    double square = angle * angle;
    return (Vec2){1 - square * (1.0 / 2 - square * (1.0 / 24 - square * (1.0 / 720))),
                  angle * (1 - square * (1.0 / 6 - square * (1.0 / 120 - square * (1.0 / 5040))))};
}

// wrap_angle() without a branch, for angles of up to a million turns.
static inline double wrap_near_angle(double angle) {
    double turns = (angle * (1 / TURN) + 0x1.8p52) - 0x1.8p52; // rounds to a whole number
    return lesser(greater(angle - turns * TURN, -PI), PI);
}

// The reverse of vec2_rotate().
static inline Vec2 vec2_unrotate(Vec2 v, Vec2 by) {
    return vec2_rotate(v, (Vec2){by.x, -by.y});
}

static inline Vec2 vec2_add_scaled(Vec2 v, Vec2 other, double factor) {
    return vec2_add(v, vec2_scale(other, factor));
}
