// Holds motion against the reference. No body may end in, or cross, a solid that it was clear of.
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
            REQUIRE_OF(end, solid,
                       !end.kind ||
                           reference_gap(end, solid, false, 0) >=
                               crm_min(reference_gap(start, solid, false, 0), 0) + TOO_DEEP);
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

void check_move(const monkey *m, const census *before, carom_body body, const carom_move_def *def,
                const carom_move *move) {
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

// As began_inside, for calls that do not say.
static bool lies_on_seam(carom_shape a, carom_shape b) {
    return reference_gap(a, b, false, 1) <= CAROM_SLOP &&
           carom_sweep(a, vec(0, 0), b, vec(0, 0)).inside;
}

void check_still_clear(const monkey *m, const census *before, carom_body pushed,
                       const carom_push *push) {
    census *after = take_census(m);
    for (size_t i = 0; i < after->count && m->rules.checked; i++) {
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
                           !surely_clear(before->shapes[i], before->shapes[k], false) ||
                               lies_on_seam(before->shapes[i], before->shapes[k]));
            }
        }
    }
    release_census(after);
}

void check_bullets(const monkey *m, const census *before) {
    for (size_t i = 0; i < before->count && m->rules.checked; i++) {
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
