#include "server/host/delivery.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/protocol/answer.h"

static Delivery *create(DeliveryKind kind, const PeerId *peers, size_t count, size_t length) {
    size_t text_offset = sizeof(Delivery) + count * sizeof *peers + DELIVERY_HEADROOM;
    Delivery *delivery = reallocate(NULL, text_offset + length, 1);
    *delivery = (Delivery){.kind = kind,
                           .holders = 1,
                           .text = (char *)delivery + text_offset,
                           .length = length,
                           .peer_count = count};
    memcpy(delivery->peers, peers, count * sizeof *peers);
    return delivery;
}

Delivery *delivery_message(const PeerId *peers, size_t count, Lane lane, const char *text,
                           size_t length) {
    Delivery *delivery = create(DELIVERY_MESSAGE, peers, count, length);
    delivery->lane = lane;
    memcpy(delivery->text, text, length);
    return delivery;
}

Delivery *delivery_error(PeerId peer, const Error *error) {
    Buffer text = {0};
    json_finish(error_message(NULL, error), &text);
    Delivery *delivery = delivery_message(&peer, 1, LANE_REPLY, text.text, text.length);
    buffer_free(&text);
    return delivery;
}

Delivery *delivery_dismissal(PeerId peer, const Error *reason) {
    Delivery *delivery = delivery_error(peer, reason);
    delivery->kind = DELIVERY_DISMISSAL;
    delivery->code = reason->code;
    return delivery;
}

Delivery *delivery_rights(PeerId peer, bool host) {
    Delivery *delivery = create(DELIVERY_RIGHTS, &peer, 1, 0);
    delivery->host = host;
    return delivery;
}

Delivery *delivery_receipt(PeerId peer, size_t received) {
    Delivery *delivery = create(DELIVERY_RECEIPT, &peer, 1, 0);
    delivery->received = received;
    return delivery;
}

Delivery *delivery_hold(Delivery *delivery) {
    delivery->holders++;
    return delivery;
}

void delivery_release(Delivery *delivery) {
    if (--delivery->holders == 0) {
        free(delivery);
    }
}
