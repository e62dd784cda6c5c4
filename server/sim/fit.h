// Whether settings and starting positions go together, with errors that name the fix.
#pragma once

#include "common/base/error.h"
#include "common/scene/scene.h"

// The ball radius in m, with "auto" resolved.
double fit_ball_radius(const Settings *settings);

bool fit_check_wall_speed(const Settings *settings, Error *error);

// Balls that a scene has `placed` itself need not also fit the starting cluster's lattice.
bool fit_check_size(const Settings *settings, bool placed, Error *error);

// Refuses balls that overlap each other or a wall by over a quarter of their radius.
bool fit_check_start(const Settings *settings, const BallState *start, Error *error);
