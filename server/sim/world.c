// A world's life and the commands that change it between ticks.
#include "server/sim/state.h"

#include <assert.h>
#include <stdlib.h>

#include "common/base/memory.h"
#include "server/sim/arrange.h"
#include "server/sim/cluster.h"
#include "server/sim/fit.h"

#define MAX_RIM_SPEED 10000.0 // m/s: far beyond what friction can give, and safe in a float

bool world_check_scene(const Scene *scene, Error *error) {
    const Settings *settings = &scene->settings;
    return fit_check_wall_speed(settings, error) &&
           fit_check_size(settings, scene->start != NULL, error) &&
           (!scene->start || fit_check_start(settings, scene->start, error));
}

World *world_allocate(const Settings *settings, const BallState *start, int start_count) {
    World *world = allocate(1, sizeof *world);
    world->settings = *settings;
    world->ball_radius = fit_ball_radius(settings);
    if (start) {
        world->start = duplicate(start, start_count, sizeof *start);
        world->start_count = start_count;
    }
    world->balls = allocate(settings->balls, sizeof(BallState));
    solver_init(&world->solver, &world->settings, &world->ledger);
    solver_configure(&world->solver, world->ball_radius);
    return world;
}

World *world_create(const Scene *scene, Error *error) {
    if (!world_check_scene(scene, error)) {
        return NULL;
    }
    World *world = world_allocate(&scene->settings, scene->start, scene->settings.balls);
    world_reset(world);
    return world;
}

void world_destroy(World *world) {
    if (world) {
        solver_free(&world->solver);
        free(world->balls);
        free(world->start);
        free(world);
    }
}

void world_step(World *world) {
    solver_step(&world->solver, world->balls, world->wall_angle);
    world->wall_angle += world->settings.spin * TICK_SECONDS;
    world->ticks++;
}

static double within(double value, double size) {
    return clamp(value, -size, size);
}

void world_tame(const World *world, BallState *ball) {
    double far = 2 * world->settings.radius;
    ball->x = within(ball->x, far);
    ball->y = within(ball->y, far);
    ball->vx = within(ball->vx, 1e100); // so that its square is finite
    ball->vy = within(ball->vy, 1e100);
    ball->angle = wrap_angle(ball->angle);
    ball->spin = within(ball->spin, MAX_RIM_SPEED / world->ball_radius);
    Ledger unbooked = {0};
    cap_speed(ball, &unbooked);
}

static double kinetic_energy(const BallState *ball) {
    return (ball->vx * ball->vx + ball->vy * ball->vy) / 2;
}

void world_kick(World *world, int ball, Vec2 impulse) {
    assert(ball >= 0 && ball < world->settings.balls);
    BallState *kicked = &world->balls[ball];
    double before = kinetic_energy(kicked);
    kicked->vx += impulse.x;
    kicked->vy += impulse.y;
    world->ledger.kick_work += kinetic_energy(kicked) - before;
    cap_speed(kicked, &world->ledger);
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

static Enclosure enclosure_of(const World *world) {
    const Settings *settings = &world->settings;
    return (Enclosure){polygon_make(settings->sides, settings->radius, world->wall_angle),
                       world->ball_radius};
}

// Adds balls after the first `present`, and settles all of them into the current walls.
static void fill_and_separate(World *world, int present) {
    Enclosure enclosure = enclosure_of(world);
    Random random = {(uint64_t)world->settings.seed + ((uint64_t)world->ticks << 20) + present};
    arrange_settle(&enclosure, world->balls, present, world->settings.balls, &random);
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
    Enclosure before = enclosure_of(world);
    world->settings = *settings;
    if (reshaped) {
        world->ball_radius = fit_ball_radius(settings);
    }
    solver_configure(&world->solver, world->ball_radius);
    if (reshaped) {
        Enclosure after = enclosure_of(world);
        int kept = old.balls < settings->balls ? old.balls : settings->balls;
        world->balls = reallocate(world->balls, settings->balls, sizeof(BallState));
        arrange_carry(&before, &after, world->balls, kept);
        fill_and_separate(world, kept);
    }
    bool resprung = settings->wall_softness != old.wall_softness ||
                    (old.wall_softness > 0 && settings->wall_restitution != old.wall_restitution);
    if (reshaped || resprung) {
        solver_confine(&world->solver, world->balls, world->wall_angle);
    }
    world->ledger.settings_work += world_energy(world) - energy;
    return true;
}

// The scene's own start, as far as the current settings leave room for it.
static void place_start(World *world) {
    int count = world->settings.balls;
    int placed = world->start_count < count ? world->start_count : count;
    for (int i = 0; i < placed; i++) {
        world->balls[i] = world->start[i];
        world_tame(world, &world->balls[i]);
    }
    Error unused;
    if (placed < count || !fit_check_start(&world->settings, world->balls, &unused)) {
        fill_and_separate(world, placed);
    }
}

void world_reset(World *world) {
    world->ticks = 0;
    world->wall_angle = world->settings.angle;
    solver_forget(&world->solver);
    springs_straighten(&world->solver.walls.springs);
    if (world->start) {
        place_start(world);
    } else {
        cluster_lay_out(&world->settings, world->ball_radius, world->balls);
    }
    world->ledger = (Ledger){.initial = world_energy(world)};
}
