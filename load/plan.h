// What heptagon-load has been asked to do.
#pragma once

#include "common/link/link.h"

typedef struct {
    Link link;
    int viewers, kickers;
    int rooms;        // to make and spread everyone over; 0 for the link's own room
    double seconds;   // of measuring, once all have joined
    double kick_rate; // a second, for each kicker
    int frame_rate;
    const char *frames;  // "plain" or "packed"
    const char *ca_file; // or NULL
} Plan;
