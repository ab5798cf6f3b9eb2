// Bodies: handles, options, teleports, shared data, bulk calls and bad input.
#include "base/digest.h"
#include "support/allocator.h"
#include "support/testing.h"
#include "world/world.h"

static carom_shape small_map(carom_allocator allocator) {
    return carom_tiles_new(&(carom_tiles_def){.columns = 3,
                                              .rows = 2,
                                              .tile_size = {16, 16},
                                              .cells = (carom_tile[]){0, 0, 1, 1, 1, 1},
                                              .allocator = allocator});
}

// Everything that can be read of a world, as one number.
static uint64_t world_digest(carom_world *world) {
    carom_body bodies[128];
    size_t count = carom_world_bodies(world, bodies, COUNT(bodies));
    assert_true(count <= COUNT(bodies));
    uint64_t digest = count;
    for (size_t i = 0; i < count; i++) {
        carom_shape shape = carom_body_shape(world, bodies[i]);
        carom_body_def def = carom_body_get_def(world, bodies[i]);
        digest = crm_digest_shape(crm_digest(digest, bodies[i]), &shape);
        digest = crm_digest(crm_digest(digest, def.layer.value), def.hits.value);
        digest = crm_digest(crm_digest(digest, def.ignore), def.sensor + 2U * def.fixed);
        digest = crm_digest(crm_digest_vec(digest, def.one_way), (uintptr_t)def.user);
    }
    return digest;
}

TEST(defaults_are_filled_in_and_a_set_zero_stays_zero) {
    carom_world *world = carom_world_new(NULL);
    carom_body plain = carom_world_add(world, carom_box(0, 0, 4, 4), NULL);
    carom_body_def def = carom_body_get_def(world, plain);
    assert_int_equal(def.layer.value, CAROM_DEFAULT_LAYER);
    assert_int_equal(def.hits.value, CAROM_ALL_LAYERS);
    assert_false(def.sensor || def.fixed || def.user || def.ignore);

    def.hits.value = 0;
    def.user = &def;
    def.sensor = true;
    def.one_way = vec(0, -1e-300);
    assert_true(carom_body_set_def(world, plain, &def));
    carom_body_def back = carom_body_get_def(world, plain);
    assert_int_equal(back.hits.value, 0);
    assert_true(back.sensor);
    assert_vec_exact(back.one_way, vec(0, -1));
    assert_ptr_equal(carom_body_user(world, plain), &def);

    assert_true(carom_body_set_def(world, plain, NULL));
    assert_false(carom_body_get_def(world, plain).sensor);
    assert_vec_exact(carom_body_get_def(world, plain).one_way, vec(0, 0));
    carom_world_free(world);
}

TEST(options_read_and_set_back_keep_their_bits) {
    carom_world *world = carom_world_new(NULL);
    for (int i = 1; i < 100; i++) {
        carom_body body =
            carom_world_add(world, carom_point(0, 0), &(carom_body_def){.one_way = {i, -7}});
        carom_body_def def = carom_body_get_def(world, body);
        assert_near(crm_length(def.one_way), 1, 1e-15);
        assert_true(carom_body_set_def(world, body, &def));
        assert_vec_exact(carom_body_get_def(world, body).one_way, def.one_way);
    }
    carom_world_free(world);
}

TEST(a_new_body_takes_the_place_of_the_last_removed) {
    carom_world *world = carom_world_new(NULL);
    carom_body old[4];
    for (int i = 0; i < 4; i++) {
        old[i] = carom_world_add(world, carom_point(i, 0), NULL);
    }
    assert_int_equal(carom_bodies_remove(world, (carom_body[]){old[0], old[2], old[0], 0}, 4), 2);
    assert_false(carom_body_remove(world, old[2]));
    assert_int_equal(carom_last_error().status, CAROM_OK);

    carom_body expected[5] = {0, old[1], 0, old[3], 0};
    expected[2] = carom_world_add(world, carom_point(0, 0), NULL);
    expected[0] = carom_world_add(world, carom_point(0, 0), NULL);
    expected[4] = carom_world_add(world, carom_point(0, 0), NULL);
    carom_body listed[5] = {0};
    assert_int_equal(carom_world_bodies(world, listed, 2), 5);
    assert_int_equal(listed[2], 0);
    assert_int_equal(carom_world_bodies(world, listed, 5), 5);
    assert_memory_equal(listed, expected, sizeof expected);
    assert_false(carom_body_exists(world, old[0]) || carom_body_exists(world, old[2]));
    carom_world_free(world);
}

