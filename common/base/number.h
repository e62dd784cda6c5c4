// Finite numbers as JSON and CSV text. Frames and exports hold little else, and printf would cost
// more than the physics. Each function writes no NUL, and returns the end of what it wrote.
#pragma once

#include <stdint.h>

#define NUMBER_SIZE 32 // holds any of them, and a NUL

char *write_integer(char *out, int64_t value);

// Rounded to `decimals` places, without trailing zeros.
char *write_rounded(char *out, double value, int decimals);

// Text that reads back as the same double: 15 significant digits where they do, else 17.
char *write_exact(char *out, double value);
