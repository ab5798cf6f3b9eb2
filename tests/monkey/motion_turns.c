// Turns that move bodies. None may end in, or cross, a solid that it was clear of.
#include "monkey/monkey.h"

// Whether b stops a from every side, one-way parts aside.
static bool blocks(const census *all, size_t a, size_t b) {
    return census_meet(all, a, b) && !all->defs[a].sensor && !all->defs[b].sensor &&
           crm_is_zero(all->defs[b].one_way);
}

static bool is_wall(const carom_body_def *def) {
    return crm_is_zero(def->velocity) && crm_is_zero(def->acceleration) &&
           def->on_hit == CAROM_STOP;
}

static size_t place_in(const census *all, carom_body body) {
    size_t place = 0;
    while (all->bodies[place] != body) {
        place++;
    }
    return place;
}

// Something flat on an inner seam is inside the whole, though the reference finds it in no part.
static bool began_inside(const carom_move *move, carom_body body) {
    for (size_t i = 0; i < move->hit_count; i++) {
        if (move->hits[i].inside && move->hits[i].body == body) {
            return true;
        }
    }
    return false;
}

static void check_path(const census *before, size_t mover, const carom_move *move) {
    carom_shape start = before->shapes[mover];
    carom_shape end = shifted(start, move->moved, 1);
    for (size_t k = 0; k < before->count; k++) {
        carom_shape solid = before->shapes[k];
        if (!blocks(before, mover, k)) {
            continue;
        }
        if (!surely_clear(start, solid, false) || began_inside(move, before->bodies[k])) {
            REQUIRE_OF(end, solid, move->stuck || !end.kind || !surely_overlap(end, solid, false));
            continue;
        }
        carom_vec from = {0, 0};
        for (size_t i = 0; i < move->path_count; from = move->path[i++]) {
            carom_shape there = shifted(start, from, 1);
            REQUIRE_OF(there, solid,
                       !there.kind || reference_path_gap(there, crm_sub(move->path[i], from), 1,
                                                         solid, false) >= TOO_DEEP);
        }
        REQUIRE_OF(end, solid, !end.kind || reference_gap(end, solid, false, 0) >= TOO_DEEP);
    }
}

// Body i went straight by `delta`, having gone by `from` before. It must have entered each sensor
// on that way which stands still; or, as a sensor, each such body.
static void check_sensed(const monkey *m, const census *before, size_t i, carom_vec from,
                         carom_vec delta) {
    carom_shape there = shifted(before->shapes[i], from, 1);
    for (size_t k = 0; k < before->count && there.kind; k++) {
        bool is_sensor = census_senses(before, i, k);
        carom_shape other = before->shapes[k];
        if ((is_sensor || census_senses(before, k, i)) && is_wall(&before->defs[k]) &&
            reference_path_gap(there, delta, 1, other, true) < TOO_DEEP &&
            reference_gap(before->shapes[i], other, true, 1) > CAROM_SLOP) {
            REQUIRE_OF(there, other,
                       entered_since(m, before->unread_events, before->bodies[is_sensor ? i : k],
                                     before->bodies[is_sensor ? k : i]));
        }
    }
}

static carom_move_def draw_move_def(monkey *m) {
    int form = draw_below(m, 12);
    if (m->traced) {
        print_error("  move form %d\n", form);
    }
    return (carom_move_def){.dry_run = form == 8,
                            .stop = form == 9,
                            .axis_separated = form == 10,
                            .sub_step = form == 11 ? draw_number(m, 1, 8) : 0};
}

// A move may ask for a million pieces, which is only slow.
static bool is_slow(const carom_move_def *def, double length) {
    return def->sub_step > 0 && length > 64 * def->sub_step;
}

static void note_move(monkey *m, const census *before, carom_body body, const carom_move_def *def,
                      const carom_move *move) {
    if (!answered_with(m, move->status)) {
        return;
    }
    note_vec(m, move->moved);
    for (size_t i = 0; i < move->hit_count; i++) {
        note_hit(m, &move->hits[i]);
    }
    for (size_t i = 0; i < move->path_count; i++) {
        note_vec(m, move->path[i]);
        if (m->traced) {
            print_error("  by (%.17g, %.17g), stuck %d\n", move->path[i].x, move->path[i].y,
                        move->stuck);
        }
    }
    if (!m->checked) {
        return;
    }
    size_t mover = place_in(before, body);
    check_path(before, mover, move);
    carom_vec moved =
        crm_sub(carom_body_shape(m->world, body).origin, before->shapes[mover].origin);
    REQUIRE(crm_length(crm_sub(moved, def->dry_run ? vec(0, 0) : move->moved)) < CAROM_SLOP / 8);
    carom_vec from = {0, 0};
    for (size_t i = 0; i < move->path_count && !def->dry_run; from = move->path[i++]) {
        check_sensed(m, before, mover, from, crm_sub(move->path[i], from));
    }
}

