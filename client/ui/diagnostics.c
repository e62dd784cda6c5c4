// The server's figures for the world, and ours for the network and the display.
#include "client/ui/screen_parts.h"
#include "common/base/memory.h"

#define CARD_WIDTH (COLUMN_WIDTH - MARGIN) // units, as are the next two
#define ROW_HEIGHT 19
#define PADDING 12

typedef struct {
    const char *name;
    double value;
    const char *unit;
    int decimals;
    bool from_stats;
} Row;

void draw_diagnostics(Painter *painter, const Viewer *viewer, Vec2 corner) {
    const Readings *readings = &viewer->readings;
    const Snapshot *world = &readings->world;
    const Diagnostics *figures = &world->diagnostics;
    const Row rows[] = {
        {"Time", world->time, " s", 1},
        {"Balls", world->ball_count, world->packed ? ", packed" : "", 0},
        {"Wall angle", remainder(world->angle, TURN), " rad", 2},
        {"Top speed", figures->top_speed, " m/s", 2, true},
        {"Top spin", figures->top_spin, " rad/s", 1, true},
        {"Wall gap", 1000 * figures->wall_gap, " mm", 1, true},
        {"Overlap", 100 * figures->overlap, "%", 1, true},
        {"Contacts", figures->contacts, "", 0, true},
        {"Outside", figures->outside, "", 0, true},
        {"Energy", world->energy, " J", 1, true},
        {"Solver error", world->energy_error, " J", 2, true},
        {"Round trip", 1000 * readings->status.round_trip, " ms", 1},
        {"Buffer", 1000 * readings->buffered, " ms", 0},
        {"Received", readings->status.bytes / 1e6, " MB", 1},
        {"Skipped", readings->status.skipped_frames, " frames", 0},
        {"Display", readings->display_rate, " Hz", 0},
    };
    int count = COUNT_OF(rows);
    double unit = painter->unit;
    Box card = {corner.x, corner.y, CARD_WIDTH * unit,
                (ROW_HEIGHT * count + 2 * PADDING - 6) * unit};
    draw_card(painter, card);

    Box inside = box_inset(card, PADDING * unit);
    TextStyle value = {SMALL_TEXT, COLOR_TEXT, .align = ALIGN_RIGHT};
    for (int i = 0; i < count; i++) {
        const Row *row = &rows[i];
        Vec2 left = {inside.x, inside.y + (ROW_HEIGHT * i + 6) * unit};
        Vec2 right = {inside.x + inside.width, left.y};
        draw_text(painter, left, (TextStyle){SMALL_TEXT, COLOR_MUTED}, row->name);
        if (row->from_stats && !world->has_stats) {
            draw_text(painter, right, value, "–");
        } else {
            draw_textf(painter, right, value, "%.*f%s", row->decimals, row->value, row->unit);
        }
    }
}
