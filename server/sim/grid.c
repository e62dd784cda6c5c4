#include "server/sim/grid.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/scene/scene.h"
#include "server/sim/kernels.h"

#define MAX_ENTRIES 65536

static_assert(2 * MAX_BALLS + BATCH <= UINT16_MAX, "two laps of places must fit 16 bits");

Grid grid_create(int count) {
    unsigned entries = 64;
    while (entries < 2U * count && entries < MAX_ENTRIES) {
        entries *= 2;
    }
    return (Grid){
        .count = count,
        .mask = entries - 1,
        .stride = (unsigned)(1.2 * sqrt(entries)) | 1, // odd, so that a column visits every entry
        .first = allocate(entries + MAX_SPAN + 1, sizeof(uint16_t)),
        .x = allocate(2 * count + BATCH, sizeof(float)),
        .y = allocate(2 * count + BATCH, sizeof(float)),
        .ball = allocate(count + 1, sizeof(uint16_t)),
        .place = allocate(count, sizeof(uint16_t)),
        .entry = allocate(count, sizeof(uint16_t)),
    };
}

void grid_free(Grid *grid) {
    free(grid->first);
    free(grid->x);
    free(grid->y);
    free(grid->ball);
    free(grid->place);
    free(grid->entry);
}

void grid_sort(Grid *grid, const Anchor *anchors, double cell) {
    unsigned entries = grid->mask + 1;
    uint16_t *first = grid->first;
    grid->cell = cell;
    grid->per_cell = 1 / cell;
    memset(first, 0, entries * sizeof *first);
    for (int ball = 0; ball < grid->count; ball++) {
        unsigned entry =
            grid_entry(grid, grid_line(grid, anchors[ball].x), grid_line(grid, anchors[ball].y));
        grid->entry[ball] = entry;
        first[entry]++;
    }
    unsigned end = 0;
    for (unsigned entry = 0; entry < entries; entry++) {
        end += first[entry];
        first[entry] = end;
    }
    for (int ball = grid->count - 1; ball >= 0; ball--) {
        int place = --first[grid->entry[ball]];
        grid->ball[place] = ball;
        grid->place[ball] = place;
        grid->x[place] = anchors[ball].x;
        grid->y[place] = anchors[ball].y;
    }

    for (unsigned entry = 0; entry <= MAX_SPAN; entry++) {
        first[entries + entry] = grid->count + first[entry];
    }
    memcpy(grid->x + grid->count, grid->x, first[MAX_SPAN] * sizeof(float));
    memcpy(grid->y + grid->count, grid->y, first[MAX_SPAN] * sizeof(float));
}
