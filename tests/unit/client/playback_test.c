#include <stdlib.h>

#include "client/view/picture.h"
#include "client/view/playback.h"
#include "client/view/trails.h"
#include "common/base/random.h"
#include "tests/unit/client/support.h"

#define FRAME_PERIOD (1.0 / 30)

// Plays 20 s of a ball that moves at 1 m/s, and checks the speed of each displayed frame once the
// buffer has settled.
static void check_smoothness(double display_rate, double delay, double jitter, double tolerance) {
    Playback playback = {0};
    Picture picture = {0};
    Random random = {1};
    int sent = 0;
    double arrival = delay;
    double last_x = 0;
    for (int shown = 0; shown < 20 * display_rate; shown++) {
        double now = shown / display_rate;
        while (arrival <= now) {
            Snapshot *frame = allocate(1, sizeof *frame);
            double time = sent++ * FRAME_PERIOD;
            *frame = (Snapshot){.shape = {.sides = 7, .radius = 50},
                                .time = time,
                                .clock = 77 + time,
                                .balls = duplicate(&(BallState){.x = time}, 1, sizeof(BallState)),
                                .ball_count = 1};
            playback_push(&playback, frame, arrival, false);
            arrival = fmax(arrival,
                           sent * FRAME_PERIOD + delay + random_between(&random, -jitter, jitter));
        }
        Moment moment;
        if (playback_advance(&playback, now, &moment)) {
            picture_blend(&picture, moment.from, moment.to, moment.share);
            double x = picture.world.balls[0].x;
            if (now > 4) {
                assert_near((x - last_x) * display_rate, 1, tolerance);
                assert_true(now - x < delay + jitter + FRAME_PERIOD + 0.01);
            }
            last_x = x;
        }
    }
    assert_near(last_x, 20 - delay, 0.1);
    picture_free(&picture);
    playback_clear(&playback);
}

TEST(the_speed_is_the_same_and_steady_at_60_and_144_hz) {
    check_smoothness(60, 0.001, 0, 1e-6);
    check_smoothness(144, 0.001, 0, 1e-6);
}

TEST(the_picture_stays_smooth_under_delay_and_jitter) {
    check_smoothness(60, 0.15, 0.03, 0.02);
    check_smoothness(144, 0.15, 0.03, 0.02);
}

TEST(a_soft_wall_bends_outward_between_fixed_vertices) {
    Snapshot world = {.shape = {.sides = 4, .radius = M_SQRT2}, .angle = -PI / 4, .bend_count = 28};
    world.bend[3] = 0.25;
    Vec2 points[WALL_POINTS];
    trace_wall(&world, 0, 0, points);
    for (int i = 0; i < WALL_POINTS; i++) {
        assert_near(points[i].x, i == 4 ? 1.25 : 1, 1e-12);
        assert_near(points[i].y, i / 4.0 - 1, 1e-12);
    }
}

TEST(a_ball_that_rides_the_walls_leaves_a_trail_only_in_the_still_frame) {
    Trails *trails = allocate(1, sizeof *trails);
    BallState ball;
    Snapshot world = {.shape = {.sides = 7, .radius = 3}, .balls = &ball, .ball_count = 1};
    for (int tick = 0; tick < 200; tick++) {
        world.time = world.angle = tick * TICK_SECONDS;
        ball = (BallState){.x = 2 * cos(world.angle), .y = 2 * sin(world.angle)};
        trails_record(trails, &world);
    }
    for (int rotating = 0; rotating < 2; rotating++) {
        Camera camera = camera_frame((Box){0, 0, 600, 600}, &world, rotating);
        Vec2 points[MAX_TRAIL_LENGTH + 1];
        int count = trails_trace(trails, 0, &world, &camera, rotating, points);
        double span = vec2_length(vec2_sub(points[0], points[count - 1])) / camera.scale;
        assert_near(span, rotating ? 0 : 4 * sin((MAX_TRAIL_LENGTH - 1) * TICK_SECONDS / 2), 1e-9);
    }
    world.epoch++;
    trails_record(trails, &world);
    assert_int_equal(trails->taken, 1);
    free(trails);
}

TEST(the_trails_of_any_crowd_fit_their_budget) {
    Trails *trails = allocate(1, sizeof *trails);
    Snapshot world = {.balls = allocate(MAX_BALLS, sizeof(BallState))};
    for (world.ball_count = 1; world.ball_count <= MAX_BALLS; world.ball_count++) {
        trails_record(trails, &world);
        assert_in_range(trails->count, 1, MAX_TRAILS);
        assert_in_range(trails->count * trails->length, 1, TRAIL_POINTS);
        assert_in_range((trails->count - 1) * trails->stride, 0, world.ball_count - 1);
    }
    free(world.balls);
    free(trails);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_speed_is_the_same_and_steady_at_60_and_144_hz),
        cmocka_unit_test(the_picture_stays_smooth_under_delay_and_jitter),
        cmocka_unit_test(a_soft_wall_bends_outward_between_fixed_vertices),
        cmocka_unit_test(a_ball_that_rides_the_walls_leaves_a_trail_only_in_the_still_frame),
        cmocka_unit_test(the_trails_of_any_crowd_fit_their_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
