// Walls that bend, store energy and give it back.
#include "tests/unit/sim/support.h"

#define FLOOR_WALL 3

typedef struct {
    double dent;    // ball radii
    double stored;  // J
    double rebound; // m/s
} Bounce;

static double floor_dent(World *world) {
    return world_bend(world)[FLOOR_WALL * BEND_NODES + BEND_NODES / 2] / world_ball_radius(world);
}

// A dent comes and goes within a tick or two, so the throw is repeated from several heights.
static Bounce throw_at_floor(double softness, double ball_radius) {
    Settings settings = default_settings();
    settings.balls = 1;
    settings.gravity = settings.spin = 0;
    settings.wall_softness = softness;
    settings.ball_radius = ball_radius;
    Bounce most = {0};
    for (int i = 1; i <= 50; i++) {
        double y = -3 * cos(PI / 7) + ball_radius + 0.005 * i;
        World *world = create_placed(settings, &(BallState){.y = y, .vy = -15});
        for (int tick = 0; tick < 10; tick++) {
            world_step(world);
            assert_contained(world);
            most.dent = fmax(most.dent, floor_dent(world));
            most.stored = fmax(most.stored, world_ledger(world).elastic);
        }
        most.rebound = world_balls(world)->vy;
        world_destroy(world);
    }
    return most;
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
        cmocka_unit_test(
            a_pile_comes_to_rest_in_a_sagging_floor_and_is_not_thrown_when_it_stiffens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
