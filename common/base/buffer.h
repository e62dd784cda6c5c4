// Growing text. Start from `(Buffer){0}`; `text` is NUL-terminated after any addition.
#pragma once

#include <stddef.h>

typedef struct {
    char *text;
    size_t length;
    size_t capacity;
} Buffer;

void buffer_add(Buffer *buffer, const char *text);
void buffer_add_bytes(Buffer *buffer, const void *bytes, size_t length);
void buffer_printf(Buffer *buffer, const char *format, ...) __attribute__((format(printf, 2, 3)));

// For hot loops: write up to `most` bytes at the returned address, then say where they end.
char *buffer_open(Buffer *buffer, size_t most);
void buffer_close(Buffer *buffer, char *end);

// Empties the text and keeps the memory.
void buffer_clear(Buffer *buffer);
void buffer_free(Buffer *buffer);
