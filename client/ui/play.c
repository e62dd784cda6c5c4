// What people do, drawn over the balls: whose ball is whose, kicks, pulls, goals, and our own aim.
#include <stdio.h>

#include "client/ui/screen_parts.h"

#define CHOICE_SECONDS 3.0 // that a ball picked by key stays marked
#define NAME_WIDTH 150     // units
#define PULL_RINGS 3
#define PULL_FLOW_SECONDS 0.6

static void draw_name(Painter *painter, Vec2 centre, const char *name, Rgb color, double fade) {
    TextStyle style = {SMALL_TEXT, color, true, .width = NAME_WIDTH * painter->unit, .fade = fade};
    draw_tag(painter, centre, style, name);
}

// Counts those from `first` on who have its ball; 0 if someone ahead of it has that ball too.
static int count_sharers(const Roster *roster, int first) {
    int sharers = 0;
    for (int i = 0; i < roster->listed; i++) {
        if (roster->list[i].ball == roster->list[first].ball) {
            if (i < first) {
                return 0;
            }
            sharers++;
        }
    }
    return sharers;
}

// If so, the kicker's name stands under the ball, and need not be shown again.
static bool owns_ball(const Roster *roster, const Event *kick) {
    for (int i = 0; i < roster->listed; i++) {
        if (roster->list[i].id == kick->player) {
            return roster->list[i].ball == kick->ball;
        }
    }
    return false;
}

// Of those who share a ball, the one who has just kicked it; else the first.
static const char *owner_name(const Viewer *viewer, const Player *first) {
    for (int i = 0; i < viewer->effects.count; i++) {
        const Event *event = &viewer->effects.items[i].event;
        if (event->kind == EVENT_KICK && event->ball == first->ball &&
            owns_ball(&viewer->model.roster, event)) {
            return event->name;
        }
    }
    return first->name;
}

static void draw_owners(Painter *painter, const Viewer *viewer) {
    const Model *model = &viewer->model;
    double radius = ball_radius_on_screen(viewer) + 2 * painter->unit;
    for (int i = 0; i < model->roster.listed; i++) {
        const Player *player = &model->roster.list[i];
        bool has_ball = player->ball != NO_BALL && player->ball < viewer->picture.world.ball_count;
        int sharers = has_ball ? count_sharers(&model->roster, i) : 0;
        if (sharers == 0) {
            continue;
        }
        const Team *team = model_team(model, player);
        Rgb color = team ? team->color : player->color;
        char name[2 * NAME_SIZE];
        int length = snprintf(name, sizeof name, "%s%s%s", team ? team->symbol : "",
                              team ? " " : "", owner_name(viewer, player));
        if (sharers > 1) {
            snprintf(name + length, sizeof name - length, " +%d", sharers - 1);
        }
        Vec2 centre = ball_on_screen(viewer, player->ball);
        draw_ring(&painter->canvas, centre, radius, 2 * painter->unit, solid(color));
        draw_name(painter, (Vec2){centre.x, centre.y + radius + 13 * painter->unit}, name, color,
                  0);
    }
}

// Fully there for two thirds of its life.
static double late_fade(double age) {
    return fmax(3 * age - 2, 0);
}

static void draw_pull(Painter *painter, const Viewer *viewer, const Event *pull, double age) {
    Vec2 centre = camera_to_screen(&viewer->camera, pull->place);
    // The rings run on one clock, so that a held pull flows steadily.
    double flow = fmod(viewer->now / PULL_FLOW_SECONDS, 1);
    for (int ring = 0; ring < PULL_RINGS; ring++) {
        double share = (ring + (pull->size < 0 ? flow : 1 - flow)) / PULL_RINGS;
        draw_ring(&painter->canvas, centre, (4 + 70 * share) * painter->unit, 3.5 * painter->unit,
                  tint(pull->color, (1 - age) * (1 - share)));
    }
    draw_name(painter, (Vec2){centre.x, centre.y - 36 * painter->unit}, pull->name, pull->color,
              late_fade(age));
}

