// Outlines and merged rectangles, held against the parts that they come from.
#include "figures.h"
#include "support/allocator.h"

#include <stdlib.h>

enum {
    FULL = 1,
    SLOPE,
    HALF,
    LEDGE
};

static carom_shape map_of(int columns, int rows, const carom_tile *cells, double size,
                          carom_vec top_left) {
    carom_shape slope =
        carom_polygon_new((carom_vec[]){{0, size}, {size, 0}, {size, size}}, 3, NULL);
    carom_tile_part parts[] = {{.shape = slope},
                               {.shape = carom_box(0, size / 2, size, size / 2)},
                               {carom_box(0, 0, size, size / 4), {0, -1}}};
    carom_tile_kind kinds[] = {
        [SLOPE] = {&parts[0], 1}, [HALF] = {&parts[1], 1}, [LEDGE] = {&parts[2], 1}};
    carom_shape map = carom_tiles_new(
        &(carom_tiles_def){columns, rows, {size, size}, top_left, cells, kinds, COUNT(kinds), {0}});
    carom_shape_release(slope);
    return map;
}

static void assert_loop(carom_outline loop, const carom_vec *points, size_t count, bool hole) {
    assert_int_equal(loop.count, count);
    assert_int_equal(loop.hole, hole);
    for (size_t i = 0; i < count; i++) {
        assert_vec_exact(loop.points[i], points[i]);
    }
}

static int outlines_winding(const carom_outlines *outlines, carom_vec point) {
    int winding = 0;
    for (size_t i = 0; i < outlines->count; i++) {
        winding += ring_winding(outlines->items[i].points, outlines->items[i].count, point);
    }
    return winding;
}

// Every edge has solid just to its right and none just to its left, and every corner turns.
static void assert_outlines_fit(rng *random, carom_shape shape) {
    carom_outlines *outlines = carom_outlines_new(shape, NULL);
    for (size_t i = 0; i < outlines->count; i++) {
        carom_outline loop = outlines->items[i];
        assert_int_equal(loop.hole, ring_area(loop.points, loop.count) < 0);
        for (size_t k = 0; k < loop.count; k++) {
            carom_vec end = loop.points[(k + 1) % loop.count];
            carom_vec span = crm_sub(end, loop.points[k]);
            carom_vec on = crm_add_scaled(end, span, -random_number(random, 0.3, 0.7));
            carom_vec right = crm_perp(crm_unit(span));
            assert_true(parts_holding(shape, crm_add_scaled(on, right, 1e-6)) > 0);
            assert_int_equal(parts_holding(shape, crm_add_scaled(on, right, -1e-6)), 0);
            assert_true(fabs(crm_dot(right, crm_sub(loop.points[(k + 2) % loop.count], end))) >
                        1e-7);
        }
    }
    carom_bounds bounds = carom_shape_bounds(shape);
    for (int probe = 0; probe < 100; probe++) {
        carom_vec point;
        point.x = random_number(random, bounds.min.x, bounds.max.x);
        point.y = random_number(random, bounds.min.y, bounds.max.y);
        assert_int_equal(outlines_winding(outlines, point), parts_holding(shape, point) > 0);
    }
    carom_outlines_free(outlines);
}

TEST(a_room_has_an_outside_and_a_hole) {
    carom_shape map = map_of(3, 3, (carom_tile[]){1, 1, 1, 1, 0, 1, 1, 1, 1}, 16, vec(0, 0));
    carom_outlines *outlines = carom_outlines_new(map, NULL);
    assert_int_equal(outlines->count, 2);
    assert_loop(outlines->items[0], (carom_vec[]){{0, 0}, {48, 0}, {48, 48}, {0, 48}}, 4, false);
    assert_loop(outlines->items[1], (carom_vec[]){{16, 16}, {16, 32}, {32, 32}, {32, 16}}, 4, true);
    assert_int_equal(carom_shape_rectangles(map, NULL, 0), 4);
    carom_outlines_free(outlines);
    carom_shape_release(map);
}

TEST(slopes_and_half_tiles_join_the_outline) {
    carom_tile cells[] = {0, SLOPE, 0, LEDGE, SLOPE, FULL, HALF, HALF};
    carom_shape map = map_of(4, 2, cells, 16, vec(0, 0));
    carom_outlines *outlines = carom_outlines_new(map, NULL);
    assert_int_equal(outlines->count, 1);
    assert_loop(outlines->items[0], (carom_vec[]){{32, 0}, {32, 24}, {64, 24}, {64, 32}, {0, 32}},
                5, false);
    carom_outlines_free(outlines);
    outlines = carom_outlines_new(map, &(carom_outlines_def){.one_ways = true});
    assert_int_equal(outlines->count, 2);
    carom_outlines_free(outlines);

    carom_bounds rectangles[2];
    assert_int_equal(carom_shape_rectangles(map, rectangles, 1), 2);
    assert_int_equal(carom_shape_rectangles(map, rectangles, 2), 2);
    assert_vec_exact(rectangles[1].min, vec(32, 24));
    assert_vec_exact(rectangles[1].max, vec(64, 32));
    carom_shape_release(map);
}

