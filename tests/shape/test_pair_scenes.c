// Known answers for two shapes.
#include "support/frames.h"

static const carom_vec STILL = {0, 0};

static void expect_hit(carom_hit hit, double time, carom_vec normal) {
    assert_true(hit.hit);
    assert_false(hit.inside);
    assert_exact(hit.time, time);
    assert_vec_exact(hit.normal, normal);
}

SCENE(fast_shapes_do_not_tunnel) {
    carom_shape solid = box_at(f, 0, 500, 100, 1);
    carom_shape movers[] = {circle_at(f, 50, 0, 4), box_at(f, 46, -4, 8, 8)};
    for (size_t i = 0; i < COUNT(movers); i++) {
        carom_hit hit = carom_sweep(movers[i], vec(0, 1000), solid, STILL);
        expect_hit(hit, 0.496, vec(0, -1));
        assert_vec_exact(hit.point, at(f, 50, 500));
    }
}

SCENE(shapes_that_would_pass_each_other_meet) {
    carom_hit hit =
        carom_sweep(circle_at(f, 0, 0, 0.5), by(f, 3, 0), circle_at(f, 30, 0, 0.5), by(f, -30, 0));
    expect_hit(hit, 29.0 / 33, by(f, -1, 0));
    assert_vec_near(hit.point, at(f, 3 * 29.0 / 33 + 0.5, 0), 1e-8);
}

SCENE(a_circle_that_lands_a_hair_before_a_face_begins_stops_on_time) {
    double hair = 1.25 * CAROM_SLOP;
    carom_hit hit =
        carom_sweep(circle_at(f, 7, 1 + hair, 6), by(f, -4, -4), box_at(f, -8, -6, 8, 6), STILL);
    assert_true(hit.hit);
    assert_near(hit.time * 4, 1, 0.625 * CAROM_SLOP);
}

SCENE(a_point_leaves_by_the_notch_between_circles_that_touch) {
    carom_shape circles[] = {circle_at(f, 16, 1, 6), circle_at(f, 9, 0, 2), circle_at(f, 0, 0, 7)};
    carom_shape mass = carom_compound_new(circles, COUNT(circles), NULL);
    carom_penetration contact = carom_contact(circle_at(f, 8, 0, 0), mass);
    assert_vec_near(contact.normal, by(f, -1, 0), 0.01);
    assert_near(contact.depth, 1, 0.0001);
    carom_shape_release(mass);
}

SCENE(a_segment_that_passes_through_a_one_way_only_touches_the_solid_beside_it) {
    carom_shape map = tiles_at(f, 0, 0, 8, "=.#\n");

    expect_hit(carom_sweep(segment_at(f, 2, -1, 16, 6), by(f, 1, 0), map, STILL), 0, by(f, -1, 0));
}

TEST(the_least_slant_is_a_hit_if_the_way_is_long_enough_to_sink_in) {
    carom_shape floor = carom_box(0, 8, 16000000, 8);
    carom_vec delta = {15000000, 8 * CAROM_SLOP};
    expect_hit(carom_sweep(carom_box(0, 0, 8, 8), delta, floor, STILL), 0, vec(0, -1));
    expect_hit(carom_sweep(carom_circle(4, 4, 4), delta, floor, STILL), 0, vec(0, -1));
}

TEST(two_faces_in_one_line_are_as_near_as_one) {
    carom_vec points[] = {{3.3, 0}, {8, 8}, {0, 2}, {-1, 0}, {-6.7, -6.7}, {0, -1e-30}};
    carom_shape polygon = carom_polygon_new(points, COUNT(points), NULL);
    assert_near(carom_distance(carom_circle(2.7, -1, 0.5), polygon).distance, 0.5, CAROM_SLOP);
    carom_shape_release(polygon);
}