// A kick or a goal: a ring that spreads from the ball.
static void draw_burst(Painter *painter, const Viewer *viewer, const Event *event, double age) {
    bool is_goal = event->kind == EVENT_GOAL && viewer->model.has_match;
    Rgb color = is_goal ? viewer->model.match.teams[event->team].color : event->color;
    Vec2 centre = ball_on_screen(viewer, event->ball);
    double radius = ball_radius_on_screen(viewer);
    double unit = painter->unit;
    double spread = (is_goal ? 130 : 26) * (1 - pow(1 - age, 3));
    draw_ring(&painter->canvas, centre, radius + spread * unit,
              (is_goal ? 10 : 4.5) * (1 - age / 2) * unit, tint(color, 1 - age));
    if (is_goal || !owns_ball(&viewer->model.roster, event)) {
        draw_name(painter, (Vec2){centre.x, centre.y - radius - 17 * unit}, event->name,
                  event->color, late_fade(age));
    }
    if (is_goal) {
        draw_tag(painter, (Vec2){centre.x, centre.y - radius - 52 * unit},
                 (TextStyle){26, color, true, .fade = late_fade(age)}, "GOAL!");
    }
}

static void draw_effects(Painter *painter, const Viewer *viewer) {
    for (int i = 0; i < viewer->effects.count; i++) {
        const Event *event = &viewer->effects.items[i].event;
        double age = effect_age(&viewer->effects.items[i], viewer->now);
        if (event->kind == EVENT_PULL) {
            draw_pull(painter, viewer, event, age);
        } else if (event->ball >= 0 && event->ball < viewer->picture.world.ball_count) {
            draw_burst(painter, viewer, event, age);
        }
    }
}

static void draw_aim(Painter *painter, const Viewer *viewer) {
    const Gesture *gesture = &viewer->gesture;
    Canvas *canvas = &painter->canvas;
    double unit = painter->unit;
    Vec2 centre = ball_on_screen(viewer, gesture->ball);
    double radius = ball_radius_on_screen(viewer) + 4 * unit;
    SDL_Color color = solid(viewer->model.you.color);
    draw_ring(canvas, centre, radius, 3.5 * unit, color);

    Vec2 impulse;
    if (!gesture->dragged ||
        !gesture_impulse(gesture, &viewer->picture.world, &viewer->camera, &impulse)) {
        return;
    }
    double power = vec2_length(model_afford(&viewer->model, impulse, viewer->now)) / MAX_KICK;
    Vec2 drag = vec2_sub(gesture->pointer, gesture->pressed);
    draw_arrow(canvas, vec2_sub(centre, vec2_with_length(drag, radius)),
               vec2_with_length(drag, -(24 + 220 * power) * unit), (4.5 + 4.5 * power) * unit,
               color);
    for (int dot = 1; 11 * unit * dot < vec2_length(drag); dot++) {
        draw_disc(canvas, vec2_add(centre, vec2_with_length(drag, radius + 11 * unit * dot)),
                  2 * unit, color);
    }
}

void draw_play(Painter *painter, const Viewer *viewer) {
    bool just_chosen = viewer->chosen_at > 0 && viewer->now < viewer->chosen_at + CHOICE_SECONDS;
    if ((just_chosen || viewer->views[VIEW_ROTATING]) && viewer->picture.world.ball_count > 0) {
        draw_ring(&painter->canvas, ball_on_screen(viewer, viewer->chosen_ball),
                  ball_radius_on_screen(viewer) + 4 * painter->unit, 2 * painter->unit,
                  solid(COLOR_WHITE));
    }
    draw_owners(painter, viewer);
    draw_effects(painter, viewer);
    if (viewer->gesture.kind == GESTURE_AIM) {
        draw_aim(painter, viewer);
    }
}
