// Arithmetic on vectors and bounds. Only + - * / and sqrt, which round the same everywhere.
#ifndef CRM_BASE_VEC_H
#define CRM_BASE_VEC_H

#include "base/compiler.h"

#include <carom/base.h>

#include <math.h>

// Not fmin and fmax: processors disagree on which of +0 and -0 those return.
CRM_INLINE double crm_min(double a, double b) {
    return a < b ? a : b;
}

CRM_INLINE double crm_max(double a, double b) {
    return a > b ? a : b;
}

CRM_INLINE double crm_clamp(double value, double low, double high) {
    return crm_min(crm_max(value, low), high);
}

#define CRM_RADIANS_PER_DEGREE 0.017453292519943295

CRM_INLINE carom_vec crm_vec(double x, double y) {
    return (carom_vec){x, y};
}

CRM_INLINE carom_vec crm_add(carom_vec a, carom_vec b) {
    return crm_vec(a.x + b.x, a.y + b.y);
}

CRM_INLINE carom_vec crm_sub(carom_vec a, carom_vec b) {
    return crm_vec(a.x - b.x, a.y - b.y);
}

// Subtracts from zero, so that no -0 reaches a result.
CRM_INLINE carom_vec crm_neg(carom_vec a) {
    return crm_vec(0.0 - a.x, 0.0 - a.y);
}

CRM_INLINE carom_vec crm_scale(carom_vec a, double factor) {
    return crm_vec(a.x * factor, a.y * factor);
}

// a + b * factor
CRM_INLINE carom_vec crm_add_scaled(carom_vec a, carom_vec b, double factor) {
    return crm_vec(a.x + b.x * factor, a.y + b.y * factor);
}

CRM_INLINE double crm_dot(carom_vec a, carom_vec b) {
    return a.x * b.x + a.y * b.y;
}

CRM_INLINE double crm_cross(carom_vec a, carom_vec b) {
    return a.x * b.y - a.y * b.x;
}

// A cheap measure of a vector, from its length to 1.42 times that.
CRM_INLINE double crm_manhattan(carom_vec a) {
    return fabs(a.x) + fabs(a.y);
}

// A quarter turn clockwise on screen.
CRM_INLINE carom_vec crm_perp(carom_vec a) {
    return crm_vec(0.0 - a.y, a.x);
}

CRM_INLINE bool crm_is_zero(carom_vec a) {
    return a.x == 0 && a.y == 0;
}

CRM_INLINE double crm_length(carom_vec a) {
    return sqrt(crm_dot(a, a));
}

// Divides, so that a vector along an axis comes out exact. Too short a vector gives zero.
CRM_INLINE carom_vec crm_unit(carom_vec a) {
    double length = crm_length(a);
    return length > 1e-150 ? crm_vec(a.x / length, a.y / length) : crm_vec(0, 0);
}

// `turn` is a cosine and a sine.
CRM_INLINE carom_vec crm_rotate(carom_vec a, carom_vec turn) {
    return crm_vec(a.x * turn.x - a.y * turn.y, a.x * turn.y + a.y * turn.x);
}

CRM_INLINE carom_vec crm_unrotate(carom_vec a, carom_vec turn) {
    return crm_vec(a.x * turn.x + a.y * turn.y, a.y * turn.x - a.x * turn.y);
}

// As crm_rotate, but no -0 reaches the result.
CRM_INLINE carom_vec crm_turn_direction(carom_vec direction, carom_vec turn) {
    return crm_add(crm_rotate(direction, turn), crm_vec(0, 0));
}

// The size of the upright box round a rotated one.
CRM_INLINE carom_vec crm_turned_span(carom_vec size, carom_vec turn) {
    return crm_vec(fabs(turn.x) * size.x + fabs(turn.y) * size.y,
                   fabs(turn.y) * size.x + fabs(turn.x) * size.y);
}

CRM_INLINE carom_vec crm_vec_min(carom_vec a, carom_vec b) {
    return crm_vec(crm_min(a.x, b.x), crm_min(a.y, b.y));
}

CRM_INLINE carom_vec crm_vec_max(carom_vec a, carom_vec b) {
    return crm_vec(crm_max(a.x, b.x), crm_max(a.y, b.y));
}

// Holds nothing; its union with any bounds is those bounds.
CRM_INLINE carom_bounds crm_bounds_empty(void) {
    return (carom_bounds){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
}

CRM_INLINE carom_bounds crm_bounds_at(carom_vec point) {
    return (carom_bounds){point, point};
}

CRM_INLINE carom_bounds crm_bounds_union(carom_bounds a, carom_bounds b) {
    return (carom_bounds){crm_vec_min(a.min, b.min), crm_vec_max(a.max, b.max)};
}

// What two bounds that touch have in common.
CRM_INLINE carom_bounds crm_bounds_common(carom_bounds a, carom_bounds b) {
    return (carom_bounds){crm_vec_max(a.min, b.min), crm_vec_min(a.max, b.max)};
}

CRM_INLINE carom_bounds crm_bounds_grown(carom_bounds a, double margin) {
    return (carom_bounds){{a.min.x - margin, a.min.y - margin},
                          {a.max.x + margin, a.max.y + margin}};
}

CRM_INLINE carom_bounds crm_bounds_moved(carom_bounds a, carom_vec delta) {
    return (carom_bounds){crm_add(a.min, delta), crm_add(a.max, delta)};
}

CRM_INLINE carom_vec crm_bounds_size(carom_bounds a) {
    return crm_sub(a.max, a.min);
}

// Whether they share any point, edges included.
CRM_INLINE bool crm_bounds_touch(carom_bounds a, carom_bounds b) {
    return (a.min.x <= b.max.x) & (b.min.x <= a.max.x) & (a.min.y <= b.max.y) &
           (b.min.y <= a.max.y);
}

CRM_INLINE bool crm_bounds_hold(carom_bounds outer, carom_bounds inner) {
    return (outer.min.x <= inner.min.x) & (outer.min.y <= inner.min.y) &
           (inner.max.x <= outer.max.x) & (inner.max.y <= outer.max.y);
}

// The shortest distance between them; 0 when they touch.
CRM_INLINE double crm_bounds_distance(carom_bounds a, carom_bounds b) {
    carom_vec gap = crm_vec_max(crm_sub(a.min, b.max), crm_sub(b.min, a.max));
    return crm_length(crm_vec_max(gap, crm_vec(0, 0)));
}

#endif
