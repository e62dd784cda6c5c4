#include "common/base/file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

bool file_read(const char *path, size_t limit, Buffer *content, Error *error) {
    enum {
        CHUNK = 1 << 16
    };
    FILE *file = fopen(path, "rbe");
    if (!file) {
        return refuse(error, ERROR_IO, "%s: %s", path, strerror(errno));
    }
    size_t got;
    do {
        char *at = buffer_open(content, CHUNK);
        got = fread(at, 1, CHUNK, file);
        buffer_close(content, at + got);
    } while (got == CHUNK && content->length <= limit);
    int failure = ferror(file) ? errno : 0;
    fclose(file);

    if (failure) {
        return refuse(error, ERROR_IO, "%s: %s", path, strerror(failure));
    }
    if (content->length > limit) {
        return refuse(error, ERROR_TOO_LARGE, "%s: the file is over the limit of %zu MiB", path,
                      limit >> 20);
    }
    return true;
}
