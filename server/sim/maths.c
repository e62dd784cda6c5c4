#include "server/sim/maths.h"

double wrap_angle(double angle) {
    return fabs(angle) <= PI ? angle : remainder(angle, TURN);
}

Vec2 direction_of(double angle) {
    angle = wrap_angle(angle);
    int quarters = (int)(angle * (2 / PI) + 4.5) - 4;
    double x = angle - quarters * (PI / 2);

    // Taylor series, which reach full precision within an eighth of a turn.
    double cosine = 1;
    double sine = 1;
#pragma GCC unroll 8
    for (int n = 16; n > 0; n -= 2) {
        cosine = 1 - cosine * (x * x * (1.0 / (n * (n - 1))));
        sine = 1 - sine * (x * x * (1.0 / (n * (n + 1))));
    }
    sine *= x;

    switch (quarters & 3) {
    case 0:
        return (Vec2){cosine, sine};
    case 1:
        return (Vec2){-sine, cosine};
    case 2:
        return (Vec2){-cosine, -sine};
    default:
        return (Vec2){sine, -cosine};
    }
}

double decay_series(double x, int order) {
    double sum = 1;
    for (int n = 10 + order; n > order; n--) {
        sum = 1 - sum * x / n;
    }
    return order == 2 ? sum / 2 : sum;
}
