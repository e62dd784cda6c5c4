// One tick: its rounds, their substeps, and the guarantees that hold when it ends.
#include "server/sim/solver.h"

#include "server/sim/arrange.h"

// Following an impact is the one cost that the plan cannot foresee. These many are followed in a
// tick; past them, an impact's consequences wait for the next substep.
#define IMPACTS_A_BALL 50
#define IMPACTS_BESIDES 20000

// A contact that takes up a load sinks by about twice its impulse times a substep. Easing that away
// lifts the pile and lets it sink again, which would keep a slippery one stirring for ever. So once
// all is calm it is left, with some to spare.
#define CALM_SPEED 0.6 // m/s
#define CALM_GIVE 3

// Balls that do not bounce off a wall line up along it. Driven lengthwise, such a row is too
// straight to buckle and too long for one pass a substep to stop, so its balls sink into each
// other. A world of a few balls can afford to look for that in every tick.
#define MOST_EASED 64
#define DEEP_OVERLAP 0.23 // of the radius: a quarter, less what single precision may hide
#define FAR_AWAY 1e6F     // m

#define STILL 1e-12 // m/s: slower is zero, before it decays into numbers that are slow to work with

Vec2 gravity_of(const Settings *settings) {
    Vec2 tilt = direction_of(settings->gravity_angle);
    return vec2_scale((Vec2){tilt.y, -tilt.x}, settings->gravity);
}

void cap_speed(BallState *ball, Ledger *ledger) {
    double squared = ball->vx * ball->vx + ball->vy * ball->vy;
    double limit = MAX_BALL_SPEED * MAX_BALL_SPEED;
    if (squared > limit) {
        double factor = sqrt(limit / squared) * (1 - 1e-15); // so that rounding stays under the cap
        ball->vx *= factor;
        ball->vy *= factor;
        ledger->cap_loss += (squared - limit) / 2;
    }
}

static int padded_count(const Solver *solver) {
    return (solver->count + BATCH - 1) / BATCH * BATCH;
}

static Body body_from(const Solver *solver, const BallState *ball, Vec2 anchor) {
    return (Body){.x = (float)(ball->x - anchor.x),
                  .y = (float)(ball->y - anchor.y),
                  .vx = (float)ball->vx,
                  .vy = (float)ball->vy,
                  .rim = (float)(ball->spin * solver->ball_radius)};
}

static void load_bodies(Solver *solver, const BallState *balls) {
    for (int i = 0; i < solver->count; i++) {
        solver->bodies[i] =
            body_from(solver, &balls[solver->grid.ball[i]], grid_anchor(&solver->grid, i));
        solver->rolled[i] = 0;
    }
}

// A number that went through the round in single precision: it keeps its own last digits, and gains
// what the round added to it.
static double carry(double before, float loaded, float after, double extra) {
    double result = before + ((double)after - loaded) + extra;
    return fabs(result) < STILL ? 0 : result;
}

static void store_bodies(Solver *solver, BallState *balls) {
    Motion fall = solver->end.fall;
    double per_radius = 1 / solver->ball_radius;
    for (int i = 0; i < solver->count; i++) {
        BallState *ball = &balls[solver->grid.ball[i]];
        const Body *body = &solver->bodies[i];
        Body loaded = body_from(solver, ball, grid_anchor(&solver->grid, i));
        ball->x += (double)body->x - loaded.x + fall.at.x;
        ball->y += (double)body->y - loaded.y + fall.at.y;
        ball->vx = carry(ball->vx, loaded.vx, body->vx, fall.velocity.x);
        ball->vy = carry(ball->vy, loaded.vy, body->vy, fall.velocity.y);
        ball->spin = carry(ball->spin * solver->ball_radius, loaded.rim, body->rim, 0) * per_radius;
        ball->angle = wrap_near_angle(ball->angle + solver->rolled[i] * per_radius);
        cap_speed(ball, solver->ledger);
    }
}

// How a free ball moves over one substep, exactly.
typedef struct {
    double kept, glide; // as in Substep
    Motion drop;        // from rest
    Vec2 turn;          // of the walls
} Flight;

static Flight flight_over(const Settings *settings, double seconds) {
    double decay = settings->air_drag * seconds;
    double glide = seconds * decay_series(decay, 1);
    Vec2 gravity = gravity_of(settings);
    return (Flight){
        .kept = decay_series(decay, 0),
        .glide = glide,
        .drop = {vec2_scale(gravity, seconds * seconds * decay_series(decay, 2)),
                 vec2_scale(gravity, glide)},
        .turn = direction_of_small(settings->spin * seconds),
    };
}

static void advance_instant(Solver *solver, const Flight *flight) {
    Instant start = solver->start = solver->end;
    Motion coast = {vec2_add_scaled(start.fall.at, start.fall.velocity, flight->glide),
                    vec2_scale(start.fall.velocity, flight->kept)};
    solver->end = (Instant){motion_add(coast, flight->drop), vec2_rotate(start.turn, flight->turn)};
    solver->substep.fall_x = (float)((solver->end.fall.at.x - start.fall.at.x) * solver->rate);
    solver->substep.fall_y = (float)((solver->end.fall.at.y - start.fall.at.y) * solver->rate);
}

