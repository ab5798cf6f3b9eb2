// The public questions about two shapes: they check their arguments and ask the kernel.
#include "shape/cast_upright.h"
#include "shape/mask_pair.h"

// Whether two origins are in range, with room for some sizes that are not negative.
CRM_INLINE bool are_in_range(const carom_shape *a, const carom_shape *b, crm_duo sizes) {
    crm_duo total =
        duo_add(duo_add(duo_abs(duo_load(&a->origin)), duo_abs(duo_load(&b->origin))), sizes);
    return duo_bits(duo_at_most(total, duo_all(CAROM_MAX_NUMBER))) == 3;
}

CRM_INLINE bool are_unturned_in_range(const carom_shape *a, const carom_shape *b, crm_duo sizes) {
    return (crm_turn_bits(a) | crm_turn_bits(b)) == 0 && are_in_range(a, b, sizes);
}

// Integers are tested beside the arithmetic on doubles, at no cost to it.
CRM_INLINE bool are_radii_sound(const carom_shape *a, const carom_shape *b) {
    const double most = CAROM_MAX_NUMBER;
    return crm_bits_of(&a->radius) <= crm_bits_of(&most) &&
           crm_bits_of(&b->radius) <= crm_bits_of(&most);
}

// Passes two usual shapes at a glance: unturned boxes with an area, and circles.
CRM_INLINE bool are_sound_and_plain(const carom_shape *a, const carom_shape *b) {
    crm_duo size_a = duo_load(&a->extent);
    crm_duo size_b = duo_load(&b->extent);
    crm_duo least = duo_min(duo_lows(size_a, size_b), duo_highs(size_a, size_b));
    crm_duo sound = duo_and(duo_at_most(duo_all(0), least),
                            duo_less(duo_all(0), duo_add(least, duo_of(a->radius, b->radius))));
    return ((unsigned)(a->kind - CAROM_CIRCLE) | (unsigned)(b->kind - CAROM_CIRCLE)) <=
               CAROM_BOX - CAROM_CIRCLE &&
           are_radii_sound(a, b) && are_unturned_in_range(a, b, duo_add(size_a, size_b)) &&
           duo_bits(sound) == 3;
}

// Whether it is a polygon, or a capsule that is not upright, whose length this adds to `sizes`.
CRM_INLINE bool has_sound_hull(const carom_shape *shape, crm_duo *sizes) {
    if (shape->kind == CAROM_POLYGON) {
        return shape->data && shape->data->type->kind == CAROM_POLYGON && crm_is_turn(shape->turn);
    }
    crm_duo size = duo_abs(duo_load(&shape->extent));
    *sizes = duo_add(*sizes, size);
    return shape->kind == CAROM_CAPSULE && crm_turn_bits(shape) == 0 &&
           duo_bits(duo_less(duo_all(0), size)) == 3;
}

CRM_INLINE bool are_sound_hulls(const carom_shape *a, const carom_shape *b) {
    crm_duo sizes = duo_all(-0.0);
    return has_sound_hull(a, &sizes) && has_sound_hull(b, &sizes) && are_radii_sound(a, b) &&
           are_in_range(a, b, sizes);
}

bool carom_overlaps(carom_shape a, carom_shape b) {
    if (a.kind == CAROM_BOX && a.radius + b.radius == 0 && are_sound_and_plain(&a, &b)) {
        crm_duo gaps = crm_core_gaps(crm_plain_core(&a), crm_plain_core(&b));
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

CRM_NOINLINE static carom_penetration checked_contact(const carom_shape *a, const carom_shape *b) {
    if (!crm_check_shape("a", a) || !crm_check_shape("b", b)) {
        return (carom_penetration){.status = crm_last_status()};
    }
    return crm_contact(a, b);
}

CRM_NOINLINE static carom_penetration contact_of_any(const carom_shape *a, const carom_shape *b) {
    if (a->kind > CAROM_BOX || !are_sound_and_plain(a, b)) {
        return are_sound_hulls(a, b) ? crm_hulls_contact(a, b) : checked_contact(a, b);
    }
    crm_touch touch;
    if (b->kind == CAROM_CIRCLE) {
        crm_duo center = duo_load(&b->origin);
        crm_touch_upright(crm_plain_core(a), (crm_core){center, center}, a->radius, b->radius,
                          false, &touch);
        // The same point, for less work.
        duo_store(&touch.point,
                  duo_add(center, duo_mul(duo_load(&touch.normal), duo_all(b->radius))));
        return crm_penetration_of(&touch);
    }
    crm_touch_upright(crm_plain_core(a), crm_plain_core(b), a->radius, b->radius,
                      a->radius + b->radius == 0, &touch);
    return crm_penetration_of(&touch);
}

carom_penetration carom_contact(carom_shape a, carom_shape b) {
    if (CRM_UNLIKELY(a.kind != CAROM_CIRCLE) || CRM_UNLIKELY(b.kind != CAROM_CIRCLE) ||
        CRM_UNLIKELY(!are_radii_sound(&a, &b)) ||
        CRM_UNLIKELY(crm_turn_bits(&a) | crm_turn_bits(&b)) ||
        CRM_UNLIKELY(!crm_are_origins_sound(&a, &b))) {
        return contact_of_any(&a, &b);
    }
    crm_touch touch;
    crm_touch_circles(&a, &b, &touch);
    return crm_penetration_of(&touch);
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
