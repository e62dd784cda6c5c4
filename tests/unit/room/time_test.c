// How a room keeps time: ticks, frame rates, slow motion, overload and demo mode.
#include "tests/unit/room/fixture.h"

#include "common/scene/parameters.h"

ROOM_TEST(each_viewer_gets_the_rate_it_asked_for) {
    const int rates[] = {0, 1, 7, 24, 30, 45, 60};
    for (int i = 0; i < 7; i++) {
        arrive(rehearsal, (Watch){.rate = rates[i]});
    }
    pass_time(rehearsal, 10.001);
    assert_int_equal(room_status(rehearsal->room).tick, 600);
    assert_int_equal(rehearsal->inboxes[host + 1].frames, 0);
    for (int i = 1; i < 7; i++) {
        assert_near(rehearsal->inboxes[host + 1 + i].frames - 1, 10 * rates[i], 1);
    }
}

ROOM_TEST(slow_motion_takes_fewer_ticks_of_the_same_length) {
    must(host, "'type':'speed','speed':0.25");
    pass_time(rehearsal, 4.001);
    assert_near(number(host, "frame.tick"), 60, 0);
    assert_near(number(host, "frame.time"), 1, 1e-6);
    assert_near(number(host, "frame.clock"), 4000, 0.1);
}

ROOM_TEST(a_room_that_cannot_keep_up_says_so_and_builds_no_backlog) {
    for (int i = 0; i < 100; i++) {
        rehearsal->now += 4 * TICK_SECONDS;
        room_advance(rehearsal->room, rehearsal->now);
    }
    assert_near(number(host, "frame.tick"), 100, 0);
    assert_near(number(host, "frame.lag"), 0.25, 0.02);

    pass_time(rehearsal, 3);
    assert_near(number(host, "frame.tick"), 100 + 180 + 6, 2);
    assert_null(heard(rehearsal, host, "frame.lag"));
}

ROOM_TEST(an_empty_room_stands_still) {
    pass_time(rehearsal, 1.001);
    depart(rehearsal, host);
    assert_true(isinf(room_advance(rehearsal->room, rehearsal->now)));
    pass_time(rehearsal, 100);
    PeerId guest = arrive(rehearsal, watch_default());
    assert_near(number(guest, "frame.tick"), 60, 0);
}

ROOM_TEST(demo_mode_plays_with_the_settings_and_a_hosts_touch_restores_them) {
    PeerId guest = arrive(rehearsal, watch_default());
    must(host, "'type':'set','values':{'spin':0.7,'gravity_angle':0.1,'sides':9}");
    cJSON *before = cJSON_Duplicate(heard(rehearsal, host, "scene.scene"), true);
    must(host, "'type':'mode','mode':'demo'");
    pass_time(rehearsal, 2.03);
    assert_true(number(guest, "scene.scene.spin") < -1);
    assert_true(number(guest, "scene.scene.gravity_angle") > 0.5);
    assert_heard(guest, "frame.pulls.0.name", "Demo");
    pass_time(rehearsal, 5);
    assert_near(number(guest, "scene.scene.sides"), 5, 0);

    must(guest, "'type':'kick','ball':1,'impulse':[0,1]");
    assert_heard(guest, "scene.mode", "demo");
    must(host, "'type':'kick','ball':1,'impulse':[0,1]");
    assert_heard(guest, "scene.mode", "free");
    assert_true(cJSON_Compare(heard(rehearsal, guest, "scene.scene"), before, true));
    cJSON_Delete(before);
}

ROOM_TEST(a_slider_ends_demo_mode_and_changes_only_its_own_setting) {
    must(host, "'type':'mode','mode':'demo'");
    pass_time(rehearsal, 7);
    assert_answer("out_of_range", host, "'type':'set','values':{'ball_radius':2}");
    assert_heard(host, "scene.mode", "demo");
    must(host, "'type':'set','values':{'gravity':3}");
    assert_heard(host, "scene.mode", "free");
    assert_near(number(host, "scene.scene.gravity"), 3, 0);
    assert_near(number(host, "scene.scene.sides"), 7, 0);
    assert_near(number(host, "scene.scene.spin"), TURN / 5, 0);
}

#define TIGHT "'type':'load','scene':{'sides':3,'ball_radius':0.6,"

ROOM_TEST(demo_mode_keeps_a_shape_that_only_the_scenes_own_start_fits) {
    assert_answer("out_of_range", host, TIGHT "'balls':4}");
    must(host, TIGHT "'start':[{},{'y':1.3},{'x':1.13,'y':-0.65},{'x':-1.13,'y':-0.65}]}");
    must(host, "'type':'mode','mode':'demo'");
    pass_time(rehearsal, 7);
    must(host, "'type':'mode','mode':'free'");
    assert_near(number(host, "scene.scene.sides"), 3, 0);
    assert_near(number(host, "scene.scene.spin"), TURN / 5, 0);
}

ROOM_TEST(a_room_is_saved_as_it_is_outside_demo_mode_and_matches) {
    const char *const modes[] = {"demo", "match"};
    Settings own = scene_default().settings;
    own.sides = 3;
    must(host, "'type':'set','values':{'sides':3}");
    for (int i = 0; i < 2; i++) {
        must(host, "'type':'mode','mode':'%s'", modes[i]);
        pass_time(rehearsal, 7);
        SavedRoom saved = room_save(rehearsal->room);
        assert_true(settings_equal(&saved.world.settings, &own));
        Scene as_saved = {own, saved.world.balls};
        as_saved.settings.angle = saved.world.wall_angle;
        assert_true(world_check_scene(&as_saved, &(Error){0})); // so no ball is in a wall
        saved_room_free(&saved);
    }
}

ROOM_TEST(an_idle_room_drifts_into_demo_mode_until_anyone_kicks) {
    PeerId guest = arrive(rehearsal, watch_default());
    must(host, "'type':'rules','idle_demo':10");
    pass_time(rehearsal, 9);
    must(guest, "'type':'kick','ball':1,'impulse':[0,1]");
    pass_time(rehearsal, 9);
    assert_heard(guest, "scene.mode", "free");
    pass_time(rehearsal, 2);
    assert_heard(guest, "scene.mode", "demo");
    must(guest, "'type':'kick','ball':1,'impulse':[0,1]");
    assert_heard(guest, "scene.mode", "free");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_viewer_gets_the_rate_it_asked_for),
        cmocka_unit_test(slow_motion_takes_fewer_ticks_of_the_same_length),
        cmocka_unit_test(a_room_that_cannot_keep_up_says_so_and_builds_no_backlog),
        cmocka_unit_test(an_empty_room_stands_still),
        cmocka_unit_test(demo_mode_plays_with_the_settings_and_a_hosts_touch_restores_them),
        cmocka_unit_test(a_slider_ends_demo_mode_and_changes_only_its_own_setting),
        cmocka_unit_test(demo_mode_keeps_a_shape_that_only_the_scenes_own_start_fits),
        cmocka_unit_test(a_room_is_saved_as_it_is_outside_demo_mode_and_matches),
        cmocka_unit_test(an_idle_room_drifts_into_demo_mode_until_anyone_kicks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
