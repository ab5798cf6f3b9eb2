// The short cut of a time of impact: two convex shapes with no path, that meet squarely or not at
// all.
//
// Along the line between the nearest points, a parabola bounds the gap from below, and each step
// goes to its root. It starts with the true slope, so steps close in as Newton's do, yet never pass
// a touch. Whatever is delicate, such as a graze or a slide, is left to the general search.
#include "shape/impact.h"
#include "shape/touch_standoff.h"

#define MOST_SHORT_STEPS 24

// A hit is square if it goes on at least this deep, and lies at least this far from a sharp end.
#define SQUARE_DEPTH (16 * CAROM_SLOP)
#define SQUARE_LAP (1024 * CAROM_SLOP)

typedef struct spinner {
    carom_vec origin, turn;                      // of its form at the start, from its pivot
    crm_duo_vec corners[CAROM_MAX_VERTICES / 2]; // the same
    int pairs;
    double arm;       // of the farthest corner
    double spin;      // in degrees a second
    double rate;      // in radians a second
    carom_vec turned; // by now
} spinner;

// Places are measured from b's pivot, unrotated.
typedef struct spinning_pair {
    spinner spinners[2];
    crm_form forms[2];
    carom_vec start, start_velocity, push; // of a's pivot
    carom_vec apart, velocity;             // the same, by now
    double time, end;
    double radius;
    double sway[2]; // while they are near, the farthest and twice the fastest that a's pivot goes
    double pull;
} spinning_pair;

CRM_INLINE void start_spinner(const crm_course *course, spinner *self, crm_form *form) {
    crm_form_of(&course->shape, form);
    self->origin = crm_sub(form->origin, course->motion.pivot);
    self->turn = form->turn;
    self->pairs = (form->count + 1) >> 1;
    self->spin = course->upright ? 0 : course->motion.spin;
    self->rate = self->spin * CRM_RADIANS_PER_DEGREE;

    crm_duo square = duo_all(0);
    CRM_ROLLED
    for (int k = 0; k < self->pairs; k++) {
        crm_duo_vec two = crm_rotate_pair(form->pairs[k].xs, form->pairs[k].ys, form->axis);
        two = (crm_duo_vec){duo_add(two.x, duo_all(self->origin.x)),
                            duo_add(two.y, duo_all(self->origin.y))};
        self->corners[k] = two;
        square = duo_max(square, duo_blend(two.x, two.x, two.y, two.y));
    }
    self->arm = sqrt(duo_x(duo_most(square)));
}

// Finds when the circles that the shapes turn in may overlap. False if never.
static bool start_spinning_pair(spinning_pair *pair, const crm_course courses[2], double duration) {
    for (int i = 0; i < 2; i++) {
        start_spinner(&courses[i], &pair->spinners[i], &pair->forms[i]);
    }
    const carom_motion *a = &courses[0].motion;
    const carom_motion *b = &courses[1].motion;
    pair->start = crm_sub(a->pivot, b->pivot);
    pair->start_velocity = crm_sub(a->velocity, b->velocity);
    pair->push = crm_sub(a->acceleration, b->acceleration);
    pair->pull = crm_length(pair->push);
    pair->radius = courses[0].shape.radius + courses[1].shape.radius;
    double reach = pair->spinners[0].arm + pair->spinners[1].arm + pair->radius;
    crm_range near = crm_time_within(courses, reach, duration);
    pair->time = near.low;
    pair->end = near.high;
    pair->sway[0] = reach + pair->pull * duration * duration / 4 + 2 * CRM_MARGIN;
    pair->sway[1] = 2 * (crm_length(pair->start_velocity) + pair->pull * duration);
    return near.low <= near.high;
}

CRM_INLINE void spin_to_time(spinning_pair *pair) {
    double time = pair->time;
    pair->velocity = crm_add_scaled(pair->start_velocity, pair->push, time);
    pair->apart = crm_add_scaled(pair->start,
                                 crm_add_scaled(pair->start_velocity, pair->push, time / 2), time);
    for (int i = 0; i < 2; i++) {
        spinner *self = &pair->spinners[i];
        self->turned = self->spin == 0 ? crm_vec(1, 0) : carom_direction(self->spin * time);
    }
}

CRM_INLINE void place_spinning_forms(spinning_pair *pair) {
    for (int i = 0; i < 2; i++) {
        const spinner *self = &pair->spinners[i];
        carom_vec origin = crm_rotate(self->origin, self->turned);
        duo_store(&pair->forms[i].origin, duo_from(i ? origin : crm_add(origin, pair->apart)));
        crm_duo turn = duo_from(crm_rotate(self->turn, self->turned));
        duo_store(&pair->forms[i].turn, turn);
        duo_store(&pair->forms[i].axis, duo_mul(turn, duo_all(pair->forms[i].stretch)));
    }
}

// For faces that are parallel, and for two balls.
CRM_NOINLINE static crm_touch touch_by_whole_sum(const spinning_pair *pair,
                                                 const crm_course courses[2]) {
    carom_shape shapes[2];
    for (int i = 0; i < 2; i++) {
        shapes[i] = courses[i].shape;
        shapes[i].origin = crm_sub(shapes[i].origin, courses[i].motion.pivot);
        shapes[i] = crm_shape_in_frame(&shapes[i], i ? crm_vec(0, 0) : pair->apart,
                                       pair->spinners[i].turned);
    }
    return crm_touch_of(&shapes[0], &shapes[1]);
}

// How a's surface moves over b's at a point.
CRM_INLINE carom_vec slip_at_point(const spinning_pair *pair, carom_vec point) {
    carom_vec own = crm_add_scaled(pair->velocity, crm_perp(crm_sub(point, pair->apart)),
                                   pair->spinners[0].rate);
    return crm_add_scaled(own, crm_perp(point), -pair->spinners[1].rate);
}