TEST(a_stale_handle_never_comes_back) {
    carom_world *world = carom_world_new(NULL);
    carom_body first = carom_world_add(world, carom_point(0, 0), NULL);
    assert_true(carom_body_remove(world, first));
    // The handle that the slot will give out next is no body yet.
    assert_false(carom_body_exists(world, first + ((carom_body)1 << 32)));

    world->bodies.items[0].generation = UINT32_MAX;
    carom_body last = carom_world_add(world, carom_point(0, 0), NULL);
    assert_true(carom_body_remove(world, last));
    carom_body next = carom_world_add(world, carom_point(0, 0), NULL);
    assert_int_equal(crm_body_slot(next), 1);
    assert_false(carom_body_exists(world, first) || carom_body_exists(world, last));
    assert_int_equal(carom_world_bodies(world, NULL, 0), 1);
    carom_world_free(world);
}

TEST(every_anchor_places_every_kind_as_the_shape_calls_do) {
    carom_shape ramp = carom_polygon_new((carom_vec[]){{0, 9}, {20, 1}, {20, 9}}, 3, NULL);
    carom_shape map = small_map((carom_allocator){0});
    carom_shape shapes[] = {
        carom_point(1, 2),
        carom_circle(1, 2, 3),
        carom_box(1, 2, 12, 28),
        carom_rounded_box(1, 2, 12, 28, 3),
        carom_shape_rotated(carom_box(1, 2, 12, 28), 30),
        carom_capsule(vec(5, 5), vec(-3, 1), 2),
        carom_shape_rotated(ramp, 90),
        map,
    };
    carom_world *world = carom_world_new(NULL);
    carom_body bodies[COUNT(shapes)];
    assert_true(carom_world_add_many(world, shapes, COUNT(shapes), NULL, NULL, bodies));
    for (carom_anchor anchor = CAROM_TOP_LEFT; anchor <= CAROM_BOTTOM_RIGHT; anchor++) {
        carom_vec points[COUNT(shapes)];
        carom_vec read[COUNT(shapes)];
        for (size_t i = 0; i < COUNT(shapes); i++) {
            points[i] = vec(100.25 * (double)i, -40.0 * (double)anchor);
        }
        assert_true(carom_bodies_set_anchors(world, bodies, COUNT(shapes), anchor, points));
        assert_true(carom_bodies_anchors(world, bodies, COUNT(shapes), anchor, read));
        for (size_t i = 0; i < COUNT(shapes); i++) {
            carom_shape placed = carom_shape_placed(shapes[i], anchor, points[i]);
            assert_vec_exact(carom_body_shape(world, bodies[i]).origin, placed.origin);
            assert_vec_exact(carom_body_bounds(world, bodies[i]).max,
                             carom_shape_bounds(placed).max);
            assert_vec_near(read[i], points[i], 1e-12);
            assert_vec_exact(carom_body_anchor(world, bodies[i], anchor), read[i]);

            assert_true(carom_body_set_center(world, bodies[i], vec(8, 8)));
            assert_vec_near(carom_body_center(world, bodies[i]), vec(8, 8), 1e-12);
            assert_true(carom_body_set_anchor(world, bodies[i], anchor, points[i]));
            assert_vec_exact(carom_body_shape(world, bodies[i]).origin, placed.origin);
        }
    }
    carom_world_free(world);
    carom_shape_release(ramp);
    carom_shape_release(map);
}

