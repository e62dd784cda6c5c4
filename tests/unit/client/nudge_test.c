#include "client/view/nudge.h"
#include "common/scene/parameters.h"
#include "tests/unit/client/support.h"

static Control control_for(const Parameter *parameter) {
    Slider slider = parameter->slider;
    return (Control){.min = slider.min,
                     .max = slider.max,
                     .step = slider.step,
                     .logarithmic = slider.logarithmic};
}

TEST(every_setting_can_be_walked_across_its_span_and_back) {
    for (const Parameter *parameter = PARAMETERS; parameter->name; parameter++) {
        Control control = control_for(parameter);
        int presses = 0;
        for (double value = control.min; value < control.max; presses++) {
            double next = nudge(&control, value, 1);
            assert_true(next > value && next <= control.max);
            assert_true(parameter->storage == STORED_AS_DOUBLE || next == floor(next));
            assert_near(nudge(&control, next, -1), value, 0);
            value = next;
        }
        assert_in_range(presses, 20, 150);
    }
}

TEST(a_nudge_lands_on_round_numbers) {
    Control gravity = control_for(parameter_find("gravity"));
    assert_near(nudge(&gravity, 9.81, 1), 10, 0);
    assert_near(nudge(&gravity, 9.81, -5), 5, 0);
    Control balls = control_for(parameter_find("balls"));
    assert_near(nudge(&balls, 1, 1), 2, 0);
    assert_near(nudge(&balls, 5000, 1), 5500, 0);
}

TEST(a_value_beyond_the_span_comes_back_but_goes_no_further) {
    Control seed = control_for(parameter_find("seed"));
    assert_near(nudge(&seed, 1000, 1), 1000, 0);
    assert_near(nudge(&seed, 1000, -1), 998, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_setting_can_be_walked_across_its_span_and_back),
        cmocka_unit_test(a_nudge_lands_on_round_numbers),
        cmocka_unit_test(a_value_beyond_the_span_comes_back_but_goes_no_further),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
