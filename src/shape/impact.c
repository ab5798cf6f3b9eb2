// The time of impact of two shapes: finds which of their parts can meet, and when to follow them.
#include "shape/impact.h"

#include "shape/pair.h"
#include "shape/part_pairs.h"

// How often the duration may be halved, to keep a curved path from taking in a whole map.
#define MOST_HALVINGS 7

// A window in which more pairs of parts than this may meet is halved further, down to a limit.
#define CROWD_OF_PAIRS 12
#define MOST_CROWD_HALVINGS 12

// All that some bounds on the mover can touch during a transit, where the holder was given.
static crm_reach reach_of_transit(const crm_impact_search *search, int holder,
                                  const crm_transit *transit, carom_bounds bounds) {
    carom_vec pivot = search->courses[!holder].motion.pivot;
    carom_vec half = crm_scale(crm_bounds_size(bounds), 0.5);
    carom_vec middle = crm_sub(crm_add(bounds.min, half), pivot);
    carom_vec span = {0, 0};
    for (int end = 0; end < 2; end++) {
        span = crm_vec_max(span, crm_turned_span(half, transit->turns[end]));
    }
    carom_vec start = crm_transit_place(transit, 0, middle);
    carom_bounds box = crm_bounds_moved((carom_bounds){crm_neg(span), span},
                                        crm_add(start, search->courses[holder].motion.pivot));
    double stray = crm_transit_stray(transit, crm_longest_arm(bounds, pivot));
    return (crm_reach){crm_bounds_grown(box, stray + CRM_MARGIN),
                       crm_sub(crm_transit_place(transit, 1, middle), start), 1};
}

typedef struct impact_window {
    crm_impact_search *search;
    const crm_instant *from, *to;
    crm_transit seen_from_a;
    crm_reach *reach; // through b
    const carom_part *part_of_b;
    crm_part_fn meet; // is given each part of a that may meet that one
    int pair_count;
    double pair_sizes; // the sum of the smaller of each pair
    crm_duel duel;
} impact_window;

static void enter_duel(impact_window *window, int which, const carom_part *part) {
    carom_part *entered = &window->duel.parts[which];
    *entered = *part;
    entered->shape.origin =
        crm_sub(part->shape.origin, window->search->courses[which].motion.pivot);
    crm_hull *hull = &window->duel.hulls[which];
    crm_hull_of(&entered->shape, entered->shape.origin, hull);
    for (int i = 0; i < hull->count; i++) {
        window->duel.arms[which][i] = crm_length(hull->points[i]);
    }
}

static bool follow_part_of_a(void *context, const carom_part *part) {
    impact_window *window = context;
    crm_impact_search *search = window->search;
    enter_duel(window, 0, part);
    enter_duel(window, 1, window->part_of_b);
    window->duel.flat = crm_is_flat(&part->shape) && crm_is_flat(&window->duel.parts[1].shape);
    crm_follow_duel(search, &window->duel, window->from, window->to);
    double start = window->from->time;
    window->reach->limit = crm_clamp((search->limit - start) / (window->to->time - start), 0, 1);
    return !crm_impact_has_failed(search) && search->limit > start;
}

static double mean_side(const carom_shape *shape) {
    carom_vec size = crm_bounds_size(crm_local_bounds(shape));
    return (size.x + size.y) / 2;
}

static bool count_part_of_a(void *context, const carom_part *part) {
    impact_window *window = context;
    window->pair_sizes += crm_min(mean_side(&part->shape), mean_side(&window->part_of_b->shape));
    return ++window->pair_count <= CROWD_OF_PAIRS;
}

static bool meet_part_of_b(void *context, const carom_part *part) {
    impact_window *window = context;
    window->part_of_b = part;
    crm_reach reach =
        reach_of_transit(window->search, 0, &window->seen_from_a, crm_shape_bounds(&part->shape));
    reach.limit = window->reach->limit;
    return crm_visit_parts(&window->search->courses[0].shape, &reach, window->meet, window);
}

