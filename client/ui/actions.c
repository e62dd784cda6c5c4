#include "client/ui/actions.h"

#include "client/net/commands.h"

bool allowed(App *app, const char *reason) {
    Viewer *viewer = &app->viewer;
    if (viewer->status.state != SESSION_ONLINE || !viewer->has_picture) {
        reason = "Not connected";
    }
    if (reason) {
        viewer_tell(viewer, reason);
    }
    return !reason;
}

void kick_ball(App *app, int index, Vec2 impulse) {
    Viewer *viewer = &app->viewer;
    if (!allowed(app, model_bars_kick(&viewer->model))) {
        return;
    }
    impulse = model_afford(&viewer->model, impulse, viewer->now);
    if (!model_spend(&viewer->model, impulse, viewer->now)) {
        viewer_tell(viewer, "Out of energy; it comes back in a moment");
    } else if (connection_send(app->connection, make_kick(index, impulse))) {
        viewer_show_own(viewer, (Event){.kind = EVENT_KICK, .ball = index});
    }
}

void pull_balls(App *app, Vec2 point, double strength) {
    if (allowed(app, model_bars_pull(&app->viewer.model)) &&
        connection_send(app->connection, make_pull(point, strength))) {
        viewer_show_own(&app->viewer,
                        (Event){.kind = EVENT_PULL, .place = point, .size = strength});
    }
}
