#include "server/offline/world_actions.h"

#include <string.h>

#include "common/base/memory.h"

static bool kick(Run *run, const Command *command, Error *error) {
    (void)error;
    world_kick(run->world, command->ball - 1, command->impulse);
    return true;
}

static bool pull(Run *run, const Command *command, Error *error) {
    (void)error;
    world_pull(run->world, (Vec2){command->x, command->y}, command->strength);
    return true;
}

static bool set(Run *run, const Command *command, Error *error) {
    return world_configure(run->world, &command->values, error);
}

static bool reset(Run *run, const Command *command, Error *error) {
    (void)command, (void)error;
    world_reset(run->world);
    run->epoch++;
    return true;
}

static bool load(Run *run, const Command *command, Error *error) {
    World *world = world_create(&command->scene, error);
    if (!world) {
        return false;
    }
    world_destroy(run->world);
    *run = (Run){world, run->epoch + 1};
    return true;
}

WorldAction *world_action_for(const CommandSpec *spec, Error *error) {
    static const struct {
        const char *name;
        WorldAction *action;
    } ACTIONS[] = {{"kick", kick}, {"pull", pull}, {"set", set}, {"reset", reset}, {"load", load}};

    for (size_t i = 0; i < COUNT_OF(ACTIONS); i++) {
        if (strcmp(spec->name, ACTIONS[i].name) == 0) {
            return ACTIONS[i].action;
        }
    }
    refuse(error, ERROR_UNKNOWN_TYPE,
           "%s needs a room; a command file takes kick, pull, set, reset and load", spec->name);
    return NULL;
}
