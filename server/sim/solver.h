// The solver's working state, and the parts of a tick. docs/physics.md explains the method.
//
// A tick is one or more rounds. A round sorts the balls and lists who may touch whom (plan.c,
// grid.c, pairs.c), then runs substeps. A substep solves lasting contacts (kernels.c,
// wall_contacts.c), moves every ball, and then mends the paths of those that struck something
// (sweep.c, follow.c, impacts.c).
#pragma once

#include "server/sim/events.h"
#include "server/sim/impact_log.h"
#include "server/sim/locator.h"
#include "server/sim/maths.h"
#include "server/sim/pairs.h"
#include "server/sim/walls.h"

typedef struct {
    Vec2 at, velocity;
} Motion;

// What all balls share at one moment.
typedef struct {
    Motion fall; // of the falling frame, which sets out from rest at the round's start
    Vec2 turn;   // the cosine and sine of the walls' angle
} Instant;

typedef struct {
    uint16_t body, face;
    bool foreseen;        // `closing` and `slip` are filled in
    double support, grip; // N·s in a substep
    Vec2 impulse;         // the two together, as they stand in the body's push
    double closing, slip; // m/s, as foreseen for the end of the last substep
    double load[2];       // `support` as it stands in the load of a soft face's nodes
} WallContact;

typedef struct {
    WallContact *items; // in the order of their bodies
    int count, capacity;
    Picks striking;
    KeptList kept;
} WallContacts;

typedef struct {
    Events events;
    Locator strays;
    uint32_t substep;     // counts up
    uint32_t *strayed_in; // by body: the substep in which it last joined `strays`
    double patience;      // m/s: slower impacts need not be taken in order
    int taken;            // impacts in order, in this substep
    int budget;           // impacts left in this tick whose consequences are followed
} Sweep;

typedef struct {
    const Settings *settings;
    Ledger *ledger;
    const Kernels *kernels;
    double ball_radius;
    double wall_hops; // see contact.h
    Walls walls;
    ImpactLog log;

    // A "body" is a ball by its place in the grid.
    int count;
    Anchor *anchors;
    Grid grid;
    Body *bodies;
    float *rolled; // m that each rim has turned through in the round
    Pairs pairs;
    WallContacts wall_contacts;
    Sweep sweep;
    Picks striking_pairs, strays;
    float widest_allowance; // m: learnt from how many pairs earlier rounds listed

    double top_speed; // m/s, at the round's start
    double seconds;   // of a substep
    double rate;      // substeps a second
    Substep substep;
    Instant start, end; // of the substep
} Solver;

// solver.c

// `ledger` and `settings` must outlive the solver.
void solver_init(Solver *solver, const Settings *settings, Ledger *ledger);
void solver_free(Solver *solver);

// Call after any change of the settings.
void solver_configure(Solver *solver, double ball_radius);

// Drops what the solver has learnt, as when the balls jump.
void solver_forget(Solver *solver);

// What it has learnt, as words that mean the same on every machine. The caller frees them.
uint32_t *solver_export(const Solver *solver, size_t *count);
void solver_import(Solver *solver, const uint32_t *words, size_t count);

// step.c

void solver_step(Solver *solver, BallState *balls, double wall_angle);

// Puts every ball wholly inside.
void solver_confine(const Solver *solver, BallState *balls, double wall_angle);

// Slows a ball that is over the speed cap, and books the loss.
void cap_speed(BallState *ball, Ledger *ledger);
Vec2 gravity_of(const Settings *settings); // m/s²

// plan.c

typedef struct {
    int rounds_left; // in the tick, this one included
    double seconds;
    int substeps;
    double allowance; // m
    int most_strays;  // with more, the round ends early
} Plan;

// Chooses how much of the `remaining` seconds the next round takes, and lists its pairs.
Plan plan_round(Solver *solver, const BallState *balls, double remaining);

// wall_contacts.c

void wall_contacts_reserve(WallContacts *contacts, int count);
void wall_contacts_free(WallContacts *contacts);
void wall_contacts_find(Solver *solver, const Plan *plan, double wall_angle);
void wall_contacts_solve(Solver *solver);
void wall_contacts_keep(Solver *solver);

// sweep.c

Sweep sweep_create(int balls);
void sweep_free(Sweep *sweep);
void sweep_substep(Solver *solver);

// follow.c: queues the impacts on a body's path from `now`, in seconds into the substep.

void follow(Solver *solver, int body, double now);
void follow_to_walls(Solver *solver, int body, double now);

// What those files share.

static inline Motion motion_add(Motion a, Motion b) {
    return (Motion){vec2_add(a.at, b.at), vec2_add(a.velocity, b.velocity)};
}

static inline void body_shift(Body *body, Vec2 by) {
    body->x += (float)by.x;
    body->y += (float)by.y;
}

// In the falling frame.
static inline Motion body_motion(const Solver *solver, int index) {
    const Body *body = &solver->bodies[index];
    return (Motion){vec2_add(grid_anchor(&solver->grid, index), (Vec2){body->x, body->y}),
                    {body->vx, body->vy}};
}

// A motion in the falling frame, as someone who turns with the walls sees it.
static inline Motion seen_from_walls(const Solver *solver, Motion motion, const Instant *instant) {
    Motion real = motion_add(motion, instant->fall);
    Vec2 relative =
        vec2_add_scaled(real.velocity, (Vec2){real.at.y, -real.at.x}, solver->settings->spin);
    return (Motion){vec2_unrotate(real.at, instant->turn), vec2_unrotate(relative, instant->turn)};
}

static inline double slip_on_wall(const Solver *solver, Vec2 normal, Vec2 velocity, double rim) {
    return vec2_cross(normal, velocity) + rim - solver->settings->spin * solver->ball_radius;
}

// The work that the turning walls do against an impulse from a ball whose centre is `at`.
static inline double work_of_walls(const Solver *solver, Vec2 at, Vec2 normal, double support,
                                   double grip) {
    double torque =
        vec2_cross(at, normal) * support + (vec2_dot(at, normal) + solver->ball_radius) * grip;
    return -solver->settings->spin * torque;
}
