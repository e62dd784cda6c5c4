// Giving each controller a ball, so that no ball has two more owners than another.
#pragma once

#include "server/room/roster.h"

// Deals to those who have none and evens out the rest, moving as few as it can.
void own_balls_deal(Roster *roster, int balls);
