// Text as textures, each rendered once at its exact size and kept while it is in use.
#pragma once

#include "client/ui/fonts.h"

#define LABEL_SLOTS 512 // when they are full, a new label replaces the one longest unused

typedef struct {
    SDL_Texture *texture; // NULL for text with no width
    Vec2 size;            // px
} Label;

// Set the first two members, and start the rest from zero.
typedef struct {
    SDL_Renderer *renderer;
    Fonts *fonts;
    uint64_t keys[LABEL_SLOTS];
    uint64_t last_uses[LABEL_SLOTS];
    Label labels[LABEL_SLOTS];
    uint64_t uses;
} Labels;

// Valid until LABEL_SLOTS others have been asked for.
Label labels_get(Labels *labels, const char *text, Typeset typeset);

// Drops every texture.
void labels_clear(Labels *labels);
