// A world's whole state, out and in.
#include "server/sim/state.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "server/sim/fit.h"

// Beyond what any world can reach.
#define MAX_TICKS ((int64_t)1 << 53)
#define MAX_ENERGY 1e30 // J
#define MAX_ANGLE 1e12  // rad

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
    springs_export(&world->solver.walls.springs, state.bend, state.bend_speed);
    state.memory = solver_export(&world->solver, &state.memory_count);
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
    World *world = world_allocate(&state->settings, state->start, state->start_count);
    world->ticks = state->ticks < 0 ? 0 : state->ticks < MAX_TICKS ? state->ticks : MAX_TICKS;
    world->wall_angle = fabs(state->wall_angle) < MAX_ANGLE ? state->wall_angle : 0;
    world->ledger = state->ledger;
    for (int i = 0; i < state->settings.balls; i++) {
        world->balls[i] = state->balls[i];
        world_tame(world, &world->balls[i]);
    }
    springs_import(&world->solver.walls.springs, state->bend, state->bend_speed);
    solver_import(&world->solver, state->memory, state->memory_count);

    // A world's own state is never this far out, and must be left exactly as it is.
    if (world_diagnostics(world).wall_gap < -world->ball_radius / 2) {
        solver_confine(&world->solver, world->balls, world->wall_angle);
    }
    if (!(fabs(world_ledger(world).error) < MAX_ENERGY)) {
        world->ledger = (Ledger){.initial = world_energy(world)};
    }
    return world;
}
