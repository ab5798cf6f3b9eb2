// How lists of points become convex parts.
#include "figures.h"
#include "shape/orientation.h"
#include "support/allocator.h"

#include <stdlib.h>

static size_t part_count(carom_shape shape) {
    return carom_shape_parts(shape, EVERYWHERE, NULL, 0);
}

static void assert_splits(const carom_vec *points, size_t count, size_t parts, double area) {
    carom_shape shape = carom_polygon_new(points, count, NULL);
    assert_int_equal(shape.kind, parts == 1 ? CAROM_POLYGON : CAROM_COMPOUND);
    assert_int_equal(part_count(shape), parts);
    assert_near(parts_area(shape), area, 1e-9);
    carom_shape_release(shape);
}

TEST(orientation_is_exact_beside_a_line) {
    for (int i = -20; i <= 20; i++) {
        for (int j = -20; j <= 20; j++) {
            carom_vec near = {0.75 + ldexp(i, -53), 0.75 + ldexp(j, -53)};
            assert_int_equal(crm_orientation(near, vec(12.1, 12.1), vec(24.3, 24.3)),
                             (j > i) - (j < i));
        }
    }
}

TEST(untidy_convex_points_make_one_polygon) {
    carom_vec square[] = {{0, 0}, {5, 0}, {5, 0}, {10, 0}, {10, 10}, {0, 10}, {0, 3}, {0, 0}};
    assert_splits(square, COUNT(square), 1, 100);
    carom_vec rounded[] = {{0, 0},     {0.1, 0.3}, {0.2, 0.6},     {0.3, 0.9},
                           {0.7, 2.1}, {0, 2.1},   {1e-15, -1e-16}};
    assert_splits(rounded, COUNT(rounded), 1, 0.735);
    carom_vec level[] = {{0, 0}, {3, -1e-15}, {6, 1e-15}, {10, 0}, {10, 10}, {0, 10}};
    assert_splits(level, COUNT(level), 1, 100);
}

TEST(spikes_and_slits_are_left_out) {
    carom_vec points[] = {{0, 0},   {5, 0},  {5, -9}, {8, -9}, {5, -9}, {5, 0}, {10, 0},
                          {10, 10}, {0, 10}, {0, 5},  {4, 5},  {2, 5},  {0, 5}};
    assert_splits(points, COUNT(points), 1, 100);
}

TEST(an_outline_may_touch_itself) {
    carom_vec keyhole[] = {{0, 0}, {9, 0}, {9, 9}, {0, 9}, {0, 0},
                           {3, 3}, {3, 6}, {6, 6}, {6, 3}, {3, 3}};
    assert_splits(keyhole, COUNT(keyhole), 4, 72);
    carom_vec hourglass[] = {{0, 0}, {10, 0}, {5, 5}, {10, 10}, {0, 10}, {5, 5}};
    assert_splits(hourglass, COUNT(hourglass), 2, 50);
    carom_vec notch[] = {{0, 0}, {5, 10}, {10, 0}, {10, 10}, {0, 10}};
    assert_splits(notch, COUNT(notch), 2, 50);
}

TEST(parts_are_few) {
    carom_vec ell[] = {{0, 0}, {10, 0}, {10, 30}, {40, 30}, {40, 40}, {0, 40}};
    assert_splits(ell, COUNT(ell), 2, 700);
    carom_vec cup[] = {{0, 0}, {5, 0}, {5, 35}, {35, 35}, {35, 0}, {40, 0}, {40, 40}, {0, 40}};
    assert_splits(cup, COUNT(cup), 3, 550);
}

TEST(a_crossing_is_refused_by_place) {
    carom_vec bow[] = {{0, 0}, {40, 20}, {40, 0}, {0, 20}};
    assert_int_equal(carom_polygon_new(bow, COUNT(bow), NULL).kind, CAROM_NO_SHAPE);
    assert_error(CAROM_ERROR_ARGUMENT, "crosses itself at (20, 10)");
    carom_vec at_corner[] = {{0, 0}, {20, 12}, {40, 20}, {40, 0}, {20, 12}, {0, 20}};
    assert_int_equal(carom_polygon_new(at_corner, COUNT(at_corner), NULL).kind, CAROM_NO_SHAPE);
    assert_error(CAROM_ERROR_ARGUMENT, "crosses itself at (20, 12)");
    carom_vec twice[] = {{1, 2}, {9, 2}, {9, 9}, {1, 2}, {9, 2}, {9, 9}};
    assert_int_equal(carom_polygon_new(twice, COUNT(twice), NULL).kind, CAROM_NO_SHAPE);
    assert_error(CAROM_ERROR_ARGUMENT, "crosses itself at (1, 2)");
    carom_vec star[5];
    for (int i = 0; i < 5; i++) {
        star[i] = carom_direction(144 * i);
    }
    assert_int_equal(carom_polygon_new(star, COUNT(star), NULL).kind, CAROM_NO_SHAPE);
    assert_error(CAROM_ERROR_ARGUMENT, "crosses itself");
}

