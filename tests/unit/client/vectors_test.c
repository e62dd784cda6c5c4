// The cases that the web viewer and the SDL client must both pass. Their times are in ms.
#include "client/view/picture.h"
#include "client/view/playback.h"
#include "tests/unit/client/support.h"

static double number(const cJSON *object, const char *name) {
    return cJSON_GetNumberValue(json_get(object, name));
}

static double number_at(const cJSON *array, int index) {
    return cJSON_GetNumberValue(cJSON_GetArrayItem(array, index));
}

static Message read_member(const cJSON *vector, const char *name) {
    char *text = cJSON_PrintUnformatted(json_get(vector, name));
    Message message = must_read(text);
    cJSON_free(text);
    return message;
}

static void check_each(const char *path, void (*check)(const cJSON *vector, double tolerance)) {
    cJSON *file = json_read_file(path, 1 << 20, &(Error){0});
    const cJSON *cases = json_get(file, "cases");
    assert_true(cJSON_GetArraySize(cases) > 0);
    const cJSON *vector;
    cJSON_ArrayForEach (vector, cases) {
        print_message("%s\n", cJSON_GetStringValue(json_get(vector, "name")));
        check(vector, number(file, "tolerance"));
    }
    cJSON_Delete(file);
}

static void check_world(const Snapshot *world, const cJSON *vector, double tolerance) {
    const cJSON *balls = json_get(vector, "balls");
    const cJSON *bend = json_get(vector, "bend");
    assert_int_equal(world->ball_count, cJSON_GetArraySize(balls));
    for (int i = 0; i < world->ball_count; i++) {
        const cJSON *ball = cJSON_GetArrayItem(balls, i);
        assert_near(world->balls[i].x, number_at(ball, 0), tolerance);
        assert_near(world->balls[i].y, number_at(ball, 1), tolerance);
        assert_near(remainder(world->balls[i].angle - number_at(ball, 2), TURN), 0, tolerance);
    }
    assert_int_equal(world->bend_count, cJSON_GetArraySize(bend));
    for (int i = 0; i < world->bend_count; i++) {
        assert_near(world->bend[i], number_at(bend, i), tolerance);
    }
}

static void check_decoding(const cJSON *vector, double tolerance) {
    Message message = read_member(vector, "frame");
    check_world(message.frame, vector, tolerance);
    message_free(&message);
}

static void check_blend(const cJSON *vector, double tolerance) {
    Message setting = read_member(vector, "setting");
    Message from = read_member(vector, "from");
    Message to = read_member(vector, "to");
    from.frame->shape = setting.scene->shape;
    Picture picture = {0};
    picture_blend(&picture, from.frame, to.frame, number(vector, "share"));
    assert_near(picture.world.angle, number(vector, "angle"), tolerance);
    check_world(&picture.world, vector, tolerance);
    picture_free(&picture);
    message_free(&setting);
    message_free(&from);
    message_free(&to);
}

static const struct {
    EventKind kind;
    const char *name;
} EVENT_LISTS[] = {{EVENT_IMPACT, "impacts"}, {EVENT_KICK, "kicks"}};

static void arrive(Playback *playback, const cJSON *step) {
    Snapshot *frame = allocate(1, sizeof *frame);
    frame->clock = number(step, "clock") / 1000;
    frame->tick = (int64_t)number(step, "tick");
    for (size_t list = 0; list < COUNT_OF(EVENT_LISTS); list++) {
        const cJSON *ticks = json_get(step, EVENT_LISTS[list].name);
        for (int i = 0; i < cJSON_GetArraySize(ticks); i++) {
            frame->events[frame->event_count++] =
                (Event){.kind = EVENT_LISTS[list].kind, .tick = (int64_t)number_at(ticks, i)};
        }
    }
    playback_push(playback, frame, number(step, "arrive") / 1000,
                  cJSON_IsTrue(json_get(step, "paused")));
}

static void show(Playback *playback, const cJSON *step, double tolerance) {
    Moment moment;
    assert_true(playback_advance(playback, number(step, "show") / 1000, &moment));
    assert_near(1000 * playback->playhead, number(step, "playhead"), tolerance);
    assert_near(moment.share, number(step, "share"), tolerance);
    assert_near(moment.from->tick, number(step, "from"), 0);
    assert_near(moment.to->tick, number(step, "to"), 0);
    for (size_t list = 0; list < COUNT_OF(EVENT_LISTS); list++) {
        const cJSON *ticks = json_get(step, EVENT_LISTS[list].name);
        int told = 0;
        for (int i = 0; i < moment.event_count; i++) {
            if (moment.events[i].kind == EVENT_LISTS[list].kind) {
                assert_near(moment.events[i].tick, number_at(ticks, told++), 0);
            }
        }
        assert_int_equal(told, cJSON_GetArraySize(ticks));
    }
}

static void check_playback(const cJSON *vector, double tolerance) {
    Playback playback = {0};
    const cJSON *steps = json_get(vector, "steps");
    const cJSON *step;
    cJSON_ArrayForEach (step, steps) {
        if (json_get(step, "arrive")) {
            arrive(&playback, step);
        } else {
            show(&playback, step, tolerance);
        }
    }
    playback_clear(&playback);
}

TEST(frames_decode_as_in_the_browser) {
    check_each("tests/vectors/decode.json", check_decoding);
}

TEST(frames_blend_as_in_the_browser) {
    check_each("tests/vectors/interpolate.json", check_blend);
}

TEST(the_playhead_moves_as_in_the_browser) {
    check_each("tests/vectors/playback.json", check_playback);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_decode_as_in_the_browser),
        cmocka_unit_test(frames_blend_as_in_the_browser),
        cmocka_unit_test(the_playhead_moves_as_in_the_browser),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
