// Follows two convex parts through time, never stepping past a moment at which they might meet.
//
// Along an axis fixed to one part, the gap to each corner of the other is known at both ends of a
// step, and a parabola bounds it in between. Only motion along the axis bends that parabola, so a
// part that slides on a face, or turns about a corner that rests on it, passes in one step.
#include "shape/impact.h"

// For one pair of parts in one window of time.
#define MOST_DUEL_STEPS 16384

#define TOUCHING_GAP (2 * CAROM_SLOP)

// Flat parts that touch may not swap their axis for one this far round: that would be a crossing.
#define OPPOSITE_COSINE (-0.9)

// Steps, as shares of the duration.
#define TRUSTED_SHARE (1.0 / 1024) // the longest over which a path that began touching is trusted
#define PASSING_SHARE (1.0 / 4096) // the longest that may take a part out of a one-way
#define FIRST_TOUCH_SHARE 1e-6     // the first after something flat has touched

// What the axes tried so far prove about one step.
typedef struct duel_step {
    const crm_duel *duel;
    double floor; // the gap that may not be passed
    bool trusted;
    crm_axis sides;  // for flat parts that touch: the axis that had them apart. Otherwise zero
    double gap;      // the widest at the start,
    crm_axis widest; // and along which axis
    double safe;     // the fraction of the step that is clear
    crm_axis safest; // and along which axis
    double end_gap;  // along that axis, at the end of the step
} duel_step;

// The first u at which room + slope * u - bend * u * (1 - u) / 2 is zero, or else 1.
static double first_root(double room, double slope, double bend) {
    double lean = slope - bend / 2;
    double square = lean * lean - 2 * bend * room;
    if (room <= 0 || square < 0) {
        return room > 0;
    }
    double root = sqrt(square);
    double u = lean < 0 ? 2 * room / (root - lean) : bend < 0 ? (lean + root) / -bend : 1;
    return crm_min(u, 1);
}

static double level_along(const crm_duel *duel, crm_axis axis) {
    return crm_hull_range(&duel->hulls[axis.holder], axis.normal).high +
           duel->parts[0].shape.radius + duel->parts[1].shape.radius;
}

// The fraction of a step for which one corner, `arm` from its pivot, stays above the floor.
CRM_INLINE double safe_share_of_corner(const duel_step *step, const crm_transit *transit,
                                       double push, double arm, double start, double end) {
    double room = start - step->floor;
    double bend = push + transit->bend + transit->bend_per_arm * arm;
    double wobble = step->trusted && end > start - CRM_NEAR_ENOUGH
                        ? 0
                        : transit->wobble + transit->wobble_per_arm * arm;
    if (crm_min(start, end) - step->floor > wobble + crm_max(bend, 0) / 8) {
        return 1;
    }
    double by_curve = first_root(room - wobble, end - start, bend);
    if (wobble == 0 || room <= 0) {
        return by_curve;
    }
    return crm_max(by_curve, crm_min(room / (transit->travel + transit->travel_per_arm * arm), 1));
}

static void try_axis(duel_step *step, const crm_transit *transit, const crm_instant *now,
                     crm_axis axis) {
    if (!crm_is_zero(step->sides.normal) &&
        crm_dot(crm_axis_from_b(axis, now), crm_axis_from_b(step->sides, now)) < OPPOSITE_COSINE) {
        return;
    }
    const crm_hull *mover = &step->duel->hulls[!axis.holder];
    double level = level_along(step->duel, axis);
    double push = crm_dot(transit->push, axis.normal);
    carom_vec ways[2];
    double heights[2]; // of the mover's pivot
    for (int i = 0; i < 2; i++) {
        ways[i] = crm_unrotate(axis.normal, transit->turns[i]);
        heights[i] = crm_dot(transit->shifts[i], axis.normal) - level;
    }
    double gap = heights[0] + crm_hull_range(mover, ways[0]).low;
    double end_gap = INFINITY;
    double safe = gap > step->floor;
    for (int i = 0; i < mover->count && safe > step->safe; i++) {
        double start = heights[0] + crm_dot(mover->points[i], ways[0]);
        double end = heights[1] + crm_dot(mover->points[i], ways[1]);
        double arm = step->duel->arms[!axis.holder][i];
        safe = crm_min(safe, safe_share_of_corner(step, transit, push, arm, start, end));
        end_gap = crm_min(end_gap, end);
    }
    if (gap > step->gap) {
        step->gap = gap;
        step->widest = axis;
    }
    if (safe > step->safe) {
        step->safe = safe;
        step->safest = axis;
        step->end_gap = end_gap;
    }
}

