// What each command does. A handler gets a checked command from a peer who may send it. It either
// does all of it, or changes nothing and fills `request->error`.
#pragma once

#include "server/room/state.h"

typedef bool Handler(Room *room, Request *request);

// world_handlers.c
Handler handle_kick, handle_pull, handle_pause, handle_resume, handle_step, handle_reset,
    handle_baseline, handle_set, handle_load, handle_speed, handle_mode, handle_export;

// people_handlers.c
Handler handle_hello, handle_watch, handle_ping, handle_rules, handle_promote, handle_remove,
    handle_rekey, handle_delete;
