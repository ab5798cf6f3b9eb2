// The nearest two pixels of two masks: halve the larger of two patches, trim each half to its solid
// pixels, and drop the pairs that cannot beat the best so far.
#include "shape/mask_pair.h"

typedef struct pixel_search {
    const crm_mask *masks[2];
    carom_vec offset; // of the second from the first
    double square;    // of the least distance so far
    crm_mask_patch nearest[2];
} pixel_search;

CRM_INLINE double gap_of_ranges(crm_cell_range a, crm_cell_range b, double offset) {
    return crm_max(crm_max(a.first - b.last - 1 - offset, b.first - a.last - 1 + offset), 0);
}

CRM_INLINE double patches_square_gap(const pixel_search *search, const crm_mask_patch pair[2]) {
    carom_vec gap = {gap_of_ranges(pair[0].x, pair[1].x, search->offset.x),
                     gap_of_ranges(pair[0].y, pair[1].y, search->offset.y)};
    return crm_dot(gap, gap);
}

CRM_INLINE int32_t patch_span(crm_mask_patch patch) {
    return (patch.x.last - patch.x.first) + (patch.y.last - patch.y.first);
}

static void search_patch_pair(pixel_search *search, const crm_mask_patch pair[2], double square) {
    int cut = patch_span(pair[1]) > patch_span(pair[0]);
    if (patch_span(pair[cut]) == 0) {
        search->square = square;
        search->nearest[0] = pair[0];
        search->nearest[1] = pair[1];
        return;
    }
    crm_mask_patch halves[2][2] = {{pair[0], pair[1]}, {pair[0], pair[1]}};
    halves[1][cut] = crm_split_patch(&halves[0][cut]);
    double squares[2];
    for (int i = 0; i < 2; i++) {
        squares[i] = patches_square_gap(search, halves[i]);
        if (squares[i] < search->square) {
            // Never empty: a trimmed patch has a solid pixel on each edge.
            halves[i][cut] = crm_mask_trimmed(search->masks[cut], halves[i][cut]);
            squares[i] = patches_square_gap(search, halves[i]);
        }
    }
    for (int i = 0, next = squares[1] < squares[0]; i < 2; i++, next = !next) {
        if (squares[next] < search->square) {
            search_patch_pair(search, halves[next], squares[next]);
        }
    }
}

crm_touch crm_masks_nearest(const carom_shape *a, const carom_shape *b) {
    pixel_search search = {.masks = {crm_mask_of(a), crm_mask_of(b)},
                           .offset = crm_sub(b->origin, a->origin),
                           .square = INFINITY};
    crm_touch touch = {.gap = 0};
    if (crm_masks_overlap_point(a, b, &touch.point)) {
        return touch;
    }
    if (!search.masks[0]->count || !search.masks[1]->count) {
        return (crm_touch){.gap = INFINITY};
    }
    crm_mask_patch pair[2] = {crm_mask_trimmed(search.masks[0], search.masks[0]->solid),
                              crm_mask_trimmed(search.masks[1], search.masks[1]->solid)};
    search_patch_pair(&search, pair, patches_square_gap(&search, pair));
    carom_shape own = crm_patch_box(search.nearest[0], a->origin);
    carom_shape other = crm_patch_box(search.nearest[1], b->origin);
    return crm_touch_of(&own, &other);
}
