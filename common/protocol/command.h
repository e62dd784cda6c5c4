// What clients send. A new command is a name here, a row of COMMANDS and a handler in the room.
#pragma once

#include "common/base/vec2.h"
#include "common/protocol/rules.h"
#include "common/protocol/watch.h"
#include "common/scene/scene.h"

#define PROTOCOL_VERSION 1
#define MAX_KICK 40 // N·s
#define MAX_PULL 10 // N·s
#define MAX_ID_LENGTH 64

typedef enum {
    COMMAND_HELLO,
    COMMAND_WATCH,
    COMMAND_KICK,
    COMMAND_PULL,
    COMMAND_PING,
    COMMAND_EXPORT,
    COMMAND_PAUSE,
    COMMAND_RESUME,
    COMMAND_STEP,
    COMMAND_RESET,
    COMMAND_BASELINE,
    COMMAND_SET,
    COMMAND_LOAD,
    COMMAND_SPEED,
    COMMAND_MODE,
    COMMAND_RULES,
    COMMAND_PROMOTE,
    COMMAND_REMOVE,
    COMMAND_REKEY,
    COMMAND_DELETE,
    COMMAND_COUNT
} CommandType;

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

extern const char *const ROLE_NAMES[];
extern const char *const MODE_NAMES[];

// A checked command. Members are named as on the wire, and text points into the JSON.
typedef struct {
    CommandType type;

    // Commands change these in part, so the caller starts them at their current values.
    Settings values; // set; also bounds a kick's ball and a pull's point
    Watch watch;
    Rules rules;
    Role role; // hello

    const char *name, *key, *resume; // hello, rekey; NULL if absent
    int ball;                        // kick, from 1
    Vec2 impulse;
    double x, y, strength; // pull
    int ticks;             // step
    Scene scene;           // load, when `preset` is NULL
    const char *preset;
    double speed;
    Mode mode;
    int seconds; // of a match
    int player;  // promote, remove
    bool host;
} Command;

typedef struct {
    const char *name;
    const Field *fields; // NULL for none
    size_t offset;       // in Command, of the struct that `fields` describes
    bool host_only;
    bool on_world; // moves the world or its clock
    bool saved;    // changes what a saved room holds
    bool offline;  // may stand in a command file
    bool (*check)(const Command *command, const cJSON *json, Error *error);
} CommandSpec;

extern const CommandSpec COMMANDS[COMMAND_COUNT];

// Apart from command_read, so that a guest is refused before a large scene is read.
bool command_read_type(const cJSON *json, CommandType *type, Error *error);

// Reads the members of `command->type`; `in_file` lets a `tick` stand among them. Whatever it
// returns, call command_free afterwards.
bool command_read(const cJSON *json, bool in_file, Command *command, Error *error);
void command_free(Command *command);

// Sets `*id` to a copy of the command's id, ready to send back, or to NULL if it has none.
bool command_read_id(const cJSON *json, cJSON **id, Error *error);
