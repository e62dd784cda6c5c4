// A tick's impacts, as far as sounds and games need them.
#pragma once

#include "server/sim/world.h"

#define QUIETEST_IMPACT 0.05 // m/s

typedef struct {
    Impact hardest[MAX_IMPACTS]; // hardest first
    int hardest_count;
    Impact strikes[MAX_WALL_STRIKES];
    int strike_count;
} ImpactLog;

static inline void impact_log_clear(ImpactLog *log) {
    log->hardest_count = log->strike_count = 0;
}

static inline void impact_log_add(ImpactLog *log, Impact impact) {
    if (impact.speed < QUIETEST_IMPACT) {
        return;
    }
    if (impact.wall >= 0 && log->strike_count < MAX_WALL_STRIKES) {
        log->strikes[log->strike_count++] = impact;
    }
    if (log->hardest_count < MAX_IMPACTS) {
        log->hardest_count++;
    } else if (impact.speed <= log->hardest[MAX_IMPACTS - 1].speed) {
        return;
    }
    int place = log->hardest_count - 1;
    for (; place > 0 && log->hardest[place - 1].speed < impact.speed; place--) {
        log->hardest[place] = log->hardest[place - 1];
    }
    log->hardest[place] = impact;
}
