#include "client/net/trust.h"

#include <errno.h>
#include <openssl/x509v3.h>
#include <string.h>
#include <unistd.h>

SSL_CTX *trust_create(const char *ca_file, Error *error) {
    SSL_CTX *tls = SSL_CTX_new(TLS_client_method());
    SSL_CTX_set_default_verify_paths(tls);
    if (ca_file && !SSL_CTX_load_verify_file(tls, ca_file)) {
        refuse(error, ERROR_IO, "%s: %s", ca_file,
               access(ca_file, R_OK) ? strerror(errno) : "it holds no certificate in PEM form");
        SSL_CTX_free(tls);
        return NULL;
    }
    return tls;
}

bool trust_verify(X509_STORE_CTX *chain, bool verified, const Link *link, Error *error) {
    // libwebsockets checks the name, but cuts it at the first colon, so IPv6 is left to us.
    if (verified && link_is_ipv6(link) &&
        X509_check_ip_asc(X509_STORE_CTX_get0_cert(chain), link->host, 0) != 1) {
        X509_STORE_CTX_set_error(chain, X509_V_ERR_IP_ADDRESS_MISMATCH);
        verified = false;
    }
    int code = X509_STORE_CTX_get_error(chain);
    bool unknown_signer = code == X509_V_ERR_DEPTH_ZERO_SELF_SIGNED_CERT ||
                          code == X509_V_ERR_SELF_SIGNED_CERT_IN_CHAIN ||
                          code == X509_V_ERR_UNABLE_TO_GET_ISSUER_CERT_LOCALLY;
    return verified || refuse(error, ERROR_IO, "its certificate is not trusted (%s)%s",
                              X509_verify_cert_error_string(code),
                              unknown_signer ? "; name a private authority with --ca-file" : "");
}