// Follows the parts that may meet in a window of time. False if it had better be halved: a curved
// course takes in too much, or so many small parts may meet that most cannot be the first.
static bool follow_window(crm_impact_search *search, const crm_instant *from, const crm_instant *to,
                          int halvings) {
    const crm_course *a = &search->courses[0];
    const crm_course *b = &search->courses[1];
    const carom_bounds *extents = search->extents;
    crm_transit transit = crm_transit_of(search->courses, 1, from, to);
    crm_reach reach = reach_of_transit(search, 1, &transit, extents[0]);
    if (crm_impact_has_failed(search) || !crm_reach_touches(&reach, extents[1])) {
        return true;
    }
    double arm = crm_longest_arm(extents[0], a->motion.pivot);
    double smaller =
        crm_min(crm_length(crm_bounds_size(extents[0])), crm_length(crm_bounds_size(extents[1])));
    bool divisible = !(crm_is_convex(&a->shape) && crm_is_convex(&b->shape)) &&
                     (from->time + to->time) / 2 > from->time;
    if (divisible && halvings < MOST_HALVINGS && crm_transit_stray(&transit, arm) > smaller / 8) {
        return false;
    }
    impact_window window;
    window.search = search;
    window.from = from;
    window.to = to;
    window.seen_from_a = crm_transit_of(search->courses, 0, from, to);
    window.reach = &reach;
    if (divisible && halvings < MOST_CROWD_HALVINGS) {
        window.meet = count_part_of_a;
        window.pair_count = 0;
        window.pair_sizes = 0;
        bool crowded = !crm_visit_parts(&b->shape, &reach, meet_part_of_b, &window);
        double travel = transit.travel + transit.travel_per_arm * arm;
        if (window.pair_count == 0 || (crowded && travel > window.pair_sizes / window.pair_count)) {
            return !crowded;
        }
    }
    window.meet = follow_part_of_a;
    crm_visit_parts(&b->shape, &reach, meet_part_of_b, &window);
    return true;
}

static void search_window(crm_impact_search *search, const crm_instant *from, const crm_instant *to,
                          int halvings) {
    if (!follow_window(search, from, to, halvings)) {
        crm_instant middle = crm_instant_at(search->courses, (from->time + to->time) / 2);
        search_window(search, from, &middle, halvings + 1);
        if (!search->found.hit && !search->found.undecided) {
            search_window(search, &middle, to, halvings + 1);
        }
    }
}

static bool note_first_touch(void *context, const crm_part_pair *pair) {
    crm_impact_search *search = context;
    crm_touch touch = crm_touch_within(pair->own, &pair->part->shape, CRM_MARGIN);
    if (fabs(touch.gap) > CAROM_SLOP) {
        return true;
    }
    search->sunk = crm_max(search->sunk, -touch.gap);
    if (search->touched_count < CRM_MOST_TOUCHED &&
        !crm_began_touching_along(search, touch.normal)) {
        search->touched[search->touched_count++] = touch.normal;
    }
    return true;
}

static bool is_steady_course(const crm_course *course) {
    return !course->motion.path.at && (course->upright || course->motion.spin == 0);
}

// For courses that are straight as seen from each other, and for the start of any.
static carom_impact sweep_courses(crm_impact_search *search, double duration) {
    crm_course *courses = search->courses;
    crm_shape_solids mass = crm_solids_of(&courses[1].shape);
    carom_vec velocity = crm_sub(courses[0].motion.velocity, courses[1].motion.velocity);
    carom_hit hit =
        crm_sweep(&courses[0].shape, crm_scale(velocity, duration), &mass.solids, false);
    if (!hit.hit) {
        return (carom_impact){.time = hit.status ? 0 : search->duration, .status = hit.status};
    }
    double time = hit.time * duration;
    carom_vec point = crm_add(hit.point, crm_stance_at(&courses[1], time).shift);
    return (carom_impact){time, point,      hit.normal, hit.cell,  hit.part,
                          true, hit.inside, false,      hit.status};
}

