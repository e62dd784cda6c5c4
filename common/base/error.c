#include "common/base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "common/base/text.h"

static const char *const CODE_NAMES[ERROR_CODE_COUNT] = {
    [ERROR_NONE] = "none",
    [ERROR_BAD_JSON] = "bad_json",
    [ERROR_UNKNOWN_TYPE] = "unknown_type",
    [ERROR_BAD_FIELD] = "bad_field",
    [ERROR_OUT_OF_RANGE] = "out_of_range",
    [ERROR_TOO_LARGE] = "too_large",
    [ERROR_FORBIDDEN] = "forbidden",
    [ERROR_RATE_LIMITED] = "rate_limited",
    [ERROR_NO_ENERGY] = "no_energy",
    [ERROR_WRONG_STATE] = "wrong_state",
    [ERROR_LOCKED] = "locked",
    [ERROR_NO_ROOM] = "no_room",
    [ERROR_FULL] = "full",
    [ERROR_REMOVED] = "removed",
    [ERROR_DELETED] = "deleted",
    [ERROR_STOPPING] = "stopping",
    [ERROR_IO] = "io",
};

bool refuse(Error *error, ErrorCode code, const char *format, ...) {
    char text[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    // Messages quote what users sent, and go on to terminals and browsers.
    error->code = code;
    text_copy_printable(error->message, sizeof error->message, text, strlen(text));
    return false;
}

const char *error_code_name(ErrorCode code) {
    return CODE_NAMES[code];
}
