// Each entry of the energy ledger against its closed form, and how little is left over.
#include "tests/unit/sim/support.h"

#define FLOOR (-3 * cos(PI / 7) + 0.18)

static Settings one_still_ball(void) {
    Settings settings = default_settings();
    settings.balls = 1;
    settings.spin = 0;
    return settings;
}

static Ledger ledger_after(World *world, int ticks) {
    run(world, ticks);
    Ledger ledger = world_ledger(world);
    world_destroy(world);
    return ledger;
}

TEST(a_bounce_is_an_impact_loss) {
    Ledger ledger = ledger_after(create_placed(one_still_ball(), &(BallState){0, FLOOR + 1}), 40);
    assert_near(ledger.initial, 9.81 * (FLOOR + 1 + 3), 1e-9);
    assert_near(ledger.impact_loss, 9.81 * (1 - 0.8 * 0.8), 1e-4);
    assert_near(ledger.friction_loss, 0, 1e-9);
    assert_near(ledger.error, 0, 1e-4);
}

TEST(sliding_into_rolling_loses_a_third_to_friction) {
    Ledger ledger = ledger_after(create_placed(one_still_ball(), &(BallState){-1, FLOOR, 2}), 40);
    assert_near(ledger.friction_loss, 2.0 / 3, 1e-4);
    assert_near(ledger.rotational, ledger.kinetic / 2, 1e-4);
    assert_near(ledger.impact_loss, 0, 1e-4);
    assert_near(ledger.error, 0, 1e-4);
}

TEST(the_air_takes_speed_and_spin) {
    Settings settings = one_still_ball();
    settings.gravity = 0;
    settings.air_drag = 2;
    Ledger ledger = ledger_after(create_placed(settings, &(BallState){.vx = 3, .spin = 20}), 30);
    assert_near(ledger.air_loss, ledger.initial * (1 - exp(-2)), 1e-4);
    assert_near(ledger.error, 0, 1e-4);
}

TEST(kicks_and_pulls_do_work_and_the_cap_takes_the_surplus) {
    World *world = create_placed(one_still_ball(), &(BallState){0});
    world_pull(world, (Vec2){1, 0}, 10);
    world_kick(world, 0, (Vec2){30, 0});
    world_kick(world, 0, (Vec2){40, 0});
    Ledger ledger = ledger_after(world, 0);
    assert_near(ledger.kick_work, 80 * 80 / 2.0, 1e-9);
    assert_near(ledger.cap_loss, (80 * 80 - 60 * 60) / 2.0, 1e-9);
    assert_near(ledger.error, 0, 1e-9);
}

TEST(a_change_of_gravity_is_work_by_the_settings) {
    Settings settings = one_still_ball();
    World *world = create_placed(settings, &(BallState){0, 1});
    settings.gravity = 20;
    settings.gravity_angle = PI;
    configure(world, settings);
    Ledger ledger = ledger_after(world, 0);
    assert_near(ledger.settings_work, 20 * 2 - 9.81 * 4, 1e-9);
    assert_near(ledger.error, 0, 1e-9);
}

TEST(the_walls_work_is_their_spin_times_the_angular_momentum_they_give) {
    Settings settings = default_settings();
    settings.gravity = 0;
    World *world = create(settings);
    world_pull(world, (Vec2){0, 0}, -5);
    run(world, 600);
    double momentum = 0;
    for (int i = 0; i < settings.balls; i++) {
        BallState ball = world_balls(world)[i];
        momentum += ball.x * ball.vy - ball.y * ball.vx + 0.18 * 0.18 / 2 * ball.spin;
    }
    assert_true(momentum > 50);
    assert_near(ledger_after(world, 0).wall_work, settings.spin * momentum, 0.001 * momentum);
}

TEST(a_busy_world_accounts_for_nearly_all_its_energy) {
    const struct {
        int balls;
        double softness, drag, tolerance;
    } cases[] = {{20, 0, 0, 0.001},  {20, 0, 1, 0.001}, {500, 0, 0, 0.01},  {20, 0.03, 0, 0.002},
                 {20, 0.2, 0, 0.02}, {20, 1, 0, 0.02},  {200, 1, 0.3, 0.02}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Settings settings = default_settings();
        settings.balls = cases[i].balls;
        settings.wall_softness = cases[i].softness;
        settings.air_drag = cases[i].drag;
        World *world = create(settings);
        Random random = {i};
        for (int second = 0; second < 6; second++) {
            kick_at_random(world, &random, 20);
            settings.gravity_angle += 0.3;
            settings.sides = 5 + second;
            configure(world, settings);
            run(world, 60);
        }
        Ledger ledger = ledger_after(world, 0);
        assert_true(ledger.impact_loss > 0 && ledger.friction_loss > 0);
        double lost = ledger.impact_loss + ledger.friction_loss + ledger.air_loss;
        assert_near(ledger.error / lost, 0, cases[i].tolerance);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bounce_is_an_impact_loss),
        cmocka_unit_test(sliding_into_rolling_loses_a_third_to_friction),
        cmocka_unit_test(the_air_takes_speed_and_spin),
        cmocka_unit_test(kicks_and_pulls_do_work_and_the_cap_takes_the_surplus),
        cmocka_unit_test(a_change_of_gravity_is_work_by_the_settings),
        cmocka_unit_test(the_walls_work_is_their_spin_times_the_angular_momentum_they_give),
        cmocka_unit_test(a_busy_world_accounts_for_nearly_all_its_energy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