SCENE(a_corner_exactly_the_slop_deep_only_touches) {
    carom_shape box = box_at(f, 3, 4, 2, 8);
    carom_shape circle = circle_at(f, 0, 0, 5 + CAROM_SLOP);
    assert_false(carom_overlaps(box, circle));
    assert_false(carom_contact(box, circle).hit);
}

SCENE(a_touched_surface_blocks_only_motion_into_it) {
    carom_shape ground = box_at(f, 0, 100, 400, 16);
    carom_shape box = box_at(f, 0, 84, 16, 16);
    assert_false(carom_overlaps(box, ground));
    assert_false(carom_sweep(box, by(f, 10, 0), ground, STILL).hit);
    assert_false(carom_sweep(box, vec(0, -10), ground, STILL).hit);
    assert_false(carom_sweep(box, STILL, ground, STILL).hit);
    expect_hit(carom_sweep(box, vec(0, 10), ground, STILL), 0, vec(0, -1));
}

SCENE(arriving_exactly_is_a_hit_at_one) {
    carom_shape ground = box_at(f, 0, 100, 400, 16);
    expect_hit(carom_sweep(box_at(f, 0, 80, 16, 16), vec(0, 4), ground, STILL), 1, vec(0, -1));
    expect_hit(carom_sweep(circle_at(f, 0, 0, 2), by(f, 6, 0), circle_at(f, 10, 0, 2), STILL), 1,
               by(f, -1, 0));
    assert_false(carom_sweep(box_at(f, 0, 80, 16, 16), vec(0, 3.9999), ground, STILL).hit);
}

SCENE(a_box_of_no_size_overlaps_nothing_but_stops_what_crosses_it) {
    carom_shape box = box_at(f, 0, 0, 10, 10);
    carom_shape empties[] = {box_at(f, 0, 0, 0, 0), box_at(f, 1, 1, 0, 0), box_at(f, 1, 1, 1, 0)};
    for (size_t i = 0; i < COUNT(empties); i++) {
        assert_false(carom_overlaps(box, empties[i]) || carom_overlaps(empties[i], box));
        assert_false(carom_contact(box, empties[i]).hit);
    }
    assert_true(carom_contains(box, at(f, 1, 1)));
    assert_true(carom_contains(box, at(f, 10, 10)));
    assert_false(carom_contains(box, at(f, 10.00001, 10)));
    expect_hit(carom_raycast(at(f, 0, 5), at(f, 40, 5), box_at(f, 20, 0, 0, 10)), 0.5,
               by(f, -1, 0));
    expect_hit(carom_sweep(box, by(f, 20, 0), box_at(f, 20, 5, 0, 0), STILL), 0.5, by(f, -1, 0));
}

SCENE(circles_with_one_centre_have_a_way_out) {
    carom_penetration contact = carom_contact(circle_at(f, 50, 50, 10), circle_at(f, 50, 50, 10));
    assert_exact(contact.depth, 20);
    assert_vec_exact(contact.normal, vec(0, -1));
}

SCENE(a_ray_in_line_with_an_edge_misses) {
    assert_false(carom_raycast(at(f, 0, 0), at(f, 16, 0), box_at(f, 100, 0, 20, 20)).hit);
    assert_false(carom_raycast(at(f, 0, 0), at(f, 200, 0), box_at(f, 100, 0, 20, 20)).hit);
    assert_false(carom_raycast(at(f, 0, 0), at(f, 200, 0), segment_at(f, 100, 0, 120, 0)).hit);
    assert_false(carom_raycast(at(f, -8, 0), at(f, 200, 0), tiles_at(f, 0, 0, 16, "##.#\n")).hit);
}

SCENE(a_ray_from_inside_says_so) {
    carom_shape shapes[] = {circle_at(f, 50, 50, 20), box_at(f, 30, 30, 40, 40),
                            tiles_at(f, 18, 18, 16, "###\n###\n###\n")};
    carom_vec ends[] = {at(f, 200, 50), at(f, 50, -70), at(f, 70, 90), at(f, 50, 50)};
    for (size_t i = 0; i < COUNT(shapes) * COUNT(ends); i++) {
        carom_hit hit =
            carom_raycast(at(f, 50, 50), ends[i % COUNT(ends)], shapes[i / COUNT(ends)]);
        assert_true(hit.hit && hit.inside);
        assert_exact(hit.time, 0);
    }
}

