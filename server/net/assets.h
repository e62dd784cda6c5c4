// The viewer's files, built into the program.
#pragma once

#include "common/base/buffer.h"
#include "common/base/embedded.h"

typedef struct {
    const EmbeddedFile *file;
    const char *media_type;
    Buffer plain, gzipped;
    char etag[16];
} Asset;

// Release with assets_destroy.
Asset *assets_create(void);
void assets_destroy(Asset *assets);

// `path` has no leading slash. A file is compressed once, when it is first asked for. NULL if there
// is none.
const Asset *assets_find(Asset *assets, const char *path);
