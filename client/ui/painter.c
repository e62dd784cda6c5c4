#include "client/ui/painter.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/base/memory.h"

Painter *painter_create(SDL_Renderer *renderer, Error *error) {
    Fonts *fonts = fonts_open(error);
    if (!fonts) {
        return NULL;
    }
    Painter *painter = allocate(1, sizeof *painter);
    painter->canvas.renderer = renderer;
    painter->labels.renderer = renderer;
    painter->labels.fonts = fonts;
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
    return painter;
}

void painter_drop_textures(Painter *painter) {
    labels_clear(&painter->labels);
    ball_art_clear(&painter->balls);
}

void painter_destroy(Painter *painter) {
    painter_drop_textures(painter);
    fonts_close(painter->labels.fonts);
    canvas_free(&painter->canvas);
    free(painter);
}

static Label label_for(Painter *painter, const char *text, TextStyle style) {
    return labels_get(&painter->labels, text,
                      (Typeset){
                          .size = (int)fmax(round(style.size * painter->unit), 1),
                          .bold = style.bold,
                          .color = style.color,
                          .width = (int)fmax(style.width, 0),
                          .wrapped = style.wrapped,
                          .centred = style.align == ALIGN_CENTRE,
                      });
}

Vec2 text_size(Painter *painter, const char *text, TextStyle style) {
    return label_for(painter, text, style).size;
}

Vec2 draw_text(Painter *painter, Vec2 at, TextStyle style, const char *text) {
    Label label = label_for(painter, text, style);
    Vec2 size = label.size;
    // On whole pixels, or it would blur.
    Vec2 corner = {round(at.x - size.x * style.align / 2),
                   round(at.y - (style.wrapped ? 0 : size.y / 2))};
    if (label.texture) {
        canvas_sprite(&painter->canvas, label.texture, (SDL_FRect){0, 0, 1, 1}, corner,
                      (Vec2){size.x, 0}, (Vec2){0, size.y}, tint(COLOR_WHITE, 1 - style.fade));
    }
    return size;
}

Vec2 draw_textf(Painter *painter, Vec2 at, TextStyle style, const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return draw_text(painter, at, style, text);
}

void draw_tag(Painter *painter, Vec2 centre, TextStyle style, const char *text) {
    style.align = ALIGN_CENTRE;
    Vec2 size = text_size(painter, text, style);
    double padding = 0.5 * style.size * painter->unit;
    Box plate = box_within((Box){centre.x, centre.y}, size.x + 2 * padding, size.y + padding);
    draw_round_box(&painter->canvas, plate, 1.6 * padding,
                   tint(COLOR_BACKGROUND, 0.8 * (1 - style.fade)));
    draw_text(painter, centre, style, text);
}

void draw_framed(Painter *painter, Box box, Rgb face, Rgb frame) {
    double radius = CORNER_RADIUS * painter->unit;
    double edge = round(painter->unit);
    draw_round_box(&painter->canvas, box, radius, solid(frame));
    draw_round_box(&painter->canvas, box_inset(box, edge), radius - edge, solid(face));
}

void draw_card(Painter *painter, Box box) {
    draw_framed(painter, box, COLOR_PANEL, COLOR_LINE);
}

Box box_within(Box area, double width, double height) {
    Vec2 centre = box_centre(area);
    return (Box){round(centre.x - width / 2), round(centre.y - height / 2), width, height};
}

void painter_add_spot(Painter *painter, Box box, SDL_Keycode key) {
    SDL_assert(painter->spot_count < MAX_HOT_SPOTS);
    painter->spots[painter->spot_count++] = (HotSpot){box, key};
}

const HotSpot *painter_spot_at(const Painter *painter, Vec2 pixel) {
    for (int i = painter->spot_count - 1; i >= 0; i--) {
        if (box_holds(painter->spots[i].box, pixel)) {
            return &painter->spots[i];
        }
    }
    return NULL;
}
