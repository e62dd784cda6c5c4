// The commands about connections, players and the room itself.
#include <limits.h>
#include <stdio.h>

#include "server/room/notices.h"
#include "server/room/people.h"

static bool handle_hello(Room *room, Request *request) {
    const Command *hello = &request->command;
    Peer *peer = request->peer;
    bool server_key = hello->key && secret_matches(room->def.server_key, hello->key);
    bool room_key = hello->key && secret_matches(room->key, hello->key);
    bool has_key = peer->has_key || server_key || room_key;

    Player *player = hello->resume ? roster_player_resumed_by(&room->roster, hello->resume) : NULL;
    player = player ? player : peer->player;
    if (hello->role != ROLE_SPECTATOR &&
        !people_check_entry(room, player, has_key, &request->error)) {
        return false;
    }

    peer->has_key = has_key;
    room->trusted |= server_key && peer->maker;
    roster_move_peer(&room->roster, peer, player, room->now);
    if (hello->name) {
        roster_rename(&room->roster, player, hello->name);
    }
    people_update_host(room, peer);
    people_seat(room, player, hello->role);
    // The welcome says all that `you` would, unless the player has other connections to tell.
    player->changed = false;
    if (LIST_NEXT(LIST_FIRST(&player->peers), sibling)) {
        roster_mark_changed(&room->roster, player);
    }
    notice_welcome(room, peer);
    notice_match(room, peer);
    return true;
}

static bool handle_watch(Room *room, Request *request) {
    Watch before = request->peer->watch;
    Watch after = request->command.watch;
    people_set_watch(room, request->peer, after);
    bool reformed =
        before.rate == 0 || before.frames != after.frames || before.stats != after.stats;
    if (room->paused && reformed) {
        feed_send_current(&room->feed, &room->moment, request->peer);
    }
    return true;
}

static bool handle_ping(Room *room, Request *request) {
    (void)room;
    (void)request;
    return true;
}

static bool handle_rules(Room *room, Request *request) {
    room->rules = request->command.rules;
    room->last_touch = room->now;
    notice_scene(room, request->peer);
    return true;
}

static Player *find_named_player(Room *room, Request *request) {
    Player *player = roster_player(&room->roster, request->command.player);
    if (!player || !player->admitted) {
        refuse(&request->error, ERROR_OUT_OF_RANGE, "player is %d; there is no such player here",
               request->command.player);
        return NULL;
    }
    return player;
}

static bool holds_key(const Player *player) {
    const Peer *peer = LIST_FIRST(&player->peers);
    while (peer && !peer->has_key) {
        peer = LIST_NEXT(peer, sibling);
    }
    return peer != NULL;
}

static bool handle_promote(Room *room, Request *request) {
    Player *player = find_named_player(room, request);
    if (!player) {
        return false;
    }
    if (!request->command.host && holds_key(player)) {
        return refuse(&request->error, ERROR_FORBIDDEN, "%s holds the key, and so stays a host",
                      player->badge.name);
    }
    player->promoted = request->command.host;
    Peer *peer;
    LIST_FOREACH (peer, &player->peers, sibling) {
        people_update_host(room, peer);
    }
    roster_mark_changed(&room->roster, player);
    return true;
}

static bool handle_remove(Room *room, Request *request) {
    Player *player = find_named_player(room, request);
    if (!player) {
        return false;
    }
    if (player == request->peer->player) {
        return refuse(&request->error, ERROR_OUT_OF_RANGE, "player is %d, which is you",
                      player->badge.id);
    }
    if (holds_key(player) && !request->peer->has_key) {
        return refuse(&request->error, ERROR_FORBIDDEN, "%s holds the key, and you do not",
                      player->badge.name);
    }
    Error reason;
    refuse(&reason, ERROR_REMOVED, "the host removed you from this room");
    for (Peer *peer = LIST_FIRST(&player->peers), *next; peer; peer = next) {
        next = LIST_NEXT(peer, sibling);
        people_drop(room, peer, &reason);
    }
    roster_forget(&room->roster, player);
    return true;
}

static bool handle_rekey(Room *room, Request *request) {
    if (room->def.is_main) {
        return refuse(&request->error, ERROR_FORBIDDEN, "main obeys only the server's key");
    }
    // A promotion can be taken back; a key of the promoted player's choosing could not.
    if (!request->peer->has_key) {
        return refuse(&request->error, ERROR_FORBIDDEN, "only a holder of the key may change it");
    }
    snprintf(room->key, sizeof room->key, "%s", request->command.key);
    return true;
}

// room_advance dismisses everyone, once this has been answered.
static bool handle_delete(Room *room, Request *request) {
    if (room->def.is_main) {
        return refuse(&request->error, ERROR_FORBIDDEN, "main cannot be deleted");
    }
    room->deleted = true;
    return true;
}

// clang-format off
const CommandSpec PEOPLE_COMMANDS[] = {
    {"hello", handle_hello,
     TAKES(MAY(name, TEXT), MAY(key, TEXT), MAY(resume, TEXT),
           MAY(role, CHOICE, .choices = ROLE_NAMES))},
    {"watch", handle_watch, WATCH_FIELDS, offsetof(Command, watch)},
    {"ping", handle_ping},
    {"rules", handle_rules, RULES_FIELDS, offsetof(Command, rules), .host_only = true,
     .saved = true},
    {"promote", handle_promote, .host_only = true,
     TAKES(MUST(player, INTEGER, .min = 1, .max = INT_MAX), MAY(host, BOOLEAN))},
    {"remove", handle_remove, .host_only = true,
     TAKES(MUST(player, INTEGER, .min = 1, .max = INT_MAX))},
    {"rekey", handle_rekey, .host_only = true, .saved = true,
     TAKES(MUST(key, TEXT, .min = 16, .max = MAX_KEY_LENGTH))},
    {"delete", handle_delete, .host_only = true},
    {0},
};
// clang-format on
