#include "server/store/saved_json.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/protocol/scene_json.h"

#define MAX_COUNT 9e15 // a double still holds every whole number
#define MAX_BEND 1e9
#define HEX_DIGITS "0123456789abcdef"
#define WORD_DIGITS 8

// Writing

static cJSON *numbers_to_json(const double *numbers, int count) {
    cJSON *array = cJSON_CreateArray();
    for (int i = 0; i < count; i++) {
        json_append(array, json_exact(numbers[i]));
    }
    return array;
}

static cJSON *words_to_json(const uint32_t *words, size_t count) {
    char *hex = allocate(count * WORD_DIGITS + 1, 1);
    for (size_t i = 0; i < count * WORD_DIGITS; i++) {
        hex[i] = HEX_DIGITS[words[i / WORD_DIGITS] >> (28 - i % WORD_DIGITS * 4) & 15];
    }
    cJSON *json = json_text(hex);
    free(hex);
    return json;
}

static cJSON *world_to_json(const WorldState *world) {
    cJSON *json = cJSON_CreateObject();
    json_add(json, "settings", settings_to_json(&world->settings));
    json_add(json, "ticks", json_integer(world->ticks));
    json_add(json, "wall_angle", json_exact(world->wall_angle));
    json_add(json, "ledger", ledger_to_json(&world->ledger));
    int nodes = world->settings.sides * BEND_NODES;
    json_add(json, "bend", numbers_to_json(world->bend, nodes));
    json_add(json, "bend_speed", numbers_to_json(world->bend_speed, nodes));
    json_add(json, "balls", balls_to_json(world->balls, world->settings.balls));
    if (world->start) {
        json_add(json, "start", balls_to_json(world->start, world->start_count));
    }
    json_add(json, "memory", words_to_json(world->memory, world->memory_count));
    return json;
}

void saved_room_write(const SavedRoom *saved, Buffer *text) {
    cJSON *json = cJSON_CreateObject();
    json_add(json, "format", json_integer(SAVED_ROOM_FORMAT));
    json_add(json, "key", json_text(saved->key));
    json_add(json, "trusted", cJSON_CreateBool(saved->trusted));
    json_add(json, "paused", cJSON_CreateBool(saved->paused));
    json_add(json, "speed", json_exact(saved->speed));
    json_add(json, "rules", rules_to_json(&saved->rules));
    json_add(json, "tick", json_integer(saved->tick));
    json_add(json, "epoch", json_integer(saved->epoch));
    json_add(json, "preset", json_text(saved->preset));
    json_add(json, "baseline", scene_to_json(&saved->baseline));
    json_add(json, "world", world_to_json(&saved->world));
    json_finish(json, text);
    buffer_add(text, "\n");
}

// Reading

static bool read_count(const cJSON *object, const char *name, int64_t *count, Error *error) {
    double value = 0;
    bool read = read_number(json_get(object, name), name, 0, MAX_COUNT, true, &value, error);
    *count = (int64_t)value;
    return read;
}

static bool read_text(const cJSON *object, const char *name, char *out, size_t size, Error *error) {
    const char *text = cJSON_GetStringValue(json_get(object, name));
    return (text && memccpy(out, text, '\0', size)) ||
           refuse(error, ERROR_BAD_FIELD, "%s must be text of under %zu bytes", name, size);
}

static bool read_bend(const cJSON *object, const char *name, int count, double *numbers,
                      Error *error) {
    const cJSON *array = json_get(object, name);
    if (!cJSON_IsArray(array) || cJSON_GetArraySize(array) != count) {
        return refuse(error, ERROR_BAD_FIELD, "%s must be an array of %d numbers", name, count);
    }
    for (const cJSON *item = array->child; item; item = item->next) {
        if (!read_number(item, name, -MAX_BEND, MAX_BEND, false, numbers++, error)) {
            return false;
        }
    }
    return true;
}

