#include "server/room/notices.h"

#include <limits.h>
#include <pthread.h>

#include "common/protocol/frame.h"
#include "server/presets/presets.h"
#include "server/room/scenes.h"

// A list that stops at a fixed length keeps a crowd's traffic in proportion to the crowd.
static const struct {
    int most_listed;
    double seconds_between;
} PLAYERS_NOTICES[NOTICE_LEVEL_COUNT] = {
    [NOTICES_BRIEF] = {0, 5},
    [NOTICES_NORMAL] = {16, 0.5},
    [NOTICES_FULL] = {INT_MAX, 0.5},
};

// The same in every `welcome`, and most of it: printed once for all rooms and threads.
static Buffer parameters_text, presets_text;

static void print_catalogue(void) {
    json_finish(parameters_to_json(), &parameters_text);
    json_finish(presets_to_json(), &presets_text);
}

static void add_catalogue(cJSON *welcome) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, print_catalogue);
    json_add(welcome, "parameters", cJSON_CreateRaw(parameters_text.text));
    json_add(welcome, "presets", cJSON_CreateRaw(presets_text.text));
}

static const Buffer *print(Room *room, cJSON *message) {
    buffer_clear(&room->text);
    json_finish(message, &room->text);
    return &room->text;
}

void notice_send(Room *room, const Peer *peer, cJSON *message) {
    peer_send(&room->def.output, peer->id, LANE_REPLY, print(room, message));
}

static void broadcast(Room *room, NoticeLevel from, NoticeLevel to, cJSON *message) {
    const Buffer *text = print(room, message);
    for (NoticeLevel level = from; level <= to; level++) {
        audience_send(&room->listeners[level].audience, &room->def.output, LANE_REPLY, text);
    }
}

static cJSON *with_state(const Room *room, cJSON *message) {
    const World *world = room->moment.world;
    add_scene_members(message, world_settings(world), world_ball_radius(world));
    json_add(message, "paused", cJSON_CreateBool(room->paused));
    json_add(message, "mode", json_text(MODE_NAMES[room->mode]));
    json_add(message, "speed", json_exact(room_speed(room)));
    json_add(message, "preset", json_text(room->preset[0] ? room->preset : NULL));
    json_add(message, "rules", rules_to_json(&room->rules));
    json_add(message, "max_balls", json_integer(room_ball_budget(room)));
    return message;
}

static cJSON *with_player(const Player *player, bool host, cJSON *object) {
    badge_write(&player->badge, "id", object);
    json_add(object, "host", cJSON_CreateBool(host));
    json_add(object, "role", json_text(ROLE_NAMES[player->role]));
    json_add(object, "ball", player->ball ? json_integer(player->ball) : cJSON_CreateNull());
    json_add(object, "team",
             player->team != NO_TEAM ? json_integer(player->team) : cJSON_CreateNull());
    return object;
}

void notice_welcome(Room *room, const Peer *peer) {
    cJSON *welcome = json_message("welcome");
    json_add(welcome, "protocol", json_integer(PROTOCOL_VERSION));
    json_add(welcome, "room", json_text(room->def.name));
    json_add(welcome, "link", json_text(room->def.link));
    cJSON *you = with_player(peer->player, peer->host, cJSON_AddObjectToObject(welcome, "you"));
    json_add(you, "resume", json_text(peer->player->resume));
    if (peer->maker) {
        json_add(you, "key", json_text(room->key));
    }
    with_state(room, welcome);
    if (peer->watch.notices != NOTICES_BRIEF) {
        add_catalogue(welcome);
    }
    notice_send(room, peer, welcome);
}

void notice_scene_if_owed(Room *room) {
    if (room->scene_owed) {
        room->scene_owed = false;
        room->scene_sent_at = room->moment.tick;
        broadcast(room, NOTICES_BRIEF, NOTICES_FULL, with_state(room, json_message("scene")));
    }
}

void notice_scene(Room *room, const Peer *cause) {
    room->scene_owed = true;
    if (room->paused || room->scene_sent_at != room->moment.tick) {
        notice_scene_if_owed(room);
    } else if (cause) {
        notice_send(room, cause, with_state(room, json_message("scene")));
    }
}

void notice_demo_scene(Room *room) {
    broadcast(room, NOTICES_NORMAL, NOTICES_FULL, with_state(room, json_message("scene")));
}

void notice_match(Room *room, const Peer *only) {
    if (room->mode != MODE_MATCH) {
        return;
    }
    notice_scene_if_owed(room); // which may be what says that a match is on
    cJSON *notice = match_notice(&room->match, &room->roster);
    if (only) {
        notice_send(room, only, notice);
    } else {
        broadcast(room, NOTICES_BRIEF, NOTICES_FULL, notice);
    }
}

void notice_changed_players(Room *room) {
    if (!room->roster.someone_owed) {
        return;
    }
    room->roster.someone_owed = false;
    Player *player;
    FOR_EACH_LISTED (player, &room->roster) {
        if (player->changed) {
            player->changed = false;
            const Peer *peer;
            LIST_FOREACH (peer, &player->peers, sibling) {
                notice_send(room, peer, with_player(player, peer->host, json_message("you")));
            }
        }
    }
}

static bool has_host_peer(const Player *player) {
    const Peer *peer = LIST_FIRST(&player->peers);
    while (peer && !peer->host) {
        peer = LIST_NEXT(peer, sibling);
    }
    return peer != NULL;
}

static cJSON *players_message(const Roster *roster, int most_listed) {
    cJSON *message = json_message("players");
    json_add(message, "count", json_integer(roster->listed.count));
    json_add(message, "viewers", json_integer(roster->peer_count));
    cJSON *list = cJSON_AddArrayToObject(message, "list");
    const Player *player = TAILQ_FIRST(&roster->listed.members);
    for (int i = 0; player && i < most_listed; i++, player = TAILQ_NEXT(player, link)) {
        json_append(list, with_player(player, has_host_peer(player), cJSON_CreateObject()));
    }
    return message;
}

double notice_players(Room *room) {
    double next = INFINITY;
    for (NoticeLevel level = 0; level < NOTICE_LEVEL_COUNT; level++) {
        Listeners *listeners = &room->listeners[level];
        if (listeners->audience.count == 0 || listeners->roster_version == room->roster.version) {
            continue;
        }
        if (room->now < listeners->next_players) {
            next = fmin(next, listeners->next_players);
            continue;
        }
        listeners->roster_version = room->roster.version;
        listeners->next_players = room->now + PLAYERS_NOTICES[level].seconds_between;
        broadcast(room, level, level,
                  players_message(&room->roster, PLAYERS_NOTICES[level].most_listed));
    }
    return next;
}
