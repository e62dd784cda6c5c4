// The impacts that are due in a substep, soonest first.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    float time; // s into the substep
    uint16_t body;
    uint16_t other; // a body, or a face
    bool with_wall;
    uint32_t stamp; // the sum of the bodies' stamps when it was added
} Event;

typedef struct {
    Event *heap;
    int count, capacity;
    uint32_t *stamps; // by body: rises each time that its path changes
} Events;

Events events_create(int bodies);
void events_free(Events *events);

// A full queue drops the event; the next substep finds the two overlapping, and takes it then.
void events_add(Events *events, Event event);

// Takes out the soonest event whose bodies are still on the paths that it was foreseen from.
bool events_next(Events *events, Event *event);

// Call when an event has changed its bodies' paths. Their other events lapse.
void events_happened(Events *events, const Event *event);
