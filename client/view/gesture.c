#include "client/view/gesture.h"

#include "client/view/picture.h"
#include "common/protocol/terms.h"

#define NEAR_MISS 24.0  // points beyond a ball's rim
#define TAP_SLACK 8.0   // points
#define DRAG_EASING 1.5 // a power, which leaves more room for gentle kicks
#define PULL_PERIOD 0.1 // s
#define PULL_RANGE 1.99 // radii from the centre: the server takes 2

int ball_near(const Snapshot *world, const Camera *camera, Vec2 pointer, double ratio) {
    Vec2 point = camera_to_world(camera, pointer);
    double radius = world->shape.ball_radius;
    double reach = fmax(2 * radius, radius + NEAR_MISS * ratio / camera->scale);
    double least = reach * reach;
    int nearest = -1;
    for (int i = 0; i < world->ball_count; i++) {
        Vec2 apart = vec2_sub(ball_place(&world->balls[i]), point);
        if (vec2_dot(apart, apart) < least) {
            least = vec2_dot(apart, apart);
            nearest = i;
        }
    }
    return nearest;
}

Vec2 hop_impulse(const Shape *shape) {
    return vec2_scale(gravity_direction(shape), -HOP_IMPULSE);
}

Gesture gesture_press(const Snapshot *world, const Camera *camera, Vec2 pointer, double ratio,
                      bool push) {
    int ball = push ? -1 : ball_near(world, camera, pointer, ratio);
    return (Gesture){
        .kind = ball >= 0 ? GESTURE_AIM : GESTURE_PULL,
        .pressed = pointer,
        .pointer = pointer,
        .slack = TAP_SLACK * ratio,
        .ball = ball,
        .epoch = world->epoch,
        .strength = push ? -PULL_STRENGTH : PULL_STRENGTH,
    };
}

static bool is_stretched(const Gesture *gesture) {
    return vec2_length(vec2_sub(gesture->pointer, gesture->pressed)) > gesture->slack;
}

void gesture_move(Gesture *gesture, Vec2 pointer) {
    gesture->pointer = pointer;
    gesture->dragged |= is_stretched(gesture);
}

void gesture_follow(Gesture *gesture, const Snapshot *world) {
    if (gesture->kind == GESTURE_AIM &&
        (gesture->ball >= world->ball_count || gesture->epoch != world->epoch)) {
        *gesture = (Gesture){0};
    }
}

// The length of drag that gives the hardest kick. Balls rest near the screen's edge, where there is
// no room to pull back, so a drag toward the edge gets there sooner.
static double full_drag(Box area, Vec2 start, Vec2 drag) {
    double usual = fmin(area.width, area.height) / 2;
    double across = drag.x > 0 ? area.x + area.width - start.x : start.x - area.x;
    double down = drag.y > 0 ? area.y + area.height - start.y : start.y - area.y;
    double room = vec2_length(drag) * fmin(across / fabs(drag.x), down / fabs(drag.y));
    return fmax(fmin(room, usual), usual / 3);
}

bool gesture_impulse(const Gesture *gesture, const Snapshot *world, const Camera *camera,
                     Vec2 *impulse) {
    if (gesture->kind != GESTURE_AIM || (gesture->dragged && !is_stretched(gesture))) {
        return false;
    }
    if (!gesture->dragged) {
        *impulse = hop_impulse(&world->shape);
        return true;
    }
    Vec2 drag = vec2_sub(gesture->pointer, gesture->pressed);
    Vec2 stretch = camera_unproject(camera, vec2_scale(drag, -1));
    double share = vec2_length(drag) / full_drag(camera->area, gesture->pressed, drag);
    double size = MAX_KICK * pow(fmin(share, 1), DRAG_EASING);
    *impulse = vec2_scale(stretch, size / vec2_length(stretch));
    return true;
}

bool gesture_pull_due(Gesture *gesture, const Snapshot *world, const Camera *camera, double now,
                      Vec2 *point) {
    if (gesture->kind != GESTURE_PULL || now < gesture->next_pull) {
        return false;
    }
    // From the last deadline, so that the display's rate does not change the force.
    gesture->next_pull = fmax(gesture->next_pull, now - PULL_PERIOD / 2) + PULL_PERIOD;
    Vec2 wanted = camera_to_world(camera, gesture->pointer);
    double range = PULL_RANGE * world->shape.radius;
    *point = vec2_scale(wanted, range / fmax(vec2_length(wanted), range));
    return true;
}
