// Moves balls to suit a change of settings, or out of each other. Only positions change, so nothing
// is thrown.
#pragma once

#include "common/base/random.h"
#include "server/sim/locator.h"
#include "server/sim/walls.h"

typedef struct {
    Polygon polygon;
    double ball_radius; // m

    // When given, these hold the balls in, bends and all, in place of the polygon.
    const Walls *walls;
    Vec2 turn; // the cosine and sine of their angle
} Enclosure;

// Carries balls from one enclosure to another, keeping their pattern where they must move at all.
void arrange_carry(const Enclosure *from, const Enclosure *to, BallState *balls, int count);

// Puts every ball inside and eases overlapping ones apart, within a bounded effort. `locator` is
// scratch space for `count` balls. Returns the deepest overlap that its last pass met, in m.
double arrange_separate(const Enclosure *enclosure, BallState *balls, int count, Locator *locator);

// The same, but a ball for which there is no room moves to free space, and the balls from
// `first_new` on appear there at rest.
void arrange_settle(const Enclosure *enclosure, BallState *balls, int first_new, int count,
                    Random *random);
