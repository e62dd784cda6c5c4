// How much a world allocates, and when. The linker sends its calls through the wrappers here.
#include "tests/unit/sim/support.h"

static size_t bytes_asked_for;

// NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses): the linker fixes these
// names
#define COUNT_CALLS(name, parameters, arguments)                                                   \
    void *__real_##name parameters;                                                                \
    void *__wrap_##name parameters;                                                                \
    void *__wrap_##name parameters {                                                               \
        bytes_asked_for += count * size + 1;                                                       \
        return __real_##name arguments;                                                            \
    }

COUNT_CALLS(allocate, (size_t count, size_t size), (count, size))
COUNT_CALLS(allocate_aligned, (size_t count, size_t size), (count, size))
COUNT_CALLS(reallocate, (void *items, size_t count, size_t size), (items, count, size))
COUNT_CALLS(duplicate, (const void *items, size_t count, size_t size), (items, count, size))
// NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses)

static void run_watched(World *world, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        kick_at_random(world, &(Random){tick}, 40);
        world_step(world);
        world_ledger(world);
        world_diagnostics(world);
    }
}

TEST(a_ball_takes_under_a_kilobyte_counting_all_that_was_ever_allocated) {
    const int counts[] = {200, 1000, 4097, MAX_BALLS};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        Settings settings = default_settings();
        settings.balls = counts[i];
        bytes_asked_for = 0;
        World *world = create(settings);
        run_watched(world, 3);
        assert_in_range(bytes_asked_for / counts[i], sizeof(BallState), 1000);
        world_destroy(world);
    }
}

TEST(a_steady_tick_allocates_nothing) {
    const int counts[] = {20, 500};
    for (int i = 0; i < 4; i++) {
        Settings settings = default_settings();
        settings.balls = counts[i / 2];
        settings.wall_softness = i % 2;
        World *world = create(settings);
        run_watched(world, 120);
        bytes_asked_for = 0;
        run_watched(world, 200);
        assert_int_equal(bytes_asked_for, 0);
        world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_takes_under_a_kilobyte_counting_all_that_was_ever_allocated),
        cmocka_unit_test(a_steady_tick_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
