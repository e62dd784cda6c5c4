// What the fuzz targets share. Besides the sanitizers' checks, each asserts what must hold of
// whatever input was accepted.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "server/room/room.h"

#define FUZZ_KEY "the-key-of-the-server"
#define FUZZ_BALLS 64 // larger worlds would only slow the search

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Aborts, saying why, unless `condition` holds.
void fuzz_require(bool condition, const char *failure, const char *detail);

// A copy that ends with a NUL and not a byte later. Release with free().
char *fuzz_text(const void *data, size_t size);

// For a room whose every message must be strict JSON.
RoomDef fuzz_room_def(void);

// Asserts that the room's saved form loads, and saves the same again.
void fuzz_check_saving(Room *room);
