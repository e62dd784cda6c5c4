// The commands that act on the world and its clock.
#include <limits.h>

#include "server/presets/presets.h"
#include "server/room/notices.h"
#include "server/room/people.h"
#include "server/room/scenes.h"
#include "server/room/ticking.h"

// Shared by a room's guests. N·s for pulls; placed balls for exports, which are costly to write.
static const BucketSize GUEST_PULLS = {.rate = 40, .depth = 40};
static const BucketSize GUEST_EXPORTS = {.rate = MAX_BALLS / 4.0, .depth = MAX_BALLS};
#define LEAST_PULL_COST 1

// Ends each handler that may have changed the settings or the world.
static bool announce(Room *room, Request *request) {
    notice_scene(room, request->peer);
    ticking_show_change(room, request->peer);
    return true;
}

// Whether the peer may kick or pull now.
static bool check_touch(Room *room, Request *request, GuestRights needed) {
    const Peer *peer = request->peer;
    if (!peer->host && room->rules.guests < needed) {
        return refuse(&request->error, ERROR_FORBIDDEN, "the host lets guests only watch%s",
                      room->rules.guests == GUESTS_KICK ? " and kick" : "");
    }
    if (!peer->host && room->paused) {
        return refuse(&request->error, ERROR_FORBIDDEN,
                      "the room is paused; only a host may move the balls");
    }
    return people_check_entry(room, peer->player, peer->host, &request->error);
}

static void make_player(Room *room, Player *player) {
    if (player->role == ROLE_SPECTATOR) {
        people_seat(room, player, ROLE_PLAYER);
        roster_mark_changed(&room->roster, player);
    }
}

static void end_demo_if_touched(Room *room, const Peer *peer) {
    if (room->mode == MODE_DEMO && (peer->host || room->demo.from_idleness)) {
        room_enter_free(room);
        notice_scene(room, peer);
    }
}

static bool show_action(Room *room, Request *request, Action action) {
    action.tick = room_showing_tick(room);
    action.by = request->peer->player->badge;
    action_log_add(&room->feed.actions, &action);
    room->revision += room->paused;
    ticking_show_change(room, request->peer);
    return true;
}

static bool handle_kick(Room *room, Request *request) {
    const Command *kick = &request->command;
    Player *player = request->peer->player;
    if (!check_touch(room, request, GUESTS_KICK)) {
        return false;
    }
    make_player(room, player);
    if (room->mode == MODE_MATCH) {
        request->shows_energy = true;
        if (!match_kick(&room->match, player, kick->ball, kick->impulse, &request->error)) {
            return false;
        }
    }
    end_demo_if_touched(room, request->peer);
    world_kick(room->moment.world, kick->ball - 1, kick->impulse);
    return show_action(room, request,
                       (Action){.kind = ACTION_KICK, .ball = kick->ball, .vector = kick->impulse});
}

static bool handle_pull(Room *room, Request *request) {
    const Command *pull = &request->command;
    if (room->mode == MODE_MATCH) {
        return refuse(&request->error, ERROR_FORBIDDEN, "pulls are off in a match");
    }
    if (!check_touch(room, request, GUESTS_PULL)) {
        return false;
    }
    double cost = fmax(fabs(pull->strength), LEAST_PULL_COST);
    if (!request->peer->host && !bucket_take(&room->guest_pulls, GUEST_PULLS, cost, room->now)) {
        return refuse(&request->error, ERROR_RATE_LIMITED,
                      "guests share %g N·s of pulls a second, and it is spent", GUEST_PULLS.rate);
    }
    make_player(room, request->peer->player);
    end_demo_if_touched(room, request->peer);
    Vec2 point = {pull->x, pull->y};
    world_pull(room->moment.world, point, pull->strength);
    return show_action(room, request,
                       (Action){.kind = ACTION_PULL, .vector = point, .strength = pull->strength});
}

static bool handle_pause(Room *room, Request *request) {
    if (room->paused) {
        return true;
    }
    room->paused = true;
    // With a frame, since viewers at a low rate have not seen where the world stopped.
    return announce(room, request);
}

static bool handle_resume(Room *room, Request *request) {
    if (room->paused) {
        room->paused = false;
        ticking_restart(room);
        notice_scene(room, request->peer);
    }
    return true;
}

static bool handle_step(Room *room, Request *request) {
    int ticks = request->command.ticks;
    if (ticks > room->def.limits.step_ticks) {
        return refuse(&request->error, ERROR_OUT_OF_RANGE, "ticks is %d; it must be 1 to %d", ticks,
                      room->def.limits.step_ticks);
    }
    if (!room->paused) {
        return refuse(&request->error, ERROR_WRONG_STATE, "the room is running; pause it first");
    }
    ticking_interrupt_step(room, request->peer);
    room->stepping = (Stepping){request->peer, request->id, ticks, room->moment.tick};
    request->id = NULL;
    return true;
}

static bool handle_reset(Room *room, Request *request) {
    return room_reset(room, &request->error) && announce(room, request);
}

