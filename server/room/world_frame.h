// A world as the frame writer sees it. The one place where the two meet, live and offline.
#pragma once

#include "common/protocol/frame.h"
#include "server/sim/world.h"

static inline Frame frame_of_world(World *world, int64_t tick, int64_t epoch) {
    return (Frame){
        .tick = tick,
        .epoch = epoch,
        .time = world_time(world),
        .angle = world_wall_angle(world),
        .settings = world_settings(world),
        .balls = world_balls(world),
        .bend = world_bend(world),
    };
}

static inline void frame_add_world_stats(cJSON *head, World *world) {
    Ledger ledger = world_ledger(world);
    Diagnostics diagnostics = world_diagnostics(world);
    frame_add_stats(head, &ledger, &diagnostics);
}
