#include "client/ui/ball_art.h"

#include <stdlib.h>

#include "client/ui/theme.h"
#include "client/view/picture.h"
#include "common/base/memory.h"

#define LARGEST_RADIUS 500 // px, of the texture
#define BORDER 2           // px of clear texture round the sphere
#define SMALLEST_GLOSSY 4  // px of radius
#define SMALLEST_NUMBER 6  // px of font size
#define OVERSAMPLING 2     // of digits, which keeps them crisp at any angle

#define GLYPHS "0123456789_"
#define GLYPH_COUNT 11
#define UNDERLINE 10

Rgb ball_color(int index) {
    static const Rgb COLORS[] = {0xf8b862, 0xf6ad49, 0xf39800, 0xf08300, 0xec6d51,
                                 0xee7948, 0xed6d3d, 0xec6800, 0xec6800, 0xee7800,
                                 0xeb6238, 0xea5506, 0xea5506, 0xeb6101, 0xe49e61,
                                 0xe45e32, 0xe17b34, 0xdd7a56, 0xdb8449, 0xd66a35};
    return COLORS[index % COUNT_OF(COLORS)];
}

static SDL_Texture *smooth_texture(SDL_Renderer *renderer, SDL_Surface *surface) {
    SDL_Texture *texture = SDL_CreateTextureFromSurface(renderer, surface);
    SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
    SDL_FreeSurface(surface);
    return texture;
}

// The cosine between a unit sphere's normal over `point` and the unit vector over `light`.
static double facing(Vec2 point, Vec2 light) {
    double depth = sqrt(fmax(1 - vec2_dot(point, point), 0) * (1 - vec2_dot(light, light)));
    return fmax(vec2_dot(point, light) + depth, 0);
}

static SDL_Texture *make_sphere(SDL_Renderer *renderer, int radius) {
    static const Vec2 LIGHT = {-0.42, -0.52};
    static const Vec2 HIGHLIGHT = {-0.36, -0.46};
    int side = 2 * (radius + BORDER);
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, 2 * side, side, 32, SDL_PIXELFORMAT_RGBA32);
    for (int y = 0; y < side; y++) {
        SDL_Color *row = (SDL_Color *)((char *)surface->pixels + y * surface->pitch);
        for (int x = 0; x < side; x++) {
            Vec2 point =
                vec2_scale((Vec2){x + 0.5 - side / 2.0, y + 0.5 - side / 2.0}, 1.0 / radius);
            double cover = clamp((1 - vec2_length(point)) * radius + 0.5, 0, 1);
            Uint8 shade = (Uint8)(255 * fmin(0.52 + 0.56 * pow(facing(point, LIGHT), 0.7), 1));
            double glint = facing(point, HIGHLIGHT);
            double gloss = 0.16 * pow(glint, 6) + 0.5 * pow(glint, 60);
            row[x] = (SDL_Color){shade, shade, shade, (Uint8)(255 * cover)};
            row[x + side] = tint(COLOR_WHITE, cover * gloss);
        }
    }
    return smooth_texture(renderer, surface);
}

static DigitSheet make_digits(SDL_Renderer *renderer, Fonts *fonts, int size) {
    Typeset typeset = {.size = size, .bold = true, .color = COLOR_WHITE};
    DigitSheet sheet = {.size = size};
    SDL_Surface *row = NULL;
    for (int digit = 0; digit < GLYPH_COUNT; digit++) {
        SDL_Surface *glyph = fonts_render(fonts, (char[]){GLYPHS[digit], '\0'}, typeset);
        if (!row) {
            sheet.advance = 0.94 * glyph->w;
            sheet.cell = (Vec2){glyph->w + 4 * BORDER, glyph->h};
            row = SDL_CreateRGBSurfaceWithFormat(0, GLYPH_COUNT * (int)sheet.cell.x, glyph->h, 32,
                                                 SDL_PIXELFORMAT_ARGB8888);
        }
        SDL_SetSurfaceBlendMode(glyph, SDL_BLENDMODE_NONE);
        SDL_Rect cell = {(int)((digit + 0.5) * sheet.cell.x) - glyph->w / 2};
        SDL_BlitSurface(glyph, NULL, row, &cell);
        SDL_FreeSurface(glyph);
    }
    sheet.texture = smooth_texture(renderer, row);
    return sheet;
}

static void drop_texture(SDL_Texture **texture) {
    if (*texture) {
        SDL_DestroyTexture(*texture);
    }
    *texture = NULL;
}

