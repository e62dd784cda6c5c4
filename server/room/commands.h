// What clients send. A command is a row and its handler, in world_commands.c or people_commands.c.
#pragma once

#include "common/protocol/terms.h"
#include "server/room/room.h"

typedef struct CommandSpec CommandSpec;
typedef struct Request Request;

// A checked command. Members are named as on the wire, and text points into the JSON.
typedef struct {
    const CommandSpec *spec;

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

// A table of these ends with a row whose name is NULL.
struct CommandSpec {
    const char *name;
    // Gets a checked command from a peer who may send it. Does all of it, or else changes nothing
    // and fills the request's error.
    bool (*handle)(Room *room, Request *request);
    const Field *fields; // NULL for none
    size_t offset;       // in Command, of the struct that `fields` describes
    bool (*check)(const Command *command, const cJSON *json, Error *error); // across fields
    bool host_only;
    bool on_world; // moves the world or its clock
    bool saved;    // changes what a saved room holds
};

#define TAKES(...)                                                                                 \
    .fields = (const Field[]) {                                                                    \
        __VA_ARGS__, {                                                                             \
            0                                                                                      \
        }                                                                                          \
    }
#define MAY(member, kind, ...)                                                                     \
    { FIELD(Command, member, FIELD_##kind), __VA_ARGS__ }
#define MUST(member, kind, ...) MAY(member, kind, .required = true, __VA_ARGS__)

extern const CommandSpec WORLD_COMMANDS[], PEOPLE_COMMANDS[];

// Counts through both tables, and gives NULL past the end.
const CommandSpec *command_at(int index);

// Apart from command_read, so that a guest is refused before a large scene is read.
bool command_read_type(const cJSON *json, Command *command, Error *error);

// Reads the members of `command->spec`; `in_file` lets a `tick` stand among them. Whatever it
// returns, call command_free afterwards.
bool command_read(const cJSON *json, bool in_file, Command *command, Error *error);
void command_free(Command *command);

// Sets `*id` to a copy of the command's id, ready to send back, or to NULL if it has none.
bool command_read_id(const cJSON *json, cJSON **id, Error *error);
