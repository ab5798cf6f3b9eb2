// The one form of every convex shape: a ring of points, grown by a radius.
#ifndef CRM_SHAPE_HULL_H
#define CRM_SHAPE_HULL_H

#include "shape/convex.h"

typedef struct crm_hull {
    int count;
    int face_count;                       // 0 for a lone point; otherwise face i starts at point i
    carom_vec points[CAROM_MAX_VERTICES]; // clockwise on screen
    carom_vec normals[CAROM_MAX_VERTICES];
} crm_hull;

// The core of a convex shape, with its origin put at `at`. Working near zero keeps precision.
CRM_INLINE void crm_hull_of(const carom_shape *shape, carom_vec at, crm_hull *hull) {
    carom_vec turn = shape->turn;
    if (shape->kind == CAROM_POLYGON) {
        const crm_convex *convex = (const crm_convex *)shape->data;
        hull->count = hull->face_count = convex->count;
        for (int i = 0; i < convex->count; i++) {
            hull->points[i] = crm_add(at, crm_rotate(convex->corners[i].point, turn));
            hull->normals[i] = crm_rotate(convex->corners[i].normal, turn);
        }
    } else if (shape->kind == CAROM_BOX) {
        carom_vec down = crm_perp(turn);
        hull->count = hull->face_count = 4;
        hull->points[0] = at;
        hull->points[1] = crm_add_scaled(at, turn, shape->extent.x);
        hull->points[2] = crm_add_scaled(hull->points[1], down, shape->extent.y);
        hull->points[3] = crm_add_scaled(at, down, shape->extent.y);
        hull->normals[0] = crm_neg(down);
        hull->normals[1] = turn;
        hull->normals[2] = down;
        hull->normals[3] = crm_neg(turn);
    } else {
        carom_vec side = crm_is_zero(shape->extent) ? shape->extent : crm_unit(shape->extent);
        hull->count = crm_is_zero(side) ? 1 : 2;
        hull->face_count = crm_is_zero(side) ? 0 : 2;
        hull->points[0] = at;
        hull->points[1] = crm_add(at, shape->extent);
        hull->normals[1] = crm_perp(side);
        hull->normals[0] = crm_neg(hull->normals[1]);
    }
}

typedef struct crm_range {
    double low, high;
} crm_range;

// The shadow of the core on an axis.
CRM_INLINE crm_range crm_hull_range(const crm_hull *hull, carom_vec axis) {
    double first = crm_dot(hull->points[0], axis);
    crm_range range = {first, first};
    for (int i = 1; i < hull->count; i++) {
        double along = crm_dot(hull->points[i], axis);
        range = (crm_range){crm_min(range.low, along), crm_max(range.high, along)};
    }
    return range;
}

// Whether a convex shape has no width along a unit axis.
CRM_INLINE bool crm_is_thin_along(const carom_shape *shape, carom_vec axis) {
    if (!crm_is_flat(shape)) {
        return false;
    }
    carom_vec local = crm_unrotate(axis, shape->turn);
    return fabs(crm_dot(local, shape->extent)) + 2 * shape->radius <= 2 * CAROM_SLOP;
}

#endif
