// Demo mode: the room plays with its own settings.
#pragma once

#include "server/room/events.h"

typedef struct {
    Settings before; // what the host had set
    int64_t ticks;
    bool from_idleness; // so anyone's kick ends it
} Demo;

// Call before each tick; `tick` is the coming one. Returns whether the settings changed.
bool demo_drive(Demo *demo, World *world, ActionLog *actions, int64_t tick);
