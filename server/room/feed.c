#include "server/room/feed.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "common/protocol/frame.h"
#include "common/protocol/packed.h"
#include "server/room/world_frame.h"

#define LAG_NOTICED_BELOW 0.95

struct Channel {
    Audience audience; // first: a seat leads back to its channel
    Watch watch;
    double next_frame;
    uint64_t actions_seen;
    ImpactLog impacts;
    LIST_ENTRY(Channel) link;
};

static void channel_destroy(Channel *channel) {
    audience_free(&channel->audience);
    free(channel);
}

void feed_free(Feed *feed) {
    for (Channel *channel = LIST_FIRST(&feed->channels), *next; channel; channel = next) {
        next = LIST_NEXT(channel, link);
        channel_destroy(channel);
    }
    for (int form = 0; form < FRAME_FORM_COUNT; form++) {
        buffer_free(&feed->bodies[form]);
    }
    buffer_free(&feed->text);
}

static Channel *channel_for(Feed *feed, Watch watch) {
    Channel *channel;
    LIST_FOREACH (channel, &feed->channels, link) {
        if (channel->watch.rate == watch.rate && channel->watch.frames == watch.frames &&
            channel->watch.stats == watch.stats) {
            return channel;
        }
    }
    channel = allocate(1, sizeof *channel);
    channel->watch = watch;
    channel->actions_seen = feed->actions.count;
    LIST_INSERT_HEAD(&feed->channels, channel, link);
    return channel;
}

void feed_unsubscribe(Peer *peer) {
    Channel *channel = (Channel *)peer->frames.audience;
    audience_remove(&peer->frames);
    if (channel && channel->audience.count == 0) {
        LIST_REMOVE(channel, link);
        channel_destroy(channel);
    }
}

void feed_subscribe(Feed *feed, Peer *peer) {
    Audience *audience = peer->watch.rate > 0 ? &channel_for(feed, peer->watch)->audience : NULL;
    if (audience != peer->frames.audience) {
        feed_unsubscribe(peer);
        if (audience) {
            audience_add(audience, &peer->frames, peer->id);
        }
    }
}

void feed_invalidate(Feed *feed) {
    for (int form = 0; form < FRAME_FORM_COUNT; form++) {
        feed->bodies[form].length = 0;
    }
}

void feed_note_impacts(Feed *feed, const Moment *moment) {
    Channel *channel;
    LIST_FOREACH (channel, &feed->channels, link) {
        impact_log_add(&channel->impacts, world_impacts(moment->world), moment->tick);
    }
}

// Leaves the frame in `feed->text`, with at most `most_events` of each log.
static void encode(Feed *feed, const Moment *moment, const Channel *channel, int most_events) {
    Encoding encoding = channel->watch.frames == FRAMES_PACKED ? ENCODING_PACKED : ENCODING_PLAIN;
    Frame frame = frame_of_world(moment->world, moment->tick, moment->epoch);
    Buffer *body = &feed->bodies[channel->watch.frames];
    if (body->length == 0) {
        frame_write_body(&frame, encoding, body);
    }

    cJSON *head = frame_head(&frame, encoding);
    json_add(head, "clock", json_rounded(moment->clock * 1000, 1));
    if (moment->share < LAG_NOTICED_BELOW) {
        json_add(head, "lag", json_rounded(moment->share, 2));
    }
    if (channel->watch.stats) {
        frame_add_world_stats(head, moment->world);
    }
    action_log_write(&feed->actions, channel->actions_seen, most_events, moment->tick, head);
    impact_log_write(&channel->impacts, most_events, head);
    frame_finish(head, body, &feed->text);
}

static void send_to_channel(Feed *feed, const Moment *moment, Channel *channel, Peer *cause) {
    size_t packed_limit =
        MAX_PACKED_OVERHEAD + (size_t)PACKED_BALL_SIZE * world_settings(moment->world)->balls;
    int most_events = MAX_ACTIONS;
    encode(feed, moment, channel, most_events);
    while (channel->watch.frames == FRAMES_PACKED && feed->text.length > packed_limit &&
           most_events > 0) {
        most_events /= 2;
        encode(feed, moment, channel, most_events);
    }
    channel->actions_seen = feed->actions.count;
    channel->impacts.count = 0;

    bool holds_cause = cause && cause->frames.audience == &channel->audience;
    if (holds_cause) {
        audience_remove(&cause->frames);
        peer_send(feed->output, cause->id, LANE_REPLY, &feed->text);
    }
    audience_send(&channel->audience, feed->output, LANE_FRAME, &feed->text);
    if (holds_cause) {
        audience_add(&channel->audience, &cause->frames, cause->id);
    }
}

void feed_send_due(Feed *feed, const Moment *moment) {
    Channel *channel;
    LIST_FOREACH (channel, &feed->channels, link) {
        // A frame goes with the tick that is nearest to its time.
        if (moment->clock + TICK_SECONDS / 2 > channel->next_frame) {
            bool on_time = moment->clock - channel->next_frame < TICK_SECONDS;
            channel->next_frame =
                (on_time ? channel->next_frame : moment->clock) + 1.0 / channel->watch.rate;
            send_to_channel(feed, moment, channel, NULL);
        }
    }
}

void feed_send_all(Feed *feed, const Moment *moment, Peer *cause) {
    Channel *channel;
    LIST_FOREACH (channel, &feed->channels, link) {
        send_to_channel(feed, moment, channel, cause);
    }
}

void feed_send_current(Feed *feed, const Moment *moment, const Peer *peer) {
    if (peer->frames.audience) {
        encode(feed, moment, (const Channel *)peer->frames.audience, 0);
        peer_send(feed->output, peer->id, LANE_REPLY, &feed->text);
    }
}
