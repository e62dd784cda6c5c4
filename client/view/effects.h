// Kicks, pulls and goals that are still fading from the screen.
#pragma once

#include "client/net/snapshot.h"

#define MAX_EFFECTS 48 // when it is full, a new one replaces the oldest

typedef struct {
    Event event;
    double born; // s, local
} Effect;

// Start from zero.
typedef struct {
    Effect items[MAX_EFFECTS]; // oldest first
    int count;
} Effects;

// Any kind but an impact.
void effects_add(Effects *effects, const Event *event, double now);
void effects_expire(Effects *effects, double now);

// From 0 at birth to 1 when it has gone.
double effect_age(const Effect *effect, double now);
