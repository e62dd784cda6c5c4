// cJSON made strict on the way in and exact on the way out.
#pragma once

#include <cjson/cJSON.h>
#include <stdint.h>

#include "common/base/buffer.h"
#include "common/base/error.h"

#define JSON_MAX_DEPTH 16
#define JSON_MAX_VALUES 1000000 // a saved room of 20,000 balls holds under half of that

// Parses one value from `length` bytes followed by a NUL. Refuses what cJSON lets through: junk at
// the end, invalid UTF-8, malformed numbers, and text past the limits above. On failure it returns
// NULL and, unless `offset` is NULL, says where.
cJSON *json_parse(const char *text, size_t length, size_t *offset, Error *error);
cJSON *json_parse_to_depth(const char *text, size_t length, int max_depth, size_t *offset,
                           Error *error);

// Reads and parses a file of at most `limit` bytes, with or without a byte-order mark. A syntax
// error gives FILE:LINE:COLUMN and the offending line.
cJSON *json_read_file(const char *path, size_t limit, Error *error);

// For JSON Lines: the length of the byte-order mark that `file` starts with, or 0, and json_parse
// with the errors of json_read_file, for text that starts at `line`.
size_t json_mark_length(const char *file);
cJSON *json_parse_in_file(const char *path, size_t line, const char *text, size_t length,
                          Error *error);

// A member by its exact name, or NULL.
static inline const cJSON *json_get(const cJSON *object, const char *name) {
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

// Numbers that read back as the same double, or are rounded to `decimals` places.
cJSON *json_exact(double value);
cJSON *json_rounded(double value, int decimals);
cJSON *json_integer(int64_t value);

// A string, or null for NULL.
cJSON *json_text(const char *text);

// `name` must outlive the object, as a literal does.
void json_add(cJSON *object, const char *name, cJSON *item);

// Returns `item`.
cJSON *json_append(cJSON *array, cJSON *item);

// An object with its "type" member.
cJSON *json_message(const char *type);

// Adds the compact text of `json` to `text`, then deletes `json`.
void json_finish(cJSON *json, Buffer *text);

// The value of a `name=value` in an address or on a command line, where text has no quotes.
cJSON *json_from_word(const char *word);
