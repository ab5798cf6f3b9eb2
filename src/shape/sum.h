// The Minkowski sum of two convex shapes, as a list of faces. Every face of the sum is a face of
// one shape against the nearest corner of the other, so it is found without sorting or branching.
#ifndef CRM_SHAPE_SUM_H
#define CRM_SHAPE_SUM_H

#include "base/tolerance.h"
#include "shape/hull.h"

typedef struct crm_sum {
    crm_hull a, b;  // both measured from `base`
    carom_vec base; // b's origin, so that a point on one of b's faces comes out exact
    double radius, b_radius;
    int count;                                 // b's faces come first
    carom_vec normals[2 * CAROM_MAX_VERTICES]; // from b toward a
    double gaps[2 * CAROM_MAX_VERTICES];       // between the cores, along each normal
} crm_sum;

// Fills in the hulls alone.
CRM_INLINE void crm_sum_start(const carom_shape *a, const carom_shape *b, crm_sum *sum) {
    crm_hull_of(a, crm_sub(a->origin, b->origin), &sum->a);
    crm_hull_of(b, crm_vec(0, 0), &sum->b);
    sum->base = b->origin;
    sum->radius = a->radius + b->radius;
    sum->b_radius = b->radius;
}

// How far the other hull stands in front of one face of a hull.
CRM_INLINE double crm_face_gap(const crm_hull *hull, int face, const crm_hull *other) {
    carom_vec normal = hull->normals[face];
    double nearest = crm_dot(other->points[0], normal);
    for (int i = 1; i < other->count; i++) {
        nearest = crm_min(nearest, crm_dot(other->points[i], normal));
    }
    return nearest - crm_dot(hull->points[face], normal);
}

CRM_INLINE void crm_sum_faces(crm_sum *sum) {
    int count = 0;
    for (int i = 0; i < sum->b.face_count; i++, count++) {
        sum->normals[count] = sum->b.normals[i];
        sum->gaps[count] = crm_face_gap(&sum->b, i, &sum->a);
    }
    for (int i = 0; i < sum->a.face_count; i++, count++) {
        sum->normals[count] = crm_neg(sum->a.normals[i]);
        sum->gaps[count] = crm_face_gap(&sum->a, i, &sum->b);
    }
    sum->count = count;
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
    double level = crm_hull_range(hull, outward).high;
    double low = INFINITY;
    double high = -INFINITY;
    for (int i = 0; i < hull->count; i++) {
        // Points further back are sent far out of the running, which takes no branch.
        double behind = crm_max(level - tolerance - crm_dot(hull->points[i], outward), 0) * 1e100;
        double along = crm_dot(hull->points[i], tangent);
        low = crm_min(low, along + behind);
        high = crm_max(high, along - behind);
    }
    *range = (crm_range){low, high};
    return level;
}

CRM_INLINE crm_facing crm_sum_facing(const crm_sum *sum, carom_vec normal, double tolerance) {
    crm_facing facing;
    facing.normal = normal;
    facing.a_level =
        0.0 - crm_hull_front(&sum->a, crm_neg(normal), crm_perp(normal), tolerance, &facing.a);
    facing.b_level = crm_hull_front(&sum->b, normal, crm_perp(normal), tolerance, &facing.b);
    return facing;
}

// How far a's front, slid by `shift`, lies to the side of b's: zero where they face each other.
CRM_INLINE double crm_facing_aside(const crm_facing *facing, double shift) {
    return crm_max(facing->a.low + shift - facing->b.high, 0) +
           crm_min(facing->a.high + shift - facing->b.low, 0);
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
