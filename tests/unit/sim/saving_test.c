// A saved world goes on as it would have, and a damaged one does no harm.
#include "tests/unit/sim/support.h"

static World *restore(WorldState *saved) {
    Error error;
    World *world = world_restore(saved, &error);
    assert_non_null(world);
    world_state_free(saved);
    return world;
}

static World *busy_world(int balls, double softness) {
    Settings settings = default_settings();
    settings.balls = balls;
    settings.wall_softness = softness;
    World *world = create(settings);
    run(world, 50);
    return world;
}

static void read_everything(World *world) {
    world_diagnostics(world);
    world_ledger(world);
    world_bend(world);
    world_hash(world);
}

TEST(a_world_saved_read_and_restored_at_every_tick_goes_on_bit_for_bit) {
    for (int soft = 0; soft < 2; soft++) {
        World *plain = busy_world(300, soft);
        World *handled = busy_world(300, soft);
        for (int tick = 0; tick < 100; tick++) {
            kick_at_random(plain, &(Random){tick}, 30);
            kick_at_random(handled, &(Random){tick}, 30);
            WorldState saved = world_save(handled);
            world_destroy(handled);
            handled = restore(&saved);
            read_everything(handled);
            world_step(plain);
            world_step(handled);
            assert_int_equal(world_hash(handled), world_hash(plain));
        }
        assert_true(world_ledger(handled).error == world_ledger(plain).error);
        assert_true(world_time(handled) == world_time(plain));
        world_destroy(plain);
        world_destroy(handled);
    }
}

TEST(a_restored_world_resets_to_its_own_start) {
    Settings settings = default_settings();
    settings.balls = 1;
    World *world = create_placed(settings, &(BallState){1, 0.5, -2});
    uint64_t at_start = world_hash(world);
    run(world, 30);
    WorldState saved = world_save(world);
    world_destroy(world);
    world = restore(&saved);
    world_reset(world);
    assert_int_equal(world_hash(world), at_start);
    world_destroy(world);
}

static double wild_number(Random *random) {
    static const double WILD[] = {0, 0, 1e-310, 1, 3, 1e6, 1e39, 1.7e308};
    return WILD[random_below(random, COUNT_OF(WILD))] * (random_below(random, 2) ? 1 : -1);
}

static void damage(WorldState *saved, Random *random) {
    for (int i = 0; i < saved->settings.balls; i += 1 + random_below(random, 3)) {
        saved->balls[i] =
            (BallState){wild_number(random), wild_number(random), wild_number(random),
                        wild_number(random), wild_number(random), wild_number(random)};
    }
    for (int i = 0; i < MAX_SIDES * BEND_NODES; i++) {
        saved->bend[i] = wild_number(random);
        saved->bend_speed[i] = wild_number(random);
    }
    for (size_t i = 1; i < saved->memory_count; i += 1 + random_below(random, 5)) {
        saved->memory[i] = (uint32_t)random_next(random);
    }
    saved->memory_count -= random_below(random, 4);
    saved->start_count = 1 + random_below(random, saved->settings.balls);
    saved->start = duplicate(saved->balls, saved->start_count, sizeof(BallState));
    saved->ledger.initial = saved->ledger.wall_work = wild_number(random);
    saved->wall_angle = wild_number(random);
    saved->ticks = (int64_t)random_next(random);
}

TEST(any_finite_state_is_taken_and_contained) {
    for (int seed = 0; seed < 20; seed++) {
        Random random = {seed};
        World *world = busy_world(1 + random_below(&random, 200), seed % 2);
        WorldState saved = world_save(world);
        world_destroy(world);
        damage(&saved, &random);
        world = restore(&saved);
        for (int tick = 0; tick < 8; tick++) {
            if (tick == 5) {
                world_reset(world);
            }
            world_step(world);
            assert_contained(world);
            assert_true(isfinite(world_ledger(world).error));
        }
        world_destroy(world);
    }
}

TEST(balls_heaped_on_one_point_come_apart) {
    World *world = busy_world(200, 0);
    WorldState saved = world_save(world);
    world_destroy(world);
    for (int i = 0; i < saved.settings.balls; i++) {
        saved.balls[i] = (BallState){0};
    }
    world = restore(&saved);
    run(world, 120);
    assert_contained(world);
    assert_true(deepest_overlap(world) < 0.1);
    world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_saved_read_and_restored_at_every_tick_goes_on_bit_for_bit),
        cmocka_unit_test(a_restored_world_resets_to_its_own_start),
        cmocka_unit_test(any_finite_state_is_taken_and_contained),
        cmocka_unit_test(balls_heaped_on_one_point_come_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
