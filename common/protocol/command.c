#include "common/protocol/command.h"

#include <limits.h>
#include <string.h>

#include "common/base/secret.h"
#include "common/base/text.h"
#include "common/protocol/scene_json.h"

#define DEFAULT_MATCH_SECONDS 120

const char *const ROLE_NAMES[] = {"spectator", "player", "controller", NULL};
const char *const MODE_NAMES[] = {"free", "demo", "match", NULL};

static bool read_values(const cJSON *json, void *settings, Error *error) {
    return settings_update(settings, json, error);
}

static bool read_scene(const cJSON *json, void *scene, Error *error) {
    return scene_from_json(json, scene, error);
}

static bool check_kick(const Command *command, const cJSON *json, Error *error) {
    return read_number(json_get(json, "ball"), "ball", 1, command->values.balls, true, &(double){0},
                       error);
}

static bool check_pull(const Command *command, const cJSON *json, Error *error) {
    (void)json;
    double reach = 2 * command->values.radius;
    return vec2_length((Vec2){command->x, command->y}) <= reach ||
           refuse(error, ERROR_OUT_OF_RANGE,
                  "x and y are %g and %g; the point must be within %g m of the centre", command->x,
                  command->y, reach);
}

static bool check_load(const Command *command, const cJSON *json, Error *error) {
    return !command->preset != !json_get(json, "scene") ||
           refuse(error, ERROR_BAD_FIELD, "load takes either scene or preset");
}

// clang-format off
#define TAKES(...) .fields = (const Field[]){__VA_ARGS__, {0}}
#define MAY(member, kind, ...) {FIELD(Command, member, FIELD_##kind), __VA_ARGS__}
#define MUST(member, kind, ...) MAY(member, kind, .required = true, __VA_ARGS__)

const CommandSpec COMMANDS[COMMAND_COUNT] = {
    [COMMAND_HELLO] = {"hello",
        TAKES(MAY(name, TEXT), MAY(key, TEXT), MAY(resume, TEXT),
              MAY(role, CHOICE, .choices = ROLE_NAMES))},
    [COMMAND_WATCH] = {"watch", WATCH_FIELDS, offsetof(Command, watch)},
    [COMMAND_KICK] = {"kick", .on_world = true, .offline = true, .check = check_kick,
        TAKES(MUST(ball, INTEGER, .min = 1, .max = MAX_BALLS),
              MUST(impulse, VECTOR, .max = MAX_KICK))},
    [COMMAND_PULL] = {"pull", .on_world = true, .offline = true, .check = check_pull,
        TAKES(MUST(x, NUMBER, .min = -100, .max = 100), MUST(y, NUMBER, .min = -100, .max = 100),
              MUST(strength, NUMBER, .min = -MAX_PULL, .max = MAX_PULL))},
    [COMMAND_PING] = {"ping"},
    [COMMAND_EXPORT] = {"export"},
    [COMMAND_PAUSE] = {"pause", .host_only = true, .on_world = true, .saved = true},
    [COMMAND_RESUME] = {"resume", .host_only = true, .on_world = true, .saved = true},
    [COMMAND_STEP] = {"step", .host_only = true, .on_world = true,
        TAKES(MAY(ticks, INTEGER, .min = 1, .max = INT_MAX))},
    [COMMAND_RESET] = {"reset", .host_only = true, .on_world = true, .saved = true,
        .offline = true},
    [COMMAND_BASELINE] = {"baseline", .host_only = true, .on_world = true, .saved = true},
    [COMMAND_SET] = {"set", .host_only = true, .on_world = true, .saved = true, .offline = true,
        TAKES(MUST(values, CUSTOM, .read = read_values,
                   .schema = "scene.schema.json#/definitions/live"))},
    [COMMAND_LOAD] = {"load", .host_only = true, .on_world = true, .saved = true, .offline = true,
        .check = check_load,
        TAKES(MAY(scene, CUSTOM, .read = read_scene, .schema = "scene.schema.json"),
              MAY(preset, TEXT))},
    [COMMAND_SPEED] = {"speed", .host_only = true, .saved = true,
        TAKES(MUST(speed, NUMBER, .min = MIN_ROOM_SPEED, .max = 1))},
    [COMMAND_MODE] = {"mode", .host_only = true, .on_world = true,
        TAKES(MUST(mode, CHOICE, .choices = MODE_NAMES),
              MAY(seconds, INTEGER, .min = 5, .max = 3600))},
    [COMMAND_RULES] = {"rules", RULES_FIELDS, offsetof(Command, rules), .host_only = true,
        .saved = true},
    [COMMAND_PROMOTE] = {"promote", .host_only = true,
        TAKES(MUST(player, INTEGER, .min = 1, .max = INT_MAX), MAY(host, BOOLEAN))},
    [COMMAND_REMOVE] = {"remove", .host_only = true,
        TAKES(MUST(player, INTEGER, .min = 1, .max = INT_MAX))},
    [COMMAND_REKEY] = {"rekey", .host_only = true, .saved = true,
        TAKES(MUST(key, TEXT, .min = 16, .max = MAX_KEY_LENGTH))},
    [COMMAND_DELETE] = {"delete", .host_only = true},
};
// clang-format on

bool command_read_type(const cJSON *json, CommandType *type, Error *error) {
    if (!cJSON_IsObject(json)) {
        return refuse_kind(json, "the command", "an object", error);
    }
    const cJSON *name = json_get(json, "type");
    if (!cJSON_IsString(name)) {
        return refuse_kind(name, "type", "the name of a command", error);
    }
    for (*type = 0; *type < COMMAND_COUNT; ++*type) {
        if (strcmp(name->valuestring, COMMANDS[*type].name) == 0) {
            return true;
        }
    }
    Suggestion nearest = {.word = name->valuestring};
    for (int i = 0; i < COMMAND_COUNT; i++) {
        suggestion_offer(&nearest, COMMANDS[i].name);
    }
    return refuse(error, ERROR_UNKNOWN_TYPE,
                  "unknown type \"%.60s\"; the nearest known one is \"%s\"", name->valuestring,
                  nearest.best);
}

bool command_read(const cJSON *json, bool in_file, Command *command, Error *error) {
    const CommandSpec *spec = &COMMANDS[command->type];
    const char *const envelope[] = {"type", "id", in_file ? "tick" : NULL, NULL};
    command->ticks = 1;
    command->seconds = DEFAULT_MATCH_SECONDS;
    command->host = true;
    return fields_read(spec->fields, envelope, json, (char *)command + spec->offset, error) &&
           (!spec->check || spec->check(command, json, error));
}

void command_free(Command *command) {
    scene_free(&command->scene);
}

bool command_read_id(const cJSON *json, cJSON **id, Error *error) {
    const cJSON *given = cJSON_IsObject(json) ? json_get(json, "id") : NULL;
    *id = NULL;
    if (!given) {
        return true;
    }
    if (cJSON_IsNumber(given) && isfinite(given->valuedouble)) {
        *id = json_exact(given->valuedouble);
    } else if (cJSON_IsString(given) && strlen(given->valuestring) <= MAX_ID_LENGTH) {
        *id = json_text(given->valuestring);
    } else {
        return refuse_kind(given, "id", "a number, or text of up to 64 bytes", error);
    }
    return true;
}
