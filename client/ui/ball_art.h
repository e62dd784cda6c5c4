// The balls: shaded like spheres under a fixed light, with numbers that turn. Their textures are
// made again for each size on the screen, so they are always sharp.
#pragma once

#include "client/ui/canvas.h"
#include "client/ui/fonts.h"

#define MAX_DIGITS 5

typedef struct {
    SDL_Texture *texture; // the digits and an underline in a row, each in the middle of a cell
    int size;             // px, of the font
    Vec2 cell;            // px
    double advance;       // px, from one digit of a number to the next
} DigitSheet;

// Start from zero.
typedef struct {
    SDL_Texture *sphere;           // its shade on the left, and its gloss on the right
    int radius;                    // px
    DigitSheet digits[MAX_DIGITS]; // longer numbers are set smaller
} BallArt;

void draw_balls(BallArt *art, Canvas *canvas, Fonts *fonts, const Snapshot *world,
                const Camera *camera);
void ball_art_clear(BallArt *art);

Rgb ball_color(int index);
