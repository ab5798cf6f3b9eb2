#include "support/reference.h"

#include "shape/shape.h"

#include <stdlib.h>

typedef struct core {
    carom_vec points[CAROM_MAX_VERTICES];
    size_t count;
    double radius;
} core;

static core core_of(carom_shape shape) {
    core result = {.radius = shape.radius};
    // A part may stand, or a segment end, beyond the range that the public calls take.
    carom_vec origin = shape.origin;
    shape.origin = shape.kind == CAROM_SEGMENT || shape.kind == CAROM_CAPSULE
                       ? crm_scale(shape.extent, -0.5)
                       : vec(0, 0);
    result.count = carom_shape_vertices(shape, result.points, COUNT(result.points));
    for (size_t i = 0; i < result.count; i++) {
        result.points[i] = crm_add(origin, crm_sub(result.points[i], shape.origin));
    }
    return result;
}

static double distance_to_segment(carom_vec point, carom_vec a, carom_vec b) {
    carom_vec edge = crm_sub(b, a);
    double square = crm_dot(edge, edge);
    double along = square > 0 ? crm_clamp(crm_dot(crm_sub(point, a), edge) / square, 0, 1) : 0;
    return crm_length(crm_sub(crm_sub(point, a), crm_scale(edge, along)));
}

// The widest gap along the normal of any edge of `a`, on either side.
static double widest_gap(const core *a, const core *b) {
    double widest = -INFINITY;
    for (size_t i = 0; i < a->count; i++) {
        carom_vec along = crm_unit(crm_sub(a->points[(i + 1) % a->count], a->points[i]));
        for (int turn = 0; turn < 4 && !crm_is_zero(along); turn++) {
            along = crm_perp(along);
            double a_end = -INFINITY;
            double b_start = INFINITY;
            for (size_t k = 0; k < a->count; k++) {
                a_end = crm_max(a_end, crm_dot(along, crm_sub(a->points[k], a->points[i])));
            }
            for (size_t k = 0; k < b->count; k++) {
                b_start = crm_min(b_start, crm_dot(along, crm_sub(b->points[k], a->points[i])));
            }
            widest = crm_max(widest, b_start - a_end);
        }
    }
    return widest;
}

static double corners_to_edges(const core *a, const core *b) {
    double least = INFINITY;
    for (size_t i = 0; i < a->count; i++) {
        for (size_t k = 0; k < b->count; k++) {
            least = crm_min(least, distance_to_segment(a->points[i], b->points[k],
                                                       b->points[(k + 1) % b->count]));
        }
    }
    return least;
}

static double core_gap(const core *a, const core *b) {
    double gap = crm_max(widest_gap(a, b), widest_gap(b, a));
    if (gap > 0 || gap == -INFINITY) {
        gap = crm_min(corners_to_edges(a, b), corners_to_edges(b, a));
    }
    return gap - a->radius - b->radius;
}

static double gap_at(const core *a, carom_vec delta, double time, const core *b) {
    core moved = *a;
    for (size_t i = 0; i < a->count; i++) {
        moved.points[i] = crm_add_scaled(a->points[i], delta, time);
    }
    return core_gap(&moved, b);
}

// The gap between convex shapes is a convex function of time, so golden sections find its least.
static double least_gap(const core *a, carom_vec delta, double until, const core *b) {
    const double ratio = 0.6180339887498949;
    double least = crm_min(gap_at(a, delta, 0, b), gap_at(a, delta, until, b));
    double low = 0;
    double high = until;
    double gaps[2] = {gap_at(a, delta, until * (1 - ratio), b), gap_at(a, delta, until * ratio, b)};
    while ((high - low) * crm_length(delta) > CAROM_SLOP / 64 &&
           crm_min(gaps[0], gaps[1]) - (high - low) * crm_length(delta) < 0) {
        if (gaps[0] < gaps[1]) {
            high = low + (high - low) * ratio;
            gaps[1] = gaps[0];
            gaps[0] = gap_at(a, delta, high - (high - low) * ratio, b);
        } else {
            low = high - (high - low) * ratio;
            gaps[0] = gaps[1];
            gaps[1] = gap_at(a, delta, low + (high - low) * ratio, b);
        }
    }
    return crm_min(least, crm_min(gaps[0], gaps[1]));
}

