#include "tests/bench/physics/peer.h"

#include <chipmunk/chipmunk.h>
#include <stdlib.h>

#include "common/base/memory.h"

const char PEER_NAME[] = "Chipmunk";

struct Peer {
    cpSpace *space;
    cpBody *drum;
    cpBody **balls;
    cpShape **shapes;
    int ball_count, shape_count;
    int steps;
};

// Chipmunk multiplies the two surfaces' coefficients, so each gets a root.
static void add_shape(Peer *peer, cpShape *shape, double friction, double restitution) {
    cpShapeSetFriction(shape, sqrt(friction));
    cpShapeSetElasticity(shape, sqrt(restitution));
    peer->shapes[peer->shape_count++] = cpSpaceAddShape(peer->space, shape);
}

static void add_walls(Peer *peer, const Settings *settings) {
    peer->drum = cpSpaceAddBody(peer->space, cpBodyNewKinematic());
    cpBodySetAngle(peer->drum, settings->angle);
    cpBodySetAngularVelocity(peer->drum, settings->spin);
    for (int wall = 0; wall < settings->sides; wall++) {
        Vec2 corners[4];
        cpVect points[4];
        peer_wall(settings, wall, corners);
        for (int i = 0; i < 4; i++) {
            points[i] = cpv(corners[i].x, corners[i].y);
        }
        add_shape(peer, cpPolyShapeNew(peer->drum, 4, points, cpTransformIdentity, 0),
                  settings->wall_friction, settings->wall_restitution);
    }
}

Peer *peer_create(const Settings *settings, double ball_radius, const BallState *balls, int steps) {
    Peer *peer = allocate(1, sizeof *peer);
    int usual = settings->balls < 200 ? 32 : settings->balls < 4000 ? 24 : 48;
    *peer = (Peer){
        .space = cpSpaceNew(),
        .balls = allocate(settings->balls, sizeof(cpBody *)),
        .shapes = allocate(settings->balls + settings->sides, sizeof(cpShape *)),
        .ball_count = settings->balls,
        .steps = steps ? steps : usual,
    };
    cpSpaceSetGravity(peer->space, cpv(settings->gravity * sin(settings->gravity_angle),
                                       -settings->gravity * cos(settings->gravity_angle)));
    cpSpaceSetCollisionSlop(peer->space, ball_radius / 500);
    add_walls(peer, settings);
    for (int i = 0; i < settings->balls; i++) {
        cpBody *ball = cpSpaceAddBody(peer->space, cpBodyNew(1, ball_radius * ball_radius / 2));
        cpBodySetPosition(ball, cpv(balls[i].x, balls[i].y));
        cpBodySetVelocity(ball, cpv(balls[i].vx, balls[i].vy));
        add_shape(peer, cpCircleShapeNew(ball, ball_radius, cpvzero), settings->ball_friction,
                  settings->ball_restitution);
        peer->balls[i] = ball;
    }
    return peer;
}

void peer_destroy(Peer *peer) {
    cpSpaceFree(peer->space);
    for (int i = 0; i < peer->shape_count; i++) {
        cpShapeFree(peer->shapes[i]);
    }
    for (int i = 0; i < peer->ball_count; i++) {
        cpBodyFree(peer->balls[i]);
    }
    cpBodyFree(peer->drum);
    free(peer->shapes);
    free(peer->balls);
    free(peer);
}

void peer_step(Peer *peer) {
    for (int i = 0; i < peer->steps; i++) {
        cpSpaceStep(peer->space, TICK_SECONDS / peer->steps);
    }
}

void peer_kick(Peer *peer, int ball, Vec2 impulse) {
    cpBody *body = peer->balls[ball];
    cpBodyApplyImpulseAtWorldPoint(body, cpv(impulse.x, impulse.y), cpBodyGetPosition(body));
}

Vec2 peer_position(const Peer *peer, int ball) {
    cpVect at = cpBodyGetPosition(peer->balls[ball]);
    return (Vec2){at.x, at.y};
}
