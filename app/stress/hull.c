#include "hull.h"

#include "vec.h"

typedef struct shadow {
    double low, high;
} shadow;

typedef struct search {
    hull mover, solid;
    leg way;
    double enough;
    clearance best;
} search;

// Measured from `origin`, a point close by, so that far coordinates lose no precision.
static shadow shadow_of(hull shape, carom_vec line, carom_vec origin) {
    shadow cast = {INFINITY, -INFINITY};
    for (size_t i = 0; i < shape.count; i++) {
        double along = vec_dot(vec_sub(shape.corners[i], origin), line);
        cast = (shadow){lesser(cast.low, along), greater(cast.high, along)};
    }
    return (shadow){cast.low - shape.radius, cast.high + shape.radius};
}

// Returns whether the search can end.
static bool try_line(search *s, carom_vec line) {
    double length = vec_length(line);
    if (length < 1e-100) {
        return false;
    }
    line = vec_scale(line, 1 / length);
    shadow mover = shadow_of(s->mover, line, s->mover.corners[0]);
    shadow solid = shadow_of(s->solid, line, s->mover.corners[0]);
    double from = vec_dot(s->way.from, line), to = vec_dot(s->way.to, line);
    double ahead = mover.low + lesser(from, to) - solid.high;
    double behind = solid.low - mover.high - greater(from, to);
    if (greater(ahead, behind) > s->best.gap) {
        s->best = (clearance){greater(ahead, behind), ahead >= behind ? line : vec_scale(line, -1)};
    }
    return s->best.gap >= s->enough;
}

static bool try_edges(search *s, hull shape) {
    for (size_t i = 0; i < shape.count; i++) {
        carom_vec edge = vec_sub(shape.corners[(i + 1) % shape.count], shape.corners[i]);
        if (try_line(s, vec_across(edge))) {
            return true;
        }
    }
    return false;
}

static bool try_corners(search *s, carom_vec displacement) {
    for (size_t i = 0; i < s->mover.count; i++) {
        for (size_t j = 0; j < s->solid.count; j++) {
            carom_vec between = vec_sub(s->mover.corners[i], s->solid.corners[j]);
            if (try_line(s, vec_add(between, displacement))) {
                return true;
            }
        }
    }
    return false;
}

clearance hull_clearance(hull mover, leg way, hull solid, double enough) {
    search s = {mover, solid, way, enough, {.gap = -INFINITY}};
    // The last line is for two circles with one centre, which offer no other.
    (void)(try_edges(&s, solid) || try_edges(&s, mover) ||
           try_line(&s, vec_across(vec_sub(way.to, way.from))) || try_corners(&s, way.from) ||
           try_corners(&s, way.to) || try_line(&s, (carom_vec){1, 0}));
    return s.best;
}

bool hull_has_face(hull shape, carom_vec normal) {
    for (size_t i = 0; i < shape.count; i++) {
        carom_vec edge = vec_sub(shape.corners[(i + 1) % shape.count], shape.corners[i]);
        if (vec_dot(vec_across(edge), normal) > vec_length(edge) * (1 - 1e-14)) {
            return true;
        }
    }
    return false;
}

hull hull_of(carom_shape shape, carom_vec corners[CAROM_MAX_VERTICES]) {
    return (hull){corners, carom_shape_vertices(shape, corners, CAROM_MAX_VERTICES), shape.radius};
}

carom_bounds hull_bounds(hull shape) {
    carom_bounds bounds = {shape.corners[0], shape.corners[0]};
    for (size_t i = 1; i < shape.count; i++) {
        bounds = bounds_union(bounds, (carom_bounds){shape.corners[i], shape.corners[i]});
    }
    return bounds_grown(bounds, shape.radius);
}

carom_bounds leg_bounds(carom_bounds box, leg way) {
    return bounds_union(bounds_moved(box, way.from), bounds_moved(box, way.to));
}
