// Soft walls: each is a chain of BEND_NODES masses joined by damped springs and pinned at the
// vertices. A mass moves only along its wall's normal. A barely soft wall has a rigid backing.
#pragma once

#include <stdbool.h>

#include "server/sim/polygon.h"

// A wall's straight pieces. Piece k starts at the wall's node k; node 0 is its first vertex.
#define PIECES (BEND_NODES + 1)

typedef struct {
    double bend, speed; // m and m/s outward, as the substep starts
    double change;      // m/s that the springs and lasting contacts add in the substep
    double load;        // N·s that lasting contacts give in a substep
    double damped;      // N·s that the dampers give in the substep
    double yield;       // m/s for each N·s; 0 at a vertex, or against the outer stop
} Node;

typedef struct {
    int count;              // nodes round the whole polygon; 0 when the walls are rigid
    double mass;            // kg
    double stiffness;       // N/m
    double damping;         // N·s/m
    double drag;            // N·s/m, between a mass and the unbent wall
    double longest_substep; // s
    bool backed;
    double backing[PIECES];             // m behind each node's place on the unbent wall
    double least[PIECES], most[PIECES]; // m: the stops that bound each node's bend
    Node *nodes;
} Springs;

// Sets the springs up for new settings. The bend carries over, within the new stops, unless the
// number of walls has changed.
void springs_configure(Springs *springs, const Settings *settings, double ball_radius);
void springs_straighten(Springs *springs);
void springs_free(Springs *springs);

// To and from arrays of the moving nodes alone, BEND_NODES a wall.
void springs_export(const Springs *springs, double *bend, double *speed);
void springs_import(Springs *springs, const double *bend, const double *speed);

double springs_energy(const Springs *springs); // J

// A substep: first find the springs' pull, and when contacts and impacts have had their say, move.
// Moving returns the energy lost in the dampers and stops, in J.
void springs_pull(Springs *springs, double seconds);
double springs_move(Springs *springs, double seconds);

// An impact gives a node `impulse` N·s, `time` into a substep of `seconds`. Returns the energy that
// this adds to the dampers' loss.
double springs_strike(Springs *springs, int node, double impulse, double time, double seconds);

// The node after `node`, going round the polygon.
static inline int springs_next(const Springs *springs, int node) {
    return node + 1 < springs->count ? node + 1 : 0;
}

// The bend `seconds` into the substep, by when a `share` of its change of speed has happened.
static inline double node_bend(const Node *node, double seconds, double share) {
    return node->bend + seconds * (node->speed + node->change * share / 2);
}
