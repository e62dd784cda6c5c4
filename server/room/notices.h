// Every message but frames.
#pragma once

#include "server/room/state.h"

// Sends `message` to one peer, and deletes it.
void notice_send(Room *room, const Peer *peer, cJSON *message);

void notice_welcome(Room *room, const Peer *peer);

// Tells everyone, though in a running room at most once a tick. `cause`, if not NULL, hears at
// once.
void notice_scene(Room *room, const Peer *cause);
void notice_scene_if_owed(Room *room);

// Not to brief listeners, who have no use for ten a second.
void notice_demo_scene(Room *room);

// In a match: to `only`, or to everyone if that is NULL.
void notice_match(Room *room, const Peer *only);

// `you`, to each player who has changed.
void notice_changed_players(Room *room);

// Sends the `players` notices that are due, and returns when the next is: INFINITY if none is.
double notice_players(Room *room);