// Along an axis, s seconds on and no later than `span`, the gap is at least
// gap + slope * s - bend * s * s / 2. Each lane is for an axis that turns at a rate of its own.
typedef struct gap_bound {
    crm_duo slope, bend;
} gap_bound;

// The gap would be concave if every corner kept its velocity, so it would stay above its chord.
CRM_INLINE gap_bound bound_gap(const spinning_pair *pair, carom_vec normal, double gap,
                               crm_duo rates, double span) {
    crm_duo pace = duo_add(duo_all(crm_dot(normal, pair->velocity)),
                           duo_mul(rates, duo_all(crm_cross(normal, pair->apart))));
    crm_duo change = duo_all(crm_dot(normal, pair->apart) - pair->radius - gap);
    crm_duo size = duo_abs(rates);
    crm_duo bend = duo_add(duo_all(-crm_dot(normal, pair->push)),
                           duo_mul(size, duo_add(duo_all(pair->sway[1] + pair->pull * span),
                                                 duo_mul(size, duo_all(pair->sway[0])))));
    for (int i = 0; i < 2; i++) {
        const spinner *self = &pair->spinners[i];
        crm_duo rate = duo_sub(duo_all(self->rate), rates);
        crm_duo swing = duo_mul(rate, duo_all(span));
        carom_vec own = crm_unrotate(i ? crm_neg(normal) : normal, self->turned);
        crm_duo_vec ways = {duo_add(duo_all(own.x), duo_mul(swing, duo_all(own.y))),
                            duo_sub(duo_all(own.y), duo_mul(swing, duo_all(own.x)))};
        change = duo_add(change, crm_least_levels(ways, self->corners, self->pairs));
        bend = duo_add(bend, duo_mul(duo_mul(rate, rate), duo_all(self->arm)));
    }
    return (gap_bound){duo_add(pace, duo_mul(change, duo_all(1 / span))), bend};
}

// The seconds until a bound first reaches zero, or `span` if that is sooner. The better lane
// counts.
CRM_INLINE double seconds_clear(gap_bound bound, double gap, double span) {
    crm_duo twice = duo_all(2 * gap);
    crm_duo square = duo_blend(bound.slope, bound.slope, twice, bound.bend);
    // A bound that curves up may have no root, and any time is then clear.
    crm_duo divisor = duo_sub(duo_sqrt(duo_max(square, duo_all(0))), bound.slope);
    return crm_min(2 * gap / crm_max(duo_x(duo_least(divisor)), 1e-100), span);
}

// Whether shapes that touch go on into each other, so that no rule of grazes or corners applies.
static bool is_square_hit(const spinning_pair *pair, const crm_touch *touch, int holder,
                          double duration) {
    carom_vec slip = slip_at_point(pair, touch->point);
    double closing = -crm_dot(slip, touch->normal);
    if (!(closing * (duration - pair->time) > 2 * SQUARE_DEPTH)) {
        return false;
    }
    double span = 2 * SQUARE_DEPTH / closing;
    double aside = fabs(crm_cross(slip, touch->normal)) * span;
    gap_bound bound = bound_gap(pair, touch->normal, 0, duo_all(pair->spinners[holder].rate), span);
    bool stays_on = touch->lap > SQUARE_LAP + 2 * aside ||
                    aside * aside + SQUARE_LAP * SQUARE_DEPTH < pair->radius * SQUARE_DEPTH / 2;
    return stays_on && (fabs(duo_x(bound.bend)) + 2 * pair->pull) * span * span < SQUARE_DEPTH;
}

bool crm_impact_by_short_cut(const crm_course courses[2], double duration, carom_impact *impact) {
    spinning_pair pair;
    *impact = (carom_impact){.time = duration};
    if (!start_spinning_pair(&pair, courses, duration)) {
        return true;
    }
    for (int steps = 0; steps < MOST_SHORT_STEPS; steps++) {
        spin_to_time(&pair);
        place_spinning_forms(&pair);
        crm_touch touch;
        int holder = crm_touch_forms(pair.forms, crm_avx2_at_a_glance(), &touch);
        if (CRM_UNLIKELY(holder < 0)) {
            holder = 1;
            touch = touch_by_whole_sum(&pair, courses);
        }
        if (touch.gap < CRM_GAP_NOISE) {
            carom_vec pivot =
                crm_add(courses[1].motion.pivot, crm_course_shift(&courses[1], pair.time));
            *impact = (carom_impact){.time = pair.time,
                                     .point = crm_add(pivot, touch.point),
                                     .normal = touch.normal,
                                     .hit = true};
            return steps > 0 && is_square_hit(&pair, &touch, holder, duration);
        }
        double left = pair.end - pair.time;
        double closing = -crm_dot(slip_at_point(&pair, touch.point), touch.normal);
        double span = crm_min(1.25 * touch.gap / crm_max(closing, 1e-100), left);
        if (!(span > 1e-100) || (steps == 0 && touch.gap < CRM_MARGIN / 2)) {
            return false;
        }
        gap_bound bound =
            bound_gap(&pair, touch.normal, touch.gap, duo_of(0, pair.spinners[holder].rate), span);
        crm_duo rise =
            duo_mul(duo_sub(bound.slope, duo_mul(bound.bend, duo_all(span / 2))), duo_all(span));
        double clear = seconds_clear(bound, touch.gap, span);
        if (clear == left && touch.gap + duo_x(duo_most(rise)) > CRM_MARGIN / 2) {
            return true;
        }
        pair.time += clear;
    }
    return false;
}
