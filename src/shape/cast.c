// The general path of a cast, for any two convex shapes.
#include "shape/cast_upright.h"

#include "shape/hull_sum.h"

crm_meeting crm_cast_from_within(const crm_cast *cast, const carom_shape *a, const carom_shape *b,
                                 crm_impact *impact) {
    if (!crm_gap_is_below(a, b, -cast->shrink / 2)) {
        return CRM_MISS;
    }
    crm_touch touch = crm_touch_of(a, b);
    *impact = (crm_impact){.gap = touch.gap, .normal = touch.normal, .point = touch.point};
    if (touch.gap < -CAROM_SLOP) {
        return CRM_INSIDE;
    }
    impact->sunk = touch.gap < -cast->shrink;
    return crm_dot(touch.normal, cast->direction) < -crm_parallel(cast->length) ? CRM_FACE
                                                                                : CRM_MISS;
}

// Narrows a sum with no thickness to its two long faces. Only plain shapes can make one, and their
// faces come in opposite pairs.
static bool keep_thin_faces(crm_sum *sum, const carom_shape *a, const carom_shape *b) {
    if (!crm_is_flat(a) || !crm_is_flat(b)) {
        return false;
    }
    int front = -1;
    int back = -1;
    double least = CAROM_SLOP - 2 * sum->radius;
    for (int i = 0; i < sum->count; i++) {
        bool of_b = i < sum->b.face_count;
        int half = (of_b ? sum->b.face_count : sum->a.face_count) / 2;
        if (i - (of_b ? 0 : sum->b.face_count) < half &&
            -(sum->gaps[i] + sum->gaps[i + half]) < least) {
            front = i;
            back = i + half;
            least = -(sum->gaps[front] + sum->gaps[back]);
        }
    }
    if (front >= 0) {
        sum->normals[0] = sum->normals[front];
        sum->gaps[0] = sum->gaps[front];
        sum->normals[1] = sum->normals[back];
        sum->gaps[1] = sum->gaps[back];
        sum->count = 2;
    }
    return front >= 0;
}

// The face by which the path enters the shrunk sum, if the sum had sharp corners; -1 for none.
CRM_INLINE int entry_face(const crm_cast *cast, const crm_sum *sum, double *order) {
    double distances[2 * CAROM_MAX_VERTICES];
    crm_duo last = duo_all(-INFINITY);
    CRM_ROLLED
    for (int i = 0; i < sum->count; i += 2) {
        crm_duo first = duo_load(&sum->normals[i]);
        crm_duo second = duo_load(&sum->normals[i + 1]);
        crm_duo approach = duo_blend(duo_lows(first, second), duo_all(-cast->direction.x),
                                     duo_highs(first, second), duo_all(-cast->direction.y));
        crm_duo gap = duo_add(duo_load(&sum->gaps[i]), duo_all(cast->shrink - sum->radius));
        crm_duo distance =
            duo_select(duo_less(duo_all(crm_parallel(cast->length)), approach),
                       duo_div(gap, duo_max(approach, duo_all(crm_parallel(cast->length)))),
                       duo_all(-INFINITY));
        duo_store(&distances[i], distance);
        last = duo_max(last, distance);
    }
    last = duo_most(last);
    *order = duo_x(last);
    return *order > -INFINITY ? crm_first_greatest(distances, sum->count, last) : -1;
}

// Whether a mover that is a little behind a face has come out on the far side of something thin.
static bool is_past_face(const crm_cast *cast, const crm_sum *sum, int face) {
    for (int i = 0; i < sum->count; i++) {
        if (crm_dot(sum->normals[i], cast->direction) > crm_parallel(cast->length) &&
            sum->gaps[i] >= sum->gaps[face]) {
            return true;
        }
    }
    return false;
}

