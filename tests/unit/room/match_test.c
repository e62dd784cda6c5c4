#include "tests/unit/room/fixture.h"

#include "tests/unit/room/bots.h"

static void start_play(Rehearsal *rehearsal, PeerId host, int players) {
    for (int i = 0; i < players; i++) {
        arrive_as_controller(rehearsal);
    }
    must(host, "'type':'mode','mode':'match','seconds':30");
    pass_time(rehearsal, 3.001);
    assert_heard(host, "match.phase", "playing");
}

// Kicks the ball that is nearest to a wall at where that wall will be in `lead` seconds.
static void shoot(Rehearsal *rehearsal, PeerId host, PeerId player, int wall, double speed,
                  double lead) {
    double angle = number(host, "frame.angle") + lead * number(host, "scene.scene.spin") +
                   (wall + 0.5) * TURN / number(host, "scene.scene.sides");
    Vec2 way = {cos(angle), sin(angle)};
    int nearest = 0;
    int ball = 1;
    double best = -INFINITY;
    for (const cJSON *state = heard(rehearsal, host, "frame.balls.0"); state; state = state->next) {
        double reach =
            vec2_dot(way, (Vec2){state->child->valuedouble, state->child->next->valuedouble});
        nearest = reach > best ? ball : nearest;
        best = fmax(best, reach);
        ball++;
    }
    must(player, "'type':'kick','ball':%d,'impulse':[%f,%f]", nearest, speed * way.x,
         speed * way.y);
}

ROOM_TEST(a_match_runs_from_countdown_to_result_and_again) {
    PeerId circle = arrive_as_controller(rehearsal);
    PeerId triangle = arrive_as_controller(rehearsal);
    must(host, "'type':'speed','speed':1"); // a second change in one tick, so the scene is owed
    must(host, "'type':'mode','mode':'match','seconds':5");
    assert_heard(circle, "scene.mode", "match");
    assert_heard(circle, "match.phase", "countdown");
    assert_answer("wrong_state", circle, "'type':'kick','ball':1,'impulse':[0,9]");
    pass_time(rehearsal, 3.001);
    shoot(rehearsal, host, triangle, 0, 15, 0.15);
    pass_time(rehearsal, 5);

    assert_heard(circle, "match.phase", "result");
    assert_near(number(circle, "match.teams.1.score"), 1, 0);
    assert_near(number(circle, "match.winner"), 1, 0);
    assert_near(number(circle, "match.top.0.id"), number(triangle, "you.id"), 0);
    assert_null(heard(rehearsal, circle, "match.top.1"));
    assert_answer("wrong_state", circle, "'type':'kick','ball':1,'impulse':[0,9]");

    must(host, "'type':'mode','mode':'match'");
    assert_heard(circle, "match.phase", "countdown");
    assert_near(number(circle, "match.teams.1.score"), 0, 0);
    assert_near(number(triangle, "you.team"), 1, 0);
}

ROOM_TEST(neither_a_ball_that_rolls_in_nor_an_own_goal_scores) {
    start_play(rehearsal, host, 2);
    shoot(rehearsal, host, host + 1, 3, 3, 1.5);
    shoot(rehearsal, host, host + 1, 0, 15, 0.15);
    pass_time(rehearsal, 4);
    assert_near(number(host, "match.teams.0.score"), 0, 0);
    assert_near(number(host, "match.teams.1.score"), 0, 0);
}

ROOM_TEST(kicks_draw_on_a_budget_that_recharges_and_pulls_are_off) {
    start_play(rehearsal, host, 2);
    PeerId player = host + 1;
    must(player, "'type':'kick','ball':1,'impulse':[0,24]");
    must(player, "'type':'kick','ball':1,'impulse':[0,0.1]");
    assert_near(number(player, "ok.energy"), 1, 0.01);
    assert_answer("no_energy", player, "'type':'kick','ball':1,'impulse':[0,6]");
    pass_time(rehearsal, 1);
    must(player, "'type':'kick','ball':1,'impulse':[0,6]");
    assert_answer("no_energy", arrive_as_controller(rehearsal),
                  "'type':'kick','ball':1,'impulse':[0,6]");
    assert_answer("forbidden", player, "'type':'pull','x':0,'y':0,'strength':1");
}

ROOM_TEST(teams_stay_even_and_a_returning_player_keeps_their_side) {
    start_play(rehearsal, host, 8);
    depart(rehearsal, host + 2);
    pass_time(rehearsal, 1);
    PeerId back = arrive(rehearsal, watch_default());
    must(back, "'type':'hello','resume':'%s'",
         heard_text(rehearsal, host + 2, "welcome.you.resume"));
    assert_near(number(back, "you.id"), number(host + 2, "you.id"), 0);
    assert_near(number(back, "you.team"), 1, 0);

    for (int i = 1; i <= 7; i += 2) {
        depart(rehearsal, host + i);
    }
    pass_time(rehearsal, 4);
    assert_near(number(host, "match.teams.0.players"), 2, 0);
    assert_near(number(host, "match.teams.1.players"), 2, 0);
}

ROOM_TEST(after_a_match_the_rooms_own_world_is_back) {
    must(host, "'type':'set','values':{'sides':9,'balls':3}");
    must(host, "'type':'speed','speed':0.5");
    pass_time(rehearsal, 0.02);
    start_play(rehearsal, host, 2);
    assert_near(number(host, "scene.speed"), 1, 0);
    assert_answer("wrong_state", host, "'type':'set','values':{'spin':0}");
    must(host, "'type':'mode','mode':'free'");
    assert_near(number(host, "scene.speed"), 0.5, 0);
    assert_near(number(host, "scene.scene.sides"), 9, 0);
    assert_near(number(host, "scene.scene.balls"), 3, 0);
    assert_true(cJSON_IsNull(heard(rehearsal, host + 1, "you.team")));
}

TEST(aim_beats_chance_and_hammering_from_either_side) {
    const int crowds[] = {2, 20, 200};
    for (int i = 0; i < 3; i++) {
        int seconds = crowds[i] == 2 ? 120 : 15;
        Outcome chance = play_match(crowds[i], STYLE_AIM, STYLE_RANDOM, seconds, 1);
        assert_true(chance.scores[0] > 2 * chance.scores[1]);
        Outcome hammer = play_match(crowds[i], STYLE_HAMMER, STYLE_AIM, seconds, 2);
        assert_true(hammer.scores[1] > 2 * hammer.scores[0]);
    }
}

TEST(neither_side_has_an_edge) {
    Outcome outcome = play_match(20, STYLE_AIM, STYLE_AIM, 300, 3);
    int goals = outcome.scores[0] + outcome.scores[1];
    assert_true(goals > 400);
    assert_near(outcome.scores[0], outcome.scores[1], 3 * sqrt(goals));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_match_runs_from_countdown_to_result_and_again),
        cmocka_unit_test(neither_a_ball_that_rolls_in_nor_an_own_goal_scores),
        cmocka_unit_test(kicks_draw_on_a_budget_that_recharges_and_pulls_are_off),
        cmocka_unit_test(teams_stay_even_and_a_returning_player_keeps_their_side),
        cmocka_unit_test(after_a_match_the_rooms_own_world_is_back),
        cmocka_unit_test(aim_beats_chance_and_hammering_from_either_side),
        cmocka_unit_test(neither_side_has_an_edge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
