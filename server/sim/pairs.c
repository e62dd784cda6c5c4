#include "server/sim/pairs.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "server/sim/grid_search.h"

#define PAIRS_PER_BALL 5 // a ball in the densest pile owns 3
#define CLOSE 2.5        // radii between centres

Pairs pairs_create(int balls) {
    int capacity = PAIRS_PER_BALL * balls;
    int room = capacity + 2 * MAX_IN_SPAN + 4;
    int colours = 2 * balls < COLOURS ? 2 * balls : COLOURS;
    return (Pairs){
        .capacity = capacity,
        .batches = {allocate_aligned(capacity / BATCH + colours + 1, sizeof(PairBatch))},
        .first = allocate(balls + 1, sizeof(int)),
        .owner = allocate(room, sizeof(uint16_t)),
        .partner = allocate(room, sizeof(uint16_t)),
        .slot = allocate(capacity, sizeof(int)),
        .colours = allocate(balls, sizeof(uint32_t)),
        .kept = {allocate(capacity + 1, sizeof(KeptContact)), 0, capacity},
    };
}

void pairs_free(Pairs *pairs) {
    free(pairs->batches.items);
    free(pairs->first);
    free(pairs->owner);
    free(pairs->partner);
    free(pairs->slot);
    free(pairs->colours);
    free(pairs->kept.items);
}

// Each ball looks along its own row and in the row above; the balls behind and below look for it.
static bool list_neighbours(Pairs *pairs, const Grid *grid) {
    int count = 0;
    bool complete = true;
    float reach = (float)grid->cell;
    for (int place = 0; place < grid->count; place++) {
        unsigned entry = grid->entry[grid->ball[place]];
        Span ahead = {place + 1, grid_span(grid, entry, 2).end};
        Span above = grid_span(grid, (entry + grid->stride - 1) & grid->mask, 3);
        pairs->first[place] = count;
        Anchor anchor = {grid->x[place], grid->y[place]};
        int found = grid_near(grid, ahead, 4, anchor, reach, pairs->partner + count);
        found += grid_near(grid, above, 8, anchor, reach, pairs->partner + count + found);
        for (int i = 0; i < 8 || i < found; i += 4) {
            memcpy(pairs->owner + count + i, &(uint64_t){place * IN_EACH_QUARTER},
                   sizeof(uint64_t));
        }
        count += found;
        if (count > pairs->capacity) {
            count = pairs->capacity;
            complete = false;
        }
    }
    pairs->first[grid->count] = pairs->count = count;
    return complete;
}

// Gives each pair the first colour that neither ball has yet, leaving it in `slot`. A pair for
// which none is left gets COLOURS.
static void colour_pairs(Pairs *pairs, const Grid *grid, int sizes[COLOURS + 1]) {
    uint32_t *taken = pairs->colours;
    memset(taken, 0, grid->count * sizeof *taken);
    for (int pair = 0; pair < pairs->count; pair++) {
        int a = pairs->owner[pair];
        int b = pairs->partner[pair] = grid_first_lap(grid, pairs->partner[pair]);
        int colour = __builtin_ctzll(~(uint64_t)(taken[a] | taken[b]));
        uint32_t bit = (uint32_t)((uint64_t)1 << colour);
        taken[a] |= bit;
        taken[b] |= bit;
        pairs->slot[pair] = colour;
        sizes[colour]++;
    }
}

// Starts each colour on a new batch. Fills `next` with its first slot.
static void open_batches(Pairs *pairs, int spare_body, const int sizes[COLOURS],
                         int next[COLOURS]) {
    PairBatch blank = {0};
    for (int lane = 0; lane < BATCH; lane++) {
        blank.a[lane] = blank.b[lane] = spare_body;
        blank.apart_x[lane] = 1000;
    }
    int count = 0;
    for (int colour = 0; colour < COLOURS && sizes[colour] > 0; colour++) {
        next[colour] = count * BATCH;
        for (int slot = 0; slot < sizes[colour]; slot += BATCH) {
            pairs->batches.items[count++] = blank;
        }
        pairs->batches.colour_ends[colour] = count;
    }
    pairs->batches.count = count;
}

