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

// Puts every ball inside and eases overlapping ones apart, within a bounded effort. The balls from
// `first_new` on appear at rest in free space.
void arrange_settle(const Enclosure *enclosure, BallState *balls, int first_new, int count,
                    Random *random);
