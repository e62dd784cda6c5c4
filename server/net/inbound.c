// Fragments become messages, and go to the room no faster than it deals with them.
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "server/net/connection.h"

// Past either, reading pauses until the room catches up.
#define MAX_UNANSWERED 256
#define MAX_UNANSWERED_BYTES (16 << 10)

// A `hello` that the room has yet to read may make this client a host, so a message that is too
// long for a guest is refused only once everything ahead of it is answered.
static bool check_size(Connection *connection, const Buffer *message) {
    const Inbound *inbound = &connection->inbound;
    const NetLimits *limits = &connection->net->def.limits;
    int limit = inbound->is_host ? limits->host_message : limits->guest_message;
    if (message->length <= (size_t)limit) {
        return true;
    }
    if (inbound->unanswered == 0) {
        Error error;
        refuse(&error, ERROR_TOO_LARGE, "a %s's message may be at most %d bytes",
               inbound->is_host ? "host" : "guest", limit);
        connection_dismiss(connection, &error);
    }
    return false;
}

// True if the room now has the message.
static bool pass_on(Connection *connection, const Buffer *message) {
    if (!check_size(connection, message)) {
        return false;
    }
    if (connection->state == CONNECTION_AWAITING_KEY) {
        connection_join(connection, message);
    }
    if (connection->state != CONNECTION_JOINED) {
        return false;
    }
    connection->inbound.unanswered++;
    connection->inbound.unanswered_bytes += message->length;
    host_receive(connection->room, connection->id, *message);
    return true;
}

static void pass_on_all(Connection *connection) {
    Inbound *inbound = &connection->inbound;
    size_t passed = 0;
    while (passed < inbound->count && pass_on(connection, &inbound->messages[passed])) {
        passed++;
    }
    if (passed > 0) {
        inbound->count -= passed;
        memmove(inbound->messages, inbound->messages + passed, inbound->count * sizeof(Buffer));
    }
    bool must_pause = inbound->count > 0 || !check_size(connection, &inbound->partial) ||
                      inbound->unanswered >= MAX_UNANSWERED ||
                      inbound->unanswered_bytes >= MAX_UNANSWERED_BYTES;
    connection->wants_pause = must_pause && connection->state == CONNECTION_JOINED;
    if (connection->wants_pause != connection->is_paused) {
        connection_unsettle(connection);
    }
}

void connection_receive(Connection *connection, const char *bytes, size_t length) {
    Inbound *inbound = &connection->inbound;
    if (!connection_is_open(connection) || !connection_hold(connection, length)) {
        return;
    }
    buffer_add_bytes(&inbound->partial, bytes ? bytes : "", length);
    if (lws_is_final_fragment(connection->socket)) {
        inbound->messages =
            reserve(inbound->messages, &inbound->capacity, inbound->count + 1, sizeof(Buffer));
        inbound->messages[inbound->count++] = inbound->partial;
        inbound->partial = (Buffer){0};
        connection->net->traffic.messages_received++;
    }
    pass_on_all(connection);
}

void inbound_take_receipt(Connection *connection, size_t bytes) {
    connection->inbound.unanswered--;
    connection->inbound.unanswered_bytes -= bytes;
    connection_let_go(connection, bytes);
    pass_on_all(connection);
}

void inbound_clear(Inbound *inbound) {
    for (size_t i = 0; i < inbound->count; i++) {
        buffer_free(&inbound->messages[i]);
    }
    free(inbound->messages);
    buffer_free(&inbound->partial);
    *inbound = (Inbound){0};
}
