// The shortest move that takes a shape out of a whole mass.
#ifndef CRM_SHAPE_WAY_OUT_H
#define CRM_SHAPE_WAY_OUT_H

#include "shape/pair.h"

typedef struct crm_way_def {
    const carom_shape *mover;
    double limit;     // the longest way to take; may be infinite
    carom_vec up;     // of two equal ways, the one nearer this is taken
    carom_body only;  // if nonzero, the one body that counts
    bool one_ways;    // one-way parts count too
    bool guarded;     // cross no body that the mover is not already in
    carom_vec barred; // if nonzero, a unit direction in which the way may not lead at all
} crm_way_def;

// How far a move or a step looks for a way out: twice the body's size.
CRM_INLINE double crm_way_limit(const carom_shape *mover) {
    carom_vec size = crm_bounds_size(crm_local_bounds(mover));
    return 2 * crm_max(size.x, size.y) + CAROM_SLOP;
}

typedef struct crm_way {
    bool found;
    double depth;
    carom_vec normal; // unit, even at no depth
    carom_vec origin; // the mover's, once out; flush to the bit on faces along an axis
    carom_vec point;  // where it then touches
    carom_status status;
} crm_way;

crm_way crm_way_out(const crm_way_def *def, const crm_solids *solids);

// Whether a shape that overlaps no single part lies on an inner seam of a body (zero: of any), or
// holds something flat of that body's on an inner seam of its own. The solids' one-way parts count
// only with `one_ways`.
bool crm_is_embedded(const carom_shape *shape, const crm_solids *solids, carom_body body,
                     bool one_ways);

// Turns an `inside` hit's normal to the way out of its whole body.
void crm_point_way_out(const carom_shape *mover, const crm_solids *solids, carom_hit *hit);

#endif
