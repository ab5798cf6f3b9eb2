// Questions about two masks, or a mask and a box, answered from the bits and not box by box.
#ifndef CRM_SHAPE_MASK_PAIR_H
#define CRM_SHAPE_MASK_PAIR_H

#include "shape/mask.h"
#include "shape/touch.h"
#include "shape/way_out.h"

// The whole offsets on either side of a real one, or the one that is within the slop of it. Masks
// overlap just when they meet at one of these. `offset` is less than 2^27 in size.
CRM_INLINE crm_cell_range crm_offsets_round(double offset) {
    // Truncation is floor above zero. The whole part goes first, so that nothing rounds.
    int32_t whole = (int32_t)offset;
    double rest = offset - whole;
    return (crm_cell_range){whole + (rest >= 1 - CAROM_SLOP) - (rest < -CAROM_SLOP),
                            whole + (rest > CAROM_SLOP) - (rest <= CAROM_SLOP - 1)};
}

// Passes two usual masks at a glance, as crm_check_shape does boxes.
CRM_INLINE bool crm_are_sound_masks(const carom_shape *a, const carom_shape *b) {
    if (a->kind != CAROM_MASK || b->kind != CAROM_MASK || !a->data || !b->data) {
        return false;
    }
    return crm_are_origins_sound(a, b) &&
           !(crm_turn_bits(a) | crm_turn_bits(b) | crm_bits_of(&a->radius) |
             crm_bits_of(&b->radius)) &&
           a->data->type == &crm_mask_type && b->data->type == &crm_mask_type;
}

// Where b stands on a, and whether that is at whole pixels.
CRM_INLINE bool crm_whole_offset(const carom_shape *a, const carom_shape *b, carom_cell *pixel) {
    return duo_to_whole(duo_sub(duo_load(&b->origin), duo_load(&a->origin)), &pixel->x, &pixel->y);
}

// For any offset of b from a.
bool crm_masks_meet_between(const carom_shape *a, const carom_shape *b);
double crm_masks_area_between(const carom_shape *a, const carom_shape *b);

CRM_INLINE bool crm_masks_overlap(const carom_shape *a, const carom_shape *b) {
    carom_cell at;
    return crm_whole_offset(a, b, &at)
               ? crm_masks_meet_at(crm_mask_of(a), crm_mask_of(b), at.x, at.y)
               : crm_masks_meet_between(a, b);
}

CRM_INLINE double crm_masks_area(const carom_shape *a, const carom_shape *b) {
    carom_cell at;
    return crm_whole_offset(a, b, &at)
               ? crm_masks_count_at(crm_mask_of(a), crm_mask_of(b), at.x, at.y)
               : crm_masks_area_between(a, b);
}

bool crm_masks_overlap_point(const carom_shape *a, const carom_shape *b, carom_vec *point);

// How the nearest two pixels of two masks touch; an infinite gap if one is empty.
crm_touch crm_masks_nearest(const carom_shape *a, const carom_shape *b);

// The shortest way out of one mask for another that overlaps it, whatever else is there.
crm_way crm_masks_way_out(const carom_shape *mover, const carom_shape *solid, double limit,
                          carom_vec up);

// Whether it is an upright box with square corners, and too thick to lie along a seam.
CRM_INLINE bool crm_is_plain_box(const carom_shape *shape) {
    return shape->kind == CAROM_BOX && shape->radius == 0 && !crm_is_turned(shape) &&
           crm_min(shape->extent.x, shape->extent.y) > CRM_MARGIN;
}

bool crm_mask_overlaps_box(const carom_shape *mask, const carom_shape *box);
double crm_mask_box_area(const carom_shape *mask, const carom_shape *box);

#endif
