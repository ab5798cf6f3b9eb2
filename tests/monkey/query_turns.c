// Turns that ask about the world. Each answer must be what brute force gives.
#include "monkey/monkey.h"

static carom_filter draw_filter(monkey *m) {
    carom_filter filter = {0};
    if (draw_one_in(m, 3)) {
        filter.layer.value = (uint32_t)draw_below(m, 4);
        filter.ignore = draw_body(m);
        filter.sensors = (carom_sensor_choice)draw_whole(m, 0, 2);
    }
    return filter;
}

static bool passes(const census *all, size_t i, const carom_filter *filter, bool casting) {
    bool sensors = filter->sensors ? filter->sensors == CAROM_SENSORS_INCLUDE : !casting;
    uint32_t layers = filter->layer.value ? filter->layer.value : CAROM_ALL_LAYERS;
    return (all->defs[i].layer.value & layers) && all->bodies[i] != filter->ignore &&
           (sensors || !all->defs[i].sensor);
}

static void find_bodies(monkey *m) {
    carom_filter filter = draw_filter(m);
    bool by_point = draw_one_in(m, 3);
    carom_vec point = draw_place(m);
    carom_shape shape = draw_shape_at(m, point);
    carom_world *world = draw_world(m);
    carom_body found[MOST_BODIES];
    size_t room = draw_one_in(m, 4) ? 2 : MOST_BODIES;
    size_t count = by_point ? carom_world_at(world, point, &filter, found, room)
                            : carom_world_overlapping(world, shape, &filter, found, room);
    note(m, count);
    if (!answered(m) || !m->rules.checked) {
        return;
    }
    census *all = take_census(m);
    size_t seen = 0;
    for (size_t i = 0; i < all->count; i++) {
        if (passes(all, i, &filter, false) && (by_point ? carom_contains(all->shapes[i], point)
                                                        : carom_overlaps(shape, all->shapes[i]))) {
            REQUIRE(seen < count && (seen >= room || found[seen] == all->bodies[i]));
            seen++;
        }
    }
    REQUIRE(seen == count);
    release_census(all);
}

static void find_nearest(monkey *m) {
    carom_filter filter = draw_filter(m);
    carom_vec point = draw_place(m);
    carom_nearest nearest = carom_world_nearest(draw_world(m), point, &filter);
    note(m, nearest.body);
    note_vec(m, nearest.point);
    if (!answered_with(m, nearest.status) || !m->rules.checked) {
        return;
    }
    census *all = take_census(m);
    carom_nearest expected = {.distance = INFINITY};
    for (size_t i = 0; i < all->count; i++) {
        double distance = carom_distance(carom_point(point.x, point.y), all->shapes[i]).distance;
        if (passes(all, i, &filter, false) && distance < expected.distance) {
            expected = (carom_nearest){.body = all->bodies[i], .distance = distance};
        }
    }
    REQUIRE(nearest.body == expected.body);
    REQUIRE(!nearest.body || nearest.distance == expected.distance);
    release_census(all);
}

static void find_pairs(monkey *m) {
    carom_pairs pairs = carom_world_pairs(draw_world(m));
    note(m, pairs.count);
    if (!answered_with(m, pairs.status) || !m->rules.checked) {
        return;
    }
    census *all = take_census(m);
    size_t seen = 0;
    for (size_t i = 0; i < all->count; i++) {
        for (size_t k = i + 1; k < all->count; k++) {
            if (census_near(all, i, k) && census_meet(all, i, k) &&
                !(all->defs[i].fixed && all->defs[k].fixed) &&
                carom_overlaps(all->shapes[i], all->shapes[k])) {
                REQUIRE(seen < pairs.count && pairs.items[seen].a == all->bodies[i] &&
                        pairs.items[seen++].b == all->bodies[k]);
            }
        }
    }
    REQUIRE(seen == pairs.count);
    release_census(all);
}

// Nothing solid lies before the hit, and the body that it names is there.
static void check_first_hit(const monkey *m, carom_shape shape, carom_vec delta,
                            const carom_filter *filter, const carom_hit *hit) {
    census *all = take_census(m);
    for (size_t i = 0; i < all->count; i++) {
        carom_shape other = all->shapes[i];
        if (hit->body == all->bodies[i]) {
            carom_shape arrived = shifted(shape, delta, hit->time);
            REQUIRE(passes(all, i, filter, true));
            REQUIRE(!arrived.kind || reference_gap(arrived, other, true, 1) <= 2 * CAROM_SLOP);
        }
        if (!hit->inside && passes(all, i, filter, true) && crm_is_zero(all->defs[i].one_way)) {
            REQUIRE(!surely_overlap(shape, other, false));
            REQUIRE(!surely_clear(shape, other, false) ||
                    reference_path_gap(shape, delta, hit->hit ? hit->time : 1, other, false) >=
                        TOO_DEEP);
        }
    }
    release_census(all);
}

