// When a room's state goes to the store. It belongs to the worker whose turn it is.
#pragma once

#include "server/store/store.h"

typedef struct {
    Store *store; // NULL if nothing is saved
    const char *name;
    uint64_t revision; // of the last state saved
    int64_t tick;
    double behind_since; // s; INFINITY while the store has the present state
    bool asked;          // for a place in the store
} Autosave;

// Takes the room's present state as saved.
Autosave autosave_start(Store *store, const char *name, const Room *room);

// Asks for a place once a host has changed the room. False, that once, if there is none.
bool autosave_claim_place(Autosave *autosave, const Room *room, Error *error);

// Saves if it is time, and returns when to call again. `is_moving` is whether more ticks are
// coming.
double autosave_update(Autosave *autosave, Room *room, bool is_moving, double now);

// Saves now, if the store is behind.
void autosave_flush(Autosave *autosave, Room *room);

// Whether the room could be read back from its file as it is.
bool autosave_is_settled(const Autosave *autosave);
