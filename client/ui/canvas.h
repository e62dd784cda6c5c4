// Smooth shapes and sprites, in pixels, gathered into as few draw calls as their textures allow.
// SDL does not smooth edges, so each shape fades out over its last pixel.
#pragma once

#include <SDL.h>

#include "client/view/camera.h"

typedef struct {
    SDL_Renderer *renderer;
    SDL_Texture *texture; // of what has been gathered; NULL for plain colour
    SDL_Vertex *vertices;
    int *indices;
    size_t vertex_count, vertex_capacity;
    size_t index_count, index_capacity;
} Canvas;

static inline SDL_Color tint(Rgb rgb, double opacity) {
    return (SDL_Color){rgb >> 16 & 0xff, rgb >> 8 & 0xff, rgb & 0xff, 255 * clamp(opacity, 0, 1)};
}

static inline SDL_Color solid(Rgb rgb) {
    return tint(rgb, 1);
}

typedef struct {
    double width;
    SDL_Color color;
    double blur; // px on each side over which it fades away
    bool closed;
    bool tapered; // from nothing at the first point
} Stroke;

void canvas_stroke(Canvas *canvas, const Vec2 *points, int count, Stroke stroke);

// Fills from a point to an open path. Its edge is not smoothed.
void canvas_fan(Canvas *canvas, Vec2 centre, const Vec2 *rim, int count, SDL_Color color);

// `rim` is convex, and runs clockwise on the screen.
void canvas_fill(Canvas *canvas, const Vec2 *rim, int count, SDL_Color color);

// Corners run round the shape; the first two have colour `near`. Its edge is not smoothed.
void canvas_band(Canvas *canvas, const Vec2 corners[4], SDL_Color near, SDL_Color far);

// A slim triangle that is not smoothed: the cheapest mark that has a direction.
void canvas_dart(Canvas *canvas, Vec2 from, Vec2 reach, double width, SDL_Color color);

// Draws `part` of a texture, whose whole is 1 by 1, from `corner` along `across` and `down`.
void canvas_sprite(Canvas *canvas, SDL_Texture *texture, SDL_FRect part, Vec2 corner, Vec2 across,
                   Vec2 down, SDL_Color color);

// Hands what has been gathered to SDL.
void canvas_flush(Canvas *canvas);
void canvas_free(Canvas *canvas);
