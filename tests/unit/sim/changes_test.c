// Settings that change while the world runs, and the impacts that it reports.
#include <string.h>

#include "tests/unit/sim/support.h"

static World *settled_pile(Settings *settings) {
    *settings = default_settings();
    settings->sides = 10;
    settings->angle = 0;
    settings->spin = 0;
    settings->balls = 200;
    World *world = create(*settings);
    run(world, 900);
    return world;
}

// No ball goes faster than it could by falling across the polygon.
static void assert_calm_after(World *world, Settings settings) {
    configure(world, settings);
    assert_contained(world);
    for (int tick = 0; tick < 60; tick++) {
        world_step(world);
        assert_contained(world);
        assert_true(world_diagnostics(world).top_speed < sqrt(4 * 9.81 * settings.radius));
        assert_near(deepest_overlap(world), 0, tick < 5 ? 0.5 : 0.1);
    }
}

TEST(a_pile_survives_fewer_sides_a_smaller_polygon_and_larger_balls) {
    Settings settings;
    World *world = settled_pile(&settings);
    settings.sides = 3;
    assert_calm_after(world, settings);
    settings.radius = 1;
    assert_calm_after(world, settings);
    settings.ball_radius = 1.28 * world_ball_radius(world);
    assert_calm_after(world, settings);
    settings.ball_radius = BALL_RADIUS_AUTO;
    settings.balls = 15;
    assert_calm_after(world, settings);
    world_destroy(world);
}

TEST(a_fixed_size_that_no_longer_fits_is_refused_and_changes_nothing) {
    Settings settings = default_settings();
    settings.ball_radius = 0.4;
    World *world = create(settings);
    World *twin = create(settings);
    settings.sides = 3;
    settings.gravity = 1;
    Error error;
    assert_false(world_configure(world, &settings, &error));
    assert_non_null(strstr(error.message, "20 balls of radius 0.4 m do not fit"));
    run(world, 60);
    run(twin, 60);
    assert_int_equal(world_hash(world), world_hash(twin));
    world_destroy(world);
    world_destroy(twin);
}

TEST(new_balls_appear_in_free_space_and_the_others_stay_put) {
    Settings settings = default_settings();
    World *world = create(settings);
    run(world, 100);
    BallState before[20];
    memcpy(before, world_balls(world), sizeof before);
    settings.balls = 60;
    configure(world, settings);
    assert_contained(world);
    assert_true(deepest_overlap(world) < 0.01);
    for (int i = 0; i < 20; i++) {
        assert_near(world_balls(world)[i].x, before[i].x, 0.002);
        assert_true(world_balls(world)[i].vx == before[i].vx);
    }
    world_destroy(world);
}

TEST(a_resting_pile_is_still_and_silent_even_while_a_slider_moves) {
    Settings settings;
    World *world = settled_pile(&settings);
    for (int tick = 0; tick < 120; tick++) {
        settings.air_drag = tick / 100.0;
        configure(world, settings);
        world_step(world);
        assert_true(world_diagnostics(world).top_speed < 0.001);
        assert_int_equal(world_impacts(world).count, 0);
    }
    world_destroy(world);
}

TEST(a_reset_runs_again_as_a_new_world_would) {
    Settings settings = default_settings();
    settings.balls = 100;
    World *world = create(settings);
    run(world, 100);
    settings.sides = 5;
    settings.wall_softness = 1;
    configure(world, settings);
    run(world, 20);
    world_reset(world);
    World *fresh = create(settings);
    run(world, 100);
    run(fresh, 100);
    assert_int_equal(world_hash(world), world_hash(fresh));
    assert_true(world_time(world) == world_time(fresh));
    assert_true(world_ledger(world).error == world_ledger(fresh).error);
    world_destroy(world);
    world_destroy(fresh);
}

TEST(a_reset_fits_placed_balls_into_changed_walls) {
    Settings settings = default_settings();
    settings.balls = 2;
    World *world = create_placed(settings, (BallState[]){{2, 0, 1}, {2.4, 0}});
    settings.radius = 1;
    settings.balls = 4;
    configure(world, settings);
    world_reset(world);
    assert_contained(world);
    assert_true(deepest_overlap(world) <= 0.1 && world_balls(world)[0].vx == 1);
    world_destroy(world);
}

TEST(an_impact_is_reported_with_its_place_speed_ball_and_wall) {
    Settings settings = default_settings();
    settings.balls = 3;
    settings.gravity = settings.spin = 0;
    double floor = -3 * cos(PI / 7);
    World *world =
        create_placed(settings, (BallState[]){{0, 0, 3}, {0.37, 0}, {0.5, floor + 0.19, .vy = -5}});
    world_step(world);
    ImpactList impacts = world_impacts(world);
    assert_int_equal(impacts.count, 2);
    assert_true(impacts.items[0].ball == 2 && impacts.items[0].wall == 3);
    assert_near(impacts.items[0].speed, 5, 1e-5);
    assert_near(impacts.items[0].y, floor, 1e-5);
    assert_int_equal(impacts.items[1].wall, -1);
    assert_near(impacts.items[1].x, 0.19, 1e-5);
    assert_int_equal(world_wall_strikes(world).count, 1);
    world_step(world);
    assert_int_equal(world_impacts(world).count + world_wall_strikes(world).count, 0);
    world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pile_survives_fewer_sides_a_smaller_polygon_and_larger_balls),
        cmocka_unit_test(a_fixed_size_that_no_longer_fits_is_refused_and_changes_nothing),
        cmocka_unit_test(new_balls_appear_in_free_space_and_the_others_stay_put),
        cmocka_unit_test(a_resting_pile_is_still_and_silent_even_while_a_slider_moves),
        cmocka_unit_test(a_reset_runs_again_as_a_new_world_would),
        cmocka_unit_test(a_reset_fits_placed_balls_into_changed_walls),
        cmocka_unit_test(an_impact_is_reported_with_its_place_speed_ball_and_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