static bool handle_baseline(Room *room, Request *request) {
    return room_load(room, &room->baseline, room->preset, &request->error) &&
           announce(room, request);
}

static bool handle_set(Room *room, Request *request) {
    return room_configure(room, &request->command.values, &request->error) &&
           announce(room, request);
}

static bool handle_load(Room *room, Request *request) {
    Command *load = &request->command;
    return (!load->preset || preset_load(load->preset, &load->scene, &request->error)) &&
           room_load(room, &load->scene, load->preset, &request->error) && announce(room, request);
}

static bool handle_speed(Room *room, Request *request) {
    double period = room_tick_period(room);
    room->speed = request->command.speed;
    // The tick under way keeps its progress, or a dragged slider would hold the world still.
    double wait = fmax(room->pace.next_tick - room->now, 0);
    room->pace.next_tick += wait * (room_tick_period(room) / period - 1);
    notice_scene(room, request->peer);
    return true;
}

static bool handle_mode(Room *room, Request *request) {
    switch (request->command.mode) {
    case MODE_FREE:
        room_enter_free(room);
        break;
    case MODE_DEMO:
        room_enter_demo(room, false);
        break;
    case MODE_MATCH:
        room_enter_match(room, request->command.seconds);
        break;
    }
    announce(room, request);
    notice_match(room, NULL);
    return true;
}

static bool handle_export(Room *room, Request *request) {
    Scene scene = {*room_own_settings(room), room->baseline.start};
    if (scene.settings.balls != room->baseline.settings.balls) {
        scene.start = NULL;
    }
    if (scene.start && !request->peer->host &&
        !bucket_take(&room->guest_exports, GUEST_EXPORTS, scene.settings.balls, room->now)) {
        return refuse(&request->error, ERROR_RATE_LIMITED,
                      "guests have just exported this scene; try again in a few seconds");
    }
    if (scene.start && !world_check_scene(&scene, &(Error){0})) {
        scene.start = NULL;
    }
    cJSON *message = json_message("exported");
    json_add(message, "scene", scene_to_json(&scene));
    notice_send(room, request->peer, message);
    return true;
}

static bool read_values(const cJSON *json, void *settings, Error *error) {
    return settings_update(settings, json, error);
}

static bool read_scene(const cJSON *json, void *scene, Error *error) {
    return scene_from_json(json, scene, error);
}

static bool check_kick(const Command *command, const cJSON *json, Error *error) {
    return read_number(json_get(json, "ball"), "ball", 1, command->values.balls, true, &(double){0},
                       error);
}

static bool check_pull(const Command *command, const cJSON *json, Error *error) {
    (void)json;
    double reach = 2 * command->values.radius;
    return vec2_length((Vec2){command->x, command->y}) <= reach ||
           refuse(error, ERROR_OUT_OF_RANGE,
                  "x and y are %g and %g; the point must be within %g m of the centre", command->x,
                  command->y, reach);
}

static bool check_load(const Command *command, const cJSON *json, Error *error) {
    return !command->preset != !json_get(json, "scene") ||
           refuse(error, ERROR_BAD_FIELD, "load takes either scene or preset");
}

// clang-format off
const CommandSpec WORLD_COMMANDS[] = {
    {"kick", handle_kick, .on_world = true, .check = check_kick,
     TAKES(MUST(ball, INTEGER, .min = 1, .max = MAX_BALLS), MUST(impulse, VECTOR, .max = MAX_KICK))},
    {"pull", handle_pull, .on_world = true, .check = check_pull,
     TAKES(MUST(x, NUMBER, .min = -100, .max = 100), MUST(y, NUMBER, .min = -100, .max = 100),
           MUST(strength, NUMBER, .min = -MAX_PULL, .max = MAX_PULL))},
    {"export", handle_export},
    {"pause", handle_pause, .host_only = true, .on_world = true, .saved = true},
    {"resume", handle_resume, .host_only = true, .on_world = true, .saved = true},
    {"step", handle_step, .host_only = true, .on_world = true,
     TAKES(MAY(ticks, INTEGER, .min = 1, .max = INT_MAX))},
    {"reset", handle_reset, .host_only = true, .on_world = true, .saved = true},
    {"baseline", handle_baseline, .host_only = true, .on_world = true, .saved = true},
    {"set", handle_set, .host_only = true, .on_world = true, .saved = true,
     TAKES(MUST(values, CUSTOM, .read = read_values,
                .schema = "scene.schema.json#/definitions/live"))},
    {"load", handle_load, .host_only = true, .on_world = true, .saved = true, .check = check_load,
     TAKES(MAY(scene, CUSTOM, .read = read_scene, .schema = "scene.schema.json"),
           MAY(preset, TEXT))},
    {"speed", handle_speed, .host_only = true, .saved = true,
     TAKES(MUST(speed, NUMBER, .min = MIN_ROOM_SPEED, .max = 1))},
    {"mode", handle_mode, .host_only = true, .on_world = true,
     TAKES(MUST(mode, CHOICE, .choices = MODE_NAMES), MAY(seconds, INTEGER, .min = 5, .max = 3600))},
    {0},
};
// clang-format on
