#include "client/ui/fonts.h"

#include <SDL_ttf.h>
#include <fontconfig/fontconfig.h>
#include <stdlib.h>
#include <string.h>

#include "client/ui/canvas.h"
#include "common/base/buffer.h"
#include "common/base/memory.h"
#include "common/base/text.h"

#define FAMILY "DejaVu Sans,sans-serif"
#define MOST_RUNS 32
#define FIRST_JOINER 0x2000 // joiners and selectors from here up belong to the emoji before them

// The system's faces of one weight, best first.
typedef struct {
    FcFontSet *faces;
    TTF_Font **opened; // each on first use
} Weight;

struct Fonts {
    FcConfig *config;
    Weight weights[2]; // regular, bold
};

// A stretch of a line that one face draws.
typedef struct {
    SDL_Surface *surface;
    int top;
} Run;

static Weight find_faces(FcConfig *config, const char *name) {
    FcPattern *pattern = FcNameParse((const FcChar8 *)name);
    FcConfigSubstitute(config, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcFontSet *faces = FcFontSort(config, pattern, FcTrue, NULL, &(FcResult){0});
    FcPatternDestroy(pattern);
    faces = faces ? faces : FcFontSetCreate();
    return (Weight){faces, allocate(faces->nfont, sizeof(TTF_Font *))};
}

static TTF_Font *face_at_size(Weight *weight, int face, int size) {
    if (face >= weight->faces->nfont) {
        return NULL;
    }
    TTF_Font **font = &weight->opened[face];
    if (!*font) {
        FcChar8 *path = NULL;
        int index = 0;
        FcPatternGetString(weight->faces->fonts[face], FC_FILE, 0, &path);
        FcPatternGetInteger(weight->faces->fonts[face], FC_INDEX, 0, &index);
        *font = TTF_OpenFontIndex((const char *)path, size, index);
        if (*font) {
            TTF_SetFontHinting(*font, TTF_HINTING_LIGHT);
        }
    }
    return *font && TTF_SetFontSize(*font, size) == 0 ? *font : NULL;
}

Fonts *fonts_open(Error *error) {
    TTF_Init();
    Fonts *fonts = allocate(1, sizeof *fonts);
    fonts->config = FcInitLoadConfigAndFonts();
    fonts->weights[0] = find_faces(fonts->config, FAMILY);
    fonts->weights[1] = find_faces(fonts->config, FAMILY ":bold");
    if (!face_at_size(&fonts->weights[0], 0, 1) || !face_at_size(&fonts->weights[1], 0, 1)) {
        refuse(error, ERROR_IO, "found no font; install one, such as fonts-dejavu-core");
        fonts_close(fonts);
        return NULL;
    }
    return fonts;
}

void fonts_close(Fonts *fonts) {
    for (Weight *weight = fonts->weights; weight < fonts->weights + 2; weight++) {
        for (int i = 0; i < weight->faces->nfont; i++) {
            TTF_CloseFont(weight->opened[i]);
        }
        free(weight->opened);
        FcFontSetDestroy(weight->faces);
    }
    FcConfigDestroy(fonts->config);
    free(fonts);
    TTF_Quit();
}

static bool face_has(const Weight *weight, int face, FcChar32 character) {
    FcCharSet *characters;
    return FcPatternGetCharSet(weight->faces->fonts[face], FC_CHARSET, 0, &characters) ==
               FcResultMatch &&
           FcCharSetHasChar(characters, character);
}

static int choose_face(const Weight *weight, FcChar32 character, int previous) {
    if (character >= FIRST_JOINER && face_has(weight, previous, character)) {
        return previous;
    }
    for (int face = 0; face < weight->faces->nfont; face++) {
        if (face_has(weight, face, character)) {
            return face;
        }
    }
    return 0;
}

// Returns the length in bytes of the run that `text` starts with, and sets its face.
static size_t measure_run(const Weight *weight, const char *text, int *face) {
    size_t length = 0;
    for (*face = 0; text[length];) {
        FcChar32 character = '?';
        int size = FcUtf8ToUcs4((const FcChar8 *)text + length, &character, strlen(text + length));
        int best = choose_face(weight, character, *face);
        if (length > 0 && best != *face) {
            break;
        }
        *face = best;
        length += size > 0 ? size : 1;
    }
    return length;
}

static SDL_Surface *new_surface(int width, int height) {
    return SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_ARGB8888);
}

