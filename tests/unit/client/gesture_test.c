#include "client/net/commands.h"
#include "client/view/gesture.h"
#include "client/view/picture.h"
#include "server/room/commands.h"
#include "tests/unit/client/support.h"

static const Box WINDOW = {0, 0, 1280, 720};

typedef struct {
    BallState balls[3];
    Snapshot world;
    Camera camera;
} Table;

static void lay_table(Table *table, double ball_radius) {
    *table = (Table){.balls = {{0}, {.x = 1, .y = 1}, {.y = -2.4}}};
    table->world = (Snapshot){.shape = {.sides = 7, .radius = 3, .ball_radius = ball_radius},
                              .balls = table->balls,
                              .ball_count = 3};
    table->camera = camera_frame(WINDOW, &table->world, false);
}

static Gesture press(const Table *table, Vec2 point) {
    Vec2 pixel = camera_to_screen(&table->camera, point);
    return gesture_press(&table->world, &table->camera, pixel, 1, false);
}

static void assert_kick(const Table *table, Gesture gesture, Vec2 drag, Vec2 expected) {
    Vec2 impulse;
    gesture_move(&gesture, vec2_add(gesture.pressed, drag));
    assert_true(gesture_impulse(&gesture, &table->world, &table->camera, &impulse));
    assert_near(impulse.x, expected.x, 1e-9);
    assert_near(impulse.y, expected.y, 1e-9);
}

TEST(a_drag_kicks_the_opposite_way_up_to_the_limit) {
    Table table;
    lay_table(&table, 0.18);
    Gesture gesture = press(&table, (Vec2){0, 0});
    assert_kick(&table, gesture, (Vec2){-90, 0}, (Vec2){5, 0});
    assert_kick(&table, gesture, (Vec2){0, 360}, (Vec2){0, 40});
    assert_kick(&table, gesture, (Vec2){3000, -4000}, (Vec2){-24, -32});
}

TEST(a_ball_near_the_edge_needs_less_room_for_a_full_kick) {
    Table table;
    lay_table(&table, 0.18);
    assert_kick(&table, press(&table, (Vec2){0, -2.4}), (Vec2){0, 120}, (Vec2){0, 40});
}

TEST(the_hardest_kick_in_any_direction_is_within_the_servers_limit) {
    for (int degree = 0; degree < 360; degree++) {
        cJSON *kick = make_kick(0, vec2_scale(direction_of(degree * TURN / 360), MAX_KICK));
        Buffer text = {0};
        json_finish(kick, &text);
        cJSON *json = cJSON_Parse(text.text);
        Command command = {.values = scene_default().settings};
        assert_true(command_read_type(json, &command, &(Error){0}));
        assert_true(command_read(json, false, &command, &(Error){0}));
        assert_near(vec2_length(command.impulse), MAX_KICK, 1e-3);
        cJSON_Delete(json);
        buffer_free(&text);
    }
}

TEST(a_tap_hops_against_gravity_and_dragging_back_calls_a_kick_off) {
    Table table;
    lay_table(&table, 0.18);
    Gesture gesture = press(&table, (Vec2){0, 0});
    assert_kick(&table, gesture, (Vec2){3, -2}, (Vec2){0, HOP_IMPULSE});
    table.world.shape.gravity_angle = PI / 2;
    assert_kick(&table, gesture, (Vec2){0, 0}, (Vec2){-HOP_IMPULSE, 0});

    gesture_move(&gesture, (Vec2){0, 0});
    gesture_move(&gesture, gesture.pressed);
    assert_false(gesture_impulse(&gesture, &table.world, &table.camera, &(Vec2){0}));
}

TEST(a_near_miss_takes_the_nearest_ball_which_stays_the_target) {
    Table table;
    lay_table(&table, 0.18);
    assert_int_equal(press(&table, (Vec2){1.5, 1}).kind, GESTURE_PULL);
    Gesture gesture = press(&table, (Vec2){1.35, 1});
    table.balls[0] = table.balls[1];
    table.balls[1].x = -2;
    gesture_follow(&gesture, &table.world);
    assert_int_equal(gesture.kind, GESTURE_AIM);
    assert_int_equal(gesture.ball, 1);

    table.world.ball_count = 1;
    gesture_follow(&gesture, &table.world);
    assert_int_equal(gesture.kind, GESTURE_NONE);
}

TEST(the_pointer_hits_the_ball_under_it_at_any_pixel_ratio_and_either_way_up) {
    static const double RATIOS[] = {1, 1.25, 2, 2.625};
    static const Vec2 SIZES[] = {{1280, 720}, {411, 731}};
    Table table;
    lay_table(&table, 0.02);
    table.balls[0] = (BallState){.x = 1.04, .y = 1}; // touching the one that is aimed at
    for (size_t i = 0; i < COUNT_OF(RATIOS) * COUNT_OF(SIZES); i++) {
        Vec2 points = SIZES[i % 2];
        double ratio = RATIOS[i / 2];
        Screen screen =
            screen_measure(points, (Vec2){round(points.x * ratio), round(points.y * ratio)});
        Camera camera =
            camera_frame((Box){0, 0, screen.pixels.x, screen.pixels.y}, &table.world, false);
        double points_a_metre = 0.93 * fmin(points.x, points.y) / 6;
        assert_near(camera.scale, points_a_metre * ratio, 0.1);
        Vec2 pointer = screen_locate(&screen, (int)(points.x / 2 + points_a_metre),
                                     (int)(points.y / 2 - points_a_metre));
        assert_int_equal(ball_near(&table.world, &camera, pointer, ratio), 1);
    }
}

TEST(in_the_rotating_frame_a_kick_goes_where_it_points_on_the_screen) {
    Table table;
    lay_table(&table, 0.18);
    table.world.angle = PI / 2;
    table.camera = camera_frame(WINDOW, &table.world, true);
    assert_kick(&table, press(&table, (Vec2){0, 0}), (Vec2){-90, 0}, (Vec2){0, 5});
}

TEST(a_held_pull_has_one_rate_on_any_display_and_stays_in_range) {
    static const int RATES[] = {24, 60, 144};
    Table table;
    lay_table(&table, 0.18);
    for (size_t i = 0; i < COUNT_OF(RATES); i++) {
        Gesture gesture = press(&table, (Vec2){30, 40});
        Vec2 point = {0};
        int pulls = 0;
        for (int frame = 0; frame < 10 * RATES[i]; frame++) {
            double now = 5 + (double)frame / RATES[i];
            pulls += gesture_pull_due(&gesture, &table.world, &table.camera, now, &point);
        }
        assert_in_range(pulls, 100, 101);
        assert_near(vec2_length(point), 5.95, 0.05);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_drag_kicks_the_opposite_way_up_to_the_limit),
        cmocka_unit_test(a_ball_near_the_edge_needs_less_room_for_a_full_kick),
        cmocka_unit_test(the_hardest_kick_in_any_direction_is_within_the_servers_limit),
        cmocka_unit_test(a_tap_hops_against_gravity_and_dragging_back_calls_a_kick_off),
        cmocka_unit_test(a_near_miss_takes_the_nearest_ball_which_stays_the_target),
        cmocka_unit_test(the_pointer_hits_the_ball_under_it_at_any_pixel_ratio_and_either_way_up),
        cmocka_unit_test(in_the_rotating_frame_a_kick_goes_where_it_points_on_the_screen),
        cmocka_unit_test(a_held_pull_has_one_rate_on_any_display_and_stays_in_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