TEST(random_polygons_keep_their_area_and_points) {
    rng random = {1};
    for (int round = 0; round < 300; round++) {
        carom_vec points[60];
        size_t count = (size_t)random_int(&random, 3, COUNT(points));
        random_simple_ring(&random, points, count, 100);
        carom_vec shift = round % 2 ? vec(0, 0) : vec(-16000000, 9000000);
        for (size_t i = 0; i < count; i++) {
            points[i] = crm_add(points[i], shift);
        }
        carom_shape shape = carom_polygon_new(points, count, NULL);
        assert_near(parts_area(shape), fabs(ring_area(points, count)), 1e-7);
        for (int probe = 0; probe < 50; probe++) {
            carom_vec point = crm_add(random_vec(&random, 0, 100), shift);
            assert_int_equal(parts_holding(shape, point), abs(ring_winding(points, count, point)));
        }
        carom_shape_release(shape);
    }
}

// On a small lattice, edges overlap and corners fall on edges and on each other all the time.
TEST(lattice_rings_are_split_rightly_or_refused) {
    rng random = {2};
    int accepted = 0;
    for (int round = 0; round < 20000; round++) {
        carom_vec points[10];
        size_t count = (size_t)random_int(&random, 4, COUNT(points));
        for (size_t i = 0; i < count; i++) {
            points[i].x = random_int(&random, 0, 3);
            points[i].y = random_int(&random, 0, 2 + round % 2);
        }
        carom_shape shape = carom_polygon_new(points, count, NULL);
        if (shape.kind == CAROM_NO_SHAPE) {
            assert_error(CAROM_ERROR_ARGUMENT, "points");
            continue;
        }
        accepted++;
        for (int probe = 0; probe < 20; probe++) {
            carom_vec point = random_vec(&random, 0, 3);
            assert_int_equal(parts_holding(shape, point), abs(ring_winding(points, count, point)));
        }
        carom_shape_release(shape);
    }
    assert_true(accepted > 4000);
}

TEST(the_largest_polygon_is_split) {
    size_t count = CAROM_MAX_POINTS;
    carom_vec *points = calloc(count + 1, sizeof *points);
    for (size_t i = 0; i < count - 2; i++) {
        points[i] = vec((double)i, (double)(i % 2 * 8 + i % 7));
    }
    points[count - 2] = vec((double)count, 20);
    points[count - 1] = vec(0, 20);
    carom_shape comb = carom_polygon_new(points, count, NULL);
    assert_near(parts_area(comb), ring_area(points, count), 1e-6);
    carom_shape_release(comb);
    assert_int_equal(carom_polygon_new(points, count + 1, NULL).kind, CAROM_NO_SHAPE);
    assert_error(CAROM_ERROR_LIMIT, "count is 65537");
    assert_int_equal(carom_chain_new(points, SIZE_MAX, NULL).kind, CAROM_NO_SHAPE);
    assert_error(CAROM_ERROR_LIMIT, "count is");
    for (size_t i = 0; i < 100; i++) {
        points[i] = vec(0, (double)(i % 2 * i));
    }
    assert_int_equal(carom_polygon_new(points, 100, NULL).kind, CAROM_NO_SHAPE);
    assert_error(CAROM_ERROR_LIMIT, "retrace");
    free(points);
}

TEST(bad_points_are_refused) {
    carom_vec points[] = {{0, 0}, {5, 5}, {10, 10}, {NAN, 0}};
    assert_int_equal(carom_polygon_new(points, 4, NULL).kind, CAROM_NO_SHAPE);
    assert_error(CAROM_ERROR_ARGUMENT, "points[3]: point.x is NaN");
    assert_int_equal(carom_polygon_new(points, 3, NULL).kind, CAROM_NO_SHAPE);
    assert_error(CAROM_ERROR_ARGUMENT, "no area");
    assert_int_equal(carom_polygon_new((carom_vec[3]){{0, 0}}, 3, NULL).kind, CAROM_NO_SHAPE);
    assert_error(CAROM_ERROR_ARGUMENT, "no area");
    assert_int_equal(carom_polygon_new(points, 2, NULL).kind, CAROM_NO_SHAPE);
    assert_error(CAROM_ERROR_ARGUMENT, "count is 2");
    assert_int_equal(carom_chain_new(NULL, 2, NULL).kind, CAROM_NO_SHAPE);
    assert_error(CAROM_ERROR_ARGUMENT, "points is NULL");
    assert_int_equal(carom_chain_new(points, 2, &(carom_polygon_def){.radius = -1}).kind,
                     CAROM_NO_SHAPE);
    assert_error(CAROM_ERROR_ARGUMENT, "def.radius is -1");
}

