#include "server/sim/arrange.h"

#include <stdbool.h>

#include "server/sim/locator.h"
#include "server/sim/maths.h"

#define MAX_TRIES 40            // random places looked at for one new ball
#define HARMLESS_OVERLAP 0.1    // of the radius: the solver clears this much unnoticed
#define SEPARATION_BUDGET 40000 // balls visited in one call, in MIN_PASSES or more
#define MIN_PASSES 4
#define MAX_PASSES 400

static void place(BallState *ball, Vec2 at) {
    ball->x = at.x;
    ball->y = at.y;
}

// How far `at` is along the way from the centre to the furthest that a ball's centre can go.
static double share_of_room(const Enclosure *enclosure, Vec2 at) {
    return polygon_extent(&enclosure->polygon, at) /
           (enclosure->polygon.apothem - enclosure->ball_radius);
}

void arrange_carry(const Enclosure *from, const Enclosure *to, BallState *balls, int count) {
    double growth = greater(to->ball_radius / from->ball_radius, 1);
    bool crowded = growth > 1 && count > 1;
    for (int i = 0; i < count && !crowded; i++) {
        crowded = share_of_room(to, ball_position(&balls[i])) > 1;
    }
    for (int i = 0; i < count && crowded; i++) {
        Vec2 at = ball_position(&balls[i]);
        double share = share_of_room(to, at);
        if (share > 0) {
            place(&balls[i], vec2_scale(at, lesser(share_of_room(from, at) / share, growth)));
        }
    }
}

static Vec2 random_place(const Enclosure *enclosure, Random *random) {
    const Polygon *polygon = &enclosure->polygon;
    Vec2 normal = polygon->normals[random_below(random, polygon->sides)];
    double out = sqrt(random_between(random, 0, 1)) * (polygon->apothem - enclosure->ball_radius);
    double along = random_between(random, -out, out) * polygon->half_side / polygon->apothem;
    return vec2_rotate((Vec2){out, along}, normal);
}

// The distance to the nearest ball, or the locator's reach when there is none within it.
static double clearance_at(const Locator *locator, const BallState *balls, Vec2 at) {
    Nearby nearby;
    locator_find(locator, at, &nearby);
    double clearance = locator->reach;
    for (int i = 0; i < nearby.count; i++) {
        Vec2 other = ball_position(&balls[nearby.balls[i]]);
        clearance = lesser(clearance, vec2_length(vec2_sub(at, other)));
    }
    return clearance;
}

void arrange_add(const Enclosure *enclosure, BallState *balls, int first, int count,
                 Random *random) {
    Locator locator = locator_create(count);
    locator_begin(&locator, count, 2 * enclosure->ball_radius);
    for (int i = 0; i < count; i++) {
        double best = -1;
        for (int tries = 0; i >= first && tries < MAX_TRIES && best < locator.reach; tries++) {
            Vec2 at = random_place(enclosure, random);
            double clearance = clearance_at(&locator, balls, at);
            if (clearance > best) {
                best = clearance;
                balls[i] = (BallState){.x = at.x, .y = at.y};
            }
        }
        locator_add(&locator, i, ball_position(&balls[i]));
    }
    locator_free(&locator);
}

// Returns how deep the two overlapped, in m.
static double push_apart(const Enclosure *enclosure, BallState *balls, int a, int b) {
    Vec2 apart = vec2_sub(ball_position(&balls[b]), ball_position(&balls[a]));
    double distance = vec2_length(apart);
    double depth = 2 * enclosure->ball_radius - distance;
    if (depth <= 0) {
        return 0;
    }
    Vec2 normal = distance > 1e-9 ? vec2_scale(apart, 1 / distance) : direction_of(a + 2.4 * b);
    Vec2 push = vec2_scale(normal, depth / 2);
    const Polygon *polygon = &enclosure->polygon;
    double radius = enclosure->ball_radius;
    place(&balls[a], polygon_confine(polygon, vec2_sub(ball_position(&balls[a]), push), radius));
    place(&balls[b], polygon_confine(polygon, vec2_add(ball_position(&balls[b]), push), radius));
    return depth;
}

void arrange_separate(const Enclosure *enclosure, BallState *balls, int count) {
    double radius = enclosure->ball_radius;
    for (int i = 0; i < count; i++) {
        place(&balls[i], polygon_confine(&enclosure->polygon, ball_position(&balls[i]), radius));
    }
    int passes = (int)clamp((double)SEPARATION_BUDGET / count, MIN_PASSES, MAX_PASSES);
    Locator locator = locator_create(count);
    double deepest = radius;
    for (int pass = 0; pass < passes && deepest > HARMLESS_OVERLAP * radius; pass++) {
        deepest = 0;
        locator_begin(&locator, count, 2 * radius);
        for (int i = 0; i < count; i++) {
            Nearby nearby;
            locator_find(&locator, ball_position(&balls[i]), &nearby);
            for (int k = 0; k < nearby.count; k++) {
                deepest = greater(deepest, push_apart(enclosure, balls, nearby.balls[k], i));
            }
            locator_add(&locator, i, ball_position(&balls[i]));
        }
    }
    locator_free(&locator);
}
