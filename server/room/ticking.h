// Moving a room through time: by the clock while it runs, and by `step` while it is paused.
#pragma once

#include "server/room/state.h"

// Does what is due, and returns when more will be.
double ticking_advance(Room *room);

// Starts the clock afresh, after a pause, an empty spell or a change of speed.
void ticking_restart(Room *room);

// Call after a command changes the world. A paused room sends its frame now.
void ticking_show_change(Room *room, Peer *cause);

// Ends another peer's `step`, if one is under way, and tells its sender why.
void ticking_interrupt_step(Room *room, const Peer *by);

// Ends a `step` whose sender has gone.
void ticking_abandon_step(Room *room);
