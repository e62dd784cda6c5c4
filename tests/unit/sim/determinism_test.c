// The state after 10,000 chaotic ticks, with every kind of command on the way, is pinned here. It
// must be the same from every compiler, processor and vector width; scripts/check-determinism tries
// them. A change to the solver's arithmetic changes it on purpose: pin the hash that this then
// prints.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/base/random.h"
#include "server/sim/state.h"

#define PINNED_HASH 0x2337593f540f7a43U

static void change_settings(World *world, int stage) {
    Settings settings = *world_settings(world);
    settings.sides = 3 + stage * 5 % 9;
    settings.spin = stage % 7 - 2.5;
    settings.gravity_angle = 0.4 * stage;
    settings.balls = stage % 10 == 5 ? 150 : 12 + stage % 3 * 7;
    settings.air_drag = stage % 4 == 1 ? 0.3 : 0;
    settings.wall_softness = stage % 10 == 3 ? 0.9 : stage % 20 == 7 ? 0.1 : 0;
    settings.wall_restitution = stage % 20 == 13 ? 0.4 : 0.8;
    Error error;
    if (!world_configure(world, &settings, &error)) {
        abort();
    }
}

static bool check(const char *name, const Kernels *kernels) {
    Scene scene = scene_default();
    Error error;
    World *world = world_create(&scene, &error);
    world->solver.kernels = kernels ? kernels : world->solver.kernels;
    Random random = {1};
    for (int tick = 1; tick <= 10000; tick++) {
        Vec2 impulse = {random_between(&random, -28, 28), 0};
        impulse.y = random_between(&random, -28, 28);
        if (tick % 45 == 0) {
            world_kick(world, random_below(&random, world->settings.balls), impulse);
        }
        if (tick % 330 == 0) {
            world_pull(world, vec2_scale(impulse, 0.1), 5);
        }
        if (tick % 250 == 0) {
            change_settings(world, tick / 250);
        }
        world_step(world);
    }
    uint64_t hash = world_hash(world);
    printf("%s kernels: 0x%016" PRIx64 "%s\n", name, hash, hash == PINNED_HASH ? "" : " (differs)");
    world_destroy(world);
    return hash == PINNED_HASH;
}

int main(void) {
    bool portable = check("portable", &KERNELS_PORTABLE);
    bool fastest = check("fastest", NULL);
    return portable && fastest ? EXIT_SUCCESS : EXIT_FAILURE;
}
