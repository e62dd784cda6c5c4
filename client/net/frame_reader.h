// Private to client/net: use message_read.
#pragma once

#include "client/net/ball_array.h"
#include "client/net/snapshot.h"
#include "common/protocol/json.h"

// Fills a zeroed frame, taking over `plain`'s balls if there are any.
bool frame_read(const cJSON *json, BallArray *plain, Snapshot *frame, Error *error);
