#include "client/ui/app.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/net/commands.h"
#include "client/ui/draw.h"
#include "client/ui/input.h"
#include "client/ui/keys.h"
#include "common/base/clock.h"
#include "common/base/log.h"
#include "common/base/memory.h"

#define USUAL_REFRESH_RATE 60

static bool open_window(App *app, const WindowOptions *options, Error *error) {
    // A viewer on a big screen should neither stop the compositor nor vanish when it loses focus.
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_VIDEO_MINIMIZE_ON_FOCUS_LOSS, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    // With no display SDL falls back on a driver that shows nothing.
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0) {
        return refuse(error, ERROR_IO,
                      "found no display to open a window on; is DISPLAY or WAYLAND_DISPLAY set?");
    }
    char title[sizeof app->viewer.room + sizeof app->viewer.server + 32];
    snprintf(title, sizeof title, "Heptagon: %s at %s", app->viewer.room, app->viewer.server);
    Uint32 flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
                   (options->full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    app->window = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                   options->width, options->height, flags);
    app->renderer =
        app->window ? SDL_CreateRenderer(app->window, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;
    if (!app->renderer) {
        return refuse(error, ERROR_IO, "cannot open a window: %s", SDL_GetError());
    }
    SDL_SetWindowMinimumSize(app->window, SMALLEST_WINDOW, SMALLEST_WINDOW);
    SDL_StopTextInput(); // else an input method could swallow the keys
    app->painter = painter_create(app->renderer, error);
    return app->painter != NULL;
}

static void close_window(App *app) {
    sound_stop(&app->sound);
    if (app->painter) {
        painter_destroy(app->painter);
    }
    SDL_DestroyRenderer(app->renderer);
    SDL_DestroyWindow(app->window);
    SDL_Quit();
}

static Screen measure_window(const App *app) {
    SDL_Point points;
    SDL_Point pixels;
    SDL_GetWindowSize(app->window, &points.x, &points.y);
    SDL_GetRendererOutputSize(app->renderer, &pixels.x, &pixels.y);
    return screen_measure((Vec2){points.x, points.y}, (Vec2){pixels.x, pixels.y});
}

// Each change is logged once, however many tries it lasts for.
static void follow_status(App *app) {
    Viewer *viewer = &app->viewer;
    ConnectionStatus status = connection_status(app->connection);
    bool changed = status.state != viewer->status.state ||
                   strcmp(status.trouble.message, viewer->status.trouble.message) != 0;
    if (changed && status.state != SESSION_ONLINE) {
        log_warning("%s: %s; %s", viewer->server, status.trouble.message,
                    status.state == SESSION_ENDED ? "not trying again" : "trying again");
    }
    if (status.wrong_key && !viewer->status.wrong_key) {
        const char *warning = "The server does not know this link's key, so you are a guest";
        log_warning("%s", warning);
        viewer_tell(viewer, warning);
    }
    viewer->status = status;
}

static void announce_arrival(App *app) {
    Viewer *viewer = &app->viewer;
    const Model *model = &viewer->model;
    if (!model->known || model->you.spectator || model->connection == app->logged_connection) {
        return;
    }
    app->logged_connection = model->connection;
    log_info("joined %s at %s as %s, a %s", viewer->room, viewer->server, model->you.name,
             model->you.host ? "host" : "guest");
}

static void update_watch(App *app) {
    Watch wanted = viewer_watch(&app->viewer);
    int connection = app->viewer.model.connection;
    bool changed = connection != app->watching_on || wanted.frames != app->watching.frames ||
                   wanted.stats != app->watching.stats || wanted.notices != app->watching.notices;
    if (changed && connection_send(app->connection, make_watch(&wanted))) {
        app->watching = wanted;
        app->watching_on = connection;
    }
}

// Presenting waits for the display only where the driver can; a hidden window never does.
static void wait_for_display(const App *app, double frame_start) {
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(app->window), &mode);
    double period = 1.0 / (mode.refresh_rate > 0 ? mode.refresh_rate : USUAL_REFRESH_RATE);
    double left = frame_start + period - clock_now();
    if (left > period / 4) {
        SDL_Delay((Uint32)(1000 * left));
    }
}

static void show_frame(App *app) {
    follow_status(app);
    for (Delivery delivery; connection_receive(app->connection, &delivery);) {
        viewer_receive(&app->viewer, &delivery);
    }
    announce_arrival(app);
    // Input is read against the picture that the user saw, before that moves on.
    read_input(app);
    update_watch(app);

    double now = clock_now();
    viewer_advance(&app->viewer, measure_window(app), now);
    sound_play(&app->sound, &app->viewer);
    if (!(SDL_GetWindowFlags(app->window) & SDL_WINDOW_MINIMIZED)) {
        draw_viewer(app->painter, &app->viewer);
        SDL_RenderPresent(app->renderer);
    }
    wait_for_display(app, now);
}

bool app_run(Connection *connection, const Link *link, const WindowOptions *options, Error *error) {
    App *app = allocate(1, sizeof *app);
    app->connection = connection;
    viewer_start(&app->viewer, link, clock_now());
    bool opened = open_window(app, options, error);
    if (opened && options->sound) {
        press_key(app, SDLK_s, false);
    }
    while (opened && !app->quitting) {
        show_frame(app);
    }
    close_window(app);
    viewer_free(&app->viewer);
    free(app);
    return opened;
}
