// The stream of frames. Peers who asked for the same rate and form share a channel, whose frame is
// encoded once; all channels share the text of the balls.
#pragma once

#include "server/room/events.h"

// The room's state as frames show it.
typedef struct {
    World *world;
    int64_t tick, epoch;
    double clock; // s, when this state was due
    double share; // of its proper speed, at which the room runs
} Moment;

typedef struct Channel Channel;

typedef struct {
    const RoomOutput *output;
    LIST_HEAD(, Channel) channels;
    ActionLog actions;
    Buffer bodies[FRAME_FORM_COUNT]; // empty until needed for the current state
    Buffer text;
} Feed;

void feed_free(Feed *feed);

// Seats the peer in the channel for its `watch`, in place of any other.
void feed_subscribe(Feed *feed, Peer *peer);
void feed_unsubscribe(Peer *peer);

// Call after any change to the world, before the next frame.
void feed_invalidate(Feed *feed);

// Call after each tick.
void feed_note_impacts(Feed *feed, const Moment *moment);

// To each channel whose turn has come.
void feed_send_due(Feed *feed, const Moment *moment);

// To every channel, out of turn. `cause`, if not NULL, is sure to get it: its `ok` follows.
void feed_send_all(Feed *feed, const Moment *moment, Peer *cause);

// To one peer, unless its rate is 0, with no events.
void feed_send_current(Feed *feed, const Moment *moment, const Peer *peer);
