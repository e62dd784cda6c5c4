// The server's random key, kept so that host links outlive a restart.
#pragma once

#include "common/base/error.h"
#include "common/base/secret.h"

// Reads the key from the data folder, or makes one and writes it there.
bool host_key_keep(const char *folder, char key[MAX_KEY_LENGTH + 1], Error *error);
