#include "client/ui/labels.h"

// FNV-1a. Among a few hundred labels, 64 bits stand in for the text itself.
static uint64_t hash_in(uint64_t hash, uint32_t value) {
    return (hash ^ value) * 0x100000001b3U;
}

static uint64_t key_of(const char *text, Typeset typeset) {
    uint64_t key = hash_in(hash_in(0xcbf29ce484222325U, typeset.size), typeset.color);
    key = hash_in(hash_in(key, typeset.width),
                  typeset.bold | typeset.wrapped << 1 | typeset.centred << 2);
    for (; *text; text++) {
        key = hash_in(key, (uint8_t)*text);
    }
    return key;
}

static void empty_slot(Labels *labels, int slot) {
    if (labels->labels[slot].texture) {
        SDL_DestroyTexture(labels->labels[slot].texture);
    }
    labels->labels[slot] = (Label){0};
    labels->keys[slot] = 0;
}

static int fill_slot(Labels *labels, const char *text, Typeset typeset) {
    int slot = 0;
    for (int i = 1; i < LABEL_SLOTS; i++) {
        slot = labels->last_uses[i] < labels->last_uses[slot] ? i : slot;
    }
    empty_slot(labels, slot);
    SDL_Surface *surface = fonts_render(labels->fonts, text, typeset);
    if (surface) {
        labels->labels[slot] = (Label){SDL_CreateTextureFromSurface(labels->renderer, surface),
                                       {surface->w, surface->h}};
        SDL_FreeSurface(surface);
    }
    return slot;
}

Label labels_get(Labels *labels, const char *text, Typeset typeset) {
    uint64_t key = key_of(text, typeset);
    int slot = 0;
    while (slot < LABEL_SLOTS && labels->keys[slot] != key) {
        slot++;
    }
    slot = slot < LABEL_SLOTS ? slot : fill_slot(labels, text, typeset);
    labels->keys[slot] = key;
    labels->last_uses[slot] = ++labels->uses;
    return labels->labels[slot];
}

void labels_clear(Labels *labels) {
    for (int slot = 0; slot < LABEL_SLOTS; slot++) {
        empty_slot(labels, slot);
    }
}
