// The polygon: its floor, its walls, bent if they are soft, and a match's goals.
#include "client/ui/screen_parts.h"

// As shares of the polygon's radius.
#define THICKNESS 0.014
#define GOAL_THICKNESS 0.031
#define SYMBOL_SIZE 0.085

#define LIGHT_ANGLE 2.2 // rad, as for the balls

// `offset` is outward, as a share of the radius.
static void wall_on_screen(const Viewer *viewer, int wall, double offset, Vec2 *points) {
    const Snapshot *world = &viewer->picture.world;
    trace_wall(world, wall, offset * world->shape.radius, points);
    for (int i = 0; i < WALL_POINTS; i++) {
        points[i] = camera_to_screen(&viewer->camera, points[i]);
    }
}

static double radius_on_screen(const Viewer *viewer) {
    return viewer->picture.world.shape.radius * viewer->camera.scale;
}

static void draw_glowing(Canvas *canvas, const Vec2 *points, int count, Stroke stroke, Rgb color) {
    Stroke halo = stroke;
    halo.color = tint(color, 0.16);
    halo.blur = 1.4 * stroke.width;
    stroke.color = solid(color);
    canvas_stroke(canvas, points, count, halo);
    canvas_stroke(canvas, points, count, stroke);
}

// Each wall has a facet of floor, lit by how it faces, so the turning shows even with many sides.
static void draw_facet(Canvas *canvas, const Viewer *viewer, int wall, const Vec2 *points) {
    Vec2 light = direction_of(LIGHT_ANGLE - viewer->camera.turn);
    double lit = vec2_dot(wall_normal(&viewer->picture.world, wall), light);
    canvas_fan(canvas, viewer->camera.centre, points, WALL_POINTS,
               tint(COLOR_FLOOR, 0.075 - 0.04 * lit));
}

// A thick wall in its team's colour, with a row of the team's symbol before it.
static void draw_goal(Painter *painter, const Viewer *viewer, const Team *team) {
    Vec2 wall[WALL_POINTS];
    Vec2 inner[WALL_POINTS];
    wall_on_screen(viewer, team->goal, GOAL_THICKNESS / 2, wall);
    wall_on_screen(viewer, team->goal, -2.4 * SYMBOL_SIZE, inner);
    for (int i = 0; i + 1 < WALL_POINTS; i++) {
        canvas_band(&painter->canvas, (Vec2[]){wall[i], wall[i + 1], inner[i + 1], inner[i]},
                    tint(team->color, 0.32), tint(team->color, 0));
    }
    draw_glowing(&painter->canvas, wall, WALL_POINTS,
                 (Stroke){.width = GOAL_THICKNESS * radius_on_screen(viewer)}, team->color);

    wall_on_screen(viewer, team->goal, -0.85 * SYMBOL_SIZE, inner);
    TextStyle style = {.size = SYMBOL_SIZE * radius_on_screen(viewer) / painter->unit,
                       .color = team->color,
                       .align = ALIGN_CENTRE};
    for (int i = 2; i < WALL_POINTS - 1; i += 2) {
        draw_text(painter, inner[i], style, team->symbol);
    }
}

void draw_walls(Painter *painter, const Viewer *viewer) {
    const Snapshot *world = &viewer->picture.world;
    // The line runs outside the true wall, so that balls touch its inner edge.
    Vec2 outline[MAX_SIDES * WALL_POINTS];
    int count = 0;
    for (int wall = 0; wall < world->shape.sides; wall++) {
        wall_on_screen(viewer, wall, THICKNESS / 2, outline + count);
        draw_facet(&painter->canvas, viewer, wall, outline + count);
        count += world->bend_count ? WALL_POINTS - 1 : 1;
    }
    draw_glowing(&painter->canvas, outline, count,
                 (Stroke){.width = THICKNESS * radius_on_screen(viewer), .closed = true},
                 COLOR_WALL);

    const Model *model = &viewer->model;
    for (int i = 0; model->has_match && i < TEAM_COUNT; i++) {
        if (model->match.teams[i].goal < world->shape.sides) {
            draw_goal(painter, viewer, &model->match.teams[i]);
        }
    }
}