static void move_body(monkey *m) {
    carom_body body = draw_body(m);
    carom_vec delta = draw_delta(m);
    carom_move_def def = draw_move_def(m);
    def.sub_step = is_slow(&def, crm_length(delta)) ? 0 : def.sub_step;
    census *before = take_census(m);
    carom_move move = carom_body_move_with(draw_world(m), body, delta, &def);
    REQUIRE(!def.dry_run || carom_world_checksum(m->world) == m->checksum);
    note_move(m, before, body, &def, &move);
    release_census(before);
}

static carom_body draw_character(monkey *m) {
    carom_body body = draw_body(m);
    for (int i = 0; i < 3 && !carom_body_is_character(m->world, body); i++) {
        body = draw_body(m);
    }
    carom_clear_error();
    return body;
}

static void move_and_slide(monkey *m) {
    carom_body body = draw_character(m);
    double seconds = draw_seconds(m);
    carom_vec acceleration = draw_one_in(m, 2) ? crm_scale(draw_delta(m), 16) : vec(0, 900);
    carom_move_def def = draw_move_def(m);
    double speed =
        crm_length(carom_body_velocity(m->world, body)) + crm_length(acceleration) * seconds;
    def.sub_step = is_slow(&def, speed * seconds) ? 0 : def.sub_step;
    carom_clear_error();
    census *before = take_census(m);
    carom_move move =
        carom_character_move_and_slide(draw_world(m), body, seconds, acceleration, &def);
    note_move(m, before, body, &def, &move);
    release_census(before);
}

static void ask_stance(monkey *m) {
    carom_body body = draw_character(m);
    carom_stance stance = carom_character_stance(draw_world(m), body);
    if (answered_with(m, stance.status)) {
        note(m, stance.floor);
        note(m, stance.wall);
        note_vec(m, stance.floor_normal);
        note_vec(m, stance.floor_velocity);
        note_vec(m, stance.wall_normal);
        note_number(m, stance.air_time);
    }
}

static void probe(monkey *m) {
    carom_body body = draw_character(m);
    carom_probe kind = (carom_probe)draw_whole(m, CAROM_PROBE_FOOT, CAROM_PROBE_LEDGE_RIGHT);
    carom_hit hit = carom_character_probe(m->world, body, kind, draw_number(m, 0, 16));
    answered_with(m, hit.status);
    note_hit(m, &hit);
}

static void drop_through(monkey *m) {
    note(m, carom_character_drop_through(m->world, draw_character(m)));
    answered(m);
}

static bool is_crushed(const carom_push *push, carom_body body) {
    for (size_t i = 0; push && i < push->crushed_count; i++) {
        if (push->crushed[i].body == body) {
            return true;
        }
    }
    return false;
}

// A crush may leave it no whole position that is free, and it then stands in its neighbours.
static bool is_crushed_on_pixels(const monkey *m, const carom_push *push, carom_body body) {
    return is_crushed(push, body) && carom_body_is_character(m->world, body) &&
           carom_character_get_def(m->world, body).whole_pixels;
}

// Two movers may each be passing through a one-way part of the other.
static bool solid_parts_overlap(carom_shape a, carom_shape b) {
    carom_part parts[2 * MOST_PARTS];
    size_t count = carom_shape_parts(a, EVERYWHERE, parts, COUNT(parts));
    bool found = false;
    for (size_t i = 0; i < count && i < COUNT(parts) && !found; i++) {
        found = crm_is_zero(parts[i].one_way) && surely_overlap(parts[i].shape, b, false);
    }
    return found && !has_flat_box(a);
}

// After a call that moves many, no two that were clear of each other overlap. Only a `pushed` solid
// may end in others: in those that it left standing, and those that it crushed.
static void check_still_clear(const monkey *m, const census *before, carom_body pushed,
                              const carom_push *push) {
    census *after = take_census(m);
    for (size_t i = 0; i < after->count && m->checked; i++) {
        if (after->bodies[i] == pushed ||
            crm_is_zero(crm_sub(after->shapes[i].origin, before->shapes[i].origin))) {
            continue;
        }
        for (size_t k = 0; k < after->count; k++) {
            if (census_near(after, i, k) && blocks(before, i, k) && blocks(before, k, i) &&
                !(after->bodies[k] == pushed && is_crushed(push, after->bodies[i])) &&
                !is_crushed_on_pixels(m, push, after->bodies[i]) &&
                !is_crushed_on_pixels(m, push, after->bodies[k]) &&
                solid_parts_overlap(after->shapes[i], after->shapes[k])) {
                if (m->traced) {
                    print_error("  %u is in %u\n", carom_body_index(after->bodies[i]),
                                carom_body_index(after->bodies[k]));
                }
                REQUIRE_OF(after->shapes[i], after->shapes[k],
                           !surely_clear(before->shapes[i], before->shapes[k], false));
            }
        }
    }
    release_census(after);
}

