#include "common/scene/scene.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "common/scene/parameters.h"

Scene scene_default(void) {
    Scene scene = {0};
    for (const Parameter *parameter = PARAMETERS; parameter->name; parameter++) {
        parameter_set(parameter, &scene.settings, parameter->initial);
    }
    return scene;
}

Scene scene_copy(const Scene *scene) {
    Scene copy = *scene;
    if (scene->start) {
        copy.start = duplicate(scene->start, scene->settings.balls, sizeof *scene->start);
    }
    return copy;
}

void scene_free(Scene *scene) {
    free(scene->start);
    scene->start = NULL;
}
