// One room's life on the workers: it opens, takes turns, and closes.
#include <math.h>
#include <search.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "common/base/clock.h"
#include "common/base/log.h"
#include "common/base/memory.h"
#include "server/host/state.h"

// A room past any of these is heavy.
#define LIGHT_TURN_COST 0.00025 // s
#define LIGHT_BALLS 500
#define LIGHT_MESSAGE (64 << 10) // bytes, waiting to be read

// How long one turn may spend on requests before the tick, and the other rooms, get their time.
#define LIGHT_REQUEST_TIME 0.004 // s
#define HEAVY_REQUEST_TIME 0.1

// What the room calls

static void send_later(HostedRoom *hosted, Delivery *delivery) {
    STAILQ_INSERT_TAIL(&hosted->outgoing, delivery, link);
}

static void on_send(void *hosted, const PeerId *peers, size_t count, Lane lane, const char *text,
                    size_t length) {
    send_later(hosted, delivery_message(peers, count, lane, text, length));
}

static void on_dismiss(void *hosted, PeerId peer, const Error *reason) {
    send_later(hosted, delivery_dismissal(peer, reason));
}

static void on_set_host(void *hosted, PeerId peer, bool host) {
    send_later(hosted, delivery_rights(peer, host));
}

static void on_refused(void *hosted, ErrorCode code) {
    host_count_refusal(((HostedRoom *)hosted)->host, code);
}

static bool on_claim_balls(void *context, int count, Error *error) {
    HostedRoom *hosted = context;
    Host *host = hosted->host;
    pthread_mutex_lock(&host->lock);
    int *total = hosted->is_main ? &host->main_balls : &host->other_balls;
    int share = hosted->is_main ? MAX_BALLS : host->def.limits.balls - MAX_BALLS;
    int available = share - (*total - hosted->balls);
    if (count <= available) {
        *total += count - hosted->balls;
        hosted->balls = count;
    }
    pthread_mutex_unlock(&host->lock);
    return count <= available ||
           refuse(error, ERROR_FULL, "the server has space for %d balls in this room, not %d",
                  available, count);
}

// Opening

// NULL with ERROR_FULL if there is no space for it now, and with another code if it is damaged.
static Room *restore(Store *store, const RoomDef *def, Error *error) {
    SavedRoom saved;
    Room *room = NULL;
    if (store_read(store, def->name, &saved, error)) {
        room = room_restore(def, &saved, error);
        saved_room_free(&saved);
    }
    if (room) {
        log_info("saved room %s is back, and keeps its own scene; --scene and --preset are for new "
                 "rooms",
                 def->name);
    } else if (error->code != ERROR_FULL) {
        store_reject(store, def->name, error);
        refuse(error, ERROR_NO_ROOM, "the saved room %s is damaged", def->name);
    }
    return room;
}

bool hosted_room_open(HostedRoom *hosted, Error *error) {
    const HostDef *host = &hosted->host->def;
    Buffer link = {0};
    if (host->guest_link) {
        room_link_write(&link, host->guest_link, hosted->name);
    }
    RoomDef def = {.name = hosted->name,
                   .server_key = host->key,
                   .link = link.text,
                   .is_main = hosted->is_main,
                   .everyone_hosts = host->everyone_hosts,
                   .limits = host->limits.room,
                   .output = {.context = hosted,
                              .send = on_send,
                              .dismiss = on_dismiss,
                              .set_host = on_set_host,
                              .claim_balls = on_claim_balls,
                              .refused = on_refused}};
    bool is_saved = host->store && store_has(host->store, hosted->name);
    if (is_saved) {
        hosted->room = restore(host->store, &def, error);
    }
    if (!hosted->room && (!is_saved || hosted->is_main)) {
        hosted->room = room_create(&def, host->scene, host->preset, error);
    }
    buffer_free(&link);
    if (hosted->room) {
        hosted->autosave = autosave_start(host->store, hosted->name, hosted->room);
    }
    return hosted->room;
}

// Requests

void request_free(Request *request) {
    buffer_free(&request->text);
    free(request);
}

static void handle(HostedRoom *hosted, const Request *request, double now) {
    Error error;
    switch (request->kind) {
    case REQUEST_JOIN:
        hosted->peers++;
        room_join(hosted->room, request->peer, request->watch, request->maker, now);
        break;
    case REQUEST_MESSAGE:
        room_receive(hosted->room, request->peer, request->text.text, request->text.length, now);
        send_later(hosted, delivery_receipt(request->peer, request->text.length));
        if (!autosave_claim_place(&hosted->autosave, hosted->room, &error)) {
            log_warning("room %s is not saved: see --max-saved-rooms", hosted->name);
            on_refused(hosted, error.code);
            send_later(hosted, delivery_error(request->peer, &error));
        }
        break;
    case REQUEST_LEAVE:
        hosted->peers--;
        hosted->last_used = now;
        room_leave(hosted->room, request->peer, now);
        break;
    }
}

