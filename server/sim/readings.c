// What a world reports. Nothing here changes how it goes on.
#include "server/sim/state.h"

#include <string.h>

#define TOUCHING 0.02 // of the radius: the widest gap that counts as a contact
#define OUTSIDE 0.001 // of the radius

const Settings *world_settings(const World *world) {
    return &world->settings;
}

double world_ball_radius(const World *world) {
    return world->ball_radius;
}

double world_time(const World *world) {
    return (double)world->ticks / TICKS_PER_SECOND;
}

double world_wall_angle(const World *world) {
    return world->wall_angle;
}

const BallState *world_balls(World *world) {
    return world->balls;
}

const double *world_bend(World *world) {
    double unused[MAX_SIDES * BEND_NODES];
    springs_export(&world->solver.walls.springs, world->bend, unused);
    return walls_are_soft(&world->solver.walls) ? world->bend : NULL;
}

ImpactList world_impacts(World *world) {
    return (ImpactList){world->solver.log.hardest, world->solver.log.hardest_count};
}

ImpactList world_wall_strikes(World *world) {
    return (ImpactList){world->solver.log.strikes, world->solver.log.strike_count};
}

static double held(const Ledger *ledger) {
    return ledger->kinetic + ledger->rotational + ledger->potential + ledger->elastic;
}

Ledger world_ledger(World *world) {
    Vec2 gravity = gravity_of(&world->settings);
    double floor_depth = world->settings.gravity * world->settings.radius;
    double inertia = world->ball_radius * world->ball_radius / 2;
    Ledger ledger = world->ledger;
    ledger.kinetic = ledger.rotational = ledger.potential = 0;
    ledger.elastic = springs_energy(&world->solver.walls.springs);
    for (int i = 0; i < world->settings.balls; i++) {
        const BallState *ball = &world->balls[i];
        ledger.kinetic += (ball->vx * ball->vx + ball->vy * ball->vy) / 2;
        ledger.rotational += inertia * ball->spin * ball->spin / 2;
        ledger.potential += floor_depth - vec2_dot(gravity, ball_position(ball));
    }
    double work = ledger.wall_work + ledger.kick_work + ledger.settings_work;
    double losses = ledger.impact_loss + ledger.friction_loss + ledger.air_loss + ledger.cap_loss;
    ledger.error = held(&ledger) - (ledger.initial + work - losses);
    return ledger;
}

double world_energy(World *world) {
    Ledger ledger = world_ledger(world);
    return held(&ledger);
}

Diagnostics world_diagnostics(World *world) {
    Vec2 turn = direction_of(world->wall_angle);
    double radius = world->ball_radius;
    Diagnostics found = {.wall_gap = 2 * world->settings.radius};
    Locator *earlier = &world->solver.sweep.strays; // idle between ticks
    locator_begin(earlier, world->settings.balls, (2 + TOUCHING) * radius);
    for (int i = 0; i < world->settings.balls; i++) {
        const BallState *ball = &world->balls[i];
        Vec2 at = ball_position(ball);
        found.top_speed = greater(found.top_speed, vec2_length((Vec2){ball->vx, ball->vy}));
        found.top_spin = greater(found.top_spin, fabs(ball->spin));

        double gap = walls_gap(&world->solver.walls, vec2_unrotate(at, turn),
                               greater(found.wall_gap, TOUCHING * radius));
        found.wall_gap = lesser(found.wall_gap, gap);
        found.contacts += gap < TOUCHING * radius;
        found.outside += gap < -OUTSIDE * radius;

        Nearby nearby;
        locator_find(earlier, at, &nearby);
        found.contacts += nearby.count;
        for (int k = 0; k < nearby.count; k++) {
            Vec2 apart = vec2_sub(at, ball_position(&world->balls[nearby.balls[k]]));
            found.overlap = greater(found.overlap, 2 - vec2_length(apart) / radius);
        }
        locator_add(earlier, i, at);
    }
    return found;
}

// FNV-1a, a number at a time, with a shift so that high bits reach the low ones.
static uint64_t hash_number(uint64_t hash, double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    hash = (hash ^ bits) * 0x100000001b3U;
    return hash ^ hash >> 32;
}

uint64_t world_hash(World *world) {
    uint64_t hash = hash_number(0xcbf29ce484222325U, world->wall_angle);
    for (int i = 0; i < world->settings.balls; i++) {
        const BallState *ball = &world->balls[i];
        const double numbers[] = {ball->x, ball->y, ball->vx, ball->vy, ball->angle, ball->spin};
        for (int k = 0; k < 6; k++) {
            hash = hash_number(hash, numbers[k]);
        }
    }
    const Springs *springs = &world->solver.walls.springs;
    for (int i = 0; i < springs->count; i++) {
        hash = hash_number(hash_number(hash, springs->nodes[i].bend), springs->nodes[i].speed);
    }
    return hash;
}
