#include "server/store/private_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/memory.h"

bool private_folder_make(const char *path, Error *error) {
    size_t length = strlen(path);
    char *part = allocate(length + 1, 1);
    int failure = 0;
    for (size_t end = 1; end <= length && !failure; end++) {
        part[end - 1] = path[end - 1];
        bool is_whole_name = path[end] == '/' || end == length;
        if (is_whole_name && mkdir(part, S_IRWXU) != 0 && errno != EEXIST) {
            failure = errno;
        }
    }
    free(part);
    return !failure || refuse(error, ERROR_IO, "%s: %s", path, strerror(failure));
}

// Returns 0, or why it failed as an errno.
static int write_durably(const char *path, const Buffer *content) {
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0) {
        return errno;
    }
    int failure = 0;
    for (size_t done = 0; done < content->length && !failure;) {
        ssize_t written = write(file, content->text + done, content->length - done);
        failure = written < 0 ? errno : 0;
        done += written;
    }
    if (!failure && fdatasync(file) != 0) {
        failure = errno;
    }
    close(file);
    return failure;
}

bool private_file_replace(const char *path, const Buffer *content, Error *error) {
    Buffer draft = {0};
    buffer_printf(&draft, "%s.tmp", path);
    unlink(draft.text); // a crash may have left one
    int failure = write_durably(draft.text, content);
    if (!failure && rename(draft.text, path) != 0) {
        failure = errno;
    }
    if (failure) {
        unlink(draft.text);
    }
    buffer_free(&draft);
    return !failure || refuse(error, ERROR_IO, "%s: %s", path, strerror(failure));
}
