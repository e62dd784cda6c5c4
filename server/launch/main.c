// heptagon-server: puts the store, the rooms and the sockets together, and takes them apart again.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/base/log.h"
#include "server/launch/announce.h"
#include "server/launch/options.h"
#include "server/presets/presets.h"
#include "server/store/host_key.h"

typedef struct {
    Options options;
    Scene scene;
    Store *store;
    Listener listener;
    Links links;
    Net *net;
    Host *host;
} Server;

static bool open_data(Server *server, Error *error) {
    Options *options = &server->options;
    if (!options->data) {
        if (!*options->key) {
            secret_generate(options->key);
        }
        return true;
    }
    signal(SIGXFSZ, SIG_IGN); // a file-size limit is then a failed write, as a full disk is
    server->store = store_open(options->data, options->saved_rooms, error);
    if (!server->store || !(*options->key || host_key_keep(options->data, options->key, error))) {
        return refuse(error, error->code, "--data %s", error->message);
    }
    log_info("saved rooms in %s: %d", options->data, store_counts(server->store).rooms);
    return true;
}

static bool open_net(Server *server, Error *error) {
    const Options *options = &server->options;
    server->links = links_find(&server->listener, options->tls_key, options->public_url);
    NetDef def = {
        .listener = server->listener,
        .main_link = server->links.guest.text,
        .tls_certificate = options->tls_certificate,
        .tls_key = options->tls_key,
        .access = {.needs_local_host = server->listener.is_loopback && !options->public_url,
                   .origins = (const char *const *)options->origins,
                   .origin_count = options->origin_count},
        .limits = options->net,
    };
    server->net = net_create(&def, error);
    return server->net;
}

static bool open_rooms(Server *server, Error *error) {
    const Options *options = &server->options;
    HostDef def = {
        .key = options->key,
        .guest_link = server->links.reaches_others ? server->links.guest.text : NULL,
        .scene = &server->scene,
        .preset = options->scene || options->preset ? options->preset : DEFAULT_PRESET,
        .everyone_hosts = options->everyone_hosts,
        .guests_make_rooms = options->guests_make_rooms,
        .store = server->store,
        .limits = options->host,
        .wake = net_wake,
        .context = server->net,
    };
    server->host = host_create(&def, error);
    return server->host;
}

static bool start(Server *server, Error *error) {
    const Options *options = &server->options;
    return scene_choose(options->scene, options->preset, &server->scene, error) &&
           listener_open(&server->listener, options->bind, options->port, error) &&
           open_data(server, error) && open_net(server, error) && open_rooms(server, error);
}

static void serve(Server *server) {
    const Options *options = &server->options;
    Announcement announcement = {0};
    announce(&announcement, &server->links, options->key, options->data);
    if (options->open) {
        announce_in_browser(&announcement, &server->links, options->key);
    }
    net_run(server->net, server->host);
    announcement_end(&announcement);
}

// Undoes as much as was started. False if a room could not be saved.
static bool stop(Server *server) {
    if (server->host) {
        host_destroy(server->host);
    }
    bool all_saved = !server->store || store_close(server->store);
    if (server->net) {
        net_destroy(server->net);
    }
    links_free(&server->links);
    scene_free(&server->scene);
    options_free(&server->options);
    return all_saved;
}

int main(int argc, char **argv) {
    Server server = {.options = options_parse(argc, argv)};
    Error error;
    if (!start(&server, &error)) {
        fprintf(stderr, "heptagon-server: %s\n", error.message);
        stop(&server);
        return EXIT_USAGE;
    }
    serve(&server);
    return stop(&server) ? EXIT_SUCCESS : EXIT_FAILURE;
}
