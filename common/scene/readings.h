// What a world reports besides its balls. The solver fills these and the protocol writes them.
#pragma once

// Joules. The first four are what the world holds now; the rest have accumulated since time 0.
//   kinetic + rotational + potential + elastic = initial + work - losses + error
typedef struct {
    double kinetic, rotational;
    double potential; // height is measured against gravity, from `radius` below the centre
    double elastic;   // in soft walls: their springs and their moving masses
    double initial;
    double wall_work, kick_work, settings_work; // kick_work includes pulls
    double impact_loss, friction_loss, air_loss, cap_loss;
    double error; // what is left over: the solver's own doing
} Ledger;

typedef struct {
    double top_speed; // m/s
    double top_spin;  // rad/s
    double wall_gap;  // m, the least between any ball's rim and a wall
    double overlap;   // the deepest between two balls, as a share of the radius
    int contacts;
    int outside; // balls in a wall by over 0.1% of their radius
} Diagnostics;

typedef struct {
    double x, y;  // m, the point of contact
    double speed; // m/s, closing along the normal
    int ball;     // index from 0
    int wall;     // wall k runs from vertex k to k + 1; -1 when the ball struck another ball
} Impact;
