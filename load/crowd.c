#include "load/crowd.h"

#include <libwebsockets.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>
#include <uv.h>

#include "common/base/clock.h"
#include "common/base/memory.h"
#include "load/bot.h"

#define JOINING_AT_ONCE 64
#define JOIN_PATIENCE 20  // s in which no one gets any further
#define SETTLING_TIME 0.2 // s between the last welcome and the start of measuring
#define BEAT_MS 2
#define READ_SIZE 4096
#define OWN_FILES 32

typedef struct {
    Bot bot;
    struct lws *socket; // NULL unless it is open
    bool has_ended;
    Buffer incoming; // of a frame, only the first piece
    size_t incoming_size;
} Client;

struct Crowd {
    const Plan *plan;
    Report report;
    Client *clients; // kickers first
    int count, started;
    bool is_over;

    uv_loop_t loop;
    void *loops[1];
    uv_timer_t beat; // bounds the loop's sleep
    struct lws_context *context;
};

static void end(Crowd *crowd, Client *client, const char *cause) {
    client->socket = NULL;
    if (!client->has_ended && !crowd->is_over) {
        client->has_ended = true;
        *(client->bot.has_joined ? &crowd->report.dropped : &crowd->report.failed) += 1;
        report_note_cause(&crowd->report, cause);
    }
}

static void receive(Crowd *crowd, Client *client, const char *bytes, size_t length) {
    Buffer *incoming = &client->incoming;
    if (incoming->length < READ_SIZE || !is_frame(incoming->text)) {
        buffer_add_bytes(incoming, bytes ? bytes : "", length);
    }
    client->incoming_size += length;
    if (lws_is_final_fragment(client->socket)) {
        crowd->report.frame_bytes += is_frame(incoming->text) ? client->incoming_size : 0;
        bot_hear(&client->bot, incoming->text, incoming->length, crowd->plan, &crowd->report);
        incoming->length = client->incoming_size = 0;
    }
}

static bool speak(Crowd *crowd, Client *client) {
    if (!bot_wants_to_speak(&client->bot, crowd->plan, clock_now())) {
        return true;
    }
    Buffer text = {0};
    buffer_add_bytes(&text, (char[LWS_PRE]){0}, LWS_PRE);
    bot_speak(&client->bot, crowd->plan, &crowd->report, &text);
    int written = lws_write(client->socket, (unsigned char *)text.text + LWS_PRE,
                            text.length - LWS_PRE, LWS_WRITE_TEXT);
    buffer_free(&text);
    return written >= 0;
}

static int on_socket_event(struct lws *socket, enum lws_callback_reasons event, void *user,
                           void *data, size_t length) {
    Crowd *crowd = lws_context_user(lws_get_context(socket));
    Client *client = user;
    switch (event) {
    case LWS_CALLBACK_CLIENT_ESTABLISHED:
        client->socket = socket;
        lws_callback_on_writable(socket);
        return 0;
    case LWS_CALLBACK_CLIENT_RECEIVE:
        receive(crowd, client, data, length);
        return 0;
    case LWS_CALLBACK_CLIENT_WRITEABLE:
        return speak(crowd, client) ? 0 : -1;
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
        end(crowd, client, data ? data : "no server answers there");
        return 0;
    case LWS_CALLBACK_CLIENT_CLOSED:
        end(crowd, client, "the connection was closed");
        return 0;
    default:
        return 0;
    }
}

static void write_path(const Plan *plan, int index, Buffer *path) {
    buffer_printf(path, "%sws?rate=%d&frames=%s", plan->link.folder, plan->frame_rate,
                  plan->frames);
    if (plan->rooms > 0) {
        buffer_printf(path, "&room=load-%d-%d&create=1", getpid(), index % plan->rooms + 1);
    } else {
        buffer_printf(path, "&room=%s&create=%d", plan->link.room, plan->link.create);
    }
}

static void connect_next(Crowd *crowd) {
    const Plan *plan = crowd->plan;
    int index = crowd->started++;
    Client *client = &crowd->clients[index];
    client->bot =
        (Bot){.kicks = index < plan->kickers, .balls = 1, .random = {index}, .next_kick = INFINITY};
    Buffer authority = {0};
    Buffer path = {0};
    link_write_authority(&plan->link, &authority);
    write_path(plan, index, &path);
    struct lws_client_connect_info target = {
        .context = crowd->context,
        .address = plan->link.host,
        .port = plan->link.port,
        .host = authority.text,
        .path = path.text,
        .ssl_connection = LCCSCF_HTTP_NO_FOLLOW_REDIRECT | (plan->link.secure ? LCCSCF_USE_SSL : 0),
        .alpn = "http/1.1",
        .userdata = client,
    };
    if (!lws_client_connect_via_info(&target)) {
        end(crowd, client, "no server answers there");
    }
    buffer_free(&authority);
    buffer_free(&path);
}

