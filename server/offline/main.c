// heptagon-sim: a world with no network.
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/cli.h"
#include "common/scene/parameters.h"
#include "server/offline/replay.h"
#include "server/presets/presets.h"

static void print_settings_and_presets(void) {
    puts("\nSettings, for --set and scene files:");
    for (const Parameter *parameter = PARAMETERS; parameter->name; parameter++) {
        printf("  %-26s  %s (%g to %g%s%s)\n", parameter->name, parameter->help, parameter->min,
               parameter->max, parameter->unit[0] ? " " : "", parameter->unit);
    }
    presets_print();
}

static bool apply_setting(Scene *scene, const char *assignment, Error *error) {
    const char *equals = strchr(assignment, '=');
    if (!equals) {
        return refuse(error, ERROR_BAD_FIELD, "it must be name=value, such as sides=6");
    }
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)(equals - assignment), assignment);
    cJSON *value = json_from_word(equals + 1);
    int balls = scene->settings.balls;
    bool read = setting_read(&scene->settings, name, value, error);
    cJSON_Delete(value);
    return read && (!scene->start || scene->settings.balls == balls ||
                    refuse(error, ERROR_BAD_FIELD, "the scene's start places %d balls", balls));
}

static World *create_world(const Cli *cli, const char *preset, const CliList *settings) {
    const char *path = *cli->operand;
    Error error;
    Scene scene;
    if (!scene_choose_unchecked(path, preset, &scene, &error)) {
        cli_fail(cli, "%s", error.message);
    }
    for (int i = 0; i < settings->count; i++) {
        if (!apply_setting(&scene, settings->items[i], &error)) {
            scene_free(&scene);
            cli_fail(cli, "--set %s: %s", settings->items[i], error.message);
        }
    }
    World *world = world_create(&scene, &error);
    scene_free(&scene);
    if (!world) {
        cli_fail(cli, "%s%s%s", path ? path : "", path ? ": " : "", error.message);
    }
    return world;
}

int main(int argc, char **argv) {
    const char *path = NULL;
    const char *preset = NULL;
    const char *commands = NULL;
    CliList settings = {0};
    int ticks = -1;
    int every = 1;
    int format = FORMAT_SUMMARY;
    const CliOption options[] = {
        {"ticks", "N", "How many ticks of 1/60 s to run", .integer = &ticks, .max = INT_MAX},
        {"preset", "NAME", "Start from a built-in scene", .text = &preset},
        {"set", "NAME=VALUE", "Change a setting of the scene; may be repeated", .list = &settings},
        {"commands", "FILE", "Apply these commands, one JSON object a line", .text = &commands},
        {"every", "K", "Print tick 0 and every Kth", .integer = &every, .min = 1, .max = INT_MAX},
        {"format", NULL, "What to print", .choice = &format, .choices = REPORT_FORMATS},
        {0},
    };
    const Cli cli = {
        .program = "heptagon-sim",
        .usage = "[SCENE] --ticks N [OPTION]...",
        .summary = "Steps a Heptagon world with no network, as fast as it can.",
        .options = options,
        .operand = &path,
        .more_help = print_settings_and_presets,
    };
    cli_parse(&cli, argc, argv);
    if (ticks < 0) {
        cli_fail(&cli, "say how long to run, such as --ticks 600 for ten seconds");
    }

    Error error;
    Script script = {0};
    Report report = {.format = format};
    Replay replay = {.run.world = create_world(&cli, preset, &settings), .script = &script};
    bool ran =
        (!commands || script_read(&script, commands, world_settings(replay.run.world), &error)) &&
        replay_run(&replay, ticks, every, &report, &error);
    if (ran && replay.next_cue < script.count) {
        fprintf(stderr, "heptagon-sim: %zu of the commands lie past tick %d and were not applied\n",
                script.count - replay.next_cue, ticks);
    }
    world_destroy(replay.run.world);
    script_free(&script);
    report_free(&report);
    if (!ran) {
        cli_fail(&cli, "%s", error.message);
    }
    return EXIT_SUCCESS;
}
