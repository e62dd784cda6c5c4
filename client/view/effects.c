#include "client/view/effects.h"

#include <string.h>

static const double LIFETIMES[EVENT_KIND_COUNT] = {
    [EVENT_KICK] = 1.2, [EVENT_PULL] = 0.5, [EVENT_GOAL] = 1.5};

// A ball shows only its newest kick, a player their newest pull, and a team its newest goal.
static int subject_of(const Event *event) {
    return event->kind == EVENT_KICK   ? event->ball
           : event->kind == EVENT_PULL ? event->player
                                       : event->team;
}

static bool replaces(const Event *newer, const Event *older) {
    return newer->kind == older->kind && subject_of(newer) == subject_of(older);
}

static void remove_at(Effects *effects, int index) {
    Effect *slot = &effects->items[index];
    memmove(slot, slot + 1, (--effects->count - index) * sizeof *slot);
}

void effects_add(Effects *effects, const Event *event, double now) {
    for (int i = effects->count - 1; i >= 0; i--) {
        if (replaces(event, &effects->items[i].event) ||
            (i == 0 && effects->count == MAX_EFFECTS)) {
            remove_at(effects, i);
        }
    }
    effects->items[effects->count++] = (Effect){*event, now};
}

void effects_expire(Effects *effects, double now) {
    for (int i = effects->count - 1; i >= 0; i--) {
        if (effect_age(&effects->items[i], now) == 1) {
            remove_at(effects, i);
        }
    }
}

double effect_age(const Effect *effect, double now) {
    return clamp((now - effect->born) / LIFETIMES[effect->event.kind], 0, 1);
}
