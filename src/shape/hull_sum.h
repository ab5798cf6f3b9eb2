// The Minkowski sum of two convex shapes, as a list of faces. Every face of the sum is a face of
// one shape against the nearest corner of the other, so it is found without sorting or branching.
#ifndef CRM_SHAPE_HULL_SUM_H
#define CRM_SHAPE_HULL_SUM_H

#include "base/tolerance.h"
#include "shape/hull.h"

typedef struct crm_sum {
    crm_hull a, b;  // both measured from `base`
    carom_vec base; // b's origin, so that a point on one of b's faces comes out exact
    double radius, b_radius;
    int count; // b's faces come first; one that can never be met follows the last
    carom_vec normals[2 * CAROM_MAX_VERTICES + 2]; // from b toward a
    double gaps[2 * CAROM_MAX_VERTICES + 2];       // between the cores, along each normal
} crm_sum;

// Fills in the hulls alone.
CRM_INLINE void crm_sum_start(const carom_shape *a, const carom_shape *b, crm_sum *sum) {
    crm_hull_at(a, duo_sub(duo_load(&a->origin), duo_load(&b->origin)), &sum->a);
    crm_hull_at(b, duo_all(0), &sum->b);
    sum->base = b->origin;
    sum->radius = a->radius + b->radius;
    sum->b_radius = b->radius;
}

// The least level of some pairs of corners, one pair at least, along each of two normals.
CRM_INLINE crm_duo crm_least_levels(crm_duo_vec normals, const crm_duo_vec *corners, int pairs) {
    // Crossed over, the lanes pair each of the two normals with each of two corners.
    crm_duo_vec swapped = {duo_swap(normals.x), duo_swap(normals.y)};
    crm_duo least = duo_blend(normals.x, corners[0].x, normals.y, corners[0].y);
    crm_duo crossed = duo_blend(swapped.x, corners[0].x, swapped.y, corners[0].y);
    CRM_ROLLED
    for (int k = 1; k < pairs; k++) {
        least = duo_min(least, duo_blend(normals.x, corners[k].x, normals.y, corners[k].y));
        crossed = duo_min(crossed, duo_blend(swapped.x, corners[k].x, swapped.y, corners[k].y));
    }
    return duo_min(least, duo_swap(crossed));
}

// Adds a hull's faces, two at a time: how far the other hull stands in front of each.
CRM_INLINE void crm_sum_add_faces(crm_sum *sum, int start, const crm_hull *hull,
                                  const crm_hull *other, bool reversed) {
    int count = hull->face_count;
    int pairs = crm_corner_pairs(other);
    CRM_ROLLED
    for (int i = 0; i < count; i += 2) {
        crm_duo first = duo_load(&hull->normals[i]);
        crm_duo second = duo_load(&hull->normals[i + 1]);
        crm_duo xs = duo_lows(first, second);
        crm_duo ys = duo_highs(first, second);
        crm_duo nearest = crm_least_levels((crm_duo_vec){xs, ys}, other->pairs, pairs);
        crm_duo level = duo_blend(xs, hull->pairs[i / 2].x, ys, hull->pairs[i / 2].y);
        duo_store(&sum->gaps[start + i], duo_sub(nearest, level));
        duo_store(&sum->normals[start + i], reversed ? duo_neg(first) : first);
        duo_store(&sum->normals[start + i + 1], reversed ? duo_neg(second) : second);
    }
}

CRM_INLINE void crm_sum_faces(crm_sum *sum) {
    int middle = sum->b.face_count;
    int count = middle + sum->a.face_count;
    crm_sum_add_faces(sum, 0, &sum->b, &sum->a, false);
    crm_sum_add_faces(sum, middle, &sum->a, &sum->b, true);
    sum->count = count;
    sum->gaps[count] = -INFINITY;
    duo_store(&sum->normals[count], duo_all(0));
}

// The first of some values that equals their greatest, which is in both lanes of `most`.
CRM_INLINE int crm_first_greatest(const double *values, int count, crm_duo most) {
    uint64_t found = 0;
    CRM_ROLLED
    for (int i = 0; i < count; i += 2) {
        found |= (uint64_t)duo_bits(duo_at_most(most, duo_load(&values[i]))) << i;
    }
    return crm_lowest_bit(found | (uint64_t)1 << 63);
}

