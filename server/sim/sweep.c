// Takes a substep's impacts in time order, and follows what each one leads to.
//
// Impacts come from the listed contacts, and from the paths of strays: balls too fast to stay near
// their anchors, whose lists may therefore miss someone.
#include <stdlib.h>

#include "common/base/memory.h"
#include "server/sim/grid_search.h"
#include "server/sim/impacts.h"

// With no more than FEW impacts in sight, each is taken in order, up to CARE in a substep. In a
// crowd only the hard ones are; the rest are taken as they come, and what they lead to waits a
// substep.
#define FEW 8
#define CARE 64

// How much an impact out of order raises the pair's least bounce, for each m/s that it loses. A
// pair that rattles under a load then comes to rest on each other, and an elastic gas is left
// alone.
#define UNREST 3

// A pair that is not listed waits for the next round, and must be this much slower to do so.
#define UNLISTED_PATIENCE 0.05

#define ANCHOR_ROUNDING 1e-5 // m, of a float at the largest radius

Sweep sweep_create(int balls) {
    int capacity = 4 * balls + 32;
    return (Sweep){.queue = allocate(capacity, sizeof(Event)),
                   .capacity = capacity,
                   .stamps = allocate(balls, sizeof(uint32_t)),
                   .strayed_in = allocate(balls, sizeof(uint32_t)),
                   .strays = locator_create(balls)};
}

void sweep_free(Sweep *sweep) {
    free(sweep->queue);
    free(sweep->stamps);
    free(sweep->strayed_in);
    locator_free(&sweep->strays);
}

static uint32_t stamp_of(const Sweep *sweep, const Event *event) {
    return sweep->stamps[event->body] + (event->with_wall ? 0 : sweep->stamps[event->other]);
}

// A full queue drops the event; the next substep finds the two overlapping, and takes it then.
static void enqueue(Sweep *sweep, Event event) {
    if (sweep->count == sweep->capacity) {
        return;
    }
    event.stamp = stamp_of(sweep, &event);
    int place = sweep->count++;
    for (; place > 0 && sweep->queue[(place - 1) / 2].time > event.time; place = (place - 1) / 2) {
        sweep->queue[place] = sweep->queue[(place - 1) / 2];
    }
    sweep->queue[place] = event;
}

static Event dequeue(Sweep *sweep) {
    Event soonest = sweep->queue[0];
    Event last = sweep->queue[--sweep->count];
    int place = 0;
    for (int child = 1; child < sweep->count; child = 2 * place + 1) {
        child +=
            child + 1 < sweep->count && sweep->queue[child + 1].time < sweep->queue[child].time;
        if (last.time <= sweep->queue[child].time) {
            break;
        }
        sweep->queue[place] = sweep->queue[child];
        place = child;
    }
    sweep->queue[place] = last;
    return soonest;
}

// Up to what speed a touch that a search has found is left for the next substep to deal with.
static double waiting_speed(const Solver *solver, double least_bounce, bool hurried) {
    double hard = solver->substep.hard_speed;
    return hurried ? hard : lesser(least_bounce, hard);
}

static bool is_due(const Forecast *forecast, double waiting_speed) {
    return forecast->found && forecast->closing > waiting_speed + LEAST_IMPACT;
}

// The rest of one body's path through the substep, and the bodies that may lie in its way.
typedef struct {
    int body;
    double now;
    Vec2 from, to; // in the falling frame
    int count;
    uint16_t others[2 * MAX_NEARBY + MAX_IN_SPAN + 4];
} Path;

// A quick test on the two bodies' final states, free of branches, that nearly all neighbours fail.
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
    bool hurried = forecast.touching && solver->sweep.care <= 0;
    double least = waiting_speed(solver, solver->substep.hops * forecast.pressing, hurried);
    if (is_due(&forecast, listed ? least : least * UNLISTED_PATIENCE)) {
        enqueue(&solver->sweep, (Event){(float)forecast.time, path->body, other});
    }
}

