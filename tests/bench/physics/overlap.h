// How far balls sink into each other over a run, as a share of the radius.
#pragma once

#include "common/base/vec2.h"

#define OVERLAP_STEP 0.0001
#define OVERLAP_BINS 20001

// Counts every pair closer than 2.02 radii at the end of a tick; a gap counts as no overlap.
typedef struct {
    long bins[OVERLAP_BINS];
    long pairs;
    double deepest;
} Overlaps;

void overlaps_add(Overlaps *overlaps, const Vec2 *centres, int count, double radius);
double overlaps_percentile(const Overlaps *overlaps, double percent);
