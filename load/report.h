// What the crowd saw.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "load/plan.h"

// Start from `(Samples){0}`.
typedef struct {
    double *values;
    size_t count, capacity;
} Samples;

void samples_add(Samples *samples, double value);

typedef struct {
    double seconds; // measured
    double joining_seconds;
    int joined;
    uint64_t frames, frame_bytes;
    uint64_t kicks;
    Samples frame_rates, tick_rates; // a second, one for each connection
    Samples latencies;               // ms from sending a kick to the first frame that shows it
    int failed, dropped, refused;    // connections, connections, commands
    Error first_error;
} Report;

static inline int report_errors(const Report *report) {
    return report->failed + report->dropped + report->refused;
}

// Keeps the first cause that it is given.
void report_note_cause(Report *report, const char *cause);

// Both sort the samples.
void report_print_text(Report *report);
void report_print_json(Report *report);

void report_free(Report *report);
