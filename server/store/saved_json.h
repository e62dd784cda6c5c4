// The text of a saved room's file. docs/operating.md describes it.
#pragma once

#include "server/room/room.h"

#define SAVED_ROOM_FORMAT 1

void saved_room_write(const SavedRoom *saved, Buffer *text);

// `length` bytes followed by a NUL. On success the caller frees `saved`. No error quotes the text,
// which holds the room's key.
bool saved_room_read(const char *text, size_t length, SavedRoom *saved, Error *error);
