// How far apart are two shapes, and where are they nearest?
#include "shape/mask_pair.h"
#include "shape/part_pairs.h"
#include "shape/touch.h"

typedef struct distance_search {
    crm_touch nearest;
    double margin; // only pairs this near are of interest
} distance_search;

static bool look_for_nearer(void *context, const crm_part_pair *pair) {
    distance_search *search = context;
    const carom_shape *part = &pair->part->shape;
    if (crm_bounds_distance(crm_shape_bounds(pair->own), crm_shape_bounds(part)) > search->margin) {
        return true;
    }
    crm_touch touch = crm_touch_within(pair->own, part, search->nearest.gap);
    if (touch.gap < search->nearest.gap) {
        search->nearest = touch;
        search->margin = crm_min(search->margin, touch.gap + CRM_MARGIN);
    }
    return touch.gap > 0;
}

// Looks in widening rings, so that the work follows the distance and not the size of a map.
static crm_touch nearest_parts(const carom_shape *a, const carom_shape *b) {
    if (a->kind == CAROM_MASK && b->kind == CAROM_MASK) {
        return crm_masks_nearest(a, b);
    }
    carom_bounds extent_a = crm_shape_extent(a);
    carom_bounds extent_b = crm_shape_extent(b);
    double least = crm_bounds_distance(extent_a, extent_b);
    double most = crm_length(crm_bounds_size(crm_bounds_union(extent_a, extent_b)));
    crm_shape_solids mass = crm_solids_of(b);
    distance_search search = {.nearest.gap = INFINITY};
    double ring = CRM_MARGIN;
    for (;;) {
        double radius = least + ring;
        search.margin = crm_min(radius, search.nearest.gap + CRM_MARGIN);
        crm_visit_pairs(a, crm_vec(0, 0), &(double){0}, &search.margin, &mass.solids,
                        look_for_nearer, &search);
        if (search.nearest.gap <= radius || !(radius <= most)) {
            return search.nearest;
        }
        ring = crm_max(3 * ring, most / 4096);
    }
}

carom_gap crm_distance(const carom_shape *a, const carom_shape *b) {
    crm_touch touch =
        crm_is_convex(a) && crm_is_convex(b) ? crm_touch_of(a, b) : nearest_parts(a, b);
    if (touch.gap == INFINITY) {
        return (carom_gap){.distance = INFINITY};
    }
    carom_vec point_a = crm_add_scaled(touch.point, touch.normal, touch.gap);
    if (a->kind == CAROM_POINT && a->radius == 0) {
        point_a = a->origin;
    }
    return (carom_gap){crm_max(touch.gap, 0), point_a, touch.gap < 0 ? point_a : touch.point,
                       CAROM_OK};
}
