#include "server/sim/locator.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"

#define MAX_VISITS 64 // balls looked at in one bucket

// Cells are two reaches wide, so that four of them cover any point's surroundings.
static unsigned cell_of(const Locator *locator, double coordinate) {
    return (unsigned)(clamp(coordinate / (2 * locator->reach), -1e6, 1e6) + 1e6);
}

// The four cells of any square get four different buckets, so no ball is found twice.
static unsigned bucket_of(const Locator *locator, unsigned column, unsigned row) {
    return (column + row * 0x9e3779b5U) & locator->mask;
}

void locator_begin(Locator *locator, const BallState *balls, int count, double reach) {
    size_t buckets = 16;
    while (buckets < 2 * (size_t)count) {
        buckets *= 2;
    }
    locator->balls = balls;
    locator->reach = reach;
    locator->count = 0;
    locator->mask = buckets - 1;
    locator->heads = reserve(locator->heads, &locator->heads_capacity, buckets, sizeof(int));
    locator->next = reserve(locator->next, &locator->next_capacity, count, sizeof(int));
    memset(locator->heads, -1, buckets * sizeof(int));
}

void locator_add_next(Locator *locator) {
    int index = locator->count++;
    const BallState *ball = &locator->balls[index];
    unsigned bucket = bucket_of(locator, cell_of(locator, ball->x), cell_of(locator, ball->y));
    locator->next[index] = locator->heads[bucket];
    locator->heads[bucket] = index;
}

void locator_find(const Locator *locator, Vec2 point, Nearby *nearby) {
    unsigned column = cell_of(locator, point.x - locator->reach);
    unsigned row = cell_of(locator, point.y - locator->reach);
    nearby->count = 0;
    for (unsigned corner = 0; corner < 4; corner++) {
        int ball = locator->heads[bucket_of(locator, column + corner % 2, row + corner / 2)];
        for (int visits = 0; ball >= 0 && visits < MAX_VISITS; visits++) {
            Vec2 apart = vec2_sub(ball_position(&locator->balls[ball]), point);
            if (nearby->count < MAX_NEARBY) {
                nearby->balls[nearby->count] = ball;
                nearby->count += vec2_dot(apart, apart) < locator->reach * locator->reach;
            }
            ball = locator->next[ball];
        }
    }
}

void locator_free(Locator *locator) {
    free(locator->heads);
    free(locator->next);
}
