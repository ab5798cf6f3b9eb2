// One convex shape moving in a line against another: a ray against their Minkowski sum.
//
// The path is tested against the sum shrunk by half the slop, and takes its normal and its place in
// the order from there, but stops on the true surface. That gives flush contact without a skin.
#ifndef CRM_SHAPE_CAST_H
#define CRM_SHAPE_CAST_H

#include "shape/touch.h"

typedef struct crm_cast {
    carom_vec delta; // not zero
    carom_vec direction;
    double length;
    double limit;     // later times than this, at most 1, are of no interest
    double shrink;    // CRM_SHRINK, or the slop for a mover that begins deeper than that
    double clearance; // how far short of a sum with no thickness to stop
} crm_cast;

// Shorter motions than this are none: their direction would drown in rounding.
#define CRM_LEAST_MOTION 1e-100

CRM_INLINE crm_cast crm_cast_of(carom_vec delta) {
    if (delta.y == 0) {
        // Walking on a level floor need not wait for a root and a division.
        return (crm_cast){delta, {copysign(1, delta.x), delta.y}, fabs(delta.x), 1, CRM_SHRINK, 0};
    }
    double length = crm_length(delta);
    return (crm_cast){delta, {delta.x / length, delta.y / length}, length, 1, CRM_SHRINK, 0};
}

// The limit that keeps all that could come before, or tie with, a hit of this order.
CRM_INLINE double crm_limit_past(const crm_cast *cast, double order) {
    return crm_min((crm_max(order, 0) + CAROM_SLOP) / cast->length, 1);
}

typedef enum crm_meeting {
    CRM_MISS,
    CRM_GRAZE, // the line of the path runs along the surface, or through a corner's very tip
    CRM_FACE,
    CRM_CURVE,
    CRM_CORNER, // two faces at once: `normal` and `other`
    CRM_INSIDE,
} crm_meeting;

typedef struct crm_impact {
    double time;
    double order; // the distance to the shrunk surface
    double gap;   // along the normal at that time; negative if the mover had sunk in a little
    carom_vec normal, point;
    carom_vec other; // a corner's second face
    double other_gap;
    bool thin; // the sum has no thickness, so the mover stops short by the clearance
    bool sunk; // the mover begins deeper than the shrink but within the slop; set for a miss too
} crm_impact;

// The general path, and the same with a short cut for upright shapes.
crm_meeting crm_cast_hulls(const crm_cast *cast, const carom_shape *a, const carom_shape *b,
                           crm_impact *impact);
crm_meeting crm_cast_convex(const crm_cast *cast, const carom_shape *a, const carom_shape *b,
                            crm_impact *impact);

// Makes a corner's second face its first, and the first its second.
CRM_INLINE void crm_swap_faces(crm_impact *impact) {
    crm_impact was = *impact;
    impact->normal = was.other;
    impact->gap = was.other_gap;
    impact->other = was.normal;
    impact->other_gap = was.gap;
}

// Where a graze runs, as distances along the path.
typedef struct crm_graze {
    double enter, leave;
    double blur;      // a curve stays within the slop of the path for this much longer, each way
    int side;         // where b lies: +1 toward crm_perp(direction), -1 away, 0 along the path
    carom_vec normal; // of the face that b turns to the mover at `enter`
    double gap;       // along that normal, there
    carom_vec point;
    double trail; // the cosine between the path and b's edge that leads away from it at `leave`
    bool thin;    // the sum has no thickness there, or a curve and no face to stop against
} crm_graze;

crm_graze crm_graze_of(const crm_cast *cast, const carom_shape *a, const carom_shape *b);

#endif
