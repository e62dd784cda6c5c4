// Allocation that never returns NULL. Every input is bounded, so running out of memory is the
// machine's fault, and ends the process.
#pragma once

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// Zeroed room for `count` items. Release with free().
void *allocate(size_t count, size_t size) __attribute__((returns_nonnull));
// The same, starting on a cache line, for items that vector code loads whole.
void *allocate_aligned(size_t count, size_t size) __attribute__((returns_nonnull));
void *reallocate(void *items, size_t count, size_t size) __attribute__((returns_nonnull));
void *duplicate(const void *items, size_t count, size_t size) __attribute__((returns_nonnull));

// Returns `items` with room for at least `count`, doubling `*capacity` as needed.
void *reserve(void *items, size_t *capacity, size_t count, size_t size);
