#include "server/sim/polygon.h"

#include "server/sim/maths.h"

Polygon polygon_make(int sides, double radius, double angle) {
    Vec2 half_sector = direction_of(PI / sides);
    Polygon polygon = {
        .sides = sides, .apothem = radius * half_sector.x, .half_side = radius * half_sector.y};
    angle = wrap_angle(angle);
    for (int wall = 0; wall < sides; wall++) {
        polygon.normals[wall] = direction_of(angle + (2 * wall + 1) * PI / sides);
    }
    return polygon;
}

double polygon_area(const Polygon *polygon) {
    return polygon->sides * polygon->apothem * polygon->half_side;
}

int polygon_facing_wall(const Polygon *polygon, Vec2 point) {
    int facing = 0;
    double extent = vec2_dot(polygon->normals[0], point);
    for (int wall = 1; wall < polygon->sides; wall++) {
        double toward = vec2_dot(polygon->normals[wall], point);
        facing = toward > extent ? wall : facing;
        extent = greater(toward, extent);
    }
    return facing;
}

double polygon_extent(const Polygon *polygon, Vec2 point) {
    return vec2_dot(polygon->normals[polygon_facing_wall(polygon, point)], point);
}

Vec2 polygon_confine(const Polygon *polygon, Vec2 point, double clearance) {
    double limit = polygon->apothem - clearance;
    if (vec2_dot(point, point) <= limit * limit) {
        return point;
    }
    Vec2 normal = polygon->normals[polygon_facing_wall(polygon, point)];
    if (vec2_dot(normal, point) <= limit) {
        return point;
    }
    double half_side = polygon->half_side * limit / polygon->apothem;
    double along = clamp(vec2_cross(normal, point), -half_side, half_side);
    return vec2_rotate((Vec2){limit, along}, normal);
}
