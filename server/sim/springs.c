#include "server/sim/springs.h"

#include <stdbool.h>
#include <stdlib.h>

#include "common/base/memory.h"
#include "server/sim/contact.h"
#include "server/sim/maths.h"

// The chain's highest frequency is RINGING_SPEED over the dent that it is made for, which keeps its
// masses light and so makes it a trampoline. Past TOP_FREQUENCY that would take too many substeps,
// and the masses grow instead, until the wall is as good as rigid.
#define RINGING_SPEED 140.0   // m/s
#define TOP_FREQUENCY 2400.0  // rad/s
#define RADIANS_A_SUBSTEP 0.7 // of that frequency
#define DAMPING_RATIO 0.25    // at that frequency; slower swings lose less

// Fitted so that a ball at 15 m/s dents the middle of a wall by softness × its radius.
#define DENT_SPEED 40.0    // m/s
#define MOVING_NODES 2.7   // how many nodes' worth of mass the ball carries along
#define MAX_NODE_MASS 1e12 // kg

#define DEEPEST_DENT 3       // ball radii
#define MAX_NODE_SPEED 200.0 // m/s, beyond what any ball can give

static double node_mass(double frequency, double dent) {
    double ratio = lesser(DENT_SPEED / (frequency * dent), MAX_NODE_MASS);
    return (sqrt(1 + 4 * MOVING_NODES * ratio * ratio) - 1) / (2 * MOVING_NODES);
}

// The stops keep every ball's centre within the polygon's circle, keep a wall clear of its
// neighbours, and leave room for a ball in the middle.
static void place_stops(Springs *springs, const Settings *settings, double ball_radius) {
    Polygon polygon = polygon_make(settings->sides, settings->radius, 0);
    double outer = settings->radius + ball_radius;
    for (int k = 0; k < PIECES; k++) {
        double along = fabs(2.0 * k / PIECES - 1) * polygon.half_side;
        double to_vertex = polygon.half_side - along;
        double to_circle = sqrt(outer * outer - along * along) - polygon.apothem;
        double spare = polygon.apothem - ball_radius;
        springs->most[k] = lesser(lesser(DEEPEST_DENT * ball_radius, to_circle), to_vertex / 2);
        springs->least[k] = -lesser(ball_radius, lesser(to_vertex, spare) / 4);
    }
}

static void hold_within_stops(Springs *springs, int index) {
    Node *node = &springs->nodes[index];
    if (node->bend >= springs->most[index % PIECES]) {
        node->bend = springs->most[index % PIECES];
        node->speed = lesser(node->speed, 0);
    }
    if (node->bend <= springs->least[index % PIECES]) {
        node->bend = springs->least[index % PIECES];
        node->speed = greater(node->speed, 0);
    }
}

void springs_configure(Springs *springs, const Settings *settings, double ball_radius) {
    int count = settings->wall_softness > 0 ? settings->sides * PIECES : 0;
    if (count != springs->count) {
        free(springs->nodes);
        *springs = (Springs){.count = count, .nodes = allocate(count, sizeof(Node))};
    }
    if (count == 0) {
        return;
    }
    double dent = settings->wall_softness * ball_radius;
    double frequency = lesser(RINGING_SPEED / dent, TOP_FREQUENCY);
    double old_mass = springs->mass;
    springs->mass = node_mass(frequency, dent);
    springs->stiffness = springs->mass * frequency * frequency / 4;
    springs->damping = springs->mass * frequency * DAMPING_RATIO / 2;
    springs->longest_substep = RADIANS_A_SUBSTEP / frequency;
    place_stops(springs, settings, ball_radius);

    // A bent wall that is made stiffer must not gain the energy to shoot balls across the room.
    double kept = old_mass > 0 ? lesser(sqrt(old_mass / springs->mass), 1) : 1;
    for (int i = 0; i < count; i++) {
        springs->nodes[i].bend *= kept;
        springs->nodes[i].speed *= kept;
        hold_within_stops(springs, i);
    }
}

