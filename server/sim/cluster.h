// The starting cluster: balls on a hexagonal lattice round the centre.
#pragma once

#include "common/scene/scene.h"

// The largest balls of which `settings->balls` can be laid out, in m.
double cluster_largest_radius(const Settings *settings);

// Lays out balls at rest, numbered from the centre outward, in walls at their starting angle.
void cluster_lay_out(const Settings *settings, double ball_radius, BallState *balls);
