#include "common/link/link.h"
#include "tests/unit/client/support.h"

TEST(takes_the_links_that_a_browser_takes) {
    static const struct {
        const char *text, *authority, *folder, *room, *key;
        bool secure;
        int port;
    } CASES[] = {
        {DEFAULT_LINK, "127.0.0.1:8080", "/", "main", "", false, 8080},
        {"localhost:81", "localhost:81", "/", "main", "", false, 81},
        {" HTTPS://Example.org\r\n", "example.org", "/", "main", "", true, 443},
        {"http://a:80/?room=", "a", "/", "main", "", false, 80},
        {"https://a/lab?room=x-1#key=k", "a", "/lab/", "x-1", "k", true, 443},
        {"https://a/b/lab/index.html?view=stage&room=r", "a", "/b/lab/", "r", "", true, 443},
        {"wss://a:8443/lab/ws?room=r", "a:8443", "/lab/", "r", "", true, 8443},
        {"http://[::1]:9/#x=1&key=a%2Bb+c/?d", "[::1]:9", "/", "main", "a+b c/?d", false, 9},
        {"http://[2001:DB8::2]", "[2001:db8::2]", "/", "main", "", false, 80},
        {"http://a/my lab/é\r\nx/", "a", "/my%20lab/%C3%A9%0D%0Ax/", "main", "", false, 80},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Link link;
        Error error;
        Buffer authority = {0};
        assert_true(link_parse(CASES[i].text, &link, &error));
        link_write_authority(&link, &authority);
        assert_string_equal(authority.text, CASES[i].authority);
        assert_string_equal(link.folder, CASES[i].folder);
        assert_string_equal(link.room, CASES[i].room);
        assert_string_equal(link.key, CASES[i].key);
        assert_int_equal(link.secure, CASES[i].secure);
        assert_int_equal(link.port, CASES[i].port);
        buffer_free(&authority);
    }
}

TEST(a_wrong_link_is_explained_without_its_key) {
    static const char *const CASES[][2] = {
        {"ftp://a/", "http://"},          {"http:///", "host"},     {"", "host"},
        {"http://::1/", "host"},          {"http://[::1/", "host"}, {"http://[zz]/", "host"},
        {"http://me@a/", "host"},         {"http://a b/", "host"},  {"http://a:0/", "port"},
        {"http://a:65536/", "port"},      {"http://a:8o/", "port"}, {"http://a/?room=A", "room"},
        {"a/?room=x%26create=1", "room"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Link link;
        Error error;
        Buffer text = {0};
        buffer_printf(&text, "%s#key=secret", CASES[i][0]);
        assert_false(link_parse(text.text, &link, &error));
        assert_non_null(strstr(error.message, CASES[i][1]));
        assert_null(strstr(error.message, "secret"));
        buffer_free(&text);
    }
}

TEST(an_overlong_part_is_refused_and_not_cut) {
    static const char *const STARTS[] = {"http://", "http://a/", "http://a/?room=", "a#key="};
    for (size_t i = 0; i < COUNT_OF(STARTS); i++) {
        Buffer text = {0};
        buffer_printf(&text, "%s%0600d", STARTS[i], 1);
        assert_false(link_parse(text.text, &(Link){0}, &(Error){0}));
        buffer_free(&text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(takes_the_links_that_a_browser_takes),
        cmocka_unit_test(a_wrong_link_is_explained_without_its_key),
        cmocka_unit_test(an_overlong_part_is_refused_and_not_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
