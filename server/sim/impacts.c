#include "server/sim/impacts.h"

#define TOUCHING 0.01 // of the radius

Instant instant_at(const Solver *solver, double time) {
    const Motion *start = &solver->start.fall;
    Vec2 gained =
        vec2_scale(vec2_sub(solver->end.fall.velocity, start->velocity), time * solver->rate);
    return (Instant){
        {vec2_add_scaled(start->at, vec2_add_scaled(start->velocity, gained, 0.5), time),
         vec2_add(start->velocity, gained)},
        vec2_rotate(solver->start.turn, direction_of_small(solver->settings->spin * time))};
}

static inline double rim_at(const Solver *solver, int index, double time) {
    const Body *body = &solver->bodies[index];
    return body->rim - (solver->seconds - time) *
                           (body->push_rim * solver->rate - solver->settings->air_drag * body->rim);
}

static inline Vec2 push_of(const Solver *solver, int index) {
    return (Vec2){solver->bodies[index].push_x, solver->bodies[index].push_y};
}

// Two free balls fall alike, so each moves in a straight line as seen from the other.
Forecast forecast_pair(const Solver *solver, int a, int b, double now) {
    Motion first = motion_at(solver, a, now);
    Motion second = motion_at(solver, b, now);
    Motion first_end = body_motion(solver, a);
    Motion second_end = body_motion(solver, b);
    Vec2 apart = vec2_sub(second.at, first.at);
    Vec2 travel = vec2_sub(apart, vec2_sub(second_end.at, first_end.at));

    double diameter = 2 * solver->ball_radius;
    double approach = vec2_dot(apart, travel);
    double excess = greater(vec2_dot(apart, apart) - diameter * diameter, 0);
    double discriminant = approach * approach - vec2_dot(travel, travel) * excess;
    if (approach <= 0 || discriminant <= 0) {
        return (Forecast){0};
    }
    double share = excess / (approach + sqrt(discriminant));
    if (share > 1) {
        return (Forecast){0};
    }
    Vec2 normal = vec2_scale(vec2_add_scaled(apart, travel, -share), 1 / diameter);
    return (Forecast){
        .found = true,
        .time = now + share * (solver->seconds - now),
        .closing = lesser(vec2_dot(normal, vec2_sub(first.velocity, second.velocity)),
                          vec2_dot(normal, vec2_sub(first_end.velocity, second_end.velocity))),
        .pressing =
            fabs(vec2_dot(normal, push_of(solver, a))) + fabs(vec2_dot(normal, push_of(solver, b))),
        .touching = excess < TOUCHING * diameter * diameter,
    };
}

// A body and a face at one time, as seen from the walls.
typedef struct {
    Motion motion;
    Touch touch;
    double closing;
} Encounter;

static inline Encounter encounter_at(const Solver *solver, int body, int face, double time,
                                     const Instant *instant) {
    double share = time * solver->rate;
    Motion motion = seen_from_walls(solver, motion_at(solver, body, time), instant);
    Touch touch = walls_touch(&solver->walls, face, motion.at, time, share);
    double retreat = walls_retreat(&solver->walls, face, &touch, share);
    return (Encounter){motion, touch, vec2_dot(touch.normal, motion.velocity) - retreat};
}

// The gap is taken as the parabola through its value and slope now and its value at the end. That
// is exact for a still wall.
Forecast forecast_wall(const Solver *solver, int body, int face, double now) {
    Encounter end = encounter_at(solver, body, face, solver->seconds, &solver->end);
    if (end.touch.gap >= 0) {
        return (Forecast){0};
    }
    Instant instant = instant_at(solver, now);
    Encounter present = encounter_at(solver, body, face, now, &instant);
    double left = solver->seconds - now;
    double gap = greater(present.touch.gap, 0);
    double travel = present.closing * left;
    double curve = present.touch.gap - travel - end.touch.gap;
    double landing = sqrt(greater(travel * travel + 4 * curve * gap, 0));
    if (landing <= 0 || (travel <= 0 && curve <= 0)) {
        return (Forecast){0};
    }
    double share = travel > 0 ? 2 * gap / (travel + landing) : (landing - travel) / (2 * curve);
    return (Forecast){
        .found = share <= 1,
        .time = now + share * left,
        .closing = lesser(landing / left, end.closing),
        .pressing = 2 * fabs(curve) * solver->seconds / (left * left) +
                    walls_burden(&solver->walls, face, &end.touch),
        .touching = gap < TOUCHING * solver->ball_radius,
    };
}

typedef struct {
    double support, grip; // N·s
} Impulse;

typedef struct {
    double closing, slip;               // m/s
    double normal_yield, tangent_yield; // m/s for each N·s
    double restitution, friction;
} Collision;

// Newton's restitution, and Coulomb's friction up to what stops the slip.
static inline Impulse collide(Ledger *ledger, Collision collision) {
    double support = (1 + collision.restitution) * collision.closing / collision.normal_yield;
    double most_grip = collision.friction * support;
    double grip = clamp(collision.slip / collision.tangent_yield, -most_grip, most_grip);
    ledger->impact_loss += support * collision.closing * (1 - collision.restitution) / 2;
    ledger->friction_loss += grip * (collision.slip - grip * collision.tangent_yield / 2);
    return (Impulse){support, grip};
}

