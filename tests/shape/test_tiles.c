// Tile maps: flips, edits, size and limits.
#include "support/allocator.h"
#include "support/random.h"
#include "support/testing.h"

static carom_shape map_of(carom_tile tile, carom_tile_part part, carom_allocator allocator) {
    return carom_tiles_new(&(carom_tiles_def){.columns = 1,
                                              .rows = 1,
                                              .tile_size = {16, 16},
                                              .cells = &tile,
                                              .kinds = (carom_tile_kind[]){{0}, {&part, 1}},
                                              .kind_count = 2,
                                              .allocator = allocator});
}

TEST(flips_turn_parts_and_their_open_sides) {
    carom_shape shapes[] = {carom_box(1, 2, 2, 2), carom_circle(2, 3, 1),
                            carom_capsule(vec(2, 2), vec(2, 4), 1),
                            carom_polygon_new((carom_vec[]){{1, 2}, {4, 2}, {2, 5}}, 3, NULL)};
    for (unsigned i = 0; i < 8 * COUNT(shapes); i++) {
        carom_tile flips = (carom_tile)(i % 8 * CAROM_TILE_FLIP_DIAGONAL);
        carom_shape map =
            map_of(flips | 1, (carom_tile_part){shapes[i / 8], {0, -1}}, (carom_allocator){0});
        carom_vec point = flips & CAROM_TILE_FLIP_DIAGONAL ? vec(3, 2) : vec(2, 3);
        carom_vec open = flips & CAROM_TILE_FLIP_DIAGONAL ? vec(-1, 0) : vec(0, -1);
        carom_vec sign = {flips & CAROM_TILE_FLIP_X ? -1 : 1, flips & CAROM_TILE_FLIP_Y ? -1 : 1};
        assert_true(carom_overlaps(
            map, carom_point(8 + sign.x * (point.x - 8), 8 + sign.y * (point.y - 8))));
        assert_false(carom_overlaps(map, carom_point(8, 8)));
        carom_part part;
        assert_int_equal(carom_shape_parts(map, carom_shape_bounds(map), &part, 1), 1);
        assert_vec_exact(part.one_way, vec(sign.x * open.x, sign.y * open.y));
        carom_shape_release(map);
    }
    carom_shape_release(shapes[3]);
}

TEST(a_part_that_overhangs_the_grid_is_hit) {
    carom_shape map =
        map_of(1, (carom_tile_part){.shape = carom_box(0, -40, 16, 56)}, (carom_allocator){0});
    assert_exact(carom_raycast(vec(-16, -30), vec(16, -30), map).time, 0.5);
    carom_shape_release(map);
}

TEST(an_edit_copies_one_chunk_and_leaves_other_holders_alone) {
    test_heap heap = {0};
    carom_shape map = carom_tiles_new(&(carom_tiles_def){.columns = 4096,
                                                         .rows = 4096,
                                                         .tile_size = {16, 16},
                                                         .top_left = {-8, -8},
                                                         .allocator = test_allocator(&heap)});
    for (int i = 0; i < 64; i++) {
        assert_true(carom_tiles_set(&map, (carom_cell){64 * i, 4095}, 7));
    }
    size_t before = heap.bytes;
    carom_shape copy = map;
    carom_shape_retain(copy);
    assert_true(carom_tiles_set(&copy, (carom_cell){4032, 4095}, 0));
    assert_true(heap.bytes - before < before / 10);
    assert_int_equal(carom_tiles_get(map, (carom_cell){4032, 4095}), 7);
    assert_int_equal(carom_tiles_get(copy, (carom_cell){4032, 4095}), 0);
    assert_int_equal(carom_raycast(vec(70000, 65520), vec(0, 65520), map).cell.x, 4032);
    assert_int_equal(carom_raycast(vec(70000, 65520), vec(0, 65520), copy).cell.x, 3968);
    assert_int_equal(carom_tiles_cell_at(map, vec(-8.5, 8)).x, -1);
    assert_int_equal(carom_tiles_cell_at(map, vec(-8.5, 8)).y, 1);
    assert_false(carom_tiles_set(&map, (carom_cell){4096, 0}, 1));
    assert_error(CAROM_ERROR_ARGUMENT, "cell is (4096, 0)");
    carom_shape_release(map);
    carom_shape_release(copy);
    assert_int_equal(heap.bytes, 0);
}

TEST(bad_maps_are_refused) {
    carom_tiles_new(&(carom_tiles_def){.columns = 70000, .rows = 1, .tile_size = {1, 1}});
    assert_error(CAROM_ERROR_LIMIT, "def.columns is 70000");
    carom_tiles_new(&(carom_tiles_def){.columns = 1, .rows = 1, .tile_size = {16, 0}});
    assert_error(CAROM_ERROR_ARGUMENT, "def.tile_size.y is 0");
    map_of(1, (carom_tile_part){.shape = carom_box(0, 0, -1, 1)}, (carom_allocator){0});
    assert_error(CAROM_ERROR_ARGUMENT, "def.kinds[1]: parts[0]: shape.width is -1");
}

TEST(running_out_of_memory_leaks_nothing) {
    carom_shape slope = carom_polygon_new((carom_vec[]){{0, 16}, {16, 0}, {16, 16}}, 3, NULL);
    carom_shape map = {0};
    for (size_t failing = 1; !map.kind; failing++) {
        test_heap heap = {.fail_at = failing};
        map = map_of(1, (carom_tile_part){.shape = slope}, test_allocator(&heap));
        assert_int_equal(map.kind == CAROM_NO_SHAPE, heap.allocations >= failing);
        carom_shape_release(map);
        assert_int_equal(heap.bytes, 0);
    }
    carom_shape_release(slope);
}

TEST(long_rays_cross_empty_chunks_and_miss_nothing) {
    rng random = {9};
    for (int round = 0; round < 300; round++) {
        carom_shape map =
            carom_tiles_new(&(carom_tiles_def){.columns = 700, .rows = 700, .tile_size = {4, 4}});
        carom_cell cell = {random_int(&random, 0, 699),
                           round % 2 ? random_int(&random, 0, 699)
                                     : 64 * random_int(&random, 1, 10) - round / 2 % 2};
        assert_true(carom_tiles_set(&map, cell, 1));
        carom_shape tile = carom_box(4 * cell.x, 4 * cell.y, 4, 4);
        carom_vec start = random_vec(&random, -500, 3300);
        carom_shape mover = carom_circle(start.x, start.y, round % 3 * 40);
        carom_vec aim = crm_add(tile.origin, random_vec(&random, -mover.radius, 4 + mover.radius));
        carom_vec delta = crm_scale(crm_sub(aim, start), 2);
        carom_hit hit = carom_sweep(mover, delta, map, vec(0, 0));
        carom_hit expected = carom_sweep(mover, delta, tile, vec(0, 0));
        assert_int_equal(hit.hit, expected.hit);
        assert_near(hit.time, expected.time, 1e-12);
        carom_shape_release(map);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flips_turn_parts_and_their_open_sides),
        cmocka_unit_test(a_part_that_overhangs_the_grid_is_hit),
        cmocka_unit_test(an_edit_copies_one_chunk_and_leaves_other_holders_alone),
        cmocka_unit_test(bad_maps_are_refused),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
        cmocka_unit_test(long_rays_cross_empty_chunks_and_miss_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
