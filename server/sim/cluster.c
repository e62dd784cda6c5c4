#include "server/sim/cluster.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "common/base/random.h"
#include "server/sim/maths.h"
#include "server/sim/polygon.h"

#define ROW_HEIGHT 0.8660254037844386 // √3 / 2

// Distances between neighbours' centres, in ball radii.
#define TIGHT_PITCH 2.01
#define ROOMY_PITCH 2.3

// A few large balls fit best when the centre is on a site, between two, or among three.
static const Vec2 LATTICE_SHIFTS[] = {{0, 0}, {0, 0.5}, {ROW_HEIGHT * 2 / 3, 0}};

typedef struct {
    Vec2 at; // in pitches, with vertex 0 along x
    double rank;
    int serial;
} Site;

typedef struct {
    Site *sites; // ranked by how far each stands toward a wall
    int count;
    double extent; // in pitches: the rank of the last site that the balls need
} Lattice;

static int compare_sites(const void *left, const void *right) {
    const Site *a = left;
    const Site *b = right;
    return a->rank != b->rank ? (a->rank > b->rank) - (a->rank < b->rank) : a->serial - b->serial;
}

static Lattice lattice_make(const Settings *settings, Vec2 shift) {
    Polygon polygon = polygon_make(settings->sides, 1, 0);
    double circumradius = sqrt(settings->balls * ROW_HEIGHT / polygon_area(&polygon)) + 3;
    int span = (int)(circumradius / ROW_HEIGHT) + 2;
    Lattice lattice = {.sites = allocate((2 * span + 1) * (2 * span + 1), sizeof(Site))};
    for (int row = -span; row <= span; row++) {
        for (int place = -span; place <= span; place++) {
            Vec2 at = vec2_add(shift, (Vec2){row * ROW_HEIGHT, place + 0.5 * (row & 1)});
            if (vec2_length(at) <= circumradius) {
                lattice.sites[lattice.count] =
                    (Site){at, polygon_extent(&polygon, at), lattice.count};
                lattice.count++;
            }
        }
    }
    qsort(lattice.sites, lattice.count, sizeof(Site), compare_sites);
    lattice.extent = lattice.sites[settings->balls - 1].rank;
    return lattice;
}

static Lattice tightest_lattice(const Settings *settings) {
    Lattice best = lattice_make(settings, LATTICE_SHIFTS[0]);
    for (size_t i = 1; i < COUNT_OF(LATTICE_SHIFTS) && settings->balls < 100; i++) {
        Lattice other = lattice_make(settings, LATTICE_SHIFTS[i]);
        if (other.extent < best.extent) {
            free(best.sites);
            best = other;
        } else {
            free(other.sites);
        }
    }
    return best;
}

double cluster_largest_radius(const Settings *settings) {
    Lattice lattice = tightest_lattice(settings);
    free(lattice.sites);
    double apothem = polygon_make(settings->sides, settings->radius, 0).apothem;
    return apothem / (1 + TIGHT_PITCH * lattice.extent);
}

void cluster_lay_out(const Settings *settings, double ball_radius, BallState *balls) {
    Polygon polygon = polygon_make(settings->sides, settings->radius, settings->angle);
    Lattice lattice = tightest_lattice(settings);
    double room = polygon.apothem - ball_radius;
    double pitch = ROOMY_PITCH * ball_radius;
    if (pitch * lattice.extent > room) {
        pitch = room / lattice.extent;
    }

    // Of the sites that fit, take those nearest the centre, so that the cluster is round.
    int usable = 0;
    while (usable < lattice.count &&
           (usable < settings->balls || lattice.sites[usable].rank * pitch <= room)) {
        lattice.sites[usable].rank = vec2_length(lattice.sites[usable].at);
        usable++;
    }
    qsort(lattice.sites, usable, sizeof(Site), compare_sites);

    Random random = {(uint64_t)settings->seed};
    Vec2 turn = direction_of(settings->angle);
    double jitter = greater(pitch - 2 * ball_radius, 0) / 3;
    for (int i = 0; i < settings->balls; i++) {
        Vec2 at = vec2_rotate(vec2_scale(lattice.sites[i].at, pitch), turn);
        at.x += random_between(&random, -jitter, jitter);
        at.y += random_between(&random, -jitter, jitter);
        at = polygon_confine(&polygon, at, ball_radius);
        balls[i] = (BallState){.x = at.x, .y = at.y};
    }
    free(lattice.sites);
}
