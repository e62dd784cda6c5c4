// Errors that reach a user: a stable code, and a message that says what to do.
#pragma once

#include <stdbool.h>

typedef enum {
    ERROR_NONE,
    ERROR_BAD_JSON,
    ERROR_UNKNOWN_TYPE,
    ERROR_BAD_FIELD,
    ERROR_OUT_OF_RANGE,
    ERROR_TOO_LARGE,
    ERROR_FORBIDDEN,
    ERROR_RATE_LIMITED,
    ERROR_NO_ENERGY,
    ERROR_WRONG_STATE,
    ERROR_LOCKED,
    ERROR_NO_ROOM,
    ERROR_FULL,
    ERROR_REMOVED,
    ERROR_DELETED,
    ERROR_STOPPING,
    ERROR_IO,
    ERROR_CODE_COUNT
} ErrorCode;

typedef struct {
    ErrorCode code;
    char message[512]; // valid UTF-8
} Error;

// Fills `error` and returns false, so that a check reads `return refuse(error, …)`.
// `error->message` may be among the arguments, to add context to an earlier error.
bool refuse(Error *error, ErrorCode code, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// The code as the protocol spells it, such as "out_of_range".
const char *error_code_name(ErrorCode code);
