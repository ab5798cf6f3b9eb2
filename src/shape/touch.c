// The general path of a touch: the nearest face of the Minkowski sum.
#include "shape/touch.h"

#include "shape/hull_sum.h"

void crm_touch_by_sum(const carom_shape *a, const carom_shape *b, double limit, crm_touch *touch) {
    crm_sum sum;
    crm_sum_start(a, b, &sum);
    crm_sum_faces(&sum);
    if (sum.count == 0) {
        crm_touch_circles(a, b, touch);
        return;
    }

    // The nearest spot is on the face that stands farthest off, or at one of its ends.
    crm_duo most = duo_all(-INFINITY);
    CRM_ROLLED
    for (int i = 0; i < sum.count; i += 2) {
        most = duo_max(most, duo_load(&sum.gaps[i]));
    }
    most = duo_most(most);
    double widest = duo_x(most);
    if (widest - sum.radius > limit) {
        *touch = (crm_touch){.gap = widest - sum.radius};
        return;
    }
    carom_vec normal = sum.normals[crm_first_greatest(sum.gaps, sum.count, most)];
    crm_facing facing = crm_sum_facing(&sum, normal, CRM_FLUSH);
    double gap = facing.a_level - facing.b_level;
    double aside = crm_facing_aside(&facing, 0);
    crm_duo direction = duo_from(normal);

    if (sum.radius + limit > -CAROM_SLOP) {
        gap = crm_round_face_end(&direction, duo_all(gap), duo_all(aside));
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
