#include "shape/way_rim.h"

#include "shape/hull_sum.h"

static bool sum_repeats_face(const crm_sum *sum, int face) {
    for (int i = 0; i < sum->b.face_count && face >= sum->b.face_count; i++) {
        if (crm_is_zero(crm_sub(sum->normals[i], sum->normals[face]))) {
            return true;
        }
    }
    return false;
}

crm_rim_piece crm_rim_line(carom_vec normal, double level, crm_range range) {
    carom_bounds bounds = {{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
    if (range.high - range.low < INFINITY) {
        carom_vec foot = crm_scale(normal, level);
        bounds =
            crm_bounds_union(crm_bounds_at(crm_add_scaled(foot, crm_perp(normal), range.low)),
                             crm_bounds_at(crm_add_scaled(foot, crm_perp(normal), range.high)));
    }
    return (crm_rim_piece){normal, level, range, false, crm_bounds_grown(bounds, CRM_MARGIN)};
}

static crm_rim_piece rim_circle(carom_vec center, double radius) {
    return (crm_rim_piece){
        center, radius, {0, 0}, true, crm_bounds_grown(crm_bounds_at(center), radius + CRM_MARGIN)};
}

// The normal that follows one, clockwise on screen.
static carom_vec next_sum_normal(const crm_sum *sum, carom_vec normal) {
    carom_vec next = crm_neg(normal);
    for (int i = 0; i < sum->count; i++) {
        carom_vec other = sum->normals[i];
        if (crm_cross(normal, other) > 0 && crm_cross(other, next) > 0) {
            next = other;
        }
    }
    return next;
}

// The part of a circle between two normals, half of it at most.
static crm_rim_piece rim_arc(carom_vec center, double radius, carom_vec from, carom_vec to) {
    carom_bounds unit = crm_bounds_union(crm_bounds_at(from), crm_bounds_at(to));
    carom_vec axis = {1, 0};
    for (int side = 0; side < 4; side++, axis = crm_perp(axis)) {
        if (crm_cross(from, axis) > 0 && crm_cross(axis, to) > 0) {
            unit = crm_bounds_union(unit, crm_bounds_at(axis));
        }
    }
    crm_rim_piece arc = rim_circle(center, radius);
    // For this far past its ends, the circle stays within the margin of the faces there.
    arc.bounds = crm_bounds_grown((carom_bounds){crm_add_scaled(center, unit.min, radius),
                                                 crm_add_scaled(center, unit.max, radius)},
                                  CRM_MARGIN + sqrt(2 * radius * CRM_MARGIN));
    return arc;
}

int crm_rim_of(const carom_shape *a, const carom_shape *b, crm_rim_piece *pieces) {
    crm_sum sum;
    crm_sum_start(a, b, &sum);
    crm_sum_faces(&sum);
    int count = 0;
    if (sum.count == 0) {
        pieces[count++] = rim_circle(crm_sub(b->origin, a->origin), sum.radius);
    }
    for (int i = 0; i < sum.count; i++) {
        if (sum_repeats_face(&sum, i)) {
            continue;
        }
        carom_vec normal = sum.normals[i];
        crm_facing facing = crm_sum_facing(&sum, normal, CRM_FLUSH);
        crm_range range = {facing.b.low - facing.a.high, facing.b.high - facing.a.low};
        pieces[count++] = crm_rim_line(normal, sum.radius - sum.gaps[i], range);
        if (sum.radius > 0) {
            carom_vec end =
                crm_add_scaled(crm_scale(normal, -sum.gaps[i]), crm_perp(normal), range.high);
            pieces[count++] = rim_arc(end, sum.radius, normal, next_sum_normal(&sum, normal));
        }
    }
    return count;
}

// The direction from zero that just passes one end of a line, or one side of a circle.
static carom_vec past_rim_piece(const crm_rim_piece *piece, double side) {
    if (!piece->round) {
        double end = side > 0 ? piece->range.high : piece->range.low;
        return crm_unit(
            crm_add_scaled(crm_scale(piece->vector, piece->size), crm_perp(piece->vector), end));
    }
    double sine = crm_min(piece->size / crm_length(piece->vector), 1);
    return crm_rotate(crm_unit(piece->vector), crm_vec(sqrt(1 - sine * sine), side * sine));
}

int crm_rim_add_shadow(crm_rim_piece *pieces, int count, carom_vec toward) {
    carom_vec edges[2] = {toward, toward};
    for (int i = 0; i < 2 * count; i++) {
        carom_vec past = past_rim_piece(&pieces[i / 2], 2 * (i % 2) - 1);
        edges[0] = crm_cross(toward, past) < crm_cross(toward, edges[0]) ? past : edges[0];
        edges[1] = crm_cross(toward, past) > crm_cross(toward, edges[1]) ? past : edges[1];
    }
    pieces[count++] = crm_rim_line(crm_neg(crm_perp(edges[0])), 0, (crm_range){0, INFINITY});
    pieces[count++] = crm_rim_line(crm_perp(edges[1]), 0, (crm_range){-INFINITY, 0});
    return count;
}

carom_vec crm_rim_normal(const crm_rim_piece *piece, carom_vec point) {
    return piece->round ? crm_unit(crm_sub(point, piece->vector)) : piece->vector;
}

static bool rim_holds(const crm_rim_piece *piece, carom_vec point) {
    double along = crm_cross(piece->vector, point);
    return piece->round ? crm_bounds_touch(piece->bounds, crm_bounds_at(point))
                        : (along >= piece->range.low - CAROM_SLOP &&
                           along <= piece->range.high + CAROM_SLOP);
}

bool crm_rim_foot(const crm_rim_piece *piece, carom_vec up, carom_vec *point) {
    if (piece->round) {
        bool centred = crm_length(piece->vector) <= CRM_FLUSH;
        *point = crm_add_scaled(piece->vector, centred ? up : crm_neg(crm_unit(piece->vector)),
                                piece->size);
    } else {
        *point = crm_scale(piece->vector, piece->size);
    }
    return piece->round || rim_holds(piece, *point);
}

// Where a circle crosses the line at `level` along `normal` from its centre.
static int circle_crossings(const crm_rim_piece *circle, carom_vec normal, double level,
                            carom_vec points[2]) {
    if (fabs(level) > circle->size + CRM_FLUSH) {
        return 0;
    }
    double half_chord = sqrt(crm_max((circle->size - level) * (circle->size + level), 0));
    carom_vec middle = crm_add_scaled(circle->vector, normal, level);
    points[0] = crm_add_scaled(middle, crm_perp(normal), half_chord);
    points[1] = crm_add_scaled(middle, crm_perp(normal), -half_chord);
    return 2;
}

static int whole_crossings(const crm_rim_piece *a, const crm_rim_piece *b, carom_vec points[2]) {
    if (a->round && b->round) {
        carom_vec apart = crm_sub(b->vector, a->vector);
        double distance = crm_length(apart);
        if (distance <= CRM_FLUSH) {
            return 0;
        }
        double level = (distance + (a->size - b->size) * (a->size + b->size) / distance) / 2;
        return circle_crossings(a, crm_unit(apart), level, points);
    }
    if (a->round || b->round) {
        const crm_rim_piece *circle = a->round ? a : b;
        const crm_rim_piece *line = a->round ? b : a;
        return circle_crossings(circle, line->vector,
                                line->size - crm_dot(line->vector, circle->vector), points);
    }
    double sine = crm_cross(a->vector, b->vector);
    if (fabs(sine) <= 1e-9) {
        return 0;
    }
    double along = (b->size - a->size * crm_dot(a->vector, b->vector)) / sine;
    points[0] = crm_add_scaled(crm_scale(a->vector, a->size), crm_perp(a->vector), along);
    return 1;
}

int crm_rim_crossings(const crm_rim_piece *a, const crm_rim_piece *b, carom_vec points[2]) {
    int kept = 0;
    for (int i = 0, count = whole_crossings(a, b, points); i < count; i++) {
        if (rim_holds(a, points[i]) && rim_holds(b, points[i])) {
            points[kept++] = points[i];
        }
    }
    return kept;
}
