#include "server/net/outbox.h"

#include <ctype.h>

#include "tests/unit/unit.h"

// In `script` a letter is a reply, a digit is a frame, and '.' sends one message. The rest go last.
static void assert_order(const char *script, const char *expected) {
    Outbox outbox = {0};
    Buffer sent = {0};
    for (const char *at = script; *at || outbox.frame || outbox.reply_bytes; at += *at != '\0') {
        Delivery *message = *at && *at != '.' ? NULL : outbox_take(&outbox);
        if (message) {
            buffer_add_bytes(&sent, message->text, message->length);
        } else if (isdigit(*at)) {
            message = delivery_message(&(PeerId){1}, 1, LANE_FRAME, at, 1);
            outbox_set_frame(&outbox, message);
        } else {
            message = delivery_message(&(PeerId){1}, 1, LANE_REPLY, at, 1);
            outbox_add_reply(&outbox, message);
        }
        delivery_release(message);
    }
    assert_string_equal(sent.text, expected);
    buffer_free(&sent);
    outbox_clear(&outbox);
}

TEST(messages_keep_their_order_across_lanes) {
    assert_order("ab1cd", "ab1cd");
    assert_order("1a", "1a");
    assert_order("abc..1d.e.2f", "abc1de2f");
}

TEST(a_new_frame_replaces_an_unsent_one_and_follows_the_notices_before_it) {
    assert_order("123", "3");
    assert_order("a1b2c", "ab2c");
    assert_order("1.2a3", "1a3");
}

TEST(a_queue_that_never_empties_does_not_grow) {
    Outbox outbox = {0};
    Delivery *reply = delivery_message(&(PeerId){1}, 1, LANE_REPLY, "a", 1);
    outbox_add_reply(&outbox, reply);
    for (int i = 0; i < 10000; i++) {
        outbox_add_reply(&outbox, reply);
        delivery_release(outbox_take(&outbox));
    }
    assert_true(outbox.capacity < 100);
    outbox_clear(&outbox);
    assert_int_equal(reply->holders, 1);
    delivery_release(reply);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(messages_keep_their_order_across_lanes),
        cmocka_unit_test(a_new_frame_replaces_an_unsent_one_and_follows_the_notices_before_it),
        cmocka_unit_test(a_queue_that_never_empties_does_not_grow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
