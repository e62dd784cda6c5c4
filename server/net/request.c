#include "server/net/request.h"

#include <stdio.h>
#include <string.h>

#define MAX_ARGUMENTS 32

Header request_header(struct lws *socket, enum lws_token_indexes name) {
    Header header = {""};
    return lws_hdr_copy(socket, header.text, sizeof header.text, name) < 0 ? (Header){"?"} : header;
}

static bool read_argument(Join *join, const char *name, const char *value, Error *error) {
    if (strcmp(name, "room") == 0) {
        if (*value && !is_room_name(value)) {
            return refuse(error, ERROR_BAD_FIELD,
                          "room must be 1 to 40 small letters, digits or dashes");
        }
        snprintf(join->room, sizeof join->room, "%s", *value ? value : MAIN_ROOM);
    } else if (strcmp(name, "create") == 0) {
        join->create = strcmp(value, "1") == 0;
        if (!join->create && strcmp(value, "0") != 0) {
            return refuse(error, ERROR_BAD_FIELD, "create must be 1 or 0");
        }
    }
    return watch_read_query(&join->watch, name, value, error);
}

bool request_read_join(struct lws *socket, Join *join, Error *error) {
    *join = (Join){.room = MAIN_ROOM, .watch = watch_default()};
    for (int i = 0; i < MAX_ARGUMENTS; i++) {
        char argument[MAX_HEADER_BYTES]; // name=value, already decoded
        if (lws_hdr_copy_fragment(socket, argument, sizeof argument, WSI_TOKEN_HTTP_URI_ARGS, i) <
            0) {
            break;
        }
        char *value = argument;
        const char *name = strsep(&value, "=");
        if (!read_argument(join, name, value ? value : "", error)) {
            return false;
        }
    }
    return true;
}
