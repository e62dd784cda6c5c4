// SDL reports a finger as the mouse, and keeps reporting a held mouse outside the window.
#include "client/ui/input.h"

#include "client/ui/actions.h"
#include "client/ui/keys.h"

static void cancel_gesture(App *app) {
    app->viewer.gesture = (Gesture){0};
}

static void pull_if_due(App *app) {
    Viewer *viewer = &app->viewer;
    Vec2 point;
    if (gesture_pull_due(&viewer->gesture, &viewer->picture.world, &viewer->camera, viewer->now,
                         &point)) {
        pull_balls(app, point, viewer->gesture.strength);
    }
}

static void move_pointer(Viewer *viewer, int x, int y) {
    viewer->pointer = screen_locate(&viewer->screen, x, y);
    gesture_move(&viewer->gesture, viewer->pointer);
}

static void press_pointer(App *app, int button) {
    Viewer *viewer = &app->viewer;
    const HotSpot *spot = painter_spot_at(app->painter, viewer->pointer);
    if (viewer->gesture.kind != GESTURE_NONE) {
        cancel_gesture(app); // a second button calls the first off
    } else if (spot) {
        press_key(app, spot->key, false);
    } else if (allowed(app, model_bars_kick(&viewer->model))) {
        bool push = button == SDL_BUTTON_RIGHT;
        viewer->gesture =
            gesture_press(&viewer->picture.world, &viewer->camera, viewer->pointer,
                          viewer->screen.ratio.x, push || SDL_GetModState() & KMOD_SHIFT);
        app->pressed_button = button;
        if (viewer->gesture.kind == GESTURE_AIM) {
            viewer->chosen_ball = viewer->gesture.ball;
        }
        pull_if_due(app);
    }
}

static void release_pointer(App *app) {
    Viewer *viewer = &app->viewer;
    Vec2 impulse;
    if (gesture_impulse(&viewer->gesture, &viewer->picture.world, &viewer->camera, &impulse)) {
        kick_ball(app, viewer->gesture.ball, impulse);
    }
    cancel_gesture(app);
}

static void on_button(App *app, const SDL_MouseButtonEvent *event) {
    move_pointer(&app->viewer, event->x, event->y);
    if (event->button != SDL_BUTTON_LEFT && event->button != SDL_BUTTON_RIGHT) {
        return;
    }
    if (event->state == SDL_PRESSED) {
        press_pointer(app, event->button);
    } else if (event->button == app->pressed_button) {
        release_pointer(app);
    }
}

static void on_key(App *app, const SDL_KeyboardEvent *event) {
    SDL_Keysym key = event->keysym;
    // On a Cyrillic or Greek layout, a letter is the Latin one in the same place.
    if (key.sym > SDLK_DELETE && key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z) {
        key.sym = SDLK_a + (int)(key.scancode - SDL_SCANCODE_A);
    }
    if (!(key.mod & (KMOD_CTRL | KMOD_LALT | KMOD_GUI))) {
        app->shifted = key.mod & KMOD_SHIFT;
        press_key(app, key.sym, event->repeat);
    }
}

static void on_event(App *app, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT:
        app->quitting = true;
        break;
    case SDL_KEYDOWN:
        on_key(app, &event->key);
        break;
    case SDL_MOUSEMOTION:
        move_pointer(&app->viewer, event->motion.x, event->motion.y);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        on_button(app, &event->button);
        break;
    case SDL_WINDOWEVENT:
        // After either, the release may never come, or would be measured in another picture.
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST ||
            event->window.event == SDL_WINDOWEVENT_SIZE_CHANGED) {
            cancel_gesture(app);
        }
        break;
    case SDL_RENDER_DEVICE_RESET:
        painter_drop_textures(app->painter);
        break;
    default:
        break;
    }
}

void read_input(App *app) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        on_event(app, &event);
    }
    pull_if_due(app);
}
