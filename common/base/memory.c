#include "common/base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *or_abort(void *memory) {
    if (!memory) {
        fputs("out of memory\n", stderr);
        abort();
    }
    return memory;
}

void *allocate(size_t count, size_t size) {
    return or_abort(calloc(count ? count : 1, size));
}

void *allocate_aligned(size_t count, size_t size) {
    enum {
        CACHE_LINE = 64
    };
    size_t bytes = (count * size / CACHE_LINE + 1) * CACHE_LINE;
    return memset(or_abort(aligned_alloc(CACHE_LINE, bytes)), 0, bytes);
}

void *reallocate(void *items, size_t count, size_t size) {
    return or_abort(reallocarray(items, count ? count : 1, size));
}

void *duplicate(const void *items, size_t count, size_t size) {
    void *copy = reallocate(NULL, count, size);
    return count ? memcpy(copy, items, count * size) : copy;
}

void *reserve(void *items, size_t *capacity, size_t count, size_t size) {
    if (count <= *capacity) {
        return items;
    }
    *capacity = count > 2 * *capacity ? count : 2 * *capacity;
    return reallocate(items, *capacity, size);
}
