#include "server/net/assets.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

#include "common/base/memory.h"

#define GZIP_WINDOW_BITS (MAX_WBITS + 16) // 16 asks for gzip's wrapper

extern const EmbeddedFile WEB_FILES[];

static const char *media_type_of(const char *path) {
    static const struct {
        const char *ending, *type;
    } TYPES[] = {
        {".html", "text/html; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".json", "application/json"},
        {".svg", "image/svg+xml"},
        {".png", "image/png"},
    };
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending && i < COUNT_OF(TYPES); i++) {
        if (strcmp(ending, TYPES[i].ending) == 0) {
            return TYPES[i].type;
        }
    }
    return "application/octet-stream";
}

static void prepare(Asset *asset) {
    const EmbeddedFile *file = asset->file;
    z_stream stream = {.next_in = (const Bytef *)file->bytes, .avail_in = file->size};
    deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, GZIP_WINDOW_BITS, MAX_MEM_LEVEL,
                 Z_DEFAULT_STRATEGY);
    stream.avail_out = deflateBound(&stream, file->size);
    stream.next_out = (Bytef *)buffer_open(&asset->gzipped, stream.avail_out);
    deflate(&stream, Z_FINISH);
    buffer_close(&asset->gzipped, (char *)stream.next_out);
    // For gzip this is the content's CRC-32. A weak tag stands for both encodings.
    snprintf(asset->etag, sizeof asset->etag, "W/\"%08x\"", (unsigned)stream.adler);
    deflateEnd(&stream);
    asset->media_type = media_type_of(file->path);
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
