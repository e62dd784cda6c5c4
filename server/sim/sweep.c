// Takes a substep's impacts in time order, and follows what each one leads to.
//
// Impacts come from the listed contacts, and from the paths of strays: balls too fast to stay near
// their anchors, whose lists may therefore miss someone.
#include <stdlib.h>

#include "common/base/memory.h"
#include "server/sim/impacts.h"

// A FEW impacts are taken in order however slow they are, and so is all that they lead to; among
// balls that rest on each other, only one is. The more there are in sight, the faster one must be
// to earn that, until in a CROWD only the hard ones do. The rest are taken as they come, and what
// they lead to waits a substep.
#define FEW 12
#define CROWD 20
#define LONGEST_CHAIN 64 // impacts in order in one substep, after which it counts as crowded

// An impact out of order raises its pair's least bounce by this many times the speed that it loses.
// A pair that rattles under a load then comes to rest, and an elastic gas is left alone.
#define UNREST 3

Sweep sweep_create(int balls) {
    return (Sweep){.events = events_create(balls),
                   .strays = locator_create(balls),
                   .strayed_in = allocate(balls, sizeof(uint32_t))};
}

void sweep_free(Sweep *sweep) {
    events_free(&sweep->events);
    locator_free(&sweep->strays);
    free(sweep->strayed_in);
}

static bool needs_order(const Solver *solver, int a, int b) {
    Vec2 approach = vec2_sub(body_motion(solver, a).velocity, body_motion(solver, b).velocity);
    return vec2_dot(approach, approach) > solver->sweep.patience * solver->sweep.patience;
}

// Takes the slow impacts at once, and leaves only the others picked.
static void hurry_slow_pairs(Solver *solver) {
    Picks *striking = &solver->striking_pairs;
    const Settings *settings = solver->settings;
    double lossiness =
        1 - settings->ball_restitution * settings->ball_restitution + settings->ball_friction / 2;
    double unrest = UNREST * sqrt(lesser(lossiness, 1));
    int left = 0;
    for (int i = 0; i < striking->count; i++) {
        unsigned slot = striking->items[i];
        PairBatch *batch = &solver->pairs.batches.items[slot / BATCH];
        int a = batch->a[slot % BATCH];
        int b = batch->b[slot % BATCH];
        if (needs_order(solver, a, b)) {
            striking->items[left++] = (int)slot;
            continue;
        }
        Forecast forecast = forecast_pair(solver, a, b, 0);
        if (forecast.found && strike_pair(solver, a, b, forecast.time)) {
            batch->unrest[slot % BATCH] += (float)(unrest * greater(forecast.closing, 0));
            follow_to_walls(solver, a, forecast.time);
            follow_to_walls(solver, b, forecast.time);
        }
    }
    striking->count = left;
}

static void enqueue_listed(Solver *solver) {
    for (int i = 0; i < solver->striking_pairs.count; i++) {
        unsigned slot = solver->striking_pairs.items[i];
        const PairBatch *batch = &solver->pairs.batches.items[slot / BATCH];
        int a = batch->a[slot % BATCH];
        int b = batch->b[slot % BATCH];
        Forecast forecast = forecast_pair(solver, a, b, 0);
        if (forecast.found) {
            events_add(&solver->sweep.events, (Event){(float)forecast.time, a, b});
        }
    }
    for (int i = 0; i < solver->wall_contacts.striking.count; i++) {
        const WallContact *contact =
            &solver->wall_contacts.items[solver->wall_contacts.striking.items[i]];
        Forecast forecast = forecast_wall(solver, contact->body, contact->face, 0);
        if (forecast.found) {
            events_add(&solver->sweep.events,
                       (Event){(float)forecast.time, contact->body, contact->face, true});
        }
    }
}

static void take(Solver *solver, Event event) {
    Sweep *sweep = &solver->sweep;
    double time = lesser(event.time, solver->seconds);
    if (event.with_wall ? !strike_wall(solver, event.body, event.other, time)
                        : !strike_pair(solver, event.body, event.other, time)) {
        return;
    }
    events_happened(&sweep->events, &event);
    if (++sweep->taken == LONGEST_CHAIN) {
        sweep->patience = solver->substep.hard_speed;
    }
    if (sweep->budget > 0) {
        sweep->budget--;
        follow(solver, event.body, time);
        if (!event.with_wall) {
            follow(solver, event.other, time);
        }
    }
}

void sweep_substep(Solver *solver) {
    Sweep *sweep = &solver->sweep;
    int striking = solver->striking_pairs.count + solver->wall_contacts.striking.count;
    if (striking + solver->strays.count == 0) {
        return;
    }
    sweep->substep++;
    sweep->taken = 0;
    double few = greater(FEW - solver->pairs.kept.count, 1);
    sweep->patience = solver->substep.hard_speed * clamp((striking - few) / CROWD, 0, 1);
    hurry_slow_pairs(solver);
    enqueue_listed(solver);

    // Two strays that meet end the substep within this reach. Impacts can make a ball faster than
    // any was as the round began, by half or by twice the speed of the walls.
    const Settings *settings = solver->settings;
    double fastest = 1.5 * solver->top_speed + 2 * fabs(settings->spin) * settings->radius;
    double reach = 2 * solver->ball_radius + 2 * lesser(fastest, MAX_BALL_SPEED) * solver->seconds;
    int roomy = 8 * solver->strays.count; // mostly empty buckets are quickest to look through
    locator_begin(&sweep->strays, roomy < solver->count ? roomy : solver->count, reach);
    for (int i = 0; i < solver->strays.count; i++) {
        follow(solver, solver->strays.items[i], 0);
    }

    for (Event event; events_next(&sweep->events, &event);) {
        take(solver, event);
    }
}
