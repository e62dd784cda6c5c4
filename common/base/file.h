#pragma once

#include "common/base/buffer.h"
#include "common/base/error.h"

// Adds a whole file or pipe to `content`. One of over `limit` bytes is refused once that many are
// read. The message starts with the path.
bool file_read(const char *path, size_t limit, Buffer *content, Error *error);
