// What a room has for some connections, on its way from a worker to the sockets' thread.
#pragma once

#include <sys/queue.h>

#include "server/room/room.h"

// Free bytes ahead of the text, where the transport may write its header.
#define DELIVERY_HEADROOM 32

typedef enum {
    DELIVERY_MESSAGE,   // send `text` in `lane`
    DELIVERY_DISMISSAL, // send `text` after all else, then close for the reason `code`
    DELIVERY_RIGHTS,    // the peer is now a `host`, or is not
    DELIVERY_RECEIPT,   // the room has dealt with one message of the peer's, of `received` bytes
} DeliveryKind;

// One allocation, shared by every connection that has yet to send it.
typedef struct Delivery {
    STAILQ_ENTRY(Delivery) link;
    DeliveryKind kind;
    int holders; // counted by one thread at a time
    union {
        Lane lane;
        ErrorCode code;
        bool host;
        size_t received;
    };
    char *text;
    size_t length;
    size_t peer_count;
    PeerId peers[];
} Delivery;

typedef STAILQ_HEAD(, Delivery) DeliveryQueue;

// Each starts with one holder.
Delivery *delivery_message(const PeerId *peers, size_t count, Lane lane, const char *text,
                           size_t length);
Delivery *delivery_error(PeerId peer, const Error *error);
Delivery *delivery_dismissal(PeerId peer, const Error *reason);
Delivery *delivery_rights(PeerId peer, bool host);
Delivery *delivery_receipt(PeerId peer, size_t received);

Delivery *delivery_hold(Delivery *delivery);
void delivery_release(Delivery *delivery);
