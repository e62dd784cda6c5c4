// What heptagon-sim prints on stdout.
#pragma once

#include "server/room/events.h"

typedef enum {
    FORMAT_SUMMARY,
    FORMAT_CSV,
    FORMAT_JSONL
} ReportFormat;

extern const char *const REPORT_FORMATS[];

// Set `format`, and zero the rest.
typedef struct {
    ReportFormat format;
    int64_t frames;
    Settings described; // by the recording's last `scene` line
    ImpactLog impacts;
    Buffer body, text;
} Report;

// Call after each tick, whether or not it is printed.
void report_note_tick(Report *report, World *world, int64_t tick);

void report_state(Report *report, World *world, int64_t tick, int64_t epoch);
void report_finish(Report *report, World *world, int64_t tick);
void report_free(Report *report);
