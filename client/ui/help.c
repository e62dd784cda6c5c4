// The help, laid out from the table of keys.
#include "client/ui/keys.h"
#include "client/ui/screen_parts.h"

#define GROUP_WIDTH 380 // units, as are the rest
#define KEY_WIDTH 112
#define ROW_HEIGHT 22
#define HEADING_HEIGHT 32
#define PADDING 24

static const char *const GROUP_TITLES[GROUP_COUNT] = {"Play", "Host", "View"};

static double group_height(KeyGroup group) {
    double height = HEADING_HEIGHT + 8;
    for (const Binding *binding = BINDINGS; binding->help || binding->act; binding++) {
        height += binding->group == group && binding->shown ? ROW_HEIGHT : 0;
    }
    return height;
}

static void draw_group(Painter *painter, const Viewer *viewer, KeyGroup group, Vec2 at) {
    double unit = painter->unit;
    bool off = group == GROUP_HOST && !viewer->model.you.host;
    double fade = off ? 0.45 : 0;
    at.y += 10 * unit;
    double width = draw_text(painter, at, (TextStyle){17, COLOR_TEXT, true}, GROUP_TITLES[group]).x;
    if (off) {
        draw_text(painter, (Vec2){at.x + width + 10 * unit, at.y + unit},
                  (TextStyle){SMALL_TEXT, COLOR_MUTED}, "these need the host link");
    }
    at.y += (HEADING_HEIGHT - 4) * unit;
    for (const Binding *binding = BINDINGS; binding->help || binding->act; binding++) {
        if (binding->group == group && binding->shown) {
            draw_text(painter, at, (TextStyle){SMALL_TEXT, COLOR_ACCENT, true, .fade = fade},
                      binding->shown);
            draw_text(painter, (Vec2){at.x + KEY_WIDTH * unit, at.y},
                      (TextStyle){SMALL_TEXT, COLOR_TEXT, .fade = fade}, binding->help);
            at.y += ROW_HEIGHT * unit;
        }
    }
}

void draw_help(Painter *painter, const Viewer *viewer) {
    draw_veil(painter, viewer, SDLK_h);
    // In a wide window the host's keys have a column of their own.
    Box stage = viewer->stage;
    bool wide = stage.width >= stage.height;
    Vec2 places[GROUP_COUNT];
    double heights[2] = {0};
    for (KeyGroup group = 0; group < GROUP_COUNT; group++) {
        int column = wide && group == GROUP_HOST;
        places[group] = (Vec2){PADDING + column * GROUP_WIDTH, PADDING + heights[column]};
        heights[column] += group_height(group);
    }
    Vec2 size = {(1 + wide) * GROUP_WIDTH + PADDING, fmax(heights[0], heights[1]) + 1.4 * PADDING};

    double unit = fmin(painter->unit, 0.98 * fmin(stage.width / size.x, stage.height / size.y));
    painter->unit = unit;
    Box card = box_within(stage, size.x * unit, size.y * unit);
    draw_card(painter, card);
    for (KeyGroup group = 0; group < GROUP_COUNT; group++) {
        draw_group(painter, viewer, group,
                   vec2_add((Vec2){card.x, card.y}, vec2_scale(places[group], unit)));
    }
    painter->unit = viewer->screen.unit;
}