TEST(cells_that_meet_at_a_corner_stay_apart) {
    carom_shape map = map_of(2, 2, (carom_tile[]){1, 0, 0, 1}, 16, vec(0, 0));
    carom_outlines *outlines = carom_outlines_new(map, NULL);
    assert_int_equal(outlines->count, 2);
    assert_int_equal(outlines->items[0].count, 4);
    carom_outlines_free(outlines);
    carom_shape_release(map);
}

TEST(a_solid_map_is_one_rectangle_across_its_chunks) {
    static carom_tile cells[150 * 70];
    for (size_t i = 0; i < COUNT(cells); i++) {
        cells[i] = FULL;
    }
    carom_shape map = map_of(150, 70, cells, 0.1, vec(-3.3, 1e6));
    carom_bounds all;
    assert_int_equal(carom_shape_rectangles(map, &all, 1), 1);
    assert_vec_near(all.max, carom_shape_bounds(map).max, 1e-9);
    carom_outlines *outlines = carom_outlines_new(map, NULL);
    assert_int_equal(outlines->count, 1);
    assert_int_equal(outlines->items[0].count, 4);
    carom_outlines_free(outlines);
    carom_shape_release(map);
}

TEST(random_maps_agree_with_their_cells) {
    rng random = {1};
    for (int round = 0; round < 40; round++) {
        carom_tile cells[70 * 5];
        bool plain = round % 2;
        for (size_t i = 0; i < COUNT(cells); i++) {
            int kind = random_int(&random, 0, 3);
            int flips = random_int(&random, 0, 7) << 13;
            cells[i] = (carom_tile)(plain ? kind > 0 : kind | flips);
        }
        double size = round % 3 ? 16 : 7.3;
        carom_vec corner = round % 5 ? random_vec(&random, -99, 99) : vec(-16e6, 9000000.1);
        carom_shape map = map_of(70, 5, cells, size, corner);
        assert_outlines_fit(&random, map);
        carom_bounds rectangles[COUNT(cells)];
        size_t count = carom_shape_rectangles(map, rectangles, COUNT(rectangles));
        for (int i = 0; plain && i < (int)COUNT(cells); i++) {
            div_t cell = div(i, 70);
            carom_vec middle = crm_add_scaled(corner, vec(cell.rem + 0.5, cell.quot + 0.5), size);
            int covers = 0;
            for (size_t k = 0; k < count; k++) {
                covers += crm_bounds_hold(rectangles[k], crm_bounds_at(middle));
            }
            assert_int_equal(covers, cells[i]);
        }
        carom_shape_release(map);
    }
}

TEST(a_mask_is_outlined_pixel_for_pixel) {
    rng random = {5};
    static uint8_t alpha[70 * 130];
    for (size_t i = 0; i < COUNT(alpha); i++) {
        alpha[i] =
            i > 130 && random_int(&random, 0, 9) ? alpha[i - 130] : (uint8_t)random_bits(&random);
    }
    carom_shape mask = carom_mask_new(&(carom_mask_def){.width = 130,
                                                        .height = 70,
                                                        .pixels = alpha,
                                                        .format = CAROM_PIXELS_ALPHA,
                                                        .top_left = {-0.3, 7.7}});
    assert_outlines_fit(&random, mask);
    static carom_bounds rectangles[COUNT(alpha)];
    double area = 0;
    for (size_t i = carom_shape_rectangles(mask, rectangles, COUNT(rectangles)); i-- > 0;) {
        area += crm_bounds_size(rectangles[i]).x * crm_bounds_size(rectangles[i]).y;
    }
    assert_near(area, (double)carom_mask_count(mask), 1e-8);

    carom_shape pieces[] = {carom_box(-50, 0, 60, 30), mask};
    carom_shape both = carom_compound_new(pieces, 2, NULL);
    assert_int_equal(carom_raycast(vec(60.2, -9), vec(60.2, 99), both).part, 1);
    assert_outlines_fit(&random, both);
    carom_shape_release(both);
    carom_shape_release(mask);
}

TEST(a_split_polygon_gives_its_points_back) {
    rng random = {2};
    for (int round = 0; round < 60; round++) {
        carom_vec points[40];
        random_simple_ring(&random, points, COUNT(points), 100);
        carom_shape shape =
            carom_shape_rotated(carom_polygon_new(points, COUNT(points), NULL), round);
        carom_outlines *outlines = carom_outlines_new(shape, NULL);
        assert_int_equal(outlines->count, 1);
        assert_int_equal(outlines->items[0].count, COUNT(points));
        assert_near(ring_area(outlines->items[0].points, COUNT(points)),
                    fabs(ring_area(points, COUNT(points))), 1e-8);
        carom_outlines_free(outlines);
        carom_shape_release(shape);
    }
}

