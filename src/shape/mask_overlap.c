// Whether, how much and where a mask overlaps another mask, or a box.
#include "shape/mask_pair.h"

CRM_INLINE bool masks_meet_round(const crm_mask *a, const crm_mask *b, carom_vec offset,
                                 carom_cell *at) {
    crm_cell_range xs = crm_offsets_round(offset.x);
    crm_cell_range ys = crm_offsets_round(offset.y);
    for (at->y = ys.first; at->y <= ys.last; at->y++) {
        for (at->x = xs.first; at->x <= xs.last; at->x++) {
            if (crm_masks_meet_at(a, b, at->x, at->y)) {
                return true;
            }
        }
    }
    return false;
}

CRM_NOINLINE bool crm_masks_meet_between(const carom_shape *a, const carom_shape *b) {
    carom_cell at;
    return masks_meet_round(crm_mask_of(a), crm_mask_of(b), crm_sub(b->origin, a->origin), &at);
}

bool crm_masks_overlap_point(const carom_shape *a, const carom_shape *b, carom_vec *point) {
    carom_vec offset = crm_sub(b->origin, a->origin);
    carom_cell at;
    carom_cell pixel;
    if (!masks_meet_round(crm_mask_of(a), crm_mask_of(b), offset, &at) ||
        !crm_masks_witness(crm_mask_of(a), crm_mask_of(b), at, &pixel)) {
        return false;
    }
    // Halfway between the centres of the two pixels.
    carom_vec center = crm_vec(pixel.x + 0.5, pixel.y + 0.5);
    *point = crm_add(a->origin, crm_add_scaled(center, crm_sub(offset, crm_vec(at.x, at.y)), 0.5));
    return true;
}

// Between whole offsets the area of two pixels is bilinear, and so is their sum.
CRM_NOINLINE double crm_masks_area_between(const carom_shape *a, const carom_shape *b) {
    carom_vec offset = crm_sub(b->origin, a->origin);
    carom_cell low = {(int32_t)floor(offset.x), (int32_t)floor(offset.y)};
    carom_vec rest = {offset.x - low.x, offset.y - low.y};
    double area = 0;
    for (int down = 0; down <= (rest.y > 0); down++) {
        for (int across = 0; across <= (rest.x > 0); across++) {
            area +=
                crm_masks_count_at(crm_mask_of(a), crm_mask_of(b), low.x + across, low.y + down) *
                (across ? rest.x : 1 - rest.x) * (down ? rest.y : 1 - rest.y);
        }
    }
    return area;
}

CRM_INLINE carom_bounds box_on_mask(const carom_shape *mask, const carom_shape *box) {
    carom_vec corner = crm_sub(box->origin, mask->origin);
    return (carom_bounds){corner, crm_add(corner, box->extent)};
}

// The pixels of one axis that are deeper than the slop in [low, high].
CRM_INLINE crm_cell_range pixels_pierced(double low, double high, int32_t count) {
    return (crm_cell_range){crm_offsets_round(crm_clamp(low, 0, count)).first,
                            crm_offsets_round(crm_clamp(high, 0, count)).last - 1};
}

bool crm_mask_overlaps_box(const carom_shape *mask, const carom_shape *box) {
    const crm_mask *data = crm_mask_of(mask);
    carom_bounds bounds = box_on_mask(mask, box);
    return crm_mask_any_in(
        data, (crm_mask_patch){pixels_pierced(bounds.min.x, bounds.max.x, data->size.x),
                               pixels_pierced(bounds.min.y, bounds.max.y, data->size.y)});
}

// Pixels of one axis of which an interval covers the same share.
typedef struct pixel_share {
    crm_cell_range pixels;
    double share;
} pixel_share;

// Takes the next such pixels off the start of the interval: a part of one, or many whole ones.
CRM_INLINE pixel_share take_pixel_share(double *low, double high) {
    int32_t first = (int32_t)*low;
    bool whole = *low == first && high >= first + 1;
    double end = whole ? (int32_t)high : crm_min(high, first + 1);
    pixel_share taken = {{first, whole ? (int32_t)high - 1 : first}, whole ? 1 : end - *low};
    *low = end;
    return taken;
}

double crm_mask_box_area(const carom_shape *mask, const carom_shape *box) {
    const crm_mask *data = crm_mask_of(mask);
    carom_bounds bounds = box_on_mask(mask, box);
    carom_vec low = crm_vec_max(bounds.min, crm_vec(0, 0));
    carom_vec high = crm_vec_min(bounds.max, data->data.bounds.max);
    double area = 0;
    while (low.y < high.y) {
        pixel_share rows = take_pixel_share(&low.y, high.y);
        for (double x = low.x; x < high.x;) {
            pixel_share columns = take_pixel_share(&x, high.x);
            size_t count = crm_mask_count_in(data, (crm_mask_patch){columns.pixels, rows.pixels});
            area += (double)count * columns.share * rows.share;
        }
    }
    return area;
}
