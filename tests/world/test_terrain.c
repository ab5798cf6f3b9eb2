// Carving and filling masks, and swapping frames.
#include "shape/data.h"
#include "support/allocator.h"
#include "support/frames.h"
#include "support/sprites.h"

static carom_shape mask_of(const sprite *art, carom_allocator allocator) {
    return carom_mask_new(&(carom_mask_def){.width = art->width,
                                            .height = art->height,
                                            .pixels = art->alpha,
                                            .format = CAROM_PIXELS_ALPHA,
                                            .allocator = allocator});
}

// The caller releases it.
static carom_shape random_brush(rng *random, carom_vec at) {
    carom_vec size = random_vec(random, 1, 45);
    if (random_int(random, 0, 1)) {
        // Edges that run through the centres of pixels.
        at = vec(floor(at.x) + 0.5, floor(at.y) + 0.5);
        size = vec(floor(size.x), floor(size.y));
    }
    carom_vec end = {at.x + size.x, at.y - size.y};
    carom_vec dart[] = {at, end, {at.x + size.x / 2, at.y}, {end.x, at.y + size.y}};
    carom_shape shapes[] = {
        carom_point(at.x, at.y),
        carom_circle(at.x, at.y, size.x),
        carom_box(at.x, at.y, size.x, size.y),
        carom_shape_rotated(carom_rounded_box(at.x, at.y, 50, size.y, 4), size.x * 9),
        carom_segment(at, end),
        carom_capsule(at, end, 5)};
    size_t choice = (size_t)random_int(random, 0, COUNT(shapes) + 1);
    if (choice < COUNT(shapes)) {
        return shapes[choice];
    }
    return choice == COUNT(shapes)
               ? carom_polygon_new(dart, COUNT(dart), NULL)
               : standing_at(carom_mask_from_shape_new(carom_circle(0, 0, size.x), NULL), at);
}

static carom_mask_edit paint_by_pixels(sprite *art, carom_vec origin, carom_shape brush,
                                       bool solid) {
    carom_bounds bounds = crm_bounds_moved(carom_shape_bounds(brush), crm_neg(origin));
    carom_mask_edit edit = {0};
    carom_cell low = {INT32_MAX, INT32_MAX};
    carom_cell high = {0, 0};
    for (int y = (int)fmax(bounds.min.y - 1, 0); y < fmin(bounds.max.y + 1, art->height); y++) {
        for (int x = (int)fmax(bounds.min.x - 1, 0); x < fmin(bounds.max.x + 1, art->width); x++) {
            if (sprite_pixel(art, x, y) != solid &&
                carom_contains(brush, vec(origin.x + x + 0.5, origin.y + y + 0.5))) {
                art->alpha[y * art->width + x] = solid ? 255 : 0;
                low = (carom_cell){x < low.x ? x : low.x, y < low.y ? y : low.y};
                high = (carom_cell){x >= high.x ? x + 1 : high.x, y + 1};
                edit.region = (carom_region){low.x, low.y, high.x - low.x, high.y - low.y};
                edit.count++;
            }
        }
    }
    return edit;
}

// As if it had been made from the picture, in every way that it can be asked.
static void assert_same_as_new(carom_shape mask, const sprite *art) {
    carom_shape fresh = standing_at(mask_of(art, (carom_allocator){0}), mask.origin);
    assert_int_equal(mask.data->digest, fresh.data->digest);
    assert_int_equal(carom_mask_count(mask), carom_mask_count(fresh));
    carom_region regions[] = {carom_mask_solid_region(mask), carom_mask_solid_region(fresh)};
    assert_memory_equal(&regions[0], &regions[1], sizeof *regions);
    carom_bounds all = carom_shape_bounds(mask);
    assert_int_equal(carom_shape_parts(mask, all, NULL, 0), carom_shape_parts(fresh, all, NULL, 0));
    for (int down = 0; down < 64; down += 21) {
        carom_shape probe = carom_shape_moved(fresh, vec(0, down));
        assert_exact(carom_overlap_area(mask, probe), carom_overlap_area(fresh, probe));
        assert_true(carom_overlaps(mask, probe) == (carom_overlap_area(fresh, probe) > 0));
    }
    carom_shape_release(fresh);
}

