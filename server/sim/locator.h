// Finds the balls near a point, for the work outside a tick: checks, layout and diagnostics.
// Balls can be added one at a time between questions, which the solver's own grid does not allow.
#pragma once

#include <stddef.h>

#include "common/base/vec2.h"
#include "common/scene/scene.h"

// More than fit round one ball. It bounds the work when a damaged state heaps balls on one spot.
#define MAX_NEARBY 24

typedef struct {
    const BallState *balls;
    double reach; // m
    int count;
    unsigned mask;
    int *heads; // for each bucket of cells, its newest ball, or -1
    int *next;  // for each ball, the one before it in its bucket, or -1
    size_t heads_capacity, next_capacity;
} Locator;

typedef struct {
    int count;
    int balls[MAX_NEARBY];
} Nearby;

static inline Vec2 ball_position(const BallState *ball) {
    return (Vec2){ball->x, ball->y};
}

// Empties the locator, ready for the first `count` of `balls`.
void locator_begin(Locator *locator, const BallState *balls, int count, double reach);
void locator_add_next(Locator *locator);

// The balls added so far whose centres are within reach of `point`.
void locator_find(const Locator *locator, Vec2 point, Nearby *nearby);
void locator_free(Locator *locator);
