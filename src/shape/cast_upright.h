// The short cut of a cast for two upright shapes, and the steps that it shares with the general
// path.
#ifndef CRM_SHAPE_CAST_UPRIGHT_H
#define CRM_SHAPE_CAST_UPRIGHT_H

#include "shape/cast.h"

// The time at which a gap closes at `closing` per unit time. Over 1 if it stays open.
CRM_INLINE double crm_closing_time(double gap, double closing) {
    if (gap <= CRM_FLUSH) {
        return 0;
    }
    double time = gap / closing;
    return gap - closing <= CRM_FLUSH ? crm_min(time, 1) : time;
}

// For a mover that is already past the point where its line enters the shrunk sum.
crm_meeting crm_cast_from_within(const crm_cast *cast, const carom_shape *a, const carom_shape *b,
                                 crm_impact *impact);

// Against the circle of the sum about `corner`, which is measured from the mover. Leaves the point.
CRM_INLINE crm_meeting crm_cast_at_curve(const crm_cast *cast, const carom_shape *a,
                                         const carom_shape *b, carom_vec corner,
                                         crm_impact *impact) {
    double radius = a->radius + b->radius;
    double shrunk = radius - cast->shrink;
    double along = crm_dot(cast->direction, corner);
    double aside = crm_cross(cast->direction, corner);
    double half_chord = sqrt(crm_max((radius - aside) * (radius + aside), 0));
    double distance = along - half_chord;
    double order = along - sqrt(crm_max((shrunk - aside) * (shrunk + aside), 0));
    if (order < 0) {
        return crm_cast_from_within(cast, a, b, impact);
    }
    // Gaps are measured along the normal, which meets the path at a slant.
    double slant = half_chord / radius;
    double time = distance * slant <= CRM_FLUSH ? 0 : distance / cast->length;
    time = (distance - cast->length) * slant <= CRM_FLUSH ? crm_min(time, 1) : time;
    if (time > cast->limit) {
        return CRM_MISS;
    }
    carom_vec apart = crm_add_scaled(crm_scale(cast->direction, time > 0 ? -half_chord : -along),
                                     crm_perp(cast->direction), -aside);
    double reach = time > 0 ? radius : crm_length(apart);
    impact->time = time;
    // A little late, so that a face beats the curve that continues it, whatever the rounding.
    impact->order = order + (order - distance) / 4;
    impact->gap = reach - radius;
    impact->normal = crm_vec(apart.x / reach + 0.0, apart.y / reach + 0.0);
    return CRM_CURVE;
}

// The point of b's core in the middle of where the two meet at a time.
CRM_INLINE crm_duo crm_upright_point(const crm_cast *cast, crm_core a, crm_core b, double time) {
    crm_duo travel = duo_mul(duo_from(cast->delta), duo_all(time));
    return crm_core_middle((crm_core){duo_add(a.min, travel), duo_add(a.max, travel)}, b);
}

