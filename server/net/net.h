// The server's sockets: the viewer and the operators' pages over HTTP, and the rooms over
// WebSockets. All of it runs on the thread that calls net_run.
#pragma once

#include "server/host/host.h"
#include "server/net/access.h"
#include "server/net/listener.h"

typedef struct Net Net;

typedef struct {
    int connections;
    int guest_message;  // bytes
    int host_message;   // bytes
    int backlog;        // bytes of replies that one connection has yet to read
    int buffers;        // MiB held for all connections together
    int handshake_time; // s
    int ping_time;      // s without an answer
} NetLimits;

NetLimits net_default_limits(void);

// What the pointers name must outlive the Net.
typedef struct {
    Listener listener;                     // taken over
    const char *main_link;                 // for QR codes
    const char *tls_certificate, *tls_key; // paths, or NULL
    Access access;
    NetLimits limits;
} NetDef;

// Raises the open-file limit, and catches SIGINT, SIGTERM and SIGHUP from here on. NULL on an
// error.
Net *net_create(const NetDef *def, Error *error);

// For HostDef.wake, with the Net as its context. Any thread.
void net_wake(void *context);

// Serves until one of those signals, then tells every client and closes its socket.
void net_run(Net *net, Host *host);

// After host_destroy, since workers call net_wake.
void net_destroy(Net *net);
