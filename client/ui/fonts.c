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

// The last two are written from the right.
typedef enum {
    SCRIPT_OTHER,
    SCRIPT_HEBREW,
    SCRIPT_ARABIC
} Script;

// A stretch of a line that one face draws in one direction.
typedef struct {
    const char *text;
    size_t length;
    int face;
    Script script;
} Run;

typedef struct {
    SDL_Surface *surface;
    int top; // px, in its line
} Piece;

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
            TTF_SetFontHinting(*font, TTF_HINTING_LIGHT_SUBPIXEL);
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

static Script script_of(FcChar32 character) {
    return character >= 0x590 && character < 0x600   ? SCRIPT_HEBREW
           : character >= 0x600 && character < 0x700 ? SCRIPT_ARABIC
                                                     : SCRIPT_OTHER;
}

static Run first_run(const Weight *weight, const char *text) {
    Run run = {.text = text};
    while (text[run.length]) {
        const char *next = text + run.length;
        FcChar32 character = '?';
        int size = FcUtf8ToUcs4((const FcChar8 *)next, &character, (int)strlen(next));
        int face = choose_face(weight, character, run.face);
        // A space between two words from the right must not part them.
        bool joins_words =
            character == ' ' && (uint8_t)next[1] > 0x7f && run.script != SCRIPT_OTHER;
        Script script = joins_words ? run.script : script_of(character);
        if (run.length > 0 && (face != run.face || script != run.script)) {
            break;
        }
        run = (Run){text, run.length + SDL_max(size, 1), face, script};
    }
    return run;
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

static void set_script(TTF_Font *font, Script script) {
    static const char *const TAGS[] = {"Zzzz", "Hebr", "Arab"}; // ISO 15924
    TTF_SetFontScriptName(font, TAGS[script]);
    TTF_SetFontDirection(font, script == SCRIPT_OTHER ? TTF_DIRECTION_LTR : TTF_DIRECTION_RTL);
}

static Piece render_run(Weight *weight, TTF_Font *first, Run run, Typeset typeset) {
    TTF_Font *font = face_at_size(weight, run.face, typeset.size);
    font = font ? font : first;
    char *text = strndup(run.text, run.length);
    set_script(font, run.script);
    SDL_Surface *surface = TTF_RenderUTF8_Blended(font, text, solid(typeset.color));
    set_script(font, SCRIPT_OTHER);
    free(text);
    // Colour emoji come in one size, whatever is asked for.
    if (TTF_FontHeight(font) > 2 * TTF_FontHeight(first)) {
        return (Piece){shrink_to_height(surface, TTF_FontHeight(first)), 0};
    }
    return (Piece){surface, TTF_FontAscent(first) - TTF_FontAscent(font)};
}

static SDL_Surface *render_line(Weight *weight, const char *text, Typeset typeset) {
    TTF_Font *first = face_at_size(weight, 0, typeset.size);
    Piece pieces[MOST_RUNS];
    int count = 0;
    int width = 0;
    while (*text && count < MOST_RUNS) {
        Run run = first_run(weight, text);
        text += run.length;
        pieces[count] = render_run(weight, first, run, typeset);
        if (pieces[count].surface) {
            width += pieces[count++].surface->w;
        }
    }
    SDL_Surface *line = width > 0 ? new_surface(width, TTF_FontHeight(first)) : NULL;
    for (int i = 0, x = 0; i < count; i++) {
        SDL_SetSurfaceBlendMode(pieces[i].surface, SDL_BLENDMODE_NONE);
        SDL_BlitSurface(pieces[i].surface, NULL, line, &(SDL_Rect){x, pieces[i].top});
        x += pieces[i].surface->w;
        SDL_FreeSurface(pieces[i].surface);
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