bool pairs_find(Pairs *pairs, const Grid *grid, double ball_radius) {
    bool complete = list_neighbours(pairs, grid);
    int sizes[COLOURS + 1] = {0};
    int next[COLOURS] = {0};
    colour_pairs(pairs, grid, sizes);
    open_batches(pairs, grid->count, sizes, next);

    float close = (float)(CLOSE * ball_radius);
    int close_count = 0;
    for (int pair = 0; pair < pairs->count; pair++) {
        int colour = pairs->slot[pair];
        if (colour == COLOURS) {
            pairs->slot[pair] = -1;
            continue;
        }
        unsigned slot = pairs->slot[pair] = next[colour]++;
        PairBatch *batch = &pairs->batches.items[slot / BATCH];
        int a = batch->a[slot % BATCH] = pairs->owner[pair];
        int b = batch->b[slot % BATCH] = pairs->partner[pair];
        float dx = batch->apart_x[slot % BATCH] = grid->x[b] - grid->x[a];
        float dy = batch->apart_y[slot % BATCH] = grid->y[b] - grid->y[a];
        close_count += dx * dx + dy * dy < close * close;
    }
    pairs->close_count = close_count;
    return complete && sizes[COLOURS] == 0;
}

void pairs_keep(Pairs *pairs, const Grid *grid, double seconds) {
    float rate = (float)(1 / seconds);
    int count = 0;
    for (const PairBatch *batch = pairs->batches.items;
         batch < pairs->batches.items + pairs->batches.count; batch++) {
        for (int lane = 0; lane < BATCH; lane++) {
            pairs->kept.items[count] = (KeptContact){
                grid->ball[batch->a[lane]], grid->ball[batch->b[lane]], batch->support[lane] * rate,
                batch->grip[lane] * rate, batch->unrest[lane]};
            count += (batch->support[lane] > 0) | (batch->unrest[lane] > (float)LEAST_IMPACT);
        }
    }
    pairs->kept.count = count;
}

// Compares eight partners at a time, which is nearly always all that the owner has.
static inline int slot_if_owned(const Pairs *pairs, int owner, uint16_t partner) {
    typedef uint16_t Places __attribute__((vector_size(16)));
    typedef int8_t Bytes __attribute__((vector_size(8)));
    int end = pairs->first[owner + 1];
    for (int pair = pairs->first[owner]; pair < end; pair += 8) {
        Places partners;
        memcpy(&partners, pairs->partner + pair, sizeof partners);
        uint64_t matches = (uint64_t) __builtin_convertvector(partners == partner, Bytes);
        if (matches) {
            pair += __builtin_ctzll(matches) / 8;
            return pair < end ? pairs->slot[pair] : -1;
        }
    }
    return -1;
}

// A contact's impulses are the same whichever of its balls comes first.
void pairs_recall(Pairs *pairs, const Grid *grid, double seconds) {
    for (int i = 0; i < pairs->kept.count; i++) {
        const KeptContact *kept = &pairs->kept.items[i];
        int a = grid->place[kept->ball];
        int b = grid->place[kept->other];
        int earlier = a < b ? a : b;
        int later = a + b - earlier;
        int slot = slot_if_owned(pairs, earlier, later);
        slot = slot >= 0 ? slot : slot_if_owned(pairs, later, earlier); // across the table's end
        if (slot >= 0) {
            PairBatch *batch = &pairs->batches.items[slot / BATCH];
            batch->support[slot % BATCH] = kept->support * (float)seconds;
            batch->grip[slot % BATCH] = kept->grip * (float)seconds;
            batch->unrest[slot % BATCH] = kept->unrest;
        }
    }
}