// Finishes a hit on a face, once impact->order and impact->thin are set.
CRM_INLINE crm_meeting cast_at_face(const crm_cast *cast, const crm_sum *sum, int face,
                                    const crm_facing *facing, crm_impact *impact) {
    carom_vec normal = sum->normals[face];
    double gap = sum->gaps[face] - sum->radius;
    if (gap <= 0 && is_past_face(cast, sum, face)) {
        return CRM_MISS;
    }
    gap -= impact->thin ? cast->clearance : 0;
    double closing = -crm_dot(normal, cast->delta);
    double sliding = crm_cross(normal, cast->delta);
    double time = crm_closing_time(gap, closing);
    // On a shallow path the mover may reach the face's line long before the face itself.
    double aside = crm_facing_aside(facing, sliding * time);
    if (fabs(aside) > CAROM_SLOP && aside * sliding < 0) {
        time -= aside / sliding;
        // A curve leads up to a rounded face, and a steep path is deep in that before it gets
        // there.
        time = impact->thin ? time : crm_min(time, impact->order / cast->length);
    }
    if (time > cast->limit) {
        return CRM_MISS;
    }
    impact->time = time;
    impact->gap = gap - closing * time;
    impact->normal = normal;
    impact->point =
        crm_add_scaled(crm_facing_point(sum, facing, sliding * time), normal, sum->b_radius);
    return CRM_FACE;
}

// Makes a hit on a face into one on a corner, if the mover enters by a second face at that time.
static crm_meeting note_corner(const crm_cast *cast, const crm_sum *sum, crm_impact *impact) {
    crm_meeting meeting = CRM_FACE;
    // Wider than the shrink, or a mover that had sunk just that far would meet a seam as a face.
    double nearest = -cast->shrink - CRM_FLUSH;
    for (int i = 0; i < sum->count; i++) {
        double approach = -crm_dot(sum->normals[i], cast->direction);
        double gap = sum->gaps[i] - sum->radius - approach * cast->length * impact->time;
        if (gap >= nearest && approach > crm_parallel(cast->length) &&
            fabs(crm_cross(sum->normals[i], impact->normal)) > 1e-9) {
            nearest = gap;
            impact->other = sum->normals[i];
            impact->other_gap = gap;
            meeting = CRM_CORNER;
        }
    }
    return meeting;
}

// A sum with no thickness has no shrunk form: any crossing away from its ends is a hit.
static crm_meeting cast_at_thin(const crm_cast *cast, const crm_sum *sum, crm_impact *impact) {
    double order;
    int face = entry_face(cast, sum, &order);
    if (face < 0) {
        return CRM_GRAZE;
    }
    carom_vec normal = sum->normals[face];
    crm_facing facing = crm_sum_facing(sum, normal, CAROM_SLOP);
    double approach = -crm_dot(normal, cast->direction);
    double gap = sum->gaps[face] - sum->radius;
    double shift = crm_cross(normal, cast->direction) * gap / approach;
    if (crm_facing_lap(&facing, shift) <= cast->shrink) {
        return CRM_GRAZE;
    }
    impact->thin = true;
    crm_meeting meeting = cast_at_face(cast, sum, face, &facing, impact);
    impact->order = meeting == CRM_FACE ? impact->time * cast->length : 0;
    return meeting;
}

// How far the sum reaches to either side of the path.
CRM_INLINE crm_range sum_sides(const crm_cast *cast, const crm_sum *sum) {
    crm_range a = crm_hull_range(&sum->a, crm_perp(cast->direction));
    crm_range b = crm_hull_range(&sum->b, crm_perp(cast->direction));
    return (crm_range){b.low - a.high - sum->radius, b.high - a.low + sum->radius};
}

// Whether the mover is well in front of one face from the start of its path to the limit.
CRM_INLINE bool stays_before_face(const crm_cast *cast, const crm_sum *sum) {
    carom_vec path = crm_scale(cast->delta, cast->limit);
    crm_duo most = duo_all(-INFINITY);
    CRM_ROLLED
    for (int i = 0; i < sum->count; i += 2) {
        crm_duo first = duo_load(&sum->normals[i]);
        crm_duo second = duo_load(&sum->normals[i + 1]);
        crm_duo rise = duo_blend(duo_lows(first, second), duo_all(path.x), duo_highs(first, second),
                                 duo_all(path.y));
        most = duo_max(most, duo_add(duo_load(&sum->gaps[i]), duo_min(rise, duo_all(0))));
    }
    return duo_x(duo_most(most)) > sum->radius + CRM_MARGIN;
}

