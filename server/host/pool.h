// Worker threads that give tasks turns when they are due, one turn of a task at a time.
//
// A turn cannot be interrupted, and one tick of a large room takes many times a small room's whole
// period. So each tier has threads of its own, the heavy tiers have more of them than there are
// cores, and the kernel shares the cores out by their priorities.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// In falling priority.
typedef enum {
    TIER_MAIN, // the room `main`, alone
    TIER_LIGHT,
    TIER_HEAVY,       // made with the server's key
    TIER_HEAVY_GUEST, // made without it
    TIER_COUNT
} Tier;

typedef struct {
    double due; // of the next turn, on clock_now(); INFINITY waits for pool_wake
    Tier tier;
    bool finished;
} Turn;

typedef enum {
    TASK_NEW,
    TASK_WAITING,
    TASK_RUNNING,
    TASK_WOKEN, // while running
    TASK_FINISHED
} TaskState;

typedef struct Task Task;

struct Task {
    Turn (*take_turn)(Task *task);
    void (*release)(Task *task); // after the finishing turn: the pool is done with it
    Tier tier;                   // of the first turn

    // The pool's own.
    TaskState state;
    double due;
    size_t position;
};

typedef struct Pool Pool;

Pool *pool_create(int cores);

// Gives the task a turn as soon as its tier can; the first call adds it to the pool. Any thread.
void pool_wake(Pool *pool, Task *task);

// Waits for every task to finish.
void pool_destroy(Pool *pool);
