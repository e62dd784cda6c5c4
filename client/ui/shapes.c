#include "client/ui/shapes.h"

#include "client/ui/theme.h"
#include "client/view/picture.h"

#define MOST_QUARTER_STEPS 24
#define MOST_RIM_POINTS (4 * (MOST_QUARTER_STEPS + 1))

// Enough that a circle's chords stray by about a tenth of a pixel.
static int quarter_steps(double radius) {
    return (int)clamp(ceil(1.7 * sqrt(fabs(radius))), 2, MOST_QUARTER_STEPS);
}

static int trace_circle(Vec2 centre, double radius, Vec2 rim[MOST_RIM_POINTS]) {
    int count = 4 * quarter_steps(radius);
    Vec2 step = direction_of(TURN / count);
    Vec2 spoke = {radius, 0};
    for (int i = 0; i < count; i++, spoke = vec2_rotate(spoke, step)) {
        rim[i] = vec2_add(centre, spoke);
    }
    return count;
}

void draw_line(Canvas *canvas, Vec2 from, Vec2 to, double width, SDL_Color color) {
    canvas_stroke(canvas, (Vec2[]){from, to}, 2, (Stroke){.width = width, .color = color});
}

void draw_arrow(Canvas *canvas, Vec2 from, Vec2 reach, double width, SDL_Color color) {
    double length = vec2_length(reach);
    if (length < 2) {
        return;
    }
    double head = fmin(4 * width, length);
    Vec2 along = vec2_scale(reach, 1 / length);
    Vec2 neck = vec2_add(from, vec2_scale(along, length - head));
    Vec2 barb = vec2_scale((Vec2){-along.y, along.x}, 0.45 * head);
    draw_line(canvas, from, neck, width, color);
    canvas_fill(canvas, (Vec2[]){vec2_add(from, reach), vec2_add(neck, barb), vec2_sub(neck, barb)},
                3, color);
}

void draw_disc(Canvas *canvas, Vec2 centre, double radius, SDL_Color color) {
    Vec2 rim[MOST_RIM_POINTS];
    canvas_fill(canvas, rim, trace_circle(centre, radius, rim), color);
}

void draw_ring(Canvas *canvas, Vec2 centre, double radius, double width, SDL_Color color) {
    Vec2 rim[MOST_RIM_POINTS];
    canvas_stroke(canvas, rim, trace_circle(centre, radius, rim),
                  (Stroke){.width = width, .color = color, .closed = true});
}

// Clockwise from the bottom right.
static Vec2 corner_of(Box box, int corner) {
    return (Vec2){box.x + (corner == 0 || corner == 3 ? box.width : 0),
                  box.y + (corner < 2 ? box.height : 0)};
}

void draw_box(Canvas *canvas, Box box, SDL_Color color) {
    Vec2 corners[] = {corner_of(box, 0), corner_of(box, 1), corner_of(box, 2), corner_of(box, 3)};
    canvas_band(canvas, corners, color, color);
}

void draw_round_box(Canvas *canvas, Box box, double radius, SDL_Color color) {
    box = (Box){round(box.x), round(box.y), round(box.width), round(box.height)};
    radius = fmin(radius, fmin(box.width, box.height) / 2);
    int steps = quarter_steps(radius);
    Vec2 rim[MOST_RIM_POINTS];
    int count = 0;
    for (int corner = 0; corner < 4; corner++) {
        Vec2 centre = corner_of(box_inset(box, radius), corner);
        for (int i = 0; i <= steps; i++) {
            Vec2 spoke = direction_of((corner + (double)i / steps) * PI / 2);
            rim[count++] = vec2_add(centre, vec2_scale(spoke, radius));
        }
    }
    canvas_fill(canvas, rim, count, color);
}

void draw_meter(Canvas *canvas, Box box, double share, SDL_Color color) {
    draw_round_box(canvas, box, box.height, solid(COLOR_LINE));
    box.width = fmax(box.width * clamp(share, 0, 1), box.height);
    draw_round_box(canvas, box, box.height, color);
}
