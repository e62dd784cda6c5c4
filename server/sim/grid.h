// The balls sorted by the square cell that each one's anchor is in, so that neighbours sit together
// in memory. Rows of cells are wound round a table whose size follows the number of balls; distant
// cells may share an entry, which costs a few comparisons and nothing else.
#pragma once

#include <stdint.h>

#include "common/base/vec2.h"

typedef struct {
    float x, y;
} Anchor;

typedef struct {
    int count;
    unsigned mask;   // the table's size, less one
    unsigned stride; // entries from a cell to the one above it
    double cell;     // m
    double per_cell; // 1/m

    // A run of cells may pass the table's end. `first`, `x` and `y` go on there for a second lap,
    // in which ball i is at place count + i.
    uint16_t *first; // by entry: the place of its first ball
    float *x, *y;    // by place: the anchor
    uint16_t *ball;  // by place: the ball's index in the world
    uint16_t *place; // by ball
    uint16_t *entry; // by ball
} Grid;

// The places from `begin` up to `end`, which may be in the second lap.
typedef struct {
    int begin, end;
} Span;

// The most cells that a span can cover.
#define MAX_SPAN 8

Grid grid_create(int count);
void grid_free(Grid *grid);

// `anchors` is in the world's order.
void grid_sort(Grid *grid, const Anchor *anchors, double cell);

static inline unsigned grid_line(const Grid *grid, double coordinate) {
    return (unsigned)(int)(coordinate * grid->per_cell + 0x1p24); // the offset makes it round down
}

static inline unsigned grid_entry(const Grid *grid, unsigned column, unsigned row) {
    return (column + row * grid->stride) & grid->mask;
}

static inline Span grid_span(const Grid *grid, unsigned entry, unsigned cells) {
    return (Span){grid->first[entry], grid->first[entry + cells]};
}

static inline int grid_first_lap(const Grid *grid, int place) {
    return place < grid->count ? place : place - grid->count;
}

static inline Vec2 grid_anchor(const Grid *grid, int place) {
    return (Vec2){grid->x[place], grid->y[place]};
}
