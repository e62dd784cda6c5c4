// The frame buffer and its playhead, as docs/playback.md sets out. Times are in seconds.
#pragma once

#include "client/net/snapshot.h"

#define BUFFERED_FRAMES 32
#define TRANSITS_KEPT 64
#define GAPS_KEPT 8
#define MAX_MOMENT_EVENTS 64

typedef struct {
    Snapshot *frame;
    double told_up_to; // the tick of the events already told
} Buffered;

// Plays one connection's frames. Start from zero; a new connection needs playback_clear.
typedef struct {
    Buffered queue[BUFFERED_FRAMES]; // oldest first
    int count;
    double transits[TRANSITS_KEPT]; // arrival less the server's clock; a ring
    double gaps[GAPS_KEPT];         // a ring
    int64_t running_frames;         // since the connection or the last pause
    double offset;                  // local time less the server time that should be showing
    double playhead;                // on the server's clock
    double moved_at;                // local time
} Playback;

// What to show. The frames are valid until the playback next changes.
typedef struct {
    const Snapshot *from, *to;
    double share;
    Event events[MAX_MOMENT_EVENTS]; // those just reached; any more are dropped
    int event_count;
} Moment;

// Takes the frame over.
void playback_push(Playback *playback, Snapshot *frame, double arrival, bool paused);

// Returns false until there is a frame.
bool playback_advance(Playback *playback, double now, Moment *moment);

// How far the playhead is behind the newest frame.
double playback_buffered(const Playback *playback);

void playback_clear(Playback *playback);
