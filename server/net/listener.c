#include "server/net/listener.h"

#include <arpa/inet.h>
#include <errno.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// The kernel would otherwise queue megabytes for a reader that has stalled, and that reader would
// have to live through them before it saw the present.
#define MAX_UNSENT_BYTES (16 << 10)

bool is_loopback_address(const char *address) {
    struct in_addr four;
    struct in6_addr six;
    return (inet_pton(AF_INET, address, &four) && ntohl(four.s_addr) >> 24 == IN_LOOPBACKNET) ||
           (inet_pton(AF_INET6, address, &six) && IN6_IS_ADDR_LOOPBACK(&six));
}

static void set_option(int socket, int level, int name, int value) {
    setsockopt(socket, level, name, &value, sizeof value);
}

// Returns 0, or why it failed as an errno.
static int start_listening(Listener *listener, const struct addrinfo *place) {
    listener->socket = socket(place->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (listener->socket < 0) {
        return errno;
    }
    set_option(listener->socket, SOL_SOCKET, SO_REUSEADDR, 1);
    // Accepted sockets inherit these.
    set_option(listener->socket, IPPROTO_TCP, TCP_NODELAY, 1);
    set_option(listener->socket, IPPROTO_TCP, TCP_NOTSENT_LOWAT, MAX_UNSENT_BYTES);
    if (bind(listener->socket, place->ai_addr, place->ai_addrlen) != 0 ||
        listen(listener->socket, SOMAXCONN) != 0) {
        int failure = errno;
        close(listener->socket);
        return failure;
    }
    return 0;
}

static void describe(Listener *listener) {
    struct sockaddr_storage bound;
    socklen_t size = sizeof bound;
    char port[8];
    getsockname(listener->socket, (struct sockaddr *)&bound, &size);
    getnameinfo((struct sockaddr *)&bound, size, listener->address, sizeof listener->address, port,
                sizeof port, NI_NUMERICHOST | NI_NUMERICSERV);
    listener->port = atoi(port);
    listener->is_loopback = is_loopback_address(listener->address);
    listener->is_wildcard =
        strcmp(listener->address, "0.0.0.0") == 0 || strcmp(listener->address, "::") == 0;
}

bool listener_open(Listener *listener, const char *address, int port, Error *error) {
    *listener = (Listener){0};
    char service[16];
    snprintf(service, sizeof service, "%d", port);
    struct addrinfo *places;
    int failure =
        getaddrinfo(address, service, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &places);
    if (failure) {
        return refuse(error, ERROR_IO, "--bind %s: %s", address, gai_strerror(failure));
    }
    failure = start_listening(listener, places);
    freeaddrinfo(places);
    if (failure == EADDRINUSE) {
        return refuse(error, ERROR_IO, "port %d is in use; choose another with --port", port);
    }
    if (failure) {
        return refuse(error, ERROR_IO, "cannot listen on --bind %s --port %d: %s", address, port,
                      strerror(failure));
    }
    describe(listener);
    return true;
}

int listener_accept(const Listener *listener) {
    return accept4(listener->socket, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
}
