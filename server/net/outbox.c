#include "server/net/outbox.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"

void outbox_add_reply(Outbox *outbox, Delivery *reply) {
    size_t count = outbox->end - outbox->first;
    if (outbox->first > count) {
        memmove(outbox->replies, outbox->replies + outbox->first, count * sizeof(Delivery *));
        outbox->first = 0;
        outbox->end = count;
    }
    outbox->replies =
        reserve(outbox->replies, &outbox->capacity, outbox->end + 1, sizeof(Delivery *));
    outbox->replies[outbox->end++] = delivery_hold(reply);
    outbox->reply_bytes += reply->length;
}

bool outbox_set_frame(Outbox *outbox, Delivery *frame) {
    bool replaces = outbox->frame;
    if (replaces) {
        delivery_release(outbox->frame);
    }
    outbox->frame = delivery_hold(frame);
    outbox->replies_before_frame = outbox->end - outbox->first;
    return replaces;
}

Delivery *outbox_take(Outbox *outbox) {
    Delivery *next = NULL;
    if (outbox->frame && outbox->replies_before_frame == 0) {
        next = outbox->frame;
        outbox->frame = NULL;
    } else if (outbox->first < outbox->end) {
        next = outbox->replies[outbox->first++];
        outbox->reply_bytes -= next->length;
        outbox->replies_before_frame -= outbox->frame ? 1 : 0;
    }
    return next;
}

void outbox_clear(Outbox *outbox) {
    for (Delivery *next; (next = outbox_take(outbox));) {
        delivery_release(next);
    }
    free(outbox->replies);
    *outbox = (Outbox){0};
}
