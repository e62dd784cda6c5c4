#include "server/net/connection.h"

#include <assert.h>
#include <sys/socket.h>

#include "common/base/clock.h"
#include "common/base/log.h"
#include "common/base/memory.h"
#include "server/net/request.h"

static_assert(DELIVERY_HEADROOM >= LWS_PRE, "libwebsockets writes its header ahead of the text");

#define CLOSING_TIME 5 // s for a dismissed client to read why
// A connection may always hold this much, so that ordinary clients outlast those who fill the
// server's buffers.
#define ASSURED_BYTES (32 << 10)

// An id is a serial number over the file descriptor, so a late delivery cannot reach the
// descriptor's next owner.
#define DESCRIPTOR_BITS 24

#define CACHE_LINE 64
#define SOCKET_SIZE 1024 // roughly, of the opaque struct lws

static Connection **slot_of(Net *net, PeerId id) {
    return &net->connections[id & ((1 << DESCRIPTOR_BITS) - 1)];
}

Connection *connection_find(Net *net, PeerId id) {
    Connection *connection = *slot_of(net, id);
    return connection && connection->id == id ? connection : NULL;
}

static void prefetch(const void *start, size_t size) {
    for (size_t offset = 0; start && offset < size + CACHE_LINE; offset += CACHE_LINE) {
        __builtin_prefetch((const char *)start + offset);
    }
}

void connection_prefetch(Net *net, PeerId id) {
    prefetch(*slot_of(net, id), offsetof(Connection, room));
}

void connection_prefetch_socket(Net *net, PeerId id) {
    const Connection *connection = *slot_of(net, id);
    prefetch(connection ? connection->socket : NULL, SOCKET_SIZE);
}

void connection_unsettle(Connection *connection) {
    Net *net = connection->net;
    if (!connection->is_unsettled) {
        connection->is_unsettled = true;
        net->unsettled = reserve(net->unsettled, &net->unsettled_capacity, net->unsettled_count + 1,
                                 sizeof(PeerId));
        net->unsettled[net->unsettled_count++] = connection->id;
    }
}

static void leave_room(Connection *connection) {
    if (connection->room) {
        host_leave(connection->room, connection->id);
        connection->room = NULL;
    }
}

// Input is read and thrown away from here on: closing a socket with unread input would reset it,
// and could lose our last words.
static void wind_down(Connection *connection, ConnectionState state) {
    leave_room(connection);
    connection->state = state;
    connection->since = clock_now();
    connection->wants_pause = false;
    connection_unsettle(connection);
}

// libwebsockets finds the socket dead, and closes it without waiting to send anything.
static void drop(Connection *connection) {
    shutdown(lws_get_socket_fd(connection->socket), SHUT_RDWR);
    wind_down(connection, CONNECTION_CLOSING);
}

// Memory

bool connection_hold(Connection *connection, size_t bytes) {
    Net *net = connection->net;
    if (connection->held_bytes + bytes > ASSURED_BYTES &&
        net->held_bytes + bytes > (size_t)net->def.limits.buffers << 20) {
        connection_dismiss(connection, &(Error){ERROR_FULL, "the server's buffers are full"});
        return false;
    }
    connection->held_bytes += bytes;
    net->held_bytes += bytes;
    return true;
}

void connection_let_go(Connection *connection, size_t bytes) {
    connection->held_bytes -= bytes;
    connection->net->held_bytes -= bytes;
}

// Writing

// libwebsockets asks for writes inside its writable callback, which would cost each frame two more
// system calls. On HTTP/1.1, with or without TLS, a write from elsewhere is sound whenever nothing
// is left over from the last one; the rest of a short write is kept and sent first.
static void write_now(Connection *connection, char *text, size_t length,
                      enum lws_write_protocol kind) {
    if (lws_write(connection->socket, (unsigned char *)text, length, kind) < 0) {
        drop(connection);
    } else if (lws_partial_buffered(connection->socket)) {
        connection->is_blocked = true;
    }
}

