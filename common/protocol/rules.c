#include "common/protocol/rules.h"

static const char *const GUEST_RIGHTS[] = {"watch", "kick", "pull", NULL};

const Field RULES_FIELDS[] = {
    {FIELD(Rules, locked, FIELD_BOOLEAN)},
    {FIELD(Rules, guests, FIELD_CHOICE), .choices = GUEST_RIGHTS},
    {FIELD(Rules, idle_demo, FIELD_INTEGER), .min = 0, .max = 86400},
    {0},
};

bool rules_update(Rules *rules, const cJSON *json, Error *error) {
    return fields_read(RULES_FIELDS, NULL, json, rules, error);
}

cJSON *rules_to_json(const Rules *rules) {
    return fields_to_json(RULES_FIELDS, rules);
}
