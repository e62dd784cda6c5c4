#include "client/net/members.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/text.h"

#define UNKNOWN_COLOR 0xcccccc

static const char *string_of(const cJSON *object, const char *name) {
    const char *text = cJSON_GetStringValue(json_get(object, name));
    return text ? text : "";
}

double item_number(const cJSON *item, double min, double max, double absent) {
    return cJSON_IsNumber(item) ? clamp(item->valuedouble, min, max) : absent;
}

double member_number(const cJSON *object, const char *name, double min, double max, double absent) {
    return item_number(json_get(object, name), min, max, absent);
}

double member_quantity(const cJSON *object, const char *name) {
    return member_number(object, name, -LARGEST_QUANTITY, LARGEST_QUANTITY, 0);
}

int member_count(const cJSON *object, const char *name) {
    return (int)member_number(object, name, 0, INT_MAX, 0);
}

bool member_flag(const cJSON *object, const char *name) {
    return cJSON_IsTrue(json_get(object, name));
}

bool member_is(const cJSON *object, const char *name, const char *text) {
    return strcmp(string_of(object, name), text) == 0;
}

void member_text(const cJSON *object, const char *name, char *out, size_t size) {
    const char *text = string_of(object, name);
    text_copy_printable(out, size, text, strlen(text));
}

void member_name(const cJSON *object, char out[NAME_SIZE]) {
    text_copy_name(out, NAME_SIZE, string_of(object, "name"), NAME_CHARACTERS);
}

Rgb member_color(const cJSON *object) {
    const char *text = string_of(object, "color");
    bool valid = text[0] == '#' && strspn(text + 1, "0123456789abcdefABCDEF") == 6;
    return valid ? (Rgb)strtoul(text + 1, NULL, 16) : UNKNOWN_COLOR;
}

int member_ball(const cJSON *object) {
    return (int)member_number(object, "ball", 0, MAX_BALLS, 0) - 1;
}
