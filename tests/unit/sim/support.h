// What the tests of the world share. The geometry here is the tests' own, and not the solver's.
#pragma once

#include "common/base/memory.h"
#include "common/base/random.h"
#include "server/sim/world.h"
#include "tests/unit/unit.h"

static inline Settings default_settings(void) {
    return scene_default().settings;
}

static inline World *create_placed(Settings settings, BallState *start) {
    Error error;
    World *world = world_create(&(Scene){settings, start}, &error);
    if (!world) {
        fail_msg("%s", error.message);
    }
    return world;
}

static inline World *create(Settings settings) {
    return create_placed(settings, NULL);
}

static inline void configure(World *world, Settings settings) {
    Error error;
    if (!world_configure(world, &settings, &error)) {
        fail_msg("%s", error.message);
    }
}

static inline void run(World *world, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        world_step(world);
    }
}

static inline Vec2 polar(double length, double angle) {
    return (Vec2){length * cos(angle), length * sin(angle)};
}

static inline void kick_at_random(World *world, Random *random, double size) {
    int ball = random_below(random, world_settings(world)->balls);
    world_kick(world, ball, polar(size, random_between(random, 0, TURN)));
}

// The walls as a client draws them. Returns the number of points.
static inline int outline(World *world, Vec2 *points) {
    const Settings *settings = world_settings(world);
    const double *bend = world_bend(world);
    int pieces = bend ? BEND_NODES + 1 : 1;
    double sector = TURN / settings->sides;
    for (int wall = 0; wall < settings->sides; wall++) {
        double angle = world_wall_angle(world) + wall * sector;
        Vec2 from = polar(settings->radius, angle);
        Vec2 along = vec2_sub(polar(settings->radius, angle + sector), from);
        for (int k = 0; k < pieces; k++) {
            Vec2 out = polar(k ? bend[wall * BEND_NODES + k - 1] : 0, angle + sector / 2);
            points[wall * pieces + k] =
                vec2_add(vec2_add(from, vec2_scale(along, (double)k / pieces)), out);
        }
    }
    return settings->sides * pieces;
}

// From a point to an outline; negative outside it.
static inline double distance_inside(const Vec2 *points, int count, Vec2 at) {
    double nearest = INFINITY;
    bool inside = false;
    for (int i = 0; i < count; i++) {
        Vec2 from = vec2_sub(points[i], at);
        Vec2 to = vec2_sub(points[(i + 1) % count], at);
        Vec2 along = vec2_sub(to, from);
        double share = clamp(-vec2_dot(from, along) / vec2_dot(along, along), 0, 1);
        Vec2 foot = vec2_add(from, vec2_scale(along, share));
        nearest = vec2_dot(foot, foot) < nearest ? vec2_dot(foot, foot) : nearest;
        inside ^= (from.y > 0) != (to.y > 0) && (vec2_cross(from, to) > 0) == (to.y > 0);
    }
    return inside ? sqrt(nearest) : -sqrt(nearest);
}

// Every ball is a number, under the speed cap, and in no wall by over 0.1% of its radius.
static inline void assert_contained(World *world) {
    Vec2 points[MAX_SIDES * (BEND_NODES + 1)] = {0};
    int count = outline(world, points);
    double radius = world_ball_radius(world);
    for (int i = 0; i < world_settings(world)->balls; i++) {
        BallState ball = world_balls(world)[i];
        double depth = 1 - distance_inside(points, count, (Vec2){ball.x, ball.y}) / radius;
        if (!(depth <= 0.001)) {
            fail_msg("ball %d is in a wall by %g of its radius", i + 1, depth);
        }
        assert_true(hypot(ball.x, ball.y) <= world_settings(world)->radius);
        assert_true(hypot(ball.vx, ball.vy) <= MAX_BALL_SPEED + 1e-9);
        assert_true(fabs(ball.angle) <= PI && isfinite(ball.spin));
    }
}

// As a share of the radius.
static inline double deepest_overlap(World *world) {
    const BallState *balls = world_balls(world);
    double nearest = INFINITY;
    for (int i = 0; i < world_settings(world)->balls; i++) {
        for (int k = 0; k < i; k++) {
            Vec2 apart = {balls[i].x - balls[k].x, balls[i].y - balls[k].y};
            nearest = vec2_dot(apart, apart) < nearest ? vec2_dot(apart, apart) : nearest;
        }
    }
    return fmax(2 - sqrt(nearest) / world_ball_radius(world), 0);
}
