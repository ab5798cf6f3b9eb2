// Known answers for moving a plain body.
#include "motion/stage.h"
#include "support/allocator.h"

SCENE(a_fast_body_lands_flush_on_a_thin_floor) {
    carom_shape movers[] = {circle_at(f, 50, 0, 4), box_at(f, 46, -4, 8, 8)};
    for (size_t i = 0; i < COUNT(movers); i++) {
        stage s = STAGE(movers[i], box_at(f, 0, 500, 100, 1));
        carom_move move = go(&s, vec(0, 1000));
        assert_int_equal(move.hit_count, 1);
        assert_exact(move.hits[0].time, 0.496);
        assert_true(move.hits[0].body == s.solids[0]);
        assert_vec_exact(move.moved, vec(0, 496));
        assert_vec_exact(center(&s), at(f, 50, 496));
    }
}

SCENE(landing_from_any_height_is_exact) {
    stage s = STAGE(box_at(f, 0, 0.1, 16, 16), box_at(f, 0, 100, 400, 16));
    go(&s, by(f, 7, 333.3));
    assert_vec_exact(center(&s), at(f, 15, 92));
}

SCENE(floor_seams_do_not_snag) {
    carom_shape boxes[20];
    for (size_t i = 0; i < COUNT(boxes); i++) {
        boxes[i] = box_at(f, 16 * (double)i, 100, 16, 16);
    }
    carom_shape movers[] = {box_at(f, 0, 84, 16, 16), circle_at(f, 8, 92, 8)};
    carom_vec deltas[] = {{5, 2}, {4, 9}};
    for (size_t i = 0; i < 4; i++) {
        stage s = stage_of(f, movers[i % 2], NULL, boxes, COUNT(boxes), NULL);
        for (int n = 0; n < 200 / (int)deltas[i / 2].x; n++) {
            carom_move move = go(&s, by(f, deltas[i / 2].x, deltas[i / 2].y));
            assert_int_equal(move.hit_count, 1);
            assert_vec_exact(move.hits[0].normal, vec(0, -1));
        }
        assert_vec_exact(center(&s), at(f, 208, 92));
    }
}

SCENE(a_body_placed_within_the_slop_does_not_snag) {
    stage s = STAGE(box_at(f, 0, 84 + 0.9 * CAROM_SLOP, 16, 16), box_at(f, 0, 100, 16, 16),
                    box_at(f, 16, 100, 16, 16), box_at(f, 32, 100, 16, 16));
    assert_int_equal(go(&s, by(f, 30, 0)).hit_count, 0);
    go(&s, by(f, 1, 1));
    assert_vec_exact(center(&s), at(f, 39, 92));
}

SCENE(a_body_lined_up_with_an_edge_passes) {
    stage s = STAGE(box_at(f, 0, 0, 16, 16), box_at(f, 16, 32, 16, 16), box_at(f, -16, 32, 16, 16));
    assert_int_equal(go(&s, vec(0, 40)).hit_count, 0);
    assert_vec_exact(center(&s), at(f, 8, 48));
}

SCENE(corner_on_corner_slides_along_the_top) {
    stage s = STAGE(box_at(f, 0, 0, 16, 16), box_at(f, 32, 32, 16, 16));
    go(&s, by(f, 32, 32));
    assert_vec_exact(center(&s), at(f, 40, 24));
}

SCENE(a_face_beats_a_corner) {
    stage s = STAGE(box_at(f, 0, 0, 16, 16), box_at(f, 16, 0, 16, 16), box_at(f, 16, 16, 16, 16));
    carom_move move = go(&s, by(f, 2, 5));
    assert_int_equal(move.hit_count, 1);
    assert_vec_exact(move.hits[0].normal, by(f, -1, 0));
    assert_vec_exact(center(&s), at(f, 8, 13));
}

SCENE(a_gap_of_exactly_its_size_lets_a_body_in) {
    stage s = STAGE(box_at(f, 0, 16, 16, 16), box_at(f, 16, 0, 16, 16), box_at(f, 16, 32, 16, 16));
    go(&s, by(f, 2, 5));
    assert_vec_exact(center(&s), at(f, 10, 24));
}

SCENE(a_tip_that_rests_on_a_seam_slides_on) {
    carom_shape tip = polygon_at(f, (carom_vec[]){{0, 0}, {4, 0}, {0, 4}}, 3);
    stage s = STAGE(carom_shape_moved(tip, by(f, -4, 0)), box_at(f, 0, -16, 16, 16),
                    box_at(f, 0, 0, 16, 16));
    assert_vec_exact(go(&s, by(f, 2, -4)).moved, vec(0, -4));
}