// Tries the line between the nearest points. Parts that touch may be sliding past a corner, so for
// them it goes on to every face, until one clears the whole step.
static void try_axes(crm_impact_search *search, duel_step *step, carom_vec nearest,
                     const crm_instant *now, const crm_instant *next) {
    crm_transit transits[2];
    for (int holder = 1; holder >= 0 && step->safe < 1; holder--) {
        carom_vec turn = crm_unrotate(now->stances[0].turn, now->stances[1].turn);
        carom_vec normal = holder ? nearest : crm_neg(crm_unrotate(nearest, turn));
        transits[holder] = crm_transit_of(search->courses, holder, now, next);
        try_axis(step, &transits[holder], now, (crm_axis){normal, holder});
    }
    bool touching = step->gap <= TOUCHING_GAP;
    for (int holder = 1; holder >= 0 && touching; holder--) {
        const crm_hull *hull = &step->duel->hulls[holder];
        for (int i = 0; i < hull->face_count && step->safe < 1; i++) {
            try_axis(step, &transits[holder], now, (crm_axis){hull->normals[i], holder});
        }
    }
}

double crm_duel_gap_along(crm_impact_search *search, const crm_duel *duel, crm_axis axis,
                          const crm_instant *moment) {
    duel_step step = {.duel = duel, .floor = INFINITY, .gap = -INFINITY};
    crm_transit still = crm_transit_of(search->courses, axis.holder, moment, moment);
    try_axis(&step, &still, moment, axis);
    return step.gap;
}

// Flat parts that already touch when a window opens got there from one side, if not at the start.
static crm_axis sides_before(crm_impact_search *search, const crm_duel *duel, double time) {
    double back = time * 1e-9;
    while (time > 0 && back > 0) {
        time = crm_max(time - back, 0);
        crm_instant instant = crm_instant_at(search->courses, time);
        crm_touch touch = crm_duel_touch(search, duel, &instant);
        if (touch.gap > TOUCHING_GAP) {
            return (crm_axis){touch.normal, 1};
        }
        back *= 4;
    }
    return (crm_axis){{0, 0}, 1};
}

typedef struct duel_walk {
    crm_impact_search *search;
    const crm_duel *duel;
    const crm_instant *to;
    crm_instant now;
    double end, span; // in seconds: when to stop, and the next step to try
    bool slips;
    bool was_touching, has_touched; // at the last step, and at any
    crm_axis apart; // what cleared the last step; zero at first, and inside a one-way part
} duel_walk;

// Something flat could slip along a seam without going deep into any part. So it pauses just short
// of every touch, where it is plain which side it is on, and asks a sweep; and it asks again, at
// growing intervals, for as long as it touches. Returns whether the sweep found a hit.
static bool plan_duel_step(duel_walk *walk, const crm_touch *touch, duel_step *step) {
    crm_impact_search *search = walk->search;
    double gap = touch->gap;
    bool touching = gap <= TOUCHING_GAP;
    bool arrives = walk->now.time == search->duration && gap <= CRM_FLUSH;
    if (touching && gap > -search->depth / 2 && (walk->slips || arrives) &&
        crm_probe_touch(search, walk->duel, &walk->now)) {
        return true;
    }
    if (walk->slips && touching && !walk->was_touching) {
        walk->span = crm_min(walk->span, search->duration * FIRST_TOUCH_SHARE);
    }
    *step = (duel_step){.duel = walk->duel, .floor = -search->depth, .gap = -INFINITY};
    walk->has_touched |= touching;
    step->trusted = search->touched_count > 0 && walk->span <= search->duration * TRUSTED_SHARE &&
                    (walk->has_touched || crm_began_touching_along(search, touch->normal));
    if (walk->slips && !touching) {
        step->floor = TOUCHING_GAP / 2;
    } else if (walk->duel->flat && walk->was_touching) {
        step->sides = walk->apart;
    } else if (walk->duel->flat && gap < TOUCHING_GAP / 4) {
        step->sides = sides_before(search, walk->duel, walk->now.time);
    }
    walk->was_touching = touching;
    return false;
}

