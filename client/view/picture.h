// The world between two frames, as docs/playback.md sets out.
#pragma once

#include <stddef.h>

#include "client/net/snapshot.h"

#define WALL_POINTS (BEND_NODES + 2) // a wall's nodes and both of its vertices

// Start from zero. It owns its balls, so it outlives the frames, and a lost connection.
typedef struct {
    Snapshot world;
    size_t capacity;
} Picture;

void picture_blend(Picture *picture, const Snapshot *from, const Snapshot *to, double share);
void picture_free(Picture *picture);

// From vertex `wall` to the next, through the nodes of its bend, moved `offset` metres outward.
void trace_wall(const Snapshot *world, int wall, double offset, Vec2 points[WALL_POINTS]);

static inline Vec2 direction_of(double angle) {
    return (Vec2){cos(angle), sin(angle)};
}

// Zero stays zero.
static inline Vec2 vec2_with_length(Vec2 v, double length) {
    return vec2_scale(v, length / (vec2_length(v) + 1e-12));
}

static inline Vec2 ball_place(const BallState *ball) {
    return (Vec2){ball->x, ball->y};
}

static inline Vec2 gravity_direction(const Shape *shape) {
    return direction_of(shape->gravity_angle - PI / 2);
}

static inline Vec2 wall_normal(const Snapshot *world, int wall) {
    return direction_of(world->angle + (wall + 0.5) * TURN / world->shape.sides);
}
