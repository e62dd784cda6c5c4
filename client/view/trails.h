// Where the balls have lately been. A crowd is sampled, so that the cost has a bound.
#pragma once

#include "client/view/camera.h"

#define MAX_TRAILS 150
#define MAX_TRAIL_LENGTH 90
#define TRAIL_POINTS 3600 // in all trails together

// Start from zero.
typedef struct {
    int count;  // of trails
    int stride; // trail i follows ball i × stride
    int length; // the samples that each can hold

    int64_t taken; // samples so far; the arrays are rings of `length`
    Vec2 places[TRAIL_POINTS];
    Vec2 wall_turns[MAX_TRAIL_LENGTH]; // the cosine and sine of minus the wall's angle
    double time;                       // of the newest sample
    int64_t epoch;
    int ball_count;
} Trails;

void trails_record(Trails *trails, const Snapshot *world);

// Writes one trail in pixels, from its tail to its ball, and returns how many points that is. In
// the `rotating` frame each point is where the walls saw it, which is what makes trails curve.
int trails_trace(const Trails *trails, int trail, const Snapshot *world, const Camera *camera,
                 bool rotating, Vec2 points[MAX_TRAIL_LENGTH + 1]);
