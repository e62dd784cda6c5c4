#include "client/view/playback.h"

#include <string.h>

#define USUAL_GAP (1.0 / 30)
#define LONGEST_GAP 0.5
#define MOST_JITTER 0.2
#define MARGIN 0.005
#define EASE_OVER 1.0
#define MOST_EASE 0.1 // of the speed
#define JUMP 0.25

static const Snapshot *newest(const Playback *playback) {
    return playback->queue[playback->count - 1].frame;
}

static void drop_oldest(Playback *playback, int count) {
    for (int i = 0; i < count; i++) {
        snapshot_free(playback->queue[i].frame);
    }
    playback->count -= count;
    memmove(playback->queue, playback->queue + count, playback->count * sizeof *playback->queue);
}

// The second longest, so that one stall does not count.
static double typical_gap(const Playback *playback) {
    int64_t known = playback->running_frames - 1;
    double longest = 0;
    double second = 0;
    for (int i = 0; i < known && i < GAPS_KEPT; i++) {
        second = fmax(second, fmin(longest, playback->gaps[i]));
        longest = fmax(longest, playback->gaps[i]);
    }
    return known < 2 ? USUAL_GAP : fmin(second, LONGEST_GAP);
}

static double wanted_offset(const Playback *playback) {
    double shortest = INFINITY;
    double longest = -INFINITY;
    for (int i = 0; i < playback->running_frames && i < TRANSITS_KEPT; i++) {
        shortest = fmin(shortest, playback->transits[i]);
        longest = fmax(longest, playback->transits[i]);
    }
    return shortest + fmin(longest - shortest, MOST_JITTER) + typical_gap(playback) + MARGIN;
}

// Call before the frame joins the queue.
static void time_running_frame(Playback *playback, double clock, double arrival) {
    int64_t earlier = playback->running_frames++;
    playback->transits[earlier % TRANSITS_KEPT] = arrival - clock;
    if (earlier > 0) {
        playback->gaps[(earlier - 1) % GAPS_KEPT] = clock - newest(playback)->clock;
    }
    playback->offset = wanted_offset(playback);
    if (earlier == 0) {
        double wanted = arrival - playback->offset;
        playback->playhead = playback->count ? fmax(playback->playhead, wanted) : wanted;
        playback->moved_at = arrival;
    }
}

void playback_push(Playback *playback, Snapshot *frame, double arrival, bool paused) {
    if (paused) {
        playback->running_frames = 0;
        playback->playhead = frame->clock;
    } else {
        time_running_frame(playback, frame->clock, arrival);
    }
    drop_oldest(playback, playback->count == BUFFERED_FRAMES);
    playback->queue[playback->count++] = (Buffered){frame, -INFINITY};
}

// Returns whether it jumped.
static bool move_playhead(Playback *playback, double now) {
    double elapsed = fmax(now - playback->moved_at, 0);
    playback->moved_at += elapsed;
    if (playback->running_frames == 0) {
        return elapsed > JUMP;
    }
    double wanted = now - playback->offset;
    double behind = wanted - (playback->playhead + elapsed);
    bool jumped = elapsed > JUMP || behind > JUMP;
    double speed = 1 + clamp(behind / EASE_OVER, -MOST_EASE, MOST_EASE);
    double next = jumped ? fmax(wanted, playback->playhead) : playback->playhead + elapsed * speed;
    playback->playhead = fmin(next, newest(playback)->clock);
    return jumped;
}

static void tell_events(Buffered *entry, double up_to_tick, bool jumped, Moment *moment) {
    for (int i = 0; i < entry->frame->event_count; i++) {
        const Event *event = &entry->frame->events[i];
        bool due = event->tick > entry->told_up_to && event->tick <= up_to_tick;
        bool stale = jumped && event->kind == EVENT_IMPACT;
        if (due && !stale && moment->event_count < MAX_MOMENT_EVENTS) {
            moment->events[moment->event_count++] = *event;
        }
    }
    entry->told_up_to = up_to_tick;
}

bool playback_advance(Playback *playback, double now, Moment *moment) {
    moment->event_count = 0;
    if (playback->count == 0) {
        return false;
    }
    bool jumped = move_playhead(playback, now);
    Buffered *queue = playback->queue;
    tell_events(&queue[0], INFINITY, jumped, moment);
    while (playback->count > 1 && queue[1].frame->clock <= playback->playhead) {
        drop_oldest(playback, 1);
        tell_events(&queue[0], INFINITY, jumped, moment);
    }
    const Snapshot *from = moment->from = queue[0].frame;
    const Snapshot *to = moment->to = queue[playback->count > 1].frame;
    double span = to->clock - from->clock;
    moment->share = span > 0 ? clamp((playback->playhead - from->clock) / span, 0, 1) : 0;
    if (to != from) {
        tell_events(&queue[1], from->tick + moment->share * (to->tick - from->tick), jumped,
                    moment);
    }
    return true;
}

double playback_buffered(const Playback *playback) {
    return playback->count ? fmax(newest(playback)->clock - playback->playhead, 0) : 0;
}

void playback_clear(Playback *playback) {
    drop_oldest(playback, playback->count);
    *playback = (Playback){0};
}
