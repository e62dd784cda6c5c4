// The saved rooms of a data folder. A thread of its own does the writing, so that no tick waits for
// the disk. Any thread may call it.
#pragma once

#include "server/room/room.h"

#define ROOM_NAME_SIZE 41

// Whether it matches [a-z0-9-]{1,40}, which also makes it safe in a path, a link and a log.
bool is_room_name(const char *name);

typedef struct Store Store;

// Makes the folder if it is missing, locks it against other servers, and checks each file in it.
// NULL on an error; a damaged room is only logged.
Store *store_open(const char *folder, int max_rooms, Error *error);

// Finishes writing. False if a room's newest state could not be written.
bool store_close(Store *store);

bool store_has(Store *store, const char *name);

// Reads a room that the store has and is not busy with. On success the caller frees `saved`.
bool store_read(Store *store, const char *name, SavedRoom *saved, Error *error);

// Reports a room that cannot be brought back. The store no longer has it, but keeps its file.
void store_reject(Store *store, const char *name, const Error *reason);

// Gives a room a place, unless it has one. A trusted room always gets one.
bool store_admit(Store *store, const char *name, bool trusted, Error *error);

// Takes over the arrays of an admitted room, in place of any state of it not yet written. A write
// that fails is logged and tried again.
void store_write(Store *store, const char *name, const SavedRoom *saved);

// Whether the file is behind the last state given.
bool store_is_busy(Store *store, const char *name);

void store_delete(Store *store, const char *name);

typedef struct {
    int rooms;
    uint64_t writes, failures;
} StoreCounts;

StoreCounts store_counts(Store *store);
