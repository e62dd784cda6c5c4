#include "client/ui/keys.h"

#include <string.h>

#include "client/net/commands.h"
#include "client/ui/actions.h"
#include "client/view/nudge.h"
#include "common/base/memory.h"

#define SHIFTED_NOTCHES 5
#define NUDGE_MEMORY 0.5 // s for which the next nudge builds on the last, not on the server's word

static void send(App *app, cJSON *command) {
    connection_send(app->connection, command);
}

static int wrap(int index, int count) {
    return count > 0 ? (index + count) % count : 0;
}

static void choose_ball(App *app, int step) {
    Viewer *viewer = &app->viewer;
    viewer->chosen_ball = wrap(viewer->chosen_ball + step, viewer->picture.world.ball_count);
    viewer->chosen_at = viewer->now;
}

static void hop(App *app, int unused) {
    (void)unused;
    kick_ball(app, app->viewer.chosen_ball, hop_impulse(&app->viewer.picture.world.shape));
}

static void reset(App *app, int settings_too) {
    send(app, make_command(settings_too ? "baseline" : "reset"));
}

static void toggle_pause(App *app, int unused) {
    (void)unused;
    send(app, make_command(app->viewer.model.scene.paused ? "resume" : "pause"));
}

static void step(App *app, int unused) {
    (void)unused;
    if (!app->viewer.model.scene.paused) {
        send(app, make_command("pause"));
    }
    send(app, make_command("step"));
}

static void set_mode(App *app, int mode) {
    bool ends_demo = mode == MODE_DEMO && app->viewer.model.scene.mode == MODE_DEMO;
    send(app, make_mode(ends_demo ? MODE_FREE : mode));
}

static void toggle_panel(App *app, int panel) {
    Viewer *viewer = &app->viewer;
    viewer->panel = viewer->panel == (Panel)panel ? PANEL_NONE : panel;
    viewer->picked[PANEL_PRESETS] = SDL_max(model_preset_index(&viewer->model), 0);
    viewer->gesture = (Gesture){0};
}

// With no list open, the arrow keys open the settings.
static void pick_row(App *app, int step_down) {
    Viewer *viewer = &app->viewer;
    int *picked = &viewer->picked[viewer->panel];
    if (viewer_row_count(viewer) > 0) {
        *picked = wrap(*picked + step_down, viewer_row_count(viewer));
    } else {
        viewer->panel = PANEL_SETTINGS;
    }
}

// A `direction` of 0 goes back to the default.
static void change_setting(App *app, int direction) {
    Viewer *viewer = &app->viewer;
    if (viewer->panel != PANEL_SETTINGS || viewer_row_count(viewer) == 0) {
        viewer->panel = PANEL_SETTINGS;
        return;
    }
    const Control *control = &viewer->model.catalog.controls[viewer->picked[PANEL_SETTINGS]];
    Setting *setting = &app->nudged;
    if (strcmp(setting->name, control->name) != 0 || viewer->now > app->nudged_at + NUDGE_MEMORY) {
        *setting = model_setting(&viewer->model, control->name);
    }
    int notches = direction * (app->shifted ? SHIFTED_NOTCHES : 1);
    setting->value = direction ? nudge(control, setting->value, notches) : control->initial;
    setting->is_auto = !direction && control->may_be_auto;
    app->nudged_at = setting->is_auto ? 0 : viewer->now;
    send(app, make_set(setting));
}

static void load_preset(App *app, int unused) {
    (void)unused;
    const Viewer *viewer = &app->viewer;
    if (viewer->panel == PANEL_PRESETS && viewer_row_count(viewer) > 0) {
        send(app, make_load(viewer->model.catalog.presets[viewer->picked[PANEL_PRESETS]].name));
    }
}

static void toggle_view(App *app, int view) {
    app->viewer.views[view] ^= true;
}

static void toggle_sound(App *app, int unused) {
    (void)unused;
    Error error;
    if (app->sound.device) {
        sound_stop(&app->sound);
        viewer_tell(&app->viewer, "Sound off");
    } else {
        viewer_tell(&app->viewer, sound_start(&app->sound, &error) ? "Sound on" : error.message);
    }
}

