#include "tests/unit/unit.h"

#include <string.h>

#include "common/base/secret.h"
#include "common/base/text.h"

static size_t valid_length(const char *text) {
    return text_valid_length(text, strlen(text));
}

TEST(only_real_utf8_is_valid) {
    assert_int_equal(valid_length("aé李😀"), 10);
    assert_int_equal(valid_length("a\xc0\xaf"), 1);         // overlong
    assert_int_equal(valid_length("a\xed\xa0\x80"), 1);     // a surrogate
    assert_int_equal(valid_length("a\xf4\x90\x80\x80"), 1); // past U+10FFFF
    assert_int_equal(valid_length("a\xe6\x9d"), 1);         // cut short
    assert_int_equal(valid_length("caf\xe9 "), 3);          // Latin-1
}

TEST(copies_end_at_a_whole_character_and_cannot_steer_a_terminal) {
    char out[9];
    text_copy_printable(out, sizeof out, "李明李明", 12);
    assert_string_equal(out, "李明");
    text_copy_printable(out, sizeof out, "\x1b[2J\xff\n", 6);
    assert_string_equal(out, " [2J? ");
}

TEST(names_are_trimmed_and_cut_by_characters) {
    char out[40];
    text_copy_name(out, sizeof out, " \t Ada \n", 5);
    assert_string_equal(out, "Ada");
    text_copy_name(out, sizeof out, "😀😀😀😀", 3);
    assert_string_equal(out, "😀😀😀");
    text_copy_name(out, sizeof out, "\x01\x02", 3);
    assert_string_equal(out, "");
}

TEST(a_secret_matches_only_itself) {
    assert_true(secret_matches("abc", "abc"));
    assert_false(secret_matches("abc", "ab"));
    assert_false(secret_matches("abc", "abcabc"));
    assert_false(secret_matches("abc", ""));
    assert_false(secret_matches("", ""));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_real_utf8_is_valid),
        cmocka_unit_test(copies_end_at_a_whole_character_and_cannot_steer_a_terminal),
        cmocka_unit_test(names_are_trimmed_and_cut_by_characters),
        cmocka_unit_test(a_secret_matches_only_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
