#include "server/room/demo.h"

#include "common/base/memory.h"

enum {
    CHANGE_TICKS = TICKS_PER_SECOND / 10,
    PULSE_TICKS = 4 * TICKS_PER_SECOND,
    SHAPE_TICKS = 6 * TICKS_PER_SECOND,
};

#define EASE_IN_SECONDS 1.5
#define SPIN_SECONDS 14.0 // for a sweep there and back
#define SPIN_SWEEP 2.6    // rad/s
#define SWING_SECONDS 9.0
#define SWING 0.9 // rad
#define PULSE 5.5 // N·s

static const int SHAPES[] = {5, 8, 4, 6, 3, 12, 7};

static void pulse(World *world, ActionLog *actions, int64_t tick) {
    Action pull = {
        .kind = ACTION_PULL,
        .tick = tick,
        .by = {.id = 0, .name = "Demo", .color = "#ffffff"},
        .strength = PULSE,
    };
    world_pull(world, pull.vector, pull.strength);
    action_log_add(actions, &pull);
}

bool demo_drive(Demo *demo, World *world, ActionLog *actions, int64_t tick) {
    demo->ticks++;
    if (demo->ticks % PULSE_TICKS == PULSE_TICKS / 2) {
        pulse(world, actions, tick);
    }
    if (demo->ticks % CHANGE_TICKS != 0) {
        return false;
    }

    double seconds = (double)demo->ticks * TICK_SECONDS;
    Settings next = *world_settings(world);
    // Against the host's spin at first, so that the change is plain to see.
    double sweep =
        -copysign(fmin(SPIN_SWEEP, 0.9 * MAX_WALL_SPEED / next.radius), demo->before.spin);
    double eased = fmin(seconds / EASE_IN_SECONDS, 1);
    next.spin =
        (1 - eased) * demo->before.spin + eased * sweep * sin(TURN * seconds / SPIN_SECONDS);
    next.gravity_angle = demo->before.gravity_angle + SWING * sin(TURN * seconds / SWING_SECONDS);
    // Balls that fit only as their scene placed them could not be given their shape back.
    if (demo->ticks % SHAPE_TICKS == 0 && world_check_scene(&(Scene){demo->before}, &(Error){0})) {
        next.sides = SHAPES[(demo->ticks / SHAPE_TICKS - 1) % (int)COUNT_OF(SHAPES)];
    }
    // A shape too small for balls of a fixed size is refused, and so skipped.
    return world_configure(world, &next, &(Error){0});
}
