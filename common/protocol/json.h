// cJSON made strict on the way in and exact on the way out.
#pragma once

#include <cjson/cJSON.h>

#include "common/base/buffer.h"
#include "common/base/error.h"

#define JSON_MAX_DEPTH 16

// Parses one value from `length` bytes followed by a NUL. Refuses what cJSON lets through: junk at
// the end, invalid UTF-8, malformed numbers, and nesting past JSON_MAX_DEPTH. On failure it returns
// NULL and, unless `offset` is NULL, says where.
cJSON *json_parse(const char *text, size_t length, size_t *offset, Error *error);

// Reads and parses a file of at most `limit` bytes, with or without a byte-order mark. A syntax
// error gives FILE:LINE:COLUMN and the offending line.
cJSON *json_read_file(const char *path, size_t limit, Error *error);

// A member by its exact name, or NULL.
static inline const cJSON *json_get(const cJSON *object, const char *name) {
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

// Numbers that read back as the same double, or are rounded to `decimals` places.
cJSON *json_exact(double value);
cJSON *json_rounded(double value, int decimals);

// `name` must outlive the object, as a literal does.
void json_add(cJSON *object, const char *name, cJSON *item);

// An object with its "type" member.
cJSON *json_message(const char *type);

// Adds the compact text of `json` to `text`, then deletes `json`.
void json_finish(cJSON *json, Buffer *text);