static void run_until(Crowd *crowd, double deadline) {
    while (clock_now() < deadline) {
        uv_run(&crowd->loop, UV_RUN_ONCE);
    }
}

bool crowd_join(Crowd *crowd) {
    Report *report = &crowd->report;
    double start = clock_now();
    double last_progress = start;
    for (int done = 0; done < crowd->count && clock_now() < last_progress + JOIN_PATIENCE;) {
        while (crowd->started < crowd->count && crowd->started < done + JOINING_AT_ONCE) {
            connect_next(crowd);
        }
        uv_run(&crowd->loop, UV_RUN_ONCE);
        if (report->joined + report->failed > done) {
            done = report->joined + report->failed;
            last_progress = clock_now();
        }
    }
    report->joining_seconds = clock_now() - start;
    for (Client *client = crowd->clients; client < crowd->clients + crowd->count; client++) {
        if (!client->bot.has_joined) {
            end(crowd, client, "no welcome came");
        }
    }
    run_until(crowd, clock_now() + SETTLING_TIME);
    return report->joined > 0;
}

static void prompt_kickers(uv_timer_t *beat) {
    Crowd *crowd = beat->data;
    double now = clock_now();
    for (Client *client = crowd->clients; client < crowd->clients + crowd->plan->kickers;
         client++) {
        if (client->socket && bot_wants_to_speak(&client->bot, crowd->plan, now)) {
            lws_callback_on_writable(client->socket);
        }
    }
}

void crowd_measure(Crowd *crowd) {
    Report *report = &crowd->report;
    double start = clock_now();
    report->frames = report->frame_bytes = 0;
    for (int i = 0; i < crowd->count; i++) {
        bot_start_measuring(&crowd->clients[i].bot, crowd->plan, start);
    }
    run_until(crowd, start + crowd->plan->seconds);
    report->seconds = clock_now() - start;
    for (int i = 0; i < crowd->count; i++) {
        bot_finish_measuring(&crowd->clients[i].bot, report);
    }
}

Report *crowd_report(Crowd *crowd) {
    return &crowd->report;
}

static bool allow_files(int count, Error *error) {
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = count;
    return setrlimit(RLIMIT_NOFILE, &files) == 0 ||
           refuse(error, ERROR_IO, "this needs %d open files, and ulimit -Hn allows %llu", count,
                  (unsigned long long)files.rlim_max);
}

Crowd *crowd_create(const Plan *plan, Error *error) {
    static const struct lws_protocols PROTOCOLS[] = {
        {.name = "heptagon", .callback = on_socket_event, .rx_buffer_size = READ_SIZE},
        {0},
    };
    int count = plan->viewers + plan->kickers;
    if (!allow_files(count + OWN_FILES, error)) {
        return NULL;
    }
    Crowd *crowd = allocate(1, sizeof *crowd);
    *crowd = (Crowd){.plan = plan, .count = count, .loops = {&crowd->loop}, .beat.data = crowd};
    crowd->clients = allocate(count, sizeof *crowd->clients);
    signal(SIGPIPE, SIG_IGN);
    uv_loop_init(&crowd->loop);
    uv_timer_init(&crowd->loop, &crowd->beat);
    uv_timer_start(&crowd->beat, prompt_kickers, BEAT_MS, BEAT_MS);

    static const lws_retry_bo_t NO_PINGS = {0};
    lws_set_log_level(0, NULL);
    crowd->context = lws_create_context(&(struct lws_context_creation_info){
        .options = LWS_SERVER_OPTION_LIBUV |
                   (plan->link.secure ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0),
        .foreign_loops = crowd->loops,
        .pcontext = &crowd->context,
        .user = crowd,
        .port = CONTEXT_PORT_NO_LISTEN,
        .protocols = PROTOCOLS,
        .retry_and_idle_policy = &NO_PINGS,
        .timeout_secs = JOIN_PATIENCE,
        .client_ssl_ca_filepath = plan->ca_file,
        .http_proxy_address = "", // else $http_proxy would be loaded instead of the server
    });
    if (!crowd->context) {
        refuse(error, ERROR_IO, "libwebsockets cannot start; it needs its libuv plugin");
        crowd_destroy(crowd);
        return NULL;
    }
    return crowd;
}

void crowd_destroy(Crowd *crowd) {
    crowd->is_over = true;
    uv_close((uv_handle_t *)&crowd->beat, NULL);
    lws_context_destroy(crowd->context); // twice, around the loop, as server/net/net.c explains
    uv_run(&crowd->loop, UV_RUN_DEFAULT);
    lws_context_destroy(crowd->context);
    uv_loop_close(&crowd->loop);
    for (int i = 0; i < crowd->count; i++) {
        buffer_free(&crowd->clients[i].incoming);
    }
    free(crowd->clients);
    report_free(&crowd->report);
    free(crowd);
}
