// Quick tests that rule out most pairs of neighbours, and the course of the commonest: two circles.
#ifndef CRM_MOTION_STEP_FILTER_H
#define CRM_MOTION_STEP_FILTER_H

#include "motion/step_mover.h"

// Two circles as one of them sees it. Every figure is the same from the other side.
typedef struct crm_approach {
    double from, until;
    double radius; // of both together
    double apart;  // the square of the distance between the centres
    double along;  // how fast half of that shrinks
    double speed;  // squared
    double aside;  // the square of the distance at which they would pass, times `speed`
} crm_approach;

// With `first`, both legs start at once.
CRM_INLINE crm_approach crm_approach_of(const crm_mover *a, const crm_mover *b, bool first) {
    double from = first ? a->start : crm_max(a->start, b->start);
    carom_vec apart = first ? crm_sub(b->origin, a->origin)
                            : crm_sub(crm_mover_origin(b, from), crm_mover_origin(a, from));
    carom_vec pace = crm_sub(a->pace, b->pace);
    double aside = crm_cross(apart, pace);
    return (crm_approach){from,
                          crm_min(a->end, b->end),
                          a->radius + b->radius,
                          crm_dot(apart, apart),
                          crm_dot(apart, pace),
                          crm_dot(pace, pace),
                          aside * aside};
}

// False for most movers whose bounds stay apart, and for nothing else. It has no branch.
CRM_INLINE bool crm_bounds_may_meet(const crm_mover *a, const crm_mover *b) {
    double from = crm_max(a->start, b->start);
    carom_vec apart = crm_sub(crm_mover_origin(b, from), crm_mover_origin(a, from));
    carom_vec motion = crm_scale(crm_sub(a->pace, b->pace), crm_min(a->end, b->end) - from);
    // Where a's origin must go, from where it is, for the bounds to touch.
    carom_bounds sum = {crm_add(apart, crm_vec((double)b->local.left - a->local.right,
                                               (double)b->local.top - a->local.bottom)),
                        crm_add(apart, crm_vec((double)b->local.right - a->local.left,
                                               (double)b->local.bottom - a->local.top))};
    sum = crm_bounds_grown(sum, CRM_MARGIN);
    carom_vec low = crm_vec_min(motion, crm_vec(0, 0));
    carom_vec high = crm_vec_max(motion, crm_vec(0, 0));
    carom_vec size = crm_bounds_size(sum);
    double aside = fabs(crm_cross(motion, crm_add(sum.min, sum.max)));
    return (sum.min.x <= high.x) & (sum.min.y <= high.y) & (low.x <= sum.max.x) &
           (low.y <= sum.max.y) & (aside <= fabs(motion.x) * size.y + fabs(motion.y) * size.x);
}

// False for nearly all circles that neither meet nor overlap, and for nothing else. It has no
// branch.
CRM_INLINE bool crm_circles_may_meet(const crm_mover *a, const crm_mover *b, bool first) {
    crm_approach course = crm_approach_of(a, b, first);
    double span = course.until - course.from;
    double reach = (course.radius + CAROM_SLOP) * (course.radius + CAROM_SLOP);
    double shrunk = (course.radius - CRM_SHRINK) * (course.radius - CRM_SHRINK);
    // The square of the distance shrinks ever more slowly, and by the end has shrunk by this.
    double closed = span * (2 * course.along - span * course.speed);
    bool passes = course.along < span * course.speed;
    bool arrives = course.apart * (1 - 1e-14) - closed < reach;
    return ((course.along > 0) & (course.aside < shrunk * course.speed) & (passes | arrives)) |
           (course.apart < shrunk);
}

CRM_INLINE bool crm_may_meet(const crm_mover *a, const crm_mover *b, bool first) {
    return CRM_UNLIKELY(a->radius * b->radius == 0) ? crm_bounds_may_meet(a, b)
                                                    : crm_circles_may_meet(a, b, first);
}

#endif
