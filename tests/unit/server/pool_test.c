// A lost wake-up shows here as a test that never ends, so an alarm ends the program.
#include "server/host/pool.h"

#include <semaphore.h>
#include <stdatomic.h>
#include <unistd.h>

#include "common/base/clock.h"
#include "common/base/memory.h"
#include "common/base/random.h"
#include "tests/unit/unit.h"

#define PATIENCE 120 // s

typedef struct {
    Task task;
    double due;
    Random random;
    sem_t *gate; // waited for, or posted
    int turns_left;
    atomic_bool is_running;
    bool went_wrong, is_released;
} Probe;

static void release(Task *task) {
    ((Probe *)task)->is_released = true;
}

static Turn wander(Task *task) {
    Probe *probe = (Probe *)task;
    double now = clock_now();
    probe->went_wrong |= atomic_exchange(&probe->is_running, true) || now < probe->due;
    probe->due = now + random_between(&probe->random, -0.001, 0.002);
    Turn turn = {probe->due, random_below(&probe->random, TIER_COUNT), --probe->turns_left == 0};
    probe->is_running = false;
    return turn;
}

TEST(every_task_gets_its_turns_one_at_a_time_and_never_early) {
    Pool *pool = pool_create(2);
    Probe probes[100];
    for (size_t i = 0; i < COUNT_OF(probes); i++) {
        probes[i] = (Probe){{wander, release}, .turns_left = 50, .random = {i}};
        pool_wake(pool, &probes[i].task);
    }
    pool_destroy(pool);
    for (size_t i = 0; i < COUNT_OF(probes); i++) {
        assert_true(probes[i].is_released && !probes[i].went_wrong);
        assert_int_equal(probes[i].turns_left, 0);
    }
}

static Turn answer(Task *task) {
    Probe *probe = (Probe *)task;
    sem_post(probe->gate);
    double due = probe->turns_left % 2 ? INFINITY : clock_now() + 2 * PATIENCE;
    return (Turn){due, task->tier, --probe->turns_left == 0};
}

static Turn hold_worker(Task *task) {
    sem_wait(((Probe *)task)->gate);
    return (Turn){.finished = true};
}

TEST(a_light_task_answers_every_wake_while_heavy_ones_hold_their_workers) {
    sem_t held, answered;
    sem_init(&held, 0, 0);
    sem_init(&answered, 0, 0);
    Pool *pool = pool_create(1);
    Probe heavy[40];
    for (size_t i = 0; i < COUNT_OF(heavy); i++) {
        Tier tier = i % 2 ? TIER_HEAVY : TIER_HEAVY_GUEST;
        heavy[i] = (Probe){{hold_worker, release, tier}, .gate = &held};
        pool_wake(pool, &heavy[i].task);
    }
    Probe light = {{answer, release, TIER_LIGHT}, .turns_left = 500, .gate = &answered};
    for (int turns = light.turns_left; turns > 0; turns--) {
        pool_wake(pool, &light.task); // often while its last turn is still ending
        sem_wait(&answered);
    }
    for (size_t i = 0; i < COUNT_OF(heavy); i++) {
        sem_post(&held);
    }
    pool_destroy(pool);
    assert_true(light.is_released);
}

int main(void) {
    alarm(PATIENCE);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_task_gets_its_turns_one_at_a_time_and_never_early),
        cmocka_unit_test(a_light_task_answers_every_wake_while_heavy_ones_hold_their_workers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