SCENE(a_wedge_holds_still) {
    stage s = STAGE(circle_at(f, 50, 100, 6), segment_at(f, 100, 100, 20, 40),
                    segment_at(f, 100, 100, 20, 160));
    for (int n = 0; n < 10; n++) {
        go(&s, by(f, 4, 0));
    }
    assert_vec_near(center(&s), at(f, 90, 100), 1e-5);
    for (int n = 10; n < 60; n++) {
        assert_vec_exact(go(&s, by(f, 4, 0)).moved, vec(0, 0));
    }
}

SCENE(each_surface_is_reported_once_in_order) {
    stage s =
        STAGE(box_at(f, 0, 80, 16, 16), box_at(f, 0, 100, 400, 16), box_at(f, 36, 0, 16, 100));
    carom_move move = go(&s, by(f, 40, 16));
    assert_int_equal(move.hit_count, 2);
    assert_true(move.hits[0].body == s.solids[0] && move.hits[1].body == s.solids[1]);
    assert_exact(move.hits[0].time, 0.25);
    assert_near(move.hits[1].time, 0.5, 1e-15);
    assert_vec_exact(move.path[0], by(f, 10, 4));
    assert_vec_exact(move.path[move.path_count - 1], by(f, 20, 4));
}

SCENE(a_point_never_gets_through_a_joint) {
    carom_vec start = at(f, 0, 0);
    stage s = STAGE(carom_point(start.x, start.y), segment_at(f, -10, 0, 0, 10),
                    segment_at(f, 0, 10, 10, 0));
    for (int n = 0; n < 20; n++) {
        go(&s, by(f, n % 3 - 1, 50));
        assert_true(center(&s).y < at(f, 0, 10).y);
    }
    assert_int_equal(go(&s, vec(0, -50)).hit_count, 0);

    s = STAGE(carom_point(start.x, start.y), box_at(f, -16, 0, 24, 16), box_at(f, 8, -16, 16, 16));
    for (int n = 0; n < 20; n++) {
        go(&s, by(f, 10 * (n % 2), 3 * (n % 5)));
    }
    assert_vec_near(center(&s), at(f, 8, 0), 2 * CAROM_SLOP);
    assert_near(go(&s, by(f, -5, 0)).moved.x, by(f, -5, 0).x, 1e-8);
}

SCENE(a_point_never_gets_past_a_tip_that_touches_the_ceiling) {
    carom_vec start = at(f, 14, 14);
    stage s = STAGE(carom_point(start.x, start.y), tiles_at(f, 0, 0, 8, "###\n.\\.\n"));
    for (int n = 0; n < 3; n++) {
        go(&s, by(f, -400, 30 - 30 * n));
        assert_vec_near(center(&s), at(f, 8, 8), 2 * CAROM_SLOP);
    }
}

SCENE(a_body_spawned_in_the_ground_takes_the_shortest_way_out) {
    stage s = STAGE(box_at(f, 40, 102, 16, 16),
                    tiles_at(f, 0, 96, 16, "##########\n##########\n##########\n"));
    carom_move move = go(&s, vec(0, 0));
    assert_vec_exact(center(&s), at(f, 48, 88));
    assert_int_equal(move.hit_count, 1);
    assert_true(move.hits[0].inside && !move.stuck);
    assert_vec_exact(move.hits[0].normal, vec(0, -1));
}

SCENE(the_way_out_crosses_no_other_solid) {
    // Up is nearer, but through a thin wall.
    stage s = STAGE(box_at(f, 40, 102, 16, 16), box_at(f, 0, 101, 200, 30),
                    segment_at(f, 0, 101, 200, 101));
    go(&s, vec(0, 0));
    assert_vec_exact(center(&s), at(f, 48, 139));
}

SCENE(the_way_out_may_just_pass_a_solid_that_it_must_not_cross) {
    // Straight up lies through a thin wall, whose end the way must pass.
    stage s = STAGE(box_at(f, 0, 0, 4, 4), box_at(f, -100, -2, 200, 100),
                    segment_at(f, -100, -1, 0.5, -1));
    assert_false(go(&s, vec(0, 0)).stuck);
    assert_vec_near(center(&s), at(f, 5, -4), CAROM_SLOP);
}

SCENE(a_buried_body_is_stuck_and_goes_no_deeper) {
    stage s = STAGE(box_at(f, 200, 140, 16, 16), box_at(f, 0, 100, 400, 400));
    carom_move move = go(&s, vec(0, 5));
    assert_true(move.stuck && move.hits[0].inside);
    assert_vec_exact(move.moved, vec(0, 0));
    assert_vec_exact(go(&s, vec(0, -5)).moved, vec(0, -5));

    s = STAGE(box_at(f, 20, 20, 4, 4), tiles_at(f, 0, 0, 16, "###\n###\n###\n"));
    move = go(&s, by(f, 5, 5));
    assert_true(move.stuck);
    assert_vec_exact(move.moved, vec(0, 0));
}

