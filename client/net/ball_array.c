#include "client/net/ball_array.h"

#include <string.h>

#include "client/net/members.h"
#include "common/base/memory.h"

typedef struct {
    const char *at, *end;
} Cursor;

static char peek(const Cursor *cursor) {
    return cursor->at < cursor->end ? *cursor->at : '\0';
}

static bool take(Cursor *cursor, char expected) {
    bool found = peek(cursor) == expected;
    cursor->at += found;
    return found;
}

static void skip_space(Cursor *cursor) {
    while (cursor->at < cursor->end && (unsigned char)*cursor->at <= ' ') {
        cursor->at++;
    }
}

static bool take_token(Cursor *cursor, char expected) {
    skip_space(cursor);
    return take(cursor, expected);
}

// Appends a run of digits to `*value`, and returns how many there were.
static int take_digits(Cursor *cursor, double *value) {
    const char *start = cursor->at;
    for (unsigned digit; (digit = peek(cursor) - '0') < 10; cursor->at++) {
        *value = *value * 10 + digit;
    }
    return (int)(cursor->at - start);
}

// Exact for up to 15 digits, and blind to the locale.
static bool take_number(Cursor *cursor, double *number) {
    static const double POWERS_OF_TEN[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8};
    double sign = take_token(cursor, '-') ? -1 : 1;
    double value = 0;
    if (take_digits(cursor, &value) == 0) {
        return false;
    }
    size_t decimals = take(cursor, '.') ? take_digits(cursor, &value) : 0;
    value /= decimals < COUNT_OF(POWERS_OF_TEN) ? POWERS_OF_TEN[decimals] : pow(10, decimals);
    if (take(cursor, 'e') || take(cursor, 'E')) {
        double exponent = 0;
        bool negative = !take(cursor, '+') && take(cursor, '-');
        take_digits(cursor, &exponent);
        value *= pow(10, negative ? -exponent : exponent);
    }
    *number = sign * value;
    return value <= LARGEST_QUANTITY;
}

static bool take_ball(Cursor *cursor, BallState *ball) {
    double values[6];
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        if (!take_token(cursor, i == 0 ? '[' : ',') || !take_number(cursor, &values[i])) {
            return false;
        }
    }
    *ball = (BallState){values[0], values[1], values[2], values[3], values[4], values[5]};
    // A later release may add more.
    for (double ignored; take_token(cursor, ',');) {
        if (!take_number(cursor, &ignored)) {
            return false;
        }
    }
    return take(cursor, ']');
}

// From just after the opening bracket to just after the closing one.
static bool take_balls(Cursor *cursor, BallArray *balls) {
    size_t most = (cursor->end - cursor->at) / strlen("[0,0,0,0,0,0],") + 1;
    balls->items = reallocate(NULL, most < MAX_BALLS ? most : MAX_BALLS, sizeof *balls->items);
    while (!take_token(cursor, ']')) {
        if (balls->count == MAX_BALLS || (balls->count > 0 && !take(cursor, ',')) ||
            !take_ball(cursor, &balls->items[balls->count])) {
            return false;
        }
        balls->count++;
    }
    return true;
}

// From just after the opening quote to just after the closing one.
static void skip_string(Cursor *cursor) {
    while (cursor->at < cursor->end && !take(cursor, '"')) {
        take(cursor, '\\');
        cursor->at += cursor->at < cursor->end;
    }
}

// Stops just after the opening bracket of the outermost object's `balls`.
static bool find_balls(Cursor *cursor) {
    static const char KEY[] = "\"balls\"";
    for (int depth = 0; cursor->at < cursor->end;) {
        const char *token = cursor->at++;
        depth += (*token == '{' || *token == '[') - (*token == '}' || *token == ']');
        if (*token != '"') {
            continue;
        }
        skip_string(cursor);
        bool is_key = cursor->at - token == sizeof KEY - 1 && !memcmp(token, KEY, sizeof KEY - 1);
        if (is_key && depth == 1 && take_token(cursor, ':') && take_token(cursor, '[')) {
            return true;
        }
    }
    return false;
}

bool ball_array_extract(const char *bytes, size_t length, BallArray *balls, Buffer *rest,
                        Error *error) {
    *balls = (BallArray){0};
    Cursor cursor = {bytes, bytes + length};
    bool found = find_balls(&cursor);
    buffer_add_bytes(rest, bytes, cursor.at - bytes);
    if (!found) {
        return true;
    }
    if (!take_balls(&cursor, balls)) {
        return refuse(error, ERROR_BAD_FIELD, "ball %d of a frame is not six numbers in range",
                      balls->count + 1);
    }
    buffer_add(rest, "]");
    buffer_add_bytes(rest, cursor.at, cursor.end - cursor.at);
    return true;
}
