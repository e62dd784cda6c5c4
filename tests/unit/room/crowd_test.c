// What a crowd costs, and how it shares.
#include "tests/unit/room/fixture.h"

#include "common/base/random.h"

#define KICK "'type':'kick','ball':1,'impulse':[0,0.1]"

ROOM_TEST(a_flood_of_kicks_is_cut_off_and_everyone_elses_all_count) {
    must(host, "'type':'load','scene':{'gravity':0,'start':[{}]}");
    PeerId flooder = arrive_as_controller(rehearsal);
    pass_time(rehearsal, 1.001);
    for (int i = 0; i < 1000; i++) {
        assert_answer(i < 120 ? "ok" : "rate_limited", flooder, KICK);
    }
    for (int i = 0; i < 10; i++) {
        must(arrive_as_controller(rehearsal), "'type':'kick','ball':1,'impulse':[0.5,0]");
    }
    pass_time(rehearsal, 2 * TICK_SECONDS);
    assert_near(number(host, "frame.balls.0.2"), 5, 0.001);
    assert_near(number(host, "frame.balls.0.3"), 12, 0.001);
}

ROOM_TEST(guests_share_one_budget_for_pulls_and_a_host_has_none) {
    for (int i = 0; i < 6; i++) {
        assert_answer(i < 4 ? "ok" : "rate_limited", arrive_as_controller(rehearsal),
                      "'type':'pull','x':0,'y':1,'strength':-10");
        must(host, "'type':'pull','x':0,'y':1,'strength':10");
    }
    pass_time(rehearsal, 0.3);
    must(host + 1, "'type':'pull','x':0,'y':1,'strength':10");
}

ROOM_TEST(what_a_viewer_hears_of_players_does_not_grow_with_the_crowd) {
    PeerId viewer = arrive(rehearsal, (Watch){.notices = NOTICES_NORMAL});
    must(host, "'type':'watch','notices':'full'");
    size_t before = rehearsal->inboxes[viewer].bytes;
    for (int i = 0; i < 1000; i++) {
        arrive_as_controller(rehearsal);
        pass_time(rehearsal, 0.002);
    }
    pass_time(rehearsal, 0.5);
    assert_near(number(viewer, "players.count"), 1000, 0);
    assert_in_range(rehearsal->inboxes[viewer].bytes - before, 1, 6 * 2000);
    assert_int_equal(cJSON_GetArraySize(heard(rehearsal, host, "players.list")), 1000);
}

ROOM_TEST(a_controller_takes_under_a_kilobyte_a_second_in_a_match_and_a_demo) {
    const char *const modes[] = {"match", "demo"};
    PeerId phone = arrive_as_controller(rehearsal);
    for (int mode = 0; mode < 2; mode++) {
        size_t before = rehearsal->inboxes[phone].bytes;
        must(host, "'type':'mode','mode':'%s'", modes[mode]);
        for (int i = 0; i < 30; i++) {
            arrive_as_controller(rehearsal);
            say(rehearsal, phone, KICK);
            pass_time(rehearsal, 1.0 / 3);
        }
        assert_in_range(rehearsal->inboxes[phone].bytes - before, 1, 10 * 1000);
    }
    assert_int_equal(rehearsal->inboxes[phone].frames, 0);
}

ROOM_TEST(a_packed_frame_keeps_its_size_under_the_busiest_tick) {
    must(host, "'type':'watch','frames':'packed','stats':true");
    must(host, "'type':'set','values':{'balls':500,'sides':32,'wall_softness':0.5}");
    rehearsal->largest_frame = 0;
    for (int i = 0; i < 40; i++) {
        must(arrive_as_controller(rehearsal), "'type':'hello','name':'%s'",
             "😀😀😀😀😀😀😀😀😀😀😀😀😀😀😀😀😀😀😀😀😀😀😀😀");
    }
    for (int round = 0; round < 10; round++) {
        for (int i = 1; i <= 40; i++) {
            must(host + i, "'type':'kick','ball':%d,'impulse':[-12.34,-23.45]", 10 * i);
        }
        pass_time(rehearsal, 0.1);
    }
    assert_in_range(rehearsal->largest_frame, 6 * 500, 6 * 500 + 1500);
}

static void assert_shared_evenly(Rehearsal *rehearsal, const bool *here, int balls) {
    int owners[64] = {0};
    for (int peer = 0; peer < rehearsal->peers; peer++) {
        if (here[peer]) {
            int ball = (int)number(peer, "you.ball");
            assert_in_range(ball, 1, balls);
            owners[ball]++;
        }
    }
    for (int a = 1; a <= balls; a++) {
        for (int b = 1; b <= balls; b++) {
            assert_true(owners[a] - owners[b] <= 1);
        }
    }
}

ROOM_TEST(controllers_share_the_balls_evenly_as_people_and_balls_come_and_go) {
    Random random = {3};
    bool here[MAX_SEATS] = {false};
    int balls = 20;
    for (int round = 0; round < 400; round++) {
        int dice = random_below(&random, 10);
        int someone = random_below(&random, rehearsal->peers);
        if (dice == 0) {
            balls = 1 + random_below(&random, 40);
            must(host, "'type':'set','values':{'balls':%d}", balls);
        } else if (dice < 5 && here[someone]) {
            depart(rehearsal, someone);
            here[someone] = false;
        } else {
            double kept = number(someone, "you.ball");
            here[arrive_as_controller(rehearsal)] = true;
            assert_true(!here[someone] || number(someone, "you.ball") == kept);
        }
        assert_shared_evenly(rehearsal, here, balls);
    }
}

ROOM_TEST(a_player_can_be_resumed_for_ten_minutes) {
    must(host, "'type':'pause'");
    PeerId player = arrive_as_controller(rehearsal);
    double id = number(player, "you.id");
    const char *token = heard_text(rehearsal, player, "welcome.you.resume");
    for (int minutes = 9; minutes <= 11; minutes += 2) {
        depart(rehearsal, player);
        pass_time(rehearsal, 60 * minutes);
        player = arrive(rehearsal, watch_default());
        must(player, "'type':'hello','resume':'%s'", token);
        assert_int_equal(number(player, "you.id") == id, minutes < 10);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flood_of_kicks_is_cut_off_and_everyone_elses_all_count),
        cmocka_unit_test(guests_share_one_budget_for_pulls_and_a_host_has_none),
        cmocka_unit_test(what_a_viewer_hears_of_players_does_not_grow_with_the_crowd),
        cmocka_unit_test(a_controller_takes_under_a_kilobyte_a_second_in_a_match_and_a_demo),
        cmocka_unit_test(a_packed_frame_keeps_its_size_under_the_busiest_tick),
        cmocka_unit_test(controllers_share_the_balls_evenly_as_people_and_balls_come_and_go),
        cmocka_unit_test(a_player_can_be_resumed_for_ten_minutes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
