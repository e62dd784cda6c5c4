// A file built into a program by heptagon_embed (cmake/Embed.cmake).
#pragma once

#include <stddef.h>

// A table of these ends with a row whose path is NULL.
typedef struct {
    const char *path;  // from the embedded folder, such as "js/main.js"
    const char *bytes; // followed by a NUL
    size_t size;
} EmbeddedFile;
