#include "load/crowd.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <unistd.h>

#include "common/base/clock.h"
#include "common/base/memory.h"
#include "load/bot.h"
#include "load/stream.h"
#include "load/wire.h"

#define JOINING_AT_ONCE 256
#define JOIN_PATIENCE 20  // s in which no one gets any further
#define SETTLING_TIME 0.2 // s between the last welcome and the start of measuring
#define NAP_MICROSECONDS 250
#define EVENTS_AT_ONCE 512
#define OWN_FILES 32
#define UPGRADED "HTTP/1.1 101"

typedef struct {
    Bot bot;
    BIO *stream; // NULL unless it is open
    bool is_upgraded, has_ended;
    Buffer incoming, outgoing;
} Client;

struct Crowd {
    const Plan *plan;
    Destination destination;
    Report report;
    Client *clients; // kickers first
    int count, started;
    int poller;
};

static void end(Crowd *crowd, Client *client, const char *cause) {
    if (!client->has_ended) {
        client->has_ended = true;
        *(client->bot.has_joined ? &crowd->report.dropped : &crowd->report.failed) += 1;
        report_note_cause(&crowd->report, cause);
    }
    BIO_free_all(client->stream);
    client->stream = NULL;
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
    int index = crowd->started++;
    Client *client = &crowd->clients[index];
    client->bot = (Bot){.kicks = index < crowd->plan->kickers,
                        .balls = 1,
                        .random = {index},
                        .next_kick = INFINITY};
    client->stream = stream_open(&crowd->destination);
    struct epoll_event interest = {EPOLLIN | EPOLLOUT | EPOLLRDHUP | EPOLLET, {.ptr = client}};
    epoll_ctl(crowd->poller, EPOLL_CTL_ADD, (int)BIO_get_fd(client->stream, NULL), &interest);

    Buffer authority = {0};
    Buffer path = {0};
    link_write_authority(&crowd->plan->link, &authority);
    write_path(crowd->plan, index, &path);
    wire_write_request(&client->outgoing, authority.text, path.text);
    buffer_free(&authority);
    buffer_free(&path);
}

static void speak(Crowd *crowd, Client *client, double now) {
    if (client->is_upgraded && bot_wants_to_speak(&client->bot, crowd->plan, now)) {
        Buffer text = {0};
        bot_speak(&client->bot, crowd->plan, &crowd->report, &text);
        wire_write_frame(&client->outgoing, WIRE_TEXT, text.text, text.length);
        buffer_free(&text);
    }
    Error error;
    if (!stream_write(client->stream, &client->outgoing, &error)) {
        end(crowd, client, error.message);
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
    if (!client->is_upgraded) {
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
        wire_write_frame(&client->outgoing, WIRE_PONG, frame.payload, frame.length);
    } else if (frame.opcode == WIRE_CLOSE) {
        end(crowd, client, "the server closed the connection");
    }
}

static void attend(Crowd *crowd, Client *client, bool is_hung_up) {
    Buffer *in = &client->incoming;
    Error error = {ERROR_IO, "the server hung up"};
    bool is_open = stream_read(client->stream, in, &error) && !is_hung_up;
    size_t used = client->is_upgraded ? 0 : read_upgrade(crowd, client);
    WireFrame frame;
    for (size_t size; client->is_upgraded &&
                      (size = wire_read_frame(in->text + used, in->length - used, &frame));
         used += size) {
        hear(crowd, client, frame);
    }
    buffer_drop_start(in, used);
    if (!is_open) {
        end(crowd, client, error.message);
    } else if (client->stream) {
        speak(crowd, client, clock_now());
    }
}

// It naps, rather than waiting on the sockets: on the server's own machine each send would
// otherwise pay to wake this process, which it never does for a real viewer.
static void go_round(Crowd *crowd) {
    struct epoll_event events[EVENTS_AT_ONCE];
    int count = epoll_wait(crowd->poller, events, EVENTS_AT_ONCE, 0);
    for (int i = 0; i < count; i++) {
        attend(crowd, events[i].data.ptr, events[i].events & EPOLLRDHUP);
    }
    double now = clock_now();
    for (int i = 0; i < crowd->plan->kickers; i++) {
        Client *kicker = &crowd->clients[i];
        if (kicker->stream && now >= kicker->bot.next_kick) {
            speak(crowd, kicker, now);
        }
    }
    if (count < EVENTS_AT_ONCE) {
        usleep(NAP_MICROSECONDS);
    }
}

static void run_for(Crowd *crowd, double seconds) {
    for (double deadline = clock_now() + seconds; clock_now() < deadline;) {
        go_round(crowd);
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
        go_round(crowd);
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
    run_for(crowd, SETTLING_TIME);
    return report->joined > 0;
}

void crowd_measure(Crowd *crowd) {
    Report *report = &crowd->report;
    double start = clock_now();
    report->frames = report->frame_bytes = 0;
    for (int i = 0; i < crowd->count; i++) {
        bot_start_measuring(&crowd->clients[i].bot, crowd->plan, start);
    }
    run_for(crowd, crowd->plan->seconds);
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
    signal(SIGPIPE, SIG_IGN);
    Crowd *crowd = allocate(1, sizeof *crowd);
    *crowd = (Crowd){.plan = plan, .count = plan->viewers + plan->kickers};
    crowd->clients = allocate(crowd->count, sizeof *crowd->clients);
    crowd->poller = epoll_create1(0);
    if (!allow_files(crowd->count + OWN_FILES, error) ||
        !destination_find(&crowd->destination, &plan->link, plan->ca_file, error)) {
        crowd_destroy(crowd);
        return NULL;
    }
    return crowd;
}

void crowd_destroy(Crowd *crowd) {
    for (Client *client = crowd->clients; client < crowd->clients + crowd->count; client++) {
        BIO_free_all(client->stream);
        buffer_free(&client->incoming);
        buffer_free(&client->outgoing);
    }
    close(crowd->poller);
    destination_free(&crowd->destination);
    report_free(&crowd->report);
    free(crowd->clients);
    free(crowd);
}