static bool must_wait(const HostedRoom *hosted, const Request *request) {
    return request->kind == REQUEST_MESSAGE && !room_accepts(hosted->room, request->peer);
}

// Deals with requests in order, passing over those of a peer whose `step` runs.
static void handle_requests(HostedRoom *hosted, double allowance) {
    RequestQueue waiting = STAILQ_HEAD_INITIALIZER(waiting);
    double deadline = clock_now() + allowance;
    for (Request *request; (request = STAILQ_FIRST(&hosted->requests));) {
        double now = clock_now();
        if (now > deadline) {
            break;
        }
        STAILQ_REMOVE_HEAD(&hosted->requests, link);
        if (must_wait(hosted, request)) {
            STAILQ_INSERT_TAIL(&waiting, request, link);
            continue;
        }
        handle(hosted, request, now);
        request_free(request);
        if (!STAILQ_EMPTY(&waiting) && !must_wait(hosted, STAILQ_FIRST(&waiting))) {
            break; // that ended the step, and what waited for it goes first
        }
    }
    STAILQ_CONCAT(&waiting, &hosted->requests);
    STAILQ_CONCAT(&hosted->requests, &waiting);
}

// Closing

static int compare_names(const void *a, const void *b) {
    return strcmp(a, b);
}

// Takes the room out of the host, whose lock the caller holds, so that no more requests come.
static void unlist(HostedRoom *hosted) {
    Host *host = hosted->host;
    if (!hosted->closed) {
        hosted->closed = true;
        tdelete(hosted->name, &host->rooms, compare_names);
        host->room_count--;
        STAILQ_CONCAT(&hosted->requests, &hosted->inbox);
    }
}

static void publish(HostedRoom *hosted) {
    Host *host = hosted->host;
    if (STAILQ_EMPTY(&hosted->outgoing)) {
        return;
    }
    pthread_mutex_lock(&host->lock);
    bool is_news = STAILQ_EMPTY(&host->deliveries);
    STAILQ_CONCAT(&host->deliveries, &hosted->outgoing);
    pthread_mutex_unlock(&host->lock);
    if (is_news) {
        host->def.wake(host->def.context);
    }
}

// Those who were about to join are told `reason`.
static Turn close_room(HostedRoom *hosted, const Error *reason) {
    on_claim_balls(hosted, 0, &(Error){0});
    pthread_mutex_lock(&hosted->host->lock);
    unlist(hosted);
    pthread_mutex_unlock(&hosted->host->lock);

    for (Request *request; (request = STAILQ_FIRST(&hosted->requests));) {
        STAILQ_REMOVE_HEAD(&hosted->requests, link);
        if (request->kind == REQUEST_JOIN) {
            on_dismiss(hosted, request->peer, reason);
        }
        request_free(request);
    }
    if (hosted->room) {
        room_destroy(hosted->room);
    }
    publish(hosted);
    return (Turn){.finished = true};
}

// Unlists an empty room, unless someone is at the door or its file is behind.
static bool try_to_expire(HostedRoom *hosted) {
    if (!STAILQ_EMPTY(&hosted->requests) || !autosave_is_settled(&hosted->autosave)) {
        return false;
    }
    pthread_mutex_lock(&hosted->host->lock);
    bool expires = STAILQ_EMPTY(&hosted->inbox);
    if (expires) {
        unlist(hosted);
    }
    pthread_mutex_unlock(&hosted->host->lock);
    return expires;
}

// A turn

static double thread_seconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec + time.tv_nsec * 1e-9;
}

static bool has_long_message(const HostedRoom *hosted) {
    const Request *request = STAILQ_FIRST(&hosted->requests);
    while (request && request->text.length <= LIGHT_MESSAGE) {
        request = STAILQ_NEXT(request, link);
    }
    return request;
}

static Tier choose_tier(const HostedRoom *hosted) {
    if (hosted->is_main) {
        return TIER_MAIN;
    }
    if (hosted->turn_cost <= LIGHT_TURN_COST && hosted->balls <= LIGHT_BALLS &&
        !has_long_message(hosted)) {
        return TIER_LIGHT;
    }
    return room_status(hosted->room).trusted ? TIER_HEAVY : TIER_HEAVY_GUEST;
}

