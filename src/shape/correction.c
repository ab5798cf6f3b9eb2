// Putting right two shapes that have been moved into, or through, each other.
#include "shape/course.h"
#include "shape/pair.h"

#include <carom/correction.h>

static carom_separation share_contact(carom_penetration contact, double a_weight, double b_weight) {
    if (!contact.hit) {
        return (carom_separation){.status = contact.status};
    }
    double a_depth =
        contact.depth * (a_weight == b_weight ? 0.5 : b_weight / (a_weight + b_weight));
    carom_vec zero = {0, 0};
    carom_vec b_move = crm_add_scaled(zero, contact.normal, a_depth - contact.depth);
    return (carom_separation){.a_move = crm_add_scaled(zero, contact.normal, a_depth),
                              .b_move = b_move,
                              .normal = contact.normal,
                              .point = crm_add(contact.point, b_move),
                              .hit = true};
}

carom_separation carom_separate(carom_shape a, double a_weight, carom_shape b, double b_weight) {
    if (!crm_check_shape("a", &a) || !crm_check_size("a_weight", a_weight) ||
        !crm_check_shape("b", &b) || !crm_check_size("b_weight", b_weight)) {
        return (carom_separation){.status = crm_last_status()};
    }
    return share_contact(crm_contact(&a, &b), a_weight, b_weight);
}

// The course from the last look that ends with the shape as it stands now.
static bool rewind_course(crm_course *course, const carom_watcher *watcher, int which,
                          const carom_shape *now, double elapsed) {
    const char *name = which ? "the last b_motion" : "the last a_motion";
    const carom_motion *motion = &watcher->motions[which];
    if (!crm_check_vec("watcher.centers", watcher->centers[which]) ||
        !crm_course_start(course, name, now, motion, elapsed)) {
        return false;
    }
    course->upright = false;
    carom_vec turn = crm_stance_at(course, elapsed).turn;
    carom_shape then = *now;
    if (!crm_stays_upright(now) && (turn.x != 1 || turn.y != 0)) {
        then = crm_shape_in_frame(now, crm_vec(0, 0), crm_vec(turn.x, -turn.y));
    }
    if (!crm_is_zero(crm_sub(crm_shape_center(&then), watcher->centers[which]))) {
        then.origin = crm_sub(watcher->centers[which], crm_anchor_offset(&then, CAROM_CENTER));
    }
    if (course->status || !crm_course_start(course, name, &then, motion, elapsed)) {
        return false;
    }
    course->upright |= crm_stays_upright(now);
    crm_stance end = crm_stance_at(course, elapsed);
    carom_shape foreseen = crm_shape_at_stance(course, &end);
    carom_vec error = crm_sub(crm_shape_center(now), crm_shape_center(&foreseen));
    course->motion.velocity = crm_add_scaled(course->motion.velocity, error, 1 / elapsed);
    return course->status == CAROM_OK;
}

// Looks for a hit between the last look and now, and takes `shapes` back to it. It leaves the
// way that they came in `courses`.
static carom_impact find_missed_impact(const carom_watcher *watcher, carom_shape shapes[2],
                                       crm_course courses[2], double elapsed) {
    if (!rewind_course(&courses[0], watcher, 0, &shapes[0], elapsed) ||
        !rewind_course(&courses[1], watcher, 1, &shapes[1], elapsed)) {
        return (carom_impact){.status = crm_last_status()};
    }
    crm_instant start = crm_instant_at(courses, 0);
    crm_instant end = crm_instant_at(courses, elapsed);
    if (watcher->distance > crm_travel_between(courses, &start, &end) + CRM_MARGIN &&
        !courses[0].status && !courses[1].status) {
        return (carom_impact){.time = elapsed};
    }
    carom_impact impact = crm_time_of_impact(courses, elapsed);
    if (impact.inside) {
        // They have changed shape or were never parted; all that counts is where they are now.
        return (carom_impact){.time = elapsed};
    }
    for (int i = 0; impact.hit && i < 2; i++) {
        crm_stance stance = crm_stance_at(&courses[i], impact.time);
        shapes[i] = crm_shape_at_stance(&courses[i], &stance);
    }
    return impact;
}

// Parts shapes that a sweep finds inside each other, which leaves out one-way parts.
static carom_impact part_evenly(carom_shape shapes[2], carom_impact miss) {
    crm_shape_solids mass = crm_solids_of(&shapes[1]);
    carom_hit hit = crm_sweep(&shapes[0], crm_vec(0, 0), &mass.solids, false);
    carom_separation apart = {.status = hit.status};
    if (hit.inside) {
        apart = share_contact(crm_contact(&shapes[0], &shapes[1]), 1, 1);
    }
    if (!apart.hit) {
        miss.status = apart.status;
        return miss;
    }
    shapes[0].origin = crm_add(shapes[0].origin, apart.a_move);
    shapes[1].origin = crm_add(shapes[1].origin, apart.b_move);
    return (carom_impact){miss.time, apart.point, apart.normal, hit.cell, hit.part,
                          true,      true,        false,        CAROM_OK};
}

static carom_vec velocity_on_course(const crm_course *course, double time) {
    return crm_add_scaled(course->motion.velocity, course->motion.acceleration, time);
}

carom_correction carom_watch(carom_watcher *watcher, carom_shape a, const carom_motion *a_motion,
                             carom_shape b, const carom_motion *b_motion, double elapsed) {
    crm_course courses[2];
    if (!crm_check_pointer("watcher", watcher) || !crm_check_shape("a", &a) ||
        !crm_check_shape("b", &b) || !crm_check_size("elapsed", elapsed) ||
        !crm_course_start(&courses[0], "a_motion", &a, a_motion, 0) ||
        !crm_course_start(&courses[1], "b_motion", &b, b_motion, 0)) {
        return (carom_correction){.impact.status = crm_last_status(), .a = a, .b = b};
    }
    carom_shape shapes[2] = {a, b};
    bool rewinds = watcher->started && elapsed > 1e-100;
    carom_impact impact =
        rewinds ? find_missed_impact(watcher, shapes, courses, elapsed) : (carom_impact){0};
    double distance = impact.hit ? 0 : crm_distance(&a, &b).distance;
    if (distance == 0 && !impact.hit && !impact.status) {
        impact = part_evenly(shapes, impact);
    }
    if (!impact.status && (!crm_check_shape("the corrected a", &shapes[0]) ||
                           !crm_check_shape("the corrected b", &shapes[1]))) {
        impact.status = crm_last_status();
    }
    if (impact.status) {
        return (carom_correction){.impact.status = impact.status, .a = a, .b = b};
    }
    carom_motion rest = {.spin = 0};
    *watcher = (carom_watcher){distance,
                               rewinds && distance < watcher->distance,
                               true,
                               {crm_shape_center(&shapes[0]), crm_shape_center(&shapes[1])},
                               {a_motion ? *a_motion : rest, b_motion ? *b_motion : rest}};
    return (carom_correction){impact, shapes[0], shapes[1],
                              velocity_on_course(&courses[0], impact.time),
                              velocity_on_course(&courses[1], impact.time)};
}
