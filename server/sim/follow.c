// Looks along the rest of one body's path through the substep, and queues the impacts on it.
#include "server/sim/grid_search.h"
#include "server/sim/impacts.h"

// A pair that is not listed waits for the next round, and must be this much slower to do so.
#define UNLISTED_PATIENCE 0.05

#define ANCHOR_ROUNDING 1e-5 // m, of a float at the largest radius

// Up to what speed a touch that a search has found is left for the next substep to deal with.
static double waiting_speed(const Solver *solver, double least_bounce, bool may_wait) {
    double speed = lesser(least_bounce, solver->substep.hard_speed);
    return may_wait ? greater(speed, solver->sweep.patience) : speed;
}

static bool is_due(const Forecast *forecast, double waiting_speed) {
    return forecast->found && forecast->closing > waiting_speed + LEAST_IMPACT;
}

// A path, and the bodies that may lie in its way.
typedef struct {
    int body;
    double now;
    Vec2 from, to; // in the falling frame
    int count;
    uint16_t *others; // places in the grid
} Path;

// A quick test on the two bodies' final states, that nearly all neighbours fail.
static inline bool may_meet(const Solver *solver, const Path *path, int other) {
    const Body *a = &solver->bodies[path->body];
    const Body *b = &solver->bodies[other];
    Vec2 apart = vec2_sub(body_motion(solver, other).at, path->to);
    Vec2 approach = {a->vx - b->vx, a->vy - b->vy};
    double left = solver->seconds - path->now;
    double swerve = (fabsf(a->push_x - b->push_x) + fabsf(a->push_y - b->push_y)) * left;
    double reach = 2.001 * solver->ball_radius + swerve;
    double squared_speed = vec2_dot(approach, approach);
    double since_nearest = -vec2_dot(apart, approach) / (squared_speed + 1e-30);
    Vec2 nearest = vec2_add_scaled(apart, approach, lesser(greater(since_nearest, 0), left));
    reach += solver->settings->air_drag * left * left * (fabs(approach.x) + fabs(approach.y));
    return (vec2_dot(nearest, nearest) < reach * reach) & (since_nearest < 1.01 * left) &
           (other != path->body);
}

static void consider_pair(Solver *solver, const Path *path, int other) {
    Forecast forecast = forecast_pair(solver, path->body, other, path->now);

    const Grid *grid = &solver->grid;
    Vec2 anchors = vec2_sub(grid_anchor(grid, other), grid_anchor(grid, path->body));
    bool listed = vec2_dot(anchors, anchors) < grid->cell * grid->cell;
    double least =
        waiting_speed(solver, solver->substep.hops * forecast.pressing, forecast.touching);
    if (is_due(&forecast, listed ? least : least * UNLISTED_PATIENCE)) {
        events_add(&solver->sweep.events, (Event){(float)forecast.time, path->body, other});
    }
}

static void consider_others(Solver *solver, Path *path) {
    for (int i = 0; i < path->count; i++) {
        int other = grid_first_lap(&solver->grid, path->others[i]);
        if (may_meet(solver, path, other)) {
            consider_pair(solver, path, other);
        }
    }
    path->count = 0;
}

// Balls that have not strayed are within the allowance of their anchors.
static void search_grid(Solver *solver, Path *path) {
    const Grid *grid = &solver->grid;
    double reach = 2 * solver->ball_radius + solver->substep.allowance;
    Vec2 travel = vec2_sub(path->to, path->from);
    double length = vec2_length(travel);
    int stretches = 1 + (int)lesser(length * grid->per_cell * (1.0 / (MAX_SPAN - 4)), 1000);
    double share = 0.5 / stretches;
    Vec2 half = vec2_scale(travel, share);
    float near = (float)(reach + length * share + ANCHOR_ROUNDING);
    for (int stretch = 0; stretch < stretches; stretch++) {
        Vec2 middle = vec2_add_scaled(path->from, half, 2 * stretch + 1);
        unsigned left = grid_line(grid, middle.x - fabs(half.x) - reach);
        unsigned cells = grid_line(grid, middle.x + fabs(half.x) + reach) - left + 1;
        unsigned bottom = grid_line(grid, middle.y - fabs(half.y) - reach);
        unsigned rows = grid_line(grid, middle.y + fabs(half.y) + reach) - bottom + 1;
        for (unsigned row = 0; row < rows && row < MAX_SPAN; row++) {
            Span span = grid_span(grid, grid_entry(grid, left, bottom + row),
                                  cells < MAX_SPAN ? cells : MAX_SPAN);
            if (path->count > MAX_NEARBY) {
                consider_others(solver, path);
            }
            path->count += grid_near(grid, span, 8, (Anchor){(float)middle.x, (float)middle.y},
                                     near, path->others + path->count);
        }
    }
}

static void search_strays(Solver *solver, Path *path) {
    if (solver->sweep.strays.count == 0) {
        return;
    }
    Nearby nearby;
    locator_find(&solver->sweep.strays, path->to, &nearby);
    for (int i = 0; i < nearby.count; i++) {
        path->others[path->count++] = nearby.balls[i];
    }
}

void follow_to_walls(Solver *solver, int body, double now) {
    Faces faces;
    Motion end = seen_from_walls(solver, body_motion(solver, body), &solver->end);
    double margin =
        walls_are_soft(&solver->walls) ? vec2_length(end.velocity) * solver->seconds : 0;
    walls_near(&solver->walls, end.at, margin, &faces);
    for (int i = 0; i < faces.count; i++) {
        Forecast forecast = forecast_wall(solver, body, faces.items[i], now);
        // Balls must not sink into a rigid wall, however busy the substep is.
        bool may_wait = walls_bend_at(&solver->walls, faces.items[i]);
        double least = waiting_speed(solver, solver->wall_hops * forecast.pressing, may_wait);
        if (is_due(&forecast, forecast.touching ? least : 0)) {
            events_add(&solver->sweep.events,
                       (Event){(float)forecast.time, body, faces.items[i], true});
        }
    }
}

void follow(Solver *solver, int body, double now) {
    Sweep *sweep = &solver->sweep;
    uint16_t others[2 * MAX_NEARBY + MAX_IN_SPAN + 4];
    Path path = {body, now,   motion_at(solver, body, now).at, body_motion(solver, body).at,
                 0,    others};
    search_grid(solver, &path);
    search_strays(solver, &path);
    consider_others(solver, &path);
    follow_to_walls(solver, body, now);

    // The grid no longer leads to a body that has left its anchor, so others must find it here.
    Vec2 anchor = grid_anchor(&solver->grid, body);
    Vec2 from = vec2_sub(path.from, anchor);
    Vec2 to = vec2_sub(path.to, anchor);
    double allowance = solver->substep.allowance;
    if (greater(vec2_dot(from, from), vec2_dot(to, to)) > allowance * allowance &&
        sweep->strayed_in[body] != sweep->substep) {
        sweep->strayed_in[body] = sweep->substep;
        locator_add(&sweep->strays, body, path.to);
    }
}
