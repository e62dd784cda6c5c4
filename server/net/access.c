#include "server/net/access.h"

#include <stdio.h>
#include <string.h>

#include "server/net/listener.h"

bool access_allows_host(const Access *access, const char *host) {
    if (!access->needs_local_host || !*host) {
        return true;
    }
    bool is_bracketed = *host == '[';
    host += is_bracketed;
    char name[256];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(host, is_bracketed ? "]" : ":"), host);
    const char *dot = strrchr(name, '.');
    return strcasecmp(dot ? dot + 1 : name, "localhost") == 0 || is_loopback_address(name);
}

bool access_allows_origin(const Access *access, const char *origin, const char *host) {
    const char *scheme_end = strstr(origin, "://");
    if (!*origin || (scheme_end && strcasecmp(scheme_end + strlen("://"), host) == 0)) {
        return true;
    }
    for (int i = 0; i < access->origin_count; i++) {
        if (strcmp(access->origins[i], "*") == 0 || strcasecmp(access->origins[i], origin) == 0) {
            return true;
        }
    }
    return false;
}