// Returns when the room is next due.
static double advance(HostedRoom *hosted) {
    int64_t first_tick = room_status(hosted->room).tick;
    double start = clock_now();
    double due = room_advance(hosted->room, start);
    double now = clock_now();
    int64_t ticks = room_status(hosted->room).tick - first_tick;
    if (ticks > 0) {
        metrics_count_ticks(&hosted->host->metrics, ticks, now - start);
    }
    bool is_moving = due < now + TICK_SECONDS / MIN_ROOM_SPEED;
    due = fmin(due, autosave_update(&hosted->autosave, hosted->room, is_moving, now));
    Request *request;
    STAILQ_FOREACH(request, &hosted->requests, link) {
        if (!must_wait(hosted, request)) {
            return now;
        }
    }
    return due;
}

static Turn take_turn(Task *task) {
    HostedRoom *hosted = (HostedRoom *)task;
    Host *host = hosted->host;
    double started = thread_seconds();
    pthread_mutex_lock(&host->lock);
    STAILQ_CONCAT(&hosted->requests, &hosted->inbox);
    pthread_mutex_unlock(&host->lock);

    Error error;
    if (!hosted->room && !hosted_room_open(hosted, &error)) {
        return close_room(hosted, &error);
    }
    if (choose_tier(hosted) > task->tier) {
        return (Turn){.due = 0, choose_tier(hosted)};
    }
    handle_requests(hosted, hosted->balls <= LIGHT_BALLS ? LIGHT_REQUEST_TIME : HEAVY_REQUEST_TIME);
    if (host->stopping && !room_status(hosted->room).deleted) {
        autosave_flush(&hosted->autosave, hosted->room);
        return close_room(hosted, &(Error){ERROR_STOPPING, "the server is stopping"});
    }

    double due = advance(hosted);
    if (room_status(hosted->room).deleted) {
        log_info("room %s was deleted by its host", hosted->name);
        if (host->def.store) {
            store_delete(host->def.store, hosted->name);
        }
        return close_room(hosted, &(Error){ERROR_DELETED, "the host deleted this room"});
    }
    publish(hosted);
    if (hosted->peers == 0 && !hosted->is_main) {
        double now = clock_now();
        double expiry = hosted->last_used + host->def.limits.expiry;
        if (now >= expiry && try_to_expire(hosted)) {
            return close_room(hosted, &(Error){ERROR_NO_ROOM, "the room has expired"});
        }
        due = fmin(due, now < expiry ? expiry : now + 1);
    }
    hosted->turn_cost += (thread_seconds() - started - hosted->turn_cost) / 8;
    return (Turn){due, choose_tier(hosted)};
}

// The set of rooms

void hosted_room_release(HostedRoom *hosted) {
    if (--hosted->holders == 0) {
        free(hosted);
    }
}

static void release_task(Task *task) {
    hosted_room_release((HostedRoom *)task);
}

HostedRoom *hosted_room_of_name(const char *name_in_tree) {
    return (HostedRoom *)(name_in_tree - offsetof(HostedRoom, name));
}

HostedRoom *hosted_room_find(Host *host, const char *name) {
    const char **found = tfind(name, &host->rooms, compare_names);
    return found ? hosted_room_of_name(*found) : NULL;
}

HostedRoom *hosted_room_add(Host *host, const char *name) {
    bool is_main = strcmp(name, MAIN_ROOM) == 0;
    // A saved room's weight is unknown until it has been read.
    bool may_be_heavy = host->def.scene->settings.balls > LIGHT_BALLS ||
                        (host->def.store && store_has(host->def.store, name));
    Tier tier = is_main ? TIER_MAIN : may_be_heavy ? TIER_HEAVY : TIER_LIGHT;

    HostedRoom *hosted = allocate(1, sizeof *hosted);
    *hosted = (HostedRoom){.task = {take_turn, release_task, tier},
                           .host = host,
                           .is_main = is_main,
                           .holders = 1,
                           .inbox = STAILQ_HEAD_INITIALIZER(hosted->inbox),
                           .requests = STAILQ_HEAD_INITIALIZER(hosted->requests),
                           .outgoing = STAILQ_HEAD_INITIALIZER(hosted->outgoing)};
    snprintf(hosted->name, sizeof hosted->name, "%s", name);
    tsearch(hosted->name, &host->rooms, compare_names);
    host->room_count++;
    return hosted;
}