SCENE(a_one_way_blocks_from_its_open_side_alone) {
    carom_shape ledge = box_at(f, 0, 100, 64, 8);
    stage s = stage_of(f, box_at(f, 8, 110, 16, 16), NULL, &ledge, 1,
                       &(carom_body_def){.one_way = {0, -1}});
    assert_int_equal(go(&s, vec(0, -20)).hit_count, 0);
    assert_int_equal(go(&s, vec(0, 3)).hit_count, 0);
    assert_vec_exact(center(&s), at(f, 16, 101));
    go(&s, vec(0, -30));
    go(&s, vec(0, 300));
    assert_vec_exact(center(&s), at(f, 16, 92));
    go(&s, by(f, 100, 0));
    go(&s, vec(0, 10));
    assert_int_equal(go(&s, by(f, -200, 0)).hit_count, 0);
}

SCENE(flush_one_ways_act_as_one) {
    carom_body_def up[] = {{.one_way = {0, -1}}, {.one_way = {0, -1}}};
    carom_shape row[] = {box_at(f, 0, 100, 16, 8), box_at(f, 16, 100, 16, 8)};
    stage s = stage_of(f, circle_at(f, 8, 93, 8), NULL, row, 2, up);
    assert_int_equal(go(&s, by(f, 16, 1)).hit_count, 0);

    carom_shape stack[] = {box_at(f, 0, 100, 16, 16), box_at(f, 0, 116, 16, 16)};
    s = stage_of(f, box_at(f, 0, 90, 16, 16), NULL, stack, 2, up);
    assert_int_equal(go(&s, vec(0, 50)).hit_count, 0);

    // Stairs that stand on a landing are not flush with it.
    carom_shape stairs[] = {box_at(f, 0, 100, 64, 8), segment_at(f, 32, 100, 64, 68)};
    s = stage_of(f, box_at(f, 24, 84, 16, 16), NULL, stairs, 2, up);
    assert_vec_exact(go(&s, vec(0, 5)).moved, vec(0, 0));
}

SCENE(options_change_how_the_move_is_made) {
    stage s = STAGE(box_at(f, 0, 0, 16, 16), box_at(f, 24, 24, 16, 16));
    carom_vec delta = by(f, 40, 40);
    carom_move move = carom_body_move_with(s.world, s.mover, delta,
                                           &(carom_move_def){.dry_run = true, .stop = true});
    assert_vec_exact(move.moved, by(f, 8, 8));
    move = carom_body_move_with(s.world, s.mover, delta,
                                &(carom_move_def){.dry_run = true, .axis_separated = true});
    assert_int_equal(move.hit_count, 0);
    assert_vec_exact(move.moved, delta);
    move = carom_body_move_with(s.world, s.mover, by(f, -10, 0),
                                &(carom_move_def){.dry_run = true, .sub_step = 3.5});
    assert_int_equal(move.path_count, 3);
    assert_vec_exact(move.moved, by(f, -10, 0));
    assert_vec_exact(center(&s), at(f, 8, 8));

    // In short steps it drops off the far edge, where one slide would have gone straight on.
    move =
        carom_body_move_with(s.world, s.mover, by(f, 48, 48), &(carom_move_def){.sub_step = 5.7});
    assert_vec_exact(move.moved, by(f, 48, 16));
}

TEST(layers_sensors_and_ignoring_let_bodies_through) {
    carom_world *world = scene_world();
    carom_shape wall = carom_box(20, 0, 4, 16);
    carom_body shooter = carom_world_add(world, wall, NULL);
    carom_world_add(world, wall, &(carom_body_def){.sensor = true});
    carom_world_add(world, wall, &(carom_body_def){.layer = CAROM_SET(2)});
    carom_world_add(world, wall, &(carom_body_def){.hits = CAROM_SET(0)});
    carom_body bullet = carom_world_add(world, carom_circle(0, 8, 2),
                                        &(carom_body_def){.hits = CAROM_SET(1), .ignore = shooter});
    assert_int_equal(carom_body_move(world, bullet, vec(100, 0)).hit_count, 0);
    end_scene();
}

