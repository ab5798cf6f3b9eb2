// Which side of a line a point is on, decided exactly.
#ifndef CRM_SHAPE_ORIENTATION_H
#define CRM_SHAPE_ORIENTATION_H

#include "base/vec.h"

int crm_exact_orientation(carom_vec a, carom_vec b, carom_vec c);

// 1 if a, b, c turn clockwise on screen, -1 if the other way, and 0 if they lie in line. Exact
// for coordinates that are zero or larger than 1e-100.
CRM_INLINE int crm_orientation(carom_vec a, carom_vec b, carom_vec c) {
    double plus = (b.x - a.x) * (c.y - a.y);
    double minus = (b.y - a.y) * (c.x - a.x);
    double doubt = (fabs(plus) + fabs(minus)) * 1e-15; // over twice what rounding can do
    if (fabs(plus - minus) > doubt || doubt == 0) {
        return (plus > minus) - (plus < minus);
    }
    return crm_exact_orientation(a, b, c);
}

// Reading order: by y, then by x.
CRM_INLINE int crm_compare_points(carom_vec a, carom_vec b) {
    return a.y != b.y ? (a.y > b.y) - (a.y < b.y) : (a.x > b.x) - (a.x < b.x);
}

#endif
