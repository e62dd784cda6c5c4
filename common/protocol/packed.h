// The 12-bit numbers of a packed frame, each written as two base64 digits.
#pragma once

#include <math.h>

#include "common/base/vec2.h"

#define PACKED_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
#define PACKED_STEPS 4096
#define PACKED_BALL_SIZE 6 // characters: x, y and angle

static inline int pack_coordinate(double value, double radius) {
    return (int)clamp((value / radius + 1) * 2048, 0, PACKED_STEPS - 1);
}

static inline double unpack_coordinate(int code, double radius) {
    return ((code + 0.5) / 2048 - 1) * radius;
}

// `angle` is in [-π, π].
static inline int pack_angle(double angle) {
    return (int)(angle * (PACKED_STEPS / TURN) + PACKED_STEPS + 0.5) % PACKED_STEPS;
}

static inline double unpack_angle(int code) {
    return code * (TURN / PACKED_STEPS);
}

// Half a step from a coordinate's scale, so that a straight wall is exact.
static inline int pack_bend(double bend, double radius) {
    return pack_coordinate(bend + radius / PACKED_STEPS, radius);
}

static inline double unpack_bend(int code, double radius) {
    return (code / 2048.0 - 1) * radius;
}
