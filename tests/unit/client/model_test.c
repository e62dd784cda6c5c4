#include <stdlib.h>

#include "client/view/viewer.h"
#include "tests/unit/client/support.h"

#define WELCOME "{'type':'welcome','you':{'id':1},'scene':{'sides':7,'radius':3,'balls':200}}"

static int set_up(void **state) {
    *state = allocate(1, sizeof(Viewer));
    return 0;
}

static int tear_down(void **state) {
    viewer_free(*state);
    free(*state);
    return 0;
}

static void hear(Viewer *viewer, int connection, double now, const char *text) {
    viewer_receive(viewer, &(Delivery){must_read(text), now, connection});
    viewer_advance(viewer, screen_measure((Vec2){640, 360}, (Vec2){640, 360}), now);
}

TEST(a_new_connection_may_have_an_earlier_clock) {
    Viewer *viewer = *state;
    hear(viewer, 1, 10, WELCOME);
    hear(viewer, 1, 10, "{'type':'frame','tick':900,'clock':9e6,'balls':[]}");
    hear(viewer, 2, 11, WELCOME);
    assert_int_equal(viewer->picture.world.tick, 900);
    hear(viewer, 2, 11, "{'type':'frame','tick':1,'clock':0,'balls':[]}");
    assert_int_equal(viewer->picture.world.tick, 1);
    assert_near(viewer->model.playback.playhead, 0, 0.05);
}

TEST(a_frame_keeps_the_scene_that_came_before_it) {
    Viewer *viewer = *state;
    hear(viewer, 1, 0, WELCOME);
    hear(viewer, 1, 0, "{'type':'frame','clock':0,'balls':[]}");
    hear(viewer, 1, 0.03, "{'type':'scene','scene':{'sides':3}}");
    hear(viewer, 1, 0.03, "{'type':'frame','clock':30,'balls':[]}");
    assert_int_equal(viewer->picture.world.shape.sides, 7);
    viewer_advance(viewer, viewer->screen, 0.1);
    assert_int_equal(viewer->picture.world.shape.sides, 3);
}

TEST(large_worlds_are_packed_unless_a_view_needs_velocities) {
    Viewer *viewer = *state;
    hear(viewer, 1, 0, WELCOME);
    assert_int_equal(viewer_watch(viewer).frames, FRAMES_PLAIN);
    hear(viewer, 1, 0, "{'type':'scene','scene':{'balls':201}}");
    for (View view = 0; view < VIEW_COUNT; view++) {
        viewer->views[view] = true;
        bool plain = view == VIEW_ARROWS || view == VIEW_ROTATING;
        assert_int_equal(viewer_watch(viewer).frames, plain ? FRAMES_PLAIN : FRAMES_PACKED);
        assert_int_equal(viewer_watch(viewer).stats, view == VIEW_DIAGNOSTICS);
        viewer->views[view] = false;
    }
}

TEST(our_own_kick_shows_at_once_and_not_again) {
    Viewer *viewer = *state;
    hear(viewer, 1, 5, WELCOME);
    viewer_show_own(viewer, (Event){.kind = EVENT_KICK, .ball = 0});
    hear(viewer, 1, 5.2,
         "{'type':'frame','balls':[],'kicks':[{'player':1,'ball':1},{'player':2,'ball':2}]}");
    assert_int_equal(viewer->effects.count, 2);
    assert_near(viewer->effects.items[0].born, 5, 0);
    viewer_advance(viewer, viewer->screen, 7);
    assert_int_equal(viewer->effects.count, 0);
}

TEST(a_storm_of_kicks_keeps_the_newest_effects) {
    Viewer *viewer = *state;
    for (int ball = 0; ball < 1000; ball++) {
        viewer_show_own(viewer, (Event){.kind = EVENT_KICK, .ball = ball});
    }
    assert_int_equal(viewer->effects.count, MAX_EFFECTS);
    assert_int_equal(viewer->effects.items[0].event.ball, 1000 - MAX_EFFECTS);
}

TEST(a_guest_is_told_what_the_rules_bar) {
    Viewer *viewer = *state;
    const Model *model = &viewer->model;
    hear(viewer, 1, 0, WELCOME);
    assert_non_null(model_bars_controls(model));
    assert_null(model_bars_pull(model));
    hear(viewer, 1, 0, "{'type':'scene','rules':{'guests':'kick'}}");
    assert_null(model_bars_kick(model));
    assert_non_null(model_bars_pull(model));
    hear(viewer, 1, 0, "{'type':'scene','rules':{'guests':'watch'}}");
    assert_non_null(model_bars_kick(model));
    hear(viewer, 1, 0, "{'type':'you','host':true}");
    assert_null(model_bars_controls(model));
    assert_null(model_bars_pull(model));
}

TEST(a_late_joiner_starts_empty_and_kicks_with_what_has_recharged) {
    Viewer *viewer = *state;
    Model *model = &viewer->model;
    hear(viewer, 1, 100, WELCOME);
    hear(viewer, 1, 100,
         "{'type':'match','phase':'playing','energy':{'max':30,'recharge':5,'least':4}}");
    assert_false(model_spend(model, (Vec2){1, 0}, 100.5));
    Vec2 kick = model_afford(model, (Vec2){0, 40}, 102);
    assert_near(kick.y, 9.9, 0.11);
    assert_true(model_spend(model, kick, 102));
    assert_near(model_energy(model, 102), 0.1, 0.11);

    hear(viewer, 1, 102, "{'type':'ok','id':1,'energy':20}");
    assert_near(model_energy(model, 103), 25, 1e-9);
    assert_near(model_energy(model, 200), 30, 0);
    hear(viewer, 1, 103, "{'type':'scene','mode':'match','paused':true}");
    assert_near(model_energy(model, 200), 25, 1e-9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_new_connection_may_have_an_earlier_clock, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_frame_keeps_the_scene_that_came_before_it, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(large_worlds_are_packed_unless_a_view_needs_velocities,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(our_own_kick_shows_at_once_and_not_again, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_storm_of_kicks_keeps_the_newest_effects, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_guest_is_told_what_the_rules_bar, set_up, tear_down),
        cmocka_unit_test_setup_teardown(
            a_late_joiner_starts_empty_and_kicks_with_what_has_recharged, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
