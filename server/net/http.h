// Everything that is not a WebSocket. Each function returns what libwebsockets' callback should.
#pragma once

#include "server/net/state.h"

int http_serve(struct lws *socket);

// Lets an allowed request for /ws become a WebSocket, and answers any other.
int http_confirm_upgrade(struct lws *socket, const char *protocol);