TEST(a_bad_move_changes_nothing) {
    carom_world *world = scene_world();
    carom_body body = carom_world_add(world, carom_circle(1e7, 0, 2), NULL);
    assert_int_equal(carom_body_move(world, body, vec(NAN, 0)).status, CAROM_ERROR_ARGUMENT);
    assert_error(CAROM_ERROR_ARGUMENT, "delta.x is NaN");
    assert_int_equal(carom_body_move(world, body, vec(1e7, 0)).status, CAROM_ERROR_ARGUMENT);
    assert_error(CAROM_ERROR_ARGUMENT, "end position.x is 20000000");
    carom_body_move_with(world, body, vec(1, 0), &(carom_move_def){.sub_step = -1});
    assert_error(CAROM_ERROR_ARGUMENT, "def.sub_step is -1");
    carom_body_move_with(world, body, vec(1, 0), &(carom_move_def){.sub_step = 1e-9});
    assert_error(CAROM_ERROR_LIMIT, "def.sub_step");
    assert_vec_exact(carom_body_center(world, body), vec(1e7, 0));
    carom_body_remove(world, body);
    assert_int_equal(carom_body_move(world, body, vec(1, 0)).status, CAROM_ERROR_STALE_BODY);
    end_scene();
}

TEST(a_move_that_runs_out_of_memory_changes_nothing) {
    for (size_t failing = 1;; failing++) {
        test_heap heap = {0};
        carom_world *world =
            carom_world_new(&(carom_world_def){.allocator = test_allocator(&heap)});
        for (int i = 0; i < 100; i++) {
            carom_world_add(world, carom_box(i - 50, 4, 1, 50), NULL);
        }
        carom_body body = carom_world_add(world, carom_circle(0, 0, 30), NULL);
        heap.fail_at = heap.allocations + failing;
        carom_status status = carom_body_move(world, body, vec(0, 5)).status;
        assert_int_equal(status, heap.allocations >= heap.fail_at ? CAROM_ERROR_MEMORY : CAROM_OK);
        assert_vec_exact(carom_body_center(world, body), vec(0, status ? 0 : -26));
        carom_world_free(world);
        assert_int_equal(heap.bytes, 0);
        if (!status) {
            break;
        }
    }
}

TEST(something_flat_finds_no_way_out_through_a_mass_that_it_only_touches) {
    carom_shape planks[200];
    for (size_t i = 0; i < COUNT(planks); i++) {
        planks[i] = carom_box(-8, 10, 20, 1);
    }
    // A crowd of parts is searched in another way.
    for (size_t count = 2; count <= COUNT(planks); count *= 100) {
        carom_world *world = scene_world();
        carom_shape floor = carom_compound_new(planks, count, NULL);
        carom_world_add(world, floor, NULL);
        carom_shape_release(floor);
        carom_world_add(world, carom_box(-20, -20, 44, 33), NULL);
        carom_body needle = carom_world_add(world, carom_segment(vec(0, 10), vec(4, 10)), NULL);
        carom_move move = carom_body_move(world, needle, vec(0, 0));
        assert_true(move.stuck);
        assert_vec_exact(move.moved, vec(0, 0));
        end_scene();
    }
}

TEST(a_compound_with_a_segment_in_its_seam_leaves_it_or_is_stuck) {
    carom_world *world = scene_world();
    carom_shape halves[] = {carom_box(0, 0, 8, 4), carom_box(2, 4, 8, 4)};
    carom_shape mover = carom_compound_new(halves, 2, NULL);
    carom_body body = carom_world_add(world, mover, NULL);
    carom_shape_release(mover);
    carom_world_add(world, carom_segment(vec(4, 4), vec(20, 4)), NULL);
    carom_move move = carom_body_move(world, body, vec(0, 0));
    assert_true(!move.stuck && move.hit_count == 1 && move.hits[0].inside);
    assert_vec_exact(move.moved, vec(0, -4));

    carom_body_set_center(world, body, vec(5, 4));
    carom_shape walls[] = {carom_box(-9, -9, 30, 9), carom_box(-9, 8, 30, 9),
                           carom_box(-9, 0, 9, 8), carom_box(10, 0, 9, 8)};
    add_in_frame(&PLAIN_FRAME, world, walls, COUNT(walls), NULL, NULL);
    assert_true(carom_body_move(world, body, vec(0, 0)).stuck);
    end_scene();
}

TEST(backing_off_one_face_does_not_sink_a_body_in_the_opposite_one) {
    carom_world *world = scene_world();
    carom_shape right = carom_box(8 - 0.75 * CAROM_SLOP, -8, 8, 24);
    carom_world_add(world, carom_box(-8 + 0.75 * CAROM_SLOP, -8, 8, 24), NULL);
    carom_world_add(world, right, NULL);
    carom_body body = carom_world_add(world, carom_box(0, 0, 8, 8), NULL);
    carom_body_move(world, body, vec(-3, 0));
    assert_false(carom_overlaps(carom_body_shape(world, body), right));
    end_scene();
}

