// Turns that ask about two shapes, without a world.
#include "monkey/monkey.h"

typedef struct couple {
    carom_shape a, b;
} couple;

static couple draw_couple(monkey *m) {
    carom_vec place = draw_place(m);
    carom_shape a = draw_shape_at(m, place);
    return (couple){a, draw_shape_at(m, crm_add(place, draw_vec(m, -16, 12)))};
}

static void ask_overlap(monkey *m) {
    couple c = draw_couple(m);
    bool overlap = carom_overlaps(c.a, c.b);
    note(m, overlap);
    if (answered(m) && m->rules.checked) {
        REQUIRE(carom_overlaps(c.b, c.a) == overlap);
        REQUIRE_OF(c.a, c.b,
                   overlap ? reference_gap(c.a, c.b, true, 1) <= CAROM_SLOP
                           : !surely_overlap(c.a, c.b, true));
    }
}

static void ask_overlap_point(monkey *m) {
    couple c = draw_couple(m);
    carom_vec point = {0, 0};
    bool overlap = carom_overlap_point(c.a, c.b, &point);
    note_vec(m, point);
    if (answered(m) && m->rules.checked) {
        REQUIRE(carom_overlaps(c.a, c.b) == overlap);
    }
}

static void ask_area(monkey *m) {
    couple c = draw_couple(m);
    double area = carom_overlap_area(c.a, c.b);
    note_number(m, area);
    REQUIRE(answered(m) ? area >= 0 : area == 0);
}

static void ask_contact(monkey *m) {
    couple c = draw_couple(m);
    carom_penetration contact = carom_contact(c.a, c.b);
    if (!answered_with(m, contact.status)) {
        return;
    }
    note_number(m, contact.depth);
    note_vec(m, contact.point);
    REQUIRE_OF(c.a, c.b, !m->rules.checked || contact.hit == carom_overlaps(c.a, c.b));
    if (contact.hit) {
        note_normal(m, contact.normal);
        carom_shape parted = shifted(c.a, contact.normal, contact.depth);
        REQUIRE(!m->rules.checked || !parted.kind || !surely_overlap(parted, c.b, true));
    }
}

static void ask_distance(monkey *m) {
    couple c = draw_couple(m);
    carom_gap gap = carom_distance(c.a, c.b);
    if (answered_with(m, gap.status)) {
        note_number(m, gap.distance == INFINITY ? -1 : gap.distance);
        note_vec(m, gap.point_a);
        note_vec(m, gap.point_b);
        if (m->rules.checked) {
            double expected = crm_max(reference_gap(c.a, c.b, true, 16 * CAROM_MAX_NUMBER), 0);
            REQUIRE_OF(c.a, c.b,
                       gap.distance == expected || fabs(gap.distance - expected) <= CAROM_SLOP);
        }
    }
}

static void ask_sweep(monkey *m) {
    couple c = draw_couple(m);
    carom_vec delta = draw_delta(m);
    carom_vec b_delta = draw_one_in(m, 4) ? draw_delta(m) : vec(0, 0);
    bool is_ray = c.a.kind == CAROM_POINT && crm_is_zero(b_delta);
    carom_vec end = crm_add(c.a.origin, delta);
    delta = is_ray ? crm_sub(end, c.a.origin) : delta;
    carom_hit hit =
        is_ray ? carom_raycast(c.a.origin, end, c.b) : carom_sweep(c.a, delta, c.b, b_delta);
    if (!answered_with(m, hit.status)) {
        return;
    }
    note_hit(m, &hit);
    REQUIRE(hit.time <= 1);
    if (m->rules.checked && !hit.inside && surely_clear(c.a, c.b, false)) {
        REQUIRE(reference_path_gap(c.a, crm_sub(delta, b_delta), hit.hit ? hit.time : 1, c.b,
                                   false) >= TOO_DEEP);
    }
    REQUIRE(!m->rules.checked || hit.inside || !surely_overlap(c.a, c.b, false));
}

