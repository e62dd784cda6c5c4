#include "common/scene/parameters.h"

#include <string.h>

#include "common/base/vec2.h"

// clang-format off
#define MEMBER(member) .name = #member, .offset = offsetof(Settings, member), \
    .storage = _Generic((Settings){0}.member, \
                        double: STORED_AS_DOUBLE, int: STORED_AS_INT, int64_t: STORED_AS_INT64)

#define ANY_ANGLE .unit = "rad", .min = -1e9, .max = 1e9, .slider = {-3.14, 3.14, 0.01}

const Parameter PARAMETERS[] = {
    {MEMBER(sides), .label = "Sides", .unit = "", .min = 3, .max = MAX_SIDES, .initial = 7,
     .slider = {3, MAX_SIDES, 1}, .help = "How many walls the polygon has"},
    {MEMBER(radius), .label = "Radius", .unit = "m", .min = 0.5, .max = 50, .initial = 3,
     .slider = {0.5, 50, 0.01, true}, .help = "From the centre to a vertex"},
    {MEMBER(angle), .label = "Starting angle", ANY_ANGLE, .initial = PI / 2, .start_only = true,
     .help = "Where vertex 0 points at time 0"},
    {MEMBER(spin), .label = "Spin", .unit = "rad/s", .min = -12, .max = 12, .initial = TURN / 5,
     .slider = {-12, 12, 0.05}, .help = "How fast the walls turn; positive is counter-clockwise"},
    {MEMBER(balls), .label = "Balls", .unit = "", .min = 1, .max = MAX_BALLS, .initial = 20,
     .slider = {1, MAX_BALLS, 1, true}, .help = "How many balls there are, each of 1 kg"},
    {MEMBER(ball_radius), .label = "Ball radius", .unit = "m", .min = 0.001, .max = 50,
     .initial = BALL_RADIUS_AUTO, .may_be_auto = true, .slider = {0.001, 2, 0.001, true},
     .help = "Auto is 0.18 m, or less so as to fill at most 30% of the polygon"},
    {MEMBER(gravity), .label = "Gravity", .unit = "m/s²", .min = 0, .max = 50, .initial = 9.81,
     .slider = {0, 50, 0.01}, .help = "The acceleration of a falling ball"},
    {MEMBER(gravity_angle), .label = "Gravity angle", ANY_ANGLE, .initial = 0,
     .help = "Turns gravity counter-clockwise; 0 is straight down"},
    {MEMBER(wall_restitution), .label = "Wall restitution", .unit = "", .min = 0, .max = 1,
     .initial = 0.8, .slider = {0, 1, 0.01},
     .help = "The share of normal speed that a ball keeps after striking a wall"},
    {MEMBER(ball_restitution), .label = "Ball restitution", .unit = "", .min = 0, .max = 1,
     .initial = 0.85, .slider = {0, 1, 0.01},
     .help = "The share of normal speed that two balls keep after an impact"},
    {MEMBER(wall_friction), .label = "Wall friction", .unit = "", .min = 0, .max = 2,
     .initial = 0.15, .slider = {0, 2, 0.01},
     .help = "The Coulomb coefficient between a ball and a wall"},
    {MEMBER(ball_friction), .label = "Ball friction", .unit = "", .min = 0, .max = 2,
     .initial = 0.15, .slider = {0, 2, 0.01}, .help = "The Coulomb coefficient between two balls"},
    {MEMBER(air_drag), .label = "Air drag", .unit = "1/s", .min = 0, .max = 5, .initial = 0,
     .slider = {0, 5, 0.01}, .help = "Speed and spin decay as exp(-air_drag·t)"},
    {MEMBER(wall_softness), .label = "Wall softness", .unit = "", .min = 0, .max = 1, .initial = 0,
     .slider = {0, 1, 0.01}, .help = "0 is rigid; at 1 a ball at 15 m/s dents a wall by its radius"},
    {MEMBER(seed), .label = "Seed", .unit = "", .min = -9e15, .max = 9e15, .initial = 1,
     .slider = {0, 100, 1}, .help = "Picks the small offsets of the starting cluster"},
    {0},
};
// clang-format on

const Parameter *parameter_find(const char *name) {
    for (const Parameter *parameter = PARAMETERS; parameter->name; parameter++) {
        if (strcmp(parameter->name, name) == 0) {
            return parameter;
        }
    }
    return NULL;
}

double parameter_get(const Parameter *parameter, const Settings *settings) {
    const void *member = (const char *)settings + parameter->offset;
    switch (parameter->storage) {
    case STORED_AS_INT:
        return *(const int *)member;
    case STORED_AS_INT64:
        return (double)*(const int64_t *)member;
    default:
        return *(const double *)member;
    }
}

void parameter_set(const Parameter *parameter, Settings *settings, double value) {
    void *member = (char *)settings + parameter->offset;
    switch (parameter->storage) {
    case STORED_AS_INT:
        *(int *)member = (int)value;
        break;
    case STORED_AS_INT64:
        *(int64_t *)member = (int64_t)value;
        break;
    default:
        *(double *)member = value;
    }
}

bool settings_equal(const Settings *a, const Settings *b) {
    for (const Parameter *parameter = PARAMETERS; parameter->name; parameter++) {
        if (parameter_get(parameter, a) != parameter_get(parameter, b)) {
            return false;
        }
    }
    return true;
}
