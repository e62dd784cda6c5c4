#include <sched.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "server/host/state.h"

HostLimits host_default_limits(void) {
    cpu_set_t cores;
    sched_getaffinity(0, sizeof cores, &cores);
    return (HostLimits){.rooms = 2000,
                        .balls = 100000,
                        .expiry = 600,
                        .cores = (int)clamp(CPU_COUNT(&cores), 2, 16),
                        .room = room_default_limits()};
}

void room_link_write(Buffer *text, const char *main_link, const char *room) {
    buffer_add(text, main_link);
    if (strcmp(room, MAIN_ROOM) != 0) {
        buffer_printf(text, "?room=%s", room);
    }
}

Host *host_create(const HostDef *def, Error *error) {
    Host *host = allocate(1, sizeof *host);
    *host = (Host){.def = *def,
                   .lock = PTHREAD_MUTEX_INITIALIZER,
                   .deliveries = STAILQ_HEAD_INITIALIZER(host->deliveries)};
    HostedRoom *main_room = hosted_room_add(host, MAIN_ROOM);
    bool opened = hosted_room_open(main_room, error);
    host->pool = pool_create(def->limits.cores);
    pool_wake(host->pool, &main_room->task);
    if (!opened) {
        host_destroy(host);
        return NULL;
    }
    return host;
}

static void wake_room(const void *node, VISIT visit, void *pool) {
    if (visit == postorder || visit == leaf) {
        pool_wake(pool, &hosted_room_of_name(*(const char *const *)node)->task);
    }
}

void host_destroy(Host *host) {
    pthread_mutex_lock(&host->lock);
    host->stopping = true;
    twalk_r(host->rooms, wake_room, host->pool);
    pthread_mutex_unlock(&host->lock);
    pool_destroy(host->pool);

    for (Delivery *delivery; (delivery = STAILQ_FIRST(&host->deliveries));) {
        STAILQ_REMOVE_HEAD(&host->deliveries, link);
        delivery_release(delivery);
    }
    free(host);
}

static bool is_saved(const Host *host, const char *name) {
    return host->def.store && store_has(host->def.store, name);
}

bool host_needs_key(Host *host, const Join *join) {
    if (!join->create || host->def.guests_make_rooms) {
        return false;
    }
    pthread_mutex_lock(&host->lock);
    bool exists = hosted_room_find(host, join->room) || is_saved(host, join->room);
    pthread_mutex_unlock(&host->lock);
    return !exists;
}

static bool shows_key(const Host *host, const Buffer *greeting) {
    cJSON *json = json_parse(greeting->text, greeting->length, NULL, &(Error){0});
    const char *key = cJSON_GetStringValue(json_get(json, "key"));
    bool shown = key && secret_matches(host->def.key, key);
    cJSON_Delete(json);
    return shown;
}

// The caller holds the host's lock.
static bool may_open(Host *host, const Join *join, bool is_new, bool may_make, Error *error) {
    if (is_new && !join->create) {
        return refuse(error, ERROR_NO_ROOM, "there is no room called %s", join->room);
    }
    if (is_new && !may_make) {
        return refuse(error, ERROR_FORBIDDEN, "only this server's operator may make rooms");
    }
    if (host->room_count > host->def.limits.rooms) {
        return refuse(error, ERROR_FULL, "the server has its limit of %d rooms open",
                      host->def.limits.rooms);
    }
    return true;
}

static Request *request_create(Request request) {
    return duplicate(&request, 1, sizeof request);
}

HostedRoom *host_join(Host *host, const Join *join, const Buffer *greeting, Error *error) {
    bool may_make = host->def.guests_make_rooms || (greeting && shows_key(host, greeting));
    pthread_mutex_lock(&host->lock);
    HostedRoom *room = hosted_room_find(host, join->room);
    bool is_new = !room && !is_saved(host, join->room);
    if (!room && may_open(host, join, is_new, may_make, error)) {
        room = hosted_room_add(host, join->room);
    }
    if (room) {
        room->holders++;
        Request *request = request_create((Request){
            .kind = REQUEST_JOIN, .peer = join->peer, .watch = join->watch, .maker = is_new});
        STAILQ_INSERT_TAIL(&room->inbox, request, link);
    }
    pthread_mutex_unlock(&host->lock);
    if (room) {
        pool_wake(host->pool, &room->task);
    }
    return room;
}

// A closed room has dismissed its peers, and drops what they sent meanwhile.
static void post(HostedRoom *room, Request *request) {
    pthread_mutex_lock(&room->host->lock);
    if (room->closed) {
        request_free(request);
    } else {
        STAILQ_INSERT_TAIL(&room->inbox, request, link);
    }
    pthread_mutex_unlock(&room->host->lock);
    pool_wake(room->host->pool, &room->task);
}

void host_receive(HostedRoom *room, PeerId peer, Buffer text) {
    post(room, request_create((Request){.kind = REQUEST_MESSAGE, .peer = peer, .text = text}));
}

void host_leave(HostedRoom *room, PeerId peer) {
    post(room, request_create((Request){.kind = REQUEST_LEAVE, .peer = peer}));
    hosted_room_release(room);
}

void host_collect(Host *host, DeliveryQueue *deliveries) {
    pthread_mutex_lock(&host->lock);
    STAILQ_CONCAT(deliveries, &host->deliveries);
    pthread_mutex_unlock(&host->lock);
}

void host_count_refusal(Host *host, ErrorCode code) {
    host->metrics.refusals[code]++;
}

void host_write_metrics(Host *host, Buffer *text) {
    pthread_mutex_lock(&host->lock);
    int rooms = host->room_count;
    int balls = host->main_balls + host->other_balls;
    pthread_mutex_unlock(&host->lock);
    metric_write(text, "rooms", "Open rooms", rooms);
    metric_write(text, "balls", "Balls in open rooms", balls);
    if (host->def.store) {
        StoreCounts counts = store_counts(host->def.store);
        metric_write(text, "saved_rooms", "Rooms in the data folder", counts.rooms);
        metric_write(text, "saves_total", "Rooms' files written or deleted", counts.writes);
        metric_write(text, "save_failures_total", "Attempts at that which failed", counts.failures);
    }
    metrics_write(&host->metrics, text);
}
