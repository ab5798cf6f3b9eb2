// Do two shapes overlap, and how deeply? Does one hold a point?
#include "shape/mask_pair.h"
#include "shape/part_pairs.h"
#include "shape/touch.h"
#include "shape/way_out.h"

typedef struct overlap_search {
    double limit; // of the gap
    bool found;
    bool by_seam; // a flat part of one touches one of the other's many
} overlap_search;

static bool look_for_overlap(void *context, const crm_part_pair *pair) {
    overlap_search *search = context;
    const carom_shape *part = &pair->part->shape;
    search->found = crm_gap_is_below(pair->own, part, search->limit);
    if (!search->found && !search->by_seam && crm_pair_may_be_on_seam(pair)) {
        search->by_seam = crm_gap_is_below(pair->own, part, CRM_FLUSH);
    }
    return !search->found;
}

static overlap_search search_overlap(const carom_shape *a, const carom_shape *b, double limit) {
    overlap_search search = {.limit = limit};
    crm_shape_solids mass = crm_solids_of(b);
    crm_visit_pairs(a, crm_vec(0, 0), &(double){0}, &(double){CRM_MARGIN}, &mass.solids,
                    look_for_overlap, &search);
    return search;
}

static bool composites_overlap(const carom_shape *a, const carom_shape *b) {
    if (!crm_bounds_touch(crm_shape_extent(a), crm_shape_extent(b))) {
        return false;
    }
    if (crm_is_convex(b)) {
        const carom_shape *convex = b;
        b = a;
        a = convex;
    }
    if (b->kind == CAROM_MASK && (a->kind == CAROM_MASK || crm_is_plain_box(a))) {
        return a->kind == CAROM_MASK ? crm_masks_overlap(a, b) : crm_mask_overlaps_box(b, a);
    }
    overlap_search search = search_overlap(a, b, -CAROM_SLOP);
    crm_shape_solids mass = crm_solids_of(b);
    return search.found || (search.by_seam && crm_is_embedded(a, &mass.solids, 0, true));
}

bool crm_overlaps(const carom_shape *a, const carom_shape *b) {
    if (crm_is_empty_box(a) || crm_is_empty_box(b)) {
        return false;
    }
    if (crm_is_convex(a) && crm_is_convex(b)) {
        return crm_gap_is_below(a, b, -CAROM_SLOP);
    }
    return composites_overlap(a, b);
}

bool crm_contains(const carom_shape *shape, carom_vec point) {
    carom_shape probe = carom_point(point.x, point.y);
    return crm_is_convex(shape) ? crm_gap_is_below(&probe, shape, CRM_TOUCHING)
                                : search_overlap(&probe, shape, CRM_TOUCHING).found;
}

static crm_way way_out_of(const carom_shape *mover, const carom_shape *other, double up) {
    if (mover->kind == CAROM_MASK && other->kind == CAROM_MASK) {
        return crm_masks_way_out(mover, other, INFINITY, crm_vec(0, up));
    }
    crm_shape_solids mass = crm_solids_of(other);

    return crm_way_out(
        &(crm_way_def){.mover = mover, .limit = INFINITY, .up = {0, up}, .one_ways = true},
        &mass.solids);
}

static carom_penetration composite_contact(const carom_shape *a, const carom_shape *b) {
    unsigned shortages = crm_shortages();
    bool overlap = composites_overlap(a, b);
    if (crm_shortages() != shortages) {
        return (carom_penetration){.status = CAROM_ERROR_MEMORY};
    }
    if (!overlap) {
        return (carom_penetration){0};
    }
    // A convex shape is the quicker one to move.
    crm_way way = crm_is_convex(b) ? way_out_of(b, a, 1) : way_out_of(a, b, -1);
    if (crm_is_convex(b)) {
        way.normal = crm_neg(way.normal);
        way.point = crm_add_scaled(way.point, way.normal, way.depth);
    }
    if (way.status) {
        return (carom_penetration){.status = way.status};
    }
    return (carom_penetration){way.normal, way.point, way.depth, true, CAROM_OK};
}

carom_penetration crm_contact(const carom_shape *a, const carom_shape *b) {
    if (crm_is_empty_box(a) || crm_is_empty_box(b)) {
        return (carom_penetration){0};
    }
    if (!crm_is_convex(a) || !crm_is_convex(b)) {
        return composite_contact(a, b);
    }
    if (!crm_is_upright(a) || !crm_is_upright(b)) {
        return crm_hulls_contact(a, b);
    }
    crm_touch touch = crm_touch_within(a, b, -CAROM_SLOP);
    return crm_penetration_of(&touch);
}
