// The one form of every convex shape: a ring of points, grown by a radius.
#ifndef CRM_SHAPE_HULL_H
#define CRM_SHAPE_HULL_H

#include "base/duo.h"
#include "shape/convex.h"

// Where the count is odd, the first point and normal stand once more after the last.
typedef struct crm_hull {
    int count;
    int face_count;                       // 0 for a lone point; otherwise face i starts at point i
    carom_vec points[CAROM_MAX_VERTICES]; // clockwise on screen
    carom_vec normals[CAROM_MAX_VERTICES];
    crm_duo_vec pairs[CAROM_MAX_VERTICES / 2]; // the points again
} crm_hull;

CRM_INLINE int crm_corner_pairs(const crm_hull *hull) {
    return (hull->count + 1) >> 1;
}

CRM_INLINE void crm_hull_put(crm_hull *hull, int pair, crm_duo first, crm_duo second,
                             crm_duo first_normal, crm_duo second_normal) {
    int i = 2 * pair;
    duo_store(&hull->points[i], first);
    duo_store(&hull->points[i + 1], second);
    duo_store(&hull->normals[i], first_normal);
    duo_store(&hull->normals[i + 1], second_normal);
    hull->pairs[pair] = (crm_duo_vec){duo_lows(first, second), duo_highs(first, second)};
}

// The core of a convex shape, with its origin put at `at`. Working near zero keeps precision.
CRM_INLINE void crm_hull_at(const carom_shape *shape, crm_duo at, crm_hull *hull) {
    crm_duo across = duo_load(&shape->turn);
    crm_duo down = duo_perp(across);
    if (shape->kind == CAROM_POLYGON) {
        const crm_convex *convex = crm_convex_of(shape);
        int count = convex->count;
        hull->count = hull->face_count = count;
        CRM_ROLLED
        for (int k = 0; 2 * k < count; k++) {
            const crm_corner_pair *pair = &convex->pairs[k];
            crm_duo_vec points = crm_rotate_pair(pair->xs, pair->ys, shape->turn);
            crm_duo_vec normals = crm_rotate_pair(pair->normal_xs, pair->normal_ys, shape->turn);
            crm_duo xs = duo_add(duo_lows(at, at), points.x);
            crm_duo ys = duo_add(duo_highs(at, at), points.y);
            crm_hull_put(hull, k, duo_lows(xs, ys), duo_highs(xs, ys),
                         duo_lows(normals.x, normals.y), duo_highs(normals.x, normals.y));
            hull->pairs[k] = (crm_duo_vec){xs, ys}; // which spares the shuffles
        }
    } else if (shape->kind == CAROM_BOX) {
        crm_duo right = duo_add(at, duo_mul(across, duo_all(shape->extent.x)));
        crm_duo height = duo_mul(down, duo_all(shape->extent.y));
        hull->count = hull->face_count = 4;
        crm_hull_put(hull, 0, at, right, duo_neg(down), across);
        crm_hull_put(hull, 1, duo_add(right, height), duo_add(at, height), down, duo_neg(across));
    } else {
        crm_duo extent = duo_load(&shape->extent);
        crm_duo square = duo_total(duo_mul(extent, extent));
        bool lone = duo_x(square) < 1e-300;
        crm_duo side = lone ? extent : duo_perp(duo_div(extent, duo_sqrt(square)));
        hull->count = lone ? 1 : 2;
        hull->face_count = lone ? 0 : 2;
        crm_hull_put(hull, 0, at, duo_add(at, extent), duo_neg(side), side);
    }
}

CRM_INLINE void crm_hull_of(const carom_shape *shape, carom_vec at, crm_hull *hull) {
    crm_hull_at(shape, duo_from(at), hull);
}

typedef struct crm_range {
    double low, high;
} crm_range;

CRM_INLINE crm_duo crm_corners_along(const crm_hull *hull, int pair, carom_vec axis) {
    return duo_blend(hull->pairs[pair].x, duo_all(axis.x), hull->pairs[pair].y, duo_all(axis.y));
}

// The shadow of the core on an axis.
CRM_INLINE crm_range crm_hull_range(const crm_hull *hull, carom_vec axis) {
    crm_duo low = duo_all(INFINITY);
    crm_duo high = duo_all(-INFINITY);
    CRM_ROLLED
    for (int k = 0, pairs = crm_corner_pairs(hull); k < pairs; k++) {
        crm_duo along = crm_corners_along(hull, k, axis);
        low = duo_min(low, along);
        high = duo_max(high, along);
    }
    return (crm_range){duo_x(duo_least(low)), duo_x(duo_most(high))};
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
