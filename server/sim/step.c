// One tick: small steps of flight, with an impulse for each overlap.
#include "server/sim/state.h"

#include "server/sim/maths.h"

#define SUBSTEPS 8

static void note_impact(World *world, Impact impact) {
    if (impact.speed < 0.3) {
        return;
    }
    if (impact.wall >= 0 && world->strike_count < MAX_WALL_STRIKES) {
        world->strikes[world->strike_count++] = impact;
    }
    int place = world->hardest_count < MAX_IMPACTS ? world->hardest_count++ : MAX_IMPACTS;
    for (; place > 0 && world->hardest[place - 1].speed < impact.speed; place--) {
        if (place < MAX_IMPACTS) {
            world->hardest[place] = world->hardest[place - 1];
        }
    }
    if (place < MAX_IMPACTS) {
        world->hardest[place] = impact;
    }
}

static void push(BallState *ball, Vec2 normal, Vec2 impulse, double radius, double sign) {
    Vec2 change = vec2_rotate(impulse, normal);
    ball->vx -= sign * change.x;
    ball->vy -= sign * change.y;
    ball->spin -= 2 * impulse.y / radius;
}

static void collide(World *world, int index, BallState *other, int wall, Vec2 normal) {
    const Settings *settings = &world->settings;
    BallState *ball = &world->balls[index];
    double radius = world->ball_radius;
    Vec2 at = vec2_add(ball_position(ball), vec2_scale(normal, radius));
    Vec2 surface =
        other ? (Vec2){other->vx, other->vy} : vec2_scale((Vec2){-at.y, at.x}, settings->spin);
    Vec2 approach = vec2_sub((Vec2){ball->vx, ball->vy}, surface);
    double closing = vec2_dot(normal, approach);
    if (closing <= 0) {
        return;
    }
    double mass = other ? 0.5 : 1;
    double bounce = other ? settings->ball_restitution : settings->wall_restitution;
    double slip = vec2_cross(normal, approach) + radius * (ball->spin + (other ? other->spin : 0));
    Vec2 impulse = {mass * (1 + bounce) * closing, 0};
    double grip = impulse.x * (other ? settings->ball_friction : settings->wall_friction);
    impulse.y = clamp(mass * slip / 3, -grip, grip);
    push(ball, normal, impulse, radius, 1);
    if (other) {
        push(other, normal, impulse, radius, -1);
    }
    note_impact(world, (Impact){at.x, at.y, closing, index, wall});
}

static void substep(World *world, double seconds) {
    Vec2 gravity = world_gravity(world);
    double kept = decay_series(world->settings.air_drag * seconds, 0);
    world->wall_angle += world->settings.spin * seconds;
    Enclosure enclosure = world_enclosure(world);
    locator_begin(&world->locator, world->balls, world->settings.balls, 2 * world->ball_radius);
    for (int i = 0; i < world->settings.balls; i++) {
        BallState *ball = &world->balls[i];
        ball->vx = ball->vx * kept + gravity.x * seconds;
        ball->vy = ball->vy * kept + gravity.y * seconds;
        ball->spin *= kept;
        ball->x += ball->vx * seconds;
        ball->y += ball->vy * seconds;
        ball->angle = wrap_angle(ball->angle + ball->spin * seconds);
        Vec2 at = ball_position(ball);
        Nearby nearby;
        locator_find(&world->locator, at, &nearby);
        for (int k = 0; k < nearby.count; k++) {
            BallState *other = &world->balls[nearby.balls[k]];
            Vec2 apart = vec2_sub(ball_position(other), at);
            collide(world, i, other, -1, vec2_scale(apart, 1 / (vec2_length(apart) + 1e-12)));
        }
        int wall = polygon_facing_wall(&enclosure.polygon, at);
        Vec2 normal = enclosure.polygon.normals[wall];
        if (vec2_dot(normal, at) > enclosure.polygon.apothem - world->ball_radius) {
            collide(world, i, NULL, wall, normal);
        }
        world_cap_speed(world, ball);
        locator_add_next(&world->locator);
    }
    arrange_separate(&enclosure, world->balls, world->settings.balls, &world->locator);
}

void world_step(World *world) {
    world->hardest_count = world->strike_count = 0;
    int substeps = world->settings.balls > 200 ? 1 : SUBSTEPS;
    for (int i = 0; i < substeps; i++) {
        substep(world, TICK_SECONDS / substeps);
    }
    world->ticks++;
}
