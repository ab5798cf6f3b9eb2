// Scenes that collision libraries are known to get wrong. Each runs mirrored, shifted to negative
// and far coordinates, and with its bodies added in both orders.
#include "support/allocator.h"
#include "support/testing.h"

typedef struct staging {
    carom_vec mirror, shift;
    bool reversed;
    carom_world *world;
    carom_body bodies[8]; // in the order that the scene lists them
} staging;

#define STAGINGS 24

static carom_vec direction(const staging *stage, double x, double y) {
    return vec(x * stage->mirror.x, y * stage->mirror.y);
}

static carom_vec at(const staging *stage, double x, double y) {
    return vec(x * stage->mirror.x + stage->shift.x, y * stage->mirror.y + stage->shift.y);
}

static carom_shape box(const staging *stage, double x, double y, double width, double height) {
    return carom_shape_placed(carom_box(0, 0, width, height), CAROM_CENTER,
                              at(stage, x + width / 2, y + height / 2));
}

static carom_shape circle(const staging *stage, double x, double y, double radius) {
    return carom_circle(at(stage, x, y).x, at(stage, x, y).y, radius);
}

static void add(staging *stage, const carom_shape *shapes, size_t count,
                const carom_body_def *def) {
    for (size_t step = 0; step < count; step++) {
        size_t i = stage->reversed ? count - 1 - step : step;
        stage->bodies[i] = carom_world_add(stage->world, shapes[i], def);
        assert_true(stage->bodies[i]);
    }
}

static void run_stagings(void (*scene)(staging *)) {
    const carom_vec shifts[] = {{0, 0}, {-1000.5, -777.25}, {16000000, -16000000}};
    for (int i = 0; i < STAGINGS; i++) {
        staging stage = {.mirror = {i & 1 ? -1 : 1, i & 2 ? -1 : 1},
                         .shift = shifts[i / 8],
                         .reversed = i & 4,
                         .world = carom_world_new(NULL)};
        scene(&stage);
        assert_int_equal(carom_last_error().status, CAROM_OK);
        carom_world_free(stage.world);
    }
}

