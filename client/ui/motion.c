// The views of motion: trails, velocity arrows, and the rotating frame's forces.
#include "client/ui/screen_parts.h"

#define MOST_FULL_ARROWS 400  // a larger crowd gets darts
#define VELOCITY_SECONDS 0.12 // an arrow shows how far its ball goes in this time
#define DART_SECONDS 0.04
#define USUAL_FORCE 120.0 // units, for the greater of gravity and the centrifugal force at a vertex
#define LONGEST_FORCE 200.0 // units

void draw_trails(Painter *painter, const Viewer *viewer) {
    const Trails *trails = &viewer->trails;
    double width =
        clamp(0.6 * ball_radius_on_screen(viewer), 1.5 * painter->unit, 8 * painter->unit);
    for (int i = 0; viewer->views[VIEW_TRAILS] && i < trails->count; i++) {
        Vec2 points[MAX_TRAIL_LENGTH + 1];
        int count = trails_trace(trails, i, &viewer->picture.world, &viewer->camera,
                                 viewer->views[VIEW_ROTATING], points);
        SDL_Color color = tint(ball_color(i * trails->stride), 0.7);
        canvas_stroke(&painter->canvas, points, count,
                      (Stroke){.width = width, .color = color, .tapered = true});
    }
}

// In the rotating frame, relative to the walls.
static Vec2 seen_velocity(const Viewer *viewer, int index) {
    const BallState *ball = &viewer->picture.world.balls[index];
    double spin = viewer->views[VIEW_ROTATING] ? viewer->picture.world.shape.spin : 0;
    return (Vec2){ball->vx + spin * ball->y, ball->vy - spin * ball->x};
}

// From a ball's rim, so that its number stays clear. Returns the tip.
static Vec2 draw_ball_arrow(Painter *painter, const Viewer *viewer, int index, Vec2 reach,
                            double width, Rgb color) {
    Vec2 to_rim = vec2_with_length(reach, ball_radius_on_screen(viewer));
    Vec2 from = vec2_add(ball_on_screen(viewer, index), to_rim);
    draw_arrow(&painter->canvas, from, reach, width * painter->unit, solid(color));
    return vec2_add(from, reach);
}

static void draw_velocities(Painter *painter, const Viewer *viewer) {
    int count = viewer->picture.world.ball_count;
    for (int i = 0; i < count; i++) {
        Vec2 velocity = camera_project(&viewer->camera, seen_velocity(viewer, i));
        if (count <= MOST_FULL_ARROWS) {
            draw_ball_arrow(painter, viewer, i, vec2_scale(velocity, VELOCITY_SECONDS), 2.2,
                            COLOR_VELOCITY);
        } else {
            canvas_dart(&painter->canvas, ball_on_screen(viewer, i),
                        vec2_scale(velocity, DART_SECONDS), 1.5 * painter->unit,
                        tint(COLOR_VELOCITY, 0.8));
        }
    }
}

static void draw_forces(Painter *painter, const Viewer *viewer, int index) {
    const Shape *shape = &viewer->picture.world.shape;
    Vec2 place = ball_place(&viewer->picture.world.balls[index]);
    Vec2 velocity = seen_velocity(viewer, index);
    const struct {
        const char *name;
        Rgb color;
        Vec2 size; // m/s²
    } forces[] = {
        {"gravity", COLOR_TEXT, vec2_scale(gravity_direction(shape), shape->gravity)},
        {"centrifugal", COLOR_BAD, vec2_scale(place, shape->spin * shape->spin)},
        {"Coriolis", COLOR_GOOD, vec2_scale((Vec2){velocity.y, -velocity.x}, 2 * shape->spin)},
    };
    // One scale for all three, so that they can be compared.
    double usual = fmax(shape->gravity, shape->spin * shape->spin * shape->radius);
    double scale = USUAL_FORCE / fmax(usual, 0.1);
    for (int i = 0; i < 3; i++) {
        scale = fmin(scale, LONGEST_FORCE / vec2_length(forces[i].size));
    }
    for (int i = 0; i < 3; i++) {
        double length = vec2_length(forces[i].size) * scale * painter->unit;
        Vec2 reach = vec2_with_length(camera_project(&viewer->camera, forces[i].size), length);
        if (length > 4 * painter->unit) {
            Vec2 tip = draw_ball_arrow(painter, viewer, index, reach, 3, forces[i].color);
            Vec2 beyond = vec2_with_length(reach, painter->unit);
            draw_tag(painter, vec2_add(tip, (Vec2){40 * beyond.x, 16 * beyond.y}),
                     (TextStyle){.size = SMALL_TEXT, .color = forces[i].color}, forces[i].name);
        }
    }
}

void draw_vectors(Painter *painter, const Viewer *viewer) {
    const Snapshot *world = &viewer->picture.world;
    if (viewer->views[VIEW_ARROWS] && !world->packed) {
        draw_velocities(painter, viewer);
    }
    if (viewer->views[VIEW_ROTATING] && !world->packed && world->ball_count > 0) {
        draw_forces(painter, viewer, viewer->chosen_ball);
    }
}