SCENE(a_ray_cannot_slip_between_tiles) {
    carom_shape tiles = tiles_at(f, 0, 0, 16, "#...\n##..\n..#.\n");
    carom_hit hit = carom_raycast(at(f, -16, 16), at(f, 48, 16), tiles);
    expect_hit(hit, 0.25, by(f, -1, 0));
    assert_vec_exact(hit.point, at(f, 0, 16));
    hit = carom_raycast(at(f, 48, 16), at(f, 16, 48), tiles);
    assert_true(hit.hit);
    assert_near(hit.time, 0.5, 1e-9);
}

SCENE(inner_edges_give_no_normal) {
    carom_shape wall = tiles_at(f, 0, 0, 16, "#\n#\n");
    expect_hit(carom_raycast(at(f, -10, 12), at(f, 10, 20), wall), 0.5, by(f, -1, 0));
    expect_hit(carom_raycast(at(f, -2, 6), at(f, 2, 26), wall), 0.5, by(f, -1, 0));

    // A box's corner meets the very point where two slope tiles and the tile under them join.
    carom_shape slope = tiles_at(f, 0, 0, 16, "./\n/#\n");
    carom_vec deltas[] = {{8, 4}, {4, 8}, {8, 8}, {8, 0}, {0, 8}};
    for (size_t i = 0; i < COUNT(deltas); i++) {
        carom_vec delta = by(f, deltas[i].x, deltas[i].y);
        carom_hit hits[] = {carom_sweep(box_at(f, 8, 8, 8, 8), delta, slope, STILL),
                            carom_sweep(box_at(f, 16, 16, 0, 0), delta, slope, STILL)};
        for (size_t k = 0; k < COUNT(hits); k++) {
            assert_true(hits[k].hit && !hits[k].inside);
            assert_vec_near(hits[k].normal, by(f, -sqrt(0.5), -sqrt(0.5)), 1e-12);
        }
    }
}

SCENE(a_ray_that_clips_a_corner_stops_before_the_inner_face_behind_it) {
    carom_shape wall = tiles_at(f, 0, 0, 16, "#\n#\n");
    carom_hit hit =
        carom_raycast(at(f, -8, 16.125 + CAROM_SLOP / 4), at(f, 8, 15.875 + CAROM_SLOP / 4), wall);
    assert_near(hit.time, 0.5, 1e-8);
    assert_vec_exact(hit.normal, by(f, -1, 0));
}

TEST(a_path_nearly_parallel_to_a_capsule_stops_on_its_end) {
    carom_shape capsule = carom_capsule(vec(0, 0), vec(20, 0.001), 9);
    for (int sign = -1; sign <= 1; sign += 2) {
        carom_vec delta = {-20, -0.001 + sign * 2e-10};
        carom_hit hit = carom_sweep(carom_circle(40, 12, 7), delta, capsule, STILL);
        assert_near(hypot(20 + delta.x * hit.time, 11.999 + delta.y * hit.time), 16, 1e-9);
    }
}

SCENE(a_lone_corner_counts_as_floor_or_ceiling) {
    carom_shape solid = box_at(f, 32, 32, 16, 16);
    expect_hit(carom_sweep(box_at(f, 0, 0, 16, 16), by(f, 32, 32), solid, STILL), 0.5, vec(0, -1));
    expect_hit(carom_sweep(box_at(f, 12, 0, 16, 16), by(f, 8, 32), solid, STILL), 0.5, vec(0, -1));
    expect_hit(carom_sweep(box_at(f, 12, 64, 16, 16), by(f, 8, -32), solid, STILL), 0.5, vec(0, 1));
}

