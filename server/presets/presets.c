#include "server/presets/presets.h"

#include <stdio.h>
#include <string.h>

#include "common/base/embedded.h"
#include "common/base/text.h"
#include "server/sim/world.h"

extern const EmbeddedFile PRESET_FILES[];

// The files are ours, and a test loads each of them.
static cJSON *parse_file(const char *name) {
    size_t length = strlen(name);
    const EmbeddedFile *file = PRESET_FILES;
    while (strncmp(file->path, name, length) != 0 || strcmp(file->path + length, ".json") != 0) {
        file++;
    }
    return json_parse(file->bytes, file->size, NULL, &(Error){0});
}

static const char *text_of(const cJSON *entry, const char *name) {
    return cJSON_GetStringValue(json_get(entry, name));
}

cJSON *presets_to_json(void) {
    return parse_file("index");
}

static bool check_name(const char *name, Error *error) {
    cJSON *index = presets_to_json();
    Suggestion nearest = {.word = name};
    bool known = false;
    const cJSON *entry;
    cJSON_ArrayForEach (entry, index) {
        known |= strcmp(text_of(entry, "name"), name) == 0;
        suggestion_offer(&nearest, text_of(entry, "name"));
    }
    if (!known) {
        refuse(error, ERROR_BAD_FIELD, "unknown preset \"%.60s\"; the nearest known one is \"%s\"",
               name, nearest.best);
    }
    cJSON_Delete(index);
    return known;
}

bool preset_load(const char *name, Scene *scene, Error *error) {
    if (!check_name(name, error)) {
        return false;
    }
    cJSON *json = parse_file(name);
    bool read = scene_from_json(json, scene, error);
    cJSON_Delete(json);
    return read;
}

bool scene_choose_unchecked(const char *path, const char *preset, Scene *scene, Error *error) {
    if (path && preset) {
        return refuse(error, ERROR_BAD_FIELD, "give a scene file or --preset, not both");
    }
    return path ? scene_read_file(path, scene, error)
                : preset_load(preset ? preset : DEFAULT_PRESET, scene, error);
}

bool scene_choose(const char *path, const char *preset, Scene *scene, Error *error) {
    if (!scene_choose_unchecked(path, preset, scene, error)) {
        return false;
    }
    if (!world_check_scene(scene, error)) {
        scene_free(scene);
        return refuse(error, error->code, "%s: %s", path ? path : preset, error->message);
    }
    return true;
}

void presets_print(void) {
    puts("\nPresets:");
    cJSON *index = presets_to_json();
    const cJSON *entry;
    cJSON_ArrayForEach (entry, index) {
        printf("  %-26s  %s\n", text_of(entry, "name"), text_of(entry, "title"));
    }
    cJSON_Delete(index);
}
