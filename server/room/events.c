#include "server/room/events.h"

#include "common/protocol/frame.h"

void action_log_add(ActionLog *log, const Action *action) {
    log->ring[log->count++ % MAX_ACTIONS] = *action;
}

void impact_log_add(ImpactLog *log, ImpactList impacts, int64_t tick) {
    for (int i = 0; i < impacts.count; i++) {
        int slot = 0;
        if (log->count < MAX_IMPACTS) {
            slot = log->count++;
        } else {
            for (int k = 1; k < MAX_IMPACTS; k++) {
                slot = log->items[k].speed < log->items[slot].speed ? k : slot;
            }
            if (impacts.items[i].speed <= log->items[slot].speed) {
                return; // the rest are softer still
            }
        }
        log->items[slot] = impacts.items[i];
        log->ticks[slot] = tick;
    }
}

void impact_log_write(const ImpactLog *log, int most, cJSON *head) {
    for (int i = 0; i < log->count && i < most; i++) {
        frame_add_impact(head, log->ticks[i], &log->items[i]);
    }
}

void badge_write(const Badge *badge, const char *id_name, cJSON *object) {
    json_add(object, id_name, json_integer(badge->id));
    json_add(object, "name", json_text(badge->name));
    json_add(object, "color", json_text(badge->color));
}

static void write_action(const Action *action, int64_t tick, cJSON *head) {
    static const char *const LISTS[] = {"kicks", "pulls", "goals"};
    cJSON *json = json_append(frame_events(head, LISTS[action->kind]), cJSON_CreateObject());
    // A pause can come between a kick and the tick that would have shown it.
    json_add(json, "tick", json_integer(action->tick < tick ? action->tick : tick));
    switch (action->kind) {
    case ACTION_KICK: {
        json_add(json, "ball", json_integer(action->ball));
        cJSON *impulse = cJSON_AddArrayToObject(json, "impulse");
        json_append(impulse, json_rounded(action->vector.x, 2));
        json_append(impulse, json_rounded(action->vector.y, 2));
        break;
    }
    case ACTION_PULL:
        json_add(json, "x", json_rounded(action->vector.x, 3));
        json_add(json, "y", json_rounded(action->vector.y, 3));
        json_add(json, "strength", json_rounded(action->strength, 2));
        break;
    case ACTION_GOAL:
        json_add(json, "ball", json_integer(action->ball));
        json_add(json, "team", json_integer(action->team));
        break;
    }
    badge_write(&action->by, "player", json);
}

void action_log_write(const ActionLog *log, uint64_t seen, int most, int64_t tick, cJSON *head) {
    uint64_t first = log->count - seen > (uint64_t)most ? log->count - most : seen;
    for (uint64_t i = first; i < log->count; i++) {
        write_action(&log->ring[i % MAX_ACTIONS], tick, head);
    }
}
