#include "client/view/picture.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"

// Over more world time than this, in seconds, a straight line says nothing true about a path.
#define LONGEST_BLEND 0.5

static double mix(double a, double b, double share) {
    return a + share * (b - a);
}

// Angles are wrapped, so the spin has to say how many whole turns lie between two of them.
static void blend_ball(BallState *ball, const BallState *to, double share, double spin_seconds) {
    double expected = (ball->spin + to->spin) / 2 * spin_seconds;
    double seen = to->angle - ball->angle;
    ball->angle += share * (seen + TURN * floor((expected - seen) / TURN + 0.5));
    ball->x = mix(ball->x, to->x, share);
    ball->y = mix(ball->y, to->y, share);
    ball->vx = mix(ball->vx, to->vx, share);
    ball->vy = mix(ball->vy, to->vy, share);
    ball->spin = mix(ball->spin, to->spin, share);
}

// Balls blend along lines while the walls turn, which can leave one in a wall.
static void keep_inside(Snapshot *world) {
    double sector = TURN / world->shape.sides;
    double bulge = 0;
    for (int i = 0; i < world->bend_count; i++) {
        bulge = fmax(bulge, world->bend[i]);
    }
    double reach = world->shape.radius * cos(sector / 2) - world->shape.ball_radius + bulge;
    double half_length = reach * tan(sector / 2);
    Vec2 normals[MAX_SIDES] = {0};
    for (int wall = 0; wall < world->shape.sides; wall++) {
        normals[wall] = wall_normal(world, wall);
    }
    for (int i = 0; i < world->ball_count; i++) {
        BallState *ball = &world->balls[i];
        Vec2 place = ball_place(ball);
        if (vec2_dot(place, place) <= reach * reach) {
            continue;
        }
        Vec2 normal = normals[0]; // of the nearest wall
        for (int wall = 1; wall < world->shape.sides; wall++) {
            normal =
                vec2_dot(place, normals[wall]) > vec2_dot(place, normal) ? normals[wall] : normal;
        }
        if (vec2_dot(place, normal) > reach) {
            double along = clamp(vec2_cross(normal, place), -half_length, half_length);
            place = vec2_rotate((Vec2){reach, along}, normal);
            ball->x = place.x;
            ball->y = place.y;
        }
    }
}

static void copy_frame(Picture *picture, const Snapshot *frame) {
    // One spare, so that even a frame with no balls has an address to copy to.
    BallState *balls =
        reserve(picture->world.balls, &picture->capacity, frame->ball_count + 1, sizeof *balls);
    picture->world = *frame;
    picture->world.balls = memcpy(balls, frame->balls, frame->ball_count * sizeof *balls);
}

void picture_blend(Picture *picture, const Snapshot *from, const Snapshot *to, double share) {
    copy_frame(picture, from);
    double seconds = to->time - from->time;
    if (share <= 0 || to->epoch != from->epoch || seconds <= 0 || seconds > LONGEST_BLEND) {
        return;
    }
    Snapshot *world = &picture->world;
    world->time = mix(from->time, to->time, share);
    world->angle = mix(from->angle, to->angle, share);
    world->packed = from->packed || to->packed;
    for (int i = 0; i < from->ball_count && i < to->ball_count; i++) {
        blend_ball(&world->balls[i], &to->balls[i], share, world->packed ? 0 : seconds);
    }
    for (int i = 0; i < from->bend_count && from->bend_count == to->bend_count; i++) {
        world->bend[i] = mix(from->bend[i], to->bend[i], share);
    }
    keep_inside(world);
}

void picture_free(Picture *picture) {
    free(picture->world.balls);
    *picture = (Picture){0};
}

void trace_wall(const Snapshot *world, int wall, double offset, Vec2 points[WALL_POINTS]) {
    const Shape *shape = &world->shape;
    Vec2 to_vertex = direction_of(PI / shape->sides);
    Vec2 half_side = vec2_scale(to_vertex, shape->radius + offset / to_vertex.x);
    Vec2 normal = wall_normal(world, wall);
    bool soft = (wall + 1) * BEND_NODES <= world->bend_count;
    for (int i = 0; i < WALL_POINTS; i++) {
        bool is_node = soft && i > 0 && i <= BEND_NODES;
        double out = half_side.x + (is_node ? world->bend[wall * BEND_NODES + i - 1] : 0);
        double along = mix(-half_side.y, half_side.y, i / (WALL_POINTS - 1.0));
        points[i] = vec2_rotate((Vec2){out, along}, normal);
    }
}
