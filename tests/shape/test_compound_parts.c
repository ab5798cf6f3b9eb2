// Making compounds, and finding their parts.
#include "figures.h"
#include "shape/compound.h"
#include "shape/shape.h"
#include "support/allocator.h"

#include <stdlib.h>

static const carom_vec ell[] = {{0, 0}, {10, 0}, {10, 30}, {40, 30}, {40, 40}, {0, 40}};

static carom_part only_part_at(carom_shape shape, carom_vec point) {
    carom_part part;
    assert_int_equal(carom_shape_parts(shape, (carom_bounds){point, point}, &part, 1), 1);
    return part;
}

static void scatter(rng *random, carom_shape *shapes, size_t count, double size) {
    for (size_t i = 0; i < count; i++) {
        carom_vec at = random_vec(random, -size, size);
        carom_vec span = random_vec(random, 1, 20);
        carom_shape kinds[] = {carom_circle(at.x, at.y, span.x),
                               carom_box(at.x, at.y, span.x, span.y),
                               carom_capsule(at, crm_add(at, span), 2)};
        shapes[i] = carom_shape_rotated(kinds[i % 3], random_number(random, 0, 360));
    }
}

TEST(parts_stand_exactly_where_they_were_given) {
    carom_shape shapes[] = {carom_box(-100.3, 7.1, 5, 5), carom_circle(0.1, 1000.7, 2)};
    carom_shape compound = carom_compound_new(shapes, 2, NULL);
    for (int i = 0; i < 2; i++) {
        carom_part part = only_part_at(compound, carom_shape_anchor(shapes[i], CAROM_CENTER));
        assert_int_equal(part.index, i);
        assert_vec_exact(part.shape.origin, shapes[i].origin);
    }
    carom_shape_release(compound);
}

TEST(nested_parts_take_the_index_of_their_shape) {
    carom_shape inner = carom_polygon_new(ell, COUNT(ell), NULL);
    carom_shape shapes[] = {carom_circle(-50, 0, 1),
                            carom_shape_rotated_about(inner, 90, vec(0, 0)), inner};
    carom_shape compound = carom_compound_new(shapes, 3, NULL);
    carom_shape_release(inner);
    assert_int_equal(carom_shape_parts(compound, EVERYWHERE, NULL, 0), 5);
    assert_int_equal(only_part_at(compound, vec(-35, 35)).index, 1);
    assert_int_equal(only_part_at(compound, vec(35, 35)).index, 2);
    carom_shape_release(compound);
}

TEST(open_directions_turn_with_the_compound) {
    carom_shape shapes[] = {carom_box(0, 0, 10, 2), carom_box(20, 0, 10, 2)};
    carom_shape ledges =
        carom_compound_new(shapes, 2, &(carom_compound_def){.one_ways = (carom_vec[2]){{0, -5}}});
    assert_vec_exact(only_part_at(ledges, vec(5, 1)).one_way, vec(0, -1));
    assert_vec_exact(only_part_at(ledges, vec(25, 1)).one_way, vec(0, 0));
    carom_shape turned = carom_shape_rotated_about(ledges, 90, vec(0, 0));
    carom_shape outer = carom_compound_new(&turned, 1, NULL);
    assert_vec_exact(only_part_at(turned, vec(-1, 5)).one_way, vec(1, 0));
    assert_vec_exact(only_part_at(outer, vec(-1, 5)).one_way, vec(1, 0));
    carom_shape_release(ledges);
    carom_shape_release(outer);
}

TEST(a_grid_keeps_its_cells_and_stays_upright) {
    carom_shape map = carom_tiles_new(&(carom_tiles_def){
        .columns = 2, .rows = 1, .tile_size = {8, 8}, .cells = (carom_tile[]){0, 1}});
    carom_shape shapes[] = {carom_circle(0, 0, 1), carom_shape_moved(map, vec(100, 0))};
    carom_shape compound = carom_compound_new(shapes, 2, NULL);
    assert_true(carom_tiles_set(&map, (carom_cell){1, 0}, 0));
    carom_part part = only_part_at(carom_shape_moved(compound, vec(0, 50)), vec(110, 54));
    assert_int_equal(part.index, 1);
    assert_int_equal(part.cell.x, 1);
    assert_int_equal(carom_shape_rotated(compound, 10).kind, CAROM_NO_SHAPE);
    assert_error(CAROM_ERROR_ARGUMENT, "upright");
    carom_shape_release(map);
    carom_shape_release(compound);
}

