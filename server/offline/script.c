#include "server/offline/script.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/file.h"
#include "common/base/memory.h"
#include "server/presets/presets.h"

#define LAST_TICK 1e15

bool script_blame(const Script *script, const Cue *cue, Error *error) {
    return refuse(error, error->code, "%s:%zu: %s", script->path, cue->line, error->message);
}

static bool add_cue(Script *script, size_t line, const char *text, size_t length, Error *error) {
    cJSON *json = json_parse_in_file(script->path, line, text, length, error);
    if (!json) {
        return false;
    }
    double tick = 0;
    bool read = cJSON_IsObject(json)
                    ? read_number(json_get(json, "tick"), "tick", 0, LAST_TICK, true, &tick, error)
                    : refuse_kind(json, "this line", "one command, as an object", error);
    cJSON_Delete(json);
    Cue cue = {(int64_t)tick, line, text};
    script->cues = reserve(script->cues, &script->capacity, script->count + 1, sizeof cue);
    script->cues[script->count++] = cue;
    return read || script_blame(script, &cue, error);
}

static int compare_cues(const void *left, const void *right) {
    const Cue *a = left;
    const Cue *b = right;
    return a->tick != b->tick ? (a->tick > b->tick) - (a->tick < b->tick)
                              : (a->line > b->line) - (a->line < b->line);
}

static bool read_command(const cJSON *json, Command *command, Error *error) {
    return command_read_type(json, command, error) && world_action_for(command->spec, error) &&
           command_read(json, true, command, error) &&
           (!command->preset || preset_load(command->preset, &command->scene, error));
}

bool script_command(const Script *script, const Cue *cue, const Settings *settings,
                    Command *command, Error *error) {
    *command = (Command){.values = *settings};
    cJSON *json = cJSON_Parse(cue->text); // add_cue has checked it
    bool read = read_command(json, command, error);
    cJSON_Delete(json);
    command->preset = NULL;
    if (!read) {
        command_free(command);
    }
    return read || script_blame(script, cue, error);
}

static bool check_commands(const Script *script, Settings settings, Error *error) {
    for (size_t i = 0; i < script->count; i++) {
        Command command;
        if (!script_command(script, &script->cues[i], &settings, &command, error)) {
            return false;
        }
        settings =
            strcmp(command.spec->name, "load") == 0 ? command.scene.settings : command.values;
        command_free(&command);
    }
    return true;
}

bool script_read(Script *script, const char *path, const Settings *settings, Error *error) {
    *script = (Script){.path = path};
    if (!file_read(path, MAX_SCRIPT_SIZE, &script->file, error)) {
        return false;
    }
    char *end = script->file.text + script->file.length;
    char *text = script->file.text + json_mark_length(script->file.text);
    for (size_t line = 1; text < end; line++) {
        char *stop = memchr(text, '\n', end - text);
        stop = stop ? stop : end;
        *stop = '\0';
        bool blank = text + strspn(text, " \t\r") == stop;
        if (!blank && !add_cue(script, line, text, stop - text, error)) {
            return false;
        }
        text = stop + 1;
    }
    if (script->count > 0) {
        qsort(script->cues, script->count, sizeof(Cue), compare_cues);
    }
    return check_commands(script, *settings, error);
}

void script_free(Script *script) {
    buffer_free(&script->file);
    free(script->cues);
}
