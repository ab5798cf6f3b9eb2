// Checks a motion, follows it, and bounds what it can do between two moments.
#include "shape/course.h"

#include "base/tolerance.h"

static bool check_motion_fields(const char *name, const carom_motion *motion, double duration) {
    const carom_path *path = &motion->path;
    // A sum that is in range passes the usual motions at a glance.
    double pace = fabs(motion->velocity.x) + fabs(motion->velocity.y) + fabs(motion->spin) +
                  path->max_speed + path->max_spin;
    double push = fabs(motion->acceleration.x) + fabs(motion->acceleration.y);
    double place = fabs(motion->pivot.x) + fabs(motion->pivot.y) + fabs(path->start);
    if (path->max_speed >= 0 && path->max_spin >= 0 &&
        crm_in_range((pace + push * (1 + duration)) * (1 + duration) + place)) {
        return true;
    }
    static const char *const fields[] = {".velocity.x",     ".velocity.y", ".acceleration.x",
                                         ".acceleration.y", ".spin",       ".pivot.x",
                                         ".pivot.y",        ".path.start"};
    double values[] = {motion->velocity.x,     motion->velocity.y, motion->acceleration.x,
                       motion->acceleration.y, motion->spin,       motion->pivot.x,
                       motion->pivot.y,        path->start};
    for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
        if (!crm_check_field(name, fields[i], values[i])) {
            return false;
        }
    }
    double speed = crm_length(motion->velocity) + crm_length(motion->acceleration) * duration / 2;
    return crm_check_size_field(name, ".path.max_speed", path->max_speed) &&
           crm_check_size_field(name, ".path.max_spin", path->max_spin) &&
           crm_check_field(name, "'s travel in that time", (speed + path->max_speed) * duration) &&
           crm_check_field(name, "'s turn in that time",
                           (fabs(motion->spin) + path->max_spin) * duration);
}

static carom_pose ask_path(crm_course *course, double time) {
    const carom_path *path = &course->motion.path;
    if (!path->at || course->status) {
        return course->path_start;
    }
    carom_pose pose = path->at(path->start + time, path->user);
    if (!crm_in_range(pose.position.x) || !crm_in_range(pose.position.y) ||
        !crm_in_range(pose.angle)) {
        course->status = CAROM_ERROR_ARGUMENT;
        carom_set_error(course->status, "%s.path gives (%g, %g) and %g degrees at %.10g s",
                        course->name, pose.position.x, pose.position.y, pose.angle,
                        path->start + time);
        return course->path_start;
    }
    return pose;
}

bool crm_course_start(crm_course *course, const char *name, const carom_shape *shape,
                      const carom_motion *motion, double duration) {
    static const carom_motion rest = {.spin = 0};
    course->name = name;
    course->shape = *shape;
    course->motion = *(motion ? motion : &rest);
    course->path_start = (carom_pose){{0, 0}, 0};
    course->status = CAROM_OK;
    if (motion && !check_motion_fields(name, motion, duration)) {
        return false;
    }

    if (!course->motion.pivot_set && crm_is_zero(course->motion.pivot)) {
        course->motion.pivot = crm_shape_center(shape);
    }
    // A ball that spins about its centre is the same ball.
    course->upright = shape->kind <= CAROM_CIRCLE &&
                      crm_length(crm_sub(course->motion.pivot, shape->origin)) < CRM_FLUSH / 16;
    course->path_start = ask_path(course, 0);
    return course->status == CAROM_OK;
}

crm_stance crm_stance_at(crm_course *course, double time) {
    const carom_motion *motion = &course->motion;
    carom_pose path = time == 0 ? course->path_start : ask_path(course, time);
    path.position = crm_sub(path.position, course->path_start.position);
    path.angle -= course->path_start.angle;

    double angle = course->upright ? 0 : motion->spin * time + path.angle;
    carom_vec turn = angle == 0 ? crm_vec(1, 0) : carom_direction(angle - 360 * floor(angle / 360));
    return (crm_stance){crm_add(path.position, crm_course_shift(course, time)), turn, angle, path};
}

carom_shape crm_shape_at_stance(const crm_course *course, const crm_stance *stance) {
    carom_shape shape = course->shape;
    carom_vec pivot = course->motion.pivot;
    if (stance->angle != 0 && crm_stays_upright(&shape)) {
        carom_vec arm = crm_sub(crm_shape_center(&shape), pivot);
        shape.origin = crm_add(shape.origin, crm_sub(crm_rotate(arm, stance->turn), arm));
    } else if (stance->angle != 0) {
        shape.origin = crm_sub(shape.origin, pivot);
        shape = crm_shape_in_frame(&shape, pivot, stance->turn);
    }
    shape.origin = crm_add(shape.origin, stance->shift);
    return shape;
}