// Cores are `gap` apart along a face's normal, and `aside` past the end of that face. Returns their
// true gap, and turns the normal to suit. It takes no branch, which random pairs would guess wrong.
CRM_INLINE double crm_round_face_end(crm_duo *normal, crm_duo gap, crm_duo aside) {
    crm_duo apart = duo_blend(*normal, gap, duo_perp(*normal), aside);
    crm_duo length =
        duo_sqrt(duo_add(duo_add(duo_mul(gap, gap), duo_all(1e-100)), duo_mul(aside, aside)));
    crm_duo corner =
        duo_and(duo_less(duo_all(CRM_FLUSH), duo_abs(aside)), duo_less(duo_all(-CAROM_SLOP), gap));
    *normal = duo_select(corner, duo_div(apart, length), *normal);
    return duo_x(duo_select(corner, length, gap));
}

// The corner or face of each core that is nearest the other along a normal, measured along that
// normal (the levels) and along crm_perp of it (the ranges).
typedef struct crm_facing {
    carom_vec normal;
    double a_level, b_level;
    crm_range a, b;
} crm_facing;

// The range of the points within `tolerance` of the farthest along `outward`, and how far that is.
CRM_INLINE double crm_hull_front(const crm_hull *hull, carom_vec outward, carom_vec tangent,
                                 double tolerance, crm_range *range) {
    crm_duo levels[CAROM_MAX_VERTICES / 2];
    crm_duo level = duo_all(-INFINITY);
    CRM_ROLLED
    for (int k = 0, pairs = crm_corner_pairs(hull); k < pairs; k++) {
        levels[k] = crm_corners_along(hull, k, outward);
        level = duo_max(level, levels[k]);
    }
    level = duo_most(level);
    crm_duo front = duo_sub(level, duo_all(tolerance));
    crm_duo low = duo_all(INFINITY);
    crm_duo high = duo_all(-INFINITY);
    CRM_ROLLED
    for (int k = 0, pairs = crm_corner_pairs(hull); k < pairs; k++) {
        // Points further back are sent out of the running.
        crm_duo behind = duo_and(duo_less(levels[k], front), duo_all(INFINITY));
        crm_duo along = crm_corners_along(hull, k, tangent);
        low = duo_min(low, duo_add(along, behind));
        high = duo_max(high, duo_sub(along, behind));
    }
    *range = (crm_range){duo_x(duo_least(low)), duo_x(duo_most(high))};
    return duo_x(level);
}

CRM_INLINE crm_facing crm_sum_facing(const crm_sum *sum, carom_vec normal, double tolerance) {
    crm_facing facing;
    facing.normal = normal;
    facing.a_level =
        0.0 - crm_hull_front(&sum->a, crm_neg(normal), crm_perp(normal), tolerance, &facing.a);
    facing.b_level = crm_hull_front(&sum->b, normal, crm_perp(normal), tolerance, &facing.b);
    return facing;
}

// The nearest slide of a's front, to `shift`, at which it faces b's.
CRM_INLINE double crm_facing_shift(const crm_facing *facing, double shift) {
    return crm_clamp(shift, facing->b.low - facing->a.high, facing->b.high - facing->a.low);
}

// How far a's front, slid by `shift`, lies to the side of b's: zero where they face each other.
CRM_INLINE double crm_facing_aside(const crm_facing *facing, double shift) {
    return shift - crm_facing_shift(facing, shift);
}

// How far it could slide either way from there and still face it; negative if it does not.
CRM_INLINE double crm_facing_lap(const crm_facing *facing, double shift) {
    return crm_min(facing->a.high + shift - facing->b.low, facing->b.high - facing->a.low - shift);
}

// The point of b's core in the middle of where they face each other, or else the nearest to a.
CRM_INLINE carom_vec crm_facing_point(const crm_sum *sum, const crm_facing *facing, double shift) {
    double middle = (crm_max(facing->a.low + shift, facing->b.low) +
                     crm_min(facing->a.high + shift, facing->b.high)) /
                    2;
    carom_vec front = crm_scale(facing->normal, facing->b_level);
    double along = crm_clamp(middle, facing->b.low, facing->b.high);
    return crm_add(sum->base, crm_add_scaled(front, crm_perp(facing->normal), along));
}

#endif
