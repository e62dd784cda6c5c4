#include "common/protocol/terms.h"

#include <stddef.h>

const char *const ROLE_NAMES[] = {"spectator", "player", "controller", NULL};
const char *const MODE_NAMES[] = {"free", "demo", "match", NULL};
const char *const PHASE_NAMES[] = {"countdown", "playing", "result", NULL};