// The seconds in which a part, `depth` inside a one-way part, cannot leave it and come back: either
// it does not get as far as the surface, or its course does not bend enough to return.
static double leap_within_one_way(const duel_walk *walk, const crm_instant *next, double depth) {
    crm_course *courses = walk->search->courses;
    crm_transit transit = crm_transit_of(courses, 1, &walk->now, next);
    double arm = crm_longest_arm(walk->search->extents[0], courses[0].motion.pivot);
    double travel = transit.travel + transit.travel_per_arm * arm;
    double bend = crm_length(transit.push) + transit.bend + transit.bend_per_arm * arm;
    double span = next->time - walk->now.time;
    double unbent = bend > 2 * depth ? sqrt(2 * depth / bend) * span : span;
    return crm_max(travel > depth ? depth / travel * span : span,
                   crm_min(unbent, walk->search->duration * PASSING_SHARE));
}

// False once the parts have hit, or the walk is at its end.
static bool take_duel_step(duel_walk *walk) {
    crm_impact_search *search = walk->search;
    crm_touch touch = crm_duel_touch(search, walk->duel, &walk->now);
    duel_step step;
    if (plan_duel_step(walk, &touch, &step)) {
        return false;
    }
    double time = walk->now.time;
    double until = crm_min(time + walk->span, walk->end);
    double span = until - time;
    crm_instant next = until == walk->to->time ? *walk->to : crm_instant_at(search->courses, until);
    try_axes(search, &step, touch.normal, &walk->now, &next);
    double leap = step.safe * span;
    bool passing = !crm_is_zero(walk->duel->parts[1].one_way) && crm_is_zero(walk->apart.normal);
    crm_axis closed = crm_is_zero(walk->apart.normal) ? step.widest : walk->apart;
    if (step.gap > CRM_NEAR_ENOUGH - search->depth) {
        walk->apart = step.safe > 0 ? step.safest : step.widest;
    } else if (!passing && crm_settle_hit(search, walk->duel, closed, &walk->now)) {
        return false;
    } else {
        walk->apart.normal = crm_vec(0, 0);
        leap = leap_within_one_way(walk, &next, crm_max(-step.gap, search->depth));
    }
    bool ends_clear = until == walk->end && step.safe == 1 && step.end_gap > TOUCHING_GAP;
    if (time >= walk->end || ends_clear) {
        return false;
    }
    walk->now =
        leap == span ? next : crm_instant_at(search->courses, crm_min(time + leap, walk->end));
    walk->span = leap >= span ? 4 * leap : crm_max(2 * leap, span / 8);
    return true;
}

void crm_follow_duel(crm_impact_search *search, const crm_duel *duel, const crm_instant *from,
                     const crm_instant *to) {
    duel_walk walk = {.search = search, .duel = duel, .to = to, .now = *from};
    walk.end = crm_min(to->time, search->limit);
    walk.span = to->time - from->time;
    walk.slips = duel->flat || (crm_is_flat(&duel->parts[0].shape) && !duel->parts[1].whole) ||
                 (crm_is_flat(&duel->parts[1].shape) && !duel->parts[0].whole);
    for (int steps = 0; steps < MOST_DUEL_STEPS; steps++) {
        if (!take_duel_step(&walk) || crm_impact_has_failed(search)) {
            return;
        }
    }
    if (!search->found.hit || walk.now.time < search->found.time) {
        search->found = (carom_impact){.time = walk.now.time, .undecided = true};
        search->limit = walk.now.time;
    }
}
