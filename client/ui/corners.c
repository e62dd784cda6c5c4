// What stands round the world: the room and who is in it, a lesson's words, and the buttons.
#include "client/ui/screen_parts.h"
#include "common/base/buffer.h"

#define ROW_HEIGHT 21 // units, as are the next two
#define BUTTON_HEIGHT 38
#define BUTTON_GAP 8
#define MOST_NAMES 10

static const char *const STATE_NAMES[] = {
    [SESSION_CONNECTING] = "Connecting…",     [SESSION_ONLINE] = "Live",
    [SESSION_RECONNECTING] = "Reconnecting…", [SESSION_WAITING] = "Waiting for the room…",
    [SESSION_ENDED] = "Disconnected",
};

static void describe_state(const Viewer *viewer, Buffer *text) {
    const SceneNotice *scene = &viewer->model.scene;
    bool online = viewer->status.state == SESSION_ONLINE;
    buffer_add(text, online && scene->paused ? "Paused" : STATE_NAMES[viewer->status.state]);
    if (!online) {
        return;
    }
    buffer_add(text, scene->mode == MODE_DEMO ? " · demo" : "");
    if (scene->speed < 1) {
        buffer_printf(text, " · slow motion ×%.2g", scene->speed);
    }
    if (viewer->has_picture && viewer->picture.world.lag < 1) {
        buffer_printf(text, " · busy, at %.0f%% speed", 100 * viewer->picture.world.lag);
    }
    buffer_add(text, viewer->views[VIEW_ROTATING] ? " · rotating frame" : "");
}

// A dot and a line of text. Moves `at` down to the next row.
static void draw_row(Painter *painter, Vec2 *at, Rgb dot, TextStyle style, const char *text) {
    double unit = painter->unit;
    draw_disc(&painter->canvas, (Vec2){at->x + 5 * unit, at->y}, 4.5 * unit, solid(dot));
    draw_text(painter, (Vec2){at->x + 17 * unit, at->y}, style, text);
    at->y += ROW_HEIGHT * unit;
}

static void draw_heading(Painter *painter, const Viewer *viewer, Vec2 *at) {
    double unit = painter->unit;
    TextStyle title = {TITLE_TEXT, COLOR_TEXT, true};
    double width = draw_text(painter, *at, title, "Heptagon").x + 9 * unit;
    draw_text(painter, (Vec2){at->x + width, at->y + 1.5 * unit},
              (TextStyle){BODY_TEXT, COLOR_MUTED, .width = COLUMN_WIDTH * unit - width},
              viewer->room);
    at->y += 27 * unit;

    SessionState state = viewer->status.state;
    Rgb dot = state == SESSION_ONLINE  ? COLOR_GOOD
              : state == SESSION_ENDED ? COLOR_BAD
                                       : COLOR_ACCENT;
    Buffer text = {0};
    describe_state(viewer, &text);
    draw_row(painter, at, dot, (TextStyle){SMALL_TEXT, COLOR_MUTED}, text.text);
    buffer_free(&text);
}

static void draw_player(Painter *painter, const Model *model, const Player *player, Vec2 *at) {
    const Team *team = model_team(model, player);
    bool is_you = player->id == model->you.id;
    TextStyle style = {SMALL_TEXT, is_you ? COLOR_TEXT : COLOR_MUTED, is_you,
                       .width = 0.65 * COLUMN_WIDTH * painter->unit};
    Vec2 after = {at->x + 23 * painter->unit + text_size(painter, player->name, style).x, at->y};
    draw_row(painter, at, player->color, style, player->name);
    draw_textf(painter, after, (TextStyle){SMALL_TEXT - 2, COLOR_MUTED, .fade = 0.25}, "%s%s%s%s",
               team ? team->symbol : "", team ? " " : "",
               !is_you        ? ""
               : player->host ? "you, "
                              : "you",
               player->host ? "host" : "");
}

// Down to `bottom`, with ourselves first.
static void draw_roster(Painter *painter, const Model *model, Vec2 at, double bottom) {
    const Roster *roster = &model->roster;
    TextStyle style = {SMALL_TEXT, COLOR_MUTED};
    int rows = (int)clamp((bottom - at.y) / (ROW_HEIGHT * painter->unit) - 1, 1, MOST_NAMES);
    int shown = 0;
    if (!model->you.spectator) {
        draw_player(painter, model, &model->you, &at);
        shown++;
    }
    for (int i = 0; i < roster->listed && shown < rows; i++) {
        if (roster->list[i].id != model->you.id) {
            draw_player(painter, model, &roster->list[i], &at);
            shown++;
        }
    }
    at.x += 17 * painter->unit;
    if (roster->count > shown) {
        draw_textf(painter, at, style, "and %d more", roster->count - shown);
        at.y += ROW_HEIGHT * painter->unit;
    }
    if (roster->viewers > roster->count) {
        draw_textf(painter, at, style, "%d watching", roster->viewers - roster->count);
    }
}

