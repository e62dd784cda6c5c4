#include "client/view/nudge.h"

#define NOTCHES_IN_A_SPAN 50
#define NOTCHES_IN_ITSELF 10 // on a logarithmic span, a notch is about a tenth of the value
#define HAIR 1e-9            // of a notch: keeps a value that is on one from counting as beside it

// The greatest of 1, 2 or 5 times a power of ten that is at most `limit`.
static double round_amount(double limit) {
    double power = pow(10, floor(log10(limit) + HAIR));
    double leading = limit / power + HAIR;
    return power * (leading >= 5 ? 5 : leading >= 2 ? 2 : 1);
}

static double nudge_once(const Control *control, double value, int direction) {
    // Sized a little way along, so that up and then down comes back to the same value.
    double limit = control->logarithmic
                       ? fmax(value * (1 + direction * 1e-6), control->min) / NOTCHES_IN_ITSELF
                       : (control->max - control->min) / NOTCHES_IN_A_SPAN;
    double notch = fmax(round_amount(limit), control->step);
    double next = direction * (floor(direction * value / notch + HAIR) + 1) * notch;
    // A value set beyond the span can come back, but go no further.
    return clamp(next, fmin(control->min, value), fmax(control->max, value));
}

double nudge(const Control *control, double value, int notches) {
    for (int i = 0; i < notches || i < -notches; i++) {
        value = nudge_once(control, value, notches > 0 ? 1 : -1);
    }
    // 3 × 0.1 is not 0.3, and others will see this number.
    return round(value * 1e6) / 1e6;
}

double control_share(const Control *control, double value) {
    value = clamp(value, control->min, control->max);
    return control->logarithmic ? log(value / control->min) / log(control->max / control->min)
                                : (value - control->min) / (control->max - control->min);
}
