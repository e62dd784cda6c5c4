// A command file: world commands, each with the tick at which to apply it.
#pragma once

#include "server/offline/world_actions.h"

#define MAX_SCRIPT_SIZE (64 << 20)

typedef struct {
    int64_t tick;
    size_t line;
    const char *text; // in the script's `file`
} Cue;

typedef struct {
    const char *path;
    Buffer file;
    Cue *cues; // by tick, then by line
    size_t count, capacity;
} Script;

// Reads the file and checks every command, as run from `settings`, so that a bad line stops a run
// before it prints. Whatever it returns, call script_free afterwards.
bool script_read(Script *script, const char *path, const Settings *settings, Error *error);
void script_free(Script *script);

// The cue's command, in a world with these settings. A `load` has its scene, even from a preset.
// On success, call command_free afterwards.
bool script_command(const Script *script, const Cue *cue, const Settings *settings,
                    Command *command, Error *error);

// Puts FILE:LINE ahead of the error's message, and returns false.
bool script_blame(const Script *script, const Cue *cue, Error *error);
