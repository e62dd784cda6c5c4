// What every contact shares, between two balls or with a wall.
//
// The normal points from the ball to what it touches, and the tangent a quarter turn
// counter-clockwise from that. `closing` and `slip` are the speed of the ball's surface relative to
// the other's along these, and an impulse is what the ball gives to the other.
#pragma once

#include <stdint.h>

#include "common/scene/scene.h"

// The change of speed at the contact for each N·s. A ball is 1 kg, and a uniform disc's rim gains
// twice what its centre does.
#define RIM_YIELD 2
#define NORMAL_YIELD 1
#define TANGENT_YIELD (NORMAL_YIELD + RIM_YIELD)

// m/s. Slower than this is rounding, not an impact.
#define LEAST_IMPACT 1e-5

// Overlap beyond the slop is eased by moving the balls, which gives them no speed.
#define SLOP 0.005F // of the radius
#define EASING 0.3F // the share of the rest that each ball moves, in a substep or at an impact

// An impact bounces only if it is faster than so many "hops": the speed that the forces pressing
// the two bodies together build in one substep. The bounces of a slower one would die out unseen,
// so it becomes a lasting contact. With nothing pressing, every impact bounces.
#define PAIR_HOPS 8 // more than for walls: it is what lets a pile calm down and bear its weight
#define WALL_HOPS 2

// The less that a world can lose, the longer its bounces last, and the fewer may be left out.
#define LOSSLESS_HOPS 0.25

static inline double hops_to_bounce(double lossy_hops, const Settings *settings) {
    double losses = (1 - settings->ball_restitution) + (1 - settings->wall_restitution) +
                    settings->ball_friction + settings->wall_friction + settings->air_drag;
    return LOSSLESS_HOPS + lossy_hops * (losses < 0.2 ? 5 * losses : 1);
}

// An impact that closes this share of a radius in a substep is hard, and is never made to wait.
#define HARD 0.05

// A contact as it is remembered between rounds, and in a saved world.
typedef struct {
    uint16_t ball;
    uint16_t other;      // a ball, or a face of the walls
    float support, grip; // N
    float unrest;        // m/s
} KeptContact;

typedef struct {
    KeptContact *items;
    int count, capacity;
} KeptList;
