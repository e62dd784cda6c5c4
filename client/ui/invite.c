// The guest link as a large QR code. It comes from the server, and never holds a key.
#include <qrencode.h>

#include "client/ui/screen_parts.h"

#define QUIET_ZONE 4      // modules of white that a scanner needs round the code
#define CAPTION_HEIGHT 84 // units

// Each module is a whole number of pixels, so that its edges are sharp.
static Box draw_code(Painter *painter, const QRcode *code, Box area) {
    int modules = code->width + 2 * QUIET_ZONE;
    double module = fmax(floor(fmin(area.width, area.height) / modules), 1);
    Box paper = box_within(area, modules * module, modules * module);
    draw_round_box(&painter->canvas, paper, 1.5 * module, solid(COLOR_WHITE));
    for (int y = 0; y < code->width; y++) {
        for (int x = 0; x < code->width; x++) {
            if (code->data[y * code->width + x] & 1) {
                Box dot = {paper.x + (QUIET_ZONE + x) * module, paper.y + (QUIET_ZONE + y) * module,
                           module, module};
                draw_box(&painter->canvas, dot, solid(COLOR_BLACK));
            }
        }
    }
    return paper;
}

void draw_invite(Painter *painter, const Viewer *viewer) {
    const char *link = viewer->model.catalog.link;
    draw_veil(painter, viewer, SDLK_j);
    if (!viewer->model.known) {
        draw_message_card(painter, viewer, "No link to share yet", "It comes from the server.");
        return;
    }
    QRcode *code = *link ? QRcode_encodeString8bit(link, 0, QR_ECLEVEL_M) : NULL;
    if (!code) {
        draw_message_card(painter, viewer, "Only this computer can join",
                          "To let phones in, start the server with\n"
                          "scripts/run --lan   or   heptagon-server --lan");
        return;
    }
    double unit = painter->unit;
    Box area = box_inset(viewer->stage, 2 * MARGIN * unit);
    area.height -= (CAPTION_HEIGHT - MARGIN) * unit;
    Box paper = draw_code(painter, code, area);
    QRcode_free(code);

    Vec2 at = {box_centre(paper).x, paper.y + paper.height + 30 * unit};
    draw_tag(painter, at, (TextStyle){TITLE_TEXT + 2, COLOR_TEXT, true, .width = area.width}, link);
    draw_tag(painter, (Vec2){at.x, at.y + 35 * unit}, (TextStyle){SMALL_TEXT, COLOR_MUTED},
             "Scan to join  ·  J closes this");
}
