#include "client/view/camera.h"

#include "client/view/picture.h"

// The share of the shorter side that the polygon's circle takes; the rest is for walls and goals.
#define FILL 0.93

// A window of this size, either way up, has one point to a unit.
#define USUAL_LONG_SIDE 1280
#define USUAL_SHORT_SIDE 720
#define SMALLEST_UNIT 0.72 // points; below this, text is hard to read

Camera camera_frame(Box area, const Snapshot *world, bool rotating) {
    double turn = rotating ? world->shape.start_angle - world->angle : 0;
    return (Camera){
        .area = area,
        .centre = box_centre(area),
        .scale = FILL * fmax(fmin(area.width, area.height), 1) / (2 * world->shape.radius),
        .turn = turn,
        .rotation = direction_of(turn),
    };
}

Screen screen_measure(Vec2 points, Vec2 pixels) {
    Vec2 ratio = {pixels.x / points.x, pixels.y / points.y};
    double size = fmin(fmax(points.x, points.y) / USUAL_LONG_SIDE,
                       fmin(points.x, points.y) / USUAL_SHORT_SIDE);
    return (Screen){pixels, ratio, ratio.x * fmax(size, SMALLEST_UNIT)};
}

Vec2 screen_locate(const Screen *screen, int x, int y) {
    return (Vec2){(x + 0.5) * screen->ratio.x, (y + 0.5) * screen->ratio.y};
}
