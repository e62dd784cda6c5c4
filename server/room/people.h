// Coming, going, and who is host.
#pragma once

#include "server/room/state.h"

// Whether `player` may be listed, given the lock and the limit. A host may always be.
bool people_check_entry(Room *room, const Player *player, bool host, Error *error);

// Gives a connected player a role, and with it a team and a ball where those are due.
void people_seat(Room *room, Player *player, Role role);

// Call after any change to who is here or to the number of balls.
void people_deal_balls(Room *room);

void people_update_host(Room *room, Peer *peer);
void people_set_watch(Room *room, Peer *peer, Watch watch);

// Forgets a connection. With a `reason`, it is also closed.
void people_drop(Room *room, Peer *peer, const Error *reason);