SCENE(the_way_out_of_tiles_leaves_the_whole_mass) {
    carom_shape tiles = tiles_at(f, 0, 96, 16, "##########\n##########\n##########\n");
    carom_penetration contact = carom_contact(box_at(f, 40, 102, 16, 16), tiles);
    assert_exact(contact.depth, 22);
    assert_vec_exact(contact.normal, vec(0, -1));
    contact = carom_contact(tiles, circle_at(f, 80, 130, 4));
    assert_exact(contact.depth, 18);
    assert_vec_exact(contact.normal, vec(0, -1));
    assert_vec_exact(contact.point, at(f, 80, 126));
}

SCENE(flat_shapes_on_an_inner_seam_are_inside) {
    carom_shape tiles = tiles_at(f, 0, 0, 16, "####.#\n####.#\n####.#\n");
    carom_vec on_seam = at(f, 32, 16);
    carom_shape flats[] = {carom_point(on_seam.x, on_seam.y), segment_at(f, 24, 16, 40, 16)};
    for (size_t i = 0; i < COUNT(flats); i++) {
        assert_true(carom_overlaps(flats[i], tiles) && carom_overlaps(tiles, flats[i]));
        assert_exact(carom_contact(flats[i], tiles).depth, 16);
        assert_true(carom_sweep(flats[i], STILL, tiles, STILL).inside);
        assert_true(carom_sweep(tiles, STILL, flats[i], STILL).inside);
    }
    assert_false(carom_overlaps(segment_at(f, 8, 0, 40, 0), tiles));
    assert_false(carom_overlaps(segment_at(f, 64, 16, 80, 16), tiles));
    assert_false(carom_overlaps(segment_at(f, 64, 16, 64, 16), tiles));
}

SCENE(a_hit_names_its_cell) {
    carom_shape tiles = tiles_at(f, 0, 0, 16, ".....\n##_##\n");
    carom_hit hit = carom_raycast(at(f, 20, 0), at(f, 20, 100), tiles);
    assert_int_equal(hit.cell.x, f->mirror < 0 ? 3 : 1);
    assert_int_equal(hit.cell.y, 1);
    hit = carom_raycast(at(f, 40, 0), at(f, 40, 96), tiles);
    expect_hit(hit, 0.25, vec(0, -1));
    assert_int_equal(hit.cell.x, 2);
}

SCENE(distance_finds_the_nearest_points) {
    carom_gap gap = carom_distance(circle_at(f, 0, 0, 5), box_at(f, 30, 40, 10, 10));
    assert_exact(gap.distance, 45);
    assert_vec_near(gap.point_a, at(f, 3, 4), 1e-8);
    assert_vec_exact(gap.point_b, at(f, 30, 40));
    assert_exact(
        carom_distance(box_at(f, 0, -500, 8, 8), tiles_at(f, 0, 0, 16, "..\n#.\n")).distance, 508);
    assert_exact(carom_distance(box_at(f, 0, 0, 8, 8), tiles_at(f, 0, 0, 16, "..\n")).distance,
                 INFINITY);
}

TEST(bad_numbers_are_named) {
    carom_shape box = carom_box(0, 0, 1, 1);
    assert_false(carom_overlaps(box, carom_box(0, 0, -2, 1)));
    assert_error(CAROM_ERROR_ARGUMENT, "b.width is -2");
    assert_int_equal(carom_contact(carom_circle(NAN, 0, 1), box).status, CAROM_ERROR_ARGUMENT);
    assert_error(CAROM_ERROR_ARGUMENT, "a.x is NaN");
    assert_int_equal(carom_contact(box, carom_circle(0, 0, -1)).status, CAROM_ERROR_ARGUMENT);
    assert_error(CAROM_ERROR_ARGUMENT, "b.radius is -1");
    assert_int_equal(carom_sweep(box, vec(0, INFINITY), box, STILL).status, CAROM_ERROR_ARGUMENT);
    assert_error(CAROM_ERROR_ARGUMENT, "delta.y is inf");
    assert_int_equal(carom_raycast(STILL, vec(2e7, 0), box).status, CAROM_ERROR_ARGUMENT);
    assert_error(CAROM_ERROR_ARGUMENT, "end.x is 20000000");
    assert_int_equal(carom_distance(box, (carom_shape){0}).status, CAROM_ERROR_ARGUMENT);
    assert_error(CAROM_ERROR_ARGUMENT, "b is no shape");
    assert_false(carom_contains(carom_segment(STILL, vec(NAN, 0)), STILL));
    assert_error(CAROM_ERROR_ARGUMENT, "shape.b.x is NaN");
}

