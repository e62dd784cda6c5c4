// Finding the balls near a point in a span of the grid. It is written without a branch for each
// ball: those would be mispredicted so often as to take most of the time.
#pragma once

#include <assert.h>

#include "server/sim/grid.h"
#include "server/sim/lanes.h"

// Places looked at in one span. More is a heap that only a damaged state can hold.
#define MAX_IN_SPAN 128

static_assert(WIDTH == 4 && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "four places make a word");

#define IN_EACH_QUARTER 0x0001000100010001U

// Writes those of the four places at `from` that are before `end` and near, and returns how many.
static inline int grid_near_four(const Grid *grid, int from, int end, Anchor point, float reach,
                                 uint16_t *found) {
    // For each nibble: the numbers of its set bits, 16 bits each and lowest first; and how many.
    static const uint64_t set_bits[16] = {
        0x0, 0x0,     0x1,     0x10000,     0x2,     0x20000,     0x20001,     0x200010000,
        0x3, 0x30000, 0x30001, 0x300010000, 0x30002, 0x300020000, 0x300020001, 0x3000200010000};
    static const uint8_t counts[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};

    Lanes2 apart = {lanes_load(grid->x + from) - point.x, lanes_load(grid->y + from) - point.y};
    unsigned near =
        mask_bits((dot(apart, apart) < reach * reach) & ((Mask){0, 1, 2, 3} < end - from));
    uint64_t places = set_bits[near] + from * IN_EACH_QUARTER;
    memcpy(found, &places, sizeof places);
    return counts[near];
}

// Writes the span's places whose anchors are within `reach` of `point`, and returns how many. It
// looks at `usual` places however short the span is. `found` needs room for MAX_IN_SPAN + 4.
static inline int grid_near(const Grid *grid, Span span, int usual, Anchor point, float reach,
                            uint16_t *found) {
    int count = 0;
    for (int i = 0; i < usual || (span.begin + i < span.end && i < MAX_IN_SPAN); i += 4) {
        count += grid_near_four(grid, span.begin + i, span.end, point, reach, found + count);
    }
    return count;
}
