#include "client/net/frame_reader.h"

#include <stdlib.h>
#include <string.h>

#include "client/net/members.h"
#include "common/base/memory.h"
#include "common/protocol/packed.h"

#define DIGIT_BITS 6
#define DIGIT_COUNT (1 << DIGIT_BITS)

// A string of 12-bit numbers, and the value of each character in it.
typedef struct {
    const uint8_t *at;
    uint8_t values[256];
} Codes;

// Returns how many groups of `group_size` characters `text` holds, or -1 if it is not such groups.
static int codes_open(Codes *codes, const char *text, size_t group_size) {
    *codes = (Codes){.at = (const uint8_t *)text};
    for (int value = 0; value < DIGIT_COUNT; value++) {
        codes->values[(uint8_t)PACKED_DIGITS[value]] = value;
    }
    size_t length = strspn(text, PACKED_DIGITS);
    return text[length] || length % group_size ? -1 : (int)(length / group_size);
}

static int codes_next(Codes *codes) {
    codes->at += 2;
    return codes->values[codes->at[-2]] << DIGIT_BITS | codes->values[codes->at[-1]];
}

static bool read_packed_balls(const char *text, double radius, Snapshot *frame, Error *error) {
    Codes codes;
    int count = codes_open(&codes, text, PACKED_BALL_SIZE);
    if (count < 0 || count > MAX_BALLS || radius <= 0) {
        return refuse(error, ERROR_BAD_FIELD, "a packed frame needs a radius and 6 digits a ball");
    }
    frame->packed = true;
    frame->ball_count = count;
    frame->balls = reallocate(NULL, count, sizeof *frame->balls);
    for (int i = 0; i < count; i++) {
        double x = unpack_coordinate(codes_next(&codes), radius);
        double y = unpack_coordinate(codes_next(&codes), radius);
        frame->balls[i] = (BallState){.x = x, .y = y, .angle = unpack_angle(codes_next(&codes))};
    }
    return true;
}

static double quantity_at(const cJSON *array, int index) {
    return item_number(cJSON_GetArrayItem(array, index), -LARGEST_QUANTITY, LARGEST_QUANTITY, 0);
}

static bool read_bend(const cJSON *json, double radius, Snapshot *frame, Error *error) {
    Codes codes;
    const char *packed = cJSON_GetStringValue(json);
    int count = packed ? codes_open(&codes, packed, 2) : cJSON_GetArraySize(json);
    if (count < 0 || count > (int)COUNT_OF(frame->bend) || count % BEND_NODES) {
        return refuse(error, ERROR_BAD_FIELD, "a frame's bend needs %d nodes a wall", BEND_NODES);
    }
    frame->bend_count = count;
    for (int i = 0; i < count; i++) {
        frame->bend[i] = packed ? unpack_bend(codes_next(&codes), radius) : quantity_at(json, i);
    }
    return true;
}

static Event read_impact(const cJSON *json) {
    return (Event){
        .kind = EVENT_IMPACT,
        .tick = (int64_t)item_number(cJSON_GetArrayItem(json, 0), 0, LARGEST_COUNTER, 0),
        .ball = -1,
        .place = {quantity_at(json, 1), quantity_at(json, 2)},
        .size = fabs(quantity_at(json, 3)),
        .wall = (int)item_number(cJSON_GetArrayItem(json, 4), -1, MAX_SIDES - 1, -1),
    };
}

// Kicks, pulls and goals share their members' names, and those that a kind lacks read as 0.
static Event read_player_event(const cJSON *json, EventKind kind) {
    const cJSON *impulse = json_get(json, "impulse");
    Event event = {
        .kind = kind,
        .tick = (int64_t)member_number(json, "tick", 0, LARGEST_COUNTER, 0),
        .ball = member_ball(json),
        .impulse = {quantity_at(impulse, 0), quantity_at(impulse, 1)},
        .place = {member_quantity(json, "x"), member_quantity(json, "y")},
        .size = member_quantity(json, "strength"),
        .team = (int)member_number(json, "team", 0, 1, 0),
        .player = member_count(json, "player"),
        .color = member_color(json),
    };
    member_name(json, event.name);
    return event;
}

static void read_events(const cJSON *json, Snapshot *frame) {
    static const char *const MEMBERS[EVENT_KIND_COUNT] = {"kicks", "pulls", "goals", "impacts"};
    for (EventKind kind = 0; kind < EVENT_KIND_COUNT; kind++) {
        const cJSON *list = json_get(json, MEMBERS[kind]);
        const cJSON *item;
        cJSON_ArrayForEach (item, list) {
            if (frame->event_count < MAX_FRAME_EVENTS) {
                frame->events[frame->event_count++] =
                    kind == EVENT_IMPACT ? read_impact(item) : read_player_event(item, kind);
            }
        }
    }
}

static double joules(const cJSON *ledger, const char *name) {
    return member_number(ledger, name, -LARGEST_COUNTER, LARGEST_COUNTER, 0);
}

static void read_stats(const cJSON *stats, Snapshot *frame) {
    const cJSON *ledger = json_get(stats, "energy");
    const cJSON *diagnostics = json_get(stats, "diagnostics");
    frame->has_stats = stats != NULL;
    frame->energy = joules(ledger, "kinetic") + joules(ledger, "rotational") +
                    joules(ledger, "potential") + joules(ledger, "elastic");
    frame->energy_error = joules(ledger, "error");
    frame->diagnostics = (Diagnostics){
        .top_speed = member_quantity(diagnostics, "top_speed"),
        .top_spin = member_quantity(diagnostics, "top_spin"),
        .wall_gap = member_quantity(diagnostics, "wall_gap"),
        .overlap = member_quantity(diagnostics, "overlap"),
        .contacts = member_count(diagnostics, "contacts"),
        .outside = member_count(diagnostics, "outside"),
    };
}

bool frame_read(const cJSON *json, BallArray *plain, Snapshot *frame, Error *error) {
    frame->tick = (int64_t)member_number(json, "tick", 0, LARGEST_COUNTER, 0);
    frame->epoch = (int64_t)member_number(json, "epoch", 0, LARGEST_COUNTER, 0);
    frame->time = member_number(json, "time", 0, LARGEST_COUNTER, 0);
    frame->clock = member_number(json, "clock", -LARGEST_COUNTER, LARGEST_COUNTER, 0) / 1000;
    frame->angle = member_number(json, "angle", -LARGEST_COUNTER, LARGEST_COUNTER, 0);
    frame->lag = member_number(json, "lag", 0, 1, 1);
    read_events(json, frame);
    read_stats(json_get(json, "stats"), frame);

    double radius = member_quantity(json, "radius");
    if (!read_bend(json_get(json, "bend"), radius, frame, error)) {
        return false;
    }
    if (plain->items) {
        frame->balls = plain->items;
        frame->ball_count = plain->count;
        *plain = (BallArray){0};
        return true;
    }
    const char *packed = cJSON_GetStringValue(json_get(json, "packed"));
    return packed ? read_packed_balls(packed, radius, frame, error)
                  : refuse(error, ERROR_BAD_FIELD, "a frame has no balls");
}

void snapshot_free(Snapshot *frame) {
    if (frame) {
        free(frame->balls);
        free(frame);
    }
}
