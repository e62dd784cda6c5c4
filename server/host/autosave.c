#include "server/host/autosave.h"

#include <math.h>

#define CHANGE_DELAY 1.0  // s: a dragged slider is one write, well within the five promised
#define MOTION_DELAY 30.0 // s, for a saved room that is only running

Autosave autosave_start(Store *store, const char *name, const Room *room) {
    RoomStatus status = room_status(room);
    return (Autosave){store, name, status.revision, status.tick, .behind_since = INFINITY};
}

static bool is_behind(const Autosave *autosave, RoomStatus status) {
    return autosave->store && status.revision > 0 && !status.deleted &&
           (status.revision != autosave->revision || status.tick != autosave->tick);
}

bool autosave_claim_place(Autosave *autosave, const Room *room, Error *error) {
    if (!autosave->store || autosave->asked) {
        return true;
    }
    RoomStatus status = room_status(room);
    autosave->asked = status.revision > 0 && !status.deleted;
    return !autosave->asked || store_admit(autosave->store, autosave->name, status.trusted, error);
}

void autosave_flush(Autosave *autosave, Room *room) {
    RoomStatus status = room_status(room);
    if (is_behind(autosave, status) &&
        store_admit(autosave->store, autosave->name, status.trusted, &(Error){0})) {
        SavedRoom saved = room_save(room);
        store_write(autosave->store, autosave->name, &saved);
    }
    autosave->revision = status.revision;
    autosave->tick = status.tick;
    autosave->behind_since = INFINITY;
}

double autosave_update(Autosave *autosave, Room *room, bool is_moving, double now) {
    RoomStatus status = room_status(room);
    if (!is_behind(autosave, status)) {
        return INFINITY;
    }
    autosave->behind_since = fmin(autosave->behind_since, now);
    bool only_moved = is_moving && status.revision == autosave->revision;
    double due = autosave->behind_since + (only_moved ? MOTION_DELAY : CHANGE_DELAY);
    if (now < due) {
        return due;
    }
    autosave_flush(autosave, room);
    return INFINITY;
}

bool autosave_is_settled(const Autosave *autosave) {
    return !autosave->store ||
           (isinf(autosave->behind_since) && !store_is_busy(autosave->store, autosave->name));
}
