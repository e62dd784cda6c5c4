#include "server/host/metrics.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static const struct {
    double seconds;
    const char *label;
} TICK_BUCKETS[TICK_BUCKET_COUNT] = {
    {0.00005, "0.00005"}, {0.0002, "0.0002"}, {0.001, "0.001"},
    {0.004, "0.004"},     {0.008, "0.008"},   {0.0167, "0.0167"},
    {0.05, "0.05"},       {0.2, "0.2"},       {INFINITY, "+Inf"},
};

void metrics_count_ticks(Metrics *metrics, int64_t ticks, double seconds) {
    int bucket = 0;
    while (seconds / ticks > TICK_BUCKETS[bucket].seconds) {
        bucket++;
    }
    metrics->ticks[bucket] += ticks;
    metrics->tick_nanoseconds += (uint64_t)(seconds * 1e9);
}

static void describe(Buffer *text, const char *name, const char *type, const char *help) {
    buffer_printf(text, "# HELP heptagon_%s %s\n# TYPE heptagon_%s %s\n", name, help, name, type);
}

void metric_write(Buffer *text, const char *name, const char *help, uint64_t value) {
    describe(text, name, strstr(name, "_total") ? "counter" : "gauge", help);
    buffer_printf(text, "heptagon_%s %" PRIu64 "\n", name, value);
}

void metrics_write(const Metrics *metrics, Buffer *text) {
    describe(text, "tick_seconds", "histogram", "Time to step a room and encode its frames");
    uint64_t ticks = 0;
    for (int i = 0; i < TICK_BUCKET_COUNT; i++) {
        ticks += metrics->ticks[i];
        buffer_printf(text, "heptagon_tick_seconds_bucket{le=\"%s\"} %" PRIu64 "\n",
                      TICK_BUCKETS[i].label, ticks);
    }
    buffer_printf(text, "heptagon_tick_seconds_sum %.6f\n", metrics->tick_nanoseconds * 1e-9);
    buffer_printf(text, "heptagon_tick_seconds_count %" PRIu64 "\n", ticks);

    describe(text, "refusals_total", "counter", "Commands and connections refused, by error code");
    for (int code = ERROR_NONE + 1; code < ERROR_CODE_COUNT; code++) {
        buffer_printf(text, "heptagon_refusals_total{code=\"%s\"} %" PRIu64 "\n",
                      error_code_name(code), (uint64_t)metrics->refusals[code]);
    }
}
