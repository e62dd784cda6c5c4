// What the client's unit tests share.
#pragma once

#include <stdlib.h>
#include <string.h>

#include "client/net/message.h"
#include "common/base/buffer.h"
#include "common/base/memory.h"
#include "tests/unit/unit.h"

// These tests write JSON with single quotes, which C need not escape. The caller frees the result.
static inline char *requote(const char *text) {
    char *json = duplicate(text, strlen(text) + 1, 1);
    for (char *quote = json; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    return json;
}

static inline bool try_read(const char *text, Message *message, Error *error) {
    char *json = requote(text);
    bool read = message_read(json, strlen(json), message, error);
    free(json);
    return read;
}

static inline Message must_read(const char *text) {
    Message message;
    Error error;
    if (!try_read(text, &message, &error)) {
        fail_msg("%s: %s", text, error.message);
    }
    return message;
}

// Deletes `command`.
static inline void assert_command(cJSON *command, const char *expected) {
    assert_non_null(command);
    Buffer text = {0};
    json_finish(command, &text);
    char *json = requote(expected);
    assert_string_equal(text.text, json);
    free(json);
    buffer_free(&text);
}
