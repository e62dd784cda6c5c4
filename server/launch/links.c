#include "server/launch/links.h"

#include <string.h>

#include "server/launch/lan.h"

static void write_link(Buffer *text, bool secure, const char *address, int port) {
    buffer_add(text, secure ? "https://" : "http://");
    buffer_printf(text, strchr(address, ':') ? "[%s]:%d/" : "%s:%d/", address, port);
}

Links links_find(const Listener *listener, bool secure, const char *public_url) {
    Links links = {0};
    int port = listener->port;
    write_link(&links.listening, secure, listener->address, port);
    if (public_url) {
        buffer_add(&links.guest, public_url);
        buffer_add(&links.local, public_url);
        links.reaches_others = true;
        return links;
    }
    const char *local = listener->is_wildcard ? "127.0.0.1" : listener->address;
    write_link(&links.local, secure, local, port);

    LanAddresses lan = listener->is_wildcard ? lan_addresses() : (LanAddresses){0};
    write_link(&links.guest, secure, lan.count ? lan.items[0].address : local, port);
    links.reaches_others = listener->is_wildcard ? lan.count > 0 : !listener->is_loopback;
    for (int i = 1; i < lan.count; i++) {
        buffer_add(&links.others, "  ");
        write_link(&links.others, secure, lan.items[i].address, port);
        buffer_printf(&links.others, " (%s)\n", lan.items[i].interface);
    }
    return links;
}

void links_free(Links *links) {
    buffer_free(&links->listening);
    buffer_free(&links->local);
    buffer_free(&links->guest);
    buffer_free(&links->others);
}