static bool read_memory(const cJSON *json, WorldState *world, Error *error) {
    const char *hex = cJSON_GetStringValue(json);
    size_t length = hex ? strspn(hex, HEX_DIGITS) : 0;
    if (!hex || hex[length] || length % WORD_DIGITS != 0) {
        return refuse(error, ERROR_BAD_FIELD, "memory must be words of 8 hexadecimal digits");
    }
    world->memory_count = length / WORD_DIGITS;
    world->memory = length ? allocate(world->memory_count, sizeof *world->memory) : NULL;
    for (size_t i = 0; i < length; i++) {
        uint32_t *word = &world->memory[i / WORD_DIGITS];
        *word = *word << 4 | (hex[i] <= '9' ? hex[i] - '0' : hex[i] - 'a' + 10);
    }
    return true;
}

static bool read_settings(const cJSON *json, Settings *settings, Error *error) {
    Scene scene;
    if (!scene_from_json(json, &scene, error)) {
        return false;
    }
    *settings = scene.settings;
    scene_free(&scene);
    return true;
}

static bool read_balls(const cJSON *json, WorldState *world, Error *error) {
    const cJSON *start = json_get(json, "start");
    int count = 0;
    if (!balls_from_json(json_get(json, "balls"), "balls", &world->balls, &count, error) ||
        (start && !balls_from_json(start, "start", &world->start, &world->start_count, error))) {
        return false;
    }
    return count == world->settings.balls ||
           refuse(error, ERROR_BAD_FIELD, "there are %d balls, but the settings say %d", count,
                  world->settings.balls);
}

static bool read_world(const cJSON *json, WorldState *world, Error *error) {
    if (!read_settings(json_get(json, "settings"), &world->settings, error)) {
        return false;
    }
    int nodes = world->settings.sides * BEND_NODES;
    return read_count(json, "ticks", &world->ticks, error) &&
           read_number(json_get(json, "wall_angle"), "wall_angle", -MAX_COUNT, MAX_COUNT, false,
                       &world->wall_angle, error) &&
           ledger_from_json(json_get(json, "ledger"), &world->ledger, error) &&
           read_bend(json, "bend", nodes, world->bend, error) &&
           read_bend(json, "bend_speed", nodes, world->bend_speed, error) &&
           read_balls(json, world, error) && read_memory(json_get(json, "memory"), world, error);
}

static bool check_format(const cJSON *json, Error *error) {
    int64_t format = 0;
    return read_count(json, "format", &format, error) &&
           (format == SAVED_ROOM_FORMAT ||
            refuse(error, ERROR_OUT_OF_RANGE,
                   "it has format %lld, from a newer Heptagon; this one reads format %d",
                   (long long)format, SAVED_ROOM_FORMAT));
}

static bool read_room(const cJSON *json, SavedRoom *saved, Error *error) {
    static const Field FIELDS[] = {
        {FIELD(SavedRoom, trusted, FIELD_BOOLEAN)},
        {FIELD(SavedRoom, paused, FIELD_BOOLEAN)},
        {FIELD(SavedRoom, speed, FIELD_NUMBER), .min = MIN_ROOM_SPEED, .max = 1},
    };
    if (!check_format(json, error)) {
        return false;
    }
    for (const Field *field = FIELDS; field < FIELDS + COUNT_OF(FIELDS); field++) {
        if (!field_read(field, json_get(json, field->name), saved, error)) {
            return false;
        }
    }
    return read_text(json, "key", saved->key, sizeof saved->key, error) &&
           read_text(json, "preset", saved->preset, sizeof saved->preset, error) &&
           read_count(json, "tick", &saved->tick, error) &&
           read_count(json, "epoch", &saved->epoch, error) &&
           rules_update(&saved->rules, json_get(json, "rules"), error) &&
           scene_from_json(json_get(json, "baseline"), &saved->baseline, error) &&
           read_world(json_get(json, "world"), &saved->world, error);
}

bool saved_room_read(const char *text, size_t length, SavedRoom *saved, Error *error) {
    *saved = (SavedRoom){0};
    size_t offset = 0;
    cJSON *json = json_parse(text, length, &offset, error);
    if (!json) {
        return refuse(error, error->code, "it is not JSON from byte %zu on", offset);
    }
    bool read = read_room(json, saved, error);
    cJSON_Delete(json);
    if (!read) {
        saved_room_free(saved);
    }
    return read;
}
