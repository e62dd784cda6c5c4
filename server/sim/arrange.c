#include "server/sim/arrange.h"

#include <stdbool.h>
#include <stdlib.h>

#include "common/base/memory.h"
#include "server/sim/maths.h"

#define MAX_TRIES 40            // random places looked at for one new ball
#define HARMLESS_OVERLAP 0.1    // of the radius: the solver clears this much unnoticed
#define SEPARATION_BUDGET 40000 // balls visited in one call, in MIN_PASSES or more
#define RESTING_OVERLAP 0.02    // of the radius: left alone, so that a pile is not stirred
#define OVERSHOOT 1.3           // pushing further than needed opens a heap in fewer passes
#define TOO_DEEP 0.6 // of the radius: the heap has no room for this ball, and it goes elsewhere
#define MIN_PASSES 4
#define MAX_PASSES 400

static void place(BallState *ball, Vec2 at) {
    ball->x = at.x;
    ball->y = at.y;
}

// How far a ball's centre can go toward a wall.
static double room_of(const Enclosure *enclosure) {
    return enclosure->polygon.apothem - enclosure->ball_radius;
}

// The point that is `out` toward the walls, and a `share` of the way round from vertex 0. Equal
// steps of `share` sweep equal areas.
static Vec2 point_round(const Polygon *polygon, double out, double share) {
    int wall = (int)clamp(share * polygon->sides, 0, polygon->sides - 1);
    double along =
        (2 * (share * polygon->sides - wall) - 1) * polygon->half_side / polygon->apothem;
    return vec2_rotate((Vec2){out, out * along}, polygon->normals[wall]);
}

// Keeps a point's share of the way round, so that no part of a pile is squeezed more than another.
static Vec2 carry_point(const Polygon *from, const Polygon *to, Vec2 at, double scale) {
    int wall = polygon_facing_wall(from, at);
    Vec2 seen = vec2_unrotate(at, from->normals[wall]);
    if (seen.x <= 0) {
        return at;
    }
    double along = seen.y / seen.x * from->apothem / from->half_side;
    return point_round(to, seen.x * scale, (wall + (along + 1) / 2) / from->sides);
}

void arrange_carry(const Enclosure *from, const Enclosure *to, BallState *balls, int count) {
    double growth = to->ball_radius / from->ball_radius;
    bool crowded = growth > 1 && count > 1;
    for (int i = 0; i < count && !crowded; i++) {
        double extent = polygon_extent(&to->polygon, ball_position(&balls[i]));
        crowded = extent > room_of(to) + RESTING_OVERLAP * to->ball_radius;
    }
    double scale = room_of(to) / room_of(from);
    if (from->polygon.sides == to->polygon.sides) {
        scale = lesser(scale, greater(growth, 1)); // no further out than they need to go
    }
    for (int i = 0; i < count && crowded; i++) {
        place(&balls[i],
              carry_point(&from->polygon, &to->polygon, ball_position(&balls[i]), scale));
    }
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

static Vec2 free_place(const Enclosure *enclosure, const BallState *balls, const Locator *others,
                       Random *random) {
    Vec2 best = {0};
    double most = -1;
    for (int tries = 0; tries < MAX_TRIES && most < others->reach; tries++) {
        double out = sqrt(random_between(random, 0, 1)) * room_of(enclosure);
        Vec2 at = point_round(&enclosure->polygon, out, random_between(random, 0, 1));
        double clearance = clearance_at(others, balls, at);
        if (clearance > most) {
            most = clearance;
            best = at;
        }
    }
    return best;
}

// Finds a free place for the balls from `first_new` on, and for any that is `too_deep` in another.
static void rehouse(const Enclosure *enclosure, BallState *balls, int first_new, int count,
                    double too_deep, Random *random) {
    double diameter = 2 * enclosure->ball_radius;
    bool *housed = allocate(count, sizeof *housed);
    Locator others = locator_create(count);
    locator_begin(&others, count, diameter);
    for (int i = 0; i < first_new; i++) {
        housed[i] = diameter - clearance_at(&others, balls, ball_position(&balls[i])) < too_deep;
        if (housed[i]) {
            locator_add(&others, i, ball_position(&balls[i]));
        }
    }
    for (int i = 0; i < count; i++) {
        if (!housed[i]) {
            place(&balls[i], free_place(enclosure, balls, &others, random));
            locator_add(&others, i, ball_position(&balls[i]));
        }
    }
    locator_free(&others);
    free(housed);
}

static void place_inside(const Enclosure *enclosure, BallState *ball, Vec2 at) {
    if (enclosure->walls) {
        place(ball, walls_confine_turned(enclosure->walls, enclosure->turn, at));
    } else {
        place(ball, polygon_confine(&enclosure->polygon, at, enclosure->ball_radius));
    }
}

// Returns how deep the two overlapped, in m.
static double push_apart(const Enclosure *enclosure, BallState *balls, int a, int b) {
    Vec2 apart = vec2_sub(ball_position(&balls[b]), ball_position(&balls[a]));
    double distance = vec2_length(apart);
    double depth = 2 * enclosure->ball_radius - distance;
    if (depth <= RESTING_OVERLAP * enclosure->ball_radius) {
        return 0;
    }
    Vec2 normal = distance > 1e-9 ? vec2_scale(apart, 1 / distance) : direction_of(a + 2.4 * b);
    Vec2 push = vec2_scale(normal, OVERSHOOT * depth / 2);
    place_inside(enclosure, &balls[a], vec2_sub(ball_position(&balls[a]), push));
    place_inside(enclosure, &balls[b], vec2_add(ball_position(&balls[b]), push));
    return depth;
}

double arrange_separate(const Enclosure *enclosure, BallState *balls, int count, Locator *locator) {
    double radius = enclosure->ball_radius;
    for (int i = 0; i < count; i++) {
        place_inside(enclosure, &balls[i], ball_position(&balls[i]));
    }
    int passes = (int)clamp((double)SEPARATION_BUDGET / count, MIN_PASSES, MAX_PASSES);
    double deepest = radius;
    for (int pass = 0; pass < passes && deepest > HARMLESS_OVERLAP * radius; pass++) {
        deepest = 0;
        locator_begin(locator, count, 2 * radius);
        for (int i = 0; i < count; i++) {
            Nearby nearby;
            locator_find(locator, ball_position(&balls[i]), &nearby);
            for (int k = 0; k < nearby.count; k++) {
                deepest = greater(deepest, push_apart(enclosure, balls, nearby.balls[k], i));
            }
            locator_add(locator, i, ball_position(&balls[i]));
        }
    }
    return deepest;
}

void arrange_settle(const Enclosure *enclosure, BallState *balls, int first_new, int count,
                    Random *random) {
    double too_deep = TOO_DEEP * enclosure->ball_radius;
    for (int i = first_new; i < count; i++) {
        balls[i] = (BallState){0};
    }
    Locator locator = locator_create(count);
    if (arrange_separate(enclosure, balls, first_new, &locator) > too_deep || first_new < count) {
        rehouse(enclosure, balls, first_new, count, too_deep, random);
        arrange_separate(enclosure, balls, count, &locator);
    }
    locator_free(&locator);
}
