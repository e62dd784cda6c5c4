// A general-purpose engine, set up to be as accurate as Heptagon and no slower than that needs.
#pragma once

#include "common/base/vec2.h"
#include "common/scene/scene.h"

typedef struct Peer Peer;

extern const char PEER_NAME[];

// `steps` is the number of whole steps in a tick; 0 picks the fewest known to be accurate.
Peer *peer_create(const Settings *settings, double ball_radius, const BallState *balls, int steps);
void peer_destroy(Peer *peer);
void peer_step(Peer *peer);
void peer_kick(Peer *peer, int ball, Vec2 impulse);
Vec2 peer_position(const Peer *peer, int ball);

// The corners of a thick wall, counter-clockwise, in a polygon whose vertex 0 lies along x.
static inline void peer_wall(const Settings *settings, int wall, Vec2 corners[4]) {
    for (int i = 0; i < 4; i++) {
        double angle = TURN * (wall + (i >= 2)) / settings->sides;
        double distance = settings->radius * (i == 1 || i == 2 ? 1.3 : 1);
        corners[i] = (Vec2){distance * cos(angle), distance * sin(angle)};
    }
}