// Only where there is room beside the world.
static void draw_lesson(Painter *painter, const Viewer *viewer) {
    const Model *model = &viewer->model;
    int index = model_preset_index(model);
    Box stage = viewer->stage;
    double margin = MARGIN * painter->unit;
    double width = fmin((stage.width - stage.height) / 2, 300 * painter->unit) - margin;
    if (index >= 0 && *model->catalog.presets[index].predicts && model->scene.mode == MODE_FREE &&
        width > 160 * painter->unit) {
        Vec2 corner = {stage.width - margin - width, margin};
        draw_preset_notes(painter, &model->catalog.presets[index], corner, width);
    }
}

typedef struct {
    const char *label, *key_name;
    SDL_Keycode key;
    bool off, lit;
} Button;

// Grows from `*edge` to the right, or to the left for a `direction` of -1, and moves `*edge` on.
static void draw_button(Painter *painter, const Viewer *viewer, Button button, Vec2 *edge,
                        int direction) {
    double unit = painter->unit;
    double fade = button.off ? 0.6 : 0;
    TextStyle label = {BODY_TEXT - 1, button.lit ? COLOR_ON_ACCENT : COLOR_TEXT, .fade = fade};
    TextStyle key = {SMALL_TEXT - 2, button.lit ? COLOR_ON_ACCENT : COLOR_MUTED, true,
                     .fade = fade};
    // A narrow window has room for the labels alone.
    bool roomy = viewer->stage.width > 760 * unit;
    double label_width = text_size(painter, button.label, label).x;
    double key_width = roomy ? text_size(painter, button.key_name, key).x + 7 * unit : 0;
    double width = label_width + key_width + 22 * unit;
    Box box = {edge->x - (direction < 0) * width, edge->y - BUTTON_HEIGHT * unit, width,
               BUTTON_HEIGHT * unit};
    edge->x += direction * (width + BUTTON_GAP * unit);

    bool hovered = !button.off && box_holds(box, viewer->pointer);
    Rgb face = button.lit ? COLOR_ACCENT : button.off ? COLOR_PANEL : COLOR_RAISED;
    draw_framed(painter, box, face,
                hovered                    ? COLOR_MUTED
                : button.lit || button.off ? face
                                           : COLOR_LINE);
    Vec2 at = {box.x + 11 * unit, box_centre(box).y};
    draw_text(painter, at, label, button.label);
    if (roomy) {
        draw_text(painter, (Vec2){at.x + label_width + 7 * unit, at.y + unit}, key,
                  button.key_name);
    }
    painter_add_spot(painter, box, button.key);
}

static void draw_buttons(Painter *painter, const Viewer *viewer) {
    const Model *model = &viewer->model;
    double margin = MARGIN * painter->unit;
    bool online = viewer->status.state == SESSION_ONLINE;
    bool off = !online || !model->you.host;
    bool paused = model->scene.paused;
    Vec2 left = {margin, viewer->stage.height - margin};
    Vec2 right = {viewer->stage.width - margin, left.y};

    double above = left.y - (BUTTON_HEIGHT + 15) * painter->unit;
    TextStyle note = {SMALL_TEXT, COLOR_MUTED};
    if (online && !model->you.host) {
        draw_text(painter, (Vec2){left.x, above}, note, "Only the host can use these");
    }
    if (online && !viewer->has_played && !model_bars_pull(model) && viewer->panel == PANEL_NONE) {
        note.align = ALIGN_RIGHT;
        draw_text(painter, (Vec2){right.x, above - 19 * painter->unit}, note,
                  "Drag a ball back and let go.");
        draw_text(painter, (Vec2){right.x, above}, note, "Press empty space to pull.");
    }
    Button pause = {paused ? "Resume" : "Pause", "Space", SDLK_SPACE, off, paused && !off};
    draw_button(painter, viewer, pause, &left, 1);
    draw_button(painter, viewer, (Button){"Step", ".", SDLK_PERIOD, off}, &left, 1);
    draw_button(painter, viewer, (Button){"Reset", "R", SDLK_r, off}, &left, 1);
    draw_button(painter, viewer, (Button){"Help", "H", SDLK_h}, &right, -1);
    draw_button(painter, viewer, (Button){"Invite", "J", SDLK_j}, &right, -1);
}

void draw_corners(Painter *painter, const Viewer *viewer) {
    double unit = painter->unit;
    Vec2 at = {MARGIN * unit, (MARGIN + 10) * unit};
    draw_heading(painter, viewer, &at);
    if (viewer->views[VIEW_DIAGNOSTICS]) {
        draw_diagnostics(painter, viewer, at);
    } else if (viewer->status.state == SESSION_ONLINE && viewer->model.known &&
               viewer->list.width == 0) {
        // Unless there is room beside the world, only the corner above it is free.
        Box stage = viewer->stage;
        double spare = stage.width - stage.height;
        double bottom = spare > COLUMN_WIDTH * unit ? stage.height / 2 : 70 * unit - spare / 2;
        draw_roster(painter, &viewer->model, (Vec2){at.x, at.y + 10 * unit}, bottom);
    }
    draw_lesson(painter, viewer);
    draw_buttons(painter, viewer);
}