SCENE(a_chain_that_fits_round_a_mass_only_touches_it) {
    carom_shape tiles = tiles_at(f, 0, 0, 16, "#_\n##\n");
    carom_vec ring[] = {at(f, 0, 0), at(f, 32, 0), at(f, 32, 32), at(f, 0, 32), at(f, 0, 0)};
    carom_shape fence = carom_chain_new(ring, COUNT(ring), NULL);
    assert_false(carom_overlaps(fence, tiles) || carom_overlaps(tiles, fence));
    assert_false(carom_contact(fence, tiles).hit || carom_contact(tiles, fence).hit);
    carom_shape_release(fence);

    carom_shape hook =
        carom_chain_new((carom_vec[]){at(f, 16, 20), at(f, 16, 40), at(f, 20, 40)}, 3, NULL);
    assert_true(carom_overlaps(hook, tiles) && carom_overlaps(tiles, hook));
    assert_exact(carom_contact(hook, tiles).depth, 12);
    assert_exact(carom_contact(tiles, hook).depth, 12);
    carom_shape_release(hook);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fast_shapes_do_not_tunnel),
        cmocka_unit_test(shapes_that_would_pass_each_other_meet),
        cmocka_unit_test(a_corner_exactly_the_slop_deep_only_touches),
        cmocka_unit_test(two_faces_in_one_line_are_as_near_as_one),
        cmocka_unit_test(the_least_slant_is_a_hit_if_the_way_is_long_enough_to_sink_in),
        cmocka_unit_test(a_segment_that_passes_through_a_one_way_only_touches_the_solid_beside_it),
        cmocka_unit_test(a_point_leaves_by_the_notch_between_circles_that_touch),
        cmocka_unit_test(a_circle_that_lands_a_hair_before_a_face_begins_stops_on_time),
        cmocka_unit_test(a_touched_surface_blocks_only_motion_into_it),
        cmocka_unit_test(arriving_exactly_is_a_hit_at_one),
        cmocka_unit_test(a_box_of_no_size_overlaps_nothing_but_stops_what_crosses_it),
        cmocka_unit_test(circles_with_one_centre_have_a_way_out),
        cmocka_unit_test(a_ray_in_line_with_an_edge_misses),
        cmocka_unit_test(a_ray_from_inside_says_so),
        cmocka_unit_test(a_ray_cannot_slip_between_tiles),
        cmocka_unit_test(inner_edges_give_no_normal),
        cmocka_unit_test(a_ray_that_clips_a_corner_stops_before_the_inner_face_behind_it),
        cmocka_unit_test(a_path_nearly_parallel_to_a_capsule_stops_on_its_end),
        cmocka_unit_test(a_lone_corner_counts_as_floor_or_ceiling),
        cmocka_unit_test(the_way_out_of_tiles_leaves_the_whole_mass),
        cmocka_unit_test(flat_shapes_on_an_inner_seam_are_inside),
        cmocka_unit_test(a_hit_names_its_cell),
        cmocka_unit_test(distance_finds_the_nearest_points),
        cmocka_unit_test(bad_numbers_are_named),
        cmocka_unit_test(a_chain_that_fits_round_a_mass_only_touches_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
