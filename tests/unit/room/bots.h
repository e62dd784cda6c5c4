// Whole matches between teams of bots, played through the protocol.
#pragma once

#include <stdint.h>

typedef enum {
    STYLE_AIM,    // at the goal as it stood 200 ms ago, give or take 14°, every second or so
    STYLE_RANDOM, // as often and as hard, in any direction
    STYLE_HAMMER, // any ball in any direction, whenever the room allows
} Style;

typedef struct {
    int scores[2];
} Outcome;

Outcome play_match(int players, Style first_team, Style second_team, int seconds, uint64_t seed);
