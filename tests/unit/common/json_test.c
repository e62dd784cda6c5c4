#include "tests/unit/unit.h"

#include <string.h>

#include "common/base/memory.h"
#include "common/protocol/json.h"

static ErrorCode parse(const char *text, size_t length) {
    Error error = {0};
    cJSON_Delete(json_parse(text, length, NULL, &error));
    return error.code;
}

TEST(json_is_accepted) {
    const char *const texts[] = {
        "{}",
        " [1, -0, 0.5, 1e3, -1.5E-2]\r\n",
        "\"\\\"\\\\\\u674e\"",
        "[true,false,null]",
        "{\"a,}\":\"[[[[[[[[[[[[[[[[[[[[[\"}",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_int_equal(parse(texts[i], strlen(texts[i])), ERROR_NONE);
    }
}

TEST(what_is_only_nearly_json_is_refused) {
    const char *const texts[] = {
        "",     "{} x",  "{}{}", "[01]", "[1.]",  "[.5]",   "[+1]",     "[-]",      "[1e]",
        "[1,]", "[NaN]", "'a'",  "\"a",  "\"a\\", "\"\t\"", "\"\xff\"", "[1 /**/]", "\f[]",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (parse(texts[i], strlen(texts[i])) != ERROR_BAD_JSON) {
            fail_msg("%s was not refused", texts[i]);
        }
    }
    assert_int_equal(parse("{}\0x", 4), ERROR_BAD_JSON);
}

TEST(depth_and_breadth_are_limited) {
    assert_int_equal(parse("[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]", 32), ERROR_NONE);
    assert_int_equal(parse("[[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]]", 34), ERROR_TOO_LARGE);

    Buffer wide = {0};
    buffer_add(&wide, "[");
    for (int i = 0; i < JSON_MAX_VALUES; i++) {
        buffer_add(&wide, "0,");
    }
    buffer_add(&wide, "0]");
    assert_int_equal(parse(wide.text, wide.length), ERROR_TOO_LARGE);
    buffer_free(&wide);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_is_accepted),
        cmocka_unit_test(what_is_only_nearly_json_is_refused),
        cmocka_unit_test(depth_and_breadth_are_limited),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
