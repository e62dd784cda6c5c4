#include "common/base/number.h"

#include <math.h>
#include <stdio.h>

enum {
    MAX_DECIMALS = 22 // 10^22 is the last power of ten that a double holds exactly
};

static const double POWERS_OF_TEN[MAX_DECIMALS + 1] = {
    1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
};

// Writes digits / 10^decimals.
static char *write_decimal(char *out, int64_t digits, int decimals) {
    *out = '-';
    out += digits < 0;
    uint64_t rest = digits < 0 ? -(uint64_t)digits : (uint64_t)digits;
    for (; decimals > 0 && rest % 10 == 0; decimals--) {
        rest /= 10;
    }
    int count = decimals + 1;
    for (uint64_t bound = 10, i = 1; i < 19 && rest >= bound; bound *= 10) {
        count = (int)++i > count ? (int)i : count;
    }
    char *end = out + count + (decimals > 0);
    char *at = end;
    for (int i = 0; i < decimals; i++, rest /= 10) {
        *--at = (char)('0' + rest % 10);
    }
    if (decimals > 0) {
        *--at = '.';
    }
    for (; at > out; rest /= 10) {
        *--at = (char)('0' + rest % 10);
    }
    return end;
}

char *write_integer(char *out, int64_t value) {
    return write_decimal(out, value, 0);
}

char *write_rounded(char *out, double value, int decimals) {
    double scaled = value * POWERS_OF_TEN[decimals];
    if (!(fabs(scaled) < 1e18)) {
        return write_exact(out, value);
    }
    return write_decimal(out, (int64_t)(scaled + copysign(0.5, scaled)), decimals);
}

char *write_exact(char *out, double value) {
    if (value == 0) {
        return write_integer(out, 0);
    }
    if (!(fabs(value) >= 1e-5 && fabs(value) < 1e14)) {
        return out + snprintf(out, NUMBER_SIZE, "%.17g", value);
    }
    // As many decimals as give at least 17 significant digits, and at most 18.
    int exponent;
    double fraction = frexp(fabs(value), &exponent);
    int decimals = 16 - (int)floor((exponent - 1) * (M_LN2 / M_LN10));
    decimals -= fabs(value) * POWERS_OF_TEN[decimals] >= 1.000001e17;

    // Both operands are exact, so the quotient is what a reader would make of the short text.
    double scale = POWERS_OF_TEN[decimals - 2];
    int64_t brief = (int64_t)(value * scale + copysign(0.5, value));
    if ((double)brief / scale == value) {
        return write_decimal(out, brief, decimals - 2);
    }
    __uint128_t product = (uint64_t)(fraction * 0x1p53) * (__uint128_t)POWERS_OF_TEN[decimals];
    int64_t digits = (int64_t)(((product >> (52 - exponent)) + 1) >> 1);
    return write_decimal(out, value < 0 ? -digits : digits, decimals);
}
