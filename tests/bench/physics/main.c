// Times one scene in Heptagon and in a peer engine, from the same start and with the same kicks.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "common/base/cli.h"
#include "common/base/memory.h"
#include "common/base/random.h"
#include "common/protocol/scene_json.h"
#include "server/sim/world.h"
#include "tests/bench/physics/overlap.h"
#include "tests/bench/physics/peer.h"

#define KICK 40.0 // N·s

typedef struct {
    int ticks, settle, kicks, peer_steps;
    double stir;
    bool alone;
} Options;

typedef struct {
    double seconds;
    Overlaps overlaps;
} Score;

// Of this thread alone, so that other programs disturb the figures less.
static double processor_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static Vec2 random_impulse(Random *random, double size) {
    double angle = random_between(random, 0, TURN);
    return (Vec2){size * cos(angle), size * sin(angle)};
}

// Runs `peer` if there is one, and `world` otherwise.
static void run(const Options *options, World *world, Peer *peer, Score *score) {
    int count = world_settings(world)->balls;
    Vec2 *centres = allocate(count, sizeof *centres);
    Random random = {1};
    int kicked = 0;
    for (int tick = 0; tick < options->ticks; tick++) {
        for (; kicked < (long)options->kicks * tick / TICKS_PER_SECOND; kicked++) {
            int ball = random_below(&random, count);
            Vec2 impulse = random_impulse(&random, KICK);
            peer ? peer_kick(peer, ball, impulse) : world_kick(world, ball, impulse);
        }
        double before = processor_seconds();
        peer ? peer_step(peer) : world_step(world);
        score->seconds += processor_seconds() - before;

        const BallState *balls = world_balls(world);
        for (int i = 0; i < count; i++) {
            centres[i] = peer ? peer_position(peer, i) : (Vec2){balls[i].x, balls[i].y};
        }
        overlaps_add(&score->overlaps, centres, count, world_ball_radius(world));
    }
    free(centres);
}

static void report(const char *name, const Score *score, int ticks) {
    printf("%-9s %9.4f ms a tick, overlap max %.1f%%, p99 %.1f%%\n", name,
           1000 * score->seconds / ticks, 100 * score->overlaps.deepest,
           100 * overlaps_percentile(&score->overlaps, 99));
}

static void compare(const Options *options, World *world) {
    Random random = {2};
    for (int ball = 0; ball < world_settings(world)->balls; ball++) {
        world_kick(world, ball, random_impulse(&random, options->stir));
    }
    for (int tick = 0; tick < options->settle; tick++) {
        world_step(world);
    }
    Settings settings = *world_settings(world);
    settings.angle = world_wall_angle(world);
    Peer *peer = options->alone ? NULL
                                : peer_create(&settings, world_ball_radius(world),
                                              world_balls(world), options->peer_steps);
    Score *scores = allocate(2, sizeof *scores);
    run(options, world, NULL, &scores[0]);
    report("Heptagon", &scores[0], options->ticks);
    if (peer) {
        run(options, world, peer, &scores[1]);
        report(PEER_NAME, &scores[1], options->ticks);
        printf("Heptagon is %.1f times as fast\n", scores[1].seconds / scores[0].seconds);
        peer_destroy(peer);
    }
    free(scores);
}

static bool apply_change(Settings *settings, const char *change, Error *error) {
    int length = (int)strcspn(change, "=");
    char name[64];
    snprintf(name, sizeof name, "%.*s", length, change);
    cJSON *value = cJSON_Parse(change + length + (change[length] == '='));
    bool read = value ? setting_read(settings, name, value, error)
                      : refuse(error, ERROR_BAD_FIELD, "--set takes name=number, not %s", change);
    cJSON_Delete(value);
    return read;
}

int main(int argc, char **argv) {
    Options options = {.ticks = 600};
    const char *path = NULL;
    CliList changes = {0};
    const CliOption table[] = {
        {"ticks", "N", "Ticks to time", .integer = &options.ticks, .min = 1, .max = 1e6},
        {"set", "NAME=VALUE", "Change a setting of the scene", .list = &changes},
        {"stir", "SPEED", "Start each ball at this speed", .number = &options.stir, .max = 60},
        {"settle", "N", "Ticks to run before the timing", .integer = &options.settle, .max = 1e6},
        {"kicks", "N", "Kicks of 40 N·s a second", .integer = &options.kicks, .max = 1e4},
        {"peer-steps", "N", "The peer's whole steps in a tick (default: by the number of balls)",
         .integer = &options.peer_steps, .min = 1, .max = 1000},
        {"alone", NULL, "Leave the peer out", .flag = &options.alone},
        {0},
    };
    const Cli cli = {"bench-physics", "[SCENE] [options]",
                     "Times Heptagon's solver beside a general-purpose engine.", table, &path};
    cli_parse(&cli, argc, argv);

    Scene scene = scene_default();
    Error error;
    bool valid = !path || scene_read_file(path, &scene, &error);
    for (int i = 0; valid && i < changes.count; i++) {
        valid = apply_change(&scene.settings, changes.items[i], &error);
    }
    World *world = valid ? world_create(&scene, &error) : NULL;
    if (!world) {
        cli_fail(&cli, "%s", error.message);
    }
    compare(&options, world);
    world_destroy(world);
    scene_free(&scene);
    return 0;
}
