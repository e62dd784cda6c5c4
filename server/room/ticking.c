#include "server/room/ticking.h"

#include "common/protocol/answer.h"
#include "server/room/notices.h"
#include "server/room/scenes.h"

// A slice of a long `step`, in balls times ticks: a few milliseconds.
#define STEP_SLICE 4000

void ticking_restart(Room *room) {
    room->pace = pace_start(room_tick_period(room), room->now);
}

static void take_tick(Room *room) {
    Moment *moment = &room->moment;
    if (room->mode == MODE_DEMO &&
        demo_drive(&room->demo, moment->world, &room->feed.actions, moment->tick + 1)) {
        notice_demo_scene(room);
    }

    world_step(moment->world);
    moment->tick++;
    feed_invalidate(&room->feed);
    feed_note_impacts(&room->feed, moment);

    if (room->mode == MODE_MATCH) {
        int balls = world_settings(moment->world)->balls;
        if (match_after_tick(&room->match, moment->world, &room->roster, &room->feed.actions,
                             moment->tick)) {
            notice_match(room, NULL);
        }
        room->scene_owed |= world_settings(moment->world)->balls != balls;
    }
    notice_scene_if_owed(room);
}

void ticking_show_change(Room *room, Peer *cause) {
    feed_invalidate(&room->feed);
    if (room->paused) {
        room->moment.clock = room->now;
        room->moment.share = 1;
        feed_send_all(&room->feed, &room->moment, cause);
    }
}

static Stepping end_step(Room *room) {
    Stepping ended = room->stepping;
    room->stepping = (Stepping){0};
    room->revision++;
    ticking_show_change(room, ended.peer);
    return ended;
}

void ticking_abandon_step(Room *room) {
    cJSON_Delete(end_step(room).id);
}

void ticking_interrupt_step(Room *room, const Peer *by) {
    if (room->stepping.peer && room->stepping.peer != by) {
        Stepping ended = end_step(room);
        Error error;
        refuse(&error, ERROR_WRONG_STATE, "another host ended this step with %d ticks to go",
               ended.ticks_left);
        notice_send(room, ended.peer, error_message(ended.id, &error));
    }
}

static double continue_step(Room *room) {
    int balls = world_settings(room->moment.world)->balls;
    for (int work = 0; work < STEP_SLICE && room->stepping.ticks_left > 0; work += balls) {
        take_tick(room);
        room->stepping.ticks_left--;
    }
    if (room->stepping.ticks_left > 0) {
        return room->now;
    }
    Stepping ended = end_step(room);
    if (ended.id) {
        notice_send(room, ended.peer, ok_message(ended.id, room->moment.tick, ended.began));
    }
    return INFINITY;
}

static void drift_into_demo_if_idle(Room *room) {
    if (room->mode == MODE_FREE && room->rules.idle_demo > 0 &&
        room->now - room->last_touch >= room->rules.idle_demo) {
        room_enter_demo(room, true);
        room->scene_owed = true;
    }
}

double ticking_advance(Room *room) {
    if (room->stepping.peer) {
        return continue_step(room);
    }
    if (room->paused || room->roster.peer_count == 0) {
        return INFINITY;
    }
    if (room->now >= room->pace.next_tick) {
        drift_into_demo_if_idle(room);
        room->moment.clock = pace_take_tick(&room->pace, room_tick_period(room), room->now);
        room->moment.share = room->pace.share;
        take_tick(room);
        feed_send_due(&room->feed, &room->moment);
    }
    return fmax(room->pace.next_tick, room->now);
}
