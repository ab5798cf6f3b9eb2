// How near two convex shapes are, or how deep in each other.
#ifndef CRM_SHAPE_TOUCH_H
#define CRM_SHAPE_TOUCH_H

#include "base/duo.h"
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
void crm_touch_by_sum(const carom_shape *a, const carom_shape *b, double limit, crm_touch *touch);

// The same, with short cuts for all but faces that are parallel. With `gap_only`, it may leave out
// the rest.
void crm_touch_hulls(const carom_shape *a, const carom_shape *b, double limit, bool gap_only,
                     crm_touch *touch);

// crm_contact for two convex shapes that are not both upright.
carom_penetration crm_hulls_contact(const carom_shape *a, const carom_shape *b);

CRM_INLINE bool crm_are_origins_sound(const carom_shape *a, const carom_shape *b) {
    return duo_both_within(duo_load(&a->origin), duo_load(&b->origin), CAROM_MAX_NUMBER);
}

// The core of an upright shape.
typedef struct crm_core {
    crm_duo min, max;
} crm_core;

CRM_INLINE crm_core crm_core_of(const carom_shape *upright) {
    crm_duo origin = duo_load(&upright->origin);
    crm_duo end = duo_add(origin, duo_load(&upright->extent));
    return (crm_core){duo_min(origin, end), duo_max(origin, end)};
}

// The same for a plain shape, whose extent is never negative.
CRM_INLINE crm_core crm_plain_core(const carom_shape *plain) {
    crm_duo origin = duo_load(&plain->origin);
    return (crm_core){origin, duo_add(origin, duo_load(&plain->extent))};
}

// On each axis; negative where they overlap.
CRM_INLINE crm_duo crm_core_gaps(crm_core a, crm_core b) {
    return duo_max(duo_sub(a.min, b.max), duo_sub(b.min, a.max));
}

// The square of the distance between cores with these gaps.
CRM_INLINE double crm_gaps_square(crm_duo gaps) {
    crm_duo outside = duo_max(gaps, duo_all(0));
    return duo_x(duo_total(duo_mul(outside, outside)));
}

// Whether cores with these gaps are nearer than `reach`, which is negative to ask for a depth.
CRM_INLINE bool crm_gaps_within(crm_duo gaps, double reach) {
    // The tiny term keeps the second test true of cores that overlap, at a reach of zero.
    return (int)(duo_x(duo_most(gaps)) < reach) &
           (int)(crm_gaps_square(gaps) < reach * reach + 1e-300);
}

// The middle of where two cores overlap on each axis, or else b's nearest edge.
CRM_INLINE crm_duo crm_core_middle(crm_core a, crm_core b) {
    crm_duo middle = duo_mul(duo_add(duo_max(a.min, b.min), duo_min(a.max, b.max)), duo_all(0.5));
    return duo_min(duo_max(middle, b.min), b.max);
}

// The short cut for two upright shapes. It takes no branch on where they stand. With `faces_only`
// it spares a square root, and the gap of cores that are apart on both axes is a lower bound.
CRM_INLINE void crm_touch_upright(crm_core a, crm_core b, double a_radius, double b_radius,
                                  bool faces_only, crm_touch *touch) {
    crm_duo after = duo_sub(a.min, b.max);
    crm_duo before = duo_sub(b.min, a.max);
    crm_duo gaps = duo_max(after, before);
    crm_duo a_is_after = duo_less(before, after);
    crm_duo gap = duo_most(gaps);
    // The axes that the normal has a part on. The y axis wins a tie.
    crm_duo wider = duo_less(duo_swap(gaps), gaps);
    crm_duo axes = duo_xor(duo_lows(wider, wider), duo_less(duo_all(0), duo_of(0, 1)));
    crm_duo normal = duo_and(axes, duo_all(1));
    if (!faces_only) {
        crm_duo corner = duo_less(duo_all(CRM_FLUSH), duo_least(gaps));
        normal = duo_select(corner, gaps, normal);
        crm_duo length = duo_sqrt(duo_total(duo_mul(normal, normal)));
        normal = duo_div(normal, length);
        gap = duo_select(corner, length, gap);
        axes = duo_or(axes, corner);
    }
    normal = duo_select(a_is_after, normal, duo_neg(normal));
    crm_duo point = duo_select(axes, duo_select(a_is_after, b.max, b.min), crm_core_middle(a, b));
    crm_duo spans = duo_sub(duo_min(a.max, b.max), duo_max(a.min, b.min));
    touch->gap = duo_x(gap) - (a_radius + b_radius);
    duo_store(&touch->normal, normal);
    duo_store(&touch->point, duo_add(point, duo_mul(normal, duo_all(b_radius))));
    touch->span = duo_x(duo_total(duo_unless(axes, spans)));
    touch->lap = -duo_x(duo_least(gaps));
}