TEST(bodies_hold_their_data_and_can_swap_it) {
    test_heap heap = {0};
    carom_world *world = carom_world_new(NULL);
    carom_shape shapes[] = {small_map(test_allocator(&heap)), small_map(test_allocator(&heap))};
    int owners[2];
    carom_body bodies[2];
    assert_true(
        carom_world_add_many(world, shapes, 2, NULL, (void *[]){&owners[0], &owners[1]}, bodies));
    assert_ptr_equal(carom_body_user(world, bodies[1]), &owners[1]);
    carom_shape_release(shapes[0]);
    carom_shape_release(shapes[1]);

    size_t held = heap.bytes;
    assert_true(carom_bodies_set_shapes(world, bodies, 2, (carom_shape[]){shapes[1], shapes[0]}));
    assert_true(carom_body_set_shape(world, bodies[0], carom_body_shape(world, bodies[0])));
    assert_int_equal(heap.bytes, held);
    assert_ptr_equal(carom_body_shape(world, bodies[0]).data, shapes[1].data);

    assert_true(carom_body_set_shape(world, bodies[0], carom_point(0, 0)));
    assert_int_equal(heap.bytes, held / 2);
    assert_true(carom_body_remove(world, bodies[1]));
    assert_int_equal(heap.bytes, 0);
    carom_world_free(world);
}

TEST(a_tile_edit_changes_one_body_alone) {
    carom_shape map = small_map((carom_allocator){0});
    carom_world *world = carom_world_new(NULL);
    carom_body edited = carom_world_add(world, map, NULL);
    carom_body other = carom_world_add(world, map, NULL);
    assert_int_equal(carom_world_at(world, vec(8, 8), NULL, NULL, 0), 0);
    assert_true(carom_body_set_tile(world, edited, (carom_cell){0, 0}, 1));

    carom_body found = 0;
    assert_int_equal(carom_world_at(world, vec(8, 8), NULL, &found, 1), 1);
    assert_int_equal(found, edited);
    assert_int_equal(carom_tiles_get(map, (carom_cell){0, 0}), 0);
    assert_int_equal(carom_tiles_get(carom_body_shape(world, other), (carom_cell){0, 0}), 0);
    carom_shape_release(map);
    carom_world_free(world);
}

TEST(a_tile_that_overhangs_its_map_is_found_there) {
    carom_tile_part mast = {.shape = carom_box(4, -100, 8, 116)};
    carom_shape map =
        carom_tiles_new(&(carom_tiles_def){.columns = 2,
                                           .rows = 2,
                                           .tile_size = {16, 16},
                                           .kinds = (carom_tile_kind[]){{0}, {&mast, 1}},
                                           .kind_count = 2});
    carom_world *world = carom_world_new(NULL);
    carom_body body = carom_world_add(world, map, NULL);
    carom_shape_release(map);
    assert_int_equal(carom_world_at(world, vec(8, -90), NULL, NULL, 0), 0);
    assert_true(carom_body_set_tile(world, body, (carom_cell){0, 0}, 1));
    assert_int_equal(carom_world_at(world, vec(8, -90), NULL, NULL, 0), 1);
    assert_vec_exact(carom_body_bounds(world, body).min, vec(0, 0));
    carom_world_free(world);
}

#define assert_refused(call, status, text)                                                         \
    do {                                                                                           \
        assert_false(call);                                                                        \
        assert_error(status, text);                                                                \
    } while (0)
#define assert_bad(call, text) assert_refused(call, CAROM_ERROR_ARGUMENT, text)
#define assert_stale(call, text) assert_refused(call, CAROM_ERROR_STALE_BODY, text)

