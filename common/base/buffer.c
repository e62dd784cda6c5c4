#include "common/base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"

char *buffer_open(Buffer *buffer, size_t most) {
    buffer->text = reserve(buffer->text, &buffer->capacity, buffer->length + most + 1, 1);
    return buffer->text + buffer->length;
}

void buffer_close(Buffer *buffer, char *end) {
    *end = '\0';
    buffer->length = end - buffer->text;
}

void buffer_add_bytes(Buffer *buffer, const void *bytes, size_t length) {
    buffer_close(buffer, mempcpy(buffer_open(buffer, length), bytes, length));
}

void buffer_add(Buffer *buffer, const char *text) {
    buffer_add_bytes(buffer, text, strlen(text));
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);

    char *at = buffer_open(buffer, length);
    va_start(arguments, format);
    vsnprintf(at, length + 1, format, arguments);
    va_end(arguments);
    buffer_close(buffer, at + length);
}

void buffer_clear(Buffer *buffer) {
    buffer->length = 0;
    buffer_add(buffer, "");
}

void buffer_free(Buffer *buffer) {
    free(buffer->text);
    *buffer = (Buffer){0};
}