TEST(of_two_equal_ways_out_the_upper_is_taken) {
    carom_world *world = scene_world();
    carom_world_add(world, tiles_at(&PLAIN_FRAME, 0, 0, 8, "########\n"), NULL);
    carom_body body = carom_world_add(world, carom_box(28, 0, 8, 8), NULL);
    assert_vec_exact(carom_body_move(world, body, vec(0, 0)).moved, vec(0, -8));
    end_scene();
}

TEST(the_way_out_of_the_low_end_of_a_long_slope_is_short) {
    carom_world *world = carom_world_new(NULL);
    carom_world_add(world, carom_capsule(vec(28, 24), vec(8000000, 12), 4), NULL);
    carom_body ball = carom_world_add(world, carom_circle(28, 18, 6.5), NULL);
    assert_vec_near(carom_body_move(world, ball, vec(0, 0)).moved, vec(0, -4.5), 1e-4);
    carom_world_free(world);
}

TEST(a_way_out_that_clips_a_solid_by_over_the_slop_is_not_taken) {
    carom_world *world = carom_world_new(NULL);
    // The shortest way out is 12 to the right. It would brush the pin with a face that slopes by a
    // hair: 0.45 slops deep at first, and 1.25 by the face's end.
    carom_vec corners[] = {{0, -0.8 * CAROM_SLOP}, {8, 0}, {8, 30}, {0, 30}};
    carom_shape wedge = carom_polygon_new(corners, COUNT(corners), NULL);
    carom_world_add(world, carom_box(-40, 4, 52, 80), NULL);
    carom_world_add(world, carom_point(12, 0.45 * CAROM_SLOP), NULL);
    carom_body mover = carom_world_add(world, wedge, NULL);
    carom_move move = carom_body_move(world, mover, vec(0, 0));
    assert_false(move.stuck);
    // It ends flush below the pin.
    assert_vec_near(move.moved, vec(12, 1.25 * CAROM_SLOP), CAROM_SLOP / 100);
    carom_shape_release(wedge);
    carom_world_free(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_way_out_that_clips_a_solid_by_over_the_slop_is_not_taken),
        cmocka_unit_test(the_way_out_of_the_low_end_of_a_long_slope_is_short),
        cmocka_unit_test(a_fast_body_lands_flush_on_a_thin_floor),
        cmocka_unit_test(landing_from_any_height_is_exact),
        cmocka_unit_test(floor_seams_do_not_snag),
        cmocka_unit_test(a_body_placed_within_the_slop_does_not_snag),
        cmocka_unit_test(a_body_lined_up_with_an_edge_passes),
        cmocka_unit_test(corner_on_corner_slides_along_the_top),
        cmocka_unit_test(a_face_beats_a_corner),
        cmocka_unit_test(a_gap_of_exactly_its_size_lets_a_body_in),
        cmocka_unit_test(a_tip_that_rests_on_a_seam_slides_on),
        cmocka_unit_test(a_wedge_holds_still),
        cmocka_unit_test(each_surface_is_reported_once_in_order),
        cmocka_unit_test(a_point_never_gets_through_a_joint),
        cmocka_unit_test(a_point_never_gets_past_a_tip_that_touches_the_ceiling),
        cmocka_unit_test(a_body_spawned_in_the_ground_takes_the_shortest_way_out),
        cmocka_unit_test(the_way_out_crosses_no_other_solid),
        cmocka_unit_test(the_way_out_may_just_pass_a_solid_that_it_must_not_cross),
        cmocka_unit_test(a_buried_body_is_stuck_and_goes_no_deeper),
        cmocka_unit_test(a_one_way_blocks_from_its_open_side_alone),
        cmocka_unit_test(flush_one_ways_act_as_one),
        cmocka_unit_test(options_change_how_the_move_is_made),
        cmocka_unit_test(layers_sensors_and_ignoring_let_bodies_through),
        cmocka_unit_test(a_bad_move_changes_nothing),
        cmocka_unit_test(a_move_that_runs_out_of_memory_changes_nothing),
        cmocka_unit_test(something_flat_finds_no_way_out_through_a_mass_that_it_only_touches),
        cmocka_unit_test(a_compound_with_a_segment_in_its_seam_leaves_it_or_is_stuck),
        cmocka_unit_test(backing_off_one_face_does_not_sink_a_body_in_the_opposite_one),
        cmocka_unit_test(of_two_equal_ways_out_the_upper_is_taken),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