TEST(bad_numbers_change_nothing) {
    carom_world *world = carom_world_new(NULL);
    carom_shape box = carom_box(0, 0, 16, 16);
    carom_body bodies[2];
    assert_true(carom_world_add_many(world, (carom_shape[]){box, box}, 2, NULL, NULL, bodies));
    uint64_t before = world_digest(world);

    const double numbers[] = {NAN, INFINITY, -INFINITY, 2 * CAROM_MAX_NUMBER};
    for (size_t i = 0; i < COUNT(numbers); i++) {
        carom_vec bad = {1, numbers[i]};
        carom_shape shapes[] = {carom_circle(5, 5, 1), carom_box(0, bad.y, 1, 1)};
        carom_body_def def = {.one_way = bad, .sensor = true};
        assert_bad(carom_world_add(world, shapes[1], NULL), "shape");
        assert_bad(carom_world_add(world, box, &def), "def.one_way.y");
        assert_bad(carom_world_add_many(world, shapes, 2, NULL, NULL, NULL), "shapes[1]");
        assert_bad(carom_world_add_many(world, shapes, 1, &def, NULL, NULL), "def.one_way.y");
        assert_bad(carom_body_set_center(world, bodies[0], bad), "center.y");
        assert_bad(carom_body_set_anchor(world, bodies[0], CAROM_MID_TOP, bad), "at.y");
        assert_bad(carom_body_set_shape(world, bodies[0], shapes[1]), "shape");
        assert_bad(carom_body_set_def(world, bodies[0], &def), "def.one_way.y");
        assert_bad(carom_bodies_set_shapes(world, bodies, 2, shapes), "shapes[1]");
        carom_vec points[] = {{5, 5}, bad};
        assert_bad(carom_bodies_set_anchors(world, bodies, 2, CAROM_CENTER, points), "points[1]");
    }
    assert_bad(carom_world_add(world, carom_box(0, 0, -1, 1), NULL), "negative");
    assert_bad(carom_world_add(world, carom_circle(0, 0, -1), NULL), "negative");
    assert_bad(carom_world_add(world, (carom_shape){.kind = CAROM_NO_SHAPE}, NULL), "shape");
    assert_bad(carom_body_set_anchor(world, bodies[0], (carom_anchor)9, vec(0, 0)), "anchor is 9");
    assert_bad(carom_body_set_tile(world, bodies[0], (carom_cell){0, 0}, 1), "body");

    // The point is in range, but the corner that it puts the box's origin at is not.
    carom_vec edge[] = {{5, 5}, {-CAROM_MAX_NUMBER, 0}};
    assert_bad(carom_body_set_center(world, bodies[0], edge[1]), "the placed shape");
    assert_bad(carom_bodies_set_anchors(world, bodies, 2, CAROM_CENTER, edge), "points[1]");
    assert_int_equal(world_digest(world), before);
    assert_true(carom_bodies_set_anchors(world, bodies, 2, CAROM_TOP_LEFT, edge));
    carom_world_free(world);
}

TEST(a_reshaped_body_is_placed_by_its_new_size) {
    carom_world *world = carom_world_new(NULL);
    carom_body body = carom_world_add(world, carom_box(0, 0, 1, 1), NULL);
    assert_true(carom_body_set_shape(world, body, carom_segment(vec(0, 0), vec(1.6e7, 0))));
    assert_bad(carom_body_set_anchor(world, body, CAROM_TOP_LEFT, vec(1e6, 0)), "the placed shape");
    assert_true(
        carom_body_set_shape(world, body, carom_shape_rotated(carom_box(0, 0, 40, 2), 135)));
    assert_true(carom_body_set_center(world, body, vec(100, 100)));
    assert_int_equal(carom_world_at(world, vec(90, 110), NULL, NULL, 0), 1);
    carom_world_free(world);
}

