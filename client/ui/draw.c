#include "client/ui/draw.h"

#include "client/ui/screen_parts.h"

static void (*const DRAW_PANEL[PANEL_COUNT])(Painter *, const Viewer *) = {
    [PANEL_SETTINGS] = draw_settings,
    [PANEL_PRESETS] = draw_presets,
    [PANEL_HELP] = draw_help,
    [PANEL_INVITE] = draw_invite,
};

void draw_viewer(Painter *painter, const Viewer *viewer) {
    Canvas *canvas = &painter->canvas;
    SDL_Color background = solid(COLOR_BACKGROUND);
    SDL_SetRenderDrawColor(canvas->renderer, background.r, background.g, background.b, 255);
    SDL_RenderClear(canvas->renderer);
    painter->unit = viewer->screen.unit;
    painter->spot_count = 0;

    if (viewer->has_picture) {
        draw_walls(painter, viewer);
        draw_trails(painter, viewer);
        draw_balls(&painter->balls, canvas, painter->labels.fonts, &viewer->picture.world,
                   &viewer->camera);
        draw_vectors(painter, viewer);
        draw_play(painter, viewer);
    }
    draw_corners(painter, viewer);
    draw_match(painter, viewer);
    draw_banner(painter, viewer);
    if (DRAW_PANEL[viewer->panel]) {
        DRAW_PANEL[viewer->panel](painter, viewer);
    }
    draw_toast(painter, viewer);
    canvas_flush(canvas);
}
