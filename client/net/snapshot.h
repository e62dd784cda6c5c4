// One state of the world as the server sent it, plain or packed, with what happened just before.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/base/vec2.h"
#include "common/scene/readings.h"
#include "common/scene/scene.h"

#define NAME_CHARACTERS 24
#define NAME_SIZE (4 * NAME_CHARACTERS + 1)
#define MAX_FRAME_EVENTS 32 // 24 kicks, pulls and goals, and 8 impacts

typedef uint32_t Rgb; // 0xRRGGBB

typedef enum {
    EVENT_KICK,
    EVENT_PULL,
    EVENT_GOAL,
    EVENT_IMPACT,
    EVENT_KIND_COUNT
} EventKind;

typedef struct {
    EventKind kind;
    int64_t tick; // the first that shows it
    int ball;     // kick, goal: an index from 0, which the frame may no longer hold
    Vec2 impulse; // kick: N·s
    Vec2 place;   // pull, impact: m
    double size;  // pull: its strength in N·s; impact: the closing speed in m/s
    int wall;     // impact: -1 between balls
    int team;     // goal: who scored
    int player;
    Rgb color;
    char name[NAME_SIZE];
} Event;

// What drawing a frame needs to know of the scene that governs it.
typedef struct {
    int sides;
    double radius, ball_radius; // m
    double start_angle;         // rad
    double spin;                // rad/s
    double gravity, gravity_angle;
} Shape;

typedef struct {
    Shape shape; // not on the wire: whoever keeps the frame adds it
    int64_t tick, epoch;
    double time;  // s of world time
    double clock; // s on the server's steady clock
    double angle; // rad, of vertex 0; not wrapped
    double lag;   // the share of its proper speed at which the room runs

    BallState *balls;
    int ball_count;
    bool packed; // the balls then have no velocity and no spin

    double bend[MAX_SIDES * BEND_NODES]; // m, outward
    int bend_count;                      // 0 for rigid walls

    Event events[MAX_FRAME_EVENTS];
    int event_count;

    bool has_stats;
    double energy, energy_error; // J
    Diagnostics diagnostics;
} Snapshot;

void snapshot_free(Snapshot *frame);
