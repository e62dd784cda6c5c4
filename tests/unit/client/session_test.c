#include "client/net/session.h"
#include "tests/unit/client/support.h"

#define OLD_KEY "the-key-from-before"
#define STRANGER                                                                                   \
    "{'type':'welcome','protocol':1,'you':{'role':'spectator','name':'X','resume':'x'}}"
#define PLAYER "{'type':'welcome','protocol':1,'you':{'role':'player','name':'Ada','resume':'r'}}"
#define HOST "{'type':'welcome','protocol':1,'you':{'role':'player','host':true}}"
#define PONG "{'type':'ok','id':'" PING_ID "'}"
#define MAKER "{'type':'welcome','protocol':1,'you':{'role':'spectator','key':'new'}}"

static Session start(const char *text, uint64_t seed) {
    Link link;
    assert_true(link_parse(text, &link, &(Error){0}));
    return session_start(&link, NULL, seed);
}

static cJSON *hear(Session *session, const char *text) {
    Message message = must_read(text);
    cJSON *answer = session_hear(session, &message);
    message_free(&message);
    return answer;
}

static void assert_path(const Session *session, const char *expected) {
    Buffer path = {0};
    session_write_path(session, &path);
    assert_string_equal(path.text, expected);
    buffer_free(&path);
}

TEST(a_player_comes_back_as_the_same_one) {
    Session session = start("a/lab/#key=k", 1);
    assert_path(&session, "/lab/ws?room=main&frames=packed");
    assert_command(session_hello(&session), "{'type':'hello','key':'k'}");
    assert_null(hear(&session, PLAYER));
    session_drop(&session, 0, "lost");
    assert_int_equal(session.state, SESSION_RECONNECTING);
    assert_null(hear(&session, STRANGER));
    assert_command(session_hello(&session), "{'type':'hello','name':'Ada','key':'k','resume':'r'}");
}

TEST(a_crowd_backs_off_and_spreads_out) {
    for (int failures = 0; failures < 8; failures++) {
        double longest = fmin(0.5 * (1 << failures), 8);
        int quarters[4] = {0};
        for (int client = 0; client < 1000; client++) {
            Session session = start("a", client);
            session.failures = failures;
            double share = session_drop(&session, 1001, "stopping") / longest;
            assert_near(share, 0.625, 0.375);
            quarters[(int)((share - 0.25) / 0.75 * 4)]++;
        }
        for (int i = 0; i < 4; i++) {
            assert_in_range(quarters[i], 190, 310);
        }
    }
}

TEST(a_welcome_starts_the_back_off_afresh) {
    Session session = start("a", 1);
    for (int i = 0; i < 2000; i++) {
        assert_true(session_drop(&session, 0, "down") <= 8);
    }
    assert_true(session_drop(&session, 0, "down") >= 2);
    hear(&session, STRANGER);
    assert_true(session_drop(&session, 0, "lost") <= 0.5);
}

TEST(removal_deletion_refusal_and_another_protocol_are_final) {
    static const int STATUSES[] = {4001, 4002, 1008};
    for (size_t i = 0; i < COUNT_OF(STATUSES); i++) {
        Session session = start("a", 1);
        session_drop(&session, STATUSES[i], "closed");
        assert_int_equal(session.state, SESSION_ENDED);
    }
    Session session = start("a", 1);
    hear(&session, "{'type':'error','code':'removed','message':'out'}");
    session_drop(&session, 0, "a proxy lost the status");
    assert_int_equal(session.state, SESSION_ENDED);
    assert_string_equal(session.trouble.message, "out");

    session = start("a", 1);
    hear(&session, "{'type':'welcome','protocol':2}");
    session_drop(&session, 0, "closed");
    assert_int_equal(session.state, SESSION_ENDED);
    assert_non_null(strstr(session.trouble.message, "protocol 2"));
}

