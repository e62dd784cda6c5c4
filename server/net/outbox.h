// What one connection has yet to send, in two lanes: replies queue, and the newest frame replaces
// an unsent one. Start from `(Outbox){0}`.
#pragma once

#include "server/host/delivery.h"

typedef struct {
    Delivery **replies; // those from `first` up to `end` are unsent
    size_t first, end, capacity;
    size_t reply_bytes;
    Delivery *frame;
    size_t replies_before_frame;
} Outbox;

// Both hold the message. The frame goes behind all that waits; true if it replaced another.
void outbox_add_reply(Outbox *outbox, Delivery *reply);
bool outbox_set_frame(Outbox *outbox, Delivery *frame);

// The next message, which the caller releases; or NULL.
Delivery *outbox_take(Outbox *outbox);

void outbox_clear(Outbox *outbox);
