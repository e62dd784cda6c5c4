#include "tests/unit/room/rehearsal.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"

static void keep(Inbox *inbox, const char *type, const cJSON *message) {
    cJSON_DeleteItemFromObjectCaseSensitive(inbox->latest, type);
    cJSON_AddItemToObject(inbox->latest, type, cJSON_Duplicate(message, true));
}

static void deliver(void *context, const PeerId *peers, size_t count, Lane lane, const char *text,
                    size_t length) {
    (void)lane;
    Rehearsal *rehearsal = context;
    cJSON *message = json_parse(text, length, NULL, &(Error){0});
    if (!message) {
        abort();
    }
    const char *type = json_get(message, "type")->valuestring;
    bool is_frame = strcmp(type, "frame") == 0;
    if (is_frame && length > rehearsal->largest_frame) {
        rehearsal->largest_frame = length;
    }
    for (size_t i = 0; i < count; i++) {
        Inbox *inbox = &rehearsal->inboxes[peers[i]];
        inbox->frames += is_frame;
        inbox->notices += !is_frame;
        inbox->bytes += length;
        keep(inbox, type, message);
        if (strcmp(type, "welcome") == 0) {
            keep(inbox, "you", json_get(message, "you"));
            keep(inbox, "scene", message);
        }
    }
    cJSON_Delete(message);
}

static void ignore_dismissal(void *context, PeerId peer, const Error *reason) {
    (void)context, (void)peer, (void)reason;
}

static void ignore_host(void *context, PeerId peer, bool host) {
    (void)context, (void)peer, (void)host;
}

static bool grant_balls(void *context, int count, Error *error) {
    (void)context, (void)count, (void)error;
    return true;
}

static void ignore_refusal(void *context, ErrorCode code) {
    (void)context, (void)code;
}

Rehearsal *rehearsal_create(void) {
    Rehearsal *rehearsal = allocate(1, sizeof *rehearsal);
    RoomDef def = {
        .name = "main",
        .server_key = REHEARSAL_KEY,
        .is_main = true,
        .limits = room_default_limits(),
        .output = {.context = rehearsal,
                   .send = deliver,
                   .dismiss = ignore_dismissal,
                   .set_host = ignore_host,
                   .claim_balls = grant_balls,
                   .refused = ignore_refusal},
    };
    Scene scene = scene_default();
    rehearsal->room = room_create(&def, &scene, NULL, &(Error){0});
    return rehearsal;
}

void rehearsal_destroy(Rehearsal *rehearsal) {
    room_destroy(rehearsal->room);
    for (int i = 0; i < rehearsal->peers; i++) {
        cJSON_Delete(rehearsal->inboxes[i].latest);
    }
    free(rehearsal);
}

PeerId arrive(Rehearsal *rehearsal, Watch watch) {
    PeerId peer = rehearsal->peers++;
    rehearsal->inboxes[peer].latest = cJSON_CreateObject();
    room_join(rehearsal->room, peer, watch, false, rehearsal->now);
    pass_time(rehearsal, 0);
    return peer;
}

PeerId arrive_as_host(Rehearsal *rehearsal) {
    PeerId peer = arrive(rehearsal, watch_default());
    say(rehearsal, peer, "'type':'hello','role':'spectator','key':'%s'", REHEARSAL_KEY);
    return peer;
}

PeerId arrive_as_controller(Rehearsal *rehearsal) {
    PeerId peer = arrive(rehearsal, (Watch){.rate = 0, .notices = NOTICES_BRIEF});
    say(rehearsal, peer, "'type':'hello','role':'controller'");
    return peer;
}

void depart(Rehearsal *rehearsal, PeerId peer) {
    room_leave(rehearsal->room, peer, rehearsal->now);
    pass_time(rehearsal, 0);
}

const char *say(Rehearsal *rehearsal, PeerId peer, const char *format, ...) {
    char members[500];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(members, sizeof members, format, arguments);
    va_end(arguments);
    char text[sizeof members + 16];
    int length = snprintf(text, sizeof text, "{'id':1,%s}", members);
    for (char *quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }

    cJSON_DeleteItemFromObjectCaseSensitive(rehearsal->inboxes[peer].latest, "ok");
    cJSON_DeleteItemFromObjectCaseSensitive(rehearsal->inboxes[peer].latest, "error");
    room_receive(rehearsal->room, peer, text, length, rehearsal->now);
    pass_time(rehearsal, 0);
    return heard(rehearsal, peer, "ok") ? "ok" : heard_text(rehearsal, peer, "error.code");
}

void pass_time(Rehearsal *rehearsal, double seconds) {
    double end = rehearsal->now + seconds;
    for (double next; (next = room_advance(rehearsal->room, rehearsal->now)) <= end;) {
        rehearsal->now = next;
    }
    rehearsal->now = end;
}

const cJSON *heard(const Rehearsal *rehearsal, PeerId peer, const char *path) {
    const cJSON *json = rehearsal->inboxes[peer].latest;
    while (json && *path) {
        char part[32];
        int length = (int)strcspn(path, ".");
        snprintf(part, sizeof part, "%.*s", length, path);
        json = cJSON_IsArray(json) ? cJSON_GetArrayItem(json, (int)strtol(part, NULL, 10))
                                   : json_get(json, part);
        path += length + (path[length] == '.');
    }
    return json;
}

double heard_number(const Rehearsal *rehearsal, PeerId peer, const char *path) {
    return cJSON_GetNumberValue(heard(rehearsal, peer, path));
}

const char *heard_text(const Rehearsal *rehearsal, PeerId peer, const char *path) {
    const char *text = cJSON_GetStringValue(heard(rehearsal, peer, path));
    return text ? text : "(none)";
}
