#include "server/offline/replay.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static bool load(Replay *replay, const Scene *scene, Error *error) {
    World *world = world_create(scene, error);
    if (!world) {
        return false;
    }
    world_destroy(replay->world);
    replay->world = world;
    replay->epoch++;
    return true;
}

static bool apply(Replay *replay, const Command *command, Error *error) {
    switch (command->type) {
    case COMMAND_KICK:
        world_kick(replay->world, command->ball - 1, command->impulse);
        return true;
    case COMMAND_PULL:
        world_pull(replay->world, (Vec2){command->x, command->y}, command->strength);
        return true;
    case COMMAND_RESET:
        world_reset(replay->world);
        replay->epoch++;
        return true;
    case COMMAND_SET:
        return world_configure(replay->world, &command->values, error);
    default:
        return load(replay, &command->scene, error);
    }
}

static bool apply_due_cues(Replay *replay, Error *error) {
    const Script *script = replay->script;
    while (replay->next_cue < script->count &&
           script->cues[replay->next_cue].tick == replay->tick) {
        const Cue *cue = &script->cues[replay->next_cue++];
        Command command;
        if (!script_command(script, cue, world_settings(replay->world), &command, error)) {
            return false;
        }
        bool applied = apply(replay, &command, error);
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
            report_state(report, replay->world, replay->tick, replay->epoch);
        }
        if (!apply_due_cues(replay, error)) {
            return false;
        }
        if (replay->tick == last) {
            report_finish(report, replay->world, last);
            break;
        }
        world_step(replay->world);
        report_note_tick(report, replay->world, ++replay->tick);
    }
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           refuse(error, ERROR_IO, "cannot write the output: %s", strerror(errno));
}