TEST(a_chain_numbers_its_links_by_their_first_point) {
    carom_vec points[] = {{0, 0}, {10, 0}, {10, 0}, {10, 10}};
    carom_shape chain = carom_chain_new(points, 4, &(carom_polygon_def){.radius = 2});
    carom_part part;
    assert_int_equal(part_count(chain), 2);
    assert_int_equal(carom_shape_parts(chain, (carom_bounds){{9, 9}, {9, 9}}, &part, 1), 1);
    assert_int_equal(part.index, 2);
    assert_int_equal(part.shape.kind, CAROM_CAPSULE);
    assert_vec_exact(carom_shape_bounds(chain).max, vec(12, 12));
    carom_shape_release(chain);
    assert_int_equal(carom_chain_new(points + 1, 2, NULL).kind, CAROM_SEGMENT);
}

TEST(an_ellipse_keeps_its_tolerance_and_bounds) {
    carom_shape plain = carom_ellipse_new(vec(100, 50), vec(40, 15), NULL);
    assert_int_equal(carom_shape_vertices(plain, NULL, 0), 32);
    carom_shape_release(plain);
    for (int digits = 0; digits < 5; digits++) {
        double tolerance = pow(10, -digits);
        carom_shape shape = carom_ellipse_new(vec(100, 50), vec(40, 15),
                                              &(carom_ellipse_def){.tolerance = tolerance});
        assert_vec_near(carom_shape_bounds(shape).min, vec(60, 35), 1e-12);
        assert_vec_near(carom_shape_bounds(shape).max, vec(140, 65), 1e-12);
        for (int i = 0; i < 500; i++) {
            carom_vec way = carom_direction(i * 0.7201 + 0.01);
            carom_vec rim = {100 + 40 * way.x, 50 + 15 * way.y};
            carom_vec out = crm_unit(vec(15 * way.x, 40 * way.y));
            assert_int_equal(parts_holding(shape, crm_add_scaled(rim, out, -tolerance)), 1);
            assert_int_equal(parts_holding(shape, crm_add_scaled(rim, out, 1e-9)), 0);
        }
        carom_shape_release(shape);
    }
    assert_int_equal(carom_ellipse_new(vec(1, 2), vec(3, 3), NULL).kind, CAROM_CIRCLE);
    assert_int_equal(carom_ellipse_new(vec(1, 2), vec(3, 0), NULL).kind, CAROM_SEGMENT);
    assert_int_equal(carom_ellipse_new(vec(1, 2), vec(3, -1), NULL).kind, CAROM_NO_SHAPE);
    assert_error(CAROM_ERROR_ARGUMENT, "radii.y is -1");
    carom_ellipse_def fine = {.tolerance = 1e-300};
    assert_int_equal(carom_ellipse_new(vec(1, 2), vec(3, 1), &fine).kind, CAROM_NO_SHAPE);
    assert_error(CAROM_ERROR_LIMIT, "def.tolerance");
}

static carom_shape make_from_points(int kind, carom_allocator allocator) {
    carom_vec points[50];
    random_simple_ring(&(rng){3}, points, COUNT(points), 100);
    carom_polygon_def def = {.allocator = allocator};
    if (kind == 0) {
        return carom_ellipse_new(vec(0, 0), vec(9, 5), &(carom_ellipse_def){0.001, allocator});
    }
    return (kind == 1 ? carom_polygon_new : carom_chain_new)(points, COUNT(points), &def);
}

TEST(every_allocation_may_fail) {
    for (int kind = 0; kind < 3; kind++) {
        for (size_t fail_at = 1, asked = 1; fail_at <= asked + 1; fail_at++) {
            test_heap heap = {.fail_at = fail_at};
            carom_shape shape = make_from_points(kind, test_allocator(&heap));
            asked = heap.allocations;
            assert_int_equal(shape.kind, asked < fail_at ? CAROM_COMPOUND : CAROM_NO_SHAPE);
            assert_error(asked < fail_at ? CAROM_OK : CAROM_ERROR_MEMORY, "");
            carom_shape_release(shape);
            assert_int_equal(heap.bytes, 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(orientation_is_exact_beside_a_line),
        cmocka_unit_test(untidy_convex_points_make_one_polygon),
        cmocka_unit_test(spikes_and_slits_are_left_out),
        cmocka_unit_test(an_outline_may_touch_itself),
        cmocka_unit_test(parts_are_few),
        cmocka_unit_test(a_crossing_is_refused_by_place),
        cmocka_unit_test(random_polygons_keep_their_area_and_points),
        cmocka_unit_test(lattice_rings_are_split_rightly_or_refused),
        cmocka_unit_test(the_largest_polygon_is_split),
        cmocka_unit_test(bad_points_are_refused),
        cmocka_unit_test(a_chain_numbers_its_links_by_their_first_point),
        cmocka_unit_test(an_ellipse_keeps_its_tolerance_and_bounds),
        cmocka_unit_test(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