static carom_part *parts_in(carom_shape shape, carom_bounds region, size_t *count) {
    *count = carom_shape_parts(shape, region, NULL, 0);
    carom_part *parts = calloc(*count + 1, sizeof *parts);
    carom_shape_parts(shape, region, parts, *count);
    return parts;
}

static double parts_gap(carom_shape a, carom_vec delta, double until, carom_shape b, bool one_ways,
                        double within) {
    size_t own_count;
    carom_part *own = parts_in(a, EVERYWHERE, &own_count);
    double least = INFINITY;
    for (size_t i = 0; i < own_count; i++) {
        carom_bounds region = crm_shape_bounds(&own[i].shape);
        region = crm_bounds_union(region, crm_bounds_moved(region, crm_scale(delta, until)));
        size_t count;
        carom_part *parts = parts_in(b, crm_bounds_grown(region, within), &count);
        core mover = core_of(own[i].shape);
        crm_reach path = {crm_bounds_grown(crm_shape_bounds(&own[i].shape), within + CAROM_SLOP),
                          delta, until};
        for (size_t k = 0; k < count; k++) {
            if ((one_ways || crm_is_zero(parts[k].one_way)) &&
                crm_reach_touches(&path, crm_shape_bounds(&parts[k].shape))) {
                core other = core_of(parts[k].shape);
                least = crm_min(least, until > 0 ? least_gap(&mover, delta, until, &other)
                                                 : core_gap(&mover, &other));
            }
        }
        free(parts);
    }
    free(own);
    return least;
}

double reference_gap(carom_shape a, carom_shape b, bool one_ways, double within) {
    return parts_gap(a, vec(0, 0), 0, b, one_ways, within);
}

double reference_path_gap(carom_shape a, carom_vec delta, double until, carom_shape b,
                          bool one_ways) {
    return parts_gap(a, delta, until, b, one_ways, 0);
}

static double some(rng *random, double low, double high, bool whole) {
    double number = random_number(random, low, high);
    return whole ? ceil(number) : number;
}

static carom_shape random_polygon(rng *random, carom_vec center, double size, bool whole) {
    if (whole) {
        double width = some(random, -size, size, true);
        double height = some(random, 0, size, true);
        width = width == 0 ? 1 : width;
        carom_vec corners[] = {center, {center.x + width, center.y}, {center.x, center.y - height}};
        return carom_polygon_new(corners, 3, NULL);
    }
    carom_vec points[8];
    size_t count = (size_t)random_int(random, 3, 8);
    carom_vec radii = random_vec(random, size / 8, size / 2);
    for (size_t i = 0; i < count; i++) {
        carom_vec turn =
            carom_direction(360 * ((double)i + random_number(random, 0, 0.8)) / (double)count);
        points[i] = vec(center.x + turn.x * radii.x, center.y + turn.y * radii.y);
    }
    double radius = random_int(random, 0, 3) ? 0 : size / 8;
    carom_shape polygon = carom_polygon_new(points, count, &(carom_polygon_def){.radius = radius});
    return carom_shape_rotated(polygon, random_number(random, 0, 360));
}

carom_shape random_convex(rng *random, int form, carom_vec center, double size, bool whole) {
    center = whole ? vec(floor(center.x), floor(center.y)) : center;
    double width = some(random, size / 16, size, whole);
    double height = some(random, size / 16, size, whole);
    double radius = some(random, size / 32, size / 3, whole);
    carom_vec end = center;
    end.x += some(random, -size, size, whole);
    end.y += some(random, -size, size, whole);
    double degrees = whole ? 45 * random_int(random, 0, 7) : random_number(random, 0, 360);
    switch (form) {
    case 0:
        return carom_box(center.x, center.y, width, height);
    case 1:
        return carom_circle(center.x, center.y, radius);
    case 2:
        return carom_rounded_box(center.x, center.y, width, height, radius);
    case 3:
        return carom_capsule(center, vec(center.x, end.y), radius);
    case 4:
        return carom_capsule(center, end, radius);
    case 5:
        return carom_shape_rotated(carom_box(center.x, center.y, width, height), degrees);
    case 6:
        return random_polygon(random, center, size, whole);
    case 7:
        return carom_segment(center, end);
    default:
        return carom_point(center.x, center.y);
    }
}

carom_shape shifted(carom_shape shape, carom_vec delta, double factor) {
    return carom_shape_moved(shape, crm_scale(delta, factor));
}
