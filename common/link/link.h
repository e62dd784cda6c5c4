// The link that a browser takes, taken apart: scheme://host:port/folder/?room=NAME#key=KEY
#pragma once

#include "common/base/buffer.h"
#include "common/base/error.h"
#include "common/base/secret.h"

#define DEFAULT_LINK "http://127.0.0.1:8080/"

typedef struct {
    bool secure;
    char host[256]; // an IPv6 address has no brackets here
    int port;
    char folder[512]; // starts and ends with '/'
    char room[41];
    bool create; // the link says create=1
    char key[MAX_KEY_LENGTH + 1];
} Link;

// No message quotes `text`, which may hold the key.
bool link_parse(const char *text, Link *link, Error *error);

bool link_is_ipv6(const Link *link);

// Adds "host" or "host:port", as a Host header has it.
void link_write_authority(const Link *link, Buffer *text);
