#include "common/protocol/fields.h"

#include <string.h>

#include "common/base/text.h"
#include "common/base/vec2.h"

bool refuse_kind(const cJSON *json, const char *name, const char *wanted, Error *error) {
    if (cJSON_IsString(json)) {
        return refuse(error, ERROR_BAD_FIELD, "%s is the text \"%.60s\"; it must be %s", name,
                      json->valuestring, wanted);
    }
    if (cJSON_IsNumber(json)) {
        return refuse(error, ERROR_BAD_FIELD, "%s is %.15g; it must be %s", name, json->valuedouble,
                      wanted);
    }
    const char *given = !json                  ? "missing"
                        : cJSON_IsArray(json)  ? "an array"
                        : cJSON_IsObject(json) ? "an object"
                        : cJSON_IsNull(json)   ? "null"
                        : cJSON_IsTrue(json)   ? "true"
                                               : "false";
    return refuse(error, ERROR_BAD_FIELD, "%s is %s; it must be %s", name, given, wanted);
}

bool refuse_unknown_key(const char *key, const char *nearest, Error *error) {
    return refuse(error, ERROR_BAD_FIELD, "unknown key \"%.60s\"; the nearest known one is \"%s\"",
                  key, nearest);
}

// Callers stop at the first unknown or repeated key, so this never looks far.
bool check_not_repeated(const cJSON *object, const cJSON *member, Error *error) {
    return json_get(object, member->string) == member ||
           refuse(error, ERROR_BAD_FIELD, "the key \"%.60s\" is repeated", member->string);
}

bool read_number(const cJSON *json, const char *name, double min, double max, bool whole,
                 double *value, Error *error) {
    if (!cJSON_IsNumber(json) || (whole && json->valuedouble != floor(json->valuedouble))) {
        return refuse_kind(json, name, whole ? "a whole number" : "a number", error);
    }
    if (!(json->valuedouble >= min && json->valuedouble <= max)) {
        return refuse(error, ERROR_OUT_OF_RANGE, "%s is %.15g; it must be %.15g to %.15g", name,
                      json->valuedouble, min, max);
    }
    *value = json->valuedouble + 0.0; // -0 becomes 0, as it does when written
    return true;
}

static bool read_integer(const Field *field, const cJSON *json, int *integer, Error *error) {
    double value = 0;
    if (!read_number(json, field->name, field->min, field->max, true, &value, error)) {
        return false;
    }
    *integer = (int)value;
    return true;
}

static bool read_boolean(const Field *field, const cJSON *json, bool *value, Error *error) {
    if (!cJSON_IsBool(json)) {
        return refuse_kind(json, field->name, "true or false", error);
    }
    *value = cJSON_IsTrue(json);
    return true;
}

// Keys are read here, so a message never quotes the text.
static bool read_text(const Field *field, const cJSON *json, const char **text, Error *error) {
    if (!cJSON_IsString(json)) {
        return refuse_kind(json, field->name, "text", error);
    }
    size_t length = strlen(json->valuestring);
    if (field->max > 0 && (length < field->min || length > field->max)) {
        return refuse(error, ERROR_OUT_OF_RANGE, "%s is %zu bytes long; it must be %g to %g",
                      field->name, length, field->min, field->max);
    }
    *text = json->valuestring;
    return true;
}

static bool read_choice(const Field *field, const cJSON *json, int *choice, Error *error) {
    for (int i = 0; cJSON_IsString(json) && field->choices[i]; i++) {
        if (strcmp(json->valuestring, field->choices[i]) == 0) {
            *choice = i;
            return true;
        }
    }
    Buffer wanted = {0};
    for (int i = 0; field->choices[i]; i++) {
        const char *joint = i == 0 ? "" : field->choices[i + 1] ? ", " : " or ";
        buffer_printf(&wanted, "%s\"%s\"", joint, field->choices[i]);
    }
    refuse_kind(json, field->name, wanted.text, error);
    buffer_free(&wanted);
    return false;
}

static bool read_vector(const Field *field, const cJSON *json, Vec2 *vector, Error *error) {
    const cJSON *x = cJSON_GetArrayItem(json, 0);
    const cJSON *y = cJSON_GetArrayItem(json, 1);
    if (!cJSON_IsArray(json) || !cJSON_IsNumber(x) || !cJSON_IsNumber(y) || y->next) {
        return refuse_kind(json, field->name, "two numbers, as [x, y]", error);
    }
    *vector = (Vec2){x->valuedouble + 0.0, y->valuedouble + 0.0};
    // A sender that scales a vector to the limit may land a rounding error above it.
    if (!(vec2_length(*vector) <= field->max * (1 + 1e-9))) {
        return refuse(error, ERROR_OUT_OF_RANGE, "%s is %.10g in size; it must be at most %g",
                      field->name, vec2_length(*vector), field->max);
    }
    return true;
}

bool field_read(const Field *field, const cJSON *json, void *target, Error *error) {
    void *member = (char *)target + field->offset;
    switch (field->kind) {
    case FIELD_NUMBER:
        return read_number(json, field->name, field->min, field->max, false, member, error);
    case FIELD_INTEGER:
        return read_integer(field, json, member, error);
    case FIELD_BOOLEAN:
        return read_boolean(field, json, member, error);
    case FIELD_TEXT:
        return read_text(field, json, member, error);
    case FIELD_CHOICE:
        return read_choice(field, json, member, error);
    case FIELD_VECTOR:
        return read_vector(field, json, member, error);
    default:
        return field->read(json, member, error);
    }
}

static bool read_member(const Field *fields, const char *const *others, const cJSON *member,
                        void *target, Error *error) {
    for (const Field *field = fields; field && field->name; field++) {
        if (strcmp(member->string, field->name) == 0) {
            return field_read(field, member, target, error);
        }
    }
    for (const char *const *other = others; other && *other; other++) {
        if (strcmp(member->string, *other) == 0) {
            return true;
        }
    }
    Suggestion nearest = {.word = member->string};
    for (const Field *field = fields; field && field->name; field++) {
        suggestion_offer(&nearest, field->name);
    }
    for (const char *const *other = others; other && *other; other++) {
        suggestion_offer(&nearest, *other);
    }
    return refuse_unknown_key(member->string, nearest.best, error);
}

bool fields_read(const Field *fields, const char *const *others, const cJSON *object, void *target,
                 Error *error) {
    if (!cJSON_IsObject(object)) {
        return refuse_kind(object, "this", "an object", error);
    }
    for (const cJSON *member = object->child; member; member = member->next) {
        if (!check_not_repeated(object, member, error) ||
            !read_member(fields, others, member, target, error)) {
            return false;
        }
    }
    for (const Field *field = fields; field && field->name; field++) {
        if (field->required && !json_get(object, field->name)) {
            return refuse(error, ERROR_BAD_FIELD, "%s is missing", field->name);
        }
    }
    return true;
}

static cJSON *field_to_json(const Field *field, const void *member) {
    switch (field->kind) {
    case FIELD_INTEGER:
        return json_integer(*(const int *)member);
    case FIELD_BOOLEAN:
        return cJSON_CreateBool(*(const bool *)member);
    case FIELD_CHOICE:
        return json_text(field->choices[*(const int *)member]);
    default:
        return json_exact(*(const double *)member);
    }
}

cJSON *fields_to_json(const Field *fields, const void *source) {
    cJSON *object = cJSON_CreateObject();
    for (const Field *field = fields; field->name; field++) {
        json_add(object, field->name, field_to_json(field, (const char *)source + field->offset));
    }
    return object;
}