TEST(stale_handles_change_nothing) {
    carom_world *world = carom_world_new(NULL);
    carom_shape shapes[] = {carom_box(0, 0, 1, 1), carom_box(5, 5, 1, 1)};
    carom_body removed = carom_world_add(world, shapes[0], NULL);
    carom_body_remove(world, removed);
    carom_body alive = carom_world_add(world, carom_circle(9, 9, 1), NULL);
    uint64_t before = world_digest(world);

    const carom_body handles[] = {0, removed, alive + 1, UINT64_MAX};
    for (size_t i = 0; i < COUNT(handles); i++) {
        carom_body bad = handles[i];
        carom_body both[] = {alive, bad};
        carom_vec points[] = {{1, 1}, {2, 2}};
        assert_stale(carom_body_shape(world, bad).kind, "body is 0x");
        assert_stale(carom_body_bounds(world, bad).max.x != 0, "body is 0x");
        assert_stale(carom_body_center(world, bad).x != 0, "body is 0x");
        assert_stale(carom_body_user(world, bad), "body is 0x");
        assert_stale(carom_body_get_def(world, bad).layer.set, "body is 0x");
        assert_stale(carom_body_set_center(world, bad, points[0]), "body is 0x");
        assert_stale(carom_body_set_shape(world, bad, shapes[0]), "body is 0x");
        assert_stale(carom_body_set_def(world, bad, NULL), "body is 0x");
        assert_stale(carom_body_set_tile(world, bad, (carom_cell){0, 0}, 1), "body is 0x");
        assert_stale(carom_bodies_set_shapes(world, both, 2, shapes), "bodies[1]");
        assert_stale(carom_bodies_set_anchors(world, both, 2, CAROM_CENTER, points), "bodies[1]");
        assert_stale(carom_bodies_anchors(world, both, 2, CAROM_CENTER, points), "bodies[1]");
        assert_vec_exact(points[0], vec(1, 1));
        assert_false(carom_body_remove(world, bad));
    }
    assert_int_equal(world_digest(world), before);
    carom_world_free(world);
}

TEST(null_pointers_are_errors) {
    carom_world *world = carom_world_new(NULL);
    carom_shape box = carom_box(0, 0, 1, 1);
    carom_body body = carom_world_add(world, box, NULL);
    carom_vec point = {0, 0};
    carom_world_free(NULL);
    assert_bad(carom_world_new(&(carom_world_def){.allocator.allocate = test_heap_allocate}),
               "release");
    assert_bad(carom_world_add(NULL, box, NULL), "world is NULL");
    assert_bad(carom_world_add_many(NULL, &box, 1, NULL, NULL, NULL), "world is NULL");
    assert_bad(carom_world_bodies(NULL, NULL, 0), "world is NULL");
    assert_bad(carom_body_exists(NULL, body), "world is NULL");
    assert_bad(carom_body_remove(NULL, body), "world is NULL");
    assert_bad(carom_body_set_center(NULL, body, point), "world is NULL");
    assert_bad(carom_bodies_set_anchors(NULL, NULL, 0, CAROM_CENTER, NULL), "world is NULL");
    assert_bad(carom_world_bodies(world, NULL, 1), "bodies is NULL");
    assert_bad(carom_world_add_many(world, NULL, 1, NULL, NULL, NULL), "shapes is NULL");
    assert_bad(carom_bodies_remove(world, NULL, 1), "bodies is NULL");
    assert_bad(carom_bodies_anchors(world, &body, 1, CAROM_CENTER, NULL), "points is NULL");
    assert_bad(carom_bodies_set_anchors(world, &body, 1, CAROM_CENTER, NULL), "points is NULL");
    assert_bad(carom_bodies_set_shapes(world, &body, 1, NULL), "shapes is NULL");
    assert_true(carom_world_add_many(world, NULL, 0, NULL, NULL, NULL));
    assert_true(carom_bodies_set_anchors(world, NULL, 0, CAROM_CENTER, NULL));
    assert_refused(crm_world_reserve(world, CAROM_MAX_BODIES), CAROM_ERROR_LIMIT, "at most");
    carom_world_free(world);
}

#define LIFE_STEPS 47

