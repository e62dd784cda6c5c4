// What the files of this folder share.
#pragma once

#include <libwebsockets.h>
#include <uv.h>

#include "server/net/assets.h"
#include "server/net/net.h"

typedef struct Connection Connection;

typedef struct {
    uint64_t frames_sent, frames_skipped;
    uint64_t bytes_sent, messages_received;
    uint64_t timeouts;
} Traffic;

struct Net {
    NetDef def;
    Host *host;
    Asset *assets;

    uv_loop_t loop;
    void *loops[1]; // as libwebsockets takes it
    struct lws_context *context;
    struct lws_vhost *vhost;
    uv_poll_t arrivals;
    uv_async_t mail;
    uv_prepare_t settler;
    uv_timer_t patrol;
    int patrol_share;
    uv_signal_t signals[3];
    bool stopping;

    Connection **connections; // the open WebSockets, by file descriptor
    int file_limit;           // the length of that
    int connection_count;
    uint64_t connections_made, made_by_last_patrol, made_by_last_trim;
    size_t held_bytes; // by all of them, for replies and for messages being received

    PeerId *unsettled; // connections with something to do before the loop next sleeps
    size_t unsettled_count, unsettled_capacity;
    bool is_swamped; // the last mail was too much to catch up on, so only the newest frames go

    Traffic traffic;
    double last_warning; // s; what strangers can cause is logged sparingly
};

static inline Net *net_of(struct lws *socket) {
    return lws_context_user(lws_get_context(socket));
}

// Whether it is time for another warning about something that any client can repeat.
bool net_may_warn(Net *net);