TEST(a_refused_command_is_not_the_reason_for_a_drop) {
    Session session = start("a", 1);
    hear(&session, "{'type':'error','id':1,'code':'forbidden','message':'no'}");
    session_drop(&session, 0, "lost");
    assert_string_equal(session.trouble.message, "lost");
}

TEST(one_who_was_locked_out_joins_when_the_lock_lifts) {
    Session session = start("a", 1);
    hear(&session, "{'type':'error','code':'locked'}");
    assert_null(hear(&session, "{'type':'scene','rules':{'locked':true}}"));
    assert_command(hear(&session, "{'type':'scene','rules':{'locked':false}}"), "{'type':'hello'}");
    assert_null(hear(&session, "{'type':'scene','rules':{'locked':false}}"));
}

TEST(a_guest_waits_for_a_missing_room) {
    Session session = start("a/?room=r", 1);
    assert_true(session_drop(&session, 4004, "closed") > 0);
    assert_int_equal(session.state, SESSION_WAITING);
    assert_path(&session, "/ws?room=r&frames=packed");
}

TEST(a_host_makes_a_missing_room_once_with_its_old_key) {
    Session session = start("a/?room=r#key=" OLD_KEY, 1);
    session_drop(&session, 4004, "closed");
    assert_path(&session, "/ws?room=r&frames=packed&create=1");
    assert_command(hear(&session, MAKER), "{'type':'rekey','key':'" OLD_KEY "'}");
    assert_null(hear(&session, MAKER));
    assert_path(&session, "/ws?room=r&frames=packed");
}

TEST(the_maker_of_a_new_room_keeps_the_key_that_it_is_given) {
    Session session = start("a/?room=r&create=1", 1);
    assert_null(hear(&session, MAKER));
    assert_command(session_hello(&session), "{'type':'hello','key':'new'}");
}

TEST(a_refused_key_is_tried_again_until_the_room_has_it_back) {
    Session session = start("a/?room=r#key=k", 1);
    hear(&session, STRANGER);
    assert_null(hear(&session, PONG));
    hear(&session, PLAYER);
    assert_command(hear(&session, PONG), "{'type':'hello','name':'Ada','key':'k','resume':'r'}");
    assert_false(session_key_is_wrong(&session));
    hear(&session, HOST);
    assert_null(hear(&session, PONG));
    assert_false(session_key_is_wrong(&session));
}

TEST(a_key_that_is_refused_five_times_is_wrong_until_the_next_socket) {
    Session session = start("a/?room=r#key=k", 1);
    for (int retry = 0; retry < 4; retry++) {
        hear(&session, "{'type':'error','code':'locked'}");
        assert_command(hear(&session, PONG), "{'type':'hello','key':'k'}");
        assert_false(session_key_is_wrong(&session));
    }
    assert_null(hear(&session, PONG));
    assert_true(session_key_is_wrong(&session));
    session_drop(&session, 0, "lost");
    hear(&session, PLAYER);
    assert_false(session_key_is_wrong(&session));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_player_comes_back_as_the_same_one),
        cmocka_unit_test(a_crowd_backs_off_and_spreads_out),
        cmocka_unit_test(a_welcome_starts_the_back_off_afresh),
        cmocka_unit_test(removal_deletion_refusal_and_another_protocol_are_final),
        cmocka_unit_test(a_refused_command_is_not_the_reason_for_a_drop),
        cmocka_unit_test(one_who_was_locked_out_joins_when_the_lock_lifts),
        cmocka_unit_test(a_guest_waits_for_a_missing_room),
        cmocka_unit_test(a_host_makes_a_missing_room_once_with_its_old_key),
        cmocka_unit_test(the_maker_of_a_new_room_keeps_the_key_that_it_is_given),
        cmocka_unit_test(a_refused_key_is_tried_again_until_the_room_has_it_back),
        cmocka_unit_test(a_key_that_is_refused_five_times_is_wrong_until_the_next_socket),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