// One call in the life of a world that takes every path that allocates.
static bool live_one_step(carom_world *world, carom_shape map, int step) {
    carom_body bodies[128];
    size_t count = carom_world_bodies(world, bodies, COUNT(bodies));
    carom_shape boxes[60];
    carom_vec points[COUNT(bodies)];
    for (size_t i = 0; i < COUNT(bodies); i++) {
        boxes[i % COUNT(boxes)] = carom_box((double)i * 3, 100, 8, 8);
        points[i] = vec((double)i * 3, 100);
    }
    switch (step) {
    case 0:
        return carom_world_add(world, map, &(carom_body_def){.fixed = true});
    case 1:
        return carom_body_set_tile(world, bodies[0], (carom_cell){0, 0}, 1);
    case 40:
        return carom_world_add_many(world, boxes, COUNT(boxes), NULL, NULL, NULL);
    case 41:
    case 45:
        return carom_world_overlapping(world, carom_box(-9, -9, 999, 999), NULL, NULL, 0) == count;
    case 42:
        return carom_bodies_set_anchors(world, bodies + 1, count - 1, CAROM_TOP_LEFT, points);
    case 43:
        return carom_world_raycast_all(world, vec(-9, 104), vec(999, 104), NULL, NULL, 0) ==
               count - 1;
    case 44:
        return carom_body_set_def(world, bodies[5], &(carom_body_def){.layer = CAROM_SET(6)});
    case 46:
        return carom_world_nearest(world, vec(1, 1), NULL).body == bodies[0];
    default:
        return carom_world_add(world, boxes[step], &(carom_body_def){.fixed = step % 2});
    }
}

TEST(each_allocation_can_fail_and_the_call_be_made_again) {
    uint64_t expected = 0;
    size_t needed = 1;
    for (size_t fail_at = 0; fail_at <= needed; fail_at++) {
        test_heap heap = {0};
        carom_shape map = small_map(test_allocator(&heap));
        heap = (test_heap){.bytes = heap.bytes, .fail_at = fail_at};
        carom_world_def def = {.allocator = test_allocator(&heap)};
        carom_world *world = carom_world_new(&def);
        if (!world) {
            assert_error(CAROM_ERROR_MEMORY, "out of memory");
            world = carom_world_new(&def);
        }
        for (int step = 0; step < LIFE_STEPS; step++) {
            uint64_t before = world_digest(world);
            if (!live_one_step(world, map, step)) {
                assert_error(CAROM_ERROR_MEMORY, "out of memory");
                assert_int_equal(world_digest(world), before);
                assert_true(live_one_step(world, map, step));
            }
        }
        if (fail_at == 0) {
            expected = world_digest(world);
            needed = heap.allocations;
        }
        assert_int_equal(world_digest(world), expected);

        carom_body bodies[128];
        size_t count = carom_world_bodies(world, bodies, COUNT(bodies));
        size_t allocations = heap.allocations;
        assert_int_equal(carom_bodies_remove(world, bodies, count), count);
        assert_int_equal(heap.allocations, allocations);
        carom_world_free(world);
        carom_shape_release(map);
        assert_int_equal(heap.bytes, 0);
    }
}

TEST(indices_are_dense_and_used_again) {
    carom_world *world = carom_world_new(NULL);
    carom_body first = carom_world_add(world, carom_point(0, 0), NULL);
    carom_body second = carom_world_add(world, carom_point(0, 0), NULL);
    assert_int_equal(carom_body_index(first), 0);
    assert_int_equal(carom_body_index(second), 1);
    carom_body_remove(world, first);
    assert_int_equal(carom_body_index(carom_world_add(world, carom_point(0, 0), NULL)), 0);
    carom_world_free(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(defaults_are_filled_in_and_a_set_zero_stays_zero),
        cmocka_unit_test(options_read_and_set_back_keep_their_bits),
        cmocka_unit_test(a_new_body_takes_the_place_of_the_last_removed),
        cmocka_unit_test(indices_are_dense_and_used_again),
        cmocka_unit_test(a_stale_handle_never_comes_back),
        cmocka_unit_test(every_anchor_places_every_kind_as_the_shape_calls_do),
        cmocka_unit_test(bodies_hold_their_data_and_can_swap_it),
        cmocka_unit_test(a_tile_edit_changes_one_body_alone),
        cmocka_unit_test(a_tile_that_overhangs_its_map_is_found_there),
        cmocka_unit_test(bad_numbers_change_nothing),
        cmocka_unit_test(a_reshaped_body_is_placed_by_its_new_size),
        cmocka_unit_test(stale_handles_change_nothing),
        cmocka_unit_test(null_pointers_are_errors),
        cmocka_unit_test(each_allocation_can_fail_and_the_call_be_made_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
