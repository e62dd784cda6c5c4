// Where the server can be reached. Each link ends with '/'.
#pragma once

#include "common/base/buffer.h"
#include "server/net/listener.h"

typedef struct {
    Buffer listening; // the address as bound
    Buffer local;     // for a browser on this machine
    Buffer guest;
    bool reaches_others; // the guest link works on other devices
    Buffer others;       // a line for each address that was passed over
} Links;

// `public_url` may be NULL.
Links links_find(const Listener *listener, bool secure, const char *public_url);
void links_free(Links *links);