// By the chord of the pivots' course, which needs no sine and no call of a path.
crm_range crm_time_within(const crm_course courses[2], double reach, double duration) {
    const carom_motion *a = &courses[0].motion;
    const carom_motion *b = &courses[1].motion;
    carom_vec apart = crm_sub(a->pivot, b->pivot);
    carom_vec push = crm_sub(a->acceleration, b->acceleration);
    carom_vec pace = crm_add_scaled(crm_sub(a->velocity, b->velocity), push, duration / 2);
    double stray =
        (crm_length(push) * duration / 8 + a->path.max_speed + b->path.max_speed) * duration;
    reach += stray + CRM_MARGIN;
    double speed = crm_length(pace);
    if (speed * duration < CAROM_SLOP) {
        return (crm_range){0, crm_length(apart) > reach ? -1 : duration};
    }
    double aside = crm_cross(pace, apart) / speed;
    double ahead = -crm_dot(pace, apart) / speed;
    double square = (reach - aside) * (reach + aside);
    double half = sqrt(crm_max(square, 0));
    return (crm_range){crm_max((ahead - half) / speed, 0),
                       square < 0 ? -1 : crm_min((ahead + half) / speed, duration)};
}

static bool courses_stay_far(const crm_impact_search *search) {
    const crm_course *courses = search->courses;
    crm_range near =
        crm_time_within(courses,
                        crm_longest_arm(search->extents[0], courses[0].motion.pivot) +
                            crm_longest_arm(search->extents[1], courses[1].motion.pivot),
                        search->duration);
    return near.low > near.high;
}

static bool are_courses_straight(const crm_course courses[2]) {
    return is_steady_course(&courses[0]) && is_steady_course(&courses[1]) &&
           crm_is_zero(crm_sub(courses[0].motion.acceleration, courses[1].motion.acceleration));
}

// Finds out whether the shapes begin inside each other, or touching.
static void look_at_start(crm_impact_search *search) {
    if (!crm_bounds_touch(crm_bounds_grown(search->extents[0], CRM_MARGIN), search->extents[1])) {
        return;
    }
    search->found = sweep_courses(search, 0);
    if (!search->found.hit) {
        crm_shape_solids mass = crm_solids_of(&search->courses[1].shape);
        crm_visit_pairs(&search->courses[0].shape, crm_vec(0, 0), &(double){0},
                        &(double){CRM_MARGIN}, &mass.solids, note_first_touch, search);
    }
}

carom_impact crm_impact_by_search(const crm_course courses[2], double duration) {
    unsigned shortages = crm_shortages();
    crm_impact_search search = {
        .courses = {courses[0], courses[1]},
        .extents = {crm_shape_extent(&courses[0].shape), crm_shape_extent(&courses[1].shape)},
        .duration = duration,
        .limit = duration,
        .found = {.time = duration}};
    if (courses_stay_far(&search)) {
        return search.found;
    }
    if (are_courses_straight(courses)) {
        return sweep_courses(&search, duration);
    }
    look_at_start(&search);
    search.depth = crm_max(CRM_SHRINK, search.sunk + 2 * CRM_NEAR_ENOUGH);
    if (duration > 0 && !search.found.hit) {
        crm_instant start = crm_instant_at(search.courses, 0);
        crm_instant end = crm_instant_at(search.courses, duration);
        search_window(&search, &start, &end, 0);
    }
    bool failed = crm_impact_has_failed(&search) || crm_shortages() != shortages;
    return failed ? (carom_impact){.status = crm_last_status()} : search.found;
}

carom_impact crm_time_of_impact(const crm_course courses[2], double duration) {
    const carom_shape *a = &courses[0].shape;
    const carom_shape *b = &courses[1].shape;
    carom_impact impact;
    if (crm_is_convex(a) && crm_is_convex(b) && !(crm_is_flat(a) && crm_is_flat(b)) &&
        !courses[0].motion.path.at && !courses[1].motion.path.at &&
        !are_courses_straight(courses) && crm_impact_by_short_cut(courses, duration, &impact)) {
        return impact;
    }

    return crm_impact_by_search(courses, duration);
}

carom_impact carom_time_of_impact(carom_shape a, const carom_motion *a_motion, carom_shape b,
                                  const carom_motion *b_motion, double duration) {
    crm_course courses[2];
    if (!crm_check_shape("a", &a) || !crm_check_shape("b", &b) ||
        !crm_check_size("duration", duration) ||
        !crm_course_start(&courses[0], "a_motion", &a, a_motion, duration) ||
        !crm_course_start(&courses[1], "b_motion", &b, b_motion, duration)) {
        return (carom_impact){.status = crm_last_status()};
    }
    return crm_time_of_impact(courses, duration);
}
