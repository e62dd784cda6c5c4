// The surface that holds the balls in, as seen by someone who turns with it. It is made of faces:
// one for each wall when they are rigid, and PIECES for each when they are soft. A backing
// has as many again, numbered after those.
#pragma once

#include <stdbool.h>

#include "server/sim/maths.h"
#include "server/sim/springs.h"

#define MAX_FACES (2 * MAX_SIDES * PIECES)

#define WALL_ROUNDING 1e-9 // m: no reason to move a ball

typedef struct {
    Polygon shape; // unbent, with vertex 0 along x
    double ball_radius;
    Springs springs;
} Walls;

// How a ball stands to one face.
typedef struct {
    double gap; // m; negative when the ball is in the wall
    Vec2 normal;
    bool real;       // false when the ball is beside the face, and `gap` is to its line
    double share[2]; // how much the face's two nodes move it along the normal there
} Touch;

typedef struct {
    int count;
    int items[MAX_FACES];
} Faces;

static inline bool walls_are_soft(const Walls *walls) {
    return walls->springs.count > 0;
}

// Whether a face is a piece of a chain, and not a rigid wall or a backing.
static inline bool walls_bend_at(const Walls *walls, int face) {
    return face < walls->springs.count;
}

// Whether a face has a backing behind it. Such a piece is too flimsy to lift a ball out of itself:
// that would keep a pile stirring.
static inline bool walls_backed_at(const Walls *walls, int face) {
    return walls->springs.backed && walls_bend_at(walls, face);
}

static inline int walls_wall_of(const Walls *walls, int face) {
    return walls_are_soft(walls) ? face % walls->springs.count / PIECES : face;
}

// A ball whose centre is less far out than this, in m, is over `margin` from any face.
static inline double walls_clear_within(const Walls *walls, double margin) {
    return walls->shape.apothem - walls->ball_radius - margin + walls->springs.least[PIECES / 2];
}

// The faces that a ball may touch while its centre stays within `margin` of `at`.
void walls_near(const Walls *walls, Vec2 at, double margin, Faces *faces);

Touch walls_touch_soft(const Walls *walls, int face, Vec2 at, double seconds, double share);

// `seconds` and `share` say how far into the substep the nodes are, as for node_bend().
static inline Touch walls_touch(const Walls *walls, int face, Vec2 at, double seconds,
                                double share) {
    if (walls_are_soft(walls)) {
        return walls_touch_soft(walls, face, at, seconds, share);
    }
    Vec2 normal = walls->shape.normals[face];
    return (Touch){walls->shape.apothem - walls->ball_radius - vec2_dot(normal, at), normal, true};
}

// The node at one `end` (0 or 1) of a soft face.
static inline Node *walls_node(const Walls *walls, int face, int end) {
    return &walls->springs.nodes[end ? springs_next(&walls->springs, face) : face];
}

// How fast a face gives way along the normal, once a `share` of the substep has passed, in m/s.
static inline double walls_retreat(const Walls *walls, int face, const Touch *touch, double share) {
    double speed = 0;
    for (int end = 0; end < 2 && walls_bend_at(walls, face); end++) {
        const Node *node = walls_node(walls, face, end);
        speed += touch->share[end] * (node->speed + node->change * share);
    }
    return speed;
}

// How much faster it gives way for each N·s.
static inline double walls_yield(const Walls *walls, int face, const Touch *touch) {
    double yield = 0;
    for (int end = 0; end < 2 && walls_bend_at(walls, face); end++) {
        yield += touch->share[end] * touch->share[end] * walls_node(walls, face, end)->yield;
    }
    return yield;
}

// The speed that lasting contacts would give a face in a substep, were there no springs.
static inline double walls_burden(const Walls *walls, int face, const Touch *touch) {
    double burden = 0;
    for (int end = 0; end < 2 && walls_bend_at(walls, face); end++) {
        const Node *node = walls_node(walls, face, end);
        burden += fabs(touch->share[end] * node->load) * node->yield;
    }
    return burden;
}

// Between ticks: a ball's least gap to any face, or `bound` if that is less.
double walls_gap(const Walls *walls, Vec2 at, double bound);

// Between ticks: moves `at` as little as it can so that a ball there is wholly inside. Returns
// whether it moved.
bool walls_confine(const Walls *walls, Vec2 *at);

// The same for someone who stands still, and sees the walls at the angle of `turn`.
static inline Vec2 walls_confine_turned(const Walls *walls, Vec2 turn, Vec2 at) {
    double clear = greater(walls_clear_within(walls, WALL_ROUNDING), 0);
    if (vec2_dot(at, at) < clear * clear) {
        return at;
    }
    Vec2 seen = vec2_unrotate(at, turn);
    return walls_confine(walls, &seen) ? vec2_rotate(seen, turn) : at;
}
