// One WebSocket: connection.c opens it, writes to it and closes it, and inbound.c reads from it.
#pragma once

#include "server/net/outbox.h"
#include "server/net/state.h"

typedef enum {
    CONNECTION_GONE, // or not yet a WebSocket
    CONNECTION_AWAITING_KEY,
    CONNECTION_JOINED,
    CONNECTION_DISMISSED, // sending what is left, then the close
    CONNECTION_CLOSING,   // libwebsockets has the last word
} ConnectionState;

// Messages on their way to the room.
typedef struct {
    Buffer *messages; // whole ones that must wait, oldest first
    size_t count, capacity;
    Buffer partial;
    int unanswered; // messages given to the room, with no receipt yet
    size_t unanswered_bytes;
    bool is_host;
} Inbound;

// libwebsockets allocates it, zeroed. What every frame touches comes first.
struct Connection {
    PeerId id;
    ConnectionState state;
    bool is_unsettled;
    bool is_blocked; // the socket is full: wait to be told that it is writable
    bool owes_ping;
    bool wants_pause, is_paused; // of reading
    struct lws *socket;
    Net *net;
    Outbox outbox;

    HostedRoom *room;
    Join join;
    Inbound inbound;
    size_t held_bytes;
    enum lws_close_status close_status;
    bool awaits_pong;
    double since; // s: its last pong, or its opening or dismissal
};

static inline bool connection_is_open(const Connection *connection) {
    return connection->state == CONNECTION_AWAITING_KEY || connection->state == CONNECTION_JOINED;
}

// libwebsockets' callbacks.
void connection_open(Connection *connection, struct lws *socket);
void connection_receive(Connection *connection, const char *bytes, size_t length);
void connection_receive_pong(Connection *connection);
void connection_writable(Connection *connection);
void connection_peer_closes(Connection *connection);
void connection_closed(Connection *connection);

// NULL if it has closed.
Connection *connection_find(Net *net, PeerId id);

// The kernel's work on one frame to a crowd leaves none of our own memory in the cache, and waiting
// for it again would be most of what the server adds to a send. The second needs the first done.
void connection_prefetch(Net *net, PeerId id);
void connection_prefetch_socket(Net *net, PeerId id);

void connection_deliver(Connection *connection, Delivery *delivery);

// Sends the error, then closes.
void connection_dismiss(Connection *connection, const Error *reason);

// Does what was put off until libwebsockets had returned: writing, pausing and closing.
void connection_settle(Connection *connection);
void connection_unsettle(Connection *connection);

// Pings, and enforces the time limits. Call it about once a second.
void connection_patrol(Connection *connection, double now);

// Between connection.c and inbound.c

// `greeting` is the first message, or NULL.
void connection_join(Connection *connection, const Buffer *greeting);

// Accounts for more memory. If the server has none to spare, dismisses the connection instead.
bool connection_hold(Connection *connection, size_t bytes);
void connection_let_go(Connection *connection, size_t bytes);

void inbound_take_receipt(Connection *connection, size_t bytes);
void inbound_clear(Inbound *inbound);
