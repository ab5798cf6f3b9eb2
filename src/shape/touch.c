#include "shape/touch.h"

#include "shape/sum.h"

void crm_touch_hulls(const carom_shape *a, const carom_shape *b, double limit, crm_touch *touch) {
    crm_sum sum;
    crm_sum_start(a, b, &sum);
    crm_sum_faces(&sum);

    // The nearest spot is on the face that stands farthest off, or at one of its ends. Two lone
    // points have no faces, and any direction serves to measure them by.
    int best = 0;
    double widest = -INFINITY;
    for (int i = 0; i < sum.count; i++) {
        best = sum.gaps[i] > widest ? i : best;
        widest = crm_max(sum.gaps[i], widest);
    }
    if (widest - sum.radius > limit) {
        *touch = (crm_touch){.gap = widest - sum.radius};
        return;
    }
    carom_vec normal = sum.count ? sum.normals[best] : crm_vec(0, -1);
    crm_facing facing = crm_sum_facing(&sum, normal, CRM_FLUSH);
    double gap = facing.a_level - facing.b_level;
    double aside = crm_facing_aside(&facing, 0);
    if (!sum.count || (fabs(aside) > CRM_FLUSH && gap > -CAROM_SLOP)) {
        carom_vec apart = crm_add_scaled(crm_scale(normal, gap), crm_perp(normal), aside);
        gap = crm_length(apart);
        normal = gap > CRM_FLUSH ? crm_vec(apart.x / gap, apart.y / gap) : normal;
    }
    *touch =
        (crm_touch){gap - sum.radius, normal,
                    crm_add_scaled(crm_facing_point(&sum, &facing, 0), normal, sum.b_radius),
                    crm_min(facing.a.high, facing.b.high) - crm_max(facing.a.low, facing.b.low),
                    crm_min(facing.a.high - facing.b.low, facing.b.high - facing.a.low)};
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
