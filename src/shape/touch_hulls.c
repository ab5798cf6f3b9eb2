// How two hulls touch. Most are plainly apart, or meet where one corner stands before one face.
#include "shape/touch_segments.h"
#include "shape/touch_standoff.h"

// A rough outline of a core: an upright box, grown by `*radius`.
CRM_INLINE crm_core rough_core(const carom_shape *shape, double *radius) {
    if (shape->kind != CAROM_POLYGON && !crm_is_turned(shape)) {
        return crm_core_of(shape);
    }
    carom_vec size = shape->kind == CAROM_POLYGON ? shape->data->bounds.max : shape->extent;
    *radius += shape->kind == CAROM_POLYGON ? crm_convex_of(shape)->reach : crm_length(size) / 2;
    crm_duo across = duo_load(&shape->turn);
    crm_duo half_way =
        duo_blend(across, duo_all(size.x / 2), duo_perp(across), duo_all(size.y / 2));
    crm_duo middle = duo_add(duo_load(&shape->origin), half_way);
    return (crm_core){middle, middle};
}

CRM_INLINE bool are_plainly_apart(const carom_shape *a, const carom_shape *b, double limit) {
    double reach = a->radius + b->radius + limit + CRM_MARGIN;
    crm_core core_a = rough_core(a, &reach);
    crm_core core_b = rough_core(b, &reach);
    return crm_gaps_square(crm_core_gaps(core_a, core_b)) > reach * reach;
}

// False if it is no case for the short cuts.
CRM_INLINE bool touch_by_short_cuts(const carom_shape *a, const carom_shape *b, double limit,
                                    bool gap_only, crm_touch *touch) {
    if (crm_has_segment_core(a) && crm_has_segment_core(b) && crm_touch_segments(a, b, touch)) {
        return true;
    }
    if (limit < INFINITY && are_plainly_apart(a, b, limit)) {
        *touch = (crm_touch){.gap = limit + CAROM_SLOP};
        return true;
    }
    crm_form forms[2];
    crm_form_of(a, &forms[0]);
    crm_form_of(b, &forms[1]);
    crm_standoff standoff;
    crm_standoff_of(forms, &standoff);
    double radius = a->radius + b->radius;
    if (standoff.gap - radius > limit ||
        (gap_only && standoff.gap < -CAROM_SLOP && standoff.gap > -INFINITY)) {
        *touch = (crm_touch){.gap = standoff.gap - radius};
        return true;
    }
    return crm_touch_at_corner(forms, &standoff, radius + limit > -CAROM_SLOP, touch);
}

void crm_touch_hulls(const carom_shape *a, const carom_shape *b, double limit, bool gap_only,
                     crm_touch *touch) {
    if (CRM_UNLIKELY(!touch_by_short_cuts(a, b, limit, gap_only, touch))) {
        crm_touch_by_sum(a, b, limit, touch);
    }
}

carom_penetration crm_hulls_contact(const carom_shape *a, const carom_shape *b) {
    crm_touch touch; // stays in registers
    if (CRM_UNLIKELY(!touch_by_short_cuts(a, b, -CAROM_SLOP, false, &touch))) {
        crm_touch general;
        crm_touch_by_sum(a, b, -CAROM_SLOP, &general);
        return crm_penetration_of(&general);
    }
    return crm_penetration_of(&touch);
}