crm_meeting crm_cast_hulls(const crm_cast *cast, const carom_shape *a, const carom_shape *b,
                           crm_impact *impact) {
    impact->thin = impact->sunk = false;
    crm_sum sum;
    crm_sum_start(a, b, &sum);
    crm_range sides = sum_sides(cast, &sum);
    double cut = crm_min(-sides.low, sides.high);
    if (cut < -CAROM_SLOP) {
        return CRM_MISS;
    }
    crm_sum_faces(&sum);
    if (keep_thin_faces(&sum, a, b)) {
        return cast_at_thin(cast, &sum, impact);
    }
    if (cut <= cast->shrink) {
        return CRM_GRAZE;
    }
    if (stays_before_face(cast, &sum)) {
        return CRM_MISS;
    }
    int face = entry_face(cast, &sum, &impact->order);
    carom_vec normal = face < 0 ? crm_neg(cast->direction) : sum.normals[face];
    crm_facing facing = crm_sum_facing(&sum, normal, CRM_FLUSH);
    bool rounded = sum.radius > cast->shrink;
    double shift = face < 0 ? 0 : crm_cross(normal, cast->direction) * impact->order;
    double aside = crm_facing_aside(&facing, shift);
    if (face < 0 || (rounded && fabs(aside) > CAROM_SLOP)) {
        carom_vec corner = crm_add_scaled(crm_scale(normal, facing.b_level - facing.a_level),
                                          crm_perp(normal), crm_facing_shift(&facing, shift));
        crm_meeting meeting = crm_cast_at_curve(cast, a, b, corner, impact);
        if (meeting == CRM_CURVE) {
            impact->point =
                crm_add_scaled(crm_facing_point(&sum, &facing, shift), impact->normal, b->radius);
        }
        return meeting;
    }
    if (impact->order < 0) {
        return crm_cast_from_within(cast, a, b, impact);
    }
    crm_meeting meeting = cast_at_face(cast, &sum, face, &facing, impact);
    // Further from its ends than this, only a face that is all but in line with it can be as near.
    bool near_end =
        meeting == CRM_FACE && !rounded &&
        crm_facing_lap(&facing, crm_cross(normal, cast->delta) * impact->time) < 1024 * CAROM_SLOP;
    return near_end ? note_corner(cast, &sum, impact) : meeting;
}

crm_meeting crm_cast_convex(const crm_cast *cast, const carom_shape *a, const carom_shape *b,
                            crm_impact *impact) {
    return crm_is_upright(a) && crm_is_upright(b) ? crm_cast_upright(cast, a, b, impact)
                                                  : crm_cast_hulls(cast, a, b, impact);
}

crm_graze crm_graze_of(const crm_cast *cast, const carom_shape *a, const carom_shape *b) {
    crm_sum sum;
    crm_sum_start(a, b, &sum);
    crm_sum_faces(&sum);
    crm_range sides = sum_sides(cast, &sum);
    crm_graze graze = {.normal = crm_neg(cast->direction), .thin = keep_thin_faces(&sum, a, b)};
    graze.side = (sides.high > cast->shrink) - (sides.low < -cast->shrink);
    if (graze.side == 0 && sides.high - sides.low > 2 * CAROM_SLOP) {
        graze.side = sides.high > -sides.low ? 1 : -1;
    }
    double sign = graze.side < 0 ? -1 : 1;
    crm_facing facing =
        crm_sum_facing(&sum, crm_scale(crm_perp(cast->direction), -sign), 2 * CAROM_SLOP);
    double first = sign * (facing.b.low - facing.a.high);
    double last = sign * (facing.b.high - facing.a.low);
    graze.enter = crm_min(first, last);
    graze.leave = crm_max(first, last);
    graze.blur = sqrt(4 * CAROM_SLOP * sum.radius);
    graze.point = crm_add_scaled(crm_facing_point(&sum, &facing, sign * graze.enter), facing.normal,
                                 b->radius);

    // Of the faces that meet at a sharp end, the one that leads away from the path.
    double tilt = -INFINITY;
    graze.trail = 1;
    for (int i = 0; i < sum.count && sum.radius <= cast->shrink; i++) {
        double approach = -crm_dot(sum.normals[i], cast->direction);
        double away = sign * crm_cross(cast->direction, sum.normals[i]);
        if (approach > crm_parallel(cast->length) &&
            sum.gaps[i] - approach * graze.enter >= -CRM_MARGIN && away > tilt) {
            tilt = away;
            graze.normal = sum.normals[i];
            graze.gap = sum.gaps[i] - sum.radius - approach * graze.enter;
        }
        if (approach < -crm_parallel(cast->length) &&
            sum.gaps[i] - approach * graze.leave >= -CRM_MARGIN) {
            graze.trail = crm_min(graze.trail, -away);
        }
    }
    graze.thin |= tilt == -INFINITY;
    return graze;
}