carom_shape carom_shape_after(carom_shape shape, const carom_motion *motion, double seconds) {
    crm_course course;
    if (!crm_check_shape("shape", &shape) || !crm_check_size("seconds", seconds) ||
        !crm_course_start(&course, "motion", &shape, motion, seconds)) {
        return (carom_shape){0};
    }
    crm_stance stance = crm_stance_at(&course, seconds);
    carom_shape after = crm_shape_at_stance(&course, &stance);
    return !course.status && crm_check_shape("result", &after) ? after : (carom_shape){0};
}

// What a path may do between two moments, in units or in radians.
typedef struct path_freedom {
    double travel; // beyond its chord
    double wobble; // from where a steady pace along the chord would have it
} path_freedom;

// A way no longer than `most` stays in an ellipse round its chord.
static path_freedom freedom_of_path(crm_course *course, const char *bound, double chord,
                                    double most, const crm_instant *from) {
    if (chord > most * (1 + 1e-9) + CAROM_SLOP && !course->status) {
        course->status = CAROM_ERROR_ARGUMENT;
        carom_set_error(course->status, "%s.path outruns its %s after %.10g s, by %.4g to %.4g",
                        course->name, bound, course->motion.path.start + from->time, chord, most);
    }
    double spare = crm_max(most - chord, 0);
    return (path_freedom){spare + 2 * chord, sqrt(spare * (most + chord)) / 2};
}

typedef struct course_leg {
    double swing; // in radians
    path_freedom place, angle;
} course_leg;

static course_leg leg_of_course(crm_course courses[2], int which, const crm_instant *from,
                                const crm_instant *to) {
    crm_course *course = &courses[which];
    const crm_stance *start = &from->stances[which];
    const crm_stance *end = &to->stances[which];
    const carom_path *path = &course->motion.path;
    course_leg leg = {.swing = (end->angle - start->angle) * CRM_RADIANS_PER_DEGREE};
    if (path->at) {
        double span = to->time - from->time;
        double chord = crm_length(crm_sub(end->path.position, start->path.position));
        leg.place = freedom_of_path(course, "max_speed", chord, path->max_speed * span, from);
        if (!course->upright) {
            leg.angle =
                freedom_of_path(course, "max_spin", fabs(end->path.angle - start->path.angle),
                                path->max_spin * span, from);
            leg.angle.travel *= CRM_RADIANS_PER_DEGREE;
            leg.angle.wobble *= CRM_RADIANS_PER_DEGREE;
        }
    }
    return leg;
}

// With D the line between the pivots and R a rotation, a point r of the mover is at
// R(-held swing * u) D(u) + R((swing - held swing) * u) r. The bounds are its two derivatives'.
crm_transit crm_transit_of(crm_course courses[2], int holder, const crm_instant *from,
                           const crm_instant *to) {
    const carom_motion *holding = &courses[holder].motion;
    const carom_motion *moving = &courses[!holder].motion;
    crm_transit transit;
    carom_vec apart[2];
    for (int end = 0; end < 2; end++) {
        const crm_stance *stances = (end ? to : from)->stances;
        apart[end] = crm_add(crm_sub(moving->pivot, holding->pivot),
                             crm_sub(stances[!holder].shift, stances[holder].shift));
        transit.shifts[end] = crm_unrotate(apart[end], stances[holder].turn);
        transit.turns[end] = crm_unrotate(stances[!holder].turn, stances[holder].turn);
    }
    double span = to->time - from->time;
    carom_vec push = crm_scale(crm_sub(moving->acceleration, holding->acceleration), span * span);
    course_leg held = leg_of_course(courses, holder, from, to);
    course_leg moved = leg_of_course(courses, !holder, from, to);
    double pull = crm_length(push);
    double wobble = held.place.wobble + moved.place.wobble;
    double farthest = crm_max(crm_length(apart[0]), crm_length(apart[1])) + pull / 8 + wobble;
    double fastest = crm_length(crm_sub(apart[1], apart[0])) + pull / 2;
    double held_swing = fabs(held.swing);
    double swing = fabs(moved.swing - held.swing);
    transit.push = crm_unrotate(push, from->stances[holder].turn);
    transit.travel = fastest + held.place.travel + moved.place.travel +
                     (held_swing + held.angle.travel) * farthest;
    transit.travel_per_arm = swing + held.angle.travel + moved.angle.travel;
    transit.bend = held_swing * (pull + 2 * fastest + held_swing * farthest);
    transit.bend_per_arm = swing * swing;
    transit.wobble = wobble + held.angle.wobble * farthest;
    transit.wobble_per_arm = held.angle.wobble + moved.angle.wobble;
    return transit;
}

double crm_travel_between(crm_course courses[2], const crm_instant *from, const crm_instant *to) {
    crm_transit transit = crm_transit_of(courses, 1, from, to);
    double arm = crm_longest_arm(crm_shape_extent(&courses[0].shape), courses[0].motion.pivot);
    return transit.travel + transit.travel_per_arm * arm;
}
