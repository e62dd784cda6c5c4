// Words over the world: a banner while the room is out of reach, and toasts.
#include "client/ui/screen_parts.h"
#include "common/base/buffer.h"

#define TEXT_WIDTH 440 // units, as is the next
#define PADDING 22
#define TOAST_FADE_SECONDS 0.4

static const struct {
    const char *title, *outlook;
} BANNERS[] = {
    [SESSION_CONNECTING] = {"Cannot reach the server", "Trying again by itself."},
    [SESSION_RECONNECTING] = {"Reconnecting…", "Trying again by itself."},
    [SESSION_WAITING] = {"This room is not open", "You will join as soon as its host opens it."},
    [SESSION_ENDED] = {"You have left this room", "Esc quits."},
};

static TextStyle paragraph(const Painter *painter, const Viewer *viewer, Rgb color) {
    double width =
        fmin(TEXT_WIDTH * painter->unit, viewer->stage.width - 3 * PADDING * painter->unit);
    return (TextStyle){BODY_TEXT, color, false, ALIGN_CENTRE, width, .wrapped = true};
}

void draw_message_card(Painter *painter, const Viewer *viewer, const char *title,
                       const char *text) {
    double unit = painter->unit;
    TextStyle body = paragraph(painter, viewer, COLOR_MUTED);
    Box card = box_within(viewer->stage, body.width + 2 * PADDING * unit,
                          text_size(painter, text, body).y + (2 * PADDING + 38) * unit);
    draw_card(painter, card);
    Vec2 at = {box_centre(card).x, card.y + (PADDING + 11) * unit};
    draw_text(painter, at, (TextStyle){TITLE_TEXT, COLOR_TEXT, true, ALIGN_CENTRE, body.width},
              title);
    draw_text(painter, (Vec2){at.x, at.y + 27 * unit}, body, text);
}

void draw_banner(Painter *painter, const Viewer *viewer) {
    const ConnectionStatus *status = &viewer->status;
    if (status->state == SESSION_ONLINE || !*status->trouble.message) {
        return;
    }
    draw_box(&painter->canvas, viewer->stage, tint(COLOR_BACKGROUND, 0.45));
    Buffer text = {0};
    buffer_printf(&text, "%s: %s.\n%s", viewer->server, status->trouble.message,
                  BANNERS[status->state].outlook);
    draw_message_card(painter, viewer, BANNERS[status->state].title, text.text);
    buffer_free(&text);
}

void draw_toast(Painter *painter, const Viewer *viewer) {
    double left = viewer->toast_at + TOAST_SECONDS - viewer->now;
    if (!*viewer->toast || left <= 0) {
        return;
    }
    double unit = painter->unit;
    TextStyle style = paragraph(painter, viewer, COLOR_ON_ACCENT);
    style.fade = 1 - fmin(left / TOAST_FADE_SECONDS, 1);
    TextStyle one_line = style;
    one_line.width = 0;
    one_line.wrapped = false;
    style.width = fmin(style.width, text_size(painter, viewer->toast, one_line).x + 2 * unit);

    double height = text_size(painter, viewer->toast, style).y;
    Vec2 top = {box_centre(viewer->stage).x, viewer->stage.height - 80 * unit - height};
    Box plate = box_inset((Box){top.x - style.width / 2, top.y, style.width, height}, -10 * unit);
    draw_round_box(&painter->canvas, plate, CORNER_RADIUS * unit,
                   tint(COLOR_ACCENT, 1 - style.fade));
    draw_text(painter, top, style, viewer->toast);
}
