#include "client/view/trails.h"

#include "client/view/picture.h"

#define SAMPLE_PERIOD (0.9 * TICK_SECONDS) // every frame of a 60 Hz display, despite its jitter
#define LONGEST_STEP 0.5                   // s; a straight line over more would mislead

static void restart(Trails *trails, const Snapshot *world) {
    trails->stride = world->ball_count / (MAX_TRAILS + 1) + 1;
    trails->count = world->ball_count / trails->stride;
    trails->length = (int)fmin(TRAIL_POINTS / fmax(trails->count, 1), MAX_TRAIL_LENGTH);
    trails->taken = 0;
    trails->epoch = world->epoch;
    trails->ball_count = world->ball_count;
}

void trails_record(Trails *trails, const Snapshot *world) {
    double step = world->time - trails->time;
    if (trails->taken == 0 || world->epoch != trails->epoch ||
        world->ball_count != trails->ball_count || step < 0 || step > LONGEST_STEP) {
        restart(trails, world);
    } else if (step < SAMPLE_PERIOD) {
        return;
    }
    int slot = (int)(trails->taken++ % trails->length);
    trails->time = world->time;
    trails->wall_turns[slot] = direction_of(-world->angle);
    for (int i = 0; i < trails->count; i++) {
        trails->places[i * trails->length + slot] = ball_place(&world->balls[i * trails->stride]);
    }
}

int trails_trace(const Trails *trails, int trail, const Snapshot *world, const Camera *camera,
                 bool rotating, Vec2 points[MAX_TRAIL_LENGTH + 1]) {
    Vec2 wall_turn = direction_of(world->angle);
    int count = 0;
    int64_t oldest = trails->taken > trails->length ? trails->taken - trails->length : 0;
    for (int64_t sample = oldest; sample < trails->taken; sample++) {
        int slot = (int)(sample % trails->length);
        Vec2 place = trails->places[trail * trails->length + slot];
        if (rotating) {
            place = vec2_rotate(vec2_rotate(place, trails->wall_turns[slot]), wall_turn);
        }
        points[count++] = camera_to_screen(camera, place);
    }
    points[count++] = camera_to_screen(camera, ball_place(&world->balls[trail * trails->stride]));
    return count;
}
