// One impact: when it happens, and what it does.
//
// These run after the bodies have moved to the substep's end. A body's path through the substep is
// worked out backward from there, and an impact replaces the rest of that path.
#pragma once

#include "server/sim/solver.h"

// The first touch from time `now` on, in seconds into the substep.
typedef struct {
    bool found;
    double time;
    double closing;  // m/s, at the touch or at the substep's end, whichever is less
    double pressing; // m/s that other forces add along the normal in a substep
    bool touching;   // already, at `now`
} Forecast;

Forecast forecast_pair(const Solver *solver, int a, int b, double now);
Forecast forecast_wall(const Solver *solver, int body, int face, double now);

// False, with nothing changed, when the two turn out not to meet.
bool strike_pair(Solver *solver, int a, int b, double time);
bool strike_wall(Solver *solver, int body, int face, double time);

// The falling frame and the walls at a time within the substep.
Instant instant_at(const Solver *solver, double time);

// In the falling frame.
static inline Motion motion_at(const Solver *solver, int index, double time) {
    const Body *body = &solver->bodies[index];
    Motion end = body_motion(solver, index);
    double before = solver->seconds - time;
    Vec2 gained =
        vec2_add_scaled(vec2_scale((Vec2){body->push_x, body->push_y}, before * solver->rate),
                        end.velocity, -solver->settings->air_drag * before);
    return (Motion){vec2_add_scaled(end.at, vec2_add_scaled(end.velocity, gained, -0.5), -before),
                    vec2_sub(end.velocity, gained)};
}
