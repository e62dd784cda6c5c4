#include "server/room/roster.h"

#include <limits.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/base/memory.h"
#include "common/base/text.h"
#include "server/room/names.h"

#define RESUME_SECONDS 600

static int compare_peers(const void *a, const void *b) {
    return (*(const PeerId *)a > *(const PeerId *)b) - (*(const PeerId *)a < *(const PeerId *)b);
}

static int compare_players(const void *a, const void *b) {
    return (*(const int *)a > *(const int *)b) - (*(const int *)a < *(const int *)b);
}

void roster_init(Roster *roster) {
    *roster = (Roster){.name_seed = arc4random()};
    TAILQ_INIT(&roster->listed.members);
    TAILQ_INIT(&roster->away.members);
}

void roster_free(Roster *roster) {
    tdestroy(roster->peers, free);
    tdestroy(roster->players, free);
}

Peer *roster_peer(const Roster *roster, PeerId id) {
    Peer **found = tfind(&id, &roster->peers, compare_peers);
    return found ? *found : NULL;
}

Player *roster_player(const Roster *roster, int id) {
    Player **found = tfind(&id, &roster->players, compare_players);
    return found ? *found : NULL;
}

Player *roster_player_resumed_by(const Roster *roster, const char *token) {
    Player *player = roster_player(roster, (int)strtol(token, NULL, 10));
    return player && secret_matches(player->resume, token) ? player : NULL;
}

static void move_to_list(Roster *roster, Player *player, PlayerList *list) {
    if (player->list == list) {
        return;
    }
    if (player->list) {
        TAILQ_REMOVE(&player->list->members, player, link);
        player->list->count--;
    }
    if (list) {
        TAILQ_INSERT_TAIL(&list->members, player, link);
        list->count++;
    }
    player->list = list;
    roster->version++;
}

static Player *add_player(Roster *roster) {
    do {
        roster->last_id = roster->last_id % INT_MAX + 1;
    } while (roster_player(roster, roster->last_id));

    Player *player = allocate(1, sizeof *player);
    player->badge.id = roster->last_id;
    player->badge.color = player_color(roster->last_id);
    friendly_name(player->badge.name, NAME_SIZE, roster->name_seed + roster->last_id);
    player->team = NO_TEAM;

    char secret[SECRET_SIZE];
    secret_generate(secret);
    snprintf(player->resume, sizeof player->resume, "%d.%s", player->badge.id, secret);
    tsearch(player, &roster->players, compare_players);
    return player;
}

void roster_forget(Roster *roster, Player *player) {
    move_to_list(roster, player, NULL);
    tdelete(player, &roster->players, compare_players);
    free(player);
}

static void attach(Peer *peer, Player *player) {
    peer->player = player;
    LIST_INSERT_HEAD(&player->peers, peer, sibling);
}

static void detach(Roster *roster, Peer *peer, double now) {
    Player *player = peer->player;
    LIST_REMOVE(peer, sibling);
    if (!LIST_EMPTY(&player->peers)) {
        return;
    }
    if (player->admitted) {
        player->left_at = now;
        move_to_list(roster, player, &roster->away);
    } else {
        roster_forget(roster, player);
    }
}

Peer *roster_add_peer(Roster *roster, PeerId id) {
    Peer *peer = allocate(1, sizeof *peer);
    peer->id = id;
    attach(peer, add_player(roster));
    tsearch(peer, &roster->peers, compare_peers);
    roster->peer_count++;
    roster->version++;
    return peer;
}

void roster_remove_peer(Roster *roster, Peer *peer, double now) {
    detach(roster, peer, now);
    tdelete(peer, &roster->peers, compare_peers);
    free(peer);
    roster->peer_count--;
    roster->version++;
}

void roster_move_peer(Roster *roster, Peer *peer, Player *player, double now) {
    if (peer->player != player) {
        detach(roster, peer, now);
        attach(peer, player);
    }
}

void roster_set_role(Roster *roster, Player *player, Role role) {
    player->role = role;
    player->admitted |= role != ROLE_SPECTATOR;
    move_to_list(roster, player, role == ROLE_SPECTATOR ? NULL : &roster->listed);
    roster->version++;
}

void roster_rename(Roster *roster, Player *player, const char *name) {
    char clean[NAME_SIZE];
    text_copy_name(clean, sizeof clean, name, MAX_NAME_CHARACTERS);
    if (clean[0]) {
        snprintf(player->badge.name, NAME_SIZE, "%s", clean);
        roster->version++;
    }
}

void roster_mark_changed(Roster *roster, Player *player) {
    player->changed = true;
    roster->someone_owed = true;
    roster->version++;
}

void roster_expire(Roster *roster, int most, double now) {
    Player *player = TAILQ_FIRST(&roster->away.members);
    while (player && (now - player->left_at > RESUME_SECONDS ||
                      roster->listed.count + roster->away.count > most)) {
        Player *next = TAILQ_NEXT(player, link);
        roster_forget(roster, player);
        player = next;
    }
}
