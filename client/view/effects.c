#include "client/view/effects.h"

#include <string.h>

static const double LIFETIMES[EVENT_KIND_COUNT] = {
    [EVENT_KICK] = 1.2, [EVENT_PULL] = 0.5, [EVENT_GOAL] = 2.0, [EVENT_IMPACT] = 0.1};

void effects_add(Effects *effects, const Event *event, double now) {
    if (effects->count == MAX_EFFECTS) {
        memmove(effects->items, effects->items + 1, --effects->count * sizeof *effects->items);
    }
    effects->items[effects->count++] = (Effect){*event, now};
}

void effects_expire(Effects *effects, double now) {
    int kept = 0;
    for (int i = 0; i < effects->count; i++) {
        if (effect_age(&effects->items[i], now) < 1) {
            effects->items[kept++] = effects->items[i];
        }
    }
    effects->count = kept;
}

double effect_age(const Effect *effect, double now) {
    return clamp((now - effect->born) / LIFETIMES[effect->event.kind], 0, 1);
}