void springs_straighten(Springs *springs) {
    for (int i = 0; i < springs->count; i++) {
        springs->nodes[i] = (Node){0};
    }
}

void springs_free(Springs *springs) {
    free(springs->nodes);
}

static int node_of_moving(int moving) {
    return moving / BEND_NODES * PIECES + moving % BEND_NODES + 1;
}

void springs_export(const Springs *springs, double *bend, double *speed) {
    for (int i = 0; i < springs->count / PIECES * BEND_NODES; i++) {
        bend[i] = springs->nodes[node_of_moving(i)].bend;
        speed[i] = springs->nodes[node_of_moving(i)].speed;
    }
}

void springs_import(Springs *springs, const double *bend, const double *speed) {
    for (int i = 0; i < springs->count / PIECES * BEND_NODES; i++) {
        springs->nodes[node_of_moving(i)] =
            (Node){.bend = bend[i], .speed = clamp(speed[i], -MAX_NODE_SPEED, MAX_NODE_SPEED)};
        hold_within_stops(springs, node_of_moving(i));
    }
}

double springs_energy(const Springs *springs) {
    double energy = 0;
    for (int i = 0; i < springs->count; i++) {
        const Node *node = &springs->nodes[i];
        double stretch = springs->nodes[springs_next(springs, i)].bend - node->bend;
        energy +=
            springs->stiffness * stretch * stretch + springs->mass * node->speed * node->speed;
    }
    return energy / 2;
}

void springs_pull(Springs *springs, double seconds) {
    for (int i = 0; i < springs->count; i++) {
        if (i % PIECES == 0) {
            continue;
        }
        Node *node = &springs->nodes[i];
        const Node *before = &springs->nodes[i - 1];
        const Node *after = &springs->nodes[springs_next(springs, i)];
        double kink = before->bend + after->bend - 2 * node->bend;
        double kinking = before->speed + after->speed - 2 * node->speed;
        double sprung = springs->stiffness * (kink + kinking * seconds / 2) * seconds;
        node->damped = springs->damping * kinking * seconds;
        double change = (sprung + node->damped + node->load) / springs->mass;
        bool stopped = node->bend >= springs->most[i % PIECES];
        node->change = stopped ? lesser(change, 0) : change;
        node->yield = stopped ? 0 : 1 / springs->mass;
    }
}

// A node is kept as at the substep's start, so its new path is traced back to there.
static double deflect(Node *node, double change, double time, double seconds) {
    node->speed += change;
    node->bend -= change * time;
    return node->damped * change * time / seconds; // springs_move() will book the whole substep's
}

double springs_strike(Springs *springs, int node, double impulse, double time, double seconds) {
    Node *struck = &springs->nodes[node];
    double change = impulse * struck->yield;
    if (change == 0) {
        return 0;
    }
    // The springs' pull was found before the impact. This is what its extra stretch adds.
    double left = seconds - time;
    double tug = springs->stiffness * change * left * left / 2;
    Node *before = &springs->nodes[node - 1];
    Node *after = &springs->nodes[springs_next(springs, node)];
    return deflect(struck, change, time, seconds) +
           deflect(struck, -2 * tug * struck->yield, seconds, seconds) +
           deflect(before, tug * before->yield, seconds, seconds) +
           deflect(after, tug * after->yield, seconds, seconds);
}

double springs_move(Springs *springs, double seconds) {
    double lost = 0;
    bool past_stop = false;
    for (int i = 0; i < springs->count; i++) {
        Node *node = &springs->nodes[i];
        lost -= node->damped * (node->speed + node->change / 2);
        node->bend = node_bend(node, seconds, 1);
        node->speed += node->change;
        past_stop |= node->bend > springs->most[i % PIECES];
        past_stop |= node->bend < springs->least[i % PIECES];
    }
    if (past_stop) {
        lost += springs_energy(springs);
        for (int i = 0; i < springs->count; i++) {
            hold_within_stops(springs, i);
        }
        lost -= springs_energy(springs);
    }
    return lost;
}
