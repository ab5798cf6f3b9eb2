// Arithmetic on vectors and bounds.
#ifndef APP_VEC_H
#define APP_VEC_H

#include <carom/base.h>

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

// fmin and fmax are calls into libm, for the sake of NaN.
static inline double lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double greater(double a, double b) {
    return a > b ? a : b;
}

static inline carom_bounds bounds_union(carom_bounds a, carom_bounds b) {
    return (carom_bounds){{lesser(a.min.x, b.min.x), lesser(a.min.y, b.min.y)},
                          {greater(a.max.x, b.max.x), greater(a.max.y, b.max.y)}};
}

static inline carom_bounds bounds_grown(carom_bounds a, double by) {
    return (carom_bounds){{a.min.x - by, a.min.y - by}, {a.max.x + by, a.max.y + by}};
}

static inline carom_vec bounds_size(carom_bounds a) {
    return vec_sub(a.max, a.min);
}

static inline carom_vec bounds_center(carom_bounds a) {
    return vec_scale(vec_add(a.min, a.max), 0.5);
}

#endif
