// Counters that workers add to, and Prometheus's text format.
#pragma once

#include <stdatomic.h>
#include <stdint.h>

#include "common/base/buffer.h"
#include "common/base/error.h"

#define TICK_BUCKET_COUNT 9

// Any thread.
typedef struct {
    _Atomic uint64_t ticks[TICK_BUCKET_COUNT]; // by how long each took
    _Atomic uint64_t tick_nanoseconds;
    _Atomic uint64_t refusals[ERROR_CODE_COUNT];
} Metrics;

void metrics_count_ticks(Metrics *metrics, int64_t ticks, double seconds);
void metrics_write(const Metrics *metrics, Buffer *text);

// `name` lacks the product's prefix. One that ends in "_total" is a counter, and any other a gauge.
void metric_write(Buffer *text, const char *name, const char *help, uint64_t value);
