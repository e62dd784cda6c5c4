// Connections to one server that never block, in the clear or through TLS.
#pragma once

#include <openssl/ssl.h>
#include <sys/socket.h>

#include "common/link/link.h"

typedef struct {
    const Link *link;
    struct sockaddr_storage address;
    socklen_t address_size;
    SSL_CTX *tls; // NULL in the clear
} Destination;

// Finds an address that answers. `ca_file` may be NULL.
bool destination_find(Destination *destination, const Link *link, const char *ca_file,
                      Error *error);
void destination_free(Destination *destination);

// Starts to connect; reading and writing carry that on. Release with BIO_free_all.
BIO *stream_open(const Destination *destination);

// Each moves what it can, and is false once the stream has ended. Writing removes what went.
bool stream_write(BIO *stream, Buffer *bytes, Error *error);
bool stream_read(BIO *stream, Buffer *bytes, Error *error);

void buffer_drop_start(Buffer *bytes, size_t count);
