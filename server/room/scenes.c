#include "server/room/scenes.h"

#include <stdio.h>

int room_ball_budget(const Room *room) {
    return room->trusted ? MAX_BALLS : room->def.limits.guest_room_balls;
}

const Settings *room_own_settings(const Room *room) {
    return room->mode == MODE_DEMO    ? &room->demo.before
           : room->mode == MODE_MATCH ? world_settings(room->shelved)
                                      : world_settings(room->moment.world);
}

WorldState room_save_own_world(Room *room) {
    WorldState state = world_save(room->shelved ? room->shelved : room->moment.world);
    // The balls lie in the demo's shape, so a copy of the world is taken back to its own.
    World *copy = room->mode == MODE_DEMO ? world_restore(&state, &(Error){0}) : NULL;
    if (copy) {
        world_configure(copy, &room->demo.before, &(Error){0});
        world_state_free(&state);
        state = world_save(copy);
        world_destroy(copy);
    }
    return state;
}

static bool check_no_match(const Room *room, Error *error) {
    return room->mode != MODE_MATCH ||
           refuse(error, ERROR_WRONG_STATE, "a match is on; end it first, with mode free");
}

static bool claim_balls(Room *room, int count, Error *error) {
    // The operator's starting scene may be over the budget, and may stay so.
    if (count > room_ball_budget(room) && count > room_own_settings(room)->balls) {
        return refuse(error, ERROR_FULL,
                      "balls is %d; a room made without the server's key may hold %d", count,
                      room_ball_budget(room));
    }
    return room->def.output.claim_balls(room->def.output.context, count, error);
}

static bool give_claim_back(Room *room) {
    claim_balls(room, room_own_settings(room)->balls, &(Error){0});
    return false;
}

// Returns the world that was shown before.
static World *show(Room *room, World *world) {
    World *before = room->moment.world;
    room->moment.world = world;
    room->moment.epoch++;
    return before;
}

bool room_configure(Room *room, const Settings *settings, Error *error) {
    if (!check_no_match(room, error) || !claim_balls(room, settings->balls, error)) {
        return false;
    }
    if (!world_configure(room->moment.world, settings, error)) {
        return give_claim_back(room);
    }
    room->mode = MODE_FREE;
    return true;
}

bool room_load(Room *room, const Scene *scene, const char *preset, Error *error) {
    if (!check_no_match(room, error) || !claim_balls(room, scene->settings.balls, error)) {
        return false;
    }
    World *world = world_create(scene, error);
    if (!world) {
        return give_claim_back(room);
    }
    world_destroy(show(room, world));
    room->mode = MODE_FREE;
    if (scene != &room->baseline) {
        scene_free(&room->baseline);
        room->baseline = scene_copy(scene);
        snprintf(room->preset, sizeof room->preset, "%s", preset ? preset : "");
    }
    return true;
}

bool room_reset(Room *room, Error *error) {
    if (!check_no_match(room, error)) {
        return false;
    }
    room_enter_free(room);
    world_reset(room->moment.world);
    room->moment.epoch++;
    return true;
}

void room_enter_free(Room *room) {
    if (room->mode == MODE_DEMO) {
        world_configure(room->moment.world, &room->demo.before, &(Error){0});
    } else if (room->mode == MODE_MATCH) {
        world_destroy(show(room, room->shelved));
        room->shelved = NULL;
        match_clear_teams(&room->roster);
    }
    room->mode = MODE_FREE;
}

void room_enter_demo(Room *room, bool from_idleness) {
    if (room->mode != MODE_DEMO) {
        room_enter_free(room);
        room->demo = (Demo){.before = *world_settings(room->moment.world)};
        room->mode = MODE_DEMO;
    }
    room->demo.from_idleness = from_idleness;
}

void room_enter_match(Room *room, int seconds) {
    World *arena = match_start(&room->match, &room->roster, seconds);
    if (room->mode == MODE_MATCH) {
        world_destroy(show(room, arena));
        return;
    }
    room_enter_free(room);
    room->shelved = show(room, arena);
    room->mode = MODE_MATCH;
}
