#include "server/launch/options.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/link/link.h"
#include "server/presets/presets.h"

#define KEY_VARIABLE "HEPTAGON_HOST_KEY"

// What needs a second look before it is an option.
typedef struct {
    bool lan;
    int controls, rooms;
    const char *public_url;
    CliList origins;
} Flags;

static void print_more_help(void) {
    puts("\n" KEY_VARIABLE " sets the host key. Otherwise it is random, and kept in --data.");
    presets_print();
}

static Link read_url(const Cli *cli, const char *flag, const char *url) {
    Link link;
    Error error;
    if (!strstr(url, "://") || strpbrk(url, "?#")) {
        cli_fail(cli, "%s must start with http:// or https://, and have no ? or #", flag);
    }
    if (!link_parse(url, &link, &error)) {
        cli_fail(cli, "%s: %s", flag, error.message);
    }
    return link;
}

static char *write_url(const Link *link, const char *path) {
    Buffer url = {0};
    buffer_add(&url, link->secure ? "https://" : "http://");
    link_write_authority(link, &url);
    buffer_add(&url, path);
    return url.text;
}

static char *read_origin(const Cli *cli, const char *origin) {
    if (strcmp(origin, "*") == 0) {
        return duplicate("*", sizeof "*", 1);
    }
    Link link = read_url(cli, "--allow-origin", origin);
    return write_url(&link, "");
}

static void read_urls(const Cli *cli, const Flags *flags, Options *options) {
    for (int i = 0; i < flags->origins.count; i++) {
        options->origins[options->origin_count++] = read_origin(cli, flags->origins.items[i]);
    }
    if (flags->public_url) {
        Link link = read_url(cli, "--public-url", flags->public_url);
        options->public_url = write_url(&link, link.folder);
        options->origins[options->origin_count++] = write_url(&link, "");
    }
}

static void read_key(const Cli *cli, Options *options) {
    const char *key = getenv(KEY_VARIABLE);
    size_t length = key ? strlen(key) : 0;
    if (length > MAX_KEY_LENGTH || (key && text_valid_length(key, length) < length)) {
        cli_fail(cli, KEY_VARIABLE " must be UTF-8 of at most %d bytes", MAX_KEY_LENGTH);
    }
    snprintf(options->key, sizeof options->key, "%s", key ? key : "");
    unsetenv(KEY_VARIABLE); // a browser that we start has no use for it
}

static void combine(const Cli *cli, const Flags *flags, Options *options) {
    if (flags->lan && options->bind) {
        cli_fail(cli, "give --lan or --bind, not both");
    }
    if (!options->tls_certificate != !options->tls_key) {
        cli_fail(cli, "--tls-cert and --tls-key go together");
    }
    if (options->data && !*options->data) {
        cli_fail(cli, "--data needs the name of a folder");
    }
    options->bind = flags->lan ? "0.0.0.0" : options->bind ? options->bind : "127.0.0.1";
    options->everyone_hosts = flags->controls == 1;
    options->guests_make_rooms = flags->rooms == 0;
    read_key(cli, options);
    read_urls(cli, flags, options);
}

