#include "common/protocol/answer.h"

static cJSON *answer(const char *type, cJSON *id) {
    cJSON *message = json_message(type);
    if (id) {
        json_add(message, "id", id);
    }
    return message;
}

cJSON *ok_message(cJSON *id, int64_t tick, int64_t applied) {
    cJSON *message = answer("ok", id);
    json_add(message, "tick", json_integer(tick));
    json_add(message, "applied", json_integer(applied));
    return message;
}

cJSON *error_message(cJSON *id, const Error *error) {
    cJSON *message = answer("error", id);
    json_add(message, "code", json_text(error_code_name(error->code)));
    json_add(message, "message", json_text(error->message));
    return message;
}
