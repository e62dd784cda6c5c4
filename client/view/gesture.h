// One press of the pointer, from down to up: a slingshot on a ball, or a pull in empty space.
#pragma once

#include "client/view/camera.h"

#define HOP_IMPULSE 6.0   // N·s
#define PULL_STRENGTH 2.0 // N·s

typedef enum {
    GESTURE_NONE,
    GESTURE_AIM,
    GESTURE_PULL
} GestureKind;

// Zero cancels it.
typedef struct {
    GestureKind kind;
    Vec2 pressed, pointer; // px
    double slack;          // px that a tap may wander
    int ball;              // aim: the target, wherever it moves
    int64_t epoch;
    bool dragged;
    double strength;  // pull: N·s, negative to push
    double next_pull; // s
} Gesture;

// The ball under the pointer or just beside it, or -1. `ratio` is px to a point.
int ball_near(const Snapshot *world, const Camera *camera, Vec2 pointer, double ratio);

// What a tap gives: against gravity.
Vec2 hop_impulse(const Shape *shape);

// A `push` never takes a ball.
Gesture gesture_press(const Snapshot *world, const Camera *camera, Vec2 pointer, double ratio,
                      bool push);
void gesture_move(Gesture *gesture, Vec2 pointer);

// Cancels an aim whose ball has gone or been put back at the start.
void gesture_follow(Gesture *gesture, const Snapshot *world);

// The kick that letting go would give, in N·s. False if none: dragging back to the start calls a
// kick off.
bool gesture_impulse(const Gesture *gesture, const Snapshot *world, const Camera *camera,
                     Vec2 *impulse);

// Whether it is time for the next pull of a held pointer, and toward where.
bool gesture_pull_due(Gesture *gesture, const Snapshot *world, const Camera *camera, double now,
                      Vec2 *point);
