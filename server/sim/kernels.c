#include "server/sim/kernels.h"

#include "server/sim/contact.h"
#include "server/sim/lanes.h"

#define UNREST_KEPT 0.97F // through a substep
#define TINY 1e-12F       // m: balls nearer than this are given a line to part along

// The members of WIDTH bodies, or of the differences between pairs of them.
typedef struct {
    Lanes2 position, push, velocity;
    Lanes rim, push_rim;
} Bodies;

// A contact depends only on how its first body stands to its second, and changes the two by equal
// and opposite amounts. The exception is the rims, whose speeds add, and which turn the same way.
static const Body OPPOSITE = {-1, -1, -1, -1, -1, -1, 1, 1};

INLINE Lanes part_of(const Body *body, int part) {
    return lanes_load((const float *)body + part * WIDTH);
}

INLINE void set_part(Body *body, int part, Lanes lanes) {
    lanes_store((float *)body + part * WIDTH, lanes);
}

INLINE void to_columns(Lanes block[MEMBERS], Bodies *bodies) {
    transpose(block);
    *bodies = (Bodies){
        {block[0], block[1]}, {block[2], block[3]}, {block[4], block[5]}, block[6], block[7]};
}

INLINE void to_records(const Bodies *bodies, Lanes block[MEMBERS]) {
    block[0] = bodies->position.x;
    block[1] = bodies->position.y;
    block[2] = bodies->push.x;
    block[3] = bodies->push.y;
    block[4] = bodies->velocity.x;
    block[5] = bodies->velocity.y;
    block[6] = bodies->rim;
    block[7] = bodies->push_rim;
    transpose(block);
}

INLINE void pick(Picks *picks, Mask mask, int first) {
    for (unsigned bits = mask_bits(mask); bits; bits &= bits - 1) {
        picks->items[picks->count++] = first + __builtin_ctz(bits);
    }
}

INLINE void accumulate(float *sums, Lanes amount) {
    lanes_store(sums, lanes_load(sums) + amount);
}

// Sums are kept for each lane of a batch, so that they add up in one order at every width.
static double total(const float sums[BATCH]) {
    double sum = 0;
    for (int lane = 0; lane < BATCH; lane++) {
        sum += sums[lane];
    }
    return sum;
}

// WIDTH pairs of one batch, and what the stages below hand on about them.
typedef struct {
    PairBatch *batch;
    int lane;
    Bodies relative;
    Lanes2 normal;
    Lanes distance;
    Lanes overlap;         // m beyond the slop, as the substep starts
    Lanes approach;        // m²/s: closing speed × distance as the substep starts
    Lanes2 shift, impulse; // for the second body to gain
    Lanes grip;
} Group;

#define MEMBER(group, name) ((group)->batch->name + (group)->lane)

INLINE void aim(Group *group, const Batches *batches, unsigned slot) {
    group->batch = &batches->items[slot / BATCH];
    group->lane = WIDTH < BATCH ? (int)(slot % BATCH) : 0;
}

INLINE void gather(Group *group, const Body *bodies) {
    Lanes block[MEMBERS];
    for (int i = 0; i < WIDTH; i++) {
        const Body *a = &bodies[MEMBER(group, a)[i]];
        const Body *b = &bodies[MEMBER(group, b)[i]];
        for (int part = 0; part < PARTS; part++) {
            block[PART_OF(i, part)] =
                part_of(a, part) + part_of(b, part) * part_of(&OPPOSITE, part);
        }
    }
    to_columns(block, &group->relative);
}

INLINE void scatter(const Group *group, Body *bodies) {
    Lanes block[MEMBERS];
    to_records(&(Bodies){.position = {group->shift.x, group->shift.y},
                         .push = {group->impulse.x, group->impulse.y},
                         .push_rim = -RIM_YIELD * group->grip},
               block);
    const uint16_t *first = MEMBER(group, a);
    const uint16_t *second = MEMBER(group, b);
    for (int i = 0; i < WIDTH; i++) {
        Body *a = &bodies[first[i]];
        Body *b = &bodies[second[i]];
        for (int part = 0; part < PARTS; part++) {
            Lanes gain = block[PART_OF(i, part)];
            set_part(a, part, part_of(a, part) + gain * part_of(&OPPOSITE, part));
            set_part(b, part, part_of(b, part) + gain);
        }
    }
}

