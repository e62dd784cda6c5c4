// The parts of the screen, in the order of drawing. Each only reads the viewer.
#pragma once

#include "client/ui/painter.h"
#include "client/view/viewer.h"

void draw_walls(Painter *painter, const Viewer *viewer);                    // walls.c
void draw_trails(Painter *painter, const Viewer *viewer);                   // motion.c
void draw_vectors(Painter *painter, const Viewer *viewer);                  // motion.c
void draw_play(Painter *painter, const Viewer *viewer);                     // play.c
void draw_corners(Painter *painter, const Viewer *viewer);                  // corners.c
void draw_diagnostics(Painter *painter, const Viewer *viewer, Vec2 corner); // diagnostics.c
void draw_match(Painter *painter, const Viewer *viewer);                    // match.c
void draw_banner(Painter *painter, const Viewer *viewer);                   // notices.c
void draw_settings(Painter *painter, const Viewer *viewer);                 // lists.c
void draw_presets(Painter *painter, const Viewer *viewer);                  // lists.c
void draw_help(Painter *painter, const Viewer *viewer);                     // help.c
void draw_invite(Painter *painter, const Viewer *viewer);                   // invite.c
void draw_toast(Painter *painter, const Viewer *viewer);                    // notices.c

// Pieces that two parts share.
void draw_message_card(Painter *painter, const Viewer *viewer, const char *title, const char *text);
void draw_preset_notes(Painter *painter, const PresetInfo *preset, Vec2 corner, double width);

static inline Vec2 ball_on_screen(const Viewer *viewer, int index) {
    return camera_to_screen(&viewer->camera, ball_place(&viewer->picture.world.balls[index]));
}

static inline double ball_radius_on_screen(const Viewer *viewer) {
    return viewer->picture.world.shape.ball_radius * viewer->camera.scale;
}

static inline Box whole_screen(const Viewer *viewer) {
    return (Box){0, 0, viewer->screen.pixels.x, viewer->screen.pixels.y};
}

// Darkens the world behind a panel. A click anywhere then presses `key`.
static inline void draw_veil(Painter *painter, const Viewer *viewer, SDL_Keycode key) {
    draw_box(&painter->canvas, whole_screen(viewer), tint(COLOR_BACKGROUND, 0.75));
    painter_add_spot(painter, whole_screen(viewer), key);
}
