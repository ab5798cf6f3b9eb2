// Questions about two shapes of any kinds: do they overlap, how deep, how far apart, and when?
#ifndef CAROM_COLLIDE_H
#define CAROM_COLLIDE_H

#include <carom/shape.h>

// Whether one is deeper in the other than CAROM_SLOP. A box of zero width or height overlaps
// nothing.
//
//     bool hurt = carom_overlaps(carom_box(0, 0, 16, 16), carom_circle(20, 8, 6));
CAROM_API bool carom_overlaps(carom_shape a, carom_shape b);

// Whether the point is in the shape or on its boundary.
CAROM_API bool carom_contains(carom_shape shape, carom_vec point);

typedef struct carom_penetration {
    carom_vec normal; // unit, from b toward a
    carom_vec point;  // on b's surface, where they touch once parted
    double depth;     // moving a by normal * depth is the shortest way to part them
    bool hit;         // they overlap; otherwise all else is zero
    carom_status status;
} carom_penetration;

//     carom_penetration p = carom_contact(hero, crate);
//     carom_vec out = {p.normal.x * p.depth, p.normal.y * p.depth};
//     if (p.hit) hero = carom_shape_moved(hero, out);
CAROM_API carom_penetration carom_contact(carom_shape a, carom_shape b);

typedef struct carom_gap {
    double distance;            // 0 when they overlap; infinite when one is an empty grid
    carom_vec point_a, point_b; // the nearest point of each; when they overlap, a's deepest
    carom_status status;
} carom_gap;

CAROM_API carom_gap carom_distance(carom_shape a, carom_shape b);

typedef struct carom_hit {
    carom_body body;  // what was hit; zero without a world
    double time;      // the fraction 0..1 of the motion; arriving exactly is a hit at 1
    carom_vec point;  // where they touch at that time; the middle, where two faces meet
    carom_vec normal; // unit, from the obstacle toward the mover
    carom_cell cell;  // the cell that was hit, in a tile map or a mask
    int32_t part;     // the part that was hit, in a compound or a tile's kind
    bool hit;         // otherwise all else is zero
    bool inside;      // they overlapped from the start: time is 0, and the normal points out
    carom_status status;
} carom_hit;

// The first touch as a moves by `delta` and b by `b_delta`, at any speed. A surface that a already
// touches blocks motion into it and no other, and grazing an outer face is a miss.
//
//     carom_hit hit = carom_sweep(bullet, (carom_vec){0, 1000}, wall, (carom_vec){0, 0});
CAROM_API carom_hit carom_sweep(carom_shape a, carom_vec delta, carom_shape b, carom_vec b_delta);

// The sweep of a point from `start` to `end`.
CAROM_API carom_hit carom_raycast(carom_vec start, carom_vec end, carom_shape shape);

#endif
