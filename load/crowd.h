// Thousands of bots on one thread's sockets.
#pragma once

#include "load/report.h"

typedef struct Crowd Crowd;

// The plan must outlive it. NULL on an error.
Crowd *crowd_create(const Plan *plan, Error *error);
void crowd_destroy(Crowd *crowd);

// Returns once every bot has joined or failed to. False if none joined.
bool crowd_join(Crowd *crowd);

// Watches and kicks for the planned time.
void crowd_measure(Crowd *crowd);

Report *crowd_report(Crowd *crowd);
