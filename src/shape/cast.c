#include "shape/cast.h"

#include "shape/sum.h"

// The time at which a gap closes at `closing` per unit time. Over 1 if it stays open.
CRM_INLINE double closing_time(double gap, double closing) {
    if (gap <= CRM_FLUSH) {
        return 0;
    }
    double time = gap / closing;
    return gap - closing <= CRM_FLUSH ? crm_min(time, 1) : time;
}

// For a mover that is already past the point where its line enters the shrunk sum.
CRM_NOINLINE static crm_meeting cast_from_within(const crm_cast *cast, const carom_shape *a,
                                                 const carom_shape *b, crm_impact *impact) {
    if (!crm_gap_is_below(a, b, -cast->shrink / 2)) {
        return CRM_MISS;
    }
    crm_touch touch = crm_touch_of(a, b);
    *impact = (crm_impact){.gap = touch.gap, .normal = touch.normal, .point = touch.point};
    if (touch.gap < -CAROM_SLOP) {
        return CRM_INSIDE;
    }
    impact->sunk = touch.gap < -cast->shrink;
    return crm_dot(touch.normal, cast->direction) < -CRM_PARALLEL ? CRM_FACE : CRM_MISS;
}

// Against the circle of the sum about `corner`, which is measured from the mover. Leaves the point.
CRM_INLINE crm_meeting cast_at_curve(const crm_cast *cast, const carom_shape *a,
                                     const carom_shape *b, carom_vec corner, crm_impact *impact) {
    double radius = a->radius + b->radius;
    double shrunk = radius - cast->shrink;
    double along = crm_dot(cast->direction, corner);
    double aside = crm_cross(cast->direction, corner);
    double half_chord = sqrt(crm_max((radius - aside) * (radius + aside), 0));
    double distance = along - half_chord;
    double order = along - sqrt(crm_max((shrunk - aside) * (shrunk + aside), 0));
    if (order < 0) {
        return cast_from_within(cast, a, b, impact);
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
    int entry = -1;
    double last = -INFINITY;
    for (int i = 0; i < sum->count; i++) {
        double approach = -crm_dot(sum->normals[i], cast->direction);
        double distance =
            (sum->gaps[i] - sum->radius + cast->shrink) / crm_max(approach, CRM_PARALLEL);
        distance = approach > CRM_PARALLEL ? distance : -INFINITY;
        entry = distance > last ? i : entry;
        last = crm_max(distance, last);
    }
    *order = last;
    return entry;
}

// Whether a mover that is a little behind a face has come out on the far side of something thin.
static bool is_past_face(const crm_cast *cast, const crm_sum *sum, int face) {
    for (int i = 0; i < sum->count; i++) {
        if (crm_dot(sum->normals[i], cast->direction) > CRM_PARALLEL &&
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
    double time = closing_time(gap, closing);
    // On a shallow path the mover may reach the face's line long before the face itself.
    double aside = crm_facing_aside(facing, sliding * time);
    if (fabs(aside) > CAROM_SLOP && aside * sliding < 0) {
        time -= aside / sliding;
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
        if (gap >= nearest && approach > CRM_PARALLEL &&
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
    double margin =
        crm_min(facing.a.high + shift - facing.b.low, facing.b.high - facing.a.low - shift);
    if (margin <= cast->shrink) {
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
    int face = entry_face(cast, &sum, &impact->order);
    carom_vec normal = face < 0 ? crm_neg(cast->direction) : sum.normals[face];
    crm_facing facing = crm_sum_facing(&sum, normal, CRM_FLUSH);
    bool rounded = sum.radius > cast->shrink;
    double shift = face < 0 ? 0 : crm_cross(normal, cast->direction) * impact->order;
    double aside = crm_facing_aside(&facing, shift);
    if (face < 0 || (rounded && fabs(aside) > CAROM_SLOP)) {
        carom_vec corner = crm_add_scaled(
            crm_scale(normal, facing.b_level - facing.a_level), crm_perp(normal),
            crm_clamp(shift, facing.b.low - facing.a.high, facing.b.high - facing.a.low));
        crm_meeting meeting = cast_at_curve(cast, a, b, corner, impact);
        if (meeting == CRM_CURVE) {
            impact->point =
                crm_add_scaled(crm_facing_point(&sum, &facing, shift), impact->normal, b->radius);
        }
        return meeting;
    }
    if (impact->order < 0) {
        return cast_from_within(cast, a, b, impact);
    }
    crm_meeting meeting = cast_at_face(cast, &sum, face, &facing, impact);
    return meeting == CRM_FACE && !rounded ? note_corner(cast, &sum, impact) : meeting;
}

// One axis of the sum of two upright cores, mirrored so that the mover goes up it from zero.
typedef struct cast_axis {
    double near, far;
    double approach, closing; // the parts of the direction and of the motion; not negative
    double sign;              // what the mirroring multiplied by
} cast_axis;

CRM_INLINE cast_axis cast_axis_of(double low, double high, double direction, double delta) {
    double sign = copysign(1, direction);
    return (cast_axis){crm_min(low * sign, high * sign), crm_max(low * sign, high * sign),
                       fabs(direction), fabs(delta), sign};
}

// The point of b's core in the middle of where the cores face each other at a time.
CRM_INLINE carom_vec upright_meeting(const crm_cast *cast, carom_bounds a, carom_bounds b,
                                     double time) {
    a = crm_bounds_moved(a, crm_scale(cast->delta, time));
    carom_vec middle =
        crm_scale(crm_add(crm_vec_max(a.min, b.min), crm_vec_min(a.max, b.max)), 0.5);
    return crm_vec_min(crm_vec_max(middle, b.min), b.max);
}

// Takes the usual cases of two upright shapes, and leaves corners and thin sums to the general
// path.
crm_meeting crm_cast_convex(const crm_cast *cast, const carom_shape *a, const carom_shape *b,
                            crm_impact *impact) {
    if (!crm_is_upright(a) || !crm_is_upright(b)) {
        return crm_cast_hulls(cast, a, b, impact);
    }
    impact->thin = impact->sunk = false;
    carom_bounds core_a = crm_upright_core(a);
    carom_bounds core_b = crm_upright_core(b);
    carom_vec low = crm_sub(core_b.min, core_a.max);
    carom_vec high = crm_sub(core_b.max, core_a.min);
    cast_axis axes[2] = {cast_axis_of(low.x, high.x, cast->direction.x, cast->delta.x),
                         cast_axis_of(low.y, high.y, cast->direction.y, cast->delta.y)};
    cast_axis x = axes[0];
    cast_axis y = axes[1];
    double radius = a->radius + b->radius;
    double shrink = cast->shrink;
    double cut = radius + crm_min(x.approach * y.far - y.approach * x.near,
                                  y.approach * x.far - x.approach * y.near);
    double ahead = radius + crm_min(x.far, y.far);
    double beyond =
        crm_max(x.near - x.closing * cast->limit, y.near - y.closing * cast->limit) - radius;
    if (crm_max(beyond, -crm_min(cut, ahead)) > 2 * CAROM_SLOP) {
        return CRM_MISS;
    }
    if (CRM_UNLIKELY(crm_min(x.far - x.near, y.far - y.near) + 2 * radius <= 2 * CAROM_SLOP)) {
        return crm_cast_hulls(cast, a, b, impact);
    }
    if (cut <= shrink) {
        return cut < -CAROM_SLOP ? CRM_MISS : CRM_GRAZE;
    }
    if (ahead <= shrink / 2) {
        return CRM_MISS;
    }
    int entry = (x.near - radius + shrink) * y.approach <= (y.near - radius + shrink) * x.approach;
    const cast_axis *face = &axes[entry];
    const cast_axis *side = &axes[1 - entry];
    if (CRM_UNLIKELY(face->approach <= CRM_PARALLEL)) {
        return crm_cast_hulls(cast, a, b, impact);
    }
    double gap = face->near - radius;
    double order = (gap + shrink) / face->approach;
    double along = side->approach * order;
    bool rounded = radius > shrink;
    if (rounded && crm_max(side->near - along, along - side->far) > CAROM_SLOP) {
        double corner[2];
        corner[entry] = face->near * face->sign;
        corner[1 - entry] = crm_clamp(along, side->near, side->far) * side->sign;
        crm_meeting meeting = cast_at_curve(cast, a, b, crm_vec(corner[0], corner[1]), impact);
        if (meeting == CRM_CURVE) {
            impact->point = crm_add_scaled(upright_meeting(cast, core_a, core_b, impact->time),
                                           impact->normal, b->radius);
        }
        return meeting;
    }
    if (order < 0) {
        return cast_from_within(cast, a, b, impact);
    }
    double time = closing_time(gap, face->closing);
    if (time > cast->limit) {
        return CRM_MISS;
    }
    if (CRM_UNLIKELY(side->closing * time - side->near <=
                     (rounded ? -CAROM_SLOP : 2 * CAROM_SLOP))) {
        return crm_cast_hulls(cast, a, b, impact);
    }
    carom_vec middle = upright_meeting(cast, core_a, core_b, time);
    double point[2] = {middle.x, middle.y};
    double normal[2] = {0, 0};
    double faces[2][2] = {{core_b.min.x, core_b.max.x}, {core_b.min.y, core_b.max.y}};
    normal[entry] = -face->sign;
    point[entry] = faces[entry][face->sign < 0] - face->sign * b->radius;
    impact->time = time;
    impact->order = order;
    impact->gap = gap - face->closing * time;
    impact->normal = crm_vec(normal[0], normal[1]);
    impact->point = crm_vec(point[0], point[1]);
    return CRM_FACE;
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
        if (approach > CRM_PARALLEL && sum.gaps[i] - approach * graze.enter >= -CRM_MARGIN &&
            away > tilt) {
            tilt = away;
            graze.normal = sum.normals[i];
            graze.gap = sum.gaps[i] - sum.radius - approach * graze.enter;
        }
        if (approach < -CRM_PARALLEL && sum.gaps[i] - approach * graze.leave >= -CRM_MARGIN) {
            graze.trail = crm_min(graze.trail, -away);
        }
    }
    graze.thin |= tilt == -INFINITY;
    return graze;
}
