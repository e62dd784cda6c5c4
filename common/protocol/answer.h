// The two answers to a command.
#pragma once

#include "common/protocol/json.h"

// Each takes over `id`, which may be NULL.
cJSON *ok_message(cJSON *id, int64_t tick, int64_t applied);
cJSON *error_message(cJSON *id, const Error *error);