// And for two circles.
CRM_INLINE void crm_touch_circles(const carom_shape *a, const carom_shape *b, crm_touch *touch) {
    crm_duo center = duo_load(&b->origin);
    crm_duo apart = duo_sub(duo_load(&a->origin), center);
    crm_duo length = duo_sqrt(duo_total(duo_mul(apart, apart)));
    crm_duo normal = duo_of(0, -1);
    if (!CRM_UNLIKELY(duo_x(length) <= CRM_FLUSH)) {
        normal = duo_div(apart, length);
    }
    // Read afresh: fetching what the checks read from the integer registers takes longer.
    double radius = *(const volatile double *)&b->radius;
    touch->gap = -(*(const volatile double *)&a->radius + radius - duo_x(length));
    touch->span = touch->lap = 0;
    duo_store(&touch->normal, normal);
    duo_store(&touch->point, duo_add(center, duo_mul(normal, duo_all(radius))));
}

// Exact wherever the gap is at most `limit`.
CRM_INLINE void crm_touch_into(const carom_shape *a, const carom_shape *b, double limit,
                               crm_touch *touch) {
    if (crm_is_upright(a) && crm_is_upright(b)) {
        bool faces_only = a->radius + b->radius + limit <= CAROM_SLOP;
        crm_touch_upright(crm_core_of(a), crm_core_of(b), a->radius, b->radius, faces_only, touch);
    } else {
        crm_touch_hulls(a, b, limit, false, touch);
    }
}

CRM_INLINE crm_touch crm_touch_within(const carom_shape *a, const carom_shape *b, double limit) {
    crm_touch touch;
    crm_touch_into(a, b, limit, &touch);
    return touch;
}

crm_touch crm_touch_of(const carom_shape *a, const carom_shape *b);

// Working a miss out to the end costs less than guessing wrong whether it is one.
CRM_INLINE carom_penetration crm_penetration_of(const crm_touch *touch) {
    crm_duo depth = duo_all(-touch->gap);
    crm_duo hit = duo_less(duo_all(CAROM_SLOP), depth);
    carom_penetration result;
    duo_store(&result.normal, duo_and(hit, duo_load(&touch->normal)));
    duo_store(&result.point, duo_and(hit, duo_load(&touch->point)));
    result.depth = duo_x(duo_and(hit, depth));
    result.hit = duo_bits(hit) & 1;
    result.status = CAROM_OK;
    return result;
}

// Whether the gap is less than `limit`.
CRM_INLINE bool crm_gap_is_below(const carom_shape *a, const carom_shape *b, double limit) {
    if (crm_is_upright(a) && crm_is_upright(b)) {
        return crm_gaps_within(crm_core_gaps(crm_core_of(a), crm_core_of(b)),
                               a->radius + b->radius + limit);
    }
    crm_touch touch;
    crm_touch_hulls(a, b, limit, true, &touch);
    return touch.gap < limit;
}

// As crm_overlaps, with the usual shapes decided in line, for loops over many.
CRM_INLINE bool crm_overlaps_in_line(const carom_shape *a, const carom_shape *b) {
    if (CRM_UNLIKELY(!crm_is_plain(a) || !crm_is_plain(b))) {
        return crm_overlaps(a, b);
    }
    crm_duo gaps = crm_core_gaps(crm_plain_core(a), crm_plain_core(b));
    double radius = a->radius + b->radius;
    if (radius == 0 &&
        crm_min(crm_min(a->extent.x, a->extent.y), crm_min(b->extent.x, b->extent.y)) > 0) {
        return duo_x(duo_most(gaps)) < -CAROM_SLOP;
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
    carom_vec flush = origin;
    if (normal.y == 0) {
        flush.x = point.x - (normal.x < 0 ? bounds.max.x : bounds.min.x);
    } else if (normal.x == 0) {
        flush.y = point.y - (normal.y < 0 ? bounds.max.y : bounds.min.y);
    }
    // The bounds of something long and all but level are far from where its other end touches.
    return fabs(flush.x - origin.x) + fabs(flush.y - origin.y) <= 2 * CRM_MARGIN ? flush : origin;
}

#endif
