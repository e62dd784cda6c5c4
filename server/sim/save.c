// A world's whole state, out and in.
#include "server/sim/state.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "server/sim/fit.h"

static BallState *copy_balls(const BallState *balls, int count) {
    return balls ? duplicate(balls, count, sizeof *balls) : NULL;
}

WorldState world_save(World *world) {
    WorldState state = {
        .settings = world->settings,
        .start = copy_balls(world->start, world->start_count),
        .start_count = world->start_count,
        .ticks = world->ticks,
        .wall_angle = world->wall_angle,
        .balls = copy_balls(world->balls, world->settings.balls),
        .ledger = world_ledger(world),
    };
    memcpy(state.bend, world->bend, sizeof state.bend);
    memcpy(state.bend_speed, world->bend_speed, sizeof state.bend_speed);
    return state;
}

void world_state_free(WorldState *state) {
    free(state->start);
    free(state->balls);
    free(state->memory);
    *state = (WorldState){0};
}

World *world_restore(const WorldState *state, Error *error) {
    if (!fit_check_wall_speed(&state->settings, error) ||
        !fit_check_size(&state->settings, state->start != NULL, error)) {
        return NULL;
    }
    World *world = allocate(1, sizeof *world);
    world->settings = state->settings;
    world->ball_radius = fit_ball_radius(&state->settings);
    world->start = copy_balls(state->start, state->start_count);
    world->start_count = state->start_count;
    world->ticks = state->ticks;
    world->wall_angle = state->wall_angle;
    world->balls = copy_balls(state->balls, state->settings.balls);
    world->balls_capacity = state->settings.balls;
    world->ledger = state->ledger;
    return world;
}
