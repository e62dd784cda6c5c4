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
