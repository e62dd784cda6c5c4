// Who is in a room. A peer is one connection; a player is the person behind one or more of them,
// and outlives them for a while, so as to come back after a drop.
#pragma once

#include <sys/queue.h>

#include "common/base/bucket.h"
#include "common/base/random.h"
#include "common/protocol/terms.h"
#include "server/room/audience.h"

#define MAX_NAME_CHARACTERS 24
#define NAME_SIZE (4 * MAX_NAME_CHARACTERS + 1)
#define RESUME_SIZE (12 + SECRET_SIZE) // "ID.SECRET"

typedef struct Peer Peer;

// Enough to show who did something, even after they have left.
typedef struct {
    int id;
    char name[NAME_SIZE];
    const char *color; // a literal
} Badge;

typedef struct Player {
    Badge badge; // first: the roster's tree is keyed on its id
    char resume[RESUME_SIZE];
    Role role;
    bool admitted; // has been listed, so may return to a locked room
    bool promoted; // a host without the key
    bool changed;  // is owed a `you` notice
    int ball;      // a controller's own, from 1; else 0
    int team;
    int goals;
    Bucket energy;
    double left_at;
    LIST_HEAD(, Peer) peers;
    struct PlayerList *list; // the roster's `listed` or `away`; NULL for a spectator who is here
    TAILQ_ENTRY(Player) link;
} Player;

struct Peer {
    PeerId id; // first: the roster's tree is keyed on it
    Player *player;
    bool maker;   // made the room
    bool has_key; // never passed on by resuming
    bool host;
    Watch watch;
    Bucket commands;
    Seat frames, notices;
    LIST_ENTRY(Peer) sibling;
};

typedef struct PlayerList {
    TAILQ_HEAD(PlayerQueue, Player) members; // oldest first
    int count;
} PlayerList;

typedef struct {
    void *peers, *players; // tsearch trees
    int peer_count;
    PlayerList listed, away;
    int last_id;
    uint64_t name_seed;
    uint64_t version;  // rises with each change that a `players` notice shows
    bool someone_owed; // some player has `changed` set
} Roster;

#define FOR_EACH_LISTED(player, roster) TAILQ_FOREACH (player, &(roster)->listed.members, link)

void roster_init(Roster *roster);
void roster_free(Roster *roster);

// A new connection, with a new unlisted player.
Peer *roster_add_peer(Roster *roster, PeerId id);
void roster_remove_peer(Roster *roster, Peer *peer, double now);

// Each gives NULL if there is none.
Peer *roster_peer(const Roster *roster, PeerId id);
Player *roster_player(const Roster *roster, int id);
Player *roster_player_resumed_by(const Roster *roster, const char *token);

// Makes the connection another player's.
void roster_move_peer(Roster *roster, Peer *peer, Player *player, double now);

// For a player who is connected. Any role but spectator lists them.
void roster_set_role(Roster *roster, Player *player, Role role);

// Keeps the old name if nothing printable is in the new one.
void roster_rename(Roster *roster, Player *player, const char *name);

void roster_mark_changed(Roster *roster, Player *player);

// For a player with no connection.
void roster_forget(Roster *roster, Player *player);

// Forgets those who left long ago, and the longest gone while there are over `most` players.
void roster_expire(Roster *roster, int most, double now);

static inline bool roster_lists(const Roster *roster, const Player *player) {
    return player->list == &roster->listed;
}
