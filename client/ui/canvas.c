#include "client/ui/canvas.h"

#include <stdlib.h>

#include "common/base/memory.h"

#define FEATHER 0.5         // px on each side of an edge
#define LONGEST_MITRE 2.0   // half-widths, which a triangle's corner needs
#define BATCH_VERTICES 8192 // small enough to stay in the cache until SDL copies it

// Makes room, and returns the index of the next vertex.
static int begin(Canvas *canvas, SDL_Texture *texture, int vertices, int indices) {
    if (texture != canvas->texture || canvas->vertex_count > BATCH_VERTICES) {
        canvas_flush(canvas);
        canvas->texture = texture;
    }
    canvas->vertices = reserve(canvas->vertices, &canvas->vertex_capacity,
                               canvas->vertex_count + vertices, sizeof *canvas->vertices);
    canvas->indices = reserve(canvas->indices, &canvas->index_capacity,
                              canvas->index_count + indices, sizeof *canvas->indices);
    return (int)canvas->vertex_count;
}

static void add_textured(Canvas *canvas, Vec2 at, SDL_Color color, float u, float v) {
    canvas->vertices[canvas->vertex_count++] = (SDL_Vertex){{at.x, at.y}, color, {u, v}};
}

static void add_vertex(Canvas *canvas, Vec2 at, SDL_Color color) {
    add_textured(canvas, at, color, 0, 0);
}

static void add_triangle(Canvas *canvas, int a, int b, int c) {
    int *next = canvas->indices + canvas->index_count;
    next[0] = a;
    next[1] = b;
    next[2] = c;
    canvas->index_count += 3;
}

static void add_quad(Canvas *canvas, int a, int b, int c, int d) {
    add_triangle(canvas, a, b, c);
    add_triangle(canvas, a, c, d);
}

static SDL_Color faded(SDL_Color color, double share) {
    color.a = (Uint8)(color.a * share);
    return color;
}

// To the left of someone who walks along it on the screen; zero for a segment of no length.
static Vec2 normal_of(Vec2 from, Vec2 to) {
    Vec2 along = vec2_sub(to, from);
    return vec2_scale((Vec2){along.y, -along.x}, 1 / (vec2_length(along) + 1e-9));
}

// How far point `i` moves when the segments on both sides of it move 1 px to their left.
static Vec2 mitre_at(const Vec2 *points, int count, int i, bool closed) {
    int before = i > 0 ? i - 1 : closed ? count - 1 : i;
    int after = i + 1 < count ? i + 1 : closed ? 0 : i;
    Vec2 in = normal_of(points[before], points[i]);
    Vec2 out = normal_of(points[i], points[after]);
    double agreement = 1 + vec2_dot(in, out);
    double least = 2 / (LONGEST_MITRE * LONGEST_MITRE);
    return vec2_scale(vec2_add(in, out), 1 / (agreement > least ? agreement : least));
}

void canvas_stroke(Canvas *canvas, const Vec2 *points, int count, Stroke stroke) {
    enum {
        ACROSS = 4 // vertices: clear, solid, solid, clear
    };
    int first = begin(canvas, NULL, ACROSS * count, (ACROSS - 1) * 6 * count);
    for (int i = 0; i < count; i++) {
        double share = stroke.tapered ? (i + 1.0) / count : 1;
        double core = clamp(stroke.width * share / 2 - FEATHER, 0, INFINITY);
        Vec2 mitre = mitre_at(points, count, i, stroke.closed);
        Vec2 inner = vec2_scale(mitre, core);
        Vec2 outer = vec2_scale(mitre, core + 2 * FEATHER + stroke.blur);
        add_vertex(canvas, vec2_add(points[i], outer), faded(stroke.color, 0));
        add_vertex(canvas, vec2_add(points[i], inner), faded(stroke.color, share));
        add_vertex(canvas, vec2_sub(points[i], inner), faded(stroke.color, share));
        add_vertex(canvas, vec2_sub(points[i], outer), faded(stroke.color, 0));
    }
    for (int i = 0; i < count - !stroke.closed; i++) {
        int here = first + ACROSS * i;
        int next = i + 1 < count ? here + ACROSS : first;
        for (int lane = 0; lane < ACROSS - 1; lane++) {
            add_quad(canvas, here + lane, here + lane + 1, next + lane + 1, next + lane);
        }
    }
}

void canvas_fan(Canvas *canvas, Vec2 centre, const Vec2 *rim, int count, SDL_Color color) {
    int first = begin(canvas, NULL, count + 1, 3 * count);
    add_vertex(canvas, centre, color);
    for (int i = 0; i < count; i++) {
        add_vertex(canvas, rim[i], color);
    }
    for (int i = 1; i < count; i++) {
        add_triangle(canvas, first, first + i, first + i + 1);
    }
}

void canvas_fill(Canvas *canvas, const Vec2 *rim, int count, SDL_Color color) {
    int first = begin(canvas, NULL, 2 * count, 9 * count);
    for (int i = 0; i < count; i++) {
        Vec2 feather = vec2_scale(mitre_at(rim, count, i, true), FEATHER);
        add_vertex(canvas, vec2_sub(rim[i], feather), color);
        add_vertex(canvas, vec2_add(rim[i], feather), faded(color, 0));
        int here = first + 2 * i;
        int next = first + 2 * ((i + 1) % count);
        add_quad(canvas, here, here + 1, next + 1, next);
        add_triangle(canvas, first, here, next);
    }
}

void canvas_band(Canvas *canvas, const Vec2 corners[4], SDL_Color near, SDL_Color far) {
    int first = begin(canvas, NULL, 4, 6);
    for (int i = 0; i < 4; i++) {
        add_vertex(canvas, corners[i], i < 2 ? near : far);
    }
    add_quad(canvas, first, first + 1, first + 2, first + 3);
}

void canvas_dart(Canvas *canvas, Vec2 from, Vec2 reach, double width, SDL_Color color) {
    int first = begin(canvas, NULL, 3, 3);
    Vec2 tip = vec2_add(from, reach);
    Vec2 side = vec2_scale(normal_of(from, tip), width / 2);
    add_vertex(canvas, vec2_add(from, side), color);
    add_vertex(canvas, vec2_sub(from, side), color);
    add_vertex(canvas, tip, color);
    add_triangle(canvas, first, first + 1, first + 2);
}

void canvas_sprite(Canvas *canvas, SDL_Texture *texture, SDL_FRect part, Vec2 corner, Vec2 across,
                   Vec2 down, SDL_Color color) {
    int first = begin(canvas, texture, 4, 6);
    Vec2 far = vec2_add(corner, across);
    add_textured(canvas, corner, color, part.x, part.y);
    add_textured(canvas, far, color, part.x + part.w, part.y);
    add_textured(canvas, vec2_add(far, down), color, part.x + part.w, part.y + part.h);
    add_textured(canvas, vec2_add(corner, down), color, part.x, part.y + part.h);
    add_quad(canvas, first, first + 1, first + 2, first + 3);
}

void canvas_flush(Canvas *canvas) {
    if (canvas->index_count > 0) {
        SDL_RenderGeometry(canvas->renderer, canvas->texture, canvas->vertices,
                           (int)canvas->vertex_count, canvas->indices, (int)canvas->index_count);
    }
    canvas->vertex_count = 0;
    canvas->index_count = 0;
}

void canvas_free(Canvas *canvas) {
    free(canvas->vertices);
    free(canvas->indices);
}