static void toggle_full_screen(App *app, int unused) {
    (void)unused;
    bool full = SDL_GetWindowFlags(app->window) & SDL_WINDOW_FULLSCREEN;
    SDL_SetWindowFullscreen(app->window, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

static void quit(App *app, int unused) {
    (void)unused;
    app->quitting = true;
}

// clang-format off
const Binding BINDINGS[] = {
    {"Drag a ball", "Aim like a slingshot; let go to kick", GROUP_PLAY},
    {"Tap a ball", "Hop", GROUP_PLAY},
    {"Press beside", "Pull all balls; Shift pushes", GROUP_PLAY},
    {"[  ]  Tab", "Choose a ball", GROUP_PLAY, {SDLK_RIGHTBRACKET, SDLK_TAB}, choose_ball, 1, true},
    {NULL, NULL, GROUP_PLAY, {SDLK_LEFTBRACKET}, choose_ball, -1, true},
    {"K", "Make it hop", GROUP_PLAY, {SDLK_k}, hop},
    {"J", "Invite, with a QR code", GROUP_PLAY, {SDLK_j}, toggle_panel, PANEL_INVITE},

    {"Space", "Pause or resume", GROUP_HOST, {SDLK_SPACE, SDLK_p}, toggle_pause},
    {".", "Step one tick", GROUP_HOST, {SDLK_PERIOD, SDLK_KP_PERIOD}, step, 0, true},
    {"R", "Reset the balls", GROUP_HOST, {SDLK_r}, reset, false},
    {"B", "Reset the settings too", GROUP_HOST, {SDLK_b}, reset, true},
    {"←  →", "Change a setting; Shift goes faster", GROUP_HOST,
     {SDLK_RIGHT}, change_setting, 1, true},
    {NULL, NULL, GROUP_HOST, {SDLK_LEFT}, change_setting, -1, true},
    {"Backspace", "Give it its default", GROUP_HOST, {SDLK_BACKSPACE}, change_setting, 0},
    {"Enter", "Load the picked preset", GROUP_HOST, {SDLK_RETURN, SDLK_KP_ENTER}, load_preset},
    {"D", "Demo mode", GROUP_HOST, {SDLK_d}, set_mode, MODE_DEMO},
    {"M", "Start a match, or a rematch", GROUP_HOST, {SDLK_m}, set_mode, MODE_MATCH},
    {"E", "End it: back to free play", GROUP_HOST, {SDLK_e}, set_mode, MODE_FREE},

    {"L", "List the settings", GROUP_VIEW, {SDLK_l}, toggle_panel, PANEL_SETTINGS},
    {"N", "List the presets and lessons", GROUP_VIEW, {SDLK_n}, toggle_panel, PANEL_PRESETS},
    {"↑  ↓", "Pick from a list", GROUP_VIEW, {SDLK_DOWN}, pick_row, 1, true},
    {NULL, NULL, GROUP_VIEW, {SDLK_UP}, pick_row, -1, true},
    {"T", "Trails", GROUP_VIEW, {SDLK_t}, toggle_view, VIEW_TRAILS},
    {"V", "Velocity arrows", GROUP_VIEW, {SDLK_v}, toggle_view, VIEW_ARROWS},
    {"O", "Rotating frame, with its forces", GROUP_VIEW, {SDLK_o}, toggle_view, VIEW_ROTATING},
    {"I", "Diagnostics", GROUP_VIEW, {SDLK_i}, toggle_view, VIEW_DIAGNOSTICS},
    {"S", "Impact sounds", GROUP_VIEW, {SDLK_s}, toggle_sound},
    {"F", "Full screen", GROUP_VIEW, {SDLK_f, SDLK_F11}, toggle_full_screen},
    {"H", "Show or hide this help", GROUP_VIEW,
     {SDLK_h, SDLK_F1, SDLK_SLASH}, toggle_panel, PANEL_HELP},
    {"Esc", "Quit", GROUP_VIEW, {SDLK_ESCAPE}, quit},
    {0},
};
// clang-format on

static const Binding *find_binding(SDL_Keycode key) {
    for (const Binding *binding = BINDINGS; binding->help || binding->act; binding++) {
        for (size_t i = 0; i < COUNT_OF(binding->keys) && binding->keys[i]; i++) {
            if (binding->keys[i] == key) {
                return binding;
            }
        }
    }
    return NULL;
}

void press_key(App *app, SDL_Keycode key, bool repeated) {
    const Binding *binding = find_binding(key);
    if (!binding || (repeated && !binding->repeats)) {
        return;
    }
    if (binding->group != GROUP_HOST || allowed(app, model_bars_controls(&app->viewer.model))) {
        binding->act(app, binding->argument);
    }
}