static void draw_spheres(BallArt *art, Canvas *canvas, const Snapshot *world, const Camera *camera,
                         double radius) {
    int wanted = (int)fmin(ceil(radius), LARGEST_RADIUS);
    if (!art->sphere || art->radius != wanted) {
        drop_texture(&art->sphere);
        art->sphere = make_sphere(canvas->renderer, wanted);
        art->radius = wanted;
    }
    double half = radius * (wanted + BORDER) / wanted;
    Vec2 across = {2 * half, 0};
    Vec2 down = {0, 2 * half};
    for (int i = 0; i < world->ball_count; i++) {
        Vec2 centre = camera_to_screen(camera, ball_place(&world->balls[i]));
        Vec2 corner = {centre.x - half, centre.y - half};
        canvas_sprite(canvas, art->sphere, (SDL_FRect){0, 0, 0.5F, 1}, corner, across, down,
                      solid(ball_color(i)));
        if (radius >= SMALLEST_GLOSSY) {
            canvas_sprite(canvas, art->sphere, (SDL_FRect){0.5F, 0, 0.5F, 1}, corner, across, down,
                          solid(COLOR_WHITE));
        }
    }
}

static SDL_FRect cell_of(int glyph) {
    return (SDL_FRect){(float)glyph / GLYPH_COUNT, 0, 1.0F / GLYPH_COUNT, 1};
}

// Such a number is underlined, so that 6 and 9 differ.
static bool reads_upside_down(int number) {
    while (number % 10 == 6 || number % 10 >= 8) {
        number /= 10;
    }
    return number == 0;
}

// `along` is the screen's vector for one pixel of the sheet, in the direction of reading.
static void draw_number(Canvas *canvas, const DigitSheet *sheet, int number, int digits,
                        Vec2 centre, Vec2 along) {
    Vec2 across = vec2_scale(along, sheet->cell.x);
    Vec2 down = vec2_scale((Vec2){-along.y, along.x}, sheet->cell.y);
    Vec2 corner = vec2_sub(centre, vec2_scale(vec2_add(across, down), 0.5));
    if (reads_upside_down(number)) {
        canvas_sprite(canvas, sheet->texture, cell_of(UNDERLINE),
                      vec2_sub(corner, vec2_scale(down, 0.06)), across, down,
                      solid(COLOR_ON_ACCENT));
    }
    for (int i = 0; i < digits; i++, number /= 10) {
        Vec2 shift = vec2_scale(along, ((digits - 1) / 2.0 - i) * sheet->advance);
        canvas_sprite(canvas, sheet->texture, cell_of(number % 10), vec2_add(corner, shift), across,
                      down, solid(COLOR_ON_ACCENT));
    }
}

static void draw_numbers(BallArt *art, Canvas *canvas, Fonts *fonts, const Snapshot *world,
                         const Camera *camera, double radius) {
    static const double SIZES[MAX_DIGITS] = {1.05, 0.95, 0.72, 0.58, 0.48}; // of the radius
    int longest = (int)log10(fmax(world->ball_count, 1)) + 1;
    if (radius * SIZES[longest - 1] < SMALLEST_NUMBER) {
        return;
    }
    for (int digits = 1, first = 1; digits <= longest; digits++, first *= 10) {
        DigitSheet *sheet = &art->digits[digits - 1];
        int size = (int)fmin(OVERSAMPLING * art->radius * SIZES[digits - 1], LARGEST_RADIUS);
        if (!sheet->texture || sheet->size != size) {
            drop_texture(&sheet->texture);
            *sheet = make_digits(canvas->renderer, fonts, size);
        }
        double scale = radius * SIZES[digits - 1] / size;
        for (int number = first; number < 10 * first && number <= world->ball_count; number++) {
            const BallState *ball = &world->balls[number - 1];
            Vec2 along = vec2_scale(direction_of(-ball->angle - camera->turn), scale);
            draw_number(canvas, sheet, number, digits, camera_to_screen(camera, ball_place(ball)),
                        along);
        }
    }
}

void draw_balls(BallArt *art, Canvas *canvas, Fonts *fonts, const Snapshot *world,
                const Camera *camera) {
    // However small a ball is, it should be seen.
    double radius = fmax(world->shape.ball_radius * camera->scale, 0.8);
    draw_spheres(art, canvas, world, camera, radius);
    draw_numbers(art, canvas, fonts, world, camera, radius);
}

void ball_art_clear(BallArt *art) {
    drop_texture(&art->sphere);
    for (int i = 0; i < MAX_DIGITS; i++) {
        drop_texture(&art->digits[i].texture);
    }
}
