// A regular polygon at one angle. Wall k runs from vertex k to vertex k + 1.
#pragma once

#include "common/base/vec2.h"
#include "common/scene/scene.h"

typedef struct {
    int sides;
    double apothem;          // m, from the centre to the middle of a wall
    double half_side;        // m
    Vec2 normals[MAX_SIDES]; // outward
} Polygon;

Polygon polygon_make(int sides, double radius, double angle);
double polygon_area(const Polygon *polygon);

// The wall that `point` is nearest to, or furthest beyond.
int polygon_facing_wall(const Polygon *polygon, Vec2 point);

// How far `point` stands toward that wall: the apothem of the like polygon that passes through it.
double polygon_extent(const Polygon *polygon, Vec2 point);

// The nearest point to `point` that is at least `clearance` inside every wall.
Vec2 polygon_confine(const Polygon *polygon, Vec2 point, double clearance);
