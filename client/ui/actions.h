// What a player does to the world, by pointer or by key: sent at once, and shown at once.
#pragma once

#include "client/ui/app.h"

// True if there is no `reason`, and we are online. Otherwise it tells the user why not.
bool allowed(App *app, const char *reason);

void kick_ball(App *app, int index, Vec2 impulse);
void pull_balls(App *app, Vec2 point, double strength);
