// The listening socket. It is ours rather than libwebsockets', which would not say why it cannot
// listen, and because the rooms' links need the port before anything is served.
#pragma once

#include <netinet/in.h>

#include "common/base/error.h"

typedef struct {
    int socket;
    int port;
    char address[INET6_ADDRSTRLEN];
    bool is_loopback;
    bool is_wildcard; // on every interface
} Listener;

// `address` is an IP address or a name of this machine. Port 0 picks a free one.
bool listener_open(Listener *listener, const char *address, int port, Error *error);

// A waiting connection's socket, or -1.
int listener_accept(const Listener *listener);

bool is_loopback_address(const char *address);
