// The scenes built into the programs: the files of this folder, described by index.json.
#pragma once

#include "common/protocol/scene_json.h"

#define DEFAULT_PRESET "heptagon"

// On success the caller frees the scene.
bool preset_load(const char *name, Scene *scene, Error *error);

// The scene that `--scene FILE` or `--preset NAME` asks for; either may be NULL, and with both NULL
// it is the default. It has passed world_check_scene.
bool scene_choose(const char *path, const char *preset, Scene *scene, Error *error);

// The same before that check, for a caller that changes the settings first.
bool scene_choose_unchecked(const char *path, const char *preset, Scene *scene, Error *error);

// The `presets` of a `welcome`. The caller deletes it.
cJSON *presets_to_json(void);

// For --help.
void presets_print(void);
