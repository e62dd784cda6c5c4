#include "client/view/synth.h"
#include "tests/unit/client/support.h"

#define SECONDS 0.25 // of each listening

typedef struct {
    double peaks[2]; // left, right
    double pitch;    // Hz
} Heard;

static Heard listen(Synth *synth) {
    Heard heard = {0};
    float previous = 0;
    for (int i = 0; i < SECONDS * SAMPLE_RATE; i++) {
        float pair[2];
        synth_render(synth, pair, 1);
        heard.peaks[0] = fmax(heard.peaks[0], fabsf(pair[0]));
        heard.peaks[1] = fmax(heard.peaks[1], fabsf(pair[1]));
        heard.pitch += (previous < 0 && pair[0] >= 0) / SECONDS;
        previous = pair[0];
    }
    return heard;
}

static Heard strike(Vec2 place, double speed) {
    Synth synth = {0};
    synth_strike(&synth, place, speed);
    return listen(&synth);
}

TEST(pitch_and_side_follow_the_place_and_loudness_the_speed) {
    assert_near(strike((Vec2){0, -1}, 5).pitch, 220, 5);
    assert_near(strike((Vec2){0, 1}, 5).pitch, 1760, 5);
    Heard left = strike((Vec2){-1, 0}, 4);
    assert_true(left.peaks[0] > 3 * left.peaks[1]);
    assert_near(strike((Vec2){-1, 0}, 2).peaks[0] / left.peaks[0], 0.5, 0.01);
    assert_near(strike((Vec2){0, -1}, 0.1).peaks[0], 0, 0);
}

TEST(a_hail_of_impacts_never_clips_and_dies_away) {
    Synth synth = {0};
    for (int i = 0; i < 1000; i++) {
        synth_strike(&synth, (Vec2){0, -1}, 60);
    }
    double peak = listen(&synth).peaks[0];
    assert_true(peak > 0.5 && peak < 1);
    for (int i = 0; i < 4; i++) {
        listen(&synth);
    }
    assert_near(listen(&synth).peaks[0], 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pitch_and_side_follow_the_place_and_loudness_the_speed),
        cmocka_unit_test(a_hail_of_impacts_never_clips_and_dies_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
