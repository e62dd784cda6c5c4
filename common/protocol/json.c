#include "common/protocol/json.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/file.h"
#include "common/base/number.h"
#include "common/base/text.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define DIGITS "0123456789"
#define WHITE_SPACE " \t\r\n"

// Each skip_… moves `*at` past one token, or leaves it at the fault and returns false.

static bool skip_digits(const char **at) {
    size_t count = strspn(*at, DIGITS);
    *at += count;
    return count > 0;
}

static bool skip_number(const char **at) {
    *at += **at == '-';
    if (**at == '0') {
        ++*at;
    } else if (!skip_digits(at)) {
        return false;
    }
    if (**at == '.') {
        ++*at;
        if (!skip_digits(at)) {
            return false;
        }
    }
    if (**at == 'e' || **at == 'E') {
        *at += (*at)[1] == '+' || (*at)[1] == '-' ? 2 : 1;
        return skip_digits(at);
    }
    return **at < '0' || **at > '9';
}

static bool skip_string(const char **at) {
    for (++*at; (unsigned char)**at >= ' ' && **at != '"'; ++*at) {
        *at += **at == '\\' && (*at)[1];
    }
    bool closed = **at == '"';
    *at += closed;
    return closed;
}

static bool refuse_syntax(Error *error) {
    return refuse(error, ERROR_BAD_JSON, "not valid JSON");
}

// Checks the tokens, about which cJSON is lax, and the limits. The grammar is left to cJSON.
static bool check_tokens(const char **at, const char *end, int max_depth, Error *error) {
    int depth = 0;
    int values = 0;
    while (*at < end) {
        char first = **at;
        if (first == '"' || first == '-' || (first >= '0' && first <= '9')) {
            if (!(first == '"' ? skip_string(at) : skip_number(at))) {
                return refuse_syntax(error);
            }
            continue;
        }
        if (first == '\0' || !strchr("{}[]:,truefalsn" WHITE_SPACE, first)) {
            return refuse_syntax(error);
        }
        if (first == ',' && strspn(*at + 1 + strspn(*at + 1, WHITE_SPACE), "}]") > 0) {
            return refuse(error, ERROR_BAD_JSON, "not valid JSON: nothing follows this comma");
        }
        depth += (first == '{' || first == '[') - (first == '}' || first == ']');
        if (depth > max_depth) {
            return refuse(error, ERROR_TOO_LARGE, "nested more than %d deep", max_depth);
        }
        if (strchr(",[{", first) && ++values > JSON_MAX_VALUES) {
            return refuse(error, ERROR_TOO_LARGE, "more than %d values", JSON_MAX_VALUES);
        }
        ++*at;
    }
    return true;
}

cJSON *json_parse_to_depth(const char *text, size_t length, int max_depth, size_t *offset,
                           Error *error) {
    cJSON *json = NULL;
    const char *at = text;
    size_t valid = text_valid_length(text, strnlen(text, length));
    if (valid < length) {
        at += valid;
        refuse(error, ERROR_BAD_JSON, "not valid JSON: the text is not UTF-8");
    } else if (check_tokens(&at, text + length, max_depth, error)) {
        json = cJSON_ParseWithLengthOpts(text, length + 1, &at, true);
        if (!json && at >= text + length) {
            refuse(error, ERROR_BAD_JSON, "not valid JSON: the text ends too soon");
        } else if (!json) {
            refuse_syntax(error);
        }
    }
    if (offset) {
        *offset = at - text;
    }
    return json;
}

cJSON *json_parse(const char *text, size_t length, size_t *offset, Error *error) {
    return json_parse_to_depth(text, length, JSON_MAX_DEPTH, offset, error);
}

// Puts FILE:LINE:COLUMN ahead of the message, and the text round `fault` after it.
static void locate(Error *error, const char *path, size_t line, const char *start,
                   const char *fault) {
    enum {
        CONTEXT = 60 // bytes to each side
    };
    for (const char *at = start; at < fault; at++) {
        if (*at == '\n') {
            line++;
            start = at + 1;
        }
    }
    size_t column = 1 + text_count_characters(start, fault - start);
    const char *from = fault - start > CONTEXT ? fault - CONTEXT : start + strspn(start, " \t");
    size_t after = strcspn(fault, "\r\n");
    const char *to = fault + (after < CONTEXT ? after : CONTEXT);
    refuse(error, error->code, "%s:%zu:%zu: %s%s%.*s", path, line, column, error->message,
           to > from ? ", in: " : "", to > from ? (int)(to - from) : 0, from);
}

size_t json_mark_length(const char *file) {
    return strncmp(file, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) ? 0 : strlen(BYTE_ORDER_MARK);
}

cJSON *json_parse_in_file(const char *path, size_t line, const char *text, size_t length,
                          Error *error) {
    size_t offset;
    cJSON *json = json_parse(text, length, &offset, error);
    if (!json) {
        locate(error, path, line, text, text + offset);
    }
    return json;
}

cJSON *json_read_file(const char *path, size_t limit, Error *error) {
    Buffer file = {0};
    cJSON *json = NULL;
    if (file_read(path, limit, &file, error)) {
        size_t mark = json_mark_length(file.text);
        json = json_parse_in_file(path, 1, file.text + mark, file.length - mark, error);
    }
    buffer_free(&file);
    return json;
}

cJSON *json_exact(double value) {
    char text[NUMBER_SIZE];
    *write_exact(text, value) = '\0';
    return cJSON_CreateRaw(text);
}

cJSON *json_rounded(double value, int decimals) {
    char text[NUMBER_SIZE];
    *write_rounded(text, value, decimals) = '\0';
    return cJSON_CreateRaw(text);
}

cJSON *json_integer(int64_t value) {
    char text[NUMBER_SIZE];
    *write_integer(text, value) = '\0';
    return cJSON_CreateRaw(text);
}

cJSON *json_text(const char *text) {
    return text ? cJSON_CreateString(text) : cJSON_CreateNull();
}

void json_add(cJSON *object, const char *name, cJSON *item) {
    cJSON_AddItemToObjectCS(object, name, item);
}

cJSON *json_append(cJSON *array, cJSON *item) {
    cJSON_AddItemToArray(array, item);
    return item;
}

cJSON *json_message(const char *type) {
    cJSON *message = cJSON_CreateObject();
    json_add(message, "type", json_text(type));
    return message;
}

void json_finish(cJSON *json, Buffer *text) {
    char *printed = cJSON_PrintUnformatted(json);
    buffer_add(text, printed);
    free(printed);
    cJSON_Delete(json);
}

cJSON *json_from_word(const char *word) {
    cJSON *json = json_parse(word, strlen(word), NULL, &(Error){0});
    return json ? json : json_text(word);
}
