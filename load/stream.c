#include "load/stream.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <openssl/err.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define READ_SIZE (64 << 10)
#define CONNECT_SECONDS 10

// Returns 0, or why not as an errno.
static int knock(const struct addrinfo *place) {
    int probe = socket(place->ai_family, SOCK_STREAM, 0);
    struct timeval patience = {.tv_sec = CONNECT_SECONDS};
    setsockopt(probe, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    int failure = connect(probe, place->ai_addr, place->ai_addrlen) == 0 ? 0 : errno;
    close(probe);
    return failure == EINPROGRESS ? ETIMEDOUT : failure;
}

static bool find_address(Destination *destination, const Link *link, Error *error) {
    char port[16];
    snprintf(port, sizeof port, "%d", link->port);
    struct addrinfo *places;
    int failure =
        getaddrinfo(link->host, port, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &places);
    if (failure) {
        return refuse(error, ERROR_IO, "%s: %s", link->host, gai_strerror(failure));
    }
    const struct addrinfo *place = places;
    while (place && (failure = knock(place))) {
        place = place->ai_next;
    }
    if (place) {
        memcpy(&destination->address, place->ai_addr, place->ai_addrlen);
        destination->address_size = place->ai_addrlen;
    }
    freeaddrinfo(places);
    return !failure || refuse(error, ERROR_IO, "no server answers at %s port %d: %s", link->host,
                              link->port, strerror(failure));
}

bool destination_find(Destination *destination, const Link *link, const char *ca_file,
                      Error *error) {
    *destination = (Destination){.link = link};
    if (link->secure) {
        destination->tls = SSL_CTX_new(TLS_client_method());
        SSL_CTX_set_verify(destination->tls, SSL_VERIFY_PEER, NULL);
        SSL_CTX_set_mode(destination->tls, SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER);
        if (!(ca_file ? SSL_CTX_load_verify_file(destination->tls, ca_file)
                      : SSL_CTX_set_default_verify_paths(destination->tls))) {
            return refuse(error, ERROR_IO, "--ca-file holds no certificate in PEM form");
        }
    }
    return find_address(destination, link, error);
}

void destination_free(Destination *destination) {
    SSL_CTX_free(destination->tls);
}

BIO *stream_open(const Destination *destination) {
    int file = socket(destination->address.ss_family, SOCK_STREAM | SOCK_NONBLOCK, 0);
    setsockopt(file, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    // A failure shows at the first write.
    (void)connect(file, (const struct sockaddr *)&destination->address, destination->address_size);
    BIO *plain = BIO_new_socket(file, BIO_CLOSE);
    if (!destination->tls) {
        return plain;
    }
    BIO *secure = BIO_new_ssl(destination->tls, true);
    SSL *session = NULL;
    BIO_get_ssl(secure, &session);
    SSL_set1_host(session, destination->link->host);
    SSL_set_tlsext_host_name(session, destination->link->host);
    return BIO_push(secure, plain);
}

static bool may_go_on(BIO *stream, int result, Error *error) {
    if (result > 0 || BIO_should_retry(stream)) {
        return true;
    }
    const char *cause = result < 0 ? strerror(errno) : "the server hung up";
    const char *tls_cause = ERR_reason_error_string(ERR_get_error());
    ERR_clear_error();
    return refuse(error, ERROR_IO, "%s", tls_cause ? tls_cause : cause);
}

bool stream_write(BIO *stream, Buffer *bytes, Error *error) {
    if (bytes->length == 0) {
        return true;
    }
    int written = BIO_write(stream, bytes->text, (int)bytes->length);
    buffer_drop_start(bytes, written > 0 ? written : 0);
    return may_go_on(stream, written, error);
}

bool stream_read(BIO *stream, Buffer *bytes, Error *error) {
    // A short read has emptied a socket, but through TLS it may be only one record of several.
    int least_to_go_on = BIO_next(stream) ? 1 : READ_SIZE;
    char chunk[READ_SIZE];
    int got;
    do {
        got = BIO_read(stream, chunk, sizeof chunk);
        buffer_add_bytes(bytes, chunk, got > 0 ? got : 0);
    } while (got >= least_to_go_on);
    return may_go_on(stream, got, error);
}

void buffer_drop_start(Buffer *bytes, size_t count) {
    if (count > 0) {
        memmove(bytes->text, bytes->text + count, bytes->length - count);
        buffer_close(bytes, bytes->text + bytes->length - count);
    }
}
