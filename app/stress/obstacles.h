// A copy of a world's solids as convex hulls, with a plain tree of its own to find those near a
// path. The audit must not lean on the index that it is checking.
#ifndef APP_OBSTACLES_H
#define APP_OBSTACLES_H

#include "hull.h"
#include "vec.h"

#include <carom/world.h>

typedef struct obstacle {
    hull shape;
    carom_bounds bounds;
    carom_vec one_way; // the open direction as a unit vector, or zero
} obstacle;

static inline bool is_one_way(const obstacle *part) {
    return part->one_way.x != 0 || part->one_way.y != 0;
}

// Whether the mover gets further into it than `depth`, anywhere along a leg.
static inline bool deeper_than(hull mover, leg way, const obstacle *part, double depth) {
    return hull_clearance(mover, way, part->shape, -depth).gap < -depth;
}

typedef struct obstacles obstacles;

// Takes every body that is in the world now, but for sensors.
obstacles *obstacles_new(const carom_world *world);
void obstacles_free(obstacles *all);

// Solids that move are kept beside the rest. Each is convex, and has a number below this.
enum {
    OBSTACLES_MOVING = 12
};

void obstacles_place(obstacles *all, size_t number, carom_shape shape, carom_vec one_way);
const obstacle *obstacles_moving(const obstacles *all, size_t number);

// Of those that do not move.
point_list obstacles_corners(const obstacles *all);

typedef bool obstacle_test(const obstacle *candidate, void *user);

// The first obstacle that passes the test, or NULL. Only those whose bounds come within a unit of
// the mover on its way are sure to be tested.
const obstacle *obstacles_find(const obstacles *all, hull mover, leg way, obstacle_test *test,
                               void *user);

#endif
