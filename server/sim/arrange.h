// Moves balls to suit a change of settings. Only positions change, so nothing is thrown.
#pragma once

#include "common/base/random.h"
#include "server/sim/polygon.h"

typedef struct {
    Polygon polygon;
    double ball_radius; // m
} Enclosure;

// Carries balls from one enclosure to another, keeping their pattern where they must move at all.
void arrange_carry(const Enclosure *from, const Enclosure *to, BallState *balls, int count);

// Puts balls `first` to `count - 1` at rest in free space, or in the freest that it finds.
void arrange_add(const Enclosure *enclosure, BallState *balls, int first, int count,
                 Random *random);

// Puts every ball inside and eases overlapping ones apart, within a bounded effort.
void arrange_separate(const Enclosure *enclosure, BallState *balls, int count);