// Takes the usual cases, and leaves corners and thin sums to the general path.
CRM_INLINE crm_meeting crm_cast_upright(const crm_cast *cast, const carom_shape *a,
                                        const carom_shape *b, crm_impact *impact) {
    impact->thin = impact->sunk = false;
    crm_core core_a = crm_core_of(a);
    crm_core core_b = crm_core_of(b);
    double radius = a->radius + b->radius;
    double shrink = cast->shrink;

    // The sum of the cores, mirrored so that the mover goes up both axes from zero.
    crm_duo mirror = duo_signs(duo_from(cast->delta));
    crm_duo low = duo_xor(duo_sub(core_b.min, core_a.max), mirror);
    crm_duo high = duo_xor(duo_sub(core_b.max, core_a.min), mirror);
    crm_duo near = duo_min(low, high);
    crm_duo far = duo_max(low, high);
    crm_duo closing = duo_abs(duo_from(cast->delta));

    // Most misses are seen at one branch, which waits for no division.
    crm_duo cuts = duo_sub(duo_mul(closing, duo_swap(far)), duo_mul(duo_swap(closing), near));
    crm_duo clear = duo_all(radius + 2 * CAROM_SLOP);
    crm_duo aside = duo_less(duo_mul(clear, duo_all(cast->length)), duo_neg(cuts));
    crm_duo off_path = duo_max(duo_sub(near, duo_mul(closing, duo_all(cast->limit))), duo_neg(far));
    if (duo_bits(duo_or(aside, duo_less(clear, off_path)))) {
        return CRM_MISS;
    }
    if (CRM_UNLIKELY(duo_x(duo_least(duo_sub(far, near))) + 2 * radius <= 2 * CAROM_SLOP)) {
        return crm_cast_hulls(cast, a, b, impact);
    }
    double cut = duo_x(duo_least(cuts));
    if (cut <= (shrink - radius) * cast->length) {
        return cut < (-CAROM_SLOP - radius) * cast->length ? CRM_MISS : CRM_GRAZE;
    }
    if (duo_x(duo_least(far)) + radius <= shrink / 2) {
        return CRM_MISS;
    }

    if (a->kind <= CAROM_CIRCLE && b->kind <= CAROM_CIRCLE) {
        crm_meeting meeting = crm_cast_at_curve(cast, a, b, crm_sub(b->origin, a->origin), impact);
        if (meeting == CRM_CURVE) {
            impact->point = crm_add_scaled(b->origin, impact->normal, b->radius);
        }
        return meeting;
    }

    // `face` marks the axis on which the shrunk sum is entered last, and so by a face of that axis.
    crm_duo gaps = duo_sub(near, duo_all(radius));
    crm_duo lags = duo_mul(duo_add(gaps, duo_all(shrink)), duo_swap(closing));
    crm_duo later = duo_less(duo_swap(lags), lags);
    crm_duo face = duo_xor(duo_lows(later, later), duo_less(duo_all(0), duo_of(0, 1)));
    double gap = duo_x(duo_total(duo_and(face, gaps)));
    double speed = duo_x(duo_total(duo_and(face, closing)));
    if (CRM_UNLIKELY(speed <= CRM_PARALLEL * cast->length)) {
        return crm_cast_hulls(cast, a, b, impact);
    }
    double entry = (gap + shrink) / speed;
    crm_duo spot = duo_mul(closing, duo_all(entry));
    crm_duo corner = duo_select(face, near, duo_min(duo_max(spot, near), far));
    bool rounded = radius > shrink;
    crm_duo point;
    crm_meeting meeting = CRM_FACE;
    if (rounded &&
        duo_bits(duo_unless(face, duo_less(duo_all(CAROM_SLOP), duo_abs(duo_sub(spot, corner)))))) {
        corner = duo_xor(corner, mirror);
        meeting = crm_cast_at_curve(cast, a, b, crm_vec(duo_x(corner), duo_y(corner)), impact);
        if (meeting != CRM_CURVE) {
            return meeting;
        }
        point = crm_upright_point(cast, core_a, core_b, impact->time);
    } else {
        if (entry < 0) {
            return crm_cast_from_within(cast, a, b, impact);
        }
        double time = crm_closing_time(gap, speed);
        if (time > cast->limit) {
            return CRM_MISS;
        }
        crm_duo along = duo_sub(duo_mul(closing, duo_all(time)), near);
        if (CRM_UNLIKELY(duo_bits(duo_unless(
                face, duo_at_most(along, duo_all(rounded ? -CAROM_SLOP : 2 * CAROM_SLOP)))))) {
            return crm_cast_hulls(cast, a, b, impact);
        }
        crm_duo normal = duo_and(face, duo_xor(duo_all(-1), mirror));
        crm_duo front = duo_select(duo_less(normal, duo_all(0)), core_b.min, core_b.max);
        point = duo_select(face, front, crm_upright_point(cast, core_a, core_b, time));
        impact->time = time;
        impact->order = entry * cast->length;
        impact->gap = gap - speed * time;
        duo_store(&impact->normal, normal);
    }
    duo_store(&impact->point,
              duo_add(point, duo_mul(duo_from(impact->normal), duo_all(b->radius))));
    return meeting;
}

#endif
