#include "server/room/audience.h"

#include <stdlib.h>

#include "common/base/memory.h"

void audience_add(Audience *audience, Seat *seat, PeerId id) {
    *seat = (Seat){audience, audience->count++};
    audience->ids = reserve(audience->ids, &audience->id_capacity, audience->count, sizeof(PeerId));
    audience->seats =
        reserve(audience->seats, &audience->seat_capacity, audience->count, sizeof(Seat *));
    audience->ids[seat->index] = id;
    audience->seats[seat->index] = seat;
}

void audience_remove(Seat *seat) {
    Audience *audience = seat->audience;
    if (!audience) {
        return;
    }
    size_t last = --audience->count;
    audience->ids[seat->index] = audience->ids[last];
    audience->seats[seat->index] = audience->seats[last];
    audience->seats[seat->index]->index = seat->index;
    seat->audience = NULL;
}

void audience_send(const Audience *audience, const RoomOutput *output, Lane lane,
                   const Buffer *text) {
    if (audience->count > 0) {
        output->send(output->context, audience->ids, audience->count, lane, text->text,
                     text->length);
    }
}

void audience_free(Audience *audience) {
    free(audience->ids);
    free(audience->seats);
}

void peer_send(const RoomOutput *output, PeerId id, Lane lane, const Buffer *text) {
    output->send(output->context, &id, 1, lane, text->text, text->length);
}
