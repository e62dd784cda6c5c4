#include "common/protocol/frame.h"

#include "common/base/number.h"
#include "common/protocol/packed.h"
#include "common/protocol/scene_json.h"

static cJSON *json_for(Encoding encoding, double value, int decimals) {
    return encoding == ENCODING_EXACT ? json_exact(value) : json_rounded(value, decimals);
}

cJSON *frame_head(const Frame *frame, Encoding encoding) {
    cJSON *head = json_message("frame");
    json_add(head, "tick", json_integer(frame->tick));
    json_add(head, "epoch", json_integer(frame->epoch));
    json_add(head, "time", json_for(encoding, frame->time, 6));
    json_add(head, "angle", json_for(encoding, frame->angle, 5));
    if (encoding == ENCODING_PACKED) {
        json_add(head, "radius", json_exact(frame->settings->radius));
    }
    return head;
}

cJSON *diagnostics_to_json(const Diagnostics *diagnostics) {
    cJSON *json = cJSON_CreateObject();
    json_add(json, "top_speed", json_rounded(diagnostics->top_speed, 6));
    json_add(json, "top_spin", json_rounded(diagnostics->top_spin, 4));
    json_add(json, "wall_gap", json_rounded(diagnostics->wall_gap, 7));
    json_add(json, "overlap", json_rounded(diagnostics->overlap, 5));
    json_add(json, "contacts", json_integer(diagnostics->contacts));
    json_add(json, "outside", json_integer(diagnostics->outside));
    return json;
}

void frame_add_stats(cJSON *head, const Ledger *ledger, const Diagnostics *diagnostics) {
    cJSON *stats = cJSON_AddObjectToObject(head, "stats");
    cJSON *energy = cJSON_AddObjectToObject(stats, "energy");
    for (const Field *field = LEDGER_FIELDS; field->name; field++) {
        const void *joules = (const char *)ledger + field->offset;
        json_add(energy, field->name, json_rounded(*(const double *)joules, 5));
    }
    json_add(stats, "diagnostics", diagnostics_to_json(diagnostics));
}

cJSON *frame_events(cJSON *head, const char *name) {
    cJSON *events = cJSON_GetObjectItemCaseSensitive(head, name);
    return events ? events : cJSON_AddArrayToObject(head, name);
}

void frame_add_impact(cJSON *head, int64_t tick, const Impact *impact) {
    cJSON *json = json_append(frame_events(head, "impacts"), cJSON_CreateArray());
    json_append(json, json_integer(tick));
    json_append(json, json_rounded(impact->x, 3));
    json_append(json, json_rounded(impact->y, 3));
    json_append(json, json_rounded(impact->speed, 2));
    json_append(json, json_integer(impact->wall));
}

// With a comma after it; the end of an array overwrites the last one.
static char *write_item(char *out, Encoding encoding, double value, int decimals) {
    out =
        encoding == ENCODING_EXACT ? write_exact(out, value) : write_rounded(out, value, decimals);
    *out = ',';
    return out + 1;
}

static void write_plain(const Frame *frame, Encoding encoding, Buffer *body) {
    buffer_add(body, "\"balls\":[");
    for (int i = 0; i < frame->settings->balls; i++) {
        const BallState *ball = &frame->balls[i];
        char *out = buffer_open(body, 7 * NUMBER_SIZE);
        *out++ = '[';
        out = write_item(out, encoding, ball->x, 4);
        out = write_item(out, encoding, ball->y, 4);
        out = write_item(out, encoding, ball->vx, 3);
        out = write_item(out, encoding, ball->vy, 3);
        out = write_item(out, encoding, ball->angle, 3);
        out = write_item(out, encoding, ball->spin, 2);
        out[-1] = ']';
        *out++ = i + 1 < frame->settings->balls ? ',' : ']';
        buffer_close(body, out);
    }
    if (frame->bend) {
        buffer_add(body, ",\"bend\":[");
        for (int i = 0; i < frame->settings->sides * BEND_NODES; i++) {
            char *out = buffer_open(body, NUMBER_SIZE);
            buffer_close(body, write_item(out, encoding, frame->bend[i], 4));
        }
        body->text[body->length - 1] = ']';
    }
}

static char *write_code(char *out, int code) {
    out[0] = PACKED_DIGITS[code >> 6];
    out[1] = PACKED_DIGITS[code & 63];
    return out + 2;
}

static void write_packed(const Frame *frame, Buffer *body) {
    double radius = frame->settings->radius;
    buffer_add(body, "\"packed\":\"");
    char *out = buffer_open(body, frame->settings->balls * PACKED_BALL_SIZE);
    for (int i = 0; i < frame->settings->balls; i++) {
        out = write_code(out, pack_coordinate(frame->balls[i].x, radius));
        out = write_code(out, pack_coordinate(frame->balls[i].y, radius));
        out = write_code(out, pack_angle(frame->balls[i].angle));
    }
    buffer_close(body, out);
    if (frame->bend) {
        buffer_add(body, "\",\"bend\":\"");
        for (int i = 0; i < frame->settings->sides * BEND_NODES; i++) {
            buffer_close(body, write_code(buffer_open(body, 2), pack_bend(frame->bend[i], radius)));
        }
    }
    buffer_add(body, "\"");
}

void frame_write_body(const Frame *frame, Encoding encoding, Buffer *body) {
    buffer_clear(body);
    if (encoding == ENCODING_PACKED) {
        write_packed(frame, body);
    } else {
        write_plain(frame, encoding, body);
    }
}

void frame_finish(cJSON *head, const Buffer *body, Buffer *text) {
    buffer_clear(text);
    json_finish(head, text);
    text->text[text->length - 1] = ','; // in place of the head's closing brace
    buffer_add_bytes(text, body->text, body->length);
    buffer_add(text, "}");
}

void add_scene_members(cJSON *message, const Settings *settings, double ball_radius) {
    json_add(message, "scene", settings_to_json(settings));
    json_add(message, "ball_radius", json_exact(ball_radius));
}
