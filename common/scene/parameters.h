// Every setting, declared once. The scene reader, `set`, `--help`, the schema and both clients'
// controls are made from this table.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "common/scene/scene.h"

typedef enum {
    STORED_AS_DOUBLE,
    STORED_AS_INT,
    STORED_AS_INT64
} Storage;

// The span that is useful under a finger; typed values may use the parameter's whole range.
typedef struct {
    double min, max, step;
    bool logarithmic;
} Slider;

typedef struct {
    const char *name;
    const char *label;
    const char *unit; // "" for a pure number
    const char *help;
    double min, max, initial;
    Slider slider;
    size_t offset; // in Settings
    Storage storage;
    bool start_only;  // `set` cannot change it
    bool may_be_auto; // takes "auto", stored as BALL_RADIUS_AUTO
} Parameter;

// Ends with a row whose name is NULL.
extern const Parameter PARAMETERS[];

const Parameter *parameter_find(const char *name);
double parameter_get(const Parameter *parameter, const Settings *settings);
void parameter_set(const Parameter *parameter, Settings *settings, double value);
bool settings_equal(const Settings *a, const Settings *b);

static inline bool parameter_is_whole(const Parameter *parameter) {
    return parameter->storage != STORED_AS_DOUBLE;
}