// Finds the line of centres as it will lie `seconds` from now.
INLINE void line_up(Group *group, float seconds, float radius) {
    Lanes2 anchors = {lanes_load(MEMBER(group, apart_x)), lanes_load(MEMBER(group, apart_y))};
    Lanes2 now = sub(anchors, group->relative.position);
    Lanes2 then = sub(now, scale(group->relative.velocity, lanes_all(seconds)));
    then.x += lanes_where(dot(then, then) < TINY * TINY, lanes_all(2 * TINY));
    group->distance = lanes_sqrt(dot(then, then));
    group->normal = scale(then, 1 / group->distance);
    group->approach = dot(now, group->relative.velocity);

    // Close to the true overlap while that is small, and it saves a second root.
    float allowed = (2 - SLOP) * radius;
    group->overlap = lanes_max(allowed * allowed - dot(now, now), (Lanes){0}) * (0.5F / allowed);
}

static void start_pairs(const Batches *batches, Body *bodies, float radius) {
    for (int slot = 0; slot < batches->count * BATCH; slot += WIDTH) {
        Group group = {0};
        aim(&group, batches, slot);
        gather(&group, bodies);
        line_up(&group, 0, radius);
        lanes_store(MEMBER(&group, normal_x), group.normal.x);
        lanes_store(MEMBER(&group, normal_y), group.normal.y);
        group.grip = lanes_load(MEMBER(&group, grip));
        group.impulse = compose(group.normal, lanes_load(MEMBER(&group, support)), group.grip);
        scatter(&group, bodies);
    }
}

typedef struct {
    float impact[BATCH], friction[BATCH];
} LossSums;

// Takes back the pairs' impulses of the last substep, and finds those that would now keep them from
// closing or slipping. Returns the pairs that may strike instead.
INLINE Mask solve(Group *group, const Substep *substep, LossSums *losses) {
    const Lanes zero = {0};
    const Bodies *relative = &group->relative;
    PairBatch *batch = group->batch;
    int lane = WIDTH < BATCH ? group->lane : 0;
    Lanes2 normal = {group->normal.x, group->normal.y};
    Lanes2 old_normal = {lanes_load(batch->normal_x + lane), lanes_load(batch->normal_y + lane)};
    Lanes old_support = lanes_load(batch->support + lane);
    Lanes old_grip = lanes_load(batch->grip + lane);
    Lanes2 old_impulse = compose(old_normal, old_support, old_grip);
    Lanes2 push = add(relative->push, scale(old_impulse, lanes_all(2 * NORMAL_YIELD)));
    Lanes push_rim = relative->push_rim + 2 * RIM_YIELD * old_grip;

    // The speeds as the substep starts, and as it would end without this contact.
    Lanes closing = dot(normal, relative->velocity);
    Lanes slip = cross(normal, relative->velocity) + relative->rim;
    Lanes pressing = dot(normal, push);
    Lanes end_closing = closing * substep->kept + pressing;
    Lanes end_slip = slip * substep->kept + (cross(normal, push) + push_rim);

    Lanes unrest = lanes_load(batch->unrest + lane);
    Lanes least_bounce = substep->hops * lanes_max(pressing, zero) + (unrest + (float)LEAST_IMPACT);
    least_bounce = lanes_min(least_bounce, lanes_all(substep->hard_speed));
    Mask bouncing = group->approach > least_bounce * group->distance;

    Lanes gap = group->distance - 2 * substep->radius;
    Lanes excess = end_closing - lanes_max(gap, zero) * (1 / substep->seconds);
    Lanes support = lanes_where(~bouncing, lanes_max(excess, zero)) * (0.5F / NORMAL_YIELD);
    Lanes most_grip = substep->friction * support;
    Lanes grip = lanes_max(-most_grip, lanes_min(end_slip * (0.5F / TANGENT_YIELD), most_grip));

    Lanes overlap = lanes_max(group->overlap - support * substep->give, zero);
    group->shift = scale(normal, EASING * overlap);
    group->impulse = sub(compose(normal, support, grip), old_impulse);
    group->grip = grip - old_grip;
    lanes_store(batch->normal_x + lane, normal.x);
    lanes_store(batch->normal_y + lane, normal.y);
    lanes_store(batch->support + lane, support);
    lanes_store(batch->grip + lane, grip);
    lanes_store(batch->unrest + lane, unrest * UNREST_KEPT);

    // An impulse works against the mean of the speeds at its substep's start and end. The end's is
    // known only now, as the next one starts.
    accumulate(losses->impact + lane, (old_support + support) * closing);
    accumulate(losses->friction + lane, (old_grip + grip) * slip);
    return bouncing & (gap < (lanes_abs(closing) + lanes_abs(pressing)) * (substep->seconds / 2));
}