static void consider_others(Solver *solver, Path *path) {
    int likely = 0;
    for (int i = 0; i < path->count; i++) {
        int other = path->others[likely] = grid_first_lap(&solver->grid, path->others[i]);
        likely += may_meet(solver, path, other);
    }
    for (int i = 0; i < likely; i++) {
        consider_pair(solver, path, path->others[i]);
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

static void search_walls(Solver *solver, int body, double now) {
    Faces faces;
    Motion end = seen_from_walls(solver, body_motion(solver, body), &solver->end);
    double margin =
        walls_are_soft(&solver->walls) ? vec2_length(end.velocity) * solver->seconds : 0;
    walls_near(&solver->walls, end.at, margin, &faces);
    for (int i = 0; i < faces.count; i++) {
        Forecast forecast = forecast_wall(solver, body, faces.items[i], now);
        // Balls must not sink into a rigid wall, however busy the substep is.
        bool hurried =
            forecast.touching && walls_are_soft(&solver->walls) && solver->sweep.care <= 0;
        double least = waiting_speed(solver, solver->wall_hops * forecast.pressing, hurried);
        if (is_due(&forecast, forecast.touching ? least : 0)) {
            enqueue(&solver->sweep, (Event){(float)forecast.time, body, faces.items[i], true});
        }
    }
}

// Queues every impact on the rest of a body's path.
static void follow(Solver *solver, int body, double now) {
    Sweep *sweep = &solver->sweep;
    Path path; // its list is long, and need not be cleared
    path.body = body;
    path.now = now;
    path.from = motion_at(solver, body, now).at;
    path.to = body_motion(solver, body).at;
    path.count = 0;
    search_grid(solver, &path);
    search_strays(solver, &path);
    consider_others(solver, &path);
    search_walls(solver, body, now);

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

static bool is_hard(const Solver *solver, int a, int b) {
    Vec2 approach = vec2_sub(body_motion(solver, a).velocity, body_motion(solver, b).velocity);
    return vec2_dot(approach, approach) > solver->substep.hard_speed * solver->substep.hard_speed;
}

// Takes the slow impacts of a crowd at once, and leaves only the others picked.
static void hurry_slow_pairs(Solver *solver) {
    Picks *striking = &solver->striking_pairs;
    const Settings *settings = solver->settings;
    double lossiness = 1 - settings->ball_restitution * settings->ball_restitution +
                       settings->ball_friction / 2 + settings->air_drag * TICK_SECONDS;
    double unrest = UNREST * sqrt(lesser(lossiness, 1));
    int left = 0;
    for (int i = 0; i < striking->count; i++) {
        unsigned slot = striking->items[i];
        PairBatch *batch = &solver->pairs.batches.items[slot / BATCH];
        int a = batch->a[slot % BATCH];
        int b = batch->b[slot % BATCH];
        if (is_hard(solver, a, b)) {
            striking->items[left++] = (int)slot;
            continue;
        }
        Forecast forecast = forecast_pair(solver, a, b, 0);
        if (forecast.found && strike_pair(solver, a, b, forecast.time)) {
            batch->unrest[slot % BATCH] += (float)(unrest * greater(forecast.closing, 0));
            search_walls(solver, a, forecast.time);
            search_walls(solver, b, forecast.time);
        }
    }
    striking->count = left;
}

static void enqueue_listed(Solver *solver) {
    for (int i = 0; i < solver->striking_pairs.count; i++) {
        unsigned slot = solver->striking_pairs.items[i];
        const PairBatch *batch = &solver->pairs.batches.items[slot / BATCH];
        int a = batch->a[slot % BATCH];
        int b = batch->b[slot % BATCH];
        Forecast forecast = forecast_pair(solver, a, b, 0);
        if (forecast.found) {
            enqueue(&solver->sweep, (Event){(float)forecast.time, a, b});
        }
    }
    for (int i = 0; i < solver->wall_contacts.striking.count; i++) {
        const WallContact *contact =
            &solver->wall_contacts.items[solver->wall_contacts.striking.items[i]];
        Forecast forecast = forecast_wall(solver, contact->body, contact->face, 0);
        if (forecast.found) {
            enqueue(&solver->sweep,
                    (Event){(float)forecast.time, contact->body, contact->face, true});
        }
    }
}

static void take(Solver *solver, Event event) {
    Sweep *sweep = &solver->sweep;
    double time = lesser(event.time, solver->seconds);
    if (event.with_wall ? !strike_wall(solver, event.body, event.other, time)
                        : !strike_pair(solver, event.body, event.other, time)) {
        return;
    }
    sweep->stamps[event.body]++;
    if (!event.with_wall) {
        sweep->stamps[event.other]++;
    }
    sweep->care--;
    if (sweep->budget > 0) {
        sweep->budget--;
        follow(solver, event.body, time);
        if (!event.with_wall) {
            follow(solver, event.other, time);
        }
    }
}

void sweep_substep(Solver *solver) {
    Sweep *sweep = &solver->sweep;
    int striking = solver->striking_pairs.count + solver->wall_contacts.striking.count;
    if (striking + solver->strays.count == 0) {
        return;
    }
    sweep->substep++;
    sweep->care = striking <= FEW ? CARE : 0;
    if (striking > FEW) {
        hurry_slow_pairs(solver);
    }
    enqueue_listed(solver);

    // An impact can at most add two speeds, or twice the walls'.
    const Settings *settings = solver->settings;
    double fastest = 1.5 * solver->top_speed + 2 * fabs(settings->spin) * settings->radius;
    double reach = 2 * solver->ball_radius + 2 * lesser(fastest, MAX_BALL_SPEED) * solver->seconds;
    int roomy = 8 * solver->strays.count; // mostly empty buckets are quickest to look through
    locator_begin(&sweep->strays, roomy < solver->count ? roomy : solver->count, reach);
    for (int i = 0; i < solver->strays.count; i++) {
        follow(solver, solver->strays.items[i], 0);
    }

    while (sweep->count > 0) {
        Event event = dequeue(sweep);
        if (event.stamp == stamp_of(sweep, &event)) {
            take(solver, event);
        }
    }
}
