#include <stdlib.h>

#include "client/net/inbox.h"
#include "common/base/random.h"
#include "common/base/text.h"
#include "common/protocol/frame.h"
#include "tests/unit/client/support.h"

static void assert_refused(const char *text) {
    Message message;
    Error error = {0};
    assert_false(try_read(text, &message, &error));
    assert_int_not_equal(error.code, ERROR_NONE);
}

static void check_round_trip(Encoding encoding, double tolerance) {
    Random random = {7};
    Settings settings = scene_default().settings;
    settings.balls = MAX_BALLS;
    BallState *balls = allocate(MAX_BALLS, sizeof *balls);
    for (int i = 0; i < MAX_BALLS; i++) {
        balls[i] = (BallState){.x = random_between(&random, -3, 3),
                               .y = ldexp(random_between(&random, -3, 3), -(i % 40)),
                               .vx = random_between(&random, -60, 60),
                               .angle = random_between(&random, -PI, PI)};
    }
    Frame frame = {.settings = &settings, .balls = balls};
    Buffer body = {0};
    Buffer text = {0};
    frame_write_body(&frame, encoding, &body);
    frame_finish(frame_head(&frame, encoding), &body, &text);

    Message message = must_read(text.text);
    assert_int_equal(message.frame->ball_count, MAX_BALLS);
    for (int i = 0; i < MAX_BALLS; i++) {
        const BallState *read = &message.frame->balls[i];
        assert_near(read->x, balls[i].x, tolerance);
        assert_near(read->y, balls[i].y, tolerance);
        assert_near(read->vx, encoding == ENCODING_PACKED ? 0 : balls[i].vx, tolerance);
        assert_near(remainder(read->angle - balls[i].angle, TURN), 0, tolerance);
    }
    message_free(&message);
    buffer_free(&body);
    buffer_free(&text);
    free(balls);
}

TEST(reads_the_largest_frames_that_the_server_writes) {
    check_round_trip(ENCODING_PLAIN, 5.1e-4);
    check_round_trip(ENCODING_PACKED, 8e-4);
    check_round_trip(ENCODING_EXACT, 1e-12);
}

TEST(only_the_outermost_balls_member_is_the_balls) {
    Message message = must_read("{'kicks':[{'name':'\\'balls\\':[[\\\\','balls':[[9]]}],"
                                "'a\\'balls':[1],'note':'balls',\n"
                                "'balls' : [ [ 1e0, -2.5E-1, 3, 4, 0.5, 6e+1 ] ] ,"
                                "'type':'frame'}");
    assert_int_equal(message.frame->ball_count, 1);
    assert_near(message.frame->balls[0].y, -0.25, 1e-15);
    assert_near(message.frame->balls[0].spin, 60, 1e-15);
    assert_string_equal(message.frame->events[0].name, "\"balls\":[[\\");
    message_free(&message);
}

TEST(a_broken_message_is_refused) {
    assert_refused("");
    assert_refused("[]");
    assert_refused("{'tick':1}");
    assert_refused("{'type':'frame'}");
    assert_refused("{'type':'frame','balls':[[1,2,3]]}");
    assert_refused("{'type':'frame','balls':[[1e999,0,0,0,0,0]]}");
    assert_refused("{'type':'frame','balls':[[0e999,0,0,0,0,0]]}");
    assert_refused("{'type':'frame','balls':[],'bend':[1,2]}");
    assert_refused("{'type':'frame','radius':1,'packed':'AAAAA'}");
    assert_refused("{'type':'frame','radius':1,'packed':'AAAAA!'}");
    assert_refused("{'type':'frame','packed':'AAAAAA'}");
}

TEST(no_part_of_a_frame_passes_for_the_whole) {
    char *whole = requote("{'type':'frame','kicks':[{'name':'a\\'b'}],'balls':[[1,2.5,3,4,5,6]]}");
    for (size_t length = 0; length < strlen(whole); length++) {
        char *part = duplicate(whole, length, 1); // so that a sanitizer sees a read past its end
        assert_false(message_read(part, length, &(Message){0}, &(Error){0}));
        free(part);
    }
    free(whole);
}

TEST(later_releases_may_add_messages_and_codes) {
    assert_int_equal(must_read("{'type':'weather'}").type, MESSAGE_UNKNOWN);
    Message message = must_read("{'type':'error','code':'rain','message':'wet'}");
    assert_int_not_equal(message.reply->error.code, ERROR_NONE);
    assert_string_equal(message.reply->error.message, "wet");
    message_free(&message);
}

TEST(what_indexes_an_array_is_forced_into_range) {
    Message scene = must_read("{'type':'scene','scene':{'sides':1e9,'radius':-1}}");
    assert_int_equal(scene.scene->shape.sides, MAX_SIDES);
    assert_true(scene.scene->shape.radius > 0 && scene.scene->shape.ball_radius > 0);
    Message you = must_read("{'type':'you','ball':-4,'team':7}");
    assert_int_equal(you.you->ball, NO_BALL);
    assert_int_equal(you.you->team, 1);
    message_free(&scene);
    message_free(&you);
}

TEST(a_name_stays_text_and_is_cut_at_a_whole_character) {
    Buffer text = {0};
    buffer_add(&text, "{'type':'you','name':'<b>\\u001b李");
    for (int i = 0; i < 200; i++) {
        buffer_add(&text, "🎉");
    }
    buffer_add(&text, "'}");
    Message message = must_read(text.text);
    const char *name = message.you->name;
    assert_memory_equal(name, "<b> 李🎉", strlen("<b> 李🎉"));
    assert_int_equal(text_valid_length(name, strlen(name)), strlen(name));
    assert_int_equal(text_count_characters(name, strlen(name)), NAME_CHARACTERS);
    message_free(&message);
    buffer_free(&text);
}

TEST(a_stalled_reader_gets_the_newest_frames_and_loses_no_other_kind) {
    Inbox *inbox = allocate(1, sizeof *inbox);
    inbox_put(inbox, (Delivery){must_read("{'type':'welcome'}")});
    for (int i = 1; i <= 1000; i++) {
        inbox_put(inbox, (Delivery){must_read("{'type':'frame','balls':[]}"), .arrival = i});
    }
    assert_int_equal(inbox->count, 1 + INBOX_DEPTH);
    assert_int_equal(inbox->skipped_frames, 1000 - INBOX_DEPTH);
    assert_int_equal(inbox->waiting[0].message.type, MESSAGE_WELCOME);
    assert_near(inbox->waiting[INBOX_DEPTH].arrival, 1000, 0);
    inbox_clear(inbox);
    free(inbox);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_the_largest_frames_that_the_server_writes),
        cmocka_unit_test(only_the_outermost_balls_member_is_the_balls),
        cmocka_unit_test(a_broken_message_is_refused),
        cmocka_unit_test(no_part_of_a_frame_passes_for_the_whole),
        cmocka_unit_test(later_releases_may_add_messages_and_codes),
        cmocka_unit_test(what_indexes_an_array_is_forced_into_range),
        cmocka_unit_test(a_name_stays_text_and_is_cut_at_a_whole_character),
        cmocka_unit_test(a_stalled_reader_gets_the_newest_frames_and_loses_no_other_kind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
