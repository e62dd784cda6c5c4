// One room's rules: commands in, messages out, time passed in. A room has no sockets, threads or
// clock. Any thread may call it, one at a time; `now` is in seconds and never goes back.
#pragma once

#include <stdint.h>

#include "common/base/secret.h"
#include "common/protocol/rules.h"
#include "common/protocol/watch.h"
#include "server/sim/world.h"

typedef struct Room Room;

// Names one connection for ever: the caller never uses an id twice.
typedef uint64_t PeerId;

typedef enum {
    LANE_REPLY, // delivered in order, up to the connection's bound
    LANE_FRAME, // drops an unsent message of this lane, and takes its place at the back
} Lane;

// Called from inside room_… calls, on the caller's thread. They must not call the room back, and
// must copy what they keep.
typedef struct {
    void *context;
    // One encoding for all of `peers`.
    void (*send)(void *context, const PeerId *peers, size_t count, Lane lane, const char *text,
                 size_t length);
    // Send this error after all else and close the socket. The room has forgotten the peer, and
    // ignores later calls about it.
    void (*dismiss)(void *context, PeerId peer, const Error *reason);
    // The peer became a host or stopped being one, which changes how much it may send.
    void (*set_host)(void *context, PeerId peer, bool host);
    // Asks to hold `count` balls in place of the last count granted; may refuse with ERROR_FULL.
    bool (*claim_balls)(void *context, int count, Error *error);
    // A command was refused: for counting.
    void (*refused)(void *context, ErrorCode code);
} RoomOutput;

typedef struct {
    int guest_commands; // a second; a burst may be twice that
    int host_commands;
    int nesting;          // of a message's arrays and objects
    int step_ticks;       // the longest `step`
    int guest_room_balls; // in a room made without the server's key
    int players;          // in one room, counting those who may still resume
} RoomLimits;

RoomLimits room_default_limits(void);

// The room copies the strings.
typedef struct {
    const char *name;
    const char *server_key;
    const char *link; // the guest link that other devices can reach, or NULL
    bool is_main;     // has no key of its own, and cannot be deleted
    bool everyone_hosts;
    RoomLimits limits;
    RoomOutput output;
} RoomDef;

// `preset` names the scene if it is one, else NULL. The starting scene is the operator's, so the
// room's ball budget does not bind it. NULL on an error.
Room *room_create(const RoomDef *def, const Scene *scene, const char *preset, Error *error);
void room_destroy(Room *room);

// `maker` is true for the one connection whose `create=1` made the room.
void room_join(Room *room, PeerId id, Watch watch, bool maker, double now);
void room_leave(Room *room, PeerId id, double now);

// False while that peer's `step` runs: hold its messages, in order, until this is true again.
bool room_accepts(const Room *room, PeerId id);

// One whole message, followed by a NUL. The room parses, checks, limits the rate and answers.
void room_receive(Room *room, PeerId peer, const char *text, size_t length, double now);

// Does what is due, which is at most about one tick's work or a few milliseconds of a `step`, and
// returns when to call again: `now` if there is more, INFINITY if nothing is due until the next
// join or message. Call it after every batch of joins, leaves and messages.
double room_advance(Room *room, double now);

typedef struct {
    int64_t tick;
    int balls;
    int players;
    bool trusted; // `main`, or made with the server's key
    bool deleted; // by its host: every peer is dismissed, and the room should be destroyed
    // Rises with each change that a host makes, from 0 in a new room. A restored room starts at 1.
    uint64_t revision;
} RoomStatus;

RoomStatus room_status(const Room *room);

#define PRESET_NAME_SIZE 41

// What outlives the server: the room as it is outside demo mode and matches. Owns its arrays.
typedef struct {
    char key[MAX_KEY_LENGTH + 1]; // "" for `main`
    bool trusted;
    bool paused;
    double speed;
    Rules rules;
    int64_t tick, epoch;
    char preset[PRESET_NAME_SIZE]; // "" for none
    Scene baseline;                // the scene last loaded
    WorldState world;
} SavedRoom;

SavedRoom room_save(Room *room);
void saved_room_free(SavedRoom *saved);
Room *room_restore(const RoomDef *def, const SavedRoom *saved, Error *error);
