#include "server/offline/replay.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static bool apply_due_cues(Replay *replay, Error *error) {
    const Script *script = replay->script;
    while (replay->next_cue < script->count &&
           script->cues[replay->next_cue].tick == replay->tick) {
        const Cue *cue = &script->cues[replay->next_cue++];
        Command command;
        if (!script_command(script, cue, world_settings(replay->run.world), &command, error)) {
            return false;
        }
        bool applied = world_action_for(command.spec, error)(&replay->run, &command, error);
        command_free(&command);
        if (!applied) {
            return script_blame(script, cue, error);
        }
    }
    return true;
}

bool replay_run(Replay *replay, int64_t last, int every, Report *report, Error *error) {
    while (!ferror(stdout)) {
        // Ahead of this tick's commands, as a running room's frames are.
        if (replay->tick % every == 0) {
            report_state(report, replay->run.world, replay->tick, replay->run.epoch);
        }
        if (!apply_due_cues(replay, error)) {
            return false;
        }
        if (replay->tick == last) {
            report_finish(report, replay->run.world, last);
            break;
        }
        world_step(replay->run.world);
        report_note_tick(report, replay->run.world, ++replay->tick);
    }
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           refuse(error, ERROR_IO, "cannot write the output: %s", strerror(errno));
}
