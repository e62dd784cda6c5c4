#include "server/sim/springs.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "server/sim/contact.h"
#include "server/sim/maths.h"

// The chain's highest frequency is RINGING_SPEED over the dent that it is made for, which keeps its
// masses light and so makes it a trampoline. Both are fitted so that a ball at 15 m/s dents the
// middle of a wall by softness × its radius.
#define RINGING_SPEED 140.0   // m/s
#define NODE_MASS 0.0688      // kg
#define RADIANS_A_SUBSTEP 0.7 // of that frequency
#define DAMPING_RATIO 0.25    // at that frequency; slower swings lose less

// A trampoline for a smaller dent would take too many substeps, and heavier masses would ring with
// the energy that the ball should have back. So a rigid backing ends the dent instead, and the
// chain fades away as the backing comes up to it.
#define LEAST_TRAMPOLINE (RINGING_SPEED / 2400) // m of dent
#define LEAST_DENT 1e-9                         // m: the masses must not vanish
#define STOP_BEHIND 1.15 // of the backing's depth, so that a ball meets the backing first

// The chain alone returns this share of a ball's speed. For a lower wall_restitution the masses
// also drag on the unbent wall, and the springs are slackened to keep the dent. Both are fitted.
#define LIVELIEST 0.8
#define MOST_DRAG 0.72 // of the mass times the highest frequency

#define DEEPEST_DENT 3       // ball radii
#define MAX_NODE_SPEED 200.0 // m/s, beyond what any ball can give

// The backing draws away as the chain's `strength` nears 1, where it can stop the ball alone.
static double backing_depth(double dent, double strength) {
    double squared = strength * strength;
    double fourth = squared * squared;
    return strength < 1 ? dent / sqrt(1 - fourth * fourth) : INFINITY;
}

// From 0 for a wall that is as lively as a chain can be, to 1 for one that should give nothing
// back.
static double deadness_of(double restitution) {
    double shortfall = greater(1 - restitution / LIVELIEST, 0);
    return shortfall * (1 + shortfall) / 2;
}

// The stops keep every ball's centre within the polygon's circle, keep a wall clear of its
// neighbours, and leave room for a ball in the middle.
static void place_stops(Springs *springs, const Settings *settings, double ball_radius,
                        double backing) {
    Polygon polygon = polygon_make(settings->sides, settings->radius, 0);
    double outer = settings->radius + ball_radius;
    for (int k = 0; k < PIECES; k++) {
        double along = fabs(2.0 * k / PIECES - 1) * polygon.half_side;
        double to_vertex = polygon.half_side - along;
        double to_circle = sqrt(outer * outer - along * along) - polygon.apothem;
        double spare = polygon.apothem - ball_radius;
        springs->most[k] = lesser(lesser(DEEPEST_DENT * ball_radius, to_circle), to_vertex / 2);
        springs->least[k] = -lesser(ball_radius, lesser(to_vertex, spare) / 4);
        springs->most[k] = lesser(springs->most[k], STOP_BEHIND * backing);
        springs->least[k] = greater(springs->least[k], -backing);
        springs->backing[k] = springs->most[k] / STOP_BEHIND;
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
    double dent = greater(settings->wall_softness * ball_radius, LEAST_DENT);
    double strength = lesser(dent / LEAST_TRAMPOLINE, 1);
    double deadness = deadness_of(settings->wall_restitution);
    double frequency = RINGING_SPEED / greater(dent, LEAST_TRAMPOLINE) / (1 + deadness);
    double old_stiffness = springs->stiffness;
    springs->mass = NODE_MASS * strength * strength;
    springs->backed = strength < 1;
    springs->stiffness = springs->mass * frequency * frequency / 4;
    springs->damping = springs->mass * frequency * DAMPING_RATIO / 2;
    springs->drag = springs->mass * frequency * MOST_DRAG * deadness;
    springs->longest_substep = RADIANS_A_SUBSTEP / frequency;
    place_stops(springs, settings, ball_radius, backing_depth(dent, strength));

    // A bent wall that is made stiffer must not gain the energy to shoot balls across the room.
    double kept = old_stiffness > 0 ? lesser(sqrt(old_stiffness / springs->stiffness), 1) : 1;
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
        node->damped = (springs->damping * kinking - springs->drag * node->speed) * seconds;
        double change = (sprung + node->damped + node->load) / springs->mass;
        bool stopped = node->bend >= springs->most[i % PIECES] && change >= 0;
        node->change = stopped ? 0 : change;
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
