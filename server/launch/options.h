// heptagon-server's flags and environment.
#pragma once

#include "common/base/cli.h"
#include "server/net/net.h"

typedef struct {
    const char *bind;
    int port;
    const char *scene, *preset;
    const char *data;
    const char *tls_certificate, *tls_key;
    bool open;
    bool everyone_hosts;
    bool guests_make_rooms;
    char key[MAX_KEY_LENGTH + 1];     // "" unless the environment gives one
    char *public_url;                 // ends with '/'; or NULL
    char *origins[CLI_LIST_SIZE + 1]; // as browsers spell them, with the public URL's
    int origin_count;
    int saved_rooms;
    NetLimits net;
    HostLimits host;
} Options;

// Returns only for a right call.
Options options_parse(int argc, char **argv);
void options_free(Options *options);
