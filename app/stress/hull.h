// The plain geometry behind the audit. It shares no code with the library's sweeps and overlaps.
//
// Two convex shapes are apart exactly when their shadows on some line are apart, and the best line
// is at right angles to an edge or runs from corner to corner. So try them all.
#ifndef APP_HULL_H
#define APP_HULL_H

#include <carom/shape.h>

// The corners of a convex core, clockwise on screen, grown by a radius.
typedef struct hull {
    const carom_vec *corners;
    size_t count;
    double radius;
} hull;

// A straight piece of a path, as displacements from where the mover's corners stand.
typedef struct leg {
    carom_vec from, to;
} leg;

static inline leg standing_at(carom_vec displacement) {
    return (leg){displacement, displacement};
}

typedef struct clearance {
    double gap;       // negative for the depth of an overlap
    carom_vec normal; // unit, from the solid toward the mover
} clearance;

// How far all the ground that the mover covers along a leg stays from the solid. It returns as soon
// as it finds a gap of `enough`, so pass INFINITY for the exact figure.
clearance hull_clearance(hull mover, leg way, hull solid, double enough);

// Whether a face, and not just a corner, looks that way.
bool hull_has_face(hull shape, carom_vec normal);

// Of a convex shape. It borrows `corners`.
hull hull_of(carom_shape shape, carom_vec corners[CAROM_MAX_VERTICES]);

carom_bounds hull_bounds(hull shape);

// All that a box covers along a leg.
carom_bounds leg_bounds(carom_bounds box, leg way);

#endif
