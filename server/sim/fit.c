#include "server/sim/fit.h"

#include "server/sim/cluster.h"
#include "server/sim/locator.h"
#include "server/sim/maths.h"
#include "server/sim/polygon.h"

#define AUTO_RADIUS 0.18 // m
#define AUTO_FILL 0.3
#define MAX_FILL 0.5
#define MAX_START_OVERLAP (0.25 + 1e-9) // of the radius; exactly a quarter passes however it rounds

// From this many balls on, the lattice holds more than MAX_FILL in every polygon.
#define ALWAYS_LAID_OUT 100

static double largest_radius(const Settings *settings, double fill, bool placed) {
    Polygon polygon = polygon_make(settings->sides, settings->radius, 0);
    double radius = sqrt(fill * polygon_area(&polygon) / (settings->balls * PI));
    if (placed || settings->balls >= ALWAYS_LAID_OUT) {
        return radius;
    }
    return lesser(radius, cluster_largest_radius(settings));
}

// Rounds a positive limit toward zero, to three digits that are themselves within it.
static double three_digits_within(double limit) {
    double scale = 1;
    while (limit * scale < 100) {
        scale *= 10;
    }
    return floor(limit * scale * (1 - 1e-12)) / scale;
}

double fit_ball_radius(const Settings *settings) {
    if (settings->ball_radius != BALL_RADIUS_AUTO) {
        return settings->ball_radius;
    }
    return lesser(AUTO_RADIUS, largest_radius(settings, AUTO_FILL, false));
}

bool fit_check_wall_speed(const Settings *settings, Error *error) {
    double speed = fabs(settings->spin) * settings->radius;
    if (speed <= MAX_WALL_SPEED * (1 + 1e-12)) {
        return true;
    }
    return refuse(error, ERROR_OUT_OF_RANGE,
                  "spin %g at radius %g moves the walls at %.4g m/s, and the limit is %g; "
                  "keep spin within ±%g or radius within %g",
                  settings->spin, settings->radius, speed, MAX_WALL_SPEED,
                  three_digits_within(MAX_WALL_SPEED * (1 + 2e-12) / settings->radius),
                  three_digits_within(MAX_WALL_SPEED * (1 + 2e-12) / fabs(settings->spin)));
}

bool fit_check_size(const Settings *settings, bool placed, Error *error) {
    if (settings->ball_radius == BALL_RADIUS_AUTO) {
        return true;
    }
    double largest = largest_radius(settings, MAX_FILL, placed);
    if (settings->ball_radius <= largest) {
        return true;
    }
    bool one = settings->balls == 1;
    return refuse(error, ERROR_OUT_OF_RANGE,
                  "%d %s of radius %g m %s not fit; use ball_radius %g or less", settings->balls,
                  one ? "ball" : "balls", settings->ball_radius, one ? "does" : "do",
                  three_digits_within(largest));
}

static bool check_inside(const Polygon *polygon, const BallState *start, int ball, double radius,
                         Error *error) {
    Vec2 at = ball_position(&start[ball]);
    double depth = polygon_extent(polygon, at) + radius - polygon->apothem;
    if (depth <= MAX_START_OVERLAP * radius) {
        return true;
    }
    return refuse(error, ERROR_OUT_OF_RANGE,
                  "ball %d starts at (%g, %g), %s; move it %.3g m toward the centre", ball + 1,
                  at.x, at.y, depth > radius ? "outside the walls" : "too deep in a wall", depth);
}

static bool check_apart(const Locator *earlier, const BallState *start, int ball, double radius,
                        Error *error) {
    Vec2 at = ball_position(&start[ball]);
    Nearby nearby;
    locator_find(earlier, at, &nearby);
    if (nearby.count == 0) {
        return true;
    }
    int other = nearby.balls[0];
    return refuse(error, ERROR_OUT_OF_RANGE,
                  "balls %d and %d overlap at the start: their centres are %.3g m apart, and "
                  "balls of radius %g m need %g m",
                  other + 1, ball + 1, vec2_length(vec2_sub(at, ball_position(&start[other]))),
                  radius, 2 * radius);
}

bool fit_check_start(const Settings *settings, const BallState *start, Error *error) {
    Polygon polygon = polygon_make(settings->sides, settings->radius, settings->angle);
    double radius = fit_ball_radius(settings);
    Locator earlier = locator_create(settings->balls);
    locator_begin(&earlier, settings->balls, (2 - MAX_START_OVERLAP) * radius);
    bool fits = true;
    for (int ball = 0; fits && ball < settings->balls; ball++) {
        fits = check_inside(&polygon, start, ball, radius, error) &&
               check_apart(&earlier, start, ball, radius, error);
        locator_add(&earlier, ball, ball_position(&start[ball]));
    }
    locator_free(&earlier);
    return fits;
}