Options options_parse(int argc, char **argv) {
    static const char *const CONTROLS[] = {"host", "everyone", NULL};
    static const char *const ROOM_MAKERS[] = {"anyone", "operator", NULL};
    Options o = {.port = 8080,
                 .saved_rooms = 1000,
                 .net = net_default_limits(),
                 .host = host_default_limits()};
    Flags flags = {0};
    RoomLimits *room = &o.host.room;
    // clang-format off
    const CliOption table[] = {
        {"port", "N", "The port; 0 picks a free one", .integer = &o.port, .max = 65535},
        {"bind", "ADDRESS", "The address to listen on (default 127.0.0.1)", .text = &o.bind},
        {"lan", NULL, "Let in other devices on this network", .flag = &flags.lan},
        {"scene", "FILE", "What new rooms start from", .text = &o.scene},
        {"preset", "NAME", "The same, from the list below", .text = &o.preset},
        {"data", "DIR", "Keep the host key and changed rooms here", .text = &o.data},
        {"controls", NULL, "Who may run a room", .choice = &flags.controls, .choices = CONTROLS},
        {"rooms", NULL, "Who may make a room", .choice = &flags.rooms, .choices = ROOM_MAKERS},
        {"public-url", "URL", "Where guests reach this server", .text = &flags.public_url},
        {"allow-origin", "ORIGIN", "Let that site's pages connect; repeatable, * for all",
         .list = &flags.origins},
        {"tls-cert", "FILE", "Serve HTTPS with this PEM chain", .text = &o.tls_certificate},
        {"tls-key", "FILE", "Its private key", .text = &o.tls_key},
        {"open", NULL, "Open the host link in a browser", .flag = &o.open},
        {"max-connections", "N", "WebSockets at once",
         .integer = &o.net.connections, .min = 1, .max = 1e6},
        {"max-rooms", "N", "Rooms open at once, besides main",
         .integer = &o.host.rooms, .max = 1e6},
        {"max-saved-rooms", "N", "Saved rooms, past which guests' are not saved",
         .integer = &o.saved_rooms, .max = 1e6},
        {"max-players", "N", "Players in a room", .integer = &room->players, .min = 1, .max = 1e6},
        {"max-balls", "N", "Balls in all rooms; 20000 are kept for main",
         .integer = &o.host.balls, .min = MAX_BALLS, .max = 1e9},
        {"max-guest-balls", "N", "Balls in a room that a guest made",
         .integer = &room->guest_room_balls, .min = 1, .max = MAX_BALLS},
        {"max-nesting", "N", "Depth of a message's arrays and objects", .integer = &room->nesting, .min = 4, .max = 100},
        {"max-step", "TICKS", "The longest step",
         .integer = &room->step_ticks, .min = 1, .max = 1e9},
        {"max-guest-commands", "N", "A guest's commands a second",
         .integer = &room->guest_commands, .min = 1, .max = 1e6},
        {"max-host-commands", "N", "A host's commands a second",
         .integer = &room->host_commands, .min = 1, .max = 1e6},
        {"max-guest-message", "BYTES", "A guest's longest message",
         .integer = &o.net.guest_message, .min = 512, .max = 1 << 30},
        {"max-host-message", "BYTES", "A host's longest message",
         .integer = &o.net.host_message, .min = 512, .max = 1 << 30},
        {"max-backlog", "BYTES", "Replies that a client has yet to read",
         .integer = &o.net.backlog, .min = 1024, .max = 1 << 30},
        {"max-buffers", "MIB", "Messages held for all clients together",
         .integer = &o.net.buffers, .min = 1, .max = 1e6},
        {"room-expiry", "S", "Seconds that an empty room stays open",
         .integer = &o.host.expiry, .max = 1e8},
        {"handshake-timeout", "S", "Seconds that a client may take to connect",
         .integer = &o.net.handshake_time, .min = 1, .max = 3600},
        {"ping-timeout", "S", "Seconds that a client may leave pings unanswered",
         .integer = &o.net.ping_time, .min = 2, .max = 3600},
        {"cores", "N", "How many cores to step rooms on",
         .integer = &o.host.cores, .min = 1, .max = 256},
        {0},
    };
    // clang-format on
    const Cli cli = {"heptagon-server", "[OPTIONS]",
                     "Steps balls in a spinning polygon, and serves them to browsers and scripts.",
                     table, .more_help = print_more_help};
    cli_parse(&cli, argc, argv);
    combine(&cli, &flags, &o);
    return o;
}

void options_free(Options *options) {
    free(options->public_url);
    for (int i = 0; i < options->origin_count; i++) {
        free(options->origins[i]);
    }
}
