#include "client/net/message.h"

#include <stdlib.h>
#include <string.h>

#include "client/net/frame_reader.h"
#include "client/net/members.h"
#include "common/base/memory.h"
#include "common/base/text.h"

// Copies the member that has the same name as a struct's text field.
#define READ_TEXT(json, to, member) member_text(json, #member, (to)->member, sizeof(to)->member)

static int read_team_index(const cJSON *json, const char *name) {
    return (int)member_number(json, name, 0, TEAM_COUNT - 1, NO_TEAM);
}

static void read_player(const cJSON *json, Player *player) {
    player->id = member_count(json, "id");
    member_name(json, player->name);
    player->color = member_color(json);
    player->host = member_flag(json, "host");
    player->spectator = member_is(json, "role", "spectator");
    player->ball = member_ball(json);
    player->team = read_team_index(json, "team");
    player->goals = member_count(json, "goals");
}

// Returns how many it read.
static int read_players(const cJSON *list, Player *players, int capacity) {
    int count = 0;
    const cJSON *item;
    cJSON_ArrayForEach (item, list) {
        if (count < capacity) {
            read_player(item, &players[count++]);
        }
    }
    return count;
}

static double read_setting_value(const cJSON *item) {
    return item_number(item, -LARGEST_COUNTER, LARGEST_COUNTER, 0);
}

static void read_settings(const cJSON *json, SceneNotice *scene) {
    const cJSON *settings = json_get(json, "scene");
    const cJSON *item;
    cJSON_ArrayForEach (item, settings) {
        if (item->string && scene->setting_count < MAX_SETTINGS) {
            Setting *setting = &scene->settings[scene->setting_count++];
            text_copy_printable(setting->name, WORD_SIZE, item->string, strlen(item->string));
            setting->is_auto = cJSON_IsString(item);
            // The notice itself has the value that "auto" stands for, under the same name.
            setting->value =
                read_setting_value(setting->is_auto ? json_get(json, item->string) : item);
        }
    }
}

static void read_scene(const cJSON *json, SceneNotice *scene) {
    const cJSON *settings = json_get(json, "scene");
    const cJSON *rules = json_get(json, "rules");
    scene->shape = (Shape){
        .sides = (int)member_number(settings, "sides", 3, MAX_SIDES, 3),
        .radius = member_number(settings, "radius", 1e-3, LARGEST_QUANTITY, 1),
        .start_angle = read_setting_value(json_get(settings, "angle")),
        .spin = member_quantity(settings, "spin"),
        .gravity = member_quantity(settings, "gravity"),
        .gravity_angle = read_setting_value(json_get(settings, "gravity_angle")),
    };
    scene->shape.ball_radius = member_number(json, "ball_radius", 1e-4, scene->shape.radius, 1e-4);
    scene->balls = member_count(settings, "balls");
    scene->max_balls = (int)member_number(json, "max_balls", 1, MAX_BALLS, MAX_BALLS);
    scene->paused = member_flag(json, "paused");
    scene->speed = member_number(json, "speed", 0.01, 1, 1);
    scene->mode = member_is(json, "mode", "match")  ? MODE_MATCH
                  : member_is(json, "mode", "demo") ? MODE_DEMO
                                                    : MODE_FREE;
    scene->guests = member_is(rules, "guests", "watch")  ? GUESTS_WATCH
                    : member_is(rules, "guests", "kick") ? GUESTS_KICK
                                                         : GUESTS_PULL;
    scene->locked = member_flag(rules, "locked");
    READ_TEXT(json, scene, preset);
    read_settings(json, scene);
}

static void read_control(const cJSON *json, Control *control) {
    const cJSON *slider = json_get(json, "slider");
    READ_TEXT(json, control, name);
    READ_TEXT(json, control, label);
    READ_TEXT(json, control, unit);
    READ_TEXT(json, control, help);
    control->initial = read_setting_value(json_get(json, "default"));
    control->min = member_quantity(slider, "min");
    control->step = member_number(slider, "step", 1e-6, LARGEST_QUANTITY, 1);
    control->max = fmax(member_quantity(slider, "max"), control->min + control->step);
    control->logarithmic = member_flag(slider, "log") && control->min > 0;
    control->may_be_auto = member_flag(json, "auto");
}

static void read_catalog(const cJSON *json, Catalog *catalog) {
    const cJSON *parameters = json_get(json, "parameters");
    const cJSON *presets = json_get(json, "presets");
    const cJSON *item;
    READ_TEXT(json, catalog, link);
    cJSON_ArrayForEach (item, parameters) {
        if (member_flag(item, "live") && catalog->control_count < MAX_SETTINGS) {
            read_control(item, &catalog->controls[catalog->control_count++]);
        }
    }
    cJSON_ArrayForEach (item, presets) {
        if (catalog->preset_count < MAX_PRESETS) {
            PresetInfo *preset = &catalog->presets[catalog->preset_count++];
            READ_TEXT(item, preset, name);
            READ_TEXT(item, preset, title);
            READ_TEXT(item, preset, watch);
            READ_TEXT(item, preset, predicts);
        }
    }
}

