// What host.c, on the sockets' thread, shares with hosted_room.c, on the workers.
#pragma once

#include <pthread.h>

#include "server/host/autosave.h"
#include "server/host/host.h"
#include "server/host/metrics.h"
#include "server/host/pool.h"

typedef enum {
    REQUEST_JOIN,
    REQUEST_MESSAGE,
    REQUEST_LEAVE
} RequestKind;

typedef struct Request {
    STAILQ_ENTRY(Request) link;
    RequestKind kind;
    PeerId peer;
    Watch watch; // of a join
    bool maker;
    Buffer text; // of a message
} Request;

typedef STAILQ_HEAD(, Request) RequestQueue;

struct Host {
    HostDef def;
    Pool *pool;
    Metrics metrics;
    atomic_bool stopping;

    pthread_mutex_t lock; // for all below; taken before the pool's and the store's
    void *rooms;          // a tsearch tree of the open rooms' names
    int room_count;
    int main_balls, other_balls;
    DeliveryQueue deliveries;
};

struct HostedRoom {
    Task task; // first, so that a task is its room
    Host *host;
    char name[ROOM_NAME_SIZE];
    bool is_main;
    atomic_int holders; // the pool, and each peer

    // Under the host's lock.
    RequestQueue inbox;
    bool closed;

    // The rest belongs to the worker whose turn it is.
    Room *room;            // NULL until the first turn
    RequestQueue requests; // taken from the inbox and not yet dealt with
    DeliveryQueue outgoing;
    Autosave autosave;
    int peers;
    int balls;        // claimed from the server's total
    double last_used; // s, when it last had a peer
    double turn_cost; // s of processor time, averaged over recent turns
};

// Adds a room to the host, whose lock the caller holds. It opens on its first turn.
HostedRoom *hosted_room_add(Host *host, const char *name);

// The open room of that name, or NULL. The caller holds the host's lock.
HostedRoom *hosted_room_find(Host *host, const char *name);

HostedRoom *hosted_room_of_name(const char *name_in_tree);

// Brings the room back from the store, or else makes it from the starting scene.
bool hosted_room_open(HostedRoom *hosted, Error *error);

void hosted_room_release(HostedRoom *hosted);

void request_free(Request *request);
