// heptagon-load: a crowd of viewers and kickers against one server, and what they saw.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/cli.h"
#include "load/crowd.h"

#define MAX_CLIENTS 500000

typedef enum {
    FORMAT_TEXT,
    FORMAT_JSON
} Format;

static Plan read_plan(int argc, char **argv, int *format) {
    static const char *const FORMATS[] = {"text", "json", NULL};
    static const char *const FRAME_FORMS[] = {"plain", "packed", NULL};
    Plan plan = {.viewers = 100, .seconds = 10, .kick_rate = 2, .frame_rate = 30};
    const char *url = NULL;
    int form = 0;
    // clang-format off
    const CliOption options[] = {
        {"viewers", "N", "Clients that only watch", .integer = &plan.viewers, .max = MAX_CLIENTS},
        {"kickers", "N", "Further clients that watch and kick",
         .integer = &plan.kickers, .max = MAX_CLIENTS},
        {"seconds", "S", "How long to measure, once all have joined",
         .number = &plan.seconds, .min = 0.1, .max = 86400},
        {"kick-rate", "N", "Each kicker's kicks a second",
         .number = &plan.kick_rate, .min = 0.01, .max = 30},
        {"rate", "N", "Frames a second", .integer = &plan.frame_rate, .min = 1, .max = 60},
        {"frames", NULL, "Their form", .choice = &form, .choices = FRAME_FORMS},
        {"rooms", "N", "Make this many rooms, and spread the clients over them",
         .integer = &plan.rooms, .min = 1, .max = MAX_CLIENTS},
        {"ca-file", "FILE", "Trust this PEM certificate for https", .text = &plan.ca_file},
        {"format", NULL, "Of the report", .choice = format, .choices = FORMATS},
        {0},
    };
    // clang-format on
    const Cli cli = {"heptagon-load", "URL [OPTIONS]",
                     "Loads your server, and reports frame rate, kick-to-frame latency and errors.",
                     options, &url};
    cli_parse(&cli, argc, argv);
    Error error;
    if (!url) {
        cli_fail(&cli, "give the server's URL, such as " DEFAULT_LINK);
    }
    if (!link_parse(url, &plan.link, &error)) {
        cli_fail(&cli, "%s", error.message);
    }
    if (plan.viewers + plan.kickers == 0) {
        cli_fail(&cli, "--viewers and --kickers are both 0");
    }
    if (plan.ca_file && access(plan.ca_file, R_OK) != 0) {
        cli_fail(&cli, "--ca-file %s: %s", plan.ca_file, strerror(errno));
    }
    plan.frames = FRAME_FORMS[form];
    return plan;
}

int main(int argc, char **argv) {
    int format = FORMAT_TEXT;
    Plan plan = read_plan(argc, argv, &format);
    Error error;
    Crowd *crowd = crowd_create(&plan, &error);
    if (!crowd) {
        fprintf(stderr, "heptagon-load: %s\n", error.message);
        return EXIT_FAILURE;
    }
    Report *report = crowd_report(crowd);
    if (crowd_join(crowd)) {
        fprintf(stderr, "Measuring for %g s\n", plan.seconds);
        crowd_measure(crowd);
    }
    (format == FORMAT_JSON ? report_print_json : report_print_text)(report);
    fflush(stdout);
    int status = report_errors(report) > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
    crowd_destroy(crowd);
    return status;
}