static void read_welcome(const cJSON *json, Message *message) {
    Welcome *welcome = message->welcome;
    const cJSON *you = json_get(json, "you");
    welcome->protocol = member_count(json, "protocol");
    read_player(you, &welcome->you);
    READ_TEXT(you, welcome, resume);
    READ_TEXT(you, welcome, key);
    read_scene(json, &welcome->scene);
    read_catalog(json, &welcome->catalog);
}

static void read_scene_notice(const cJSON *json, Message *message) {
    read_scene(json, message->scene);
}

static void read_you(const cJSON *json, Message *message) {
    read_player(json, message->you);
}

static void read_roster(const cJSON *json, Message *message) {
    Roster *roster = message->players;
    roster->count = member_count(json, "count");
    roster->viewers = member_count(json, "viewers");
    roster->listed = read_players(json_get(json, "list"), roster->list, MAX_LISTED_PLAYERS);
}

static void read_team(const cJSON *json, Team *team) {
    READ_TEXT(json, team, name);
    READ_TEXT(json, team, symbol);
    team->color = member_color(json);
    team->goal = (int)member_number(json, "goal", 0, MAX_SIDES - 1, 0);
    team->score = member_count(json, "score");
    team->players = member_count(json, "players");
}

static void read_match(const cJSON *json, Message *message) {
    MatchNotice *match = message->match;
    const cJSON *energy = json_get(json, "energy");
    match->phase = member_is(json, "phase", "playing")  ? PHASE_PLAYING
                   : member_is(json, "phase", "result") ? PHASE_RESULT
                                                        : PHASE_COUNTDOWN;
    match->remaining = member_number(json, "remaining", 0, LARGEST_QUANTITY, 0);
    match->max_energy = member_number(energy, "max", 1, LARGEST_QUANTITY, 1);
    match->least_cost = member_number(energy, "least", 0, LARGEST_QUANTITY, 0);
    match->recharge = member_number(energy, "recharge", 0, LARGEST_QUANTITY, 0);
    for (int i = 0; i < TEAM_COUNT; i++) {
        read_team(cJSON_GetArrayItem(json_get(json, "teams"), i), &match->teams[i]);
    }
    match->winner = read_team_index(json, "winner");
    match->top_count = read_players(json_get(json, "top"), match->top, MAX_TOP_SCORERS);
}

static void read_ok(const cJSON *json, Message *message) {
    Reply *reply = message->reply;
    reply->answers_ping = member_is(json, "id", PING_ID);
    reply->has_id = json_get(json, "id") != NULL;
    reply->has_energy = cJSON_IsNumber(json_get(json, "energy"));
    reply->energy = member_quantity(json, "energy");
}

static void read_error(const cJSON *json, Message *message) {
    read_ok(json, message);
    Error *error = &message->reply->error;
    READ_TEXT(json, error, message);
    error->code = ERROR_IO; // stands for a code from a later release
    for (ErrorCode code = ERROR_NONE + 1; code < ERROR_CODE_COUNT; code++) {
        if (member_is(json, "code", error_code_name(code))) {
            error->code = code;
        }
    }
}

static const struct {
    const char *name;
    MessageType type;
    size_t size;
    void (*read)(const cJSON *json, Message *message);
} NOTICES[] = {
    {"welcome", MESSAGE_WELCOME, sizeof(Welcome), read_welcome},
    {"scene", MESSAGE_SCENE, sizeof(SceneNotice), read_scene_notice},
    {"you", MESSAGE_YOU, sizeof(Player), read_you},
    {"players", MESSAGE_PLAYERS, sizeof(Roster), read_roster},
    {"match", MESSAGE_MATCH, sizeof(MatchNotice), read_match},
    {"ok", MESSAGE_REPLY, sizeof(Reply), read_ok},
    {"error", MESSAGE_REPLY, sizeof(Reply), read_error},
};

static bool read_body(const cJSON *json, BallArray *balls, Message *message, Error *error) {
    if (member_is(json, "type", "frame")) {
        *message = (Message){.type = MESSAGE_FRAME, .body = allocate(1, sizeof(Snapshot))};
        return frame_read(json, balls, message->frame, error);
    }
    for (size_t i = 0; i < COUNT_OF(NOTICES); i++) {
        if (member_is(json, "type", NOTICES[i].name)) {
            *message = (Message){.type = NOTICES[i].type, .body = allocate(1, NOTICES[i].size)};
            NOTICES[i].read(json, message);
            return true;
        }
    }
    return cJSON_IsString(json_get(json, "type")) ||
           refuse(error, ERROR_BAD_FIELD, "a message has no type");
}

bool message_read(const char *bytes, size_t length, Message *message, Error *error) {
    *message = (Message){0};
    if (length > MAX_MESSAGE_SIZE) {
        return refuse(error, ERROR_TOO_LARGE, "a message is over %d bytes", MAX_MESSAGE_SIZE);
    }
    BallArray balls;
    Buffer rest = {0};
    cJSON *json = ball_array_extract(bytes, length, &balls, &rest, error)
                      ? json_parse(rest.text, rest.length, NULL, error)
                      : NULL;
    bool valid = json && read_body(json, &balls, message, error);
    if (!valid) {
        message_free(message);
    }
    cJSON_Delete(json);
    buffer_free(&rest);
    free(balls.items);
    return valid;
}

void message_free(Message *message) {
    if (message->type == MESSAGE_FRAME) {
        snapshot_free(message->frame);
    } else {
        free(message->body);
    }
    *message = (Message){0};
}