static bool can_write(const Connection *connection) {
    return !connection->is_blocked &&
           (connection_is_open(connection) || connection->state == CONNECTION_DISMISSED);
}

static void flush(Connection *connection) {
    if (connection->owes_ping && can_write(connection)) {
        char ping[LWS_PRE + 1] = {0}; // libwebsockets does not report an empty pong
        connection->owes_ping = false;
        write_now(connection, ping + LWS_PRE, 1, LWS_WRITE_PING);
    }
    Traffic *traffic = &connection->net->traffic;
    for (Delivery *next; can_write(connection) && (next = outbox_take(&connection->outbox));) {
        write_now(connection, next->text, next->length, LWS_WRITE_TEXT);
        traffic->bytes_sent += next->length;
        if (next->kind == DELIVERY_MESSAGE && next->lane == LANE_FRAME) {
            traffic->frames_sent++;
        } else if (next->kind == DELIVERY_MESSAGE) {
            connection_let_go(connection, next->length);
        }
        delivery_release(next);
    }
}

// A frame waits until the connection settles, so that a swamped thread sends only the newest. After
// a mere delay the one before still goes, or no one would see its kicks and goals.
static void send_frame(Connection *connection, Delivery *frame) {
    if (connection->outbox.frame && !connection->net->is_swamped) {
        flush(connection);
    }
    connection->net->traffic.frames_skipped += outbox_set_frame(&connection->outbox, frame);
    connection_unsettle(connection);
}

static void send_reply(Connection *connection, Delivery *reply) {
    if (connection->outbox.reply_bytes > (size_t)connection->net->def.limits.backlog) {
        Error error;
        refuse(&error, ERROR_FULL, "over %d bytes of replies are waiting for you to read them",
               connection->net->def.limits.backlog);
        connection_dismiss(connection, &error);
    } else if (connection_hold(connection, reply->length)) {
        outbox_add_reply(&connection->outbox, reply);
        flush(connection);
    }
}

static enum lws_close_status close_status_for(ErrorCode code) {
    switch (code) {
    case ERROR_REMOVED:
        return 4001;
    case ERROR_DELETED:
        return 4002;
    case ERROR_NO_ROOM:
        return 4004;
    case ERROR_FULL:
        return 1013; // "try again later"
    case ERROR_TOO_LARGE:
        return LWS_CLOSE_STATUS_MESSAGE_TOO_LARGE;
    case ERROR_STOPPING:
        return LWS_CLOSE_STATUS_GOINGAWAY;
    default:
        return LWS_CLOSE_STATUS_POLICY_VIOLATION;
    }
}

static void send_dismissal(Connection *connection, Delivery *dismissal) {
    host_count_refusal(connection->net->host, dismissal->code);
    connection->close_status = close_status_for(dismissal->code);
    outbox_add_reply(&connection->outbox, dismissal);
    wind_down(connection, CONNECTION_DISMISSED);
}

void connection_deliver(Connection *connection, Delivery *delivery) {
    if (!connection_is_open(connection)) {
        return;
    }
    switch (delivery->kind) {
    case DELIVERY_MESSAGE:
        (delivery->lane == LANE_FRAME ? send_frame : send_reply)(connection, delivery);
        break;
    case DELIVERY_DISMISSAL:
        send_dismissal(connection, delivery);
        break;
    case DELIVERY_RIGHTS:
        connection->inbound.is_host = delivery->host;
        break;
    case DELIVERY_RECEIPT:
        inbound_take_receipt(connection, delivery->received);
        break;
    }
}

void connection_dismiss(Connection *connection, const Error *reason) {
    Delivery *dismissal = delivery_dismissal(connection->id, reason);
    connection_deliver(connection, dismissal);
    delivery_release(dismissal);
}

void connection_writable(Connection *connection) {
    connection->is_blocked = false;
    connection_unsettle(connection);
}

