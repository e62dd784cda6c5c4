#include "server/sim/locator.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"

#define MAX_VISITS 96 // entries looked at in one bucket

static size_t buckets_for(int count) {
    size_t buckets = 16;
    while (buckets < 2 * (size_t)count) {
        buckets *= 2;
    }
    return buckets;
}

// Cells are two reaches wide, so that four of them cover any point's surroundings.
static unsigned cell_of(const Locator *locator, double coordinate) {
    return (unsigned)(clamp(coordinate * locator->per_cell, -1e6, 1e6) + 1e6);
}

// The four cells of any square get four different buckets, so no ball is found twice.
static unsigned bucket_of(const Locator *locator, unsigned column, unsigned row) {
    return (column + row * 0x9e3779b5U) & locator->mask;
}

Locator locator_create(int capacity) {
    return (Locator){.heads = allocate(buckets_for(capacity), sizeof(int)),
                     .entries = allocate(capacity, sizeof(LocatorEntry))};
}

void locator_free(Locator *locator) {
    free(locator->heads);
    free(locator->entries);
}

void locator_begin(Locator *locator, int expected, double reach) {
    size_t buckets = buckets_for(expected);
    locator->reach = reach;
    locator->per_cell = 1 / (2 * reach);
    locator->count = 0;
    locator->mask = buckets - 1;
    memset(locator->heads, -1, buckets * sizeof(int));
}

void locator_add(Locator *locator, int ball, Vec2 at) {
    unsigned bucket = bucket_of(locator, cell_of(locator, at.x), cell_of(locator, at.y));
    locator->entries[locator->count] = (LocatorEntry){at, ball, locator->heads[bucket]};
    locator->heads[bucket] = locator->count++;
}

void locator_find(const Locator *locator, Vec2 point, Nearby *nearby) {
    unsigned column = cell_of(locator, point.x - locator->reach);
    unsigned row = cell_of(locator, point.y - locator->reach);
    int count = 0;
    for (unsigned corner = 0; corner < 4; corner++) {
        int next = locator->heads[bucket_of(locator, column + corner % 2, row + corner / 2)];
        for (int visits = 0; next >= 0 && visits < MAX_VISITS && count < MAX_NEARBY; visits++) {
            const LocatorEntry *entry = &locator->entries[next];
            Vec2 apart = vec2_sub(entry->at, point);
            nearby->balls[count] = entry->ball;
            count += vec2_dot(apart, apart) < locator->reach * locator->reach;
            next = entry->next;
        }
    }
    nearby->count = count;
}
