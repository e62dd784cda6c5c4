// What happens between frames, held until the frames that show it are written.
#pragma once

#include "server/room/roster.h"

#define MAX_ACTIONS 24

typedef enum {
    ACTION_KICK,
    ACTION_PULL,
    ACTION_GOAL
} ActionKind;

typedef struct {
    ActionKind kind;
    int64_t tick; // the first that shows it
    Badge by;
    int ball;        // kick, goal; from 1
    Vec2 vector;     // a kick's impulse, or a pull's point
    double strength; // pull
    int team;        // goal
} Action;

// The newest actions, shared by every audience; each remembers the `count` that it has seen.
typedef struct {
    Action ring[MAX_ACTIONS];
    uint64_t count;
} ActionLog;

// The hardest impacts since one audience's last frame, in no order.
typedef struct {
    Impact items[MAX_IMPACTS];
    int64_t ticks[MAX_IMPACTS];
    int count;
} ImpactLog;

void action_log_add(ActionLog *log, const Action *action);
void impact_log_add(ImpactLog *log, ImpactList impacts, int64_t tick);

// Each adds at most `most` events to the head of a frame.
void action_log_write(const ActionLog *log, uint64_t seen, int most, int64_t tick, cJSON *head);
void impact_log_write(const ImpactLog *log, int most, cJSON *head);

// Adds the name and colour, and the id as `id_name`.
void badge_write(const Badge *badge, const char *id_name, cJSON *object);
