// A world's life and the commands that change it between ticks.
#include "server/sim/state.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "server/sim/cluster.h"
#include "server/sim/fit.h"
#include "server/sim/maths.h"

bool world_check_scene(const Scene *scene, Error *error) {
    const Settings *settings = &scene->settings;
    return fit_check_wall_speed(settings, error) &&
           fit_check_size(settings, scene->start != NULL, error) &&
           (!scene->start || fit_check_start(settings, scene->start, error));
}

World *world_create(const Scene *scene, Error *error) {
    if (!world_check_scene(scene, error)) {
        return NULL;
    }
    World *world = allocate(1, sizeof *world);
    world->settings = scene->settings;
    world->ball_radius = fit_ball_radius(&scene->settings);
    world->start = scene_copy(scene).start;
    world->start_count = scene->start ? scene->settings.balls : 0;
    world_reset(world);
    return world;
}

void world_destroy(World *world) {
    if (world) {
        locator_free(&world->locator);
        free(world->balls);
        free(world->start);
        free(world);
    }
}

Enclosure world_enclosure(const World *world) {
    const Settings *settings = &world->settings;
    return (Enclosure){polygon_make(settings->sides, settings->radius, world->wall_angle),
                       world->ball_radius};
}

Vec2 world_gravity(const World *world) {
    Vec2 tilt = direction_of(world->settings.gravity_angle);
    return vec2_scale((Vec2){tilt.y, -tilt.x}, world->settings.gravity);
}

static double kinetic_energy(const BallState *ball) {
    return (ball->vx * ball->vx + ball->vy * ball->vy) / 2;
}

void world_cap_speed(World *world, BallState *ball) {
    double energy = kinetic_energy(ball);
    double limit = MAX_BALL_SPEED * MAX_BALL_SPEED / 2;
    if (energy > limit) {
        double factor = sqrt(limit / energy) * (1 - 1e-15); // so that rounding stays under the cap
        ball->vx *= factor;
        ball->vy *= factor;
        world->ledger.cap_loss += energy - limit;
    }
}

void world_kick(World *world, int ball, Vec2 impulse) {
    assert(ball >= 0 && ball < world->settings.balls);
    BallState *kicked = &world->balls[ball];
    double before = kinetic_energy(kicked);
    kicked->vx += impulse.x;
    kicked->vy += impulse.y;
    world->ledger.kick_work += kinetic_energy(kicked) - before;
    world_cap_speed(world, kicked);
}

void world_pull(World *world, Vec2 toward, double strength) {
    for (int ball = 0; ball < world->settings.balls; ball++) {
        Vec2 way = vec2_sub(toward, ball_position(&world->balls[ball]));
        double distance = vec2_length(way);
        if (distance > 1e-9) {
            world_kick(world, ball, vec2_scale(way, strength / distance));
        }
    }
}

static void straighten_walls(World *world) {
    memset(world->bend, 0, sizeof world->bend);
    memset(world->bend_speed, 0, sizeof world->bend_speed);
}

static void make_room_for_balls(World *world) {
    world->balls =
        reserve(world->balls, &world->balls_capacity, world->settings.balls, sizeof(BallState));
}

// Adds balls after the first `present`, and settles all of them into the current walls.
static void fill_and_separate(World *world, int present) {
    Enclosure enclosure = world_enclosure(world);
    int count = world->settings.balls;
    if (present < count) {
        Random random = {(uint64_t)world->settings.seed + ((uint64_t)world->ticks << 20) + present};
        arrange_add(&enclosure, world->balls, present, count, &random, &world->locator);
    }
    arrange_separate(&enclosure, world->balls, count, &world->locator);
}

static bool same_geometry(const Settings *a, const Settings *b) {
    return a->sides == b->sides && a->radius == b->radius && a->balls == b->balls &&
           a->ball_radius == b->ball_radius;
}

bool world_configure(World *world, const Settings *settings, Error *error) {
    Settings old = world->settings;
    bool reshaped = !same_geometry(&old, settings);
    if (!fit_check_wall_speed(settings, error) ||
        (reshaped && !fit_check_size(settings, false, error))) {
        return false;
    }
    double energy = world_energy(world);
    Enclosure before = world_enclosure(world);
    world->settings = *settings;
    if (reshaped) {
        world->ball_radius = fit_ball_radius(settings);
        Enclosure after = world_enclosure(world);
        int kept = old.balls < settings->balls ? old.balls : settings->balls;
        make_room_for_balls(world);
        arrange_carry(&before, &after, world->balls, kept);
        fill_and_separate(world, kept);
    }
    world->ledger.settings_work += world_energy(world) - energy;
    return true;
}

// The scene's own start, as far as the current settings leave room for it.
static void place_start(World *world) {
    int count = world->settings.balls;
    int placed = world->start_count < count ? world->start_count : count;
    memcpy(world->balls, world->start, placed * sizeof(BallState));
    Error unused;
    if (placed < count || !fit_check_start(&world->settings, world->balls, &unused)) {
        fill_and_separate(world, placed);
    }
    for (int i = 0; i < placed; i++) {
        world->balls[i].angle = wrap_angle(world->balls[i].angle);
        world_cap_speed(world, &world->balls[i]);
    }
}

void world_reset(World *world) {
    world->ticks = 0;
    world->wall_angle = world->settings.angle;
    world->hardest_count = world->strike_count = 0;
    straighten_walls(world);
    make_room_for_balls(world);
    if (world->start) {
        place_start(world);
    } else {
        cluster_lay_out(&world->settings, world->ball_radius, world->balls);
    }
    world->ledger = (Ledger){.initial = world_energy(world)};
}
