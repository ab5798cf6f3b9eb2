// The public questions about two shapes: they check their arguments and ask the kernel.
#include "shape/cast.h"
#include "shape/mask_pair.h"

bool carom_overlaps(carom_shape a, carom_shape b) {
    if (crm_are_sound_masks(&a, &b)) {
        return crm_masks_overlap(&a, &b);
    }
    return crm_check_shape("a", &a) && crm_check_shape("b", &b) && crm_overlaps(&a, &b);
}

bool carom_contains(carom_shape shape, carom_vec point) {
    return crm_check_shape("shape", &shape) && crm_check_vec("point", point) &&
           crm_contains(&shape, point);
}

carom_penetration carom_contact(carom_shape a, carom_shape b) {
    if (!crm_check_shape("a", &a) || !crm_check_shape("b", &b)) {
        return (carom_penetration){.status = crm_last_status()};
    }
    return crm_contact(&a, &b);
}

carom_gap carom_distance(carom_shape a, carom_shape b) {
    if (!crm_check_shape("a", &a) || !crm_check_shape("b", &b)) {
        return (carom_gap){.status = crm_last_status()};
    }
    return crm_distance(&a, &b);
}

CRM_INLINE carom_hit sweep_pair(const carom_shape *a, carom_vec delta, const carom_shape *b) {
    if (crm_is_convex(a) && crm_is_convex(b) &&
        fabs(delta.x) + fabs(delta.y) > 2 * CRM_LEAST_MOTION) {
        // Only a corner needs the rules for many parts.
        crm_cast cast = crm_cast_of(delta);
        crm_impact impact;
        crm_meeting meeting = crm_cast_convex(&cast, a, b, &impact);
        if (meeting <= CRM_GRAZE) {
            return (carom_hit){0};
        }
        if (meeting != CRM_CORNER) {
            return (carom_hit){.time = impact.time,
                               .point = impact.point,
                               .normal = impact.normal,
                               .hit = true,
                               .inside = meeting == CRM_INSIDE};
        }
    }
    crm_shape_solids mass = crm_solids_of(b);
    return crm_sweep(a, delta, &mass.solids, false);
}

carom_hit carom_sweep(carom_shape a, carom_vec delta, carom_shape b, carom_vec b_delta) {
    if (!crm_check_shape("a", &a) || !crm_check_vec("delta", delta) || !crm_check_shape("b", &b) ||
        !crm_check_vec("b_delta", b_delta)) {
        return (carom_hit){.status = crm_last_status()};
    }
    carom_hit hit = sweep_pair(&a, crm_sub(delta, b_delta), &b);
    hit.point = crm_add_scaled(hit.point, b_delta, hit.time);
    return hit;
}

carom_hit carom_raycast(carom_vec start, carom_vec end, carom_shape shape) {
    if (!crm_check_vec("start", start) || !crm_check_vec("end", end) ||
        !crm_check_shape("shape", &shape)) {
        return (carom_hit){.status = crm_last_status()};
    }
    carom_shape point = carom_point(start.x, start.y);
    return sweep_pair(&point, crm_sub(end, start), &shape);
}
