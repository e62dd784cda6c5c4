// The SDL client's own time for a displayed frame: decoding, interpolating and issuing draws. It
// plays a real world's frames at 30 Hz on a 60 Hz display, and leaves out only presenting.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/ui/draw.h"
#include "common/base/cli.h"
#include "common/base/clock.h"
#include "common/base/memory.h"
#include "common/protocol/frame.h"
#include "server/sim/world.h"

#define SETTLING_TICKS 60
#define WARM_FRAMES 14 // fill the buffer and the trails, and are not drawn, but for the last
#define TIMED_FRAMES 15
#define FRAME_COUNT (WARM_FRAMES + TIMED_FRAMES)
#define TICKS_A_FRAME 2

typedef struct {
    Buffer welcome;
    Buffer frames[FRAME_FORM_COUNT][FRAME_COUNT];
} Recording;

// Seconds, for each of the displayed frames that also decode one: the slower half.
typedef struct {
    double decoding[TIMED_FRAMES], blending[TIMED_FRAMES], drawing[TIMED_FRAMES];
    double total[TIMED_FRAMES];
} Timings;

static void record_frame(World *world, int64_t tick, Encoding encoding, Buffer *text) {
    Frame frame = {.tick = tick,
                   .time = world_time(world),
                   .angle = world_wall_angle(world),
                   .settings = world_settings(world),
                   .balls = world_balls(world)};
    cJSON *head = frame_head(&frame, encoding);
    Ledger ledger = world_ledger(world);
    Diagnostics diagnostics = world_diagnostics(world);
    frame_add_stats(head, &ledger, &diagnostics);
    json_add(head, "clock", json_exact(1000 * frame.time));
    Buffer body = {0};
    frame_write_body(&frame, encoding, &body);
    frame_finish(head, &body, text);
    buffer_free(&body);
}

static void record(int balls, Recording *recording) {
    Scene scene = scene_default();
    scene.settings.balls = balls;
    World *world = world_create(&scene, &(Error){0});
    cJSON *welcome = json_message("welcome");
    add_scene_members(welcome, &scene.settings, world_ball_radius(world));
    json_finish(welcome, &recording->welcome);
    for (int tick = -SETTLING_TICKS; tick < TICKS_A_FRAME * FRAME_COUNT; tick++) {
        world_step(world);
        if (tick >= 0 && tick % TICKS_A_FRAME == 0) {
            int index = tick / TICKS_A_FRAME;
            record_frame(world, tick, ENCODING_PLAIN, &recording->frames[FRAMES_PLAIN][index]);
            record_frame(world, tick, ENCODING_PACKED, &recording->frames[FRAMES_PACKED][index]);
        }
    }
    world_destroy(world);
}

static void deliver(Viewer *viewer, const Buffer *text, double now) {
    Delivery delivery = {.arrival = now};
    Error error;
    if (!message_read(text->text, text->length, &delivery.message, &error)) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
    viewer_receive(viewer, &delivery);
}

static Timings play(const Recording *recording, Viewer *viewer, Painter *painter, Screen screen) {
    Timings timings = {0};
    deliver(viewer, &recording->welcome, 0);
    const Buffer *frames = recording->frames[viewer_watch(viewer).frames];
    for (int i = 0; i < FRAME_COUNT; i++) {
        double now = i * TICKS_A_FRAME * TICK_SECONDS;
        double start = clock_now();
        deliver(viewer, &frames[i], now);
        double decoded = clock_now();
        viewer_advance(viewer, screen, now);
        double blended = clock_now();
        int timed = i - WARM_FRAMES;
        if (timed >= -1) {
            draw_viewer(painter, viewer);
        }
        if (timed >= 0) {
            timings.drawing[timed] = clock_now() - blended;
            timings.decoding[timed] = decoded - start;
            timings.blending[timed] = blended - decoded;
            timings.total[timed] = blended - start + timings.drawing[timed];
        }
        SDL_RenderPresent(painter->canvas.renderer);
        viewer_advance(viewer, screen, now + TICK_SECONDS);
    }
    return timings;
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median_ms(double seconds[TIMED_FRAMES]) {
    qsort(seconds, TIMED_FRAMES, sizeof *seconds, compare);
    return 1000 * seconds[TIMED_FRAMES / 2];
}

static void report(const Recording *recording, Painter *painter, Screen screen) {
    static const struct {
        const char *name;
        bool views[VIEW_COUNT];
    } CASES[] = {
        {"none"},
        {"trails", {[VIEW_TRAILS] = true}},
        {"arrows", {[VIEW_ARROWS] = true}},
        {"all", {true, true, true, true}},
    };
    puts("views   frames  decode   blend    draw   total   (median ms)");
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Viewer *viewer = allocate(1, sizeof *viewer);
        viewer->status.state = SESSION_ONLINE;
        memcpy(viewer->views, CASES[i].views, sizeof viewer->views);
        Timings timings = play(recording, viewer, painter, screen);
        printf("%-7s %-6s %7.2f %7.2f %7.2f %7.2f\n", CASES[i].name,
               viewer->picture.world.packed ? "packed" : "plain", median_ms(timings.decoding),
               median_ms(timings.blending), median_ms(timings.drawing), median_ms(timings.total));
        viewer_free(viewer);
        free(viewer);
    }
}

int main(int argc, char **argv) {
    int balls = 10000;
    int height = 1080;
    const CliOption options[] = {
        {"balls", "N", "The world's size", .integer = &balls, .min = 1, .max = MAX_BALLS},
        {"height", "N", "Of the 16:9 window", .integer = &height, .min = 360, .max = 4320},
        {0},
    };
    const Cli cli = {"bench-client", "[OPTIONS]", "Times the SDL client's drawing.", options};
    cli_parse(&cli, argc, argv);

    Vec2 size = {round(height * 16 / 9.0), height};
    SDL_Init(SDL_INIT_VIDEO);
    SDL_Window *window = SDL_CreateWindow("bench-client", 0, 0, (int)size.x, height, 0);
    SDL_Renderer *renderer = SDL_CreateRenderer(window, -1, 0);
    Error error;
    refuse(&error, ERROR_IO, "%s", SDL_GetError());
    Painter *painter = renderer ? painter_create(renderer, &error) : NULL;
    if (!painter) {
        cli_fail(&cli, "%s", error.message);
    }
    static Recording recording;
    record(balls, &recording);
    report(&recording, painter, screen_measure(size, size));
    painter_destroy(painter);
    SDL_Quit();
    return EXIT_SUCCESS;
}