// Changes a body's velocity at `time`, within the speed cap, and so its state at the substep's end.
// `velocity` is its true one just before.
static inline void deflect(Solver *solver, int index, double time, Vec2 velocity, Vec2 change,
                           double rim_change) {
    Vec2 after = vec2_add(velocity, change);
    if (vec2_dot(after, after) > MAX_BALL_SPEED * MAX_BALL_SPEED) {
        BallState capped = {.vx = after.x, .vy = after.y};
        cap_speed(&capped, solver->ledger);
        change = vec2_sub((Vec2){capped.vx, capped.vy}, velocity);
    }
    Body *body = &solver->bodies[index];
    double left = solver->seconds - time;
    double decay = solver->settings->air_drag * left;
    if (decay > 0) {
        double gain = vec2_dot(change, vec2_add_scaled(velocity, change, 0.5)) +
                      rim_change * (body->rim + rim_change / 2) / RIM_YIELD;
        solver->ledger->air_loss += 2 * decay * gain;
    }
    double glide = left * (1 - decay / 2);
    body_shift(body, vec2_scale(change, glide));
    body->vx += (float)(change.x * (1 - decay));
    body->vy += (float)(change.y * (1 - decay));
    body->rim += (float)(rim_change * (1 - decay));
    solver->rolled[index] += (float)(rim_change * glide);
}

bool strike_pair(Solver *solver, int a, int b, double time) {
    Motion first = motion_at(solver, a, time);
    Motion second = motion_at(solver, b, time);
    Vec2 apart = vec2_sub(second.at, first.at);
    Vec2 approach = vec2_sub(first.velocity, second.velocity);
    if (vec2_dot(apart, approach) <= 0) {
        return false;
    }
    double distance = vec2_length(apart);
    Vec2 normal = vec2_scale(apart, 1 / distance);
    Collision collision = {
        .closing = vec2_dot(normal, approach),
        .slip = vec2_cross(normal, approach) + rim_at(solver, a, time) + rim_at(solver, b, time),
        .normal_yield = 2 * NORMAL_YIELD,
        .tangent_yield = 2 * TANGENT_YIELD,
        .restitution = solver->settings->ball_restitution,
        .friction = solver->settings->ball_friction,
    };
    Impulse impulse = collide(solver->ledger, collision);
    Vec2 given = vec2_rotate((Vec2){impulse.support, impulse.grip}, normal);
    Motion fall = instant_at(solver, time).fall;
    deflect(solver, a, time, vec2_add(first.velocity, fall.velocity), vec2_scale(given, -1),
            -RIM_YIELD * impulse.grip);
    deflect(solver, b, time, vec2_add(second.velocity, fall.velocity), given,
            -RIM_YIELD * impulse.grip);

    double overlap = (2 - SLOP) * solver->ball_radius - distance;
    if (overlap > 0) {
        body_shift(&solver->bodies[a], vec2_scale(normal, -EASING * overlap));
        body_shift(&solver->bodies[b], vec2_scale(normal, EASING * overlap));
    }

    Vec2 at = vec2_add(vec2_add_scaled(first.at, apart, 0.5), fall.at);
    impact_log_add(&solver->log, (Impact){at.x, at.y, collision.closing, solver->grid.ball[a], -1});
    return true;
}

bool strike_wall(Solver *solver, int body, int face, double time) {
    const Walls *walls = &solver->walls;
    Instant instant = instant_at(solver, time);
    Encounter met = encounter_at(solver, body, face, time, &instant);
    Vec2 normal = met.touch.normal;
    if (!met.touch.real || met.closing <= 0) {
        return false;
    }
    Collision collision = {
        .closing = met.closing,
        .slip = slip_on_wall(solver, normal, met.motion.velocity, rim_at(solver, body, time)),
        .normal_yield = NORMAL_YIELD + walls_yield(walls, face, &met.touch),
        .tangent_yield = TANGENT_YIELD,
        .restitution = solver->settings->wall_restitution,
        .friction = solver->settings->wall_friction,
    };
    Impulse impulse = collide(solver->ledger, collision);
    solver->ledger->wall_work +=
        work_of_walls(solver, met.motion.at, normal, impulse.support, impulse.grip);

    Vec2 given =
        vec2_rotate((Vec2){impulse.support, impulse.grip}, vec2_rotate(normal, instant.turn));
    Vec2 velocity = vec2_add(motion_at(solver, body, time).velocity, instant.fall.velocity);
    deflect(solver, body, time, velocity, vec2_scale(given, -1), -RIM_YIELD * impulse.grip);

    for (int end = 0; end < 2 && walls_bend_at(walls, face); end++) {
        Springs *springs = &solver->walls.springs;
        solver->ledger->impact_loss +=
            springs_strike(springs, end ? springs_next(springs, face) : face,
                           impulse.support * met.touch.share[end], time, solver->seconds);
    }

    Vec2 at =
        vec2_rotate(vec2_add_scaled(met.motion.at, normal, solver->ball_radius), instant.turn);
    impact_log_add(&solver->log, (Impact){at.x, at.y, met.closing, solver->grid.ball[body],
                                          walls_wall_of(walls, face)});
    return true;
}
