#include "server/sim/walls.h"

#define GENTLE_PASSES 12

// Where a point lies along a wall, in pieces from its first vertex.
static double pieces_along(const Polygon *shape, int wall, Vec2 at) {
    return (vec2_cross(shape->normals[wall], at) / shape->half_side + 1) * (PIECES / 2.0);
}

static void add_pieces(const Walls *walls, int wall, Vec2 at, double margin, Faces *faces) {
    double middle = pieces_along(&walls->shape, wall, at);
    double spread = (walls->ball_radius + margin) / walls->shape.half_side * (PIECES / 2.0);
    for (int piece = 0; piece < PIECES; piece++) {
        if (piece <= middle + spread && piece + 1 >= middle - spread) {
            faces->items[faces->count++] = wall * PIECES + piece;
        }
    }
}

// Adds the backing behind each listed piece, where the ball may get that deep.
static void add_backing(const Walls *walls, Vec2 at, double margin, Faces *faces) {
    const double *backing = walls->springs.backing;
    for (int i = 0, pieces = faces->count; i < pieces; i++) {
        int piece = faces->items[i];
        double reach = vec2_dot(walls->shape.normals[piece / PIECES], at) + walls->ball_radius +
                       margin - walls->shape.apothem;
        if (reach >= lesser(backing[piece % PIECES], backing[(piece + 1) % PIECES])) {
            faces->items[faces->count++] = walls->springs.count + piece;
        }
    }
}

void walls_near(const Walls *walls, Vec2 at, double margin, Faces *faces) {
    bool soft = walls_are_soft(walls);
    double clear = walls_clear_within(walls, margin);
    faces->count = 0;
    if (clear > 0 && vec2_dot(at, at) < clear * clear) {
        return;
    }
    for (int wall = 0; wall < walls->shape.sides; wall++) {
        if (vec2_dot(walls->shape.normals[wall], at) < clear) {
            continue;
        }
        if (soft) {
            add_pieces(walls, wall, at, margin, faces);
        } else {
            faces->items[faces->count++] = wall;
        }
    }
    if (walls->springs.backed) {
        add_backing(walls, at, margin, faces);
    }
}

// Where a node is, or the backing behind it.
static Vec2 corner(const Walls *walls, int node, bool backing, double seconds, double share) {
    const Polygon *shape = &walls->shape;
    double bend = backing ? walls->springs.backing[node % PIECES]
                          : node_bend(&walls->springs.nodes[node], seconds, share);
    Vec2 on_wall = {shape->apothem + bend, (2.0 * (node % PIECES) / PIECES - 1) * shape->half_side};
    return vec2_rotate(on_wall, shape->normals[node / PIECES]);
}

Touch walls_touch_soft(const Walls *walls, int face, Vec2 at, double seconds, double share) {
    bool backing = !walls_bend_at(walls, face);
    int piece = backing ? face - walls->springs.count : face;
    int next = springs_next(&walls->springs, piece);
    Vec2 end = corner(walls, next, backing, seconds, share);
    Vec2 along = vec2_sub(end, corner(walls, piece, backing, seconds, share));
    double per_length = 1 / vec2_length(along);
    Vec2 normal = {along.y * per_length, -along.x * per_length};
    Vec2 to_end = vec2_sub(end, at);
    double distance = vec2_dot(normal, to_end);
    double to_go =
        vec2_dot(along, to_end) * per_length * per_length; // 1 at the start, 0 at the end
    bool real = to_go >= 0 && to_go <= 1;

    // Where the wall bulges inward, a ball can touch the node itself, between this face and the
    // next.
    if (to_go < 0) {
        Vec2 beyond = corner(walls, springs_next(&walls->springs, next), backing, seconds, share);
        real = vec2_dot(vec2_sub(beyond, end), to_end) > 0;
        if (real && distance > 0) {
            distance = vec2_length(to_end);
            normal = vec2_scale(to_end, 1 / distance);
        }
    }
    double slant = vec2_dot(normal, walls->shape.normals[piece / PIECES]);
    to_go = clamp(to_go, 0, 1);
    return (Touch){
        distance - walls->ball_radius, normal, real, {slant * to_go, slant * (1 - to_go)}};
}

// How far `at` is beyond the facing wall's surface, measured along that wall's normal.
static double depth_beyond(const Walls *walls, Vec2 at, int wall) {
    double place = clamp(pieces_along(&walls->shape, wall, at), 0, PIECES);
    int piece = place < PIECES ? (int)place : PIECES - 1;
    double from = walls_node(walls, wall * PIECES + piece, 0)->bend;
    double to = walls_node(walls, wall * PIECES + piece, 1)->bend;
    double bend = from + (to - from) * (place - piece);
    return vec2_dot(walls->shape.normals[wall], at) - walls->shape.apothem - bend;
}

// The face that a ball is nearest to or deepest in, if its gap is under `bound`.
static Touch nearest_touch(const Walls *walls, Vec2 at, double bound) {
    Touch nearest = {.gap = bound};
    Faces faces;
    walls_near(walls, at, greater(bound, 0), &faces);
    for (int i = 0; i < faces.count; i++) {
        Touch touch = walls_touch(walls, faces.items[i], at, 0, 0);
        nearest = touch.real && touch.gap < nearest.gap ? touch : nearest;
    }
    if (walls_are_soft(walls) && vec2_dot(at, at) > 0) {
        int wall = polygon_facing_wall(&walls->shape, at);
        double depth = depth_beyond(walls, at, wall);
        if (depth > 0) {
            return (Touch){-depth - walls->ball_radius, walls->shape.normals[wall], true};
        }
    }
    return nearest;
}

double walls_gap(const Walls *walls, Vec2 at, double bound) {
    return nearest_touch(walls, at, bound).gap;
}

// Out of the deepest face, over and over. A ball that bent faces only pass back and forth is also
// drawn ever harder toward the centre, which the springs' stops keep clear.
static bool confine_soft(const Walls *walls, Vec2 *at) {
    double draw = 1e-4 * walls->ball_radius / walls->shape.apothem;
    for (int pass = 0;; pass++) {
        Touch touch = nearest_touch(walls, *at, -WALL_ROUNDING);
        if (!touch.real) {
            return pass > 0;
        }
        *at = vec2_add(*at, vec2_scale(touch.normal, touch.gap));
        if (pass >= GENTLE_PASSES) {
            *at = vec2_scale(*at, greater(1 - draw, 0));
            draw *= 2;
        }
        if (draw >= 2) {
            return true;
        }
    }
}

bool walls_confine(const Walls *walls, Vec2 *at) {
    if (walls_are_soft(walls)) {
        return confine_soft(walls, at);
    }
    Vec2 inside = polygon_confine(&walls->shape, *at, walls->ball_radius);
    bool moved = inside.x != at->x || inside.y != at->y;
    *at = inside;
    return moved;
}
