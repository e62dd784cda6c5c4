// Files that hold keys: only their owner may read them.
#pragma once

#include "common/base/buffer.h"
#include "common/base/error.h"

// Makes the folder and its parents where they are missing.
bool private_folder_make(const char *path, Error *error);

// After a crash or a failure at any point, `path` holds the old content or the new, whole.
bool private_file_replace(const char *path, const Buffer *content, Error *error);
