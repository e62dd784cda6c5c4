// Scenes and their parts, to and from JSON. Each value is checked against its own range here; the
// world checks how they combine.
#pragma once

#include "common/protocol/fields.h"
#include "common/scene/parameters.h"
#include "common/scene/readings.h"

#define MAX_SCENE_FILE_SIZE (16 << 20)

extern const Field BALL_FIELDS[];
extern const Field LEDGER_FIELDS[];

// On success the caller frees the scene.
bool scene_from_json(const cJSON *json, Scene *scene, Error *error);
bool scene_read_file(const char *path, Scene *scene, Error *error);
cJSON *scene_to_json(const Scene *scene);

cJSON *setting_to_json(const Parameter *parameter, double value);
bool setting_read(Settings *settings, const char *name, const cJSON *json, Error *error);

// Changes the settings that `values` names, as `set` does. On failure some may have changed.
bool settings_update(Settings *settings, const cJSON *values, Error *error);

// Every key of a scene but `start`.
cJSON *settings_to_json(const Settings *settings);

// An array of {"x","y","vx","vy","angle","spin"}, with every digit. `name` is for messages. On
// success the caller frees `*balls`.
bool balls_from_json(const cJSON *json, const char *name, BallState **balls, int *count,
                     Error *error);
cJSON *balls_to_json(const BallState *balls, int count);

// With every digit.
bool ledger_from_json(const cJSON *json, Ledger *ledger, Error *error);
cJSON *ledger_to_json(const Ledger *ledger);

// The `parameters` of a `welcome`.
cJSON *parameters_to_json(void);
