// Turns text into pixels. fontconfig finds the faces, and each character comes from the best one
// that has it, so a name may be in any script that the system has a font for.
#pragma once

#include <SDL.h>

#include "client/net/snapshot.h"
#include "common/base/error.h"

typedef struct Fonts Fonts;

typedef struct {
    int size; // px
    bool bold;
    Rgb color;
    int width;    // px, or 0 for any; a longer line is cut short with an ellipsis
    bool wrapped; // breaks into lines at `width` instead, in the first face only
    bool centred; // of wrapped lines
} Typeset;

Fonts *fonts_open(Error *error);
void fonts_close(Fonts *fonts);

// NULL if the text has no width. The caller frees the surface.
SDL_Surface *fonts_render(Fonts *fonts, const char *text, Typeset typeset);
