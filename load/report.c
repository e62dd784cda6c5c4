#include "load/report.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/protocol/json.h"

typedef struct {
    double min, p50, p99, max;
} Spread;

void samples_add(Samples *samples, double value) {
    samples->values =
        reserve(samples->values, &samples->capacity, samples->count + 1, sizeof value);
    samples->values[samples->count++] = value;
}

static int compare_numbers(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double percentile(const Samples *sorted, double share) {
    return sorted->values[(size_t)fmax(ceil(share * sorted->count), 1) - 1];
}

// Of at least one sample.
static Spread spread_of(Samples *samples) {
    qsort(samples->values, samples->count, sizeof *samples->values, compare_numbers);
    return (Spread){percentile(samples, 0), percentile(samples, 0.5), percentile(samples, 0.99),
                    percentile(samples, 1)};
}

static double mean_frame_size(const Report *report) {
    return report->frames ? (double)report->frame_bytes / report->frames : 0;
}

static void print_rate(const char *label, Samples *rates) {
    if (rates->count > 0) {
        Spread spread = spread_of(rates);
        printf("%-14s %.1f a second; the slowest %.1f\n", label, spread.p50, spread.min);
    }
}

void report_print_text(Report *report) {
    printf("Joined         %d in %.2f s\n", report->joined, report->joining_seconds);
    printf("Frames         %llu in %.1f s, of %.0f bytes on average\n",
           (unsigned long long)report->frames, report->seconds, mean_frame_size(report));
    print_rate("Frame rate", &report->frame_rates);
    print_rate("Tick rate", &report->tick_rates);
    if (report->latencies.count > 0) {
        Spread ms = spread_of(&report->latencies);
        printf("Kick to frame  latency p50 %.1f ms, p99 %.1f ms, max %.1f ms, over %zu kicks\n",
               ms.p50, ms.p99, ms.max, report->latencies.count);
    }
    printf("Errors         %d", report_errors(report));
    if (report_errors(report) > 0) {
        const char *message = report->first_error.message;
        char printable[sizeof report->first_error.message];
        text_copy_printable(printable, sizeof printable, message, strlen(message));
        printf(": %d could not join, %d dropped, %d commands refused. The first: %s",
               report->failed, report->dropped, report->refused, printable);
    }
    putchar('\n');
}

static cJSON *spread_to_json(Samples *samples) {
    if (samples->count == 0) {
        return cJSON_CreateNull();
    }
    Spread spread = spread_of(samples);
    cJSON *json = cJSON_CreateObject();
    json_add(json, "min", json_rounded(spread.min, 2));
    json_add(json, "p50", json_rounded(spread.p50, 2));
    json_add(json, "p99", json_rounded(spread.p99, 2));
    json_add(json, "max", json_rounded(spread.max, 2));
    return json;
}

void report_print_json(Report *report) {
    cJSON *json = cJSON_CreateObject();
    json_add(json, "joined", json_integer(report->joined));
    json_add(json, "joining_seconds", json_rounded(report->joining_seconds, 3));
    json_add(json, "seconds", json_rounded(report->seconds, 3));
    json_add(json, "frames", json_integer((int64_t)report->frames));
    json_add(json, "frame_bytes", json_rounded(mean_frame_size(report), 0));
    json_add(json, "frame_rate", spread_to_json(&report->frame_rates));
    json_add(json, "tick_rate", spread_to_json(&report->tick_rates));
    json_add(json, "kicks", json_integer((int64_t)report->kicks));
    json_add(json, "latency_ms", spread_to_json(&report->latencies));
    json_add(json, "errors", json_integer(report_errors(report)));
    json_add(json, "first_error",
             json_text(report_errors(report) ? report->first_error.message : NULL));
    Buffer text = {0};
    json_finish(json, &text);
    puts(text.text);
    buffer_free(&text);
}

void report_free(Report *report) {
    free(report->frame_rates.values);
    free(report->tick_rates.values);
    free(report->latencies.values);
}

void report_note_cause(Report *report, const char *cause) {
    if (report->first_error.code == ERROR_NONE) {
        refuse(&report->first_error, ERROR_IO, "%s", cause);
    }
}
