// When a room's ticks fall due. A room that cannot keep up slows its clock: it takes no longer
// steps and builds no backlog.
#pragma once

typedef struct {
    double next_tick;
    double window_start, dropped; // s; the time given up since the window began
    double share;                 // of its proper speed, at which the room ran in the last window
} Pace;

// `period` is the seconds between ticks: longer in slow motion.
Pace pace_start(double period, double now);

// Takes the tick that is due, and returns the time at which it was.
double pace_take_tick(Pace *pace, double period, double now);
