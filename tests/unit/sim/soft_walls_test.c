// Walls that bend, store energy and give it back.
#include "tests/unit/sim/support.h"

#define FLOOR_WALL 3

typedef struct {
    double dent;    // ball radii
    double stored;  // J
    double rebound; // m/s
    double error;   // J
} Bounce;

static double floor_dent(World *world) {
    return world_bend(world)[FLOOR_WALL * BEND_NODES + BEND_NODES / 2] / world_ball_radius(world);
}

static Settings lone_ball(double softness, double ball_radius) {
    Settings settings = default_settings();
    settings.balls = 1;
    settings.gravity = settings.spin = 0;
    settings.wall_softness = softness;
    settings.ball_radius = ball_radius;
    return settings;
}

static World *create_throw(Settings settings, double x, double height, double speed) {
    double y = -3 * cos(PI / 7) + settings.ball_radius + height;
    return create_placed(settings, &(BallState){.x = x, .y = y, .vy = -speed});
}

// A dent comes and goes within a tick or two, so the throw is repeated from several heights.
static Bounce throw_with(Settings settings) {
    Bounce most = {0};
    for (int i = 1; i <= 50; i++) {
        World *world = create_throw(settings, 0, 0.005 * i, 15);
        for (int tick = 0; tick < 10; tick++) {
            world_step(world);
            assert_contained(world);
            most.dent = fmax(most.dent, floor_dent(world));
            most.stored = fmax(most.stored, world_ledger(world).elastic);
        }
        most.rebound += world_balls(world)->vy / 50;
        most.error += world_ledger(world).error / 50;
        world_destroy(world);
    }
    return most;
}

static Bounce throw_at_floor(double softness, double ball_radius) {
    return throw_with(lone_ball(softness, ball_radius));
}

TEST(a_ball_at_15_m_s_dents_a_wall_by_softness_times_its_radius) {
    const double radii[] = {0.5, 0.18, 0.05, 0.02};
    for (size_t i = 0; i < COUNT_OF(radii); i++) {
        assert_near(throw_at_floor(1, radii[i]).dent, 1, 0.25);
        assert_near(throw_at_floor(0.5, radii[i]).dent, 0.5, 0.15);
    }
}

TEST(a_wall_stores_most_of_a_ball_s_energy_and_gives_it_back) {
    Bounce bounce = throw_at_floor(1, 0.18);
    assert_true(bounce.stored > 0.7 * 15 * 15 / 2);
    assert_true(bounce.rebound > 11 && bounce.rebound < 15);
}

TEST(a_barely_soft_wall_bounces_like_a_rigid_one) {
    assert_near(throw_at_floor(1e-5, 0.18).rebound, 0.8 * 15, 0.01);
    assert_near(throw_at_floor(1e-300, 0.18).rebound, 0.8 * 15, 0.01);
}

TEST(the_bounce_stays_lively_and_changes_smoothly_as_the_softness_rises) {
    double before = 0.8 * 15;
    for (int percent = 1; percent <= 100; percent += percent < 40 ? 1 : 20) {
        double softness = percent / 100.0;
        Bounce bounce = throw_at_floor(softness, 0.18);
        assert_true(bounce.rebound > 10 && bounce.rebound < 12.5);
        assert_near(bounce.rebound, before, 0.6);
        assert_near(bounce.dent / softness, 1, 0.3);
        assert_near(bounce.error, 0, 0.04 * 15 * 15 / 2);
        before = bounce.rebound;
    }
}

TEST(wall_restitution_sets_the_bounce_at_any_softness) {
    const double softnesses[] = {0.01, 0.03, 0.1, 0.2, 0.3, 1};
    const double restitutions[] = {0.3, 0.55};
    for (size_t i = 0; i < COUNT_OF(softnesses); i++) {
        for (size_t k = 0; k < COUNT_OF(restitutions); k++) {
            Settings settings = lone_ball(softnesses[i], 0.18);
            settings.wall_restitution = restitutions[k];
            Bounce bounce = throw_with(settings);
            assert_near(bounce.rebound / 15, restitutions[k], 0.1);
            assert_near(bounce.dent / softnesses[i], 1, 0.3);
        }
    }
}

TEST(a_ball_at_the_speed_cap_comes_back_from_a_barely_soft_wall) {
    const double radii[] = {0.001, 0.02, 0.18};
    for (size_t i = 0; i < COUNT_OF(radii); i++) {
        for (int aim = 0; aim < 40; aim++) {
            World *world =
                create_throw(lone_ball(0.03, radii[i]), 0.028 * aim, 0.02 * aim, MAX_BALL_SPEED);
            world_step(world);
            assert_contained(world);
            assert_near(world_balls(world)->vy, 0.8 * MAX_BALL_SPEED, 0.5);
            world_destroy(world);
        }
    }
}

TEST(a_pile_comes_to_rest_on_a_barely_soft_floor) {
    Settings settings = default_settings();
    settings.balls = 100;
    settings.spin = 0;
    settings.seed = 4;
    settings.wall_softness = 0.06;
    World *world = create(settings);
    run(world, 1200);
    assert_near(floor_dent(world), 0.06, 0.015);
    assert_true(world_diagnostics(world).top_speed < 0.001);
    world_destroy(world);
}

TEST(a_pile_comes_to_rest_in_a_sagging_floor_and_is_not_thrown_when_it_stiffens) {
    Settings settings = default_settings();
    settings.balls = 100;
    settings.spin = 0;
    settings.wall_softness = 1;
    World *world = create(settings);
    run(world, 1200);
    assert_true(floor_dent(world) > 0.05);
    assert_true(world_diagnostics(world).top_speed < 0.001);

    const double stiffer[] = {0.01, 0};
    for (size_t i = 0; i < COUNT_OF(stiffer); i++) {
        settings.wall_softness = stiffer[i];
        configure(world, settings);
        assert_contained(world);
        run(world, 5);
        assert_true(world_diagnostics(world).top_speed < 1);
    }
    assert_null(world_bend(world));
    assert_true(world_ledger(world).elastic == 0);
    world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_at_15_m_s_dents_a_wall_by_softness_times_its_radius),
        cmocka_unit_test(a_wall_stores_most_of_a_ball_s_energy_and_gives_it_back),
        cmocka_unit_test(a_barely_soft_wall_bounces_like_a_rigid_one),
        cmocka_unit_test(the_bounce_stays_lively_and_changes_smoothly_as_the_softness_rises),
        cmocka_unit_test(wall_restitution_sets_the_bounce_at_any_softness),
        cmocka_unit_test(a_ball_at_the_speed_cap_comes_back_from_a_barely_soft_wall),
        cmocka_unit_test(a_pile_comes_to_rest_on_a_barely_soft_floor),
        cmocka_unit_test(
            a_pile_comes_to_rest_in_a_sagging_floor_and_is_not_thrown_when_it_stiffens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
