// How much work a tick needs, chosen from the state of the balls and never from the clock.
#include "server/sim/solver.h"

#include <string.h>

// The allowance is how far a ball may be from its anchor and still trust its list of neighbours. A
// wider one means fewer rounds but longer lists. These are in ball radii.
#define LEAST_ALLOWANCE 0.1
#define DENSE_ALLOWANCE 0.6 // affordable even in a pile
#define HEADROOM 1.1        // over the brisk ball's travel, for the impacts to come
#define STRAY_SHARE 0.02    // of the balls, which may be faster than the "brisk" one

// The widest allowance moves toward listing this many pairs for each ball.
#define FEW_PAIRS 1.0
#define MANY_PAIRS 2.5

// A contact gives under its load as if it were a spring with a period of a few substeps, so overlap
// goes as the square of a substep's length. GIVE is fitted to keep it under a tenth of a radius
// when a thousand balls land in a heap. Deeper heaps are allowed a little more.
#define GIVE 0.00033
#define DEEPEST_HEAP 30 // balls

// A pile at rest already bears its weight, and has nothing more to give. It gets this share of the
// substeps, and all of them once any ball is lively.
#define RESTING_EFFORT 0.35
#define LIVELY_SPEED 0.1 // m/s

// Up to this many balls can afford to be ready for a crowd or a heap before there is one.
#define FEW_BALLS 100

#define CROWD_TRAVEL 0.3     // radii that a brisk ball may move in a substep, in a crowd
#define TURN_A_SUBSTEP 0.025 // rad

// In a tick. The upper bounds cap its time, at some cost in overlap.
#define MAX_ROUNDS 96
#define MIN_SUBSTEPS 8
#define MAX_SUBSTEPS 256

// Speeds are counted in bands of an eighth of an octave, from 1/64 m/s to 64 m/s, by the leading
// bits of their squares.
#define BANDS 97
#define BAND_SHIFT 21
#define LOWEST_BAND ((127 - 12) << 2)

static int band_of(float squared_speed) {
    uint32_t bits;
    memcpy(&bits, &squared_speed, sizeof bits);
    int band = (int)(bits >> BAND_SHIFT) - LOWEST_BAND;
    return band < 0 ? 0 : band < BANDS ? band : BANDS - 1;
}

static double speed_above(int band) {
    uint32_t bits = (uint32_t)(band + 1 + LOWEST_BAND) << BAND_SHIFT;
    float squared_speed;
    memcpy(&squared_speed, &bits, sizeof bits);
    return sqrt(squared_speed);
}

// Returns a speed that nearly all balls are within, and notes one that all are.
static double brisk_speed(Solver *solver, const BallState *balls) {
    uint16_t counts[BANDS] = {0};
    for (int i = 0; i < solver->count; i++) {
        counts[band_of((float)(balls[i].vx * balls[i].vx + balls[i].vy * balls[i].vy))]++;
    }
    int band = BANDS - 1;
    while (counts[band] == 0) {
        band--;
    }
    solver->top_speed = speed_above(band);
    int may_stray = (int)(solver->count * STRAY_SHARE);
    for (int faster = counts[band]; faster <= may_stray; faster += counts[band]) {
        band--;
    }
    return speed_above(band);
}

// `amount` rounded up, from 1 to about `most`.
static int count_to_cover(double amount, double most) {
    return 1 + (int)(lesser(amount, most) * (1 - 1e-9));
}

// An anchor is where its ball will be halfway through the round, if it only coasts. A ball that
// rests is rising in the falling frame, hence the term for gravity.
static Plan choose_length(const Solver *solver, double speed, double remaining) {
    double gravity = solver->settings->gravity;
    double widest = greater(solver->widest_allowance, DENSE_ALLOWANCE * solver->ball_radius);
    double coasting = HEADROOM * speed / 2;
    double longest = 2 * widest / (coasting + sqrt(coasting * coasting + 2 * gravity * widest));
    Plan plan = {count_to_cover(remaining / longest, remaining * TICKS_PER_SECOND * MAX_ROUNDS)};
    plan.seconds = remaining / plan.rounds_left;
    plan.allowance = clamp((coasting + gravity * plan.seconds / 2) * plan.seconds,
                           LEAST_ALLOWANCE * solver->ball_radius, widest);

    // When many balls stray, something unforeseen has happened and it is cheaper to sort again,
    // unless the rounds are already as short as they may be.
    bool too_long = plan.seconds > 1.001 * longest;
    plan.most_strays = too_long ? solver->count : 12 + solver->count / 10;
    return plan;
}

static bool list_pairs(Solver *solver, const BallState *balls, const Plan *plan) {
    for (int i = 0; i < solver->count; i++) {
        solver->anchors[i] = (Anchor){(float)(balls[i].x + balls[i].vx * plan->seconds / 2),
                                      (float)(balls[i].y + balls[i].vy * plan->seconds / 2)};
    }
    grid_sort(&solver->grid, solver->anchors, 2 * (solver->ball_radius + plan->allowance));
    return pairs_find(&solver->pairs, &solver->grid, solver->ball_radius);
}

static int count_substeps(const Solver *solver, double speed, double seconds) {
    const Settings *settings = solver->settings;
    double close = solver->pairs.close_count;
    double weight = settings->gravity + settings->spin * settings->spin * settings->radius / 2;

    double few = lesser((double)FEW_BALLS / solver->count, 1);
    double ready = few * few * few * few;
    double depth = clamp(sqrt(close / 5), ready, DEEPEST_HEAP); // in balls, were they one heap
    double crowding = greater(close / (3.0 * solver->count), 2 * ready);
    double liveliness = clamp(solver->top_speed / LIVELY_SPEED, RESTING_EFFORT, 1);

    double rate = MIN_SUBSTEPS * TICKS_PER_SECOND;
    rate = greater(rate, liveliness * sqrt(sqrt(depth) * weight / (GIVE * solver->ball_radius)));
    rate = greater(rate, crowding * speed / (CROWD_TRAVEL * solver->ball_radius));
    rate = greater(rate, fabs(settings->spin) / TURN_A_SUBSTEP);
    if (walls_are_soft(&solver->walls)) {
        rate = greater(rate, 1 / solver->walls.springs.longest_substep);
    }
    return count_to_cover(rate * seconds, seconds * TICKS_PER_SECOND * MAX_SUBSTEPS);
}

Plan plan_round(Solver *solver, const BallState *balls, double remaining) {
    double speed = brisk_speed(solver, balls);
    double dense = DENSE_ALLOWANCE * solver->ball_radius;
    Plan plan = choose_length(solver, speed, remaining);
    while (!list_pairs(solver, balls, &plan) && plan.allowance > dense) {
        solver->widest_allowance = (float)(plan.allowance / 2);
        plan = choose_length(solver, speed, remaining);
    }
    if (solver->pairs.count > MANY_PAIRS * solver->count) {
        solver->widest_allowance = (float)(plan.allowance * 0.8);
    } else if (solver->pairs.count < FEW_PAIRS * solver->count) {
        solver->widest_allowance = (float)greater(solver->widest_allowance, plan.allowance * 1.3);
    }
    plan.substeps = count_substeps(solver, speed, plan.seconds);
    return plan;
}
