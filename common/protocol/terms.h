// The protocol's limits and words, as the server and the C clients both use them.
#pragma once

#define PROTOCOL_VERSION 1
#define MAX_KICK 40 // N·s
#define MAX_PULL 10 // N·s
#define MAX_ID_LENGTH 64

#define NO_TEAM (-1)

typedef enum {
    ROLE_SPECTATOR,
    ROLE_PLAYER,
    ROLE_CONTROLLER
} Role;

typedef enum {
    MODE_FREE,
    MODE_DEMO,
    MODE_MATCH
} Mode;

typedef enum {
    PHASE_COUNTDOWN,
    PHASE_PLAYING,
    PHASE_RESULT
} Phase;

// Each ends with NULL.
extern const char *const ROLE_NAMES[];
extern const char *const MODE_NAMES[];
extern const char *const PHASE_NAMES[];
