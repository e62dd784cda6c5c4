// A room's life: made or restored, joined and left, advanced, saved and destroyed.
#include "server/room/room.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "server/room/notices.h"
#include "server/room/people.h"
#include "server/room/scenes.h"
#include "server/room/ticking.h"

RoomLimits room_default_limits(void) {
    return (RoomLimits){
        .guest_commands = 60,
        .host_commands = 20000,
        .nesting = JSON_MAX_DEPTH,
        .step_ticks = 3600 * TICKS_PER_SECOND,
        .guest_room_balls = 5000,
        .players = 10000,
    };
}

static char *copy_text(const char *text) {
    return text ? duplicate(text, strlen(text) + 1, 1) : NULL;
}

// Takes over `world`, which may be NULL after an error.
static Room *room_around(World *world, const RoomDef *def, const Scene *baseline,
                         const char *preset, Error *error) {
    if (!world) {
        return NULL;
    }
    if (!def->output.claim_balls(def->output.context, world_settings(world)->balls, error)) {
        world_destroy(world);
        return NULL;
    }
    Room *room = allocate(1, sizeof *room);
    room->def = *def;
    room->def.name = copy_text(def->name);
    room->def.server_key = copy_text(def->server_key);
    room->def.link = copy_text(def->link);
    room->trusted = def->is_main;
    if (!def->is_main) {
        secret_generate(room->key);
    }
    room->moment = (Moment){.world = world, .share = 1};
    room->baseline = scene_copy(baseline);
    snprintf(room->preset, sizeof room->preset, "%s", preset ? preset : "");
    room->speed = 1;
    room->rules.guests = GUESTS_PULL;
    room->guest_pulls.level = room->guest_exports.level = INFINITY;
    room->scene_sent_at = -1;
    room->feed.output = &room->def.output;
    roster_init(&room->roster);
    return room;
}

Room *room_create(const RoomDef *def, const Scene *scene, const char *preset, Error *error) {
    return room_around(world_create(scene, error), def, scene, preset, error);
}

void room_destroy(Room *room) {
    cJSON_Delete(room->stepping.id);
    feed_free(&room->feed);
    for (int level = 0; level < NOTICE_LEVEL_COUNT; level++) {
        audience_free(&room->listeners[level].audience);
    }
    roster_free(&room->roster);
    world_destroy(room->moment.world);
    if (room->shelved) {
        world_destroy(room->shelved);
    }
    scene_free(&room->baseline);
    buffer_free(&room->text);
    free((char *)room->def.name);
    free((char *)room->def.server_key);
    free((char *)room->def.link);
    free(room);
}

void room_join(Room *room, PeerId id, Watch watch, bool maker, double now) {
    room->now = now;
    if (room->roster.peer_count == 0) {
        ticking_restart(room);
        room->moment.clock = room->last_touch = now;
    }
    Peer *peer = roster_add_peer(&room->roster, id);
    peer->maker = peer->has_key = maker;
    peer->commands.level = INFINITY;
    people_update_host(room, peer);
    people_set_watch(room, peer, watch);
    notice_welcome(room, peer);
    feed_send_current(&room->feed, &room->moment, peer);
    notice_match(room, peer);
}

void room_leave(Room *room, PeerId id, double now) {
    room->now = now;
    Peer *peer = roster_peer(&room->roster, id);
    if (peer) {
        people_drop(room, peer, NULL);
    }
}

bool room_accepts(const Room *room, PeerId id) {
    return !room->stepping.peer || room->stepping.peer->id != id;
}

static void dismiss_everyone(Room *room) {
    Error reason;
    refuse(&reason, ERROR_DELETED, "the host deleted this room");
    for (int level = 0; level < NOTICE_LEVEL_COUNT; level++) {
        const Audience *audience = &room->listeners[level].audience;
        while (audience->count > 0) {
            people_drop(room, roster_peer(&room->roster, audience->ids[0]), &reason);
        }
    }
}

double room_advance(Room *room, double now) {
    room->now = now;
    if (room->deleted) {
        dismiss_everyone(room);
        return INFINITY;
    }
    double next_tick = ticking_advance(room);
    roster_expire(&room->roster, room->def.limits.players, now);
    people_deal_balls(room);
    notice_changed_players(room);
    return fmin(next_tick, notice_players(room));
}

RoomStatus room_status(const Room *room) {
    return (RoomStatus){
        .tick = room->moment.tick,
        .balls = room_own_settings(room)->balls,
        .players = room->roster.listed.count,
        .trusted = room->trusted,
        .deleted = room->deleted,
        .revision = room->revision,
    };
}

SavedRoom room_save(Room *room) {
    SavedRoom saved = {
        .trusted = room->trusted,
        .paused = room->paused,
        .speed = room->speed,
        .rules = room->rules,
        .tick = room->moment.tick,
        // Coming back to the room's own world is a jump, from a match or from the demo's shape.
        .epoch = room->moment.epoch + (room->mode != MODE_FREE),
        .baseline = scene_copy(&room->baseline),
        .world = room_save_own_world(room),
    };
    memcpy(saved.key, room->key, sizeof saved.key);
    memcpy(saved.preset, room->preset, sizeof saved.preset);
    return saved;
}

void saved_room_free(SavedRoom *saved) {
    scene_free(&saved->baseline);
    world_state_free(&saved->world);
}

Room *room_restore(const RoomDef *def, const SavedRoom *saved, Error *error) {
    World *world = world_restore(&saved->world, error);
    Room *room = room_around(world, def, &saved->baseline, saved->preset, error);
    if (!room) {
        return NULL;
    }
    if (!def->is_main) {
        snprintf(room->key, sizeof room->key, "%s", saved->key);
        room->trusted = saved->trusted;
    }
    room->paused = saved->paused;
    room->speed = saved->speed;
    room->rules = saved->rules;
    room->moment.tick = saved->tick;
    room->moment.epoch = saved->epoch;
    room->revision = 1;
    return room;
}