// Neither of these works from inside a callback in libwebsockets 4.1. Pausing can send it round for
// ever between what it has put aside and what TLS has decrypted. Closing is done twice in Debian's
// build, and the second time kills the socket before the status is sent.
void connection_settle(Connection *connection) {
    flush(connection);
    connection->is_unsettled = false;
    if (connection->is_paused != connection->wants_pause) {
        connection->is_paused = connection->wants_pause;
        lws_rx_flow_control(connection->socket, !connection->is_paused);
    }
    if (connection->state == CONNECTION_DISMISSED && !connection->is_blocked) {
        connection->state = CONNECTION_CLOSING;
        lws_close_reason(connection->socket, connection->close_status, NULL, 0);
        lws_set_timeout(connection->socket, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_SYNC);
    }
}

// Opening and closing

void connection_join(Connection *connection, const Buffer *greeting) {
    Error error;
    connection->room = host_join(connection->net->host, &connection->join, greeting, &error);
    if (connection->room) {
        connection->state = CONNECTION_JOINED;
    } else {
        connection_dismiss(connection, &error);
    }
}

static bool may_enter(Net *net, Error *error) {
    if (net->stopping) {
        return refuse(error, ERROR_STOPPING, "the server is stopping");
    }
    if (net->connection_count <= net->def.limits.connections) {
        return true;
    }
    if (net_may_warn(net)) {
        log_warning("refused a connection: see --max-connections");
    }
    return refuse(error, ERROR_FULL, "the server has its limit of %d connections",
                  net->def.limits.connections);
}

void connection_open(Connection *connection, struct lws *socket) {
    Net *net = net_of(socket);
    *connection = (Connection){
        .id = ++net->connections_made << DESCRIPTOR_BITS | lws_get_socket_fd(socket),
        .state = CONNECTION_AWAITING_KEY,
        .socket = socket,
        .net = net,
        .since = clock_now(),
    };
    *slot_of(net, connection->id) = connection;
    net->connection_count++;

    Error error;
    if (!may_enter(net, &error) || !request_read_join(socket, &connection->join, &error)) {
        connection_dismiss(connection, &error);
        return;
    }
    connection->join.peer = connection->id;
    if (!host_needs_key(net->host, &connection->join)) {
        connection_join(connection, NULL);
    }
}

void connection_peer_closes(Connection *connection) {
    wind_down(connection, CONNECTION_CLOSING);
}

void connection_closed(Connection *connection) {
    if (connection->state == CONNECTION_GONE) {
        return;
    }
    leave_room(connection);
    connection_let_go(connection, connection->held_bytes);
    outbox_clear(&connection->outbox);
    inbound_clear(&connection->inbound);
    *slot_of(connection->net, connection->id) = NULL;
    connection->net->connection_count--;
    connection->state = CONNECTION_GONE;
}

// Time limits. libwebsockets can ping by itself, but keeps its timers in a sorted list, so that
// each pong would cost time in proportion to the crowd.

void connection_receive_pong(Connection *connection) {
    if (connection->state == CONNECTION_JOINED) {
        connection->since = clock_now();
        connection->awaits_pong = false;
    }
}

static void check_pulse(Connection *connection, double now) {
    int limit = connection->net->def.limits.ping_time;
    if (connection->is_paused) {
        // A pong could not reach us, but a write still fails if the client has closed.
        connection->since = now;
        connection->owes_ping = true;
        connection_unsettle(connection);
    } else if (now - connection->since > limit && connection->awaits_pong) {
        connection->net->traffic.timeouts++;
        drop(connection);
    } else if (now - connection->since > limit / 3.0 && !connection->awaits_pong) {
        connection->awaits_pong = connection->owes_ping = true;
        connection_unsettle(connection);
    }
}

void connection_patrol(Connection *connection, double now) {
    double waited = now - connection->since;
    if (connection->state == CONNECTION_JOINED) {
        check_pulse(connection, now);
    } else if (connection->state == CONNECTION_AWAITING_KEY) {
        if (waited > connection->net->def.limits.handshake_time) {
            connection_join(connection, NULL);
        }
    } else if (waited > CLOSING_TIME) {
        drop(connection);
    }
}
