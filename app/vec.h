// Arithmetic on vectors and bounds.
#ifndef APP_VEC_H
#define APP_VEC_H

#include <carom/shape.h>

#include <math.h>

typedef struct point_list {
    const carom_vec *items;
    size_t count;
} point_list;

static inline carom_vec vec_add(carom_vec a, carom_vec b) {
    return (carom_vec){a.x + b.x, a.y + b.y};
}

static inline carom_vec vec_sub(carom_vec a, carom_vec b) {
    return (carom_vec){a.x - b.x, a.y - b.y};
}

static inline carom_vec vec_scale(carom_vec a, double factor) {
    return (carom_vec){a.x * factor, a.y * factor};
}

static inline double vec_dot(carom_vec a, carom_vec b) {
    return a.x * b.x + a.y * b.y;
}

static inline double vec_length(carom_vec a) {
    return sqrt(vec_dot(a, a));
}

static inline carom_vec vec_across(carom_vec a) {
    return (carom_vec){a.y, -a.x};
}

// Zero stays zero.
static inline carom_vec vec_unit(carom_vec a) {
    double length = vec_length(a);
    return length > 0 ? vec_scale(a, 1 / length) : a;
}

static inline carom_vec vec_between(carom_vec a, carom_vec b, double share_of_b) {
    return vec_add(a, vec_scale(vec_sub(b, a), share_of_b));
}

// fmin and fmax are calls into libm, for the sake of NaN.
static inline double lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double greater(double a, double b) {
    return a > b ? a : b;
}

static inline double clamped(double value, double least, double most) {
    return lesser(greater(value, least), most);
}

static inline carom_bounds bounds_union(carom_bounds a, carom_bounds b) {
    return (carom_bounds){{lesser(a.min.x, b.min.x), lesser(a.min.y, b.min.y)},
                          {greater(a.max.x, b.max.x), greater(a.max.y, b.max.y)}};
}

static inline carom_bounds bounds_grown(carom_bounds a, double by) {
    return (carom_bounds){{a.min.x - by, a.min.y - by}, {a.max.x + by, a.max.y + by}};
}

static inline bool bounds_hold(carom_bounds a, carom_vec point) {
    return point.x >= a.min.x && point.x <= a.max.x && point.y >= a.min.y && point.y <= a.max.y;
}

static inline bool bounds_meet(carom_bounds a, carom_bounds b) {
    return a.min.x <= b.max.x && a.max.x >= b.min.x && a.min.y <= b.max.y && a.max.y >= b.min.y;
}

static inline carom_bounds bounds_moved(carom_bounds a, carom_vec by) {
    return (carom_bounds){vec_add(a.min, by), vec_add(a.max, by)};
}

static inline carom_vec bounds_size(carom_bounds a) {
    return vec_sub(a.max, a.min);
}

static inline carom_vec bounds_center(carom_bounds a) {
    return vec_scale(vec_add(a.min, a.max), 0.5);
}

static inline carom_shape bounds_box(carom_bounds a) {
    return carom_box(a.min.x, a.min.y, a.max.x - a.min.x, a.max.y - a.min.y);
}

// Four walls of some width, just outside an area.
static inline void fence_sides(carom_bounds area, double width, carom_shape sides[4]) {
    carom_bounds outer = bounds_grown(area, width);
    carom_vec size = bounds_size(outer);
    sides[0] = carom_box(outer.min.x, outer.min.y, size.x, width);
    sides[1] = carom_box(outer.min.x, area.max.y, size.x, width);
    sides[2] = carom_box(outer.min.x, outer.min.y, width, size.y);
    sides[3] = carom_box(area.max.x, outer.min.y, width, size.y);
}

#endif
