// Host keys and resume tokens.
#pragma once

#include <stdbool.h>

#define SECRET_SIZE 23 // 22 URL-safe characters (132 bits) and a NUL
#define MAX_KEY_LENGTH 128

// From the system's random source.
void secret_generate(char secret[SECRET_SIZE]);

// Takes a time that depends on the length of `guess` alone. An empty secret matches nothing.
bool secret_matches(const char *secret, const char *guess);
