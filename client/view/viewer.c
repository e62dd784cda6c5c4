#include "client/view/viewer.h"

#include <stdio.h>
#include <string.h>

#define LIST_WIDTH 340      // units
#define READING_PERIOD 0.25 // s

void viewer_start(Viewer *viewer, const Link *link, double now) {
    Buffer server = {0};
    link_write_authority(link, &server);
    snprintf(viewer->server, sizeof viewer->server, "%s", server.text);
    snprintf(viewer->room, sizeof viewer->room, "%s", link->room);
    buffer_free(&server);
    viewer->now = now;
}

// The other errors close the socket, and the banner tells of them.
static bool is_refusal(ErrorCode code) {
    return code != ERROR_NONE && code != ERROR_NO_ROOM && code != ERROR_REMOVED &&
           code != ERROR_DELETED && code != ERROR_STOPPING;
}

void viewer_receive(Viewer *viewer, Delivery *delivery) {
    Message *message = &delivery->message;
    model_apply(&viewer->model, delivery);
    if (message->type == MESSAGE_REPLY && is_refusal(message->reply->error.code)) {
        viewer_tell(viewer, message->reply->error.message);
    }
    message_free(message);
}

// A list takes the right of a wide window, or the lower half of a tall one.
static void lay_out(Viewer *viewer) {
    Vec2 size = viewer->screen.pixels;
    Box *stage = &viewer->stage;
    *stage = (Box){0, 0, size.x, size.y};
    if (viewer->panel != PANEL_SETTINGS && viewer->panel != PANEL_PRESETS) {
        viewer->list = (Box){0};
    } else if (size.x >= size.y) {
        stage->width -= round(LIST_WIDTH * viewer->screen.unit);
        viewer->list = (Box){stage->width, 0, size.x - stage->width, size.y};
    } else {
        stage->height = round(size.y / 2);
        viewer->list = (Box){0, stage->height, size.x, size.y - stage->height};
    }
}

// The middle of the stage, moved aside as far as it can be for the diagnostics.
static Box world_area(const Viewer *viewer) {
    Box area = viewer->stage;
    double spare = fmax(area.width - area.height, 0);
    double wanted = viewer->views[VIEW_DIAGNOSTICS] ? COLUMN_WIDTH * viewer->screen.unit : 0;
    area.x = clamp(2 * wanted - spare, 0, spare);
    area.width -= area.x;
    return area;
}

static void show_events(Viewer *viewer) {
    for (int i = 0; i < viewer->moment.event_count; i++) {
        const Event *event = &viewer->moment.events[i];
        bool shown_already = event->kind != EVENT_GOAL && event->player == viewer->model.you.id;
        if (event->kind != EVENT_IMPACT && !shown_already) {
            effects_add(&viewer->effects, event, viewer->now);
        }
    }
}

static void take_readings(Viewer *viewer) {
    Readings *readings = &viewer->readings;
    double elapsed = viewer->now - readings->taken_at;
    readings->frames_since++;
    if (elapsed >= READING_PERIOD) {
        *readings = (Readings){.taken_at = viewer->now,
                               .world = viewer->picture.world,
                               .status = viewer->status,
                               .buffered = playback_buffered(&viewer->model.playback),
                               .display_rate = readings->frames_since / elapsed};
        readings->world.balls = NULL;
    }
}

void viewer_advance(Viewer *viewer, Screen screen, double now) {
    viewer->now = now;
    viewer->screen = screen;
    lay_out(viewer);
    effects_expire(&viewer->effects, now);
    int *picked = &viewer->picked[viewer->panel];
    *picked = *picked < viewer_row_count(viewer) ? *picked : 0;

    Moment *moment = &viewer->moment;
    if (playback_advance(&viewer->model.playback, now, moment)) {
        picture_blend(&viewer->picture, moment->from, moment->to, moment->share);
        viewer->has_picture = true;
        show_events(viewer);
    }
    take_readings(viewer);
    if (!viewer->has_picture) {
        return;
    }
    const Snapshot *world = &viewer->picture.world;
    viewer->camera = camera_frame(world_area(viewer), world, viewer->views[VIEW_ROTATING]);
    viewer->chosen_ball = viewer->chosen_ball < world->ball_count ? viewer->chosen_ball : 0;
    trails_record(&viewer->trails, world);
    gesture_follow(&viewer->gesture, world);
    if (viewer->status.state != SESSION_ONLINE) {
        viewer->gesture = (Gesture){0};
    }
}

void viewer_tell(Viewer *viewer, const char *text) {
    snprintf(viewer->toast, sizeof viewer->toast, "%s", text);
    viewer->toast_at = viewer->now;
}

void viewer_show_own(Viewer *viewer, Event event) {
    viewer->has_played = true;
    const Player *you = &viewer->model.you;
    event.player = you->id;
    event.color = you->color;
    memcpy(event.name, you->name, sizeof event.name);
    effects_add(&viewer->effects, &event, viewer->now);
}

Watch viewer_watch(const Viewer *viewer) {
    // The rotating frame draws a Coriolis arrow, which comes from a velocity.
    bool needs_velocities = viewer->views[VIEW_ARROWS] || viewer->views[VIEW_ROTATING];
    return model_watch(&viewer->model, needs_velocities, viewer->views[VIEW_DIAGNOSTICS]);
}

int viewer_row_count(const Viewer *viewer) {
    const Catalog *catalog = &viewer->model.catalog;
    return viewer->panel == PANEL_SETTINGS  ? catalog->control_count
           : viewer->panel == PANEL_PRESETS ? catalog->preset_count
                                            : 0;
}

void viewer_free(Viewer *viewer) {
    model_free(&viewer->model);
    picture_free(&viewer->picture);
}
