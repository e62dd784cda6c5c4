// Lasting contacts between balls and walls. They are few beside those between balls, and they need
// double precision, so they are solved one at a time.
#include "server/sim/solver.h"

#include <stdlib.h>

#include "common/base/memory.h"

// A ball can be near many faces of a soft wall, and a contact left out would let it through. So
// these are the only arrays that may grow in a tick.
void wall_contacts_reserve(WallContacts *contacts, int count) {
    if (count <= contacts->capacity) {
        return;
    }
    int capacity = contacts->capacity > 0 ? 2 * count : count;
    contacts->capacity = contacts->kept.capacity = capacity;
    contacts->items = reallocate(contacts->items, capacity, sizeof(WallContact));
    contacts->striking.items = reallocate(contacts->striking.items, capacity, sizeof(int));
    contacts->kept.items = reallocate(contacts->kept.items, capacity, sizeof(KeptContact));
}

void wall_contacts_free(WallContacts *contacts) {
    free(contacts->items);
    free(contacts->striking.items);
    free(contacts->kept.items);
    *contacts = (WallContacts){0};
}

// Moves a change in a contact's impulse into its body's push and its nodes' load.
static inline void set_impulse(Solver *solver, WallContact *contact, const Touch *touch, Vec2 turn,
                               double support, double grip) {
    Body *body = &solver->bodies[contact->body];
    Vec2 impulse = vec2_rotate((Vec2){support, grip}, vec2_rotate(touch->normal, turn));
    body->push_x -= (float)(impulse.x - contact->impulse.x);
    body->push_y -= (float)(impulse.y - contact->impulse.y);
    body->push_rim -= (float)(RIM_YIELD * (grip - contact->grip));
    for (int end = 0; end < 2 && walls_bend_at(&solver->walls, contact->face); end++) {
        Node *node = walls_node(&solver->walls, contact->face, end);
        double extra = support * touch->share[end] - contact->load[end];
        contact->load[end] += extra;
        node->load += extra;
        node->change += extra * node->yield;
    }
    contact->support = support;
    contact->grip = grip;
    contact->impulse = impulse;
}

