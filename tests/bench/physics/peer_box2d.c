#include "tests/bench/physics/peer.h"

// The linter reads this file even where Box2D is not installed.
#if __has_include(<box2d/box2d.h>)

#include <box2d/box2d.h>
#include <stdlib.h>

#include "common/base/memory.h"

#define SUBSTEPS 2

const char PEER_NAME[] = "Box2D";

struct Peer {
    b2WorldId world;
    b2BodyId *balls;
    int steps;
};

static b2Vec2 to_box2d(Vec2 v) {
    return (b2Vec2){(float)v.x, (float)v.y};
}

static void add_walls(b2WorldId world, const Settings *settings) {
    b2BodyDef body = b2DefaultBodyDef();
    body.type = b2_kinematicBody;
    body.rotation = b2MakeRot((float)settings->angle);
    body.angularVelocity = (float)settings->spin;
    b2BodyId drum = b2CreateBody(world, &body);

    b2ShapeDef shape = b2DefaultShapeDef();
    shape.material.friction = (float)settings->wall_friction;
    shape.material.restitution = (float)settings->wall_restitution;
    for (int wall = 0; wall < settings->sides; wall++) {
        Vec2 corners[4];
        b2Vec2 points[4];
        peer_wall(settings, wall, corners);
        for (int i = 0; i < 4; i++) {
            points[i] = to_box2d(corners[i]);
        }
        b2Hull hull = b2ComputeHull(points, 4);
        b2Polygon polygon = b2MakePolygon(&hull, 0);
        b2CreatePolygonShape(drum, &shape, &polygon);
    }
}

static b2BodyId add_ball(b2WorldId world, const Settings *settings, double radius,
                         const BallState *ball) {
    b2BodyDef body = b2DefaultBodyDef();
    body.type = b2_dynamicBody;
    body.position = to_box2d((Vec2){ball->x, ball->y});
    body.linearVelocity = to_box2d((Vec2){ball->vx, ball->vy});
    body.allowFastRotation = true;
    b2BodyId id = b2CreateBody(world, &body);

    b2ShapeDef shape = b2DefaultShapeDef();
    shape.density = (float)(1 / (PI * radius * radius));
    shape.material.friction = (float)settings->ball_friction;
    shape.material.restitution = (float)settings->ball_restitution;
    b2CreateCircleShape(id, &shape, &(b2Circle){.radius = (float)radius});
    return id;
}

Peer *peer_create(const Settings *settings, double ball_radius, const BallState *balls, int steps) {
    Peer *peer = allocate(1, sizeof *peer);
    int usual = settings->balls < 200 ? 8 : settings->balls < 4000 ? 16 : 32;
    peer->steps = steps ? steps : usual;

    // Its tolerances scale with this. Of 2, 5 and 10 radii, 5 is its fastest with 1,000 balls.
    b2SetLengthUnitsPerMeter((float)(5 * ball_radius));
    b2WorldDef world = b2DefaultWorldDef();
    world.gravity = to_box2d((Vec2){settings->gravity * sin(settings->gravity_angle),
                                    -settings->gravity * cos(settings->gravity_angle)});
    world.enableSleep = false;
    world.contactHertz = 30.0F * (float)peer->steps;
    world.maximumLinearSpeed = MAX_BALL_SPEED;
    peer->world = b2CreateWorld(&world);

    add_walls(peer->world, settings);
    peer->balls = allocate(settings->balls, sizeof *peer->balls);
    for (int i = 0; i < settings->balls; i++) {
        peer->balls[i] = add_ball(peer->world, settings, ball_radius, &balls[i]);
    }
    return peer;
}

void peer_destroy(Peer *peer) {
    b2DestroyWorld(peer->world);
    free(peer->balls);
    free(peer);
}

void peer_step(Peer *peer) {
    for (int i = 0; i < peer->steps; i++) {
        b2World_Step(peer->world, (float)(TICK_SECONDS / peer->steps), SUBSTEPS);
    }
}

void peer_kick(Peer *peer, int ball, Vec2 impulse) {
    b2Body_ApplyLinearImpulseToCenter(peer->balls[ball], to_box2d(impulse), true);
}

Vec2 peer_position(const Peer *peer, int ball) {
    return (Vec2){b2Body_GetPosition(peer->balls[ball]).x, b2Body_GetPosition(peer->balls[ball]).y};
}

#endif
