// What a newcomer is called and coloured.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Any 992 numbers in a row give different names.
void friendly_name(char *name, size_t size, uint64_t number);

const char *player_color(int id);
