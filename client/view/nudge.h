// Changing a setting by key, along the span that the server calls useful.
#pragma once

#include "client/net/message.h"

// The value `notches` away from `value`; negative goes down. A notch is a round amount, about a
// fiftieth of the span.
double nudge(const Control *control, double value, int notches);

// Where `value` lies in the span, from 0 to 1.
double control_share(const Control *control, double value);