static void run_substep(Solver *solver, const Flight *flight) {
    Ledger *ledger = solver->ledger;
    advance_instant(solver, flight);
    springs_pull(&solver->walls.springs, solver->seconds);

    // Walls go last, so that they have the last word.
    Losses losses = solver->kernels->solve_pairs(&solver->pairs.batches, solver->bodies,
                                                 &solver->substep, &solver->striking_pairs);
    ledger->impact_loss += losses.impact;
    ledger->friction_loss += losses.friction;
    wall_contacts_solve(solver);

    double squared_speeds = solver->kernels->move(
        solver->bodies, solver->rolled, padded_count(solver), &solver->substep, &solver->strays);
    Vec2 fall = {solver->substep.fall_x, solver->substep.fall_y};
    squared_speeds -= (padded_count(solver) - solver->count) * vec2_dot(fall, fall); // spare bodies
    ledger->air_loss += solver->settings->air_drag * solver->seconds * squared_speeds;

    sweep_substep(solver);
    ledger->impact_loss += springs_move(&solver->walls.springs, solver->seconds);
}

// Returns how many of the planned substeps it ran.
static int run_round(Solver *solver, BallState *balls, const Plan *plan, double wall_angle) {
    const Settings *settings = solver->settings;
    solver->seconds = plan->seconds / plan->substeps;
    solver->rate = 1 / solver->seconds;
    Flight flight = flight_over(settings, solver->seconds);
    solver->substep = (Substep){
        .seconds = (float)solver->seconds,
        .radius = (float)solver->ball_radius,
        .friction = (float)settings->ball_friction,
        .kept = (float)flight.kept,
        .glide = (float)flight.glide,
        .hops = (float)hops_to_bounce(PAIR_HOPS, settings),
        .hard_speed = (float)(HARD * solver->ball_radius * solver->rate),
        .give = solver->top_speed < CALM_SPEED ? (float)(CALM_GIVE * solver->seconds) : 0,
        .allowance = (float)(plan->allowance * 1.001),
    };
    solver->end = (Instant){.turn = direction_of(wall_angle)};

    load_bodies(solver, balls);
    pairs_recall(&solver->pairs, &solver->grid, solver->seconds);
    solver->kernels->start_pairs(&solver->pairs.batches, solver->bodies, solver->substep.radius);
    wall_contacts_find(solver, plan, wall_angle);
    int done = 0;
    do {
        run_substep(solver, &flight);
    } while (++done < plan->substeps && solver->strays.count <= plan->most_strays);
    pairs_keep(&solver->pairs, &solver->grid, solver->seconds);
    wall_contacts_keep(solver);
    store_bodies(solver, balls);
    return done;
}

// Whatever went before, this is why no ball is ever seen in a wall.
void solver_confine(const Solver *solver, BallState *balls, double wall_angle) {
    Vec2 turn = direction_of(wall_angle);
    for (int i = 0; i < solver->count; i++) {
        Vec2 at = walls_confine_turned(&solver->walls, turn, ball_position(&balls[i]));
        balls[i].x = at.x;
        balls[i].y = at.y;
    }
}

static bool overlap_deeply(const Solver *solver, const BallState *balls) {
    float x[MOST_EASED + BATCH];
    float y[MOST_EASED + BATCH];
    int count = solver->count;
    for (int i = 0; i < count; i++) {
        x[i] = (float)balls[i].x;
        y[i] = (float)balls[i].y;
    }
    for (int i = 0; i < BATCH; i++) {
        x[count + i] = y[count + i] = FAR_AWAY;
    }
    double nearest = (2 - DEEP_OVERLAP) * solver->ball_radius;
    return solver->kernels->least_squared_distance(x, y, count) < nearest * nearest;
}

// And this is why a few balls are never seen deep in each other.
static void ease_deep_overlaps(Solver *solver, BallState *balls, double wall_angle) {
    if (solver->count <= MOST_EASED && overlap_deeply(solver, balls)) {
        Enclosure enclosure = {.ball_radius = solver->ball_radius,
                               .walls = &solver->walls,
                               .turn = direction_of(wall_angle)};
        arrange_separate(&enclosure, balls, solver->count, &solver->sweep.strays); // idle by now
    }
}

void solver_step(Solver *solver, BallState *balls, double wall_angle) {
    double spin = solver->settings->spin;
    impact_log_clear(&solver->log);
    solver->sweep.budget = IMPACTS_A_BALL * solver->count + IMPACTS_BESIDES;
    double remaining = TICK_SECONDS;
    for (bool finished = false; !finished;) {
        Plan plan = plan_round(solver, balls, remaining);
        int done = run_round(solver, balls, &plan, wall_angle + spin * (TICK_SECONDS - remaining));
        remaining -= done * solver->seconds;
        finished = plan.rounds_left == 1 && done == plan.substeps;
    }
    solver_confine(solver, balls, wall_angle + spin * TICK_SECONDS);
    ease_deep_overlaps(solver, balls, wall_angle + spin * TICK_SECONDS);
}