TEST(a_brush_changes_the_pixels_whose_centres_it_contains) {
    rng random = {1};
    for (int round = 0; round < 6; round++) {
        sprite art = sprite_new(&random, round % 2 ? SPRITE_HILLS : SPRITE_DUST, 127 + round, 330);
        art.mask.origin = round % 3 ? vec(-300, 1e6) : vec(0.25, -0.75);
        for (int i = 0; i < 40; i++) {
            carom_vec at = {random_number(&random, -30, 150), random_number(&random, -30, 350)};
            carom_shape brush = random_brush(&random, crm_add(art.mask.origin, at));
            bool solid = random_int(&random, 0, 1);
            carom_mask_edit expected = paint_by_pixels(&art, art.mask.origin, brush, solid);
            carom_mask_edit edit = (solid ? carom_mask_fill : carom_mask_carve)(&art.mask, brush);
            assert_int_equal(edit.count, expected.count);
            assert_memory_equal(&edit.region, &expected.region, sizeof edit.region);
            assert_same_as_new(art.mask, &art);
            carom_shape_release(brush);
        }
        sprite_free(&art);
    }
}

TEST(a_mask_may_be_its_own_brush) {
    carom_shape mask = carom_mask_from_shape_new(carom_box(0, 0, 200, 10), NULL);
    assert_int_equal(carom_mask_carve(&mask, carom_shape_moved(mask, vec(50, 0))).count, 1500);
    assert_int_equal(carom_mask_fill(&mask, carom_shape_moved(mask, vec(50, 0))).count, 500);
    assert_int_equal(carom_mask_solid_region(mask).width, 100);
    carom_shape_release(mask);
}

SCENE(digging_changes_that_body_alone_and_queries_see_it) {
    carom_shape ground = carom_mask_from_shape_new(box_at(f, 0, 100, 400, 300), NULL);
    carom_shape shapes[] = {ground, carom_shape_moved(ground, by(f, 1000, 0))};
    carom_body bodies[2];
    carom_world *world = scene_world();
    add_in_frame(f, world, shapes, 2, NULL, bodies);
    carom_shape_release(ground);
    assert_exact(carom_world_raycast(world, at(f, 200, 0), at(f, 200, 1000), NULL).time, 0.1);
    carom_mask_edit edit = carom_body_carve(world, bodies[0], box_at(f, 190, 0, 20, 380));
    assert_int_equal(edit.count, 20 * 280);
    assert_memory_equal(&edit.region, (&(carom_region){190, 0, 20, 280}), sizeof edit.region);
    assert_exact(carom_world_raycast(world, at(f, 200, 0), at(f, 200, 1000), NULL).time, 0.38);
    assert_exact(carom_world_raycast(world, at(f, 1200, 0), at(f, 1200, 1000), NULL).time, 0.1);
    assert_int_equal(carom_body_fill(world, bodies[0], box_at(f, 0, 0, 900, 900)).count, 20 * 280);
    assert_int_equal(carom_body_shape(world, bodies[0]).data->digest,
                     carom_body_shape(world, bodies[1]).data->digest);
}

TEST(an_edit_copies_only_the_chunks_that_it_changes) {
    test_heap heap = {0};
    carom_allocator allocator = test_allocator(&heap);
    carom_shape saved = carom_mask_from_shape_new(carom_box(0, 0, 2048, 2048), &allocator);
    carom_shape mask = saved;
    carom_shape_retain(saved);
    size_t held = heap.bytes;
    assert_int_equal(carom_mask_fill(&mask, carom_circle(1000, 1000, 900)).count, 0);
    assert_true(mask.data == saved.data && heap.bytes == held);
    assert_true(carom_mask_carve(&mask, carom_circle(1000, 900, 20)).count > 1200);
    assert_in_range(heap.bytes - held, 1, 6000);
    held = heap.bytes;
    assert_true(carom_mask_carve(&mask, carom_circle(1000, 940, 20)).count > 1200);
    assert_int_equal(heap.bytes, held);
    assert_int_equal(carom_mask_count(saved), 2048 * 2048);
    carom_shape_release(saved);
    carom_shape_release(mask);
    assert_int_equal(heap.bytes, 0);
}

TEST(an_edit_that_runs_out_of_memory_changes_nothing) {
    rng random = {2};
    for (int shared = 0; shared < 2; shared++) {
        sprite art = sprite_new(&random, SPRITE_HILLS, 130, 700);
        test_heap heap = {0};
        carom_world *world = carom_world_new(NULL);
        carom_shape mask = mask_of(&art, test_allocator(&heap));
        carom_body body = carom_world_add(world, mask, NULL);
        if (!shared) {
            carom_shape_release(mask);
        }
        carom_shape brush = carom_capsule(vec(0, 0), vec(130, 700), 40);
        carom_mask_edit edit = {.status = CAROM_ERROR_MEMORY};
        size_t nth = 0;
        while (edit.status == CAROM_ERROR_MEMORY) {
            assert_same_as_new(carom_body_shape(world, body), &art);
            heap.fail_at = heap.allocations + ++nth;
            edit = carom_body_fill(world, body, brush);
        }
        assert_true(nth > 1);
        if (shared) {
            assert_same_as_new(mask, &art);
            carom_shape_release(mask);
        }
        assert_int_equal(edit.count, paint_by_pixels(&art, vec(0, 0), brush, true).count);
        assert_same_as_new(carom_body_shape(world, body), &art);
        carom_world_free(world);
        assert_int_equal(heap.bytes, 0);
        sprite_free(&art);
    }
}

