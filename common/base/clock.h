#pragma once

// Seconds on a clock that never jumps, from an arbitrary start.
double clock_now(void);