// Whole numbers and few angles, so that edges often lie on each other, and some parts are the same.
TEST(overlapping_parts_give_their_union) {
    rng random = {3};
    for (int round = 0; round < 300; round++) {
        carom_shape shapes[12];
        for (size_t i = 0; i < COUNT(shapes); i++) {
            double numbers[5];
            for (int k = 0; k < 5; k++) {
                numbers[k] = round % 3 ? random_int(&random, 1, 4) : random_number(&random, 1, 4);
            }
            carom_shape box = carom_box(numbers[0] * 2, numbers[1] * 2, numbers[2], numbers[3]);
            shapes[i] = carom_shape_rotated(box, round % 2 * 45 * numbers[4]);
        }
        carom_shape compound = carom_compound_new(shapes, COUNT(shapes), NULL);
        assert_outlines_fit(&random, carom_shape_rotated(compound, round % 5 * 17));
        carom_shape_release(compound);
    }
}

TEST(curves_become_chords_and_flat_parts_nothing) {
    carom_outlines *outlines = carom_outlines_new(carom_circle(5, 5, 10), NULL);
    assert_int_equal(outlines->items[0].count, 32);
    assert_vec_exact(outlines->items[0].points[0], vec(5, -5));
    carom_outlines_free(outlines);
    outlines = carom_outlines_new(carom_segment(vec(0, 0), vec(5, 5)), NULL);
    assert_int_equal(outlines->count, 0);
    carom_outlines_free(outlines);

    rng random = {4};
    for (int round = 0; round < 20; round++) {
        carom_vec points[8];
        random_simple_ring(&random, points, COUNT(points), 50);
        carom_shape shape = (round % 2 ? carom_chain_new : carom_polygon_new)(
            points, COUNT(points), &(carom_polygon_def){.radius = 4});
        outlines = carom_outlines_new(shape, NULL);
        for (int probe = 0; probe < 300; probe++) {
            carom_vec point = random_vec(&random, -5, 55);
            int winding = outlines_winding(outlines, point);
            double distance = round % 2 || !ring_winding(points, COUNT(points), point) ? 99 : 0;
            for (size_t i = 0; i < COUNT(points) - (size_t)(round % 2); i++) {
                carom_vec span = crm_sub(points[(i + 1) % COUNT(points)], points[i]);
                carom_vec offset = crm_sub(point, points[i]);
                double along = crm_clamp(crm_dot(offset, span) / crm_dot(span, span), 0, 1);
                distance = crm_min(distance, crm_length(crm_add_scaled(offset, span, -along)));
            }
            assert_in_range(winding, distance < 4 * 0.995, distance < 4);
        }
        carom_outlines_free(outlines);
        carom_shape_release(shape);
    }
}

TEST(bad_input_is_refused) {
    assert_null(carom_outlines_new(carom_box(0, 0, NAN, 1), NULL));
    assert_error(CAROM_ERROR_ARGUMENT, "shape.width is NaN");
    assert_int_equal(carom_shape_rectangles(carom_box(0, 0, 1, 1), NULL, 1), 0);
    assert_error(CAROM_ERROR_ARGUMENT, "rectangles is NULL");
    carom_outlines_free(NULL);
}

TEST(every_allocation_may_fail) {
    carom_shape teeth[40] = {carom_box(0, 0, 100, 1)};
    for (size_t i = 1; i < COUNT(teeth); i++) {
        teeth[i] = carom_box(2 * (double)i, 1, 1, 1);
    }
    test_heap heap = {0};
    carom_shape comb = carom_compound_new(
        teeth, COUNT(teeth), &(carom_compound_def){.allocator = test_allocator(&heap)});
    size_t held = heap.bytes;
    for (size_t fail_at = 1, asked = 1; fail_at <= asked + 1; fail_at++) {
        heap = (test_heap){.bytes = held, .fail_at = fail_at};
        carom_outlines *outlines =
            carom_outlines_new(comb, &(carom_outlines_def){.allocator = test_allocator(&heap)});
        size_t rectangles = outlines ? carom_shape_rectangles(comb, NULL, 0) : 0;
        asked = heap.allocations;
        assert_int_equal(rectangles, asked < fail_at ? COUNT(teeth) : 0);
        assert_error(asked < fail_at ? CAROM_OK : CAROM_ERROR_MEMORY, "");
        carom_outlines_free(outlines);
        assert_int_equal(heap.bytes, held);
    }
    carom_shape_release(comb);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_room_has_an_outside_and_a_hole),
        cmocka_unit_test(slopes_and_half_tiles_join_the_outline),
        cmocka_unit_test(cells_that_meet_at_a_corner_stay_apart),
        cmocka_unit_test(a_solid_map_is_one_rectangle_across_its_chunks),
        cmocka_unit_test(random_maps_agree_with_their_cells),
        cmocka_unit_test(a_mask_is_outlined_pixel_for_pixel),
        cmocka_unit_test(a_split_polygon_gives_its_points_back),
        cmocka_unit_test(overlapping_parts_give_their_union),
        cmocka_unit_test(curves_become_chords_and_flat_parts_nothing),
        cmocka_unit_test(bad_input_is_refused),
        cmocka_unit_test(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
