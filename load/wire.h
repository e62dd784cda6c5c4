// A client's side of WebSocket framing. libwebsockets' own client reads a byte at a time, which
// costs more than the server spends on sending; a load generator must be the cheaper of the two.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/base/buffer.h"

typedef enum {
    WIRE_TEXT = 1,
    WIRE_CLOSE = 8,
    WIRE_PING = 9,
    WIRE_PONG = 10,
} Opcode;

typedef struct {
    Opcode opcode;
    char *payload;
    size_t length;
} WireFrame;

void wire_write_request(Buffer *out, const char *authority, const char *path);

// `length` is under 65,536.
void wire_write_frame(Buffer *out, Opcode opcode, const char *payload, size_t length);

// Finds the first frame in `bytes`, and returns the size of all of it; 0 if it is not yet whole.
// Heptagon's server never splits a message over frames.
size_t wire_read_frame(char *bytes, size_t length, WireFrame *frame);
