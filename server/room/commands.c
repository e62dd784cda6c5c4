#include "server/room/commands.h"

#include <string.h>

#include "common/base/memory.h"
#include "common/base/text.h"

#define DEFAULT_MATCH_SECONDS 120

const CommandSpec *command_at(int index) {
    const CommandSpec *const tables[] = {WORLD_COMMANDS, PEOPLE_COMMANDS};
    for (size_t table = 0; table < COUNT_OF(tables); table++) {
        for (const CommandSpec *spec = tables[table]; spec->name; spec++) {
            if (index-- == 0) {
                return spec;
            }
        }
    }
    return NULL;
}

bool command_read_type(const cJSON *json, Command *command, Error *error) {
    if (!cJSON_IsObject(json)) {
        return refuse_kind(json, "the command", "an object", error);
    }
    const cJSON *name = json_get(json, "type");
    if (!cJSON_IsString(name)) {
        return refuse_kind(name, "type", "the name of a command", error);
    }
    for (int i = 0; (command->spec = command_at(i)); i++) {
        if (strcmp(name->valuestring, command->spec->name) == 0) {
            return true;
        }
    }
    Suggestion nearest = {.word = name->valuestring};
    for (int i = 0; command_at(i); i++) {
        suggestion_offer(&nearest, command_at(i)->name);
    }
    return refuse(error, ERROR_UNKNOWN_TYPE,
                  "unknown type \"%.60s\"; the nearest known one is \"%s\"", name->valuestring,
                  nearest.best);
}

bool command_read(const cJSON *json, bool in_file, Command *command, Error *error) {
    const CommandSpec *spec = command->spec;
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
