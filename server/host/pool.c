#include "server/host/pool.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "common/base/clock.h"
#include "common/base/memory.h"

// Alarms are rounded up to this, so that one wake-up serves many small rooms.
#define ALARM_STEP 0.001 // s

static const struct {
    const char *thread_name;
    int threads, threads_per_core;
    int niceness;
} TIERS[TIER_COUNT] = {
    [TIER_MAIN] = {"main room", .threads = 1},
    [TIER_LIGHT] = {"light rooms", .threads_per_core = 1},
    [TIER_HEAVY] = {"heavy rooms", .threads_per_core = 2, .niceness = 4},
    [TIER_HEAVY_GUEST] = {"guest rooms", .threads_per_core = 4, .niceness = 10},
};

// The threads of one tier. Of those with nothing to do, one watches the clock and the rest sleep.
typedef struct {
    Pool *pool;
    Tier tier;
    pthread_t *threads;
    int thread_count;
    Task **heap; // soonest first
    size_t count, capacity;
    bool has_watcher;
    pthread_cond_t wake_watcher, wake_sleeper;
} Crew;

struct Pool {
    pthread_mutex_t lock; // for the crews and the tasks' own members
    Crew crews[TIER_COUNT];
    int tasks;
    bool stopping;
};

static void heap_place(Crew *crew, Task *task, size_t position) {
    crew->heap[position] = task;
    task->position = position;
}

static void heap_raise(Crew *crew, Task *task, size_t position) {
    while (position > 0 && task->due < crew->heap[(position - 1) / 2]->due) {
        heap_place(crew, crew->heap[(position - 1) / 2], position);
        position = (position - 1) / 2;
    }
    heap_place(crew, task, position);
}

static void heap_push(Crew *crew, Task *task) {
    crew->heap = reserve(crew->heap, &crew->capacity, crew->count + 1, sizeof(Task *));
    heap_raise(crew, task, crew->count++);
}

static Task *heap_pop(Crew *crew) {
    Task *soonest = crew->heap[0];
    Task *last = crew->heap[--crew->count];
    size_t hole = 0;
    for (size_t child = 1; child < crew->count; child = 2 * hole + 1) {
        child += child + 1 < crew->count && crew->heap[child + 1]->due < crew->heap[child]->due;
        heap_place(crew, crew->heap[child], hole);
        hole = child;
    }
    heap_raise(crew, last, hole);
    return soonest;
}

static double soonest_due(const Crew *crew) {
    return crew->count ? crew->heap[0]->due : INFINITY;
}

static void alert(Crew *crew) {
    pthread_cond_signal(crew->has_watcher ? &crew->wake_watcher : &crew->wake_sleeper);
}

static void watch_clock(Crew *crew, double delay) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    double until = ceil((now.tv_nsec * 1e-9 + delay) / ALARM_STEP) * ALARM_STEP;
    struct timespec alarm = {now.tv_sec + (time_t)until, (long)(fmod(until, 1) * 1e9)};
    crew->has_watcher = true;
    pthread_cond_timedwait(&crew->wake_watcher, &crew->pool->lock, &alarm);
    crew->has_watcher = false;
}

// NULL once the pool has stopped.
static Task *wait_for_task(Crew *crew) {
    Pool *pool = crew->pool;
    while (!pool->stopping || pool->tasks > 0) {
        double delay = soonest_due(crew) - clock_now();
        if (delay <= 0) {
            Task *task = heap_pop(crew);
            if (!crew->has_watcher && isfinite(soonest_due(crew))) {
                alert(crew);
            }
            return task;
        }
        if (crew->has_watcher || isinf(delay)) {
            pthread_cond_wait(&crew->wake_sleeper, &pool->lock);
        } else {
            watch_clock(crew, delay);
        }
    }
    return NULL;
}

static void wake_everyone(Pool *pool) {
    for (int tier = 0; tier < TIER_COUNT; tier++) {
        pthread_cond_broadcast(&pool->crews[tier].wake_watcher);
        pthread_cond_broadcast(&pool->crews[tier].wake_sleeper);
    }
}

static void end_turn(Crew *crew, Task *task, Turn turn) {
    Pool *pool = crew->pool;
    if (turn.finished) {
        task->state = TASK_FINISHED;
        task->release(task);
        if (--pool->tasks == 0) {
            wake_everyone(pool);
        }
        return;
    }
    // A task that is behind goes to the back, so that an overloaded tier takes its tasks in turn.
    double now = clock_now();
    task->due = task->state == TASK_WOKEN ? now : fmax(turn.due, now);
    task->state = TASK_WAITING;
    task->tier = turn.tier;
    Crew *next = &pool->crews[turn.tier];
    heap_push(next, task);
    bool will_see_it = next == crew && (!crew->has_watcher || task->due <= now);
    if (task->position == 0 && !will_see_it) {
        alert(next);
    }
}

static void *work(void *context) {
    Crew *crew = context;
    pthread_setname_np(pthread_self(), TIERS[crew->tier].thread_name);
    setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, 0) + TIERS[crew->tier].niceness);

    pthread_mutex_lock(&crew->pool->lock);
    for (Task *task; (task = wait_for_task(crew));) {
        task->state = TASK_RUNNING;
        pthread_mutex_unlock(&crew->pool->lock);
        Turn turn = task->take_turn(task);
        pthread_mutex_lock(&crew->pool->lock);
        end_turn(crew, task, turn);
    }
    pthread_mutex_unlock(&crew->pool->lock);
    return NULL;
}

Pool *pool_create(int cores) {
    Pool *pool = allocate(1, sizeof *pool);
    pthread_mutex_init(&pool->lock, NULL);
    pthread_condattr_t steady;
    pthread_condattr_init(&steady);
    pthread_condattr_setclock(&steady, CLOCK_MONOTONIC);
    for (int tier = 0; tier < TIER_COUNT; tier++) {
        Crew *crew = &pool->crews[tier];
        crew->pool = pool;
        crew->tier = tier;
        pthread_cond_init(&crew->wake_watcher, &steady);
        pthread_cond_init(&crew->wake_sleeper, &steady);
        crew->thread_count = TIERS[tier].threads + TIERS[tier].threads_per_core * cores;
        crew->threads = allocate(crew->thread_count, sizeof(pthread_t));
        for (int i = 0; i < crew->thread_count; i++) {
            pthread_create(&crew->threads[i], NULL, work, crew);
        }
    }
    pthread_condattr_destroy(&steady);
    return pool;
}

void pool_wake(Pool *pool, Task *task) {
    double now = clock_now();
    pthread_mutex_lock(&pool->lock);
    Crew *crew = &pool->crews[task->tier];
    if (task->state == TASK_NEW) {
        pool->tasks++;
        task->state = TASK_WAITING;
        task->due = now;
        heap_push(crew, task);
        alert(crew);
    } else if (task->state == TASK_WAITING && task->due > now) {
        task->due = now;
        heap_raise(crew, task, task->position);
        alert(crew);
    } else if (task->state == TASK_RUNNING) {
        task->state = TASK_WOKEN;
    }
    pthread_mutex_unlock(&pool->lock);
}

void pool_destroy(Pool *pool) {
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    wake_everyone(pool);
    pthread_mutex_unlock(&pool->lock);
    for (Crew *crew = pool->crews; crew < pool->crews + TIER_COUNT; crew++) {
        for (int i = 0; i < crew->thread_count; i++) {
            pthread_join(crew->threads[i], NULL);
        }
        free(crew->threads);
        free(crew->heap);
    }
    free(pool);
}
