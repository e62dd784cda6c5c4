// Which certificates a wss:// server may show. Private to client/net.
#pragma once

#include <openssl/ssl.h>

#include "common/link/link.h"

// Trusts the system's authorities, and those in the PEM file `ca_file` unless it is NULL.
SSL_CTX *trust_create(const char *ca_file, Error *error);

// Called for each certificate of a chain, with OpenSSL's own verdict. Says why one is refused.
bool trust_verify(X509_STORE_CTX *chain, bool verified, const Link *link, Error *error);
