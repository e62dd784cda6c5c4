#include "tests/unit/unit.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/number.h"
#include "common/base/random.h"

#define assert_written(expected, write, ...)                                                       \
    do {                                                                                           \
        char text[NUMBER_SIZE];                                                                    \
        *write(text, __VA_ARGS__) = '\0';                                                          \
        assert_string_equal(text, expected);                                                       \
    } while (0)

static void check_reads_back(double value) {
    char text[2 * NUMBER_SIZE];
    *write_exact(text, value) = '\0';
    assert_true(strlen(text) < NUMBER_SIZE);
    if (strtod(text, NULL) != value) {
        fail_msg("%.17g was written as %s", value, text);
    }
}

TEST(exact_numbers_read_back_the_same) {
    Random random = {1};
    for (int i = 0; i < 300000; i++) {
        double value = random_between(&random, -1, 1) * pow(10, random_between(&random, -8, 17));
        check_reads_back(value);
        check_reads_back((float)value);
    }
    for (int power = -300; power <= 300; power++) {
        const double edges[] = {pow(10, power), ldexp(1, power)};
        for (int i = 0; i < 2; i++) {
            check_reads_back(edges[i]);
            check_reads_back(nextafter(edges[i], 0));
            check_reads_back(-nextafter(edges[i], INFINITY));
        }
    }
}

TEST(exact_numbers_are_as_short_as_people_type_them) {
    assert_written("0.8", write_exact, 0.8);
    assert_written("-9.81", write_exact, -9.81);
    assert_written("0.01534", write_exact, 0.01534);
    assert_written("20000", write_exact, 20000);
    assert_written("0", write_exact, -0.0);
    assert_written("0.30000000000000004", write_exact, 0.1 + 0.2);
}

TEST(rounded_numbers_have_no_spare_characters) {
    assert_written("1.235", write_rounded, 1.2346, 3);
    assert_written("-0.05", write_rounded, -0.05, 4);
    assert_written("0", write_rounded, -0.00004, 4);
    assert_written("10", write_rounded, 9.99996, 4);
    assert_written("1e+20", write_rounded, 1e20, 4);
    assert_written("-9223372036854775808", write_integer, INT64_MIN);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exact_numbers_read_back_the_same),
        cmocka_unit_test(exact_numbers_are_as_short_as_people_type_them),
        cmocka_unit_test(rounded_numbers_have_no_spare_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
