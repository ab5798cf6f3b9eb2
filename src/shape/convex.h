// The data of a convex polygon.
#ifndef CRM_SHAPE_CONVEX_H
#define CRM_SHAPE_CONVEX_H

#include "base/duo.h"
#include "shape/shape.h"

// Two corners, and the face that starts at each, laid out to be read two at a time.
typedef struct crm_corner_pair {
    double xs[2], ys[2];
    double normal_xs[2], normal_ys[2]; // outward
    double levels[2];                  // of the face, along its normal
    double starts[2], ends[2];         // and along crm_perp of that
} crm_corner_pair;

// The corners and faces once more, as floats: a row for each of these, filled up to whole eights
// with the first corner, and with faces that nothing stands before.
enum {
    CRM_ROUGH_XS,
    CRM_ROUGH_YS,
    CRM_ROUGH_NORMAL_XS,
    CRM_ROUGH_NORMAL_YS,
    CRM_ROUGH_LEVELS,
    CRM_ROUGH_ROWS
};

CRM_INLINE size_t crm_rough_pitch(int count) {
    return ((size_t)count + 7) & ~(size_t)7;
}

typedef struct crm_convex {
    carom_data data;
    carom_vec middle; // of the bounds, which start at the origin
    double reach;     // of the farthest corner from there
    int count;
    const float *rough;      // follows the pairs
    crm_corner_pair pairs[]; // where the count is odd, the first corner stands once more
} crm_convex;

CRM_INLINE const crm_convex *crm_convex_of(const carom_shape *polygon) {
    return (const crm_convex *)polygon->data;
}

// Two vectors, one in each lane.
typedef struct crm_duo_vec {
    crm_duo x, y;
} crm_duo_vec;

CRM_INLINE crm_duo_vec crm_rotate_pair(const double xs[2], const double ys[2], carom_vec turn) {
    crm_duo x = duo_load(xs);
    crm_duo y = duo_load(ys);
    return (crm_duo_vec){duo_sub(duo_mul(x, duo_all(turn.x)), duo_mul(y, duo_all(turn.y))),
                         duo_blend(x, duo_all(turn.y), y, duo_all(turn.x))};
}

// The first of the points that lie farthest from one.
carom_vec crm_farthest_from(carom_vec from, const carom_vec *points, int count);

// A polygon from 3 to CAROM_MAX_VERTICES distinct points that are convex and run clockwise on
// screen (cross products are positive). One no thicker than the slop comes back as a segment, or a
// capsule, since the kernel must know what has no inside. No shape if memory ran out.
carom_shape crm_convex_new(const carom_vec *points, int count, double radius,
                           const carom_allocator *allocator);

#endif
