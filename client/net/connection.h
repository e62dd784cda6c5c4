// A socket to one room that opens itself again whenever it drops. It has a thread of its own, so
// that neither a name lookup nor a large frame holds up the picture. Call these from one other.
#pragma once

#include "client/net/inbox.h"
#include "client/net/session.h"

typedef struct Connection Connection;

typedef struct {
    Link link;
    const char *name;    // NULL lets the server pick one
    const char *ca_file; // NULL, or more authorities to trust
} ConnectionOptions;

typedef struct {
    SessionState state;
    Error trouble;     // its message says why it is not online
    bool wrong_key;    // the server will not take the link's key
    double round_trip; // s
    size_t bytes;      // received so far
    int skipped_frames;
} ConnectionStatus;

// Returns at once; NULL only if the options are wrong.
Connection *connection_open(const ConnectionOptions *options, Error *error);
void connection_close(Connection *connection);

// Deletes `command`. While offline it is dropped and the result is false: a kick that arrived
// seconds late would hit a ball that nobody aimed at.
bool connection_send(Connection *connection, cJSON *command);

// Takes the oldest waiting message, which the caller frees.
bool connection_receive(Connection *connection, Delivery *delivery);

ConnectionStatus connection_status(Connection *connection);
