// Messages on their way from the network thread to the drawing thread. It takes no lock itself.
#pragma once

#include "client/net/message.h"

// When a reader stalls, a new message pushes out the oldest of its own type, so what piled up is
// skipped and the newest of each type always gets through.
#define INBOX_DEPTH 32

typedef struct {
    Message message;
    double arrival; // s, on clock_now
    int connection; // rises with each new socket, whose server may have a new clock
} Delivery;

typedef struct {
    Delivery waiting[INBOX_DEPTH * MESSAGE_TYPE_COUNT]; // oldest first
    int count;
    int skipped_frames;
} Inbox;

void inbox_put(Inbox *inbox, Delivery delivery);
bool inbox_take(Inbox *inbox, Delivery *delivery);
void inbox_clear(Inbox *inbox);
