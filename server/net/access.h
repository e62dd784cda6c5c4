// Which pages may use the server. A browser lets any site open a socket to any address that its
// user can reach, and says in two headers whom it acts for.
#pragma once

#include <stdbool.h>

// The strings outlive it.
typedef struct {
    // A site can point its own name at 127.0.0.1 and so pass for the same origin; only the Host
    // header gives it away.
    bool needs_local_host;
    const char *const *origins; // such as "https://example.org"; "*" is any
    int origin_count;
} Access;

// A header that was not sent is "", which no browser's is.
bool access_allows_host(const Access *access, const char *host);
bool access_allows_origin(const Access *access, const char *origin, const char *host);
