// How much, and where, do two shapes overlap?
#include "shape/area_slices.h"
#include "shape/mask_pair.h"
#include "shape/part_pairs.h"
#include "shape/touch.h"

#include <carom/area.h>

// A patch is wholly covered when no more than this share of it seems not to be: that is rounding.
#define AREA_ROUNDING 1e-10

static const carom_allocator *allocator_of_pair(const carom_shape *a, const carom_shape *b) {
    return crm_allocator_of(crm_has_data(a) ? a : b);
}

// Counts pixels where `other` covers them all, and measures only along its edge, so a noisy mask
// costs no more memory than a smooth one. False if memory ran out.
static bool add_patch_area(const carom_shape *mask, crm_mask_patch patch, const carom_shape *other,
                           double *area) {
    const crm_mask *data = crm_mask_of(mask);
    patch = crm_mask_trimmed(data, patch);
    if (crm_patch_is_empty(patch)) {
        return true;
    }
    carom_shape box = crm_patch_box(patch, mask->origin);
    crm_common_region covered;
    if (!crm_slice_common(&box, other, &data->data.allocator, &covered)) {
        return false;
    }
    if (covered.area <= 0) {
        return true;
    }
    double whole = box.extent.x * box.extent.y;
    double solid = (double)crm_mask_count_in(data, patch);
    if (solid == whole || covered.area >= whole * (1 - AREA_ROUNDING)) {
        *area += solid == whole ? covered.area : solid;
        return true;
    }
    crm_mask_patch second = crm_split_patch(&patch);
    return add_patch_area(mask, patch, other, area) && add_patch_area(mask, second, other, area);
}

static double mask_shape_area(carom_shape mask, carom_shape other) {
    // Near zero, the corners of patches are exact.
    other.origin = crm_sub(other.origin, mask.origin);
    mask.origin = crm_vec(0, 0);
    if (crm_is_plain_box(&other)) {
        return crm_mask_box_area(&mask, &other);
    }
    double area = 0;
    crm_mask_patch patch = crm_patch_under(crm_mask_of(&mask), crm_shape_extent(&other));
    return add_patch_area(&mask, patch, &other, &area) ? area : 0;
}

CRM_NOINLINE static double checked_overlap_area(const carom_shape *a, const carom_shape *b) {
    if (!crm_check_shape("a", a) || !crm_check_shape("b", b) || crm_is_flat(a) || crm_is_flat(b)) {
        return 0;
    }
    if (a->kind == CAROM_MASK && b->kind == CAROM_MASK) {
        return crm_masks_area(a, b);
    }
    if (a->kind == CAROM_MASK || b->kind == CAROM_MASK) {
        return a->kind == CAROM_MASK ? mask_shape_area(*a, *b) : mask_shape_area(*b, *a);
    }
    if (crm_is_plain_box(a) && crm_is_plain_box(b)) {
        carom_vec offset = crm_sub(b->origin, a->origin);
        carom_vec size = crm_sub(crm_vec_min(a->extent, crm_add(offset, b->extent)),
                                 crm_vec_max(offset, crm_vec(0, 0)));
        return crm_max(size.x, 0) * crm_max(size.y, 0);
    }
    crm_common_region common;
    return crm_slice_common(a, b, allocator_of_pair(a, b), &common) ? common.area : 0;
}

double carom_overlap_area(carom_shape a, carom_shape b) {
    return crm_are_sound_masks(&a, &b) ? crm_masks_area(&a, &b) : checked_overlap_area(&a, &b);
}

// The middle of the stretch of a flat shape that lies in a convex one.
static carom_vec middle_of_crossing(const carom_shape *flat, const carom_shape *other) {
    carom_vec length = crm_rotate(flat->extent, flat->turn);
    crm_shape_solids mass = crm_solids_of(other);
    carom_shape start = carom_point(flat->origin.x, flat->origin.y);
    carom_shape end = carom_point(flat->origin.x + length.x, flat->origin.y + length.y);
    carom_hit enter = crm_sweep(&start, length, &mass.solids, false);
    carom_hit leave = crm_sweep(&end, crm_neg(length), &mass.solids, false);
    if (!enter.hit || !leave.hit) {
        // It only runs along the surface, as on an inner seam.
        crm_touch touch = crm_touch_of(flat, other);
        return crm_add_scaled(touch.point, touch.normal, touch.gap);
    }
    return crm_add_scaled(flat->origin, length, (enter.time + 1 - leave.time) / 2);
}

typedef struct common_search {
    double limit; // of the gap
    carom_shape own, part;
    bool found;
} common_search;

static bool look_for_common_pair(void *context, const crm_part_pair *pair) {
    common_search *search = context;
    search->own = *pair->own;
    search->part = pair->part->shape;
    search->found = crm_gap_is_below(&search->own, &search->part, search->limit);
    return !search->found;
}

static bool find_common_point(const carom_shape *a, const carom_shape *b, carom_vec *point) {
    crm_shape_solids mass = crm_solids_of(b);
    common_search search = {0};
    // What lies on an inner seam overlaps the whole, but only touches its parts.
    for (int pass = 0; pass < 2 && !search.found; pass++) {
        search.limit = pass == 0 ? -CAROM_SLOP : CRM_TOUCHING;
        crm_visit_pairs(a, crm_vec(0, 0), &(double){0}, &(double){CRM_MARGIN}, &mass.solids,
                        look_for_common_pair, &search);
    }
    if (crm_is_flat(&search.own) || crm_is_flat(&search.part)) {
        *point = crm_is_flat(&search.own) ? middle_of_crossing(&search.own, &search.part)
                                          : middle_of_crossing(&search.part, &search.own);
        return true;
    }
    crm_common_region common;
    if (!crm_slice_common(&search.own, &search.part, allocator_of_pair(a, b), &common)) {
        return false;
    }
    *point = common.area > 0 ? common.point : crm_touch_of(&search.own, &search.part).point;
    return true;
}

bool carom_overlap_point(carom_shape a, carom_shape b, carom_vec *point) {
    if (!crm_check_shape("a", &a) || !crm_check_shape("b", &b) ||
        !crm_check_pointer("point", point)) {
        return false;
    }
    if (a.kind == CAROM_MASK && b.kind == CAROM_MASK) {
        return crm_masks_overlap_point(&a, &b, point);
    }
    return crm_overlaps(&a, &b) && (crm_is_convex(&b) ? find_common_point(&b, &a, point)
                                                      : find_common_point(&a, &b, point));
}
