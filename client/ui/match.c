// A match: the score, clock and energy, the countdown, and the result.
#include "client/ui/screen_parts.h"

#define SCORE_WIDTH 200 // units, as are the rest
#define RESULT_WIDTH 380
#define PADDING 14
#define TEAM_ROW 34
#define SCORER_ROW 26
#define LAST_SECONDS 10 // s, shown in red

static void draw_clock(Painter *painter, const Viewer *viewer, Vec2 at) {
    Phase phase = viewer->model.match.phase;
    int left = (int)ceil(model_remaining(&viewer->model, viewer->now));
    TextStyle style = {26, COLOR_TEXT, true, ALIGN_CENTRE};
    if (phase == PHASE_PLAYING) {
        style.color = left <= LAST_SECONDS ? COLOR_BAD : COLOR_TEXT;
        draw_textf(painter, at, style, "%d:%02d", left / 60, left % 60);
    } else {
        draw_text(painter, at, style, phase == PHASE_COUNTDOWN ? "Ready" : "Final");
    }
}

static void draw_score(Painter *painter, const Viewer *viewer) {
    const Model *model = &viewer->model;
    const Team *ours = model_team(model, &model->you);
    double unit = painter->unit;
    Box card = {viewer->stage.width - (MARGIN + SCORE_WIDTH) * unit, MARGIN * unit,
                SCORE_WIDTH * unit, (52 + TEAM_COUNT * TEAM_ROW + (ours ? 78 : 6)) * unit};
    draw_card(painter, card);
    Box inside = box_inset(card, PADDING * unit);
    draw_clock(painter, viewer, (Vec2){box_centre(card).x, inside.y + 14 * unit});

    Vec2 at = {inside.x, inside.y + 52 * unit};
    for (int i = 0; i < TEAM_COUNT; i++, at.y += TEAM_ROW * unit) {
        const Team *team = &model->match.teams[i];
        draw_textf(painter, at, (TextStyle){16, team->color, true, .width = 0.72 * inside.width},
                   "%s %s", team->symbol, team->name);
        draw_textf(painter, (Vec2){at.x + inside.width, at.y},
                   (TextStyle){24, COLOR_TEXT, true, ALIGN_RIGHT}, "%d", team->score);
    }
    if (!ours) {
        return;
    }
    TextStyle note = {SMALL_TEXT, COLOR_MUTED, .width = inside.width};
    draw_textf(painter, (Vec2){at.x, at.y - 2 * unit}, note, "You are %s %s.", ours->symbol,
               ours->name);
    draw_textf(painter, (Vec2){at.x, at.y + 17 * unit}, note, "Hit the %s wall.",
               model->match.teams[1 - model->you.team].symbol);
    at.y += 43 * unit;
    double label = draw_text(painter, at, note, "Energy").x + 9 * unit;
    draw_meter(&painter->canvas,
               (Box){at.x + label, at.y - 4 * unit, inside.width - label, 9 * unit},
               model_energy(model, viewer->now) / model->match.max_energy, solid(ours->color));
}

static void draw_countdown(Painter *painter, const Viewer *viewer) {
    double left = fmax(model_remaining(&viewer->model, viewer->now), 0.01);
    Vec2 centre = box_centre(viewer->stage);
    double radius = 80 * painter->unit;
    draw_disc(&painter->canvas, centre, radius, tint(COLOR_BACKGROUND, 0.8));
    double beat = ceil(left) - left;
    draw_ring(&painter->canvas, centre, radius * (1 + 0.4 * beat), 5 * painter->unit,
              tint(COLOR_ACCENT, 1 - beat));
    draw_textf(painter, centre, (TextStyle){96, COLOR_TEXT, true, ALIGN_CENTRE}, "%.0f",
               ceil(left));
}

static void draw_result(Painter *painter, const Viewer *viewer) {
    const MatchNotice *match = &viewer->model.match;
    double unit = painter->unit;
    Box card = box_within(viewer->stage, RESULT_WIDTH * unit,
                          (176 + SCORER_ROW * match->top_count) * unit);
    draw_card(painter, card);
    Vec2 at = {box_centre(card).x, card.y + 38 * unit};
    TextStyle title = {26, COLOR_TEXT, true, ALIGN_CENTRE, card.width - 2 * PADDING * unit};
    if (match->winner == NO_TEAM) {
        draw_text(painter, at, title, "A draw");
    } else {
        const Team *winner = &match->teams[match->winner];
        title.color = winner->color;
        draw_textf(painter, at, title, "%s %s win", winner->symbol, winner->name);
    }
    draw_textf(painter, (Vec2){at.x, at.y + 48 * unit},
               (TextStyle){40, COLOR_TEXT, true, ALIGN_CENTRE}, "%d – %d", match->teams[0].score,
               match->teams[1].score);

    Box list = box_inset(card, 60 * unit);
    at.y += 96 * unit;
    for (int i = 0; i < match->top_count; i++, at.y += SCORER_ROW * unit) {
        const Player *scorer = &match->top[i];
        const Team *team = model_team(&viewer->model, scorer);
        draw_textf(painter, (Vec2){list.x, at.y},
                   (TextStyle){BODY_TEXT, scorer->color, true, .width = 0.85 * list.width}, "%s %s",
                   team ? team->symbol : "", scorer->name);
        draw_textf(painter, (Vec2){list.x + list.width, at.y},
                   (TextStyle){BODY_TEXT, COLOR_TEXT, true, ALIGN_RIGHT}, "%d", scorer->goals);
    }
    draw_text(painter, (Vec2){at.x, card.y + card.height - 26 * unit},
              (TextStyle){SMALL_TEXT, COLOR_MUTED, .align = ALIGN_CENTRE},
              viewer->model.you.host ? "M for a rematch  ·  E for free play"
                                     : "The host can start a rematch");
}

void draw_match(Painter *painter, const Viewer *viewer) {
    if (!viewer->model.has_match || viewer->status.state != SESSION_ONLINE) {
        return;
    }
    draw_score(painter, viewer);
    if (viewer->model.match.phase == PHASE_COUNTDOWN) {
        draw_countdown(painter, viewer);
    } else if (viewer->model.match.phase == PHASE_RESULT) {
        draw_result(painter, viewer);
    }
}
