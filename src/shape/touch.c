#include "shape/touch.h"

#include "shape/sum.h"

// A rough outline of a core: an upright box, grown by `*radius`.
CRM_INLINE crm_core rough_core(const carom_shape *shape, double *radius) {
    if (shape->kind != CAROM_POLYGON && !crm_is_turned(shape)) {
        return crm_core_of(shape);
    }
    carom_vec size = shape->kind == CAROM_POLYGON ? shape->data->bounds.max : shape->extent;
    *radius += shape->kind == CAROM_POLYGON ? ((const crm_convex *)shape->data)->reach
                                            : crm_length(size) / 2;
    crm_duo across = duo_load(&shape->turn);
    crm_duo half_way = duo_mul(crm_turned(&size, across, duo_perp(across)), duo_all(0.5));
    crm_duo middle = duo_add(duo_load(&shape->origin), half_way);
    return (crm_core){middle, middle};
}

CRM_INLINE bool are_plainly_apart(const carom_shape *a, const carom_shape *b, double limit) {
    double reach = a->radius + b->radius + limit + CRM_MARGIN;
    crm_core core_a = rough_core(a, &reach);
    crm_core core_b = rough_core(b, &reach);
    crm_duo gaps = duo_max(
        duo_max(duo_sub(core_a.min, core_b.max), duo_sub(core_b.min, core_a.max)), duo_all(0));
    return duo_x(duo_total(duo_mul(gaps, gaps))) > reach * reach;
}

void crm_touch_hulls(const carom_shape *a, const carom_shape *b, double limit, crm_touch *touch) {
    if (limit < INFINITY && are_plainly_apart(a, b, limit)) {
        *touch = (crm_touch){.gap = limit + CAROM_SLOP};
        return;
    }
    crm_sum sum;
    crm_sum_start(a, b, &sum);
    crm_sum_faces(&sum);

    // The nearest spot is on the face that stands farthest off, or at one of its ends. Two lone
    // points have no faces, and any direction serves to measure them by.
    crm_duo most = duo_all(-INFINITY);
    for (int i = 0; i < sum.count; i += 2) {
        most = duo_max(most, duo_load(&sum.gaps[i]));
    }
    most = duo_most(most);
    double widest = duo_x(most);
    if (widest - sum.radius > limit) {
        *touch = (crm_touch){.gap = widest - sum.radius};
        return;
    }
    carom_vec normal =
        sum.count ? sum.normals[crm_first_greatest(sum.gaps, sum.count, most)] : crm_vec(0, -1);
    crm_facing facing = crm_sum_facing(&sum, normal, CRM_FLUSH);
    double gap = facing.a_level - facing.b_level;
    double aside = crm_facing_aside(&facing, 0);
    crm_duo direction = duo_from(normal);
    if (sum.radius + limit > -CAROM_SLOP || !sum.count) {
        // Past the end of the face, a corner is nearest. Random pairs would guess a branch wrong.
        crm_duo apart = duo_blend(direction, duo_all(gap), duo_perp(direction), duo_all(aside));
        crm_duo length = duo_sqrt(duo_total(duo_mul(apart, apart)));
        crm_duo corner =
            duo_and(duo_less(duo_all(sum.count ? CRM_FLUSH : -1), duo_all(fabs(aside))),
                    duo_less(duo_all(sum.count ? -CAROM_SLOP : -INFINITY), duo_all(gap)));
        crm_duo least = duo_all(CRM_FLUSH);
        direction = duo_select(duo_and(corner, duo_less(least, length)),
                               duo_div(apart, duo_max(length, least)), direction);
        gap = duo_x(duo_select(corner, length, duo_all(gap)));
    }
    touch->gap = gap - sum.radius;
    duo_store(&touch->normal, direction);
    duo_store(&touch->point, duo_add(duo_from(crm_facing_point(&sum, &facing, 0)),
                                     duo_mul(direction, duo_all(sum.b_radius))));
    touch->span = crm_min(facing.a.high, facing.b.high) - crm_max(facing.a.low, facing.b.low);
    touch->lap = crm_facing_lap(&facing, 0);
}

crm_touch crm_touch_of(const carom_shape *a, const carom_shape *b) {
    return crm_touch_within(a, b, INFINITY);
}

bool crm_has_face(const carom_shape *b, carom_vec normal) {
    crm_hull hull;
    crm_range front;
    crm_hull_of(b, crm_vec(0, 0), &hull);
    crm_hull_front(&hull, normal, crm_perp(normal), CRM_FLUSH, &front);
    return front.high - front.low > CAROM_SLOP;
}