TEST(searches_and_bounds_equal_brute_force_at_any_angle) {
    rng random = {1};
    for (int round = 0; round < 100; round++) {
        carom_shape shapes[200];
        size_t count = (size_t)random_int(&random, 1, COUNT(shapes));
        scatter(&random, shapes, count, 200);
        double angle = round % 4 ? random_number(&random, 0, 360) : 90 * (round / 4 % 4);
        carom_shape compound =
            carom_shape_rotated_about(carom_compound_new(shapes, count, NULL), angle, vec(30, 40));
        carom_bounds region = crm_bounds_grown(crm_bounds_at(random_vec(&random, -200, 200)), 40);
        carom_bounds all = crm_bounds_empty();
        size_t touched = 0;
        for (size_t i = 0; i < count; i++) {
            carom_shape turned = carom_shape_rotated_about(shapes[i], angle, vec(30, 40));
            all = crm_bounds_union(all, carom_shape_bounds(turned));
            touched += carom_overlaps(turned, carom_box(region.min.x, region.min.y, 80, 80));
        }
        assert_int_equal(carom_shape_parts(compound, region, NULL, 0), touched);
        assert_vec_near(carom_shape_bounds(compound).min, all.min, 1e-11);
        assert_vec_near(carom_shape_bounds(compound).max, all.max, 1e-11);
        carom_shape_release(compound);
    }
}

static bool count_offer(void *context, const carom_part *part) {
    *(int *)context += part->shape.kind != CAROM_NO_SHAPE;
    return true;
}

TEST(a_search_among_thousands_is_offered_few) {
    size_t count = 10000;
    carom_shape *shapes = calloc(count, sizeof *shapes);
    scatter(&(rng){2}, shapes, count, 5000);
    carom_shape compound = carom_compound_new(shapes, count, NULL);
    carom_shape turned = carom_shape_rotated(compound, 33);
    crm_reach ray = {crm_bounds_at(vec(-2000, -2000)), {4000, 4000}, 1};
    int offers = 0;
    crm_visit_parts(&turned, &ray, count_offer, &offers);
    assert_in_range(offers, 5, 60);

    for (size_t i = 0; i < count; i++) {
        shapes[i] = compound;
    }
    assert_int_equal(carom_compound_new(shapes, count, NULL).kind, CAROM_NO_SHAPE);
    assert_error(CAROM_ERROR_LIMIT, "shapes[104]");
    carom_shape_release(compound);
    free(shapes);
}

TEST(an_empty_compound_has_no_parts) {
    carom_shape empty = carom_compound_new(NULL, 0, NULL);
    assert_int_equal(empty.kind, CAROM_COMPOUND);
    assert_int_equal(carom_shape_parts(carom_shape_rotated(empty, 5), EVERYWHERE, NULL, 0), 0);
    assert_error(CAROM_OK, "");
    carom_shape_release(empty);
}

TEST(bad_shapes_are_refused) {
    carom_shape shapes[] = {carom_circle(0, 0, 1), carom_box(0, 0, -1, 1)};
    assert_int_equal(carom_compound_new(shapes, 2, NULL).kind, CAROM_NO_SHAPE);
    assert_error(CAROM_ERROR_ARGUMENT, "shapes[1]: shape.width is -1");
    carom_compound_def def = {.one_ways = &(carom_vec){0, INFINITY}};
    assert_int_equal(carom_compound_new(shapes, 1, &def).kind, CAROM_NO_SHAPE);
    assert_error(CAROM_ERROR_ARGUMENT, "def.one_ways[0]");
    assert_int_equal(carom_compound_new(NULL, 1, NULL).kind, CAROM_NO_SHAPE);
    assert_error(CAROM_ERROR_ARGUMENT, "shapes is NULL");
    assert_int_equal(carom_compound_new(shapes, CAROM_MAX_PARTS + 1, NULL).kind, CAROM_NO_SHAPE);
    assert_error(CAROM_ERROR_LIMIT, "count is 1048577");
}

