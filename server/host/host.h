// The set of rooms, stepped by a pool of workers. It knows no sockets: the one thread that owns
// them calls these functions, and none of them waits for a room.
#pragma once

#include "server/host/delivery.h"
#include "server/store/store.h"

#define MAIN_ROOM "main"

typedef struct Host Host;
typedef struct HostedRoom HostedRoom;

typedef struct {
    int rooms;  // open at once, besides `main`
    int balls;  // in all open rooms; MAX_BALLS of them are kept for `main`
    int expiry; // s for which an empty room stays open
    int cores;
    RoomLimits room;
} HostLimits;

HostLimits host_default_limits(void);

// What the pointers name must outlive the host.
typedef struct {
    const char *key;
    const char *guest_link; // of `main`, for other devices; NULL if they cannot connect
    const Scene *scene;     // what new rooms start from
    const char *preset;     // its name, or NULL
    bool everyone_hosts;
    bool guests_make_rooms;
    Store *store; // NULL if nothing is saved
    HostLimits limits;
    // Called on a worker, when host_collect has something new.
    void (*wake)(void *context);
    void *context;
} HostDef;

// Opens `main`. NULL on an error.
Host *host_create(const HostDef *def, Error *error);

// Closes every room, handing its last state to the store. Every peer must have left.
void host_destroy(Host *host);

typedef struct {
    PeerId peer;
    char room[ROOM_NAME_SIZE];
    Watch watch;
    bool create;
} Join;

// Whether the join would make a room that only the server's key may make. Then wait for the peer's
// first message, and pass it to host_join.
bool host_needs_key(Host *host, const Join *join);

// `greeting` may be NULL, and is only looked at. The room stays valid until host_leave, even if it
// dismisses the peer. NULL on a refusal.
HostedRoom *host_join(Host *host, const Join *join, const Buffer *greeting, Error *error);

// Takes over `text`. A receipt comes back once the room has dealt with it; the caller bounds what
// it has outstanding.
void host_receive(HostedRoom *room, PeerId peer, Buffer text);

void host_leave(HostedRoom *room, PeerId peer);

// Moves what the rooms have sent, in order, to the end of `deliveries`.
void host_collect(Host *host, DeliveryQueue *deliveries);

void host_count_refusal(Host *host, ErrorCode code);
void host_write_metrics(Host *host, Buffer *text);

// Adds the link to a room, given that of `main`.
void room_link_write(Buffer *text, const char *main_link, const char *room);
