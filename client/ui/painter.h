// What drawing needs, and the text and widgets that every part of the screen shares.
#pragma once

#include "client/ui/ball_art.h"
#include "client/ui/labels.h"
#include "client/ui/shapes.h"
#include "client/ui/theme.h"

#define MAX_HOT_SPOTS 16

// Where a click stands for a key, and does not reach the world.
typedef struct {
    Box box;
    SDL_Keycode key; // SDLK_UNKNOWN does nothing
} HotSpot;

typedef struct {
    Canvas canvas;
    Labels labels;
    BallArt balls;
    double unit;                  // px
    HotSpot spots[MAX_HOT_SPOTS]; // of the last displayed frame, lowest first
    int spot_count;
} Painter;

typedef enum {
    ALIGN_LEFT,
    ALIGN_CENTRE,
    ALIGN_RIGHT
} Align;

typedef struct {
    double size; // units
    Rgb color;
    bool bold;
    Align align;
    double width; // px, or 0 for any; a longer line is cut short
    bool wrapped; // breaks into lines at `width` instead
    double fade;  // from 0, opaque, to 1
} TextStyle;

Painter *painter_create(SDL_Renderer *renderer, Error *error);
void painter_destroy(Painter *painter);

// After the graphics device has lost them.
void painter_drop_textures(Painter *painter);

// In px.
Vec2 text_size(Painter *painter, const char *text, TextStyle style);

// `at.y` is the middle of a line, or the top of wrapped text. Returns its size.
Vec2 draw_text(Painter *painter, Vec2 at, TextStyle style, const char *text);
Vec2 draw_textf(Painter *painter, Vec2 at, TextStyle style, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

// Text on a dark plate, so that it reads over the balls; centred on `centre`.
void draw_tag(Painter *painter, Vec2 centre, TextStyle style, const char *text);

void draw_framed(Painter *painter, Box box, Rgb face, Rgb frame);
void draw_card(Painter *painter, Box box);

// A box of this size in the middle of `area`.
Box box_within(Box area, double width, double height);

void painter_add_spot(Painter *painter, Box box, SDL_Keycode key);

// The topmost at a pixel, or NULL.
const HotSpot *painter_spot_at(const Painter *painter, Vec2 pixel);
