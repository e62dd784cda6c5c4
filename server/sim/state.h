// The inside of a world, shared by the files that implement world.h.
#pragma once

#include "server/sim/solver.h"
#include "server/sim/world.h"

struct World {
    Settings settings;
    double ball_radius; // m, with "auto" resolved
    BallState *start;
    int start_count;

    int64_t ticks;
    double wall_angle;
    BallState *balls;
    Ledger ledger; // only the sums; world_ledger adds what the world holds now
    Solver solver;

    double bend[MAX_SIDES * BEND_NODES]; // what world_bend returns
};

// A world with room for its balls, which the caller places. It copies `start`.
World *world_allocate(const Settings *settings, const BallState *start, int start_count);

// J: kinetic, rotational, potential and elastic together.
double world_energy(World *world);

// Brings a ball from outside the solver within the limits of speed, spin and angle.
void world_tame(const World *world, BallState *ball);
