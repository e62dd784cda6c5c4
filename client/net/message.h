// What the server says, as typed structs. Reading is a pure function of the bytes. Past it every
// number is finite and in its range, every count fits its array, and all text is printable UTF-8.
#pragma once

#include <stddef.h>

#include "client/net/snapshot.h"
#include "common/base/error.h"
#include "common/base/secret.h"
#include "common/protocol/rules.h"
#include "common/protocol/terms.h"
#include "common/protocol/watch.h"
#include "common/scene/scene.h"

#define MAX_MESSAGE_SIZE (8 << 20) // a plain frame of 20,000 balls is about 1 MB

#define WORD_SIZE 48 // the name of a room, a setting or a preset
#define MAX_SETTINGS 32
#define MAX_PRESETS 64
#define MAX_LISTED_PLAYERS 512
#define MAX_TOP_SCORERS 5
#define TEAM_COUNT 2
#define NO_BALL (-1)
#define PING_ID "ping"

typedef struct {
    int id;
    char name[NAME_SIZE];
    Rgb color;
    bool host;
    bool spectator;
    int ball; // a controller's own, as an index from 0; or NO_BALL
    int team; // or NO_TEAM
    int goals;
} Player;

// By name, so that a newer server's settings work too.
typedef struct {
    char name[WORD_SIZE];
    double value;
    bool is_auto;
} Setting;

typedef struct {
    Shape shape;
    int balls, max_balls;
    bool paused;
    double speed; // below 1 in slow motion
    Mode mode;
    GuestRights guests;
    bool locked; // against new players
    char preset[WORD_SIZE];
    Setting settings[MAX_SETTINGS];
    int setting_count;
} SceneNotice;

// A setting that `set` takes.
typedef struct {
    char name[WORD_SIZE], label[WORD_SIZE], unit[16], help[160];
    double initial;
    double min, max, step; // the useful span
    bool logarithmic, may_be_auto;
} Control;

typedef struct {
    char name[WORD_SIZE], title[96], watch[400], predicts[400];
} PresetInfo;

typedef struct {
    char link[640]; // empty if other devices cannot reach the server
    Control controls[MAX_SETTINGS];
    int control_count;
    PresetInfo presets[MAX_PRESETS];
    int preset_count;
} Catalog;

typedef struct {
    int protocol;
    Player you;
    char resume[MAX_KEY_LENGTH + 1];
    char key[MAX_KEY_LENGTH + 1]; // for the room's maker
    SceneNotice scene;
    Catalog catalog;
} Welcome;

typedef struct {
    int count, viewers;
    Player list[MAX_LISTED_PLAYERS];
    int listed;
} Roster;

typedef struct {
    char name[WORD_SIZE], symbol[8];
    Rgb color;
    int goal; // the wall that it defends
    int score, players;
} Team;

typedef struct {
    Phase phase;
    double remaining;              // s
    double max_energy, least_cost; // N·s
    double recharge;               // N·s a second
    Team teams[TEAM_COUNT];
    int winner; // or NO_TEAM
    Player top[MAX_TOP_SCORERS];
    int top_count;
} MatchNotice;

typedef struct {
    bool answers_ping;
    bool has_id;
    bool has_energy;
    double energy; // N·s
    Error error;   // ERROR_NONE in an `ok`
} Reply;

typedef enum {
    MESSAGE_UNKNOWN, // from a later release
    MESSAGE_WELCOME,
    MESSAGE_FRAME,
    MESSAGE_SCENE,
    MESSAGE_YOU,
    MESSAGE_PLAYERS,
    MESSAGE_MATCH,
    MESSAGE_REPLY,
    MESSAGE_TYPE_COUNT
} MessageType;

typedef struct {
    MessageType type;
    union { // owned; set `body` to NULL to keep it past message_free
        void *body;
        Welcome *welcome;
        Snapshot *frame;
        SceneNotice *scene;
        Player *you;
        Roster *players;
        MatchNotice *match;
        Reply *reply;
    };
} Message;

// Reads exactly `length` bytes, which need no NUL. On success the caller frees the message.
bool message_read(const char *bytes, size_t length, Message *message, Error *error);
void message_free(Message *message);
