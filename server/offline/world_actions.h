// The commands that need only a world, and so may stand in a command file.
#pragma once

#include "server/room/commands.h"

typedef struct {
    World *world; // a `load` replaces it
    int64_t epoch;
} Run;

typedef bool WorldAction(Run *run, const Command *command, Error *error);

// NULL, with an error, for a command that needs a room.
WorldAction *world_action_for(const CommandSpec *spec, Error *error);
