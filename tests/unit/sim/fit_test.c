// Which scenes are accepted, how they are laid out, and what the refusals say.
#include <stdlib.h>
#include <string.h>

#include "tests/unit/sim/support.h"

static Error refusal(Settings settings, BallState *start) {
    Error error;
    assert_null(world_create(&(Scene){settings, start}, &error));
    assert_int_equal(error.code, ERROR_OUT_OF_RANGE);
    return error;
}

static void assert_mentions(Error error, const char *text) {
    if (!strstr(error.message, text)) {
        fail_msg("\"%s\" does not say \"%s\"", error.message, text);
    }
}

static double fill(World *world) {
    const Settings *settings = world_settings(world);
    double area = settings->sides / 2.0 * pow(settings->radius, 2) * sin(TURN / settings->sides);
    return settings->balls * PI * pow(world_ball_radius(world), 2) / area;
}

static const int COUNTS[] = {1, 2, 3, 4, 5, 7, 11, 16, 20, 99, 100, 101, 333};

TEST(the_largest_radius_that_a_refusal_names_is_laid_out_and_a_larger_is_not) {
    for (int sides = 3; sides <= MAX_SIDES; sides++) {
        for (size_t i = 0; i < COUNT_OF(COUNTS); i++) {
            Settings settings = default_settings();
            settings.sides = sides;
            settings.balls = COUNTS[i];
            settings.ball_radius = 3;
            Error error = refusal(settings, NULL);
            settings.ball_radius = strtod(strstr(error.message, "ball_radius ") + 12, NULL);

            World *world = create(settings);
            assert_contained(world);
            assert_true(deepest_overlap(world) == 0);
            assert_true(fill(world) > 0.3 && fill(world) <= 0.5);
            world_destroy(world);

            settings.ball_radius *= 1.011;
            refusal(settings, NULL);
        }
    }
}

TEST(auto_radius_is_18_cm_or_what_fills_30_percent) {
    Settings settings = default_settings();
    World *world = create(settings);
    assert_true(world_ball_radius(world) == 0.18);
    settings.balls = MAX_BALLS;
    settings.sides = 3;
    settings.radius = 0.5;
    configure(world, settings);
    assert_near(fill(world), 0.3, 1e-9);
    world_reset(world);
    assert_contained(world);
    assert_true(world_diagnostics(world).overlap == 0);
    world_destroy(world);
}

TEST(the_cluster_rests_round_the_centre_and_follows_the_seed) {
    Settings settings = default_settings();
    World *first = create(settings);
    World *again = create(settings);
    settings.seed = 2;
    World *other = create(settings);
    assert_int_equal(world_hash(first), world_hash(again));
    assert_int_not_equal(world_hash(first), world_hash(other));
    for (int i = 0; i < settings.balls; i++) {
        BallState ball = world_balls(first)[i];
        assert_true(hypot(ball.x, ball.y) < 1.2 && ball.vx == 0 && ball.vy == 0);
    }
    world_destroy(first);
    world_destroy(again);
    world_destroy(other);
}

TEST(balls_at_one_point_or_outside_are_named) {
    Settings settings = default_settings();
    settings.balls = 3;
    assert_mentions(refusal(settings, (BallState[]){{1, 1}, {0, 0}, {1, 1}}), "balls 1 and 3");
    assert_mentions(refusal(settings, (BallState[]){{1, 1}, {9, 0}, {0, 0}}), "ball 2 ");
    assert_mentions(refusal(settings, (BallState[]){{1, 1}, {0, 0}, {1e300, -1e300}}), "ball 3 ");
}

TEST(a_start_may_overlap_by_a_quarter_radius_and_is_eased_apart_at_rest) {
    Settings settings = default_settings();
    settings.balls = 3;
    settings.ball_radius = 0.2;
    settings.gravity = settings.spin = 0;
    double floor = -3 * cos(PI / 7) + 0.2;
    refusal(settings, (BallState[]){{0, 0}, {0.349, 0}, {0, floor}});
    refusal(settings, (BallState[]){{0, 0}, {0.35, 0}, {0, floor - 0.051}});

    World *world = create_placed(settings, (BallState[]){{0, 0}, {0.35, 0}, {0, floor - 0.05}});
    world_step(world);
    assert_contained(world);
    assert_true(deepest_overlap(world) < 0.01);
    assert_true(world_diagnostics(world).top_speed == 0);
    world_destroy(world);
}

TEST(walls_that_move_too_fast_are_refused_with_the_limits) {
    Settings settings = default_settings();
    settings.radius = 10;
    settings.spin = -5;
    assert_mentions(refusal(settings, NULL), "spin within ±4 or radius within 8");
    settings.spin = -4;
    world_destroy(create(settings));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_largest_radius_that_a_refusal_names_is_laid_out_and_a_larger_is_not),
        cmocka_unit_test(auto_radius_is_18_cm_or_what_fills_30_percent),
        cmocka_unit_test(the_cluster_rests_round_the_centre_and_follows_the_seed),
        cmocka_unit_test(balls_at_one_point_or_outside_are_named),
        cmocka_unit_test(a_start_may_overlap_by_a_quarter_radius_and_is_eased_apart_at_rest),
        cmocka_unit_test(walls_that_move_too_fast_are_refused_with_the_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
