#include "tests/bench/physics/overlap.h"

#include "server/sim/locator.h"

void overlaps_add(Overlaps *overlaps, const Vec2 *centres, int count, double radius) {
    Locator earlier = locator_create(count);
    locator_begin(&earlier, count, 2.02 * radius);
    for (int i = 0; i < count; i++) {
        Nearby nearby;
        locator_find(&earlier, centres[i], &nearby);
        for (int k = 0; k < nearby.count; k++) {
            double distance = vec2_length(vec2_sub(centres[i], centres[nearby.balls[k]]));
            double overlap = fmax(2 - distance / radius, 0);
            overlaps->bins[(int)ceil(overlap / OVERLAP_STEP)]++;
            overlaps->deepest = fmax(overlaps->deepest, overlap);
        }
        overlaps->pairs += nearby.count;
        locator_add(&earlier, i, centres[i]);
    }
    locator_free(&earlier);
}

double overlaps_percentile(const Overlaps *overlaps, double percent) {
    int bin = 0;
    for (long seen = overlaps->bins[0]; 100.0 * (double)seen < percent * (double)overlaps->pairs;) {
        seen += overlaps->bins[++bin];
    }
    return bin * OVERLAP_STEP;
}
