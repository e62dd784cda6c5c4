// What a client asks to be sent, in its address or with `watch`.
#pragma once

#include "common/protocol/fields.h"

#define MAX_FRAME_RATE 60

typedef enum {
    FRAMES_PLAIN,
    FRAMES_PACKED,
    FRAME_FORM_COUNT
} FrameForm;

typedef enum {
    NOTICES_BRIEF,
    NOTICES_NORMAL,
    NOTICES_FULL,
    NOTICE_LEVEL_COUNT
} NoticeLevel;

typedef struct {
    int rate; // frames a second; 0 for none
    FrameForm frames;
    bool stats;
    NoticeLevel notices;
} Watch;

extern const Field WATCH_FIELDS[];

Watch watch_default(void);

// Applies one decoded `name=value` of the socket's address. Names that are not a watch's are
// ignored.
bool watch_read_query(Watch *watch, const char *name, const char *value, Error *error);
