// A shape on its way, and bounds on how it can move between two moments.
#ifndef CRM_SHAPE_COURSE_H
#define CRM_SHAPE_COURSE_H

#include "shape/shape.h"

#include <carom/impact.h>

CRM_INLINE bool crm_stays_upright(const carom_shape *shape) {
    return crm_has_data(shape) && !shape->data->type->turned_bounds;
}

CRM_INLINE carom_vec crm_shape_center(const carom_shape *shape) {
    return crm_add(shape->origin, crm_anchor_offset(shape, CAROM_CENTER));
}

typedef struct crm_course {
    const char *name; // of the motion, for errors
    carom_shape shape;
    carom_motion motion; // with its pivot filled in
    carom_pose path_start;
    bool upright;        // angles count as zero
    carom_status status; // not CAROM_OK once its path has misbehaved, which ends the search
} crm_course;

// Checks a motion, which may be NULL, for use over `duration`. The shape is valid.
bool crm_course_start(crm_course *course, const char *name, const carom_shape *shape,
                      const carom_motion *motion, double duration);

// How far the pivot has come, its path left out.
CRM_INLINE carom_vec crm_course_shift(const crm_course *course, double time) {
    return crm_scale(crm_add_scaled(course->motion.velocity, course->motion.acceleration, time / 2),
                     time);
}

// How far a course has come at one moment.
typedef struct crm_stance {
    carom_vec shift; // of the pivot
    carom_vec turn;
    double angle;    // in degrees
    carom_pose path; // the path's share of the shift and the angle
} crm_stance;

crm_stance crm_stance_at(crm_course *course, double time);

// The shape at a stance. Data that cannot be rotated only has its centre carried.
carom_shape crm_shape_at_stance(const crm_course *course, const crm_stance *stance);

// Both courses, a's and then b's, at one time.
typedef struct crm_instant {
    double time;
    crm_stance stances[2];
} crm_instant;

CRM_INLINE crm_instant crm_instant_at(crm_course courses[2], double time) {
    crm_stance first = crm_stance_at(&courses[0], time);
    return (crm_instant){time, {first, crm_stance_at(&courses[1], time)}};
}

// How one course moves between two moments, as seen by one who rides the other: the holder. Places
// are measured from the holder's pivot, with the holder unrotated. Rates are per whole transit, and
// u is the fraction of it that has gone by. A point `arm` from the mover's pivot
// - goes no farther than       travel + travel_per_arm * arm,
// - accelerates no more than   `push` give or take bend + bend_per_arm * arm, paths left out,
// - and is taken by paths at most wobble + wobble_per_arm * arm off that course.
typedef struct crm_transit {
    carom_vec shifts[2], turns[2]; // the mover's pivot and rotation, at either end
    carom_vec push;
    double travel, travel_per_arm;
    double bend, bend_per_arm;
    double wobble, wobble_per_arm;
} crm_transit;

crm_transit crm_transit_of(crm_course courses[2], int holder, const crm_instant *from,
                           const crm_instant *to);

// Where a point, given from the mover's pivot, is at one end.
CRM_INLINE carom_vec crm_transit_place(const crm_transit *transit, int end, carom_vec point) {
    return crm_add(transit->shifts[end], crm_rotate(point, transit->turns[end]));
}

// How far a point can be, at any u, from where a steady, straight transit would have it.
CRM_INLINE double crm_transit_stray(const crm_transit *transit, double arm) {
    return (crm_length(transit->push) + transit->bend + transit->bend_per_arm * arm) / 8 +
           transit->wobble + transit->wobble_per_arm * arm;
}

// How far the farthest corner of some bounds is from a pivot.
CRM_INLINE double crm_longest_arm(carom_bounds bounds, carom_vec pivot) {
    return crm_length(crm_vec_max(crm_sub(bounds.max, pivot), crm_sub(pivot, bounds.min)));
}

// The farthest that any point of a goes between two moments, as seen from b.
double crm_travel_between(crm_course courses[2], const crm_instant *from, const crm_instant *to);

// carom_time_of_impact, for courses that have been started.
carom_impact crm_time_of_impact(const crm_course courses[2], double duration);

#endif
