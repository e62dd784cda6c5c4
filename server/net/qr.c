#include "server/net/qr.h"

#include <qrencode.h>
#include <stdbool.h>

#define MARGIN 4 // modules

static QRcode *encode(const char *link) {
    return QRcode_encodeString8bit(link, 0, QR_ECLEVEL_M);
}

static bool is_dark(const QRcode *code, int x, int y) {
    bool inside = x >= 0 && x < code->width && y >= 0 && y < code->width;
    return inside && code->data[y * code->width + x] & 1;
}

void qr_write_svg(Buffer *text, const char *link) {
    QRcode *code = encode(link);
    int size = code->width + 2 * MARGIN;
    buffer_printf(text,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" width=\"%d\" "
                  "height=\"%d\" shape-rendering=\"crispEdges\">"
                  "<rect width=\"%d\" height=\"%d\" fill=\"#fff\"/><path d=\"",
                  size, size, 8 * size, 8 * size, size, size);
    for (int y = 0; y < code->width; y++) {
        for (int x = 0, run = 0; x <= code->width; x++) {
            if (is_dark(code, x, y)) {
                run++;
            } else if (run > 0) {
                buffer_printf(text, "M%d %dh%dv1h-%dz", x - run + MARGIN, y + MARGIN, run, run);
                run = 0;
            }
        }
    }
    buffer_add(text, "\"/></svg>\n");
    QRcode_free(code);
}

// A character holds two modules, one above the other. The colours are set, whatever the theme.
void qr_write_for_terminal(Buffer *text, const char *link) {
    static const char *const BLOCKS[2][2] = {{" ", "▄"}, {"▀", "█"}};
    QRcode *code = encode(link);
    for (int y = -MARGIN; y < code->width + MARGIN; y += 2) {
        buffer_add(text, "\x1b[38;5;16;48;5;231m");
        for (int x = -MARGIN; x < code->width + MARGIN; x++) {
            buffer_add(text, BLOCKS[is_dark(code, x, y)][is_dark(code, x, y + 1)]);
        }
        buffer_add(text, "\x1b[0m\n");
    }
    QRcode_free(code);
}
