// Writing frames. The balls are formatted by hand, twenty times faster than cJSON does it, and once
// for all the frames of a tick; the head is small and differs from one audience to the next.
#pragma once

#include "common/base/vec2.h"
#include "common/protocol/json.h"
#include "common/scene/readings.h"
#include "common/scene/scene.h"

#define MAX_PACKED_OVERHEAD 1500 // bytes of a packed frame that are not balls

typedef enum {
    ENCODING_PLAIN,
    ENCODING_PACKED,
    ENCODING_EXACT, // plain, with every digit
} Encoding;

typedef struct {
    int64_t tick, epoch;
    double time, angle;
    const Settings *settings;
    const BallState *balls;
    const double *bend; // NULL for rigid walls
} Frame;

// An object with the type, tick, epoch, time and angle. Add to it, then call frame_finish.
cJSON *frame_head(const Frame *frame, Encoding encoding);
void frame_add_stats(cJSON *head, const Ledger *ledger, const Diagnostics *diagnostics);
void frame_add_impact(cJSON *head, int64_t tick, const Impact *impact);

// The array of events called `name`, made if this is the first of them.
cJSON *frame_events(cJSON *head, const char *name);

// Replaces `body` with the members that hold the balls and the walls' bend.
void frame_write_body(const Frame *frame, Encoding encoding, Buffer *body);

// Replaces `text` with the whole frame, and deletes `head`.
void frame_finish(cJSON *head, const Buffer *body, Buffer *text);

cJSON *diagnostics_to_json(const Diagnostics *diagnostics);

// The members of a `scene` notice that are needed to draw frames.
void add_scene_members(cJSON *message, const Settings *settings, double ball_radius);
