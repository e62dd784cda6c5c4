#include "load/crowd.h"

#include <libwebsockets.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>
#include <uv.h>

#include "common/base/clock.h"
#include "common/base/memory.h"
#include "load/bot.h"
#include "load/wire.h"

#define JOINING_AT_ONCE 64
#define JOIN_PATIENCE 20  // s in which no one gets any further
#define SETTLING_TIME 0.2 // s between the last welcome and the start of measuring
#define BEAT_MS 2
#define NAP_MICROSECONDS 250
#define READ_SIZE (128 << 10)
#define MAX_MESSAGE_SIZE (16 << 20)
#define OWN_FILES 32
#define PROTOCOL_NAME "heptagon"
#define UPGRADED "HTTP/1.1 101"

typedef struct {
    Bot bot;
    struct lws *socket; // NULL unless it is open
    bool is_upgraded, has_ended;
    Buffer incoming, outgoing; // the latter starts with LWS_PRE spare bytes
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

static void write_path(const Plan *plan, int index, Buffer *path) {
    buffer_printf(path, "%sws?rate=%d&frames=%s", plan->link.folder, plan->frame_rate,
                  plan->frames);
    if (plan->rooms > 0) {
        buffer_printf(path, "&room=load-%d-%d&create=1", getpid(), index % plan->rooms + 1);
    } else {
        buffer_printf(path, "&room=%s&create=%d", plan->link.room, plan->link.create);
    }
}

// Returns where to add bytes for the socket.
static Buffer *outgoing(Client *client) {
    if (client->outgoing.length == 0) {
        buffer_add_bytes(&client->outgoing, (char[LWS_PRE]){0}, LWS_PRE);
        lws_callback_on_writable(client->socket);
    }
    return &client->outgoing;
}

static bool flush(Client *client) {
    size_t length = client->outgoing.length;
    client->outgoing.length = 0;
    return length == 0 || lws_write(client->socket, (uint8_t *)client->outgoing.text + LWS_PRE,
                                    length - LWS_PRE, LWS_WRITE_RAW) >= 0;
}

static void request_upgrade(Crowd *crowd, Client *client) {
    Buffer authority = {0};
    Buffer path = {0};
    link_write_authority(&crowd->plan->link, &authority);
    write_path(crowd->plan, (int)(client - crowd->clients), &path);
    wire_write_request(outgoing(client), authority.text, path.text);
    buffer_free(&authority);
    buffer_free(&path);
}

static void let_speak(Crowd *crowd, Client *client, double now) {
    if (client->socket && bot_wants_to_speak(&client->bot, crowd->plan, now)) {
        Buffer text = {0};
        bot_speak(&client->bot, crowd->plan, &crowd->report, &text);
        wire_write_frame(outgoing(client), WIRE_TEXT, text.text, text.length);
        buffer_free(&text);
    }
}

// Returns how many bytes the server's answer to the request takes; 0 until it is whole.
static size_t read_upgrade(Crowd *crowd, Client *client) {
    char *answer = client->incoming.text;
    const char *blank_line = strstr(answer, "\r\n\r\n");
    if (!blank_line) {
        return 0;
    }
    client->is_upgraded = strncmp(answer, UPGRADED, strlen(UPGRADED)) == 0;
    if (client->is_upgraded) {
        let_speak(crowd, client, clock_now());
    } else {
        end(crowd, client, strsep(&answer, "\r"));
    }
    return blank_line + 4 - client->incoming.text;
}

static void hear(Crowd *crowd, Client *client, WireFrame frame) {
    if (frame.opcode == WIRE_TEXT) {
        char next = frame.payload[frame.length];
        frame.payload[frame.length] = '\0';
        bot_hear(&client->bot, frame.payload, frame.length, crowd->plan, &crowd->report);
        frame.payload[frame.length] = next;
    } else if (frame.opcode == WIRE_PING) {
        wire_write_frame(outgoing(client), WIRE_PONG, frame.payload, frame.length);
    } else if (frame.opcode == WIRE_CLOSE) {
        end(crowd, client, "the server closed the connection");
    }
}

static void receive(Crowd *crowd, Client *client, const char *bytes, size_t length) {
    Buffer *in = &client->incoming;
    buffer_add_bytes(in, bytes, length);
    size_t used = client->is_upgraded ? 0 : read_upgrade(crowd, client);
    WireFrame frame;
    for (size_t size; client->is_upgraded && !client->has_ended &&
                      (size = wire_read_frame(in->text + used, in->length - used, &frame));
         used += size) {
        hear(crowd, client, frame);
    }
    if (used > 0) {
        memmove(in->text, in->text + used, in->length - used);
        in->length -= used;
    }
    if (in->length > MAX_MESSAGE_SIZE) {
        end(crowd, client, "the server sent too long a message");
    }
}

static int on_socket_event(struct lws *socket, enum lws_callback_reasons event, void *user,
                           void *data, size_t length) {
    Crowd *crowd = lws_context_user(lws_get_context(socket));
    Client *client = user;
    switch (event) {
    case LWS_CALLBACK_RAW_CONNECTED:
        client->socket = socket;
        request_upgrade(crowd, client);
        return 0;
    case LWS_CALLBACK_RAW_RX:
        receive(crowd, client, data, length);
        return client->has_ended ? -1 : 0;
    case LWS_CALLBACK_RAW_WRITEABLE:
        return flush(client) ? 0 : -1;
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
        end(crowd, client, data ? data : "no server answers there");
        return 0;
    case LWS_CALLBACK_RAW_CLOSE:
        end(crowd, client, "the connection was lost");
        return 0;
    default:
        return 0;
    }
}

static void connect_next(Crowd *crowd) {
    const Plan *plan = crowd->plan;
    int index = crowd->started++;
    Client *client = &crowd->clients[index];
    client->bot =
        (Bot){.kicks = index < plan->kickers, .balls = 1, .random = {index}, .next_kick = INFINITY};
    struct lws_client_connect_info target = {
        .context = crowd->context,
        .method = "RAW",
        .address = plan->link.host,
        .host = plan->link.host,
        .port = plan->link.port,
        .ssl_connection = plan->link.secure ? LCCSCF_USE_SSL : 0,
        .alpn = "http/1.1",
        .local_protocol_name = PROTOCOL_NAME,
        .userdata = client,
    };
    if (!lws_client_connect_via_info(&target)) {
        end(crowd, client, "no server answers there");
    }
}

// It naps, rather than waiting on the sockets: on the server's own machine each send would
// otherwise pay to wake this process, which it never does for a real viewer.
static void run_until(Crowd *crowd, double deadline) {
    while (clock_now() < deadline) {
        uv_run(&crowd->loop, UV_RUN_NOWAIT);
        usleep(NAP_MICROSECONDS);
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
    for (int i = 0; i < crowd->plan->kickers; i++) {
        if (crowd->clients[i].is_upgraded) {
            let_speak(crowd, &crowd->clients[i], now);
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
        {.name = PROTOCOL_NAME, .callback = on_socket_event},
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
        .pt_serv_buf_size = READ_SIZE,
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
        buffer_free(&crowd->clients[i].outgoing);
    }
    free(crowd->clients);
    report_free(&crowd->report);
    free(crowd);
}
