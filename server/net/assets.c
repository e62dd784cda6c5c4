#include "server/net/assets.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

#include "common/base/memory.h"

#define GZIP_WINDOW_BITS (MAX_WBITS + 16) // 16 asks for gzip's wrapper

extern const EmbeddedFile WEB_FILES[];

typedef struct {
    const char *ending, *media_type;
    bool has_comments;
} FileKind;

static const FileKind *kind_of(const char *path) {
    static const FileKind KINDS[] = {
        {".html", "text/html; charset=utf-8"},
        {".js", "text/javascript", .has_comments = true}, // a module is always UTF-8
        {".css", "text/css; charset=utf-8", .has_comments = true},
        {".json", "application/json"},
        {".svg", "image/svg+xml"},
        {".png", "image/png"},
        {NULL, "application/octet-stream"},
    };
    const char *ending = strrchr(path, '.');
    const FileKind *kind = KINDS;
    while (kind->ending && !(ending && strcmp(ending, kind->ending) == 0)) {
        kind++;
    }
    return kind;
}

// Where the comment that opens `line` ends; `line` itself if none does.
static const char *skip_comment(const char *line) {
    const char *start = line + strspn(line, " ");
    const char *close = strncmp(start, "/*", 2) == 0 ? strstr(start + 2, "*/") : NULL;
    return close ? close + 2 : strncmp(start, "//", 2) == 0 ? strchrnul(start, '\n') : line;
}

// Comments, with the types in them, are a fifth of the compressed page. Only those that open a line
// go, which needs no parser; and every line keeps its number, so that a stack trace fits the
// source.
static void add_without_comments(Buffer *out, const char *source) {
    for (const char *at = source; *at;) {
        for (const char *code = skip_comment(at); at < code; at++) {
            buffer_add(out, *at == '\n' ? "\n" : "");
        }
        size_t length = strcspn(at, "\n");
        length += at[length] == '\n';
        buffer_add_bytes(out, at, length);
        at += length;
    }
}

// Returns the CRC-32 of `plain`.
static uint32_t add_gzipped(Buffer *out, const Buffer *plain) {
    z_stream stream = {.next_in = (const Bytef *)plain->text, .avail_in = plain->length};
    deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, GZIP_WINDOW_BITS, MAX_MEM_LEVEL,
                 Z_DEFAULT_STRATEGY);
    stream.avail_out = deflateBound(&stream, plain->length);
    stream.next_out = (Bytef *)buffer_open(out, stream.avail_out);
    deflate(&stream, Z_FINISH);
    buffer_close(out, (char *)stream.next_out);
    deflateEnd(&stream);
    return stream.adler;
}

static void prepare(Asset *asset) {
    const FileKind *kind = kind_of(asset->file->path);
    asset->media_type = kind->media_type;
    buffer_clear(&asset->plain);
    if (kind->has_comments) {
        add_without_comments(&asset->plain, asset->file->bytes);
    } else {
        buffer_add_bytes(&asset->plain, asset->file->bytes, asset->file->size);
    }
    // A weak tag stands for both encodings.
    uint32_t checksum = add_gzipped(&asset->gzipped, &asset->plain);
    snprintf(asset->etag, sizeof asset->etag, "W/\"%08x\"", checksum);
}

Asset *assets_create(void) {
    size_t count = 0;
    while (WEB_FILES[count].path) {
        count++;
    }
    Asset *assets = allocate(count + 1, sizeof *assets);
    for (size_t i = 0; i < count; i++) {
        assets[i].file = &WEB_FILES[i];
    }
    return assets;
}

void assets_destroy(Asset *assets) {
    for (Asset *asset = assets; asset->file; asset++) {
        buffer_free(&asset->plain);
        buffer_free(&asset->gzipped);
    }
    free(assets);
}

const Asset *assets_find(Asset *assets, const char *path) {
    for (Asset *asset = assets; asset->file; asset++) {
        if (strcmp(asset->file->path, path) == 0) {
            if (!asset->media_type) {
                prepare(asset);
            }
            return asset;
        }
    }
    return NULL;
}
