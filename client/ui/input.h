#pragma once

#include "client/ui/app.h"

// Acts on every waiting event of the keyboard, the pointer and the window.
void read_input(App *app);
