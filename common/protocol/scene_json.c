#include "common/protocol/scene_json.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/text.h"

#define BALL(member)                                                                               \
    { FIELD(BallState, member, FIELD_NUMBER), .min = -1e9, .max = 1e9 }
#define ENERGY(member)                                                                             \
    { FIELD(Ledger, member, FIELD_NUMBER), .min = -DBL_MAX, .max = DBL_MAX }

const Field BALL_FIELDS[] = {BALL(x), BALL(y), BALL(vx), BALL(vy), BALL(angle), BALL(spin), {0}};

const Field LEDGER_FIELDS[] = {
    ENERGY(kinetic),     ENERGY(rotational),
    ENERGY(potential),   ENERGY(elastic),
    ENERGY(initial),     ENERGY(wall_work),
    ENERGY(kick_work),   ENERGY(settings_work),
    ENERGY(impact_loss), ENERGY(friction_loss),
    ENERGY(air_loss),    ENERGY(cap_loss),
    ENERGY(error),       {0},
};

bool balls_from_json(const cJSON *json, const char *name, BallState **balls, int *count,
                     Error *error) {
    if (!cJSON_IsArray(json)) {
        return refuse_kind(json, name, "an array of balls", error);
    }
    int length = cJSON_GetArraySize(json);
    if (length < 1 || length > MAX_BALLS) {
        return refuse(error, ERROR_OUT_OF_RANGE, "%s has %d balls; it must have 1 to %d", name,
                      length, MAX_BALLS);
    }
    BallState *read = allocate(length, sizeof *read);
    int index = 0;
    for (const cJSON *ball = json->child; ball; ball = ball->next, index++) {
        if (!fields_read(BALL_FIELDS, NULL, ball, &read[index], error)) {
            free(read);
            return refuse(error, error->code, "ball %d of %s: %s", index + 1, name, error->message);
        }
    }
    *balls = read;
    *count = length;
    return true;
}

cJSON *balls_to_json(const BallState *balls, int count) {
    cJSON *array = cJSON_CreateArray();
    for (int i = 0; i < count; i++) {
        json_append(array, fields_to_json(BALL_FIELDS, &balls[i]));
    }
    return array;
}

bool ledger_from_json(const cJSON *json, Ledger *ledger, Error *error) {
    *ledger = (Ledger){0};
    return fields_read(LEDGER_FIELDS, NULL, json, ledger, error);
}

cJSON *ledger_to_json(const Ledger *ledger) {
    return fields_to_json(LEDGER_FIELDS, ledger);
}

cJSON *setting_to_json(const Parameter *parameter, double value) {
    bool automatic = parameter->may_be_auto && value == BALL_RADIUS_AUTO;
    return automatic ? json_text("auto") : json_exact(value);
}

static bool is_setting(const char *key) {
    return strcmp(key, "format") != 0 && strcmp(key, "start") != 0;
}

bool setting_read(Settings *settings, const char *name, const cJSON *json, Error *error) {
    if (!is_setting(name)) {
        return refuse(error, ERROR_BAD_FIELD, "%s can only be given in a scene", name);
    }
    const Parameter *parameter = parameter_find(name);
    if (!parameter) {
        Suggestion nearest = {.word = name};
        for (parameter = PARAMETERS; parameter->name; parameter++) {
            suggestion_offer(&nearest, parameter->name);
        }
        suggestion_offer(&nearest, "start");
        suggestion_offer(&nearest, "format");
        return refuse_unknown_key(name, nearest.best, error);
    }
    double value = BALL_RADIUS_AUTO;
    if (parameter->may_be_auto && !cJSON_IsNumber(json)) {
        if (!cJSON_IsString(json) || strcmp(json->valuestring, "auto") != 0) {
            return refuse_kind(json, parameter->name, "a number or \"auto\"", error);
        }
    } else if (!read_number(json, parameter->name, parameter->min, parameter->max,
                            parameter_is_whole(parameter), &value, error)) {
        return false;
    }
    parameter_set(parameter, settings, value);
    return true;
}

