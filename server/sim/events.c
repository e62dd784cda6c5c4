#include "server/sim/events.h"

#include <stdlib.h>

#include "common/base/memory.h"

Events events_create(int bodies) {
    int capacity = 4 * bodies + 32;
    return (Events){.heap = allocate(capacity, sizeof(Event)),
                    .capacity = capacity,
                    .stamps = allocate(bodies, sizeof(uint32_t))};
}

void events_free(Events *events) {
    free(events->heap);
    free(events->stamps);
}

static uint32_t stamp_of(const Events *events, const Event *event) {
    return events->stamps[event->body] + (event->with_wall ? 0 : events->stamps[event->other]);
}

void events_add(Events *events, Event event) {
    if (events->count == events->capacity) {
        return;
    }
    event.stamp = stamp_of(events, &event);
    int place = events->count++;
    for (; place > 0 && events->heap[(place - 1) / 2].time > event.time; place = (place - 1) / 2) {
        events->heap[place] = events->heap[(place - 1) / 2];
    }
    events->heap[place] = event;
}

static Event take_soonest(Events *events) {
    Event soonest = events->heap[0];
    Event last = events->heap[--events->count];
    int place = 0;
    for (int child = 1; child < events->count; child = 2 * place + 1) {
        child +=
            child + 1 < events->count && events->heap[child + 1].time < events->heap[child].time;
        if (last.time <= events->heap[child].time) {
            break;
        }
        events->heap[place] = events->heap[child];
        place = child;
    }
    events->heap[place] = last;
    return soonest;
}

bool events_next(Events *events, Event *event) {
    while (events->count > 0) {
        *event = take_soonest(events);
        if (event->stamp == stamp_of(events, event)) {
            return true;
        }
    }
    return false;
}

void events_happened(Events *events, const Event *event) {
    events->stamps[event->body]++;
    if (!event->with_wall) {
        events->stamps[event->other]++;
    }
}
