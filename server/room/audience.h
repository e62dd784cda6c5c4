// Connections that get the same messages, kept as the array of ids that sending needs.
#pragma once

#include "server/room/room.h"

typedef struct Audience Audience;

// A connection's place in one audience.
typedef struct {
    Audience *audience; // NULL when it is in none
    size_t index;
} Seat;

struct Audience {
    PeerId *ids;
    Seat **seats;
    size_t count, id_capacity, seat_capacity;
};

void audience_add(Audience *audience, Seat *seat, PeerId id);

// Moves the last member into the seat. Does nothing for a seat in no audience.
void audience_remove(Seat *seat);

void audience_send(const Audience *audience, const RoomOutput *output, Lane lane,
                   const Buffer *text);
void audience_free(Audience *audience);

void peer_send(const RoomOutput *output, PeerId id, Lane lane, const Buffer *text);
