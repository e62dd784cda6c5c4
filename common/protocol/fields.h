// The members of a JSON object, declared as a table that checks them, fills a struct, writes it
// back and gives its schema.
#pragma once

#include <stddef.h>

#include "common/protocol/json.h"

typedef enum {
    FIELD_NUMBER,  // double, from `min` to `max`
    FIELD_INTEGER, // int, from `min` to `max`
    FIELD_BOOLEAN, // bool
    FIELD_TEXT,    // const char *, into the JSON; `min` to `max` bytes if there is a `max`
    FIELD_CHOICE,  // an enum, in the order of `choices`
    FIELD_VECTOR,  // Vec2 from [x, y], at most `max` in size
    FIELD_CUSTOM,  // by `read`
} FieldKind;

// A table of these ends with a row whose name is NULL.
typedef struct {
    const char *name;
    size_t offset;
    FieldKind kind;
    bool required;
    double min, max;
    const char *const *choices; // ends with NULL
    bool (*read)(const cJSON *json, void *member, Error *error);
    const char *schema; // where the schema of a FIELD_CUSTOM is
} Field;

#define FIELD(Struct, member, field_kind)                                                          \
    .name = #member, .offset = offsetof(Struct, member), .kind = (field_kind)

// Sets the members of `target` that `object` names, and refuses unknown and repeated keys.
// `fields` may be NULL. `others`, which ends with NULL or is NULL, lists keys that the caller
// reads.
bool fields_read(const Field *fields, const char *const *others, const cJSON *object, void *target,
                 Error *error);
bool field_read(const Field *field, const cJSON *json, void *target, Error *error);

// Numbers, integers, booleans and choices only; with every digit.
cJSON *fields_to_json(const Field *fields, const void *source);

// The checks behind those, for readers with tables of their own. `name` is for the message.
bool read_number(const cJSON *json, const char *name, double min, double max, bool whole,
                 double *value, Error *error);
bool refuse_kind(const cJSON *json, const char *name, const char *wanted, Error *error);
bool refuse_unknown_key(const char *key, const char *nearest, Error *error);
bool check_not_repeated(const cJSON *object, const cJSON *member, Error *error);
