// How near two convex shapes are, or how deep in each other.
#ifndef CRM_SHAPE_TOUCH_H
#define CRM_SHAPE_TOUCH_H

#include "shape/pair.h"

typedef struct crm_touch {
    double gap;       // negative when they overlap
    carom_vec normal; // from b toward a
    carom_vec point;  // on b's surface
    double span;      // the length over which two faces meet; 0 or less where a corner does
    double lap; // how far a could slide either way and still be on this face; 0 or less at its end
} crm_touch;

// The general path, for any two convex shapes. Gives up, with only a lower bound on the gap, as
// soon as it knows that the gap is over `limit`.
void crm_touch_hulls(const carom_shape *a, const carom_shape *b, double limit, crm_touch *touch);

// The gaps between two upright cores on each axis.
CRM_INLINE carom_vec crm_core_gaps(carom_bounds a, carom_bounds b) {
    return crm_vec_max(crm_sub(a.min, b.max), crm_sub(b.min, a.max));
}

// Whether cores with these gaps are nearer than `reach`, which is negative to ask for a depth.
CRM_INLINE bool crm_gaps_within(carom_vec gaps, double reach) {
    carom_vec outside = crm_vec_max(gaps, crm_vec(0, 0));
    return (crm_max(gaps.x, gaps.y) < reach) & (crm_dot(outside, outside) <= reach * reach);
}

// The short cut for two upright shapes.
CRM_INLINE void crm_touch_upright(const carom_shape *a, const carom_shape *b, crm_touch *touch) {
    carom_bounds core_a = crm_upright_core(a);
    carom_bounds core_b = crm_upright_core(b);
    carom_vec after = crm_sub(core_a.min, core_b.max);
    carom_vec before = crm_sub(core_b.min, core_a.max);
    carom_vec gaps = crm_vec_max(after, before);
    carom_vec sign = {after.x > before.x ? 1 : -1, after.y > before.y ? 1 : -1};
    carom_vec face = {sign.x > 0 ? core_b.max.x : core_b.min.x,
                      sign.y > 0 ? core_b.max.y : core_b.min.y};
    carom_vec low = crm_vec_max(core_a.min, core_b.min);
    carom_vec high = crm_vec_min(core_a.max, core_b.max);
    carom_vec middle = crm_scale(crm_add(low, high), 0.5);
    crm_touch core;
    if (crm_min(gaps.x, gaps.y) > CRM_FLUSH) {
        double distance = crm_length(gaps);
        core = (crm_touch){
            distance, {sign.x * gaps.x / distance, sign.y * gaps.y / distance}, face, 0, 0};
    } else if (gaps.x > gaps.y) {
        core = (crm_touch){gaps.x, {sign.x, 0}, {face.x, middle.y}, high.y - low.y, -gaps.y};
    } else {
        core = (crm_touch){gaps.y, {0, sign.y}, {middle.x, face.y}, high.x - low.x, -gaps.x};
    }
    *touch = (crm_touch){core.gap - (a->radius + b->radius), core.normal,
                         crm_add_scaled(core.point, core.normal, b->radius), core.span, core.lap};
}

CRM_INLINE crm_touch crm_touch_within(const carom_shape *a, const carom_shape *b, double limit) {
    crm_touch touch;
    if (crm_is_upright(a) && crm_is_upright(b)) {
        crm_touch_upright(a, b, &touch);
    } else {
        crm_touch_hulls(a, b, limit, &touch);
    }
    return touch;
}

crm_touch crm_touch_of(const carom_shape *a, const carom_shape *b);

// Whether the gap is less than `limit`.
CRM_INLINE bool crm_gap_is_below(const carom_shape *a, const carom_shape *b, double limit) {
    if (crm_is_upright(a) && crm_is_upright(b)) {
        return crm_gaps_within(crm_core_gaps(crm_upright_core(a), crm_upright_core(b)),
                               a->radius + b->radius + limit);
    }
    crm_touch touch;
    crm_touch_hulls(a, b, limit, &touch);
    return touch.gap < limit;
}

// As crm_overlaps, with the usual shapes decided in line, for loops over many.
CRM_INLINE bool crm_overlaps_in_line(const carom_shape *a, const carom_shape *b) {
    if (CRM_UNLIKELY(!crm_is_plain(a) || !crm_is_plain(b))) {
        return crm_overlaps(a, b);
    }
    carom_vec gaps = crm_core_gaps((carom_bounds){a->origin, crm_add(a->origin, a->extent)},
                                   (carom_bounds){b->origin, crm_add(b->origin, b->extent)});
    double radius = a->radius + b->radius;
    if (radius == 0 &&
        crm_min(crm_min(a->extent.x, a->extent.y), crm_min(b->extent.x, b->extent.y)) > 0) {
        return crm_max(gaps.x, gaps.y) < -CAROM_SLOP;
    }
    return !crm_is_empty_box(a) && !crm_is_empty_box(b) &&
           crm_gaps_within(gaps, radius - CAROM_SLOP);
}

// The limit for crm_gap_is_below that takes in all that touches.
#define CRM_TOUCHING (CAROM_SLOP * (1 + 1e-9))

// Whether b meets a contact along `normal` with a face of its own, and not a corner or a curve.
bool crm_has_face(const carom_shape *b, carom_vec normal);

// The corner of the bounds that lies on the face with this normal along an axis.
CRM_INLINE carom_vec crm_bounds_front(carom_bounds bounds, carom_vec normal) {
    return normal.x + normal.y < 0 ? bounds.min : bounds.max;
}

// Stands a mover flush on a face that lies along an axis, by copying the face's coordinate, which
// no sum of rounded steps would give. `bounds` are those of the touching part, from the origin.
CRM_INLINE carom_vec crm_flush_origin(carom_vec origin, carom_bounds bounds, carom_vec normal,
                                      carom_vec point) {
    if (normal.y == 0) {
        origin.x = point.x - (normal.x < 0 ? bounds.max.x : bounds.min.x);
    } else if (normal.x == 0) {
        origin.y = point.y - (normal.y < 0 ? bounds.max.y : bounds.min.y);
    }
    return origin;
}

#endif
