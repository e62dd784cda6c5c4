// What a world is made from. No JSON here, so the solver can use it.
#pragma once

#include <stdint.h>

#define TICKS_PER_SECOND 60
#define TICK_SECONDS (1.0 / TICKS_PER_SECOND)

#define SCENE_FORMAT 1
#define MAX_SIDES 32
#define MAX_BALLS 20000
#define MAX_BALL_SPEED 60.0 // m/s
#define MAX_WALL_SPEED 40.0 // m/s, at a vertex
#define BEND_NODES 7        // moving masses along one soft wall, evenly spaced between its vertices

// Stands for "auto" in `ball_radius`, whose real values start at 1 mm.
#define BALL_RADIUS_AUTO 0.0

typedef struct {
    double x, y;   // m
    double vx, vy; // m/s
    double angle;  // rad
    double spin;   // rad/s
} BallState;

// One member for each row of PARAMETERS, which gives the units and ranges.
typedef struct {
    int sides;
    double radius;
    double angle;
    double spin;
    int balls;
    double ball_radius;
    double gravity;
    double gravity_angle;
    double wall_restitution;
    double ball_restitution;
    double wall_friction;
    double ball_friction;
    double air_drag;
    double wall_softness;
    int64_t seed;
} Settings;

typedef struct {
    Settings settings;
    BallState *start; // `settings.balls` of them, owned; NULL for a cluster round the centre
} Scene;

Scene scene_default(void);
Scene scene_copy(const Scene *scene);
void scene_free(Scene *scene);
