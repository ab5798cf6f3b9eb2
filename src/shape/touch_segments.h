// The short cut for how two segments or capsules touch.
#ifndef CRM_SHAPE_TOUCH_SEGMENTS_H
#define CRM_SHAPE_TOUCH_SEGMENTS_H

#include "shape/touch.h"

// The two ends of one segment, measured from the start of the other, along it and to its side.
typedef struct crm_segment_ends {
    crm_duo foot, aside; // the nearest spot on the other, and how far past that
    crm_duo side;
} crm_segment_ends;

CRM_INLINE crm_segment_ends crm_ends_beside(crm_duo start, crm_duo extent, crm_duo way,
                                            crm_duo length) {
    crm_duo end = duo_add(start, extent);
    crm_duo xs = duo_lows(start, end);
    crm_duo ys = duo_highs(start, end);
    crm_duo along = duo_blend(xs, duo_lows(way, way), ys, duo_highs(way, way));
    crm_duo foot = duo_min(duo_max(along, duo_all(0)), length);
    return (crm_segment_ends){
        foot, duo_sub(along, foot),
        duo_sub(duo_mul(ys, duo_lows(way, way)), duo_mul(xs, duo_highs(way, way)))};
}

// Two segments are nearest at an end of one. If they cross, the end nearest the other's line is the
// way out. It takes no branch on where they stand, and is false if they are parallel or just touch.
CRM_INLINE bool crm_touch_segments(const carom_shape *a, const carom_shape *b, crm_touch *touch) {
    crm_duo extent_a = duo_load(&a->extent);
    crm_duo extent_b = duo_load(&b->extent);
    crm_duo xs = duo_lows(extent_a, extent_b);
    crm_duo ys = duo_highs(extent_a, extent_b);
    crm_duo lengths = duo_max(duo_sqrt(duo_blend(xs, xs, ys, ys)), duo_all(CRM_FLUSH));
    crm_duo length_a = duo_lows(lengths, lengths);
    crm_duo length_b = duo_highs(lengths, lengths);
    crm_duo way_a = duo_div(extent_a, length_a);
    crm_duo way_b = duo_div(extent_b, length_b);
    crm_duo start = duo_sub(duo_load(&a->origin), duo_load(&b->origin));
    crm_segment_ends of_a = crm_ends_beside(start, extent_a, way_b, length_b);
    crm_segment_ends of_b = crm_ends_beside(duo_neg(start), extent_b, way_a, length_a);
    crm_duo crossing = duo_less(
        duo_max(duo_mul(of_a.side, duo_swap(of_a.side)), duo_mul(of_b.side, duo_swap(of_b.side))),
        duo_all(0));
    crm_duo squares_a = duo_add(duo_mul(of_a.side, of_a.side),
                                duo_unless(crossing, duo_mul(of_a.aside, of_a.aside)));
    crm_duo squares_b = duo_add(duo_mul(of_b.side, of_b.side),
                                duo_unless(crossing, duo_mul(of_b.aside, of_b.aside)));
    crm_duo square = duo_least(duo_min(squares_a, squares_b));
    crm_duo slants =
        duo_abs(duo_sub(duo_lows(of_a.side, of_b.side), duo_highs(of_a.side, of_b.side)));
    if (CRM_UNLIKELY(duo_bits(duo_less(duo_min(slants, duo_sqrt(square)), duo_all(CAROM_SLOP))))) {
        return false;
    }

    // In each lane the nearer of one end of a and one of b; then the nearer lane.
    crm_duo is_b = duo_less(squares_b, squares_a);
    crm_duo squares = duo_min(squares_a, squares_b);
    crm_duo second = duo_less(duo_highs(squares, squares), duo_lows(squares, squares));
    crm_duo spots = duo_select(is_b, duo_lows(duo_all(0), length_b), of_a.foot);
    crm_duo sides = duo_select(is_b, duo_neg(of_b.side), of_a.side);
    crm_duo asides = duo_select(is_b, duo_neg(of_b.aside), of_a.aside);
    crm_duo way = duo_select(duo_pick(is_b, second), way_a, way_b);
    crm_duo aside = duo_unless(crossing, duo_pick(asides, second));
    crm_duo gap = duo_xor(duo_sqrt(square), duo_and(crossing, duo_all(-0.0)));
    crm_duo normal = duo_add(
        duo_div(duo_blend(way, aside, duo_perp(way), duo_pick(sides, second)), gap), duo_all(0));
    crm_duo spot = duo_pick(spots, second);
    touch->gap = duo_x(gap) - (a->radius + b->radius);
    duo_store(&touch->normal, normal);
    duo_store(&touch->point,
              duo_add(duo_load(&b->origin), duo_blend(way_b, spot, normal, duo_all(b->radius))));
    crm_duo feet = duo_pick(duo_select(is_b, of_b.foot, of_a.foot), second);
    touch->lap = duo_x(duo_sub(
        duo_min(feet, duo_sub(duo_select(duo_pick(is_b, second), length_a, length_b), feet)),
        duo_abs(aside)));
    touch->span = crm_min(touch->lap, 0);
    return true;
}

CRM_INLINE bool crm_has_segment_core(const carom_shape *shape) {
    return shape->kind == CAROM_SEGMENT || shape->kind == CAROM_CAPSULE;
}

#endif
