// Which world a room shows, and under which settings: its own, the demo's or a match's. Nothing
// here tells anyone; the caller follows with notice_scene.
#pragma once

#include "server/room/state.h"

int room_ball_budget(const Room *room);

// The settings that a host last chose, whatever the mode.
const Settings *room_own_settings(const Room *room);

// The world as it would be back in free mode.
WorldState room_save_own_world(Room *room);

// These three end demo mode if they succeed, and are refused in a match.
bool room_configure(Room *room, const Settings *settings, Error *error);
bool room_load(Room *room, const Scene *scene, const char *preset, Error *error);
bool room_reset(Room *room, Error *error);

void room_enter_free(Room *room);
void room_enter_demo(Room *room, bool from_idleness);
void room_enter_match(Room *room, int seconds);
