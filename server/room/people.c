#include "server/room/people.h"

#include "server/room/own_balls.h"
#include "server/room/ticking.h"

bool people_check_entry(Room *room, const Player *player, bool host, Error *error) {
    if (host || roster_lists(&room->roster, player)) {
        return true;
    }
    if (room->rules.locked && !player->admitted) {
        return refuse(error, ERROR_LOCKED, "the host has locked this room; you can still watch");
    }
    return room->roster.listed.count < room->def.limits.players ||
           refuse(error, ERROR_FULL, "this room has its limit of %d players; you can still watch",
                  room->def.limits.players);
}

void people_seat(Room *room, Player *player, Role role) {
    roster_set_role(&room->roster, player, role);
    if (role == ROLE_SPECTATOR) {
        player->team = NO_TEAM;
    } else if (room->mode == MODE_MATCH) {
        match_admit(&room->match, &room->roster, player);
    }
    if (role == ROLE_CONTROLLER) {
        people_deal_balls(room);
    } else {
        player->ball = 0;
    }
}

void people_deal_balls(Room *room) {
    int balls = world_settings(room->moment.world)->balls;
    if (room->dealt_version != room->roster.version || room->dealt_balls != balls) {
        own_balls_deal(&room->roster, balls);
        room->dealt_version = room->roster.version;
        room->dealt_balls = balls;
    }
}

void people_update_host(Room *room, Peer *peer) {
    bool host = room->def.everyone_hosts || peer->has_key || peer->player->promoted;
    if (peer->host != host) {
        peer->host = host;
        peer->commands = (Bucket){.level = INFINITY, .time = room->now};
        room->def.output.set_host(room->def.output.context, peer->id, host);
    }
}

void people_set_watch(Room *room, Peer *peer, Watch watch) {
    peer->watch = watch;
    feed_subscribe(&room->feed, peer);
    Listeners *listeners = &room->listeners[watch.notices];
    if (peer->notices.audience != &listeners->audience) {
        audience_remove(&peer->notices);
        audience_add(&listeners->audience, &peer->notices, peer->id);
        listeners->roster_version = 0; // the newcomer needs a list, changed or not
    }
}

void people_drop(Room *room, Peer *peer, const Error *reason) {
    if (reason) {
        room->def.output.dismiss(room->def.output.context, peer->id, reason);
    }
    feed_unsubscribe(peer);
    audience_remove(&peer->notices);
    if (room->stepping.peer == peer) {
        ticking_abandon_step(room);
    }
    roster_remove_peer(&room->roster, peer, room->now);
}
