// The pairs of balls that may touch during a round, dealt into batches for the kernels.
#pragma once

#include <stdbool.h>

#include "server/sim/contact.h"
#include "server/sim/grid.h"
#include "server/sim/kernels.h"

typedef struct {
    int count, capacity;
    int close_count; // pairs that are nearly touching
    Batches batches;

    // The ball at place i owns the pairs from first[i] up to first[i + 1].
    int *first;
    uint16_t *owner, *partner; // by pair: places
    int *slot;                 // by pair: its batch × BATCH + its lane
    uint32_t *colours;         // by place: a bit for each colour that the ball's pairs have taken

    KeptList kept;
} Pairs;

Pairs pairs_create(int balls);
void pairs_free(Pairs *pairs);

// Lists the balls whose anchors are within a cell of each other. False when there were too many to
// list them all.
bool pairs_find(Pairs *pairs, const Grid *grid, double ball_radius);

// Carry what each contact has learnt from one round to the next, over substeps of `seconds`.
void pairs_keep(Pairs *pairs, const Grid *grid, double seconds);
void pairs_recall(Pairs *pairs, const Grid *grid, double seconds);
