// What outlasts one socket: who we are, and whether and when to try again. No socket, no clock.
#pragma once

#include "client/net/message.h"
#include "common/base/random.h"
#include "common/link/link.h"

typedef enum {
    SESSION_CONNECTING, // for the first time
    SESSION_ONLINE,
    SESSION_RECONNECTING,
    SESSION_WAITING, // the server has no such room
    SESSION_ENDED    // removed, deleted or refused: trying again would be wrong
} SessionState;

typedef struct {
    Link link;
    char name[NAME_SIZE];
    char resume[MAX_KEY_LENGTH + 1];
    SessionState state;
    bool locked_out; // the room refused our hello
    bool greeted;    // this socket's hello has been answered
    bool host;       // as its last welcome said
    int key_retries; // made on this socket
    Error trouble;   // why it is not online; or the last message, if that was an error
    int failures;    // in a row
    Random random;
} Session;

// `name` may be NULL. Clients that share a `seed` would all return at the same moment.
Session session_start(const Link *link, const char *name, uint64_t seed);

// Adds the path and query of the socket to open.
void session_write_path(const Session *session, Buffer *path);

// To send as soon as the socket opens.
cJSON *session_hello(const Session *session);

// Returns a command to send in answer, or NULL.
cJSON *session_hear(Session *session, const Message *message);

// Whether the link has a key that the server has refused, with no try left on this socket.
bool session_key_is_wrong(const Session *session);

// The socket closed with `status` (0 for none) or never opened; `cause` is used if the server gave
// no reason. Returns the seconds to wait before the next try, unless the session has ended.
double session_drop(Session *session, int status, const char *cause);
