// heptagon-client: a window on a room of a Heptagon server.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/ui/app.h"
#include "common/base/cli.h"

#define LARGEST_WINDOW 16384

// Cuts "#key=…" off the arguments before anything can quote them, which also takes it out of `ps`.
static void take_fragment(int argc, char **argv, Buffer *fragment) {
    buffer_clear(fragment);
    for (int i = 1; i < argc; i++) {
        char *mark = strchr(argv[i], '#');
        if (mark && strstr(mark, "key=")) {
            buffer_clear(fragment);
            buffer_add(fragment, mark);
            explicit_bzero(mark, fragment->length);
        }
    }
}

static void print_more_help(void) {
    puts("\nLINK is the one that a browser takes, such as https://example.org/lab/?room=physics;\n"
         "the default is " DEFAULT_LINK ". With the host link, you are a host.\n"
         "In the window, H lists the keys and Esc quits.");
}

int main(int argc, char **argv) {
    const char *address = DEFAULT_LINK;
    ConnectionOptions connecting = {0};
    WindowOptions window = {.width = 1280, .height = 720};
    const CliOption options[] = {
        {"name", "NAME", "What other players see you as", .text = &connecting.name},
        {"ca-file", "FILE", "Also trust the authorities in this PEM file",
         .text = &connecting.ca_file},
        {"width", "N", "The window's width", .integer = &window.width, .min = SMALLEST_WINDOW,
         .max = LARGEST_WINDOW},
        {"height", "N", "The window's height", .integer = &window.height, .min = SMALLEST_WINDOW,
         .max = LARGEST_WINDOW},
        {"full-screen", NULL, "Start on the whole screen", .flag = &window.full_screen},
        {"sound", NULL, "Start with impact sounds on", .flag = &window.sound},
        {0},
    };
    const Cli cli = {"heptagon-client", "[OPTIONS] [LINK]", "Watch and kick the balls of a room.",
                     options,           &address,           print_more_help};
    Buffer fragment = {0};
    take_fragment(argc, argv, &fragment);
    cli_parse(&cli, argc, argv);

    Error error;
    Buffer text = {0};
    buffer_printf(&text, "%s%s", address, fragment.text);
    bool valid = link_parse(text.text, &connecting.link, &error);
    buffer_free(&text);
    buffer_free(&fragment);
    Connection *connection = valid ? connection_open(&connecting, &error) : NULL;
    if (!connection) {
        cli_fail(&cli, "%s", error.message);
    }
    bool ran = app_run(connection, &connecting.link, &window, &error);
    connection_close(connection);
    if (!ran) {
        fprintf(stderr, "%s: %s\n", cli.program, error.message);
    }
    return ran ? EXIT_SUCCESS : EXIT_FAILURE;
}
