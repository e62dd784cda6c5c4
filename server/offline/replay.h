// Stepping a world as fast as it goes, with a script's commands applied on their ticks.
#pragma once

#include "server/offline/report.h"
#include "server/offline/script.h"

typedef struct {
    Run run;
    int64_t tick;
    const Script *script;
    size_t next_cue;
} Replay;

// Runs up to tick `last`, reporting tick 0 and every `every`th.
bool replay_run(Replay *replay, int64_t last, int every, Report *report, Error *error);
