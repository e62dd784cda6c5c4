// Maps the world (metres, y up) to the window (the display's own pixels, y down).
#pragma once

#include "client/net/snapshot.h"

typedef struct {
    double x, y, width, height;
} Box;

typedef struct {
    Box area;      // px
    Vec2 centre;   // px
    double scale;  // px to a metre
    double turn;   // rad, of the world on the screen, counter-clockwise
    Vec2 rotation; // the cosine and sine of `turn`
} Camera;

// Fills `area` with the world. A `rotating` camera turns with the walls.
Camera camera_frame(Box area, const Snapshot *world, bool rotating);

// How a vector of the world looks on the screen, and back.
static inline Vec2 camera_project(const Camera *camera, Vec2 vector) {
    Vec2 turned = vec2_rotate(vector, camera->rotation);
    return (Vec2){turned.x * camera->scale, -turned.y * camera->scale};
}

static inline Vec2 camera_unproject(const Camera *camera, Vec2 pixels) {
    Vec2 turned = {pixels.x / camera->scale, -pixels.y / camera->scale};
    return vec2_rotate(turned, (Vec2){camera->rotation.x, -camera->rotation.y});
}

static inline Vec2 camera_to_screen(const Camera *camera, Vec2 point) {
    return vec2_add(camera->centre, camera_project(camera, point));
}

static inline Vec2 camera_to_world(const Camera *camera, Vec2 pixel) {
    return camera_unproject(camera, vec2_sub(pixel, camera->centre));
}

static inline Vec2 box_centre(Box box) {
    return (Vec2){box.x + box.width / 2, box.y + box.height / 2};
}

static inline Box box_inset(Box box, double by) {
    return (Box){box.x + by, box.y + by, box.width - 2 * by, box.height - 2 * by};
}

static inline bool box_holds(Box box, Vec2 point) {
    return point.x >= box.x && point.x < box.x + box.width && point.y >= box.y &&
           point.y < box.y + box.height;
}

// A window has two sizes: in the points that the pointer counts, and in pixels.
typedef struct {
    Vec2 pixels;
    Vec2 ratio;  // px to a point
    double unit; // px to one unit of text and controls, which grow with a large window
} Screen;

Screen screen_measure(Vec2 points, Vec2 pixels);

// The middle of the point that the pointer is on.
Vec2 screen_locate(const Screen *screen, int x, int y);