// Each stage is one long chain of dependent instructions. Taking this many groups of a colour
// through it together lets the processor overlap their chains.
#define ABREAST 16

static Losses solve_pairs(const Batches *batches, Body *bodies, const Substep *substep,
                          Picks *striking) {
    const Substep constants = *substep; // a copy, which no store can be feared to change
    LossSums sums = {0};
    Picks picks = {striking->items, 0};
    Group groups[ABREAST];
    for (int slot = 0, colour = 0; slot < batches->count * BATCH;) {
        int left = (batches->colour_ends[colour] * BATCH - slot) / WIDTH;
        int count = left < ABREAST ? left : ABREAST;
        for (int i = 0; i < count; i++) {
            aim(&groups[i], batches, slot + i * WIDTH);
            gather(&groups[i], bodies);
        }
        for (int i = 0; i < count; i++) {
            line_up(&groups[i], constants.seconds / 2, constants.radius);
        }
        for (int i = 0; i < count; i++) {
            pick(&picks, solve(&groups[i], &constants, &sums), slot + i * WIDTH);
        }
        for (int i = 0; i < count; i++) {
            scatter(&groups[i], bodies);
        }
        slot += count * WIDTH;
        colour += count == left;
    }
    *striking = picks;
    return (Losses){total(sums.impact) / 2, total(sums.friction) / 2};
}

static double move(Body *all, float *rolled, int count, const Substep *substep, Picks *strays) {
    const Lanes kept = lanes_all(substep->kept);
    const Lanes glide = lanes_all(substep->glide);
    const Lanes half_step = lanes_all(substep->seconds / 2);
    const Lanes rate = lanes_all(1 / substep->seconds);
    const Lanes2 fall = {lanes_all(substep->fall_x), lanes_all(substep->fall_y)};
    const float allowance = substep->allowance;
    float squared_speeds[BATCH] = {0};
    strays->count = 0;
    for (int first = 0; first < count; first += WIDTH) {
        Lanes block[MEMBERS];
        for (int i = 0; i < MEMBERS; i++) {
            block[i] = part_of(&all[first + i % WIDTH], i / WIDTH);
        }
        Bodies bodies;
        to_columns(block, &bodies);

        Lanes from = dot(bodies.position, bodies.position);
        Lanes2 travel = add(scale(bodies.velocity, glide), scale(bodies.push, half_step));
        Lanes roll = bodies.rim * glide + bodies.push_rim * half_step;
        bodies.position = add(bodies.position, travel);
        bodies.velocity = add(scale(bodies.velocity, kept), bodies.push);
        bodies.rim = bodies.rim * kept + bodies.push_rim;

        to_records(&bodies, block);
        for (int i = 0; i < MEMBERS; i++) {
            set_part(&all[first + i % WIDTH], i / WIDTH, block[i]);
        }
        accumulate(rolled + first, roll);

        Lanes2 velocity = add(scale(travel, rate), fall);
        Lanes rim = roll * rate;
        accumulate(squared_speeds + first % BATCH, dot(velocity, velocity) + rim * rim / RIM_YIELD);
        Lanes furthest = lanes_max(from, dot(bodies.position, bodies.position));
        pick(strays, furthest > allowance * allowance, first);
    }
    return total(squared_speeds);
}

static float least_squared_distance(const float *x, const float *y, int count) {
    Lanes least = lanes_all(INFINITY);
    for (int i = 1; i < count; i++) {
        Lanes2 point = {lanes_all(x[i - 1]), lanes_all(y[i - 1])};
        for (int k = i; k < count; k += WIDTH) {
            Lanes2 apart = sub((Lanes2){lanes_load(x + k), lanes_load(y + k)}, point);
            least = lanes_min(least, dot(apart, apart));
        }
    }
    float result = least[0];
    for (int lane = 1; lane < WIDTH; lane++) {
        result = least[lane] < result ? least[lane] : result;
    }
    return result;
}

#if defined(FOR_AVX2)
const Kernels KERNELS_AVX2 = {start_pairs, solve_pairs, move, least_squared_distance};
#else
const Kernels KERNELS_PORTABLE = {start_pairs, solve_pairs, move, least_squared_distance};
#endif
