// The inside of a world, shared by the files of this folder.
#pragma once

#include "server/sim/arrange.h"
#include "server/sim/world.h"

#define BEND_COUNT (MAX_SIDES * BEND_NODES)

struct World {
    Settings settings;
    double ball_radius; // m, with "auto" resolved
    BallState *start;
    int start_count;

    int64_t ticks;
    double wall_angle;
    BallState *balls;
    size_t balls_capacity;
    double bend[BEND_COUNT];
    double bend_speed[BEND_COUNT];
    Ledger ledger; // only the sums; world_ledger adds what the world holds now

    Impact hardest[MAX_IMPACTS];
    int hardest_count;
    Impact strikes[MAX_WALL_STRIKES];
    int strike_count;

    Locator locator; // scratch
};

Enclosure world_enclosure(const World *world);
Vec2 world_gravity(const World *world); // m/s²

// J: kinetic, rotational, potential and elastic together.
double world_energy(World *world);

// Slows a ball that is over the speed cap, and books the loss.
void world_cap_speed(World *world, BallState *ball);
