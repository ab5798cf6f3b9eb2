// The public questions about two shapes: they check their arguments and ask the kernel.
#include "shape/cast_short.h"
#include "shape/mask_pair.h"

// Passes two usual shapes at a glance: unturned boxes with an area, and circles.
CRM_INLINE bool are_sound_and_plain(const carom_shape *a, const carom_shape *b) {
    crm_duo radii = duo_of(a->radius, b->radius);
    crm_duo size_a = duo_load(&a->extent);
    crm_duo size_b = duo_load(&b->extent);
    crm_duo total = duo_add(duo_add(duo_abs(duo_load(&a->origin)), duo_abs(duo_load(&b->origin))),
                            duo_add(duo_add(size_a, size_b), radii));
    crm_duo turned = duo_or(duo_sub(duo_load(&a->turn), duo_of(1, 0)),
                            duo_sub(duo_load(&b->turn), duo_of(1, 0)));
    crm_duo sound = duo_and(duo_at_most(total, duo_all(CAROM_MAX_NUMBER)),
                            duo_at_most(duo_abs(turned), duo_all(0)));
    crm_duo least = duo_min(duo_lows(size_a, size_b), duo_highs(size_a, size_b));
    sound = duo_and(sound, duo_and(duo_at_most(duo_all(0), duo_min(least, radii)),
                                   duo_less(duo_all(0), duo_add(least, radii))));
    return ((unsigned)(a->kind - CAROM_CIRCLE) | (unsigned)(b->kind - CAROM_CIRCLE)) <=
               CAROM_BOX - CAROM_CIRCLE &&
           duo_bits(sound) == 3;
}

CRM_INLINE crm_core plain_core(const carom_shape *shape) {
    return (crm_core){duo_load(&shape->origin),
                      duo_add(duo_load(&shape->origin), duo_load(&shape->extent))};
}

bool carom_overlaps(carom_shape a, carom_shape b) {
    if (a.kind == CAROM_BOX && a.radius + b.radius == 0 && are_sound_and_plain(&a, &b)) {
        crm_core p = plain_core(&a), q = plain_core(&b);
        crm_duo gaps = duo_max(duo_sub(p.min, q.max), duo_sub(q.min, p.max));
        return duo_bits(duo_less(gaps, duo_all(-CAROM_SLOP))) == 3;
    }
    if (crm_are_sound_masks(&a, &b)) {
        return crm_masks_overlap(&a, &b);
    }
    return crm_check_shape("a", &a) && crm_check_shape("b", &b) && crm_overlaps(&a, &b);
}

bool carom_contains(carom_shape shape, carom_vec point) {
    return crm_check_shape("shape", &shape) && crm_check_vec("point", point) &&
           crm_contains(&shape, point);
}

// Working a miss out to the end costs less than guessing wrong whether it is one.
CRM_INLINE carom_penetration penetration_from(const crm_touch *touch) {
    crm_duo hit = duo_less(duo_all(touch->gap), duo_all(-CAROM_SLOP));
    carom_penetration result;
    duo_store(&result.normal, duo_and(hit, duo_load(&touch->normal)));
    duo_store(&result.point, duo_and(hit, duo_load(&touch->point)));
    result.depth = duo_x(duo_and(hit, duo_all(-touch->gap)));
    result.hit = duo_bits(hit) & 1;
    result.status = CAROM_OK;
    return result;
}

CRM_NOINLINE static carom_penetration checked_contact(const carom_shape *a, const carom_shape *b) {
    if (!crm_check_shape("a", a) || !crm_check_shape("b", b)) {
        return (carom_penetration){.status = crm_last_status()};
    }
    if (crm_is_empty_box(a) || crm_is_empty_box(b) || !crm_is_convex(a) || !crm_is_convex(b)) {
        return crm_contact(a, b);
    }
    crm_touch touch;
    crm_touch_into(a, b, -CAROM_SLOP, &touch);
    return penetration_from(&touch);
}

carom_penetration carom_contact(carom_shape a, carom_shape b) {
    if (a.kind > CAROM_BOX || !are_sound_and_plain(&a, &b)) {
        return checked_contact(&a, &b);
    }
    crm_touch touch;
    if (a.kind == CAROM_CIRCLE && b.kind == CAROM_CIRCLE) {
        crm_touch_circles(&a, &b, &touch);
    } else {
        crm_touch_upright(plain_core(&a), plain_core(&b), a.radius, b.radius,
                          a.radius + b.radius == 0, &touch);
    }
    return penetration_from(&touch);
}

carom_gap carom_distance(carom_shape a, carom_shape b) {
    if (!crm_check_shape("a", &a) || !crm_check_shape("b", &b)) {
        return (carom_gap){.status = crm_last_status()};
    }
    return crm_distance(&a, &b);
}

CRM_NOINLINE static carom_hit sweep_masses(const carom_shape *a, carom_vec delta,
                                           const carom_shape *b, carom_vec b_delta) {
    crm_shape_solids mass = crm_solids_of(b);
    carom_hit hit = crm_sweep(a, delta, &mass.solids, false);
    hit.point = crm_add_scaled(hit.point, b_delta, hit.time);
    return hit;
}

// `delta` is a's motion as seen from b.
CRM_INLINE carom_hit sweep_pair(const carom_shape *a, carom_vec delta, const carom_shape *b,
                                carom_vec b_delta, bool plain) {
    if ((!plain && (!crm_is_convex(a) || !crm_is_convex(b))) ||
        fabs(delta.x) + fabs(delta.y) <= 2 * CRM_LEAST_MOTION) {
        return sweep_masses(a, delta, b, b_delta);
    }
    crm_cast cast = crm_cast_of(delta);
    crm_impact impact;
    crm_meeting meeting =
        plain ? crm_cast_upright(&cast, a, b, &impact) : crm_cast_convex(&cast, a, b, &impact);
    // Only a corner needs the rules for many parts.
    if (CRM_UNLIKELY(meeting == CRM_CORNER)) {
        return sweep_masses(a, delta, b, b_delta);
    }
    if (meeting <= CRM_GRAZE) {
        return (carom_hit){0};
    }
    return (carom_hit){.time = impact.time,
                       .point = crm_add_scaled(impact.point, b_delta, impact.time),
                       .normal = impact.normal,
                       .hit = true,
                       .inside = meeting == CRM_INSIDE};
}

carom_hit carom_sweep(carom_shape a, carom_vec delta, carom_shape b, carom_vec b_delta) {
    bool plain =
        are_sound_and_plain(&a, &b) &&
        fabs(delta.x) + fabs(delta.y) + fabs(b_delta.x) + fabs(b_delta.y) <= CAROM_MAX_NUMBER;
    if (!plain && (!crm_check_shape("a", &a) || !crm_check_vec("delta", delta) ||
                   !crm_check_shape("b", &b) || !crm_check_vec("b_delta", b_delta))) {
        return (carom_hit){.status = crm_last_status()};
    }
    return sweep_pair(&a, crm_sub(delta, b_delta), &b, b_delta, plain);
}

carom_hit carom_raycast(carom_vec start, carom_vec end, carom_shape shape) {
    if (!crm_check_vec("start", start) || !crm_check_vec("end", end) ||
        !crm_check_shape("shape", &shape)) {
        return (carom_hit){.status = crm_last_status()};
    }
    carom_shape point = carom_point(start.x, start.y);
    return sweep_pair(&point, crm_sub(end, start), &shape, crm_vec(0, 0), false);
}