static WallContact *find_contact(const WallContacts *contacts, int body, int face) {
    int low = 0;
    for (int high = contacts->count; low < high;) {
        int middle = (low + high) / 2;
        const WallContact *contact = &contacts->items[middle];
        if (contact->body * MAX_FACES + contact->face < body * MAX_FACES + face) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    WallContact *found = &contacts->items[low];
    return low < contacts->count && found->body == body && found->face == face ? found : NULL;
}

static void recall(Solver *solver) {
    const WallContacts *contacts = &solver->wall_contacts;
    for (int i = 0; i < solver->walls.springs.count; i++) {
        solver->walls.springs.nodes[i].load = 0;
    }
    for (int i = 0; i < contacts->kept.count; i++) {
        const KeptContact *kept = &contacts->kept.items[i];
        WallContact *contact = find_contact(contacts, solver->grid.place[kept->ball], kept->other);
        if (contact) {
            Vec2 at = seen_from_walls(solver, body_motion(solver, contact->body), &solver->end).at;
            Touch touch = walls_touch(&solver->walls, contact->face, at, 0, 0);
            set_impulse(solver, contact, &touch, solver->end.turn, kept->support * solver->seconds,
                        kept->grip * solver->seconds);
        }
    }
}

void wall_contacts_find(Solver *solver, const Plan *plan, double wall_angle) {
    const Settings *settings = solver->settings;
    const Walls *walls = &solver->walls;
    double swing = settings->spin * plan->seconds / 2;
    Vec2 halfway = direction_of(wall_angle + swing);

    // A wall swings toward a ball no faster than the wall's end moves along its normal.
    double sweep =
        fabs(swing) * (walls_are_soft(walls) ? settings->radius : walls->shape.half_side) +
        swing * swing * settings->radius;
    double margin = plan->allowance + sweep + settings->gravity * plan->seconds * plan->seconds / 2;

    WallContacts *contacts = &solver->wall_contacts;
    contacts->count = 0;
    for (int body = 0; body < solver->count; body++) {
        Faces faces;
        walls_near(walls, vec2_unrotate(grid_anchor(&solver->grid, body), halfway), margin, &faces);
        wall_contacts_reserve(contacts, contacts->count + faces.count);
        for (int i = 0; i < faces.count; i++) {
            contacts->items[contacts->count++] = (WallContact){body, faces.items[i]};
        }
    }
    recall(solver);
}

void wall_contacts_keep(Solver *solver) {
    WallContacts *contacts = &solver->wall_contacts;
    contacts->kept.count = 0;
    for (int i = 0; i < contacts->count; i++) {
        const WallContact *contact = &contacts->items[i];
        if (contact->support > 0) {
            contacts->kept.items[contacts->kept.count++] =
                (KeptContact){solver->grid.ball[contact->body], contact->face,
                              (float)(contact->support / solver->seconds),
                              (float)(contact->grip / solver->seconds)};
        }
    }
}

// Where a body will be as the substep ends, and how fast, under its present push.
static inline Motion motion_at_end(const Solver *solver, int index) {
    const Body *body = &solver->bodies[index];
    Motion start = body_motion(solver, index);
    Vec2 push = {body->push_x, body->push_y};
    Vec2 coasted = vec2_add_scaled(start.at, start.velocity, solver->substep.glide);
    return (Motion){vec2_add_scaled(coasted, push, solver->seconds / 2),
                    vec2_add_scaled(push, start.velocity, solver->substep.kept)};
}

// A contact's speeds as the substep starts, and as it would end without the contact's own impulse.
typedef struct {
    double closing, slip, end_closing, end_slip; // m/s
    double yield;                                // m/s along the normal for each N·s
} Speeds;

static inline Speeds speeds_of(const Solver *solver, const WallContact *contact, const Touch *touch,
                               Vec2 start) {
    const Walls *walls = &solver->walls;
    const Body *body = &solver->bodies[contact->body];
    Vec2 end = seen_from_walls(solver, motion_at_end(solver, contact->body), &solver->end).velocity;
    double end_rim = body->rim * solver->substep.kept + body->push_rim;
    double yield = NORMAL_YIELD + walls_yield(walls, contact->face, touch);
    return (Speeds){
        .closing = vec2_dot(touch->normal, start) - walls_retreat(walls, contact->face, touch, 0),
        .slip = slip_on_wall(solver, touch->normal, start, body->rim),
        .end_closing = vec2_dot(touch->normal, end) -
                       walls_retreat(walls, contact->face, touch, 1) + yield * contact->support,
        .end_slip =
            slip_on_wall(solver, touch->normal, end, end_rim) + TANGENT_YIELD * contact->grip,
        .yield = yield,
    };
}

// An impulse works against the mean of the speeds at its substep's start and end. Other contacts
// may yet change the end's, so each substep also corrects the one before.
static inline void book_losses(Ledger *ledger, WallContact *contact, const Speeds *speeds,
                               double support, double grip) {
    if (contact->foreseen) {
        ledger->impact_loss += contact->support * (speeds->closing - contact->closing) / 2;
        ledger->friction_loss += contact->grip * (speeds->slip - contact->slip) / 2;
    }
    contact->foreseen = true;
    contact->closing = speeds->end_closing - speeds->yield * support;
    contact->slip = speeds->end_slip - TANGENT_YIELD * grip;
    ledger->impact_loss += support * (speeds->closing + contact->closing) / 2;
    ledger->friction_loss += grip * (speeds->slip + contact->slip) / 2;
}

// Whether the ball, `gap` from the face, would land on it too slowly to bounce.
static inline bool lands_softly(const Solver *solver, const WallContact *contact,
                                const Touch *touch, const Speeds *speeds, double gap) {
    double pressing = greater(speeds->end_closing - speeds->closing, 0);
    double burden = walls_burden(&solver->walls, contact->face, touch);
    double least_bounce = solver->wall_hops * (pressing + burden) + LEAST_IMPACT;
    double gained = 2 * pressing * solver->rate * greater(gap, 0);
    return speeds->closing * speeds->closing + gained <= least_bounce * least_bounce;
}

// Returns whether the ball will strike the face instead of resting on it.
static inline bool solve_contact(Solver *solver, WallContact *contact, Vec2 turn) {
    double half_step = solver->seconds / 2;
    Motion start = seen_from_walls(solver, body_motion(solver, contact->body), &solver->start);
    Vec2 halfway = vec2_add_scaled(start.at, start.velocity, half_step);
    Touch touch = walls_touch(&solver->walls, contact->face, halfway, half_step, 0);
    if (contact->support > 0) { // the wall has turned since
        set_impulse(solver, contact, &touch, turn, contact->support, contact->grip);
    }
    Speeds speeds = speeds_of(solver, contact, &touch, start.velocity);
    double gap = touch.gap + speeds.closing * half_step;
    bool soft_landing = lands_softly(solver, contact, &touch, &speeds, gap);
    bool rests = touch.real && (soft_landing || (gap < 0 && speeds.closing < 0));

    double excess = speeds.end_closing - greater(touch.gap, 0) * solver->rate;
    double support = rests ? greater(excess, 0) / speeds.yield : 0;
    if (support > 0 || contact->support > 0) {
        double most_grip = solver->settings->wall_friction * support;
        double grip =
            greater(-most_grip, lesser(speeds.end_slip * (1.0 / TANGENT_YIELD), most_grip));
        book_losses(solver->ledger, contact, &speeds, support, grip);
        solver->ledger->wall_work += work_of_walls(solver, halfway, touch.normal, support, grip);
        set_impulse(solver, contact, &touch, turn, support, grip);
    }
    if (touch.real && gap < 0 && !walls_backed_at(&solver->walls, contact->face)) {
        Vec2 normal = vec2_rotate(touch.normal, solver->start.turn);
        body_shift(&solver->bodies[contact->body], vec2_scale(normal, gap));
    }
    return !rests && !soft_landing && gap < (speeds.closing + speeds.end_closing) * half_step;
}

void wall_contacts_solve(Solver *solver) {
    Vec2 halfway = vec2_rotate(solver->start.turn,
                               direction_of_small(solver->settings->spin * solver->seconds / 2));
    Picks *striking = &solver->wall_contacts.striking;
    striking->count = 0;
    for (int i = 0; i < solver->wall_contacts.count; i++) {
        if (solve_contact(solver, &solver->wall_contacts.items[i], halfway)) {
            striking->items[striking->count++] = i;
        }
    }
}
