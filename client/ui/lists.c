// The lists beside the world: the room's settings, and the presets.
#include "client/ui/screen_parts.h"
#include "client/view/nudge.h"

#define HEADING_HEIGHT 68 // units, as are the rest
#define ROW_HEIGHT 32
#define INDENT 10

typedef struct {
    const char *title, *keys;
    double notes_height; // units, under the rows
    void (*draw_row)(Painter *painter, const Viewer *viewer, int index, Box box);
} List;

// Returns the space for notes on the picked row.
static Box draw_list(Painter *painter, const Viewer *viewer, List list) {
    double unit = painter->unit;
    draw_box(&painter->canvas, viewer->list, solid(COLOR_PANEL));
    painter_add_spot(painter, viewer->list, SDLK_UNKNOWN);
    Box inside = box_inset(viewer->list, MARGIN * unit);
    draw_text(painter, (Vec2){inside.x, inside.y + 10 * unit},
              (TextStyle){TITLE_TEXT, COLOR_TEXT, true}, list.title);
    draw_text(painter, (Vec2){inside.x, inside.y + 37 * unit},
              (TextStyle){SMALL_TEXT, COLOR_MUTED, .width = inside.width},
              viewer->model.you.host ? list.keys : "↑↓ pick  ·  Only the host can change these");

    // What does not fit scrolls, with the picked row in the middle.
    int count = viewer_row_count(viewer);
    int picked = viewer->picked[viewer->panel];
    double room = inside.height / unit - HEADING_HEIGHT - list.notes_height;
    int shown = (int)fmin(fmax(room / ROW_HEIGHT, 1), count);
    int first = SDL_clamp(picked - shown / 2, 0, count - shown);
    Box row = {inside.x, inside.y + (HEADING_HEIGHT - 10) * unit, inside.width, ROW_HEIGHT * unit};
    if (shown < count) {
        double step = shown * row.height / count;
        Box thumb = {row.x + row.width + 6 * unit, row.y + first * step, 4 * unit, shown * step};
        draw_round_box(&painter->canvas, thumb, thumb.width, solid(COLOR_LINE));
    }
    for (int i = first; i < first + shown; i++, row.y += row.height) {
        if (i == picked) {
            draw_framed(painter, row, COLOR_RAISED, COLOR_ACCENT);
        }
        Box content = {row.x + INDENT * unit, row.y, row.width - 2 * INDENT * unit, row.height};
        list.draw_row(painter, viewer, i, content);
    }
    return (Box){inside.x, row.y + 14 * unit, inside.width, list.notes_height * unit};
}

static void draw_setting(Painter *painter, const Viewer *viewer, int index, Box box) {
    const Control *control = &viewer->model.catalog.controls[index];
    Setting setting = model_setting(&viewer->model, control->name);
    double unit = painter->unit;
    double middle = box_centre(box).y;
    draw_text(painter, (Vec2){box.x, middle},
              (TextStyle){SMALL_TEXT, COLOR_TEXT, .width = 0.42 * box.width}, control->label);
    draw_meter(&painter->canvas,
               (Box){box.x + 0.43 * box.width, middle - 2 * unit, 0.24 * box.width, 5 * unit},
               control_share(control, setting.value), solid(COLOR_ACCENT));
    Vec2 right = {box.x + box.width, middle};
    TextStyle value = {SMALL_TEXT, COLOR_TEXT, false, ALIGN_RIGHT, 0.32 * box.width};
    if (setting.is_auto) {
        draw_text(painter, right, value, "auto");
    } else {
        int digits = fabs(setting.value) < 100 ? 3 : 6;
        draw_textf(painter, right, value, "%.*g%s%s", digits, setting.value,
                   *control->unit ? " " : "", control->unit);
    }
}

void draw_settings(Painter *painter, const Viewer *viewer) {
    List list = {"Settings", "↑↓ pick  ·  ←→ change  ·  ⌫ default", 44, draw_setting};
    Box notes = draw_list(painter, viewer, list);
    draw_text(painter, (Vec2){notes.x, notes.y},
              (TextStyle){SMALL_TEXT, COLOR_MUTED, .width = notes.width, .wrapped = true},
              viewer->model.catalog.controls[viewer->picked[PANEL_SETTINGS]].help);
}

static void draw_preset(Painter *painter, const Viewer *viewer, int index, Box box) {
    double middle = box_centre(box).y;
    draw_text(painter, (Vec2){box.x, middle},
              (TextStyle){SMALL_TEXT + 1, COLOR_TEXT, .width = 0.8 * box.width},
              viewer->model.catalog.presets[index].title);
    if (index == model_preset_index(&viewer->model)) {
        draw_text(painter, (Vec2){box.x + box.width, middle},
                  (TextStyle){SMALL_TEXT - 1, COLOR_ACCENT, .align = ALIGN_RIGHT}, "loaded");
    }
}

void draw_preset_notes(Painter *painter, const PresetInfo *preset, Vec2 corner, double width) {
    const struct {
        const char *text;
        TextStyle style;
    } paragraphs[] = {
        {preset->title, {BODY_TEXT, COLOR_TEXT, true, .width = width, .wrapped = true}},
        {preset->watch, {SMALL_TEXT, COLOR_MUTED, .width = width, .wrapped = true}},
        {preset->predicts, {SMALL_TEXT, COLOR_ACCENT, .width = width, .wrapped = true}},
    };
    for (int i = 0; i < 3; i++) {
        corner.y += draw_text(painter, corner, paragraphs[i].style, paragraphs[i].text).y;
        corner.y += 7 * painter->unit;
    }
}

void draw_presets(Painter *painter, const Viewer *viewer) {
    Box notes =
        draw_list(painter, viewer, (List){"Presets", "↑↓ pick  ·  Enter loads", 170, draw_preset});
    draw_preset_notes(painter, &viewer->model.catalog.presets[viewer->picked[PANEL_PRESETS]],
                      (Vec2){notes.x, notes.y}, notes.width);
}
