// A room with no server round it: the caller plays every connection and moves the clock.
#pragma once

#include "server/room/room.h"

#define REHEARSAL_KEY "the-key-of-the-server"
#define MAX_SEATS 1100

// What one connection has been sent.
typedef struct {
    cJSON *latest; // the newest message of each type, by type
    int frames, notices;
    size_t bytes;
} Inbox;

typedef struct {
    Room *room;
    double now;
    int peers;
    Inbox inboxes[MAX_SEATS]; // by PeerId
    size_t largest_frame;     // bytes
} Rehearsal;

Rehearsal *rehearsal_create(void);
void rehearsal_destroy(Rehearsal *rehearsal);

PeerId arrive(Rehearsal *rehearsal, Watch watch);
PeerId arrive_as_host(Rehearsal *rehearsal);

// A controller: no frames, and brief notices.
PeerId arrive_as_controller(Rehearsal *rehearsal);
void depart(Rehearsal *rehearsal, PeerId peer);

// Sends a command, written without its braces and with ' for ". Returns "ok" or the error's code.
const char *say(Rehearsal *rehearsal, PeerId peer, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// Moves the clock on, calling the room whenever it asks.
void pass_time(Rehearsal *rehearsal, double seconds);

// A value from the newest message of a type, by a path such as "match.teams.0.score"; or NULL.
const cJSON *heard(const Rehearsal *rehearsal, PeerId peer, const char *path);
double heard_number(const Rehearsal *rehearsal, PeerId peer, const char *path);
const char *heard_text(const Rehearsal *rehearsal, PeerId peer, const char *path);
