// Equal discs in a turning polygon. No I/O, JSON, clock or threads: the same scene and calls give
// the same bits on every machine. Balls are indexed from 0 here; users number them from 1.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "common/base/error.h"
#include "common/base/vec2.h"
#include "common/scene/readings.h"
#include "common/scene/scene.h"

typedef struct World World;

// Each setting is already within its own range. This checks how they combine: the speed of the
// walls, whether the balls fit, and overlaps in `start`.
bool world_check_scene(const Scene *scene, Error *error);

// NULL when world_check_scene refuses. The world keeps its own copy of the scene.
World *world_create(const Scene *scene, Error *error);
void world_destroy(World *world);

// Advances one tick. Afterwards every ball is wholly inside.
void world_step(World *world);

// Impulses in N·s. Velocities change at once, within the speed cap.
void world_kick(World *world, int ball, Vec2 impulse);
void world_pull(World *world, Vec2 toward, double strength);

// Changes the settings of a running world, all or nothing. New balls appear in free space, the
// highest-numbered ones go first, and every ball is inside when this returns.
bool world_configure(World *world, const Settings *settings, Error *error);

// Puts the balls, walls, time and ledger back at the start, under the current settings.
void world_reset(World *world);

const Settings *world_settings(const World *world);
double world_ball_radius(const World *world); // m, with "auto" resolved
double world_time(const World *world);        // s since the start or the last reset
double world_wall_angle(const World *world);  // rad, not wrapped

// What the functions below return is valid until the world next changes.

// `settings.balls` of them, in order, with angles in [-π, π].
const BallState *world_balls(World *world);

// How far each mass of the soft walls stands out from its straight wall, in m: BEND_NODES for
// wall 0, then for wall 1, and so on. NULL when the walls are rigid.
const double *world_bend(World *world);

typedef struct {
    const Impact *items;
    int count;
} ImpactList;

// The last tick's hardest impacts, hardest first. Resting contacts are not impacts.
#define MAX_IMPACTS 8
ImpactList world_impacts(World *world);

// The last tick's impacts on walls, for games: all of them, or the first MAX_WALL_STRIKES.
#define MAX_WALL_STRIKES 128
ImpactList world_wall_strikes(World *world);

Ledger world_ledger(World *world);
Diagnostics world_diagnostics(World *world);
uint64_t world_hash(World *world);

// Everything needed to carry on later. Owns its arrays.
typedef struct {
    Settings settings;
    BallState *start; // what a reset goes back to; NULL for the cluster
    int start_count;
    int64_t ticks; // since the start or the last reset
    double wall_angle;
    BallState *balls;
    double bend[MAX_SIDES * BEND_NODES];       // m
    double bend_speed[MAX_SIDES * BEND_NODES]; // m/s
    Ledger ledger;
    // What the solver remembers between ticks, so that a restored world goes on bit for bit. It
    // starts with its own version; a solver that cannot use it starts cold from the balls.
    uint32_t *memory;
    size_t memory_count;
} WorldState;

WorldState world_save(World *world);
void world_state_free(WorldState *state);

// Takes any finite state whose settings are in range, however the balls overlap. NULL when the
// settings do not combine.
World *world_restore(const WorldState *state, Error *error);