static void cast_ray(monkey *m) {
    carom_filter filter = draw_filter(m);
    carom_vec start = draw_place(m);
    carom_vec end = crm_add(start, draw_delta(m));
    carom_hit hit = carom_world_raycast(draw_world(m), start, end, &filter);
    note_hit(m, &hit);
    if (answered_with(m, hit.status) && m->rules.checked) {
        REQUIRE(carom_world_raycast_any(m->world, start, end, &filter) == hit.hit);
        REQUIRE((carom_world_raycast_all(m->world, start, end, &filter, NULL, 0) > 0) == hit.hit);
        check_first_hit(m, carom_point(start.x, start.y), crm_sub(end, start), &filter, &hit);
    }
}

static void cast_shape(monkey *m) {
    carom_filter filter = draw_filter(m);
    carom_shape shape = draw_shape(m);
    carom_vec delta = draw_delta(m);
    carom_hit hit = carom_world_sweep(draw_world(m), shape, delta, &filter);
    note_hit(m, &hit);
    if (answered_with(m, hit.status) && m->rules.checked) {
        check_first_hit(m, shape, delta, &filter, &hit);
    }
}

// Each solid that the path goes into is among the hits, no later than it was entered.
static void check_all_hits(const monkey *m, carom_shape shape, carom_vec delta,
                           const carom_filter *filter, const carom_hit *hits, size_t count) {
    census *all = take_census(m);
    for (size_t i = 0; i < all->count; i++) {
        carom_hit own = {.time = 1};
        for (size_t k = 0; k < count; k++) {
            REQUIRE(hits[k].body != all->bodies[i] || (!own.hit && passes(all, i, filter, true)));
            own = hits[k].body == all->bodies[i] ? hits[k] : own;
        }
        carom_shape other = all->shapes[i];
        if (!own.inside && passes(all, i, filter, true) && crm_is_zero(all->defs[i].one_way)) {
            REQUIRE_OF(shape, other,
                       reference_path_gap(shape, delta, own.time, other, false) >= TOO_DEEP ||
                           !surely_clear(shape, other, false));
        }
    }
    release_census(all);
}

static void cast_through(monkey *m) {
    carom_filter filter = draw_filter(m);
    carom_shape shape = draw_shape(m);
    carom_vec delta = draw_delta(m);
    carom_hit hits[MOST_BODIES];
    size_t count = carom_world_sweep_all(draw_world(m), shape, delta, &filter, hits, COUNT(hits));
    for (size_t i = 0; answered(m) && i < count; i++) {
        note_hit(m, &hits[i]);
        REQUIRE(hits[i].hit && hits[i].time <= 1 && (i == 0 || hits[i - 1].time <= hits[i].time));
    }
    if (answered(m) && m->rules.checked) {
        check_all_hits(m, shape, delta, &filter, hits, count);
    }
}

static void prepare_world(monkey *m) {
    answered_if(m, carom_world_prepare(draw_world(m)));
}

static void see_points(void *user, const carom_vec *points, size_t count,
                       const carom_style *style) {
    const carom_canvas *canvas = user;
    carom_bounds screen = {vec(0, 0), canvas->camera.screen_size};
    screen = crm_bounds_grown(screen, CAROM_DRAW_MARGIN + 1);
    REQUIRE(count >= 2 && style->role < CAROM_ROLE_COUNT);
    for (size_t i = 0; i < count; i++) {
        REQUIRE(crm_bounds_touch(screen, (carom_bounds){points[i], points[i]}));
    }
}

static void draw_all(monkey *m) {
    carom_canvas canvas = {
        .polygon = see_points, .line = see_points, .user = &canvas, .allocator = m->allocator};
    canvas.camera.center = draw_place(m);
    canvas.camera.screen_size = draw_vec(m, 8, 100);
    canvas.camera.zoom = draw_number(m, 0, 4);
    carom_draw_def def = {.contacts = true, .cells = draw_one_in(m, 2)};
    int form = draw_below(m, 4);
    if (form == 0) {
        carom_shape shape = draw_shape(m);
        answered_if(m, carom_draw_shape(&canvas, shape, (carom_role)draw_whole(m, 0, 4)));
    } else if (form == 1) {
        carom_trail trail = carom_body_trail(m->world, draw_body(m));
        carom_clear_error();
        answered_if(m, carom_draw_trail(&canvas, trail.points, trail.point_count) &&
                           carom_draw_hits(&canvas, trail.hits, trail.hit_count));
    } else {
        answered_if(m, carom_draw_world(&canvas, draw_world(m), &def));
    }
}

const monkey_turn QUERY_TURNS[] = {
    QUESTION(find_bodies),   QUESTION(find_nearest), QUESTION(find_pairs),
    QUESTION(cast_ray),      QUESTION(cast_shape),   QUESTION(cast_through),
    QUESTION(prepare_world), QUESTION(draw_all),     {0},
};