// By halves, since linear sampling skips pixels over a greater step.
static SDL_Surface *shrink_to_height(SDL_Surface *surface, int height) {
    while (surface && surface->h > height) {
        int next = SDL_max(surface->h / 2, height);
        SDL_Surface *smaller = new_surface(SDL_max(surface->w * next / surface->h, 1), next);
        SDL_SoftStretchLinear(surface, NULL, smaller, NULL);
        SDL_FreeSurface(surface);
        surface = smaller;
    }
    return surface;
}

static Run render_run(TTF_Font *font, TTF_Font *first, const char *text, size_t length, Rgb color) {
    char *copy = strndup(text, length);
    SDL_Surface *surface = TTF_RenderUTF8_Blended(font, copy, solid(color));
    free(copy);
    // Colour emoji come in one size, whatever is asked for.
    if (TTF_FontHeight(font) > 2 * TTF_FontHeight(first)) {
        return (Run){shrink_to_height(surface, TTF_FontHeight(first)), 0};
    }
    return (Run){surface, TTF_FontAscent(first) - TTF_FontAscent(font)};
}

static SDL_Surface *render_line(Weight *weight, const char *text, Typeset typeset) {
    TTF_Font *first = face_at_size(weight, 0, typeset.size);
    Run runs[MOST_RUNS];
    int count = 0;
    int width = 0;
    for (size_t length; *text && count < MOST_RUNS; text += length) {
        int face;
        length = measure_run(weight, text, &face);
        TTF_Font *font = face_at_size(weight, face, typeset.size);
        runs[count] = render_run(font ? font : first, first, text, length, typeset.color);
        if (runs[count].surface) {
            width += runs[count++].surface->w;
        }
    }
    SDL_Surface *line = width > 0 ? new_surface(width, TTF_FontHeight(first)) : NULL;
    for (int i = 0, x = 0; i < count; i++) {
        SDL_SetSurfaceBlendMode(runs[i].surface, SDL_BLENDMODE_NONE);
        SDL_BlitSurface(runs[i].surface, NULL, line, &(SDL_Rect){x, runs[i].top});
        x += runs[i].surface->w;
        SDL_FreeSurface(runs[i].surface);
    }
    return line;
}

static SDL_Surface *render_cut_line(Weight *weight, const char *text, Typeset typeset) {
    SDL_Surface *line = render_line(weight, text, typeset);
    Buffer cut = {0};
    for (size_t kept = strlen(text); line && typeset.width && line->w > typeset.width && kept;) {
        kept = text_valid_length(text, kept * typeset.width / line->w);
        buffer_clear(&cut);
        buffer_printf(&cut, "%.*s…", (int)kept, text);
        SDL_FreeSurface(line);
        line = render_line(weight, cut.text, typeset);
    }
    buffer_free(&cut);
    return line;
}

SDL_Surface *fonts_render(Fonts *fonts, const char *text, Typeset typeset) {
    Weight *weight = &fonts->weights[typeset.bold];
    if (!typeset.wrapped) {
        return render_cut_line(weight, text, typeset);
    }
    TTF_Font *font = face_at_size(weight, 0, typeset.size);
    TTF_SetFontWrappedAlign(font,
                            typeset.centred ? TTF_WRAPPED_ALIGN_CENTER : TTF_WRAPPED_ALIGN_LEFT);
    return TTF_RenderUTF8_Blended_Wrapped(font, text, solid(typeset.color), typeset.width);
}
