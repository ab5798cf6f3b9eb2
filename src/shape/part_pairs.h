// Every convex part of one shape against every part of a mass that it may meet.
#ifndef CRM_SHAPE_PART_PAIRS_H
#define CRM_SHAPE_PART_PAIRS_H

#include "shape/solids.h"

typedef struct crm_part_pair {
    const carom_shape *own;  // the mover's part, where it stands
    const carom_part *local; // the same, from the mover's origin; NULL when the mover is convex
    const carom_part *part;
    carom_body body;
} crm_part_pair;

// Returning false ends the search.
typedef bool (*crm_pair_fn)(void *context, const crm_part_pair *pair);

// Offers the pairs that come within `*margin` of each other as the mover goes by
// delta * [0, *limit]. The visitor may lower both.
void crm_visit_pairs(const carom_shape *mover, carom_vec delta, const double *limit,
                     const double *margin, const crm_solids *solids, crm_pair_fn visitor,
                     void *context);

// The bounds of the pair's own part, measured from the mover's origin.
CRM_INLINE carom_bounds crm_own_bounds(const crm_part_pair *pair) {
    return pair->local ? crm_shape_bounds(&pair->local->shape) : crm_local_bounds(pair->own);
}

// Whether one of the pair is flat and the other is one of many, so that it may lie between two.
CRM_INLINE bool crm_own_may_be_on_seam(const crm_part_pair *pair) {
    return !pair->part->whole && crm_is_flat(pair->own);
}

CRM_INLINE bool crm_part_may_be_on_seam(const crm_part_pair *pair) {
    return pair->local && crm_is_flat(&pair->part->shape);
}

CRM_INLINE bool crm_pair_may_be_on_seam(const crm_part_pair *pair) {
    return crm_own_may_be_on_seam(pair) || crm_part_may_be_on_seam(pair);
}

#endif
