// Turns that move bodies.
#include "monkey/monkey.h"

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
    if (m->rules.checked) {
        check_move(m, before, body, def, move);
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
    if (!move.status && !(move.hit_count && move.hits[0].inside) &&
        !carom_body_is_character(m->world, body)) {
        // It never slides against the request, and rests bit for bit.
        REQUIRE(crm_dot(move.moved, crm_unit(delta)) >= -CAROM_SLOP);
        REQUIRE(!crm_is_zero(delta) || crm_is_zero(move.moved));
    }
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
