// A budget that refills at a steady rate: commands a second, or a player's energy.
#pragma once

#include <stdbool.h>

typedef struct {
    double rate;  // a second
    double depth; // the most that it holds
} BucketSize;

// A zeroed bucket has been filling since the clock's start.
typedef struct {
    double level;
    double time; // s, when `level` was right
} Bucket;

static inline double bucket_level(const Bucket *bucket, BucketSize size, double now) {
    double level = bucket->level + (now - bucket->time) * size.rate;
    return level < size.depth ? level : size.depth;
}

// Takes all of `cost` or nothing.
static inline bool bucket_take(Bucket *bucket, BucketSize size, double cost, double now) {
    double level = bucket_level(bucket, size, now);
    if (level < cost) {
        return false;
    }
    *bucket = (Bucket){level - cost, now};
    return true;
}