#define SCENE(name)                                                                                \
    static void name##_scene(staging *stage);                                                      \
    TEST(name) {                                                                                   \
        run_stagings(name##_scene);                                                                \
    }                                                                                              \
    static void name##_scene(staging *stage)

// Casts one ray in all three ways, checks that they agree, and returns the count of all hits.
static size_t cast(const staging *stage, carom_vec start, carom_vec end, carom_hit hits[8]) {
    carom_hit first = carom_world_raycast(stage->world, start, end, NULL);
    size_t count = carom_world_raycast_all(stage->world, start, end, NULL, hits, 8);
    assert_int_equal(carom_world_raycast_any(stage->world, start, end, NULL), first.hit);
    assert_int_equal(count > 0, first.hit);
    if (first.hit) {
        assert_int_equal(hits[0].body, first.body);
        assert_int_equal(hits[0].inside, first.inside);
        assert_exact(hits[0].time, first.time);
        assert_vec_exact(hits[0].point, first.point);
        assert_vec_exact(hits[0].normal, first.normal);
    } else {
        assert_exact(first.time, 0);
        assert_vec_exact(first.normal, vec(0, 0));
    }
    return count;
}

SCENE(a_query_is_never_stale) {
    add(stage, (carom_shape[]){box(stage, 500, 0, 16, 16), box(stage, 300, 0, 16, 16)}, 2, NULL);
    carom_shape area = box(stage, 0, 0, 64, 64);
    for (int round = 0; round < 3; round++) {
        carom_body found = 0;
        assert_int_equal(carom_world_overlapping(stage->world, area, NULL, &found, 1), 0);
        assert_true(carom_body_set_center(stage->world, stage->bodies[0], at(stage, 32, 32)));
        assert_int_equal(carom_world_overlapping(stage->world, area, NULL, &found, 1), 1);
        assert_int_equal(found, stage->bodies[0]);
        assert_true(carom_body_set_center(stage->world, stage->bodies[0], at(stage, 72, 32)));
    }
}

SCENE(a_body_across_cells_comes_once) {
    add(stage, (carom_shape[]){box(stage, 56, 56, 16, 16), box(stage, 128, 0, 16, 16)}, 2, NULL);
    carom_body found[4];
    carom_shape area = box(stage, 0, 0, 128, 128);
    assert_int_equal(carom_world_overlapping(stage->world, area, NULL, found, 4), 1);
    assert_int_equal(found[0], stage->bodies[0]);
}

SCENE(a_point_query_includes_the_boundary) {
    add(stage, (carom_shape[]){box(stage, 0, 0, 16, 16), box(stage, 16, 16, 16, 16)}, 2, NULL);
    carom_body found[2];
    assert_int_equal(carom_world_at(stage->world, at(stage, 16, 16), NULL, found, 2), 2);
    assert_int_equal(found[0], stage->bodies[stage->reversed]);
    assert_int_equal(carom_world_at(stage->world, at(stage, 16.001, 15), NULL, found, 2), 0);
}

SCENE(the_nearest_of_two_equals_is_the_first_added) {
    add(stage, (carom_shape[]){box(stage, 0, 0, 16, 16), circle(stage, 40, 8, 8)}, 2, NULL);
    carom_nearest nearest = carom_world_nearest(stage->world, at(stage, 24, 8), NULL);
    assert_int_equal(nearest.body, stage->bodies[stage->reversed]);
    assert_exact(nearest.distance, 8);
    assert_vec_exact(nearest.point, at(stage, stage->reversed ? 32 : 16, 8));
    assert_exact(carom_world_nearest(stage->world, at(stage, 3, 3), NULL).distance, 0);
    carom_filter none = {.layer = CAROM_SET(0)};
    assert_int_equal(carom_world_nearest(stage->world, at(stage, 3, 3), &none).body, 0);
}

SCENE(a_ray_down_a_seam_hits_both_sides) {
    carom_shape wall[] = {box(stage, 0, 32, 16, 16), box(stage, 16, 32, 16, 16),
                          box(stage, 0, 64, 16, 16), box(stage, 16, 72, 16, 16),
                          box(stage, 0, 8, 16, 16)};
    add(stage, wall, COUNT(wall), NULL);
    carom_hit hits[8];
    assert_int_equal(cast(stage, at(stage, 16, 0), at(stage, 16, 128), hits), 4);
    for (size_t i = 0; i < 2; i++) {
        assert_int_equal(hits[i].body, stage->bodies[i ^ stage->reversed]);
        assert_exact(hits[i].time, 0.25);
        assert_vec_exact(hits[i].point, at(stage, 16, 32));
        assert_vec_exact(hits[i].normal, direction(stage, 0, -1));
        assert_vec_exact(hits[i + 2].point, at(stage, 16, 72));
    }
}

SCENE(a_ray_from_inside_says_so) {
    add(stage, (carom_shape[]){circle(stage, 50, 50, 20), box(stage, 30, 30, 40, 40)}, 2, NULL);
    carom_hit hits[8];
    assert_int_equal(cast(stage, at(stage, 50, 50), at(stage, 200, 60), hits), 2);
    for (size_t i = 0; i < 2; i++) {
        assert_int_equal(hits[i].body, stage->bodies[i ^ stage->reversed]);
        assert_true(hits[i].inside);
        assert_exact(hits[i].time, 0);
    }
}

SCENE(a_ray_of_no_length_hits_only_what_holds_it) {
    add(stage, (carom_shape[]){circle(stage, 50, 50, 20), box(stage, 30, 50, 40, 40)}, 2, NULL);
    carom_hit hits[8];
    assert_int_equal(cast(stage, at(stage, 50, 50), at(stage, 50, 50), hits), 1);
    assert_int_equal(hits[0].body, stage->bodies[0]);
}

SCENE(a_long_thin_mover_is_pinched_between_solids_that_do_not_touch) {
    carom_shape walls[] = {box(stage, 8, 32, 16, 4), box(stage, 0, 64, 16, 8),
                           box(stage, 16, 80, 16, 8)};
    add(stage, walls, 3, NULL);
    carom_shape needle = carom_segment(at(stage, 16, -24), at(stage, 16, 0));
    carom_hit hits[8];
    assert_int_equal(
        carom_world_sweep_all(stage->world, needle, direction(stage, 0, 128), NULL, hits, 8), 3);
    assert_exact(hits[1].time, 80.0 / 128);
    assert_exact(hits[2].time, 80.0 / 128);
}

SCENE(a_ray_in_line_with_an_edge_misses) {
    add(stage, (carom_shape[]){box(stage, 100, 0, 20, 20), box(stage, 120, 0, 20, 20)}, 2, NULL);
    carom_hit hits[8];
    assert_int_equal(cast(stage, at(stage, 0, 0), at(stage, 16, 0), hits), 0);
    assert_int_equal(cast(stage, at(stage, 0, 0), at(stage, 200, 0), hits), 0);
    assert_int_equal(cast(stage, at(stage, 0, 1), at(stage, 100, 1), hits), 1);
    assert_exact(hits[0].time, 1);
}

SCENE(a_ray_hits_thin_things) {
    carom_shape thin[] = {box(stage, 10, 0, 0, 20),
                          carom_segment(at(stage, 20, 0), at(stage, 20, 20))};
    add(stage, thin, 2, NULL);
    carom_hit hits[8];
    assert_int_equal(cast(stage, at(stage, 0, 5), at(stage, 40, 5), hits), 2);
    assert_near(hits[0].time, 0.25, 1e-5);
    assert_near(hits[1].time, 0.5, 1e-5);
}

SCENE(one_ways_stop_rays_from_their_open_side_alone) {
    carom_shape ledges[] = {box(stage, 0, 32, 64, 8), box(stage, 0, 64, 64, 8)};
    add(stage, ledges, 2, &(carom_body_def){.one_way = direction(stage, 0, -3)});
    carom_hit hits[8];
    assert_int_equal(cast(stage, at(stage, 8, 0), at(stage, 8, 128), hits), 2);
    assert_int_equal(hits[0].body, stage->bodies[0]);
    assert_int_equal(cast(stage, at(stage, 8, 128), at(stage, 8, 0), hits), 0);
    assert_int_equal(cast(stage, at(stage, -8, 36), at(stage, 128, 36), hits), 0);
    assert_int_equal(cast(stage, at(stage, 8, 36), at(stage, 8, 128), hits), 1);
    assert_int_equal(hits[0].body, stage->bodies[1]);
}

SCENE(a_one_way_flush_with_one_that_holds_the_mover_is_no_hit) {
    carom_shape ledges[] = {box(stage, 0, 32, 64, 8), box(stage, 0, 40, 64, 8),
                            box(stage, 0, 64, 64, 8)};
    add(stage, ledges, 3, &(carom_body_def){.one_way = direction(stage, 0, -1)});
    carom_shape mover = box(stage, 8, 30, 4, 4);
    carom_vec down = direction(stage, 0, 100);
    carom_hit hits[8];
    assert_int_equal(carom_world_sweep(stage->world, mover, down, NULL).body, stage->bodies[2]);
    assert_int_equal(carom_world_sweep_all(stage->world, mover, down, NULL, hits, 8), 1);
    assert_int_equal(hits[0].body, stage->bodies[2]);
}

SCENE(a_fast_sweep_meets_a_thin_wall) {
    add(stage, (carom_shape[]){box(stage, 0, 500, 100, 1), box(stage, 0, 700, 100, 1)}, 2, NULL);
    carom_hit hit =
        carom_world_sweep(stage->world, circle(stage, 50, 0, 4), direction(stage, 0, 1000), NULL);
    assert_int_equal(hit.body, stage->bodies[0]);
    assert_near(hit.time, 0.496, 1e-12);
    assert_vec_exact(hit.normal, direction(stage, 0, -1));
}

SCENE(filters_choose_layers_sensors_and_one_body_to_ignore) {
    carom_world *world = stage->world;
    carom_shape shape = box(stage, 10, 0, 10, 10);
    carom_body sensor = carom_world_add(world, shape, &(carom_body_def){.sensor = true});
    carom_body wall = carom_world_add(world, shape, &(carom_body_def){.layer = CAROM_SET(6)});
    carom_vec start = at(stage, 0, 5);
    carom_vec end = at(stage, 15, 5);
    carom_filter with_sensors = {.sensors = CAROM_SENSORS_INCLUDE};
    assert_int_equal(carom_world_raycast(world, start, end, NULL).body, wall);
    assert_int_equal(carom_world_raycast(world, start, end, &with_sensors).body, sensor);
    assert_false(carom_world_raycast_any(world, start, end, &(carom_filter){.ignore = wall}));
    assert_int_equal(carom_world_at(world, end, NULL, NULL, 0), 2);
    carom_filter no_sensors = {.sensors = CAROM_SENSORS_SKIP};
    assert_int_equal(carom_world_nearest(world, start, &no_sensors).body, wall);
    assert_int_equal(carom_world_at(world, end, &(carom_filter){.layer = {12, true}}, NULL, 0), 1);

    // A stale handle ignores nothing, not even the body that took its place.
    assert_true(carom_body_remove(world, wall));
    carom_body heir = carom_world_add(world, shape, NULL);
    assert_int_equal(carom_world_raycast(world, start, end, &(carom_filter){.ignore = wall}).body,
                     heir);
}

TEST(bad_queries_are_errors) {
    carom_world *world = carom_world_new(NULL);
    carom_shape good = carom_box(0, 0, 4, 4);
    carom_world_add(world, good, NULL);
    carom_vec in = {1, 1};
    const carom_vec bad[] = {{NAN, 0}, {INFINITY, 0}, {-2 * CAROM_MAX_NUMBER, 0}};
    for (size_t i = 0; i < COUNT(bad); i++) {
        carom_shape shape = carom_circle(bad[i].x, 0, 1);
        assert_false(carom_world_overlapping(world, shape, NULL, NULL, 0));
        assert_error(CAROM_ERROR_ARGUMENT, "shape");
        assert_false(carom_world_at(world, bad[i], NULL, NULL, 0));
        assert_error(CAROM_ERROR_ARGUMENT, "point.x");
        assert_int_equal(carom_world_nearest(world, bad[i], NULL).status, CAROM_ERROR_ARGUMENT);
        assert_error(CAROM_ERROR_ARGUMENT, "point.x");
        assert_int_equal(carom_world_raycast(world, bad[i], in, NULL).status, CAROM_ERROR_ARGUMENT);
        assert_error(CAROM_ERROR_ARGUMENT, "start.x");
        assert_false(carom_world_raycast_any(world, in, bad[i], NULL));
        assert_error(CAROM_ERROR_ARGUMENT, "end.x");
        assert_false(carom_world_raycast_all(world, in, bad[i], NULL, NULL, 0));
        assert_error(CAROM_ERROR_ARGUMENT, "end.x");
        assert_int_equal(carom_world_sweep(world, good, bad[i], NULL).status, CAROM_ERROR_ARGUMENT);
        assert_error(CAROM_ERROR_ARGUMENT, "delta.x");
        assert_false(carom_world_sweep_all(world, shape, in, NULL, NULL, 0));
        assert_error(CAROM_ERROR_ARGUMENT, "shape");
    }
    assert_false(carom_world_overlapping(world, carom_box(2, 2, -1, 1), NULL, NULL, 0));
    assert_error(CAROM_ERROR_ARGUMENT, "negative");
    assert_false(carom_world_at(world, in, &(carom_filter){.sensors = 3}, NULL, 0));
    assert_error(CAROM_ERROR_ARGUMENT, "filter.sensors is 3");
    assert_false(carom_world_at(world, in, NULL, NULL, 1));
    assert_error(CAROM_ERROR_ARGUMENT, "bodies is NULL");
    assert_false(carom_world_raycast_all(world, in, in, NULL, NULL, 1));
    assert_error(CAROM_ERROR_ARGUMENT, "hits is NULL");
    assert_false(carom_world_at(NULL, in, NULL, NULL, 0));
    assert_error(CAROM_ERROR_ARGUMENT, "world is NULL");
    assert_int_equal(carom_world_raycast(NULL, in, in, NULL).status, CAROM_ERROR_ARGUMENT);
    assert_error(CAROM_ERROR_ARGUMENT, "world is NULL");
    assert_false(carom_world_prepare(NULL));
    assert_error(CAROM_ERROR_ARGUMENT, "world is NULL");
    carom_world_free(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_query_is_never_stale),
        cmocka_unit_test(a_body_across_cells_comes_once),
        cmocka_unit_test(a_point_query_includes_the_boundary),
        cmocka_unit_test(the_nearest_of_two_equals_is_the_first_added),
        cmocka_unit_test(a_ray_down_a_seam_hits_both_sides),
        cmocka_unit_test(a_ray_from_inside_says_so),
        cmocka_unit_test(a_ray_of_no_length_hits_only_what_holds_it),
        cmocka_unit_test(a_long_thin_mover_is_pinched_between_solids_that_do_not_touch),
        cmocka_unit_test(a_ray_in_line_with_an_edge_misses),
        cmocka_unit_test(a_ray_hits_thin_things),
        cmocka_unit_test(one_ways_stop_rays_from_their_open_side_alone),
        cmocka_unit_test(a_one_way_flush_with_one_that_holds_the_mover_is_no_hit),
        cmocka_unit_test(a_fast_sweep_meets_a_thin_wall),
        cmocka_unit_test(filters_choose_layers_sensors_and_one_body_to_ignore),
        cmocka_unit_test(bad_queries_are_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
