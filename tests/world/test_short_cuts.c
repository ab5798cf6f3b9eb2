// What a world decides from its index alone, or without the rules for masses, is what the long way
// gives. The boxes stand on a grid, give or take a few slops or steps of a float.
#include "support/testing.h"
#include "world/filter.h"

#include "index/layouts.h"

enum {
    CROWD = 400,
    CELLS = 40, // across the field
};

typedef struct field {
    rng random;
    double shift;
    carom_world *world;
    carom_body bodies[CROWD];
} field;

static double near_grid(field *f, int low, int high) {
    static const double nudges[] = {0, 0, CAROM_SLOP / 2, CAROM_SLOP, 2e-5, 0.4, 3};
    double nudge = nudges[random_int(&f->random, 0, COUNT(nudges) - 1)];
    return 16 * random_int(&f->random, low, high) + nudge * random_int(&f->random, -2, 2);
}

static carom_vec some_place(field *f) {
    double x = f->shift + near_grid(f, 0, CELLS);
    return vec(x, near_grid(f, 0, CELLS) - f->shift);
}

// One in `rarity` is no plain box, or is an empty one.
static carom_shape some_shape(field *f, int rarity, int most_cells) {
    carom_vec at = some_place(f);
    double width = near_grid(f, 1, most_cells);
    carom_shape box = carom_box(at.x, at.y, width, near_grid(f, 1, most_cells));
    carom_vec end = crm_add_scaled(at, crm_sub(some_place(f), at), most_cells / 20.0);
    const carom_shape others[] = {carom_segment(at, end),
                                  carom_capsule(at, end, 2),
                                  carom_shape_rotated(carom_box(at.x, at.y, 2, width), 130),
                                  carom_shape_rotated(carom_box(at.x, at.y, width, 0), 40),
                                  carom_box(at.x, at.y, width, 0),
                                  carom_circle(at.x, at.y, width),
                                  carom_point(at.x, at.y),
                                  carom_rounded_box(at.x, at.y, width, width, 4),
                                  carom_shape_rotated(box, 30)};
    int choice = random_int(&f->random, 0, rarity * (int)COUNT(others) - 1);
    return choice < (int)COUNT(others) ? others[choice] : box;
}

static carom_body some_body(field *f) {
    return f->bodies[random_int(&f->random, 0, CROWD - 1)];
}

// Changes that give a body its stamp, take it away, or make it another.
static void change_field(field *f) {
    for (int i = 0; i < 10; i++) {
        carom_body *body = &f->bodies[random_int(&f->random, 0, CROWD - 1)];
        carom_body old = *body;
        carom_vec place = some_place(f);
        assert_true(carom_body_remove(f->world, old));
        assert_false(carom_bodies_set_anchors(f->world, &old, 1, CAROM_CENTER, &place));
        *body = carom_world_add(f->world, some_shape(f, 40, 2), NULL);
        assert_false(carom_bodies_set_anchors(f->world, &old, 1, CAROM_CENTER, &place));
        assert_error(CAROM_ERROR_STALE_BODY, "bodies[0]");
        assert_true(carom_bodies_set_anchors(f->world, body, 1, CAROM_TOP_LEFT, &place));
        carom_shape shape = some_shape(f, 10, 2);
        assert_true(carom_body_set_shape(f->world, some_body(f), shape));
    }
    carom_body shy = some_body(f);
    carom_body met = 0;
    carom_world_overlapping(f->world, carom_body_shape(f->world, shy), NULL, &met, 1);
    assert_true(carom_body_set_def(f->world, shy, &(carom_body_def){.ignore = met}));
    assert_true(carom_body_set_def(f->world, some_body(f), &(carom_body_def){.sensor = true}));
}

static void for_each_field(void (*check)(field *f)) {
    static const double shifts[] = {-300, 5000, 4e6};
    FOR_EACH_SIMD(simd) {
        for (size_t i = 0; i < COUNT(shifts); i++) {
            field f = {{(uint64_t)(i + 4 * simd) << 32},
                       shifts[i],
                       carom_world_new(&(carom_world_def){.simd = simd}),
                       {0}};
            for (int body = 0; body < CROWD; body++) {
                f.bodies[body] = carom_world_add(f.world, some_shape(&f, 40, 2), NULL);
            }
            for (int round = 0; round < 3 * EFFORT; round++) {
                change_field(&f);
                carom_snapshot *saved = carom_world_snapshot(f.world);
                change_field(&f);
                assert_true(round % 2 || carom_world_restore(f.world, saved));
                carom_snapshot_free(saved);
                assert_int_equal(carom_world_bodies(f.world, f.bodies, CROWD), CROWD);
                check(&f);
            }
            carom_world_free(f.world);
        }
    }
}

static carom_filter some_filter(field *f) {
    carom_body ignore = some_body(f);
    return (carom_filter){.ignore = ignore,
                          .sensors = (carom_sensor_choice)random_int(&f->random, 1, 2)};
}

static void check_overlapping(field *f) {
    for (int i = 0; i < 60; i++) {
        carom_shape probe = some_shape(f, 2, i % 3 ? 3 : 20);
        carom_filter filter = some_filter(f);
        bool by_point = i % 5 == 0;
        carom_body found[CROWD];
        size_t count = by_point ? carom_world_at(f->world, probe.origin, &filter, found, CROWD)
                                : carom_world_overlapping(f->world, probe, &filter, found, CROWD);
        size_t next = 0;
        for (int j = 0; j < CROWD; j++) {
            carom_body body = f->bodies[j];
            carom_shape shape = carom_body_shape(f->world, body);
            if ((by_point ? carom_contains(shape, probe.origin) : carom_overlaps(probe, shape)) &&
                body != filter.ignore &&
                (filter.sensors == CAROM_SENSORS_INCLUDE ||
                 !carom_body_get_def(f->world, body).sensor)) {
                assert_true(next < count && found[next++] == body);
            }
        }
        assert_int_equal(next, count);
    }
}

