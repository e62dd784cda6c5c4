// Reading an HTTP request, while libwebsockets still holds its headers.
#pragma once

#include <libwebsockets.h>

#include "server/host/host.h"

// All of one request's. Every site on localhost shares its cookies with us.
#define MAX_HEADER_BYTES (16 << 10)

typedef struct {
    char text[512];
} Header;

// "" if it was not sent, and "?" if it is too long to be one that we would accept.
Header request_header(struct lws *socket, enum lws_token_indexes name);

// Reads the query: `room`, `create`, and what to watch. Leaves `join->peer` 0.
bool request_read_join(struct lws *socket, Join *join, Error *error);
