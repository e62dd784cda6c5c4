// Finds the balls near a point. Balls can be added one at a time between questions, which the
// solver's sorted grid does not allow.
#pragma once

#include <stddef.h>

#include "common/base/vec2.h"
#include "common/scene/scene.h"

// Far more than fit round one ball. It bounds the work when a damaged state heaps balls together.
#define MAX_NEARBY 64

typedef struct {
    Vec2 at;
    int ball;
    int next; // the entry before it in its bucket, or -1
} LocatorEntry;

typedef struct {
    double reach;    // m
    double per_cell; // 1/m
    unsigned mask;
    int *heads; // for each bucket of cells, its newest entry, or -1
    LocatorEntry *entries;
    int count;
} Locator;

typedef struct {
    int count;
    int balls[MAX_NEARBY];
} Nearby;

static inline Vec2 ball_position(const BallState *ball) {
    return (Vec2){ball->x, ball->y};
}

Locator locator_create(int capacity);
void locator_free(Locator *locator);

// Empties the locator, and tunes it to an `expected` number of balls within its capacity.
void locator_begin(Locator *locator, int expected, double reach);
void locator_add(Locator *locator, int ball, Vec2 at);

// The balls added so far that are within reach of `point`.
void locator_find(const Locator *locator, Vec2 point, Nearby *nearby);
