// The server's figures for the world, and ours for the network and the display.
#include "client/ui/screen_parts.h"
#include "common/base/memory.h"

#define CARD_WIDTH (COLUMN_WIDTH - MARGIN) // units, as are the next two
#define ROW_HEIGHT 19
#define PADDING 12

typedef struct {
    const char *name;
    double value;
    int decimals;
    const char *unit;
    bool from_stats;
} Reading;

void draw_diagnostics(Painter *painter, const Viewer *viewer, Vec2 corner) {
    const Snapshot *world = &viewer->picture.world;
    const Diagnostics *figures = &world->diagnostics;
    const Reading readings[] = {
        {"Time", world->time, 1, " s"},
        {"Balls", world->ball_count, 0, world->packed ? ", packed" : ""},
        {"Wall angle", remainder(world->angle, TURN), 2, " rad"},
        {"Top speed", figures->top_speed, 2, " m/s", true},
        {"Top spin", figures->top_spin, 1, " rad/s", true},
        {"Wall gap", 1000 * figures->wall_gap, 1, " mm", true},
        {"Overlap", 100 * figures->overlap, 1, "%", true},
        {"Contacts", figures->contacts, 0, "", true},
        {"Outside", figures->outside, 0, "", true},
        {"Energy", world->energy, 1, " J", true},
        {"Solver error", world->energy_error, 2, " J", true},
        {"Round trip", 1000 * viewer->status.round_trip, 1, " ms"},
        {"Buffer", 1000 * playback_buffered(&viewer->model.playback), 0, " ms"},
        {"Received", viewer->status.bytes / 1e6, 1, " MB"},
        {"Skipped", viewer->status.skipped_frames, 0, " frames"},
        {"Display", 1 / fmax(viewer->frame_seconds, 1e-3), 0, " Hz"},
    };
    double unit = painter->unit;
    Box card = {corner.x, corner.y, CARD_WIDTH * unit,
                (ROW_HEIGHT * COUNT_OF(readings) + 2 * PADDING - 6) * unit};
    draw_card(painter, card);

    Box inside = box_inset(card, PADDING * unit);
    TextStyle value = {SMALL_TEXT, COLOR_TEXT, .align = ALIGN_RIGHT};
    for (size_t i = 0; i < COUNT_OF(readings); i++) {
        const Reading *reading = &readings[i];
        Vec2 left = {inside.x, inside.y + (ROW_HEIGHT * i + 6) * unit};
        Vec2 right = {inside.x + inside.width, left.y};
        draw_text(painter, left, (TextStyle){SMALL_TEXT, COLOR_MUTED}, reading->name);
        if (reading->from_stats && !world->has_stats) {
            draw_text(painter, right, value, "–");
        } else {
            draw_textf(painter, right, value, "%.*f%s", reading->decimals, reading->value,
                       reading->unit);
        }
    }
}
