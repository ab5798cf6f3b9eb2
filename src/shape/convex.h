// The data of a convex polygon.
#ifndef CRM_SHAPE_CONVEX_H
#define CRM_SHAPE_CONVEX_H

#include "shape/shape.h"

typedef struct crm_convex_corner {
    carom_vec point;
    carom_vec normal; // outward, of the edge that starts here
} crm_convex_corner;

typedef struct crm_convex {
    carom_data data;
    double
        reach; // of the farthest corner, from the middle of the bounds, which start at the origin
    int count;
    crm_convex_corner corners[]; // and the first once more, so that they can be read in pairs
} crm_convex;

// A polygon from 3 to CAROM_MAX_VERTICES distinct points that are convex and run clockwise on
// screen (cross products are positive). One no thicker than the slop comes back as a segment, or a
// capsule, since the kernel must know what has no inside. No shape if memory ran out.
carom_shape crm_convex_new(const carom_vec *points, int count, double radius,
                           const carom_allocator *allocator);

#endif