TEST(boxes_found_from_the_index_are_those_that_overlap) {
    for_each_field(check_overlapping);
}

static void check_pairs(field *f) {
    const crm_body *bodies = f->world->bodies.items;
    carom_pairs pairs = carom_world_pairs(f->world);
    size_t next = 0;
    for (int a = 0; a < CROWD; a++) {
        for (int b = a + 1; b < CROWD; b++) {
            if (crm_overlaps(&bodies[a].shape, &bodies[b].shape) &&
                bodies[a].ignore != f->bodies[b] && bodies[b].ignore != f->bodies[a]) {
                assert_true(next < pairs.count && pairs.items[next].a == f->bodies[a]);
                assert_int_equal(pairs.items[next++].b, f->bodies[b]);
            }
        }
    }
    assert_int_equal(next, pairs.count);
}

TEST(boxes_paired_from_the_index_are_those_that_overlap) {
    for_each_field(check_pairs);
}

static void check_casts(field *f) {
    for (int i = 0; i < 300; i++) {
        carom_shape mover = some_shape(f, 2, 1);
        carom_vec start = mover.origin;
        double across = near_grid(f, -6, 6);
        carom_vec end = crm_add(start, vec(across, i % 3 ? near_grid(f, -6, 6) : 0));
        carom_vec delta = crm_sub(end, start);
        carom_filter filter = some_filter(f);
        mover = i % 2 ? mover : carom_point(start.x, start.y);
        carom_hit hit = i % 2 ? carom_world_sweep(f->world, mover, delta, &filter)
                              : carom_world_raycast(f->world, start, end, &filter);
        crm_world_solids view;
        assert_true(crm_select_by_filter(f->world, &filter, CAROM_SENSORS_SKIP, &view.selection) &&
                    crm_open_world_solids(f->world, &view));
        carom_hit due = crm_sweep(&mover, delta, &view.solids, false);
        assert_int_equal(hit.body, due.body);
        assert_true(hit.hit == due.hit && hit.inside == due.inside);
        assert_exact(hit.time, due.time);
        assert_vec_exact(hit.point, due.point);
        assert_vec_exact(hit.normal, due.normal);
        assert_true(i % 2 || carom_world_raycast_any(f->world, start, end, &filter) == due.hit);
    }
}

TEST(a_plain_cast_gives_the_hit_of_a_full_sweep) {
    for_each_field(check_casts);
}

static void check_teleports(field *f) {
    carom_anchor anchor = (carom_anchor)random_int(&f->random, 0, CAROM_BOTTOM_RIGHT);
    carom_vec places[CROWD];
    carom_shape due[CROWD];
    for (int i = 0; i < CROWD; i++) {
        places[i] = some_place(f);
        due[i] = carom_shape_placed(some_shape(f, 2, 2), CAROM_CENTER, vec(0, 0));
        assert_true(carom_body_set_shape(f->world, f->bodies[i], due[i]));
        due[i] = carom_shape_placed(due[i], anchor, places[i]);
    }
    assert_true(carom_bodies_set_anchors(f->world, f->bodies, CROWD, anchor, places));
    for (int i = 0; i < CROWD; i++) {
        crm_rect rect = crm_rect_around(crm_shape_extent(&due[i]));
        assert_vec_exact(carom_body_shape(f->world, f->bodies[i]).origin, due[i].origin);
        assert_memory_equal(&f->world->broad->store.rects[i], &rect, sizeof rect);
    }
}

TEST(a_bulk_teleport_places_each_body_as_its_shape_is_placed) {
    for_each_field(check_teleports);
}

TEST(a_pile_of_points_is_compared_only_with_what_has_a_size) {
    carom_world *world = carom_world_new(NULL);
    carom_body last = 0;
    for (int i = 0; i < 5000; i++) {
        last = carom_world_add(world, carom_point(3, 4), NULL);
    }
    carom_snapshot *points = carom_world_snapshot(world);
    assert_true(carom_body_set_shape(world, last, carom_circle(3, 4, 1)));
    carom_snapshot *circle = carom_world_snapshot(world);
    assert_int_equal(carom_world_pairs(world).count, 4999);
    assert_true(carom_world_restore(world, points));
    assert_int_equal(carom_world_pairs(world).count, 0);
    assert_true(carom_world_restore(world, circle));
    assert_int_equal(carom_world_pairs(world).count, 4999);
    assert_in_range(world->broad->rows.tests, 1, 40 * 5000);
    carom_snapshot_free(points);
    carom_snapshot_free(circle);
    carom_world_free(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boxes_found_from_the_index_are_those_that_overlap),
        cmocka_unit_test(boxes_paired_from_the_index_are_those_that_overlap),
        cmocka_unit_test(a_plain_cast_gives_the_hit_of_a_full_sweep),
        cmocka_unit_test(a_bulk_teleport_places_each_body_as_its_shape_is_placed),
        cmocka_unit_test(a_pile_of_points_is_compared_only_with_what_has_a_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