static carom_motion draw_motion(monkey *m) {
    carom_motion motion = {.velocity = draw_delta(m)};
    motion.acceleration = draw_one_in(m, 2) ? draw_delta(m) : vec(0, 0);
    motion.spin = draw_one_in(m, 3) ? 15 * draw_number(m, -12, 12) : 0;
    motion.pivot = draw_one_in(m, 4) ? draw_place(m) : vec(0, 0);
    if (m->traced) {
        print_error("  velocity (%.17g, %.17g), pull (%.17g, %.17g), spin %.17g\n",
                    motion.velocity.x, motion.velocity.y, motion.acceleration.x,
                    motion.acceleration.y, motion.spin);
    }
    return motion;
}

static void note_impact(monkey *m, const carom_impact *impact, double duration) {
    REQUIRE(impact->time >= 0 && impact->time <= duration);
    note_hit(m, &(carom_hit){.time = impact->time,
                             .point = impact->point,
                             .normal = impact->normal,
                             .hit = impact->hit,
                             .inside = impact->inside});
}

// Masks and tile maps that spin, alone or in a compound, cannot be held as they then stand.
static carom_shape shape_after(carom_shape shape, const carom_motion *motion, double seconds) {
    bool upright = !carom_shape_rotated(shape, 1).kind;
    return upright && motion->spin != 0 ? (carom_shape){0}
                                        : carom_shape_after(shape, motion, seconds);
}

static void ask_impact(monkey *m) {
    couple c = draw_couple(m);
    carom_motion a_motion = draw_motion(m);
    carom_motion b_motion = draw_one_in(m, 3) ? draw_motion(m) : (carom_motion){0};
    double duration = draw_seconds(m);
    carom_impact impact = carom_time_of_impact(c.a, &a_motion, c.b, &b_motion, duration);
    if (!answered_with(m, impact.status)) {
        return;
    }
    note_impact(m, &impact, duration);
    for (int i = 1; i <= 4 && m->rules.checked && !impact.inside; i++) {
        double time = (impact.hit || impact.undecided ? impact.time : duration) * i / 4;
        carom_shape a = shape_after(c.a, &a_motion, time);
        carom_shape b = shape_after(c.b, &b_motion, time);
        REQUIRE_OF(a, b,
                   !a.kind || !b.kind || reference_gap(a, b, false, 0) >= 2 * TOO_DEEP ||
                       !surely_clear(c.a, c.b, false));
    }
}

static void watch_pair(monkey *m) {
    couple c = draw_couple(m);
    carom_motion motion = draw_motion(m);
    double elapsed = draw_seconds(m);
    carom_correction fix = carom_watch(&m->watcher, c.a, &motion, c.b, NULL, elapsed);
    if (answered_with(m, fix.impact.status)) {
        note_impact(m, &fix.impact, elapsed);
        note_shape(m, fix.a);
        note_shape(m, fix.b);
    }
}

static void separate_pair(monkey *m) {
    couple c = draw_couple(m);
    carom_vec weights = draw_vec(m, 0, 3);
    carom_separation apart = carom_separate(c.a, weights.x, c.b, weights.y);
    if (answered_with(m, apart.status) && apart.hit) {
        note_vec(m, apart.a_move);
        note_vec(m, apart.b_move);
        note_vec(m, apart.point);
        note_normal(m, apart.normal);
        carom_shape a = shifted(c.a, apart.a_move, 1);
        carom_shape b = shifted(c.b, apart.b_move, 1);
        REQUIRE_OF(a, b, !m->rules.checked || !a.kind || !b.kind || !surely_overlap(a, b, true));
    }
}

const monkey_turn PAIR_TURNS[] = {
    QUESTION(ask_overlap),   QUESTION(ask_overlap_point),
    QUESTION(ask_area),      QUESTION(ask_contact),
    QUESTION(ask_distance),  QUESTION(ask_sweep),
    QUESTION(ask_impact),    QUESTION(watch_pair),
    QUESTION(separate_pair), {0},
};
