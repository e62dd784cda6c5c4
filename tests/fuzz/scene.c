// A scene file: what is accepted runs, keeps its balls inside, and loads again as it is written.
#include <stdlib.h>

#include "common/protocol/scene_json.h"
#include "tests/fuzz/harness.h"

static bool read_scene(const Buffer *text, Scene *scene, Error *error) {
    cJSON *json = json_parse_in_file("scene.json", 1, text->text, text->length, error);
    bool read = json && scene_from_json(json, scene, error);
    cJSON_Delete(json);
    return read;
}

static void check_world(World *world, const Scene *scene) {
    Buffer text = {0};
    json_finish(scene_to_json(scene), &text);
    Scene again;
    Error error = {0};
    World *twin = read_scene(&text, &again, &error) ? world_create(&again, &error) : NULL;
    fuzz_require(twin, "a written scene does not load", error.message);
    fuzz_require(world_hash(twin) == world_hash(world), "a written scene differs", text.text);
    for (int tick = 0; tick < 3; tick++) {
        world_step(world);
        Diagnostics seen = world_diagnostics(world);
        fuzz_require(seen.outside == 0 && isfinite(world_ledger(world).error), "a ball is lost",
                     text.text);
    }
    world_destroy(twin);
    scene_free(&again);
    buffer_free(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Buffer text = {fuzz_text(data, size), size, size + 1};
    Scene scene;
    Error error;
    if (read_scene(&text, &scene, &error)) {
        World *world = scene.settings.balls <= FUZZ_BALLS ? world_create(&scene, &error) : NULL;
        if (world) {
            check_world(world, &scene);
            world_destroy(world);
        }
        scene_free(&scene);
    }
    buffer_free(&text);
    return 0;
}
