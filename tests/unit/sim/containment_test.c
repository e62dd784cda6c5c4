// Seeded property tests: no settings, kicks or live changes put a ball in a wall or in another
// ball. HEPTAGON_SEEDS=N runs more of them.
#include <stdlib.h>

#include "tests/unit/sim/support.h"

static int seeds(int usual) {
    const char *wanted = getenv("HEPTAGON_SEEDS");
    return wanted ? (int)strtol(wanted, NULL, 10) : usual;
}

// Half the time one of the ends, where faults hide.
static double pick(Random *random, double low, double high) {
    int way = random_below(random, 4);
    return way == 0 ? low : way == 1 ? high : random_between(random, low, high);
}

static double pick_scale(Random *random, double low, double high) {
    return clamp(exp(pick(random, log(low), log(high))), low, high);
}

static Settings random_settings(Random *random, int most_balls) {
    Settings settings = default_settings();
    settings.sides = (int)pick_scale(random, 3, MAX_SIDES);
    settings.radius = pick_scale(random, 0.5, 50);
    settings.angle = random_between(random, -10, 10);
    settings.spin = pick(random, -1, 1) * fmin(12, MAX_WALL_SPEED / settings.radius);
    settings.balls = (int)pick_scale(random, 1, most_balls);
    settings.gravity = pick(random, 0, 50);
    settings.gravity_angle = random_between(random, -PI, PI);
    settings.wall_restitution = pick(random, 0, 1);
    settings.ball_restitution = pick(random, 0, 1);
    settings.wall_friction = pick(random, 0, 2);
    settings.ball_friction = pick(random, 0, 2);
    settings.air_drag = random_below(random, 3) ? 0 : pick(random, 0, 5);
    settings.seed = random_below(random, 1000);
    if (random_below(random, 3)) {
        Error error;
        settings.ball_radius = pick_scale(random, 0.001, settings.radius);
        while (!world_check_scene(&(Scene){settings}, &error)) {
            settings.ball_radius *= 0.95;
        }
    }
    return settings;
}

static Settings maybe_soft(Random *random, Settings settings) {
    settings.wall_softness = random_below(random, 2) ? pick_scale(random, 0.001, 1) : 0;
    return settings;
}

TEST(no_ball_is_ever_in_a_wall) {
    for (int seed = 0; seed < seeds(80); seed++) {
        Random random = {seed};
        World *world = create(maybe_soft(&random, random_settings(&random, 150)));
        for (int tick = 0; tick < 60; tick++) {
            kick_at_random(world, &random, pick(&random, 0, 40));
            if (random_below(&random, 20) == 0) {
                world_pull(world, polar(world_settings(world)->radius, tick),
                           pick(&random, -10, 10));
            }
            if (random_below(&random, 25) == 0) {
                configure(world, maybe_soft(&random, random_settings(&random, 150)));
                assert_contained(world);
            }
            world_step(world);
            assert_contained(world);
            assert_int_equal(world_diagnostics(world).outside, 0);
            assert_true(isfinite(world_ledger(world).error));
        }
        world_destroy(world);
    }
}

static void assert_kicks_leave_balls_apart(Settings settings, Random *random, int seed) {
    World *world = create(settings);
    for (int tick = 0; tick < 120; tick++) {
        if (random_below(random, 3) == 0) {
            kick_at_random(world, random, 40);
        }
        world_step(world);
        assert_contained(world);
        if (deepest_overlap(world) > 0.25) {
            fail_msg("seed %d, tick %d: overlap %g", seed, tick, deepest_overlap(world));
        }
    }
    world_destroy(world);
}

TEST(kicks_of_40_m_s_leave_up_to_60_balls_within_a_quarter_radius) {
    for (int seed = 0; seed < seeds(80); seed++) {
        Random random = {seed};
        assert_kicks_leave_balls_apart(random_settings(&random, 60), &random, seed);
    }
}

// The first seed makes a ring round a 32-gon, and the others drive a row into a corner.
TEST(a_row_of_balls_that_is_driven_along_a_dead_wall_stays_within_a_quarter_radius) {
    const int rows[] = {2508, 4873, 6821, 7363, 8484, 10141};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Random random = {rows[i]};
        assert_kicks_leave_balls_apart(random_settings(&random, 60), &random, rows[i]);
    }
}

TEST(a_ball_at_the_speed_cap_stays_out_of_a_corner_that_turns_toward_it) {
    for (int sides = 3; sides <= 8; sides++) {
        for (int aim = 0; aim < 40; aim++) {
            Settings settings = default_settings();
            settings.sides = sides;
            settings.balls = 1;
            settings.spin = 12;
            settings.ball_radius = aim % 2 ? 0.001 : 0.18;
            Vec2 velocity = polar(MAX_BALL_SPEED, settings.angle + 0.02 * aim + 0.2);
            World *world =
                create_placed(settings, &(BallState){.vx = velocity.x, .vy = velocity.y});
            for (int tick = 0; tick < 30; tick++) {
                world_step(world);
                assert_contained(world);
            }
            world_destroy(world);
        }
    }
}

TEST(the_diagnostics_agree_with_the_balls) {
    Settings settings = default_settings();
    settings.balls = 4;
    settings.ball_radius = 0.2;
    double floor = -3 * cos(PI / 7) + 0.2;
    World *world = create_placed(
        settings, (BallState[]){{0, 0, 3, -4}, {0.38, 0, .spin = -7}, {0, floor - 0.01}, {0, 1}});
    Diagnostics found = world_diagnostics(world);
    assert_near(found.top_speed, 5, 1e-12);
    assert_near(found.top_spin, 7, 1e-12);
    assert_near(found.wall_gap, -0.01, 1e-12);
    assert_near(found.overlap, 0.1, 1e-12);
    assert_int_equal(found.contacts, 2);
    assert_int_equal(found.outside, 1);
    world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_ball_is_ever_in_a_wall),
        cmocka_unit_test(kicks_of_40_m_s_leave_up_to_60_balls_within_a_quarter_radius),
        cmocka_unit_test(
            a_row_of_balls_that_is_driven_along_a_dead_wall_stays_within_a_quarter_radius),
        cmocka_unit_test(a_ball_at_the_speed_cap_stays_out_of_a_corner_that_turns_toward_it),
        cmocka_unit_test(the_diagnostics_agree_with_the_balls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