bool settings_update(Settings *settings, const cJSON *values, Error *error) {
    if (!cJSON_IsObject(values)) {
        return refuse_kind(values, "values", "an object", error);
    }
    for (const cJSON *member = values->child; member; member = member->next) {
        const Parameter *parameter = parameter_find(member->string);
        if (parameter && parameter->start_only) {
            return refuse(error, ERROR_BAD_FIELD, "%s cannot be set live; load a scene instead",
                          member->string);
        }
        if (!check_not_repeated(values, member, error) ||
            !setting_read(settings, member->string, member, error)) {
            return false;
        }
    }
    return true;
}

static bool check_format(const cJSON *format, Error *error) {
    if (cJSON_IsNumber(format) && format->valuedouble > SCENE_FORMAT) {
        return refuse(error, ERROR_OUT_OF_RANGE,
                      "format is %g, which needs a newer Heptagon; this one reads format %d",
                      format->valuedouble, SCENE_FORMAT);
    }
    return !format || read_number(format, "format", 1, SCENE_FORMAT, true, &(double){0}, error);
}

bool scene_from_json(const cJSON *json, Scene *scene, Error *error) {
    *scene = scene_default();
    if (!cJSON_IsObject(json)) {
        return refuse_kind(json, "the scene", "an object", error);
    }
    // First, since a newer format explains any key that is unknown here.
    if (!check_format(json_get(json, "format"), error)) {
        return false;
    }
    for (const cJSON *member = json->child; member; member = member->next) {
        if (!check_not_repeated(json, member, error) ||
            (is_setting(member->string) &&
             !setting_read(&scene->settings, member->string, member, error))) {
            return false;
        }
    }
    const cJSON *start = json_get(json, "start");
    return !start || balls_from_json(start, "start", &scene->start, &scene->settings.balls, error);
}

bool scene_read_file(const char *path, Scene *scene, Error *error) {
    cJSON *json = json_read_file(path, MAX_SCENE_FILE_SIZE, error);
    if (!json) {
        return false;
    }
    bool read = scene_from_json(json, scene, error);
    cJSON_Delete(json);
    return read || refuse(error, error->code, "%s: %s", path, error->message);
}

cJSON *settings_to_json(const Settings *settings) {
    cJSON *json = cJSON_CreateObject();
    json_add(json, "format", json_integer(SCENE_FORMAT));
    for (const Parameter *parameter = PARAMETERS; parameter->name; parameter++) {
        json_add(json, parameter->name,
                 setting_to_json(parameter, parameter_get(parameter, settings)));
    }
    return json;
}

cJSON *scene_to_json(const Scene *scene) {
    cJSON *json = settings_to_json(&scene->settings);
    if (scene->start) {
        json_add(json, "start", balls_to_json(scene->start, scene->settings.balls));
    }
    return json;
}

static cJSON *slider_to_json(Slider slider) {
    cJSON *json = cJSON_CreateObject();
    json_add(json, "min", json_exact(slider.min));
    json_add(json, "max", json_exact(slider.max));
    json_add(json, "step", json_exact(slider.step));
    json_add(json, "log", cJSON_CreateBool(slider.logarithmic));
    return json;
}

cJSON *parameters_to_json(void) {
    cJSON *array = cJSON_CreateArray();
    for (const Parameter *parameter = PARAMETERS; parameter->name; parameter++) {
        cJSON *json = json_append(array, cJSON_CreateObject());
        json_add(json, "name", json_text(parameter->name));
        json_add(json, "label", json_text(parameter->label));
        json_add(json, "unit", json_text(parameter->unit));
        json_add(json, "help", json_text(parameter->help));
        json_add(json, "min", json_exact(parameter->min));
        json_add(json, "max", json_exact(parameter->max));
        json_add(json, "default", setting_to_json(parameter, parameter->initial));
        json_add(json, "integer", cJSON_CreateBool(parameter_is_whole(parameter)));
        json_add(json, "live", cJSON_CreateBool(!parameter->start_only));
        json_add(json, "auto", cJSON_CreateBool(parameter->may_be_auto));
        json_add(json, "slider", slider_to_json(parameter->slider));
    }
    return array;
}