TEST(swapping_frames_keeps_the_anchor_and_copies_nothing) {
    carom_shape frames[] = {carom_mask_from_shape_new(carom_box(0, 0, 12, 28), NULL),
                            carom_mask_from_shape_new(carom_circle(500, 0, 10), NULL)};
    carom_world *world = carom_world_new(NULL);
    carom_body hero = carom_world_add(world, standing_at(frames[0], vec(40.125, 72)), NULL);
    for (int i = 1; i <= 4; i++) {
        assert_true(carom_body_set_frame(world, hero, frames[i % 2], CAROM_MID_BOTTOM));
        assert_vec_exact(carom_body_anchor(world, hero, CAROM_MID_BOTTOM), vec(46.125, 100));
        assert_ptr_equal(carom_body_shape(world, hero).data, frames[i % 2].data);
        assert_int_equal(carom_world_at(world, vec(37, 90), NULL, NULL, 0), i % 2);
    }
    carom_world_free(world);
    carom_shape_release(frames[0]);
    carom_shape_release(frames[1]);
}

TEST(bad_edits_are_named) {
    carom_world *world = carom_world_new(NULL);
    carom_shape box = carom_box(0, 0, 4, 4);
    carom_shape mask = carom_mask_from_shape_new(box, NULL);
    carom_body plain = carom_world_add(world, box, NULL);
    carom_body ground = carom_world_add(world, mask, NULL);
    assert_int_equal(carom_body_carve(world, plain, box).status, CAROM_ERROR_ARGUMENT);
    assert_error(CAROM_ERROR_ARGUMENT, "body is a box, and must be a mask");
    assert_int_equal(carom_body_fill(world, 0, box).status, CAROM_ERROR_STALE_BODY);
    assert_int_equal(carom_body_carve(world, ground, carom_circle(0, 0, NAN)).count, 0);
    assert_error(CAROM_ERROR_ARGUMENT, "brush.radius");
    assert_int_equal(carom_mask_fill(NULL, box).status, CAROM_ERROR_ARGUMENT);
    assert_error(CAROM_ERROR_ARGUMENT, "mask is NULL");
    assert_false(carom_body_set_frame(world, ground, (carom_shape){0}, CAROM_CENTER));
    assert_error(CAROM_ERROR_ARGUMENT, "frame is no shape");
    assert_false(carom_body_set_frame(world, ground, box, (carom_anchor)9));
    assert_error(CAROM_ERROR_ARGUMENT, "anchor is 9");
    assert_int_equal(carom_body_carve(world, ground, carom_circle(0, 1e7, 1.6e7)).count, 16);
    carom_shape_release(mask);
    carom_world_free(world);
}

TEST(a_map_tells_its_measures_and_refuses_bad_ones) {
    carom_tiles_def def = {.columns = 3, .rows = 2, .tile_size = {16, 8}};
    carom_shape map = carom_tiles_new(&def);
    assert_true(carom_tiles_columns(map) == 3 && carom_tiles_rows(map) == 2);
    assert_vec_exact(carom_tiles_tile_size(map), vec(16, 8));
    carom_tiles_cell_at(map, vec(NAN, 0));
    assert_error(CAROM_ERROR_ARGUMENT, "point.x is NaN");
    carom_shape_release(map);
    def.tile_size.y = 1e-4;
    assert_int_equal(carom_tiles_new(&def).kind, CAROM_NO_SHAPE);
    assert_error(CAROM_ERROR_ARGUMENT, "def.tile_size.y");
    def.columns = CAROM_MAX_TILES_SIDE + 1;
    assert_int_equal(carom_tiles_new(&def).kind, CAROM_NO_SHAPE);
    assert_error(CAROM_ERROR_LIMIT, "def.columns");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_brush_changes_the_pixels_whose_centres_it_contains),
        cmocka_unit_test(a_mask_may_be_its_own_brush),
        cmocka_unit_test(digging_changes_that_body_alone_and_queries_see_it),
        cmocka_unit_test(an_edit_copies_only_the_chunks_that_it_changes),
        cmocka_unit_test(an_edit_that_runs_out_of_memory_changes_nothing),
        cmocka_unit_test(swapping_frames_keeps_the_anchor_and_copies_nothing),
        cmocka_unit_test(bad_edits_are_named),
        cmocka_unit_test(a_map_tells_its_measures_and_refuses_bad_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
