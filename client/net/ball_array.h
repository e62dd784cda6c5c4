// The `balls` of a plain frame, read without cJSON, which would allocate a node for each number and
// take longer than a displayed frame over a large world. Private to client/net.
#pragma once

#include "common/base/buffer.h"
#include "common/base/error.h"
#include "common/scene/scene.h"

typedef struct {
    BallState *items; // owned; NULL if the message has no array of balls
    int count;
} BallArray;

// Reads the outermost object's `balls` array if it has one, and adds the message to `rest` with
// that array emptied. The caller frees `balls->items`, whatever the result.
bool ball_array_extract(const char *bytes, size_t length, BallArray *balls, Buffer *rest,
                        Error *error);