static void push_body(monkey *m) {
    carom_body body = draw_body(m);
    carom_vec delta = draw_delta(m);
    double seconds = draw_seconds(m);
    census *before = take_census(m);
    carom_push push = carom_body_push(draw_world(m), body, delta, seconds);
    if (answered_with(m, push.status)) {
        for (size_t i = 0; i < push.hit_count; i++) {
            note_hit(m, &push.hits[i].hit);
        }
        for (size_t i = 0; i < push.crushed_count; i++) {
            note(m, push.crushed[i].body);
            note_number(m, push.crushed[i].depth);
            note_normal(m, push.crushed[i].normal);
        }
        check_still_clear(m, before, body, &push);
    }
    release_census(before);
}

// A bullet without a pull goes straight, so all its path is known.
static void check_bullets(const monkey *m, const census *before) {
    for (size_t i = 0; i < before->count && m->checked; i++) {
        carom_shape start = before->shapes[i];
        carom_vec moved =
            crm_sub(carom_body_shape(m->world, before->bodies[i]).origin, start.origin);
        if (crm_is_zero(moved) || before->defs[i].on_hit != CAROM_STOP ||
            !crm_is_zero(before->defs[i].acceleration)) {
            continue;
        }
        check_sensed(m, before, i, vec(0, 0), moved);
        for (size_t k = 0; k < before->count; k++) {
            if (blocks(before, i, k) && is_wall(&before->defs[k]) &&
                surely_clear(start, before->shapes[k], false)) {
                REQUIRE_OF(start, before->shapes[k],
                           reference_path_gap(start, moved, 1, before->shapes[k], false) >=
                               TOO_DEEP);
            }
        }
    }
}

static void step_world(monkey *m) {
    double seconds = draw_seconds(m);
    seconds = m->crowded && seconds > 0.25 ? 0.25 : seconds; // longer is only slow
    census *before = take_census(m);
    carom_step step = carom_world_step(draw_world(m), seconds);
    REQUIRE(step.time == (step.status ? 0 : seconds));
    if (answered_with(m, step.status)) {
        for (size_t i = 0; i < step.hit_count; i++) {
            const carom_step_hit *hit = &step.hits[i];
            REQUIRE(hit->time >= (i ? hit[-1].time : 0) && hit->time <= seconds);
            note_hit(m, &(carom_hit){hit->b, hit->time, hit->point, hit->normal, hit->cell,
                                     hit->part, true, hit->inside, CAROM_OK});
            note_number(m, hit->speed);
        }
        check_still_clear(m, before, 0, NULL);
        check_bullets(m, before);
    }
    release_census(before);
}

static void set_pace(monkey *m) {
    carom_body body = draw_body(m);
    carom_vec speed = draw_delta(m);
    answered_if(m, carom_body_set_pace(draw_world(m), body, speed));
}

static void pace_world(monkey *m) {
    double seconds = draw_seconds(m);
    census *before = take_census(m);
    double pixels = 0;
    for (size_t i = 0; i < before->count; i++) {
        pixels += seconds * crm_length(carom_body_pace(m->world, before->bodies[i]));
    }
    // Between the two it is only slow.
    bool quick = !(pixels > 200 && pixels <= CAROM_MAX_PACE_PIXELS);
    carom_pace pace = carom_world_pace(draw_world(m), quick ? seconds : 0);
    if (answered_with(m, pace.status)) {
        for (size_t i = 0; i < pace.hit_count; i++) {
            note_hit(m, &pace.hits[i].hit);
        }
        check_still_clear(m, before, 0, NULL);
    }
    release_census(before);
}

const monkey_turn MOTION_TURNS[] = {
    CHANGE(move_body),      CHANGE(move_body),      CHANGE(move_body),
    CHANGE(move_and_slide), CHANGE(move_and_slide), QUESTION(ask_stance),
    QUESTION(probe),        CHANGE(drop_through),   CHANGE(push_body),
    CHANGE(push_body),      CHANGE(step_world),     CHANGE(step_world),
    CHANGE(set_pace),       CHANGE(pace_world),     {0},
};