TEST(every_allocation_may_fail) {
    carom_shape inner = carom_polygon_new(ell, COUNT(ell), NULL);
    for (size_t fail_at = 1, asked = 1; fail_at <= asked + 1; fail_at++) {
        test_heap heap = {.fail_at = fail_at};
        carom_shape compound = carom_compound_new(
            &inner, 1, &(carom_compound_def){.allocator = test_allocator(&heap)});
        asked = heap.allocations;
        assert_int_equal(compound.kind, asked < fail_at ? CAROM_COMPOUND : CAROM_NO_SHAPE);
        assert_error(asked < fail_at ? CAROM_OK : CAROM_ERROR_MEMORY, "");
        carom_shape_release(compound);
        assert_int_equal(heap.bytes, 0);
    }
    carom_shape_release(inner);
}

TEST(a_point_only_touches_a_point_of_a_compound) {
    carom_shape parts[] = {carom_point(0, 0), carom_box(0, 0, 8, 1)};
    carom_shape compound = carom_compound_new(parts, COUNT(parts), NULL);
    assert_false(carom_overlaps(compound, carom_point(0, 0)));
    assert_false(carom_contact(compound, carom_point(0, 0)).hit);
    carom_shape_release(compound);
}

TEST(slanted_slivers_are_told_apart) {
    rng random = {2};
    carom_shape slivers[300];
    for (size_t i = 0; i < COUNT(slivers); i++) {
        carom_vec way = carom_direction(random_number(&random, 30, 60));
        carom_vec start = vec(random_number(&random, 0, 300), 0);
        slivers[i] = i % 2 ? carom_capsule(start, crm_add_scaled(start, way, 900), 0.25)
                           : carom_shape_rotated_about(carom_box(start.x, 0, 900, 0.5), 45, start);
    }
    carom_shape upright = carom_compound_new(slivers, COUNT(slivers), NULL);
    assert_non_null(((const crm_compound *)upright.data)->slabs);
    for (int round = 0; round < 200; round++) {
        double angle = round % 2 ? random_number(&random, 0, 360) : 0;
        carom_shape all = carom_shape_rotated_about(upright, angle, vec(300, 300));
        carom_vec at = random_vec(&random, 0, 600);
        carom_shape probe = carom_box(at.x, at.y, 3, 2);
        carom_vec delta = random_vec(&random, -40, 40);
        size_t touched = 0;
        double first = 2;
        for (size_t i = 0; i < COUNT(slivers); i++) {
            carom_shape sliver = carom_shape_rotated_about(slivers[i], angle, vec(300, 300));
            carom_hit hit = carom_sweep(probe, delta, sliver, vec(0, 0));
            touched += hit.inside;
            first = hit.hit ? fmin(first, hit.time) : first;
        }
        assert_int_equal(carom_shape_parts(all, carom_shape_bounds(probe), NULL, 0), touched);
        carom_hit hit =
            touched ? (carom_hit){.hit = true} : carom_sweep(probe, delta, all, vec(0, 0));
        assert_near(hit.hit ? hit.time : 2, first, 1e-9);
    }
    carom_shape_release(upright);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parts_stand_exactly_where_they_were_given),
        cmocka_unit_test(nested_parts_take_the_index_of_their_shape),
        cmocka_unit_test(open_directions_turn_with_the_compound),
        cmocka_unit_test(a_grid_keeps_its_cells_and_stays_upright),
        cmocka_unit_test(searches_and_bounds_equal_brute_force_at_any_angle),
        cmocka_unit_test(a_search_among_thousands_is_offered_few),
        cmocka_unit_test(an_empty_compound_has_no_parts),
        cmocka_unit_test(bad_shapes_are_refused),
        cmocka_unit_test(every_allocation_may_fail),
        cmocka_unit_test(a_point_only_touches_a_point_of_a_compound),
        cmocka_unit_test(slanted_slivers_are_told_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
