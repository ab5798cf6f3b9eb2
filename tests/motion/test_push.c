// Known answers for solids that carry, shove and crush.
#include "base/vec.h"
#include "motion/stage.h"
#include "support/allocator.h"

static carom_push push(const stage *s, size_t solid, carom_vec delta) {
    carom_push result = carom_body_push(s->world, s->solids[solid], delta, 0);
    assert_int_equal(result.status, CAROM_OK);
    return result;
}

static carom_body add_crate(const stage *s, carom_shape shape) {
    return carom_world_add(s->world, shape, &(carom_body_def){.pushable = true});
}

SCENE(a_rising_one_way_picks_a_character_up) {
    stage s = stage_of(f, box_at(f, 8, 80, 16, 16), &(carom_character_def){0},
                       SHAPES(box_at(f, 0, 100, 64, 8)), &(carom_body_def){.one_way = {0, -1}});
    push(&s, 0, vec(0, -10));
    assert_true(go(&s, vec(0, 2)).on_floor);
    assert_p(&s, 8, 74);

    // It cannot squeeze: under a ceiling it passes through.
    carom_world_add(s.world, box_at(f, 0, 60, 64, 10), NULL);
    assert_int_equal(push(&s, 0, vec(0, -10)).crushed_count, 0);
    assert_p(&s, 8, 70);
}

SCENE(a_rider_does_not_lag) {
    stage s = P_STAGE(24, 84, box_at(f, 0, 100, 64, 16));
    push(&s, 0, by(f, 7, 12));
    assert_p(&s, 31, 96);
    assert_true(stance(&s).on_floor);
    carom_body_push(s.world, s.solids[0], by(f, -7, -12), 0.5);
    assert_p(&s, 24, 84);
    assert_vec_exact(stance(&s).floor_velocity, by(f, -14, -24));
}

SCENE(a_side_push_gives_no_grip) {
    stage s = P_STAGE(32, 20, box_at(f, 0, 0, 32, 200));
    for (int n = 0; n < 10; n++) {
        push(&s, 0, by(f, 3, 0));
        go(&s, vec(0, 5));
    }
    assert_p(&s, 62, 70);
    assert_true(stance(&s).on_wall && !stance(&s).on_floor);
    push(&s, 0, by(f, 3, 40));
    assert_p(&s, 65, 70);
}

SCENE(a_squeeze_is_a_crush) {
    stage s = P_STAGE(50, 84, box_at(f, 40, 60, 40, 20), FLOOR);
    carom_push result = push(&s, 0, vec(0, 10));
    assert_p(&s, 50, 84);
    assert_int_equal(result.crushed_count, 1);
    assert_true(result.crushed[0].body == s.mover && result.crushed[0].against == s.solids[1]);
    assert_exact(result.crushed[0].depth, 6);
    assert_exact(push(&s, 0, vec(0, 8)).crushed[0].depth, 14);
    assert_p(&s, 50, 84);
}

SCENE(a_round_body_under_an_edge_is_shoved_just_clear) {
    stage s = CHARACTER_STAGE(circle_at(f, 42.5, 89, 11), &(carom_character_def){0},
                              box_at(f, 48, 55, 60, 24), FLOOR, box_at(f, 0, 0, 16, 100));
    assert_int_equal(push(&s, 0, vec(0, 10)).crushed_count, 0);
    assert_vec_near(center(&s), at(f, 37, 89), CAROM_SLOP);
}

SCENE(a_fast_round_solid_shoves_a_round_body_ahead_and_never_behind) {
    // They first touch along (0.96, 0.28). The body then keeps ahead of that tangent.
    for (int reach = 22; reach <= 25; reach += 3) {
        stage s = CHARACTER_STAGE(circle_at(f, 24, 7, 2), &(carom_character_def){.top_down = true},
                                  circle_at(f, 0, 0, 23));
        assert_int_equal(push(&s, 0, by(f, reach, 0)).crushed_count, 0);
        double need = 0.96 * reach;
        assert_vec_near(center(&s), at(f, 24 + 0.96 * need, 7 + 0.28 * need), 1e-5);
    }
    // A glancing blow along (0.6, 0.8), from a solid whose middle goes past the body.
    stage s = CHARACTER_STAGE(circle_at(f, 15, 20, 10), &(carom_character_def){.top_down = true},
                              circle_at(f, 0, 0, 15));
    push(&s, 0, by(f, 20, 0));
    assert_vec_near(center(&s), at(f, 15 + 0.6 * 12, 20 + 0.8 * 12), 1e-5);
}

SCENE(a_body_that_gets_clear_of_a_fast_round_solid_before_a_wall_is_not_crushed) {
    stage s =
        CHARACTER_STAGE(circle_at(f, 15, 20, 10), &(carom_character_def){.top_down = true},
                        circle_at(f, 0, 0, 15), TRIANGLE({-14.2, 64.4}, {65.8, 4.4}, {65.8, 64.4}));
    assert_int_equal(push(&s, 0, by(f, 20, 0)).crushed_count, 0);
    assert_vec_near(center(&s), at(f, 15 + 0.6 * 8, 20 + 0.8 * 8), 1e-5);
}

SCENE(the_way_out_is_never_through_the_crusher) {
    stage s = P_STAGE(50, 84, box_at(f, -100, 80, 400, 2), FLOOR);
    push(&s, 0, vec(0, 8));
    assert_true(go(&s, vec(0, 1)).stuck);
    assert_p(&s, 50, 84);
    assert_int_equal(push(&s, 0, vec(0, -8)).crushed_count, 0);
    assert_false(go(&s, vec(0, 1)).stuck);
    assert_p(&s, 50, 84);
}

SCENE(a_fast_solid_tunnels_through_nobody) {
    stage s = P_STAGE(500, 84, box_at(f, 0, 0, 1, 100));
    push(&s, 0, by(f, 10000, 0));
    assert_p(&s, 10001, 84);
}

SCENE(a_blocked_carry_is_no_crush) {
    stage s = P_STAGE(24, 84, box_at(f, 0, 100, 64, 16), box_at(f, 44, 0, 16, 100));
    carom_push result = push(&s, 0, by(f, 10, 0));
    assert_p(&s, 28, 84);
    assert_true(result.crushed_count == 0 && result.hit_count == 1);
    assert_true(result.hits[0].body == s.mover && result.hits[0].hit.body == s.solids[1]);

    carom_world_add(s.world, box_at(f, 0, 70, 44, 10), NULL);
    result = push(&s, 0, vec(0, -7));
    assert_p(&s, 28, 80);
    assert_exact(result.crushed[0].depth, 3);
}

SCENE(two_platforms_carry_a_rider_once) {
    stage s = P_STAGE(24, 84, box_at(f, 0, 100, 32, 16), box_at(f, 32, 100, 32, 16));
    push(&s, 1, by(f, 2, 0));
    push(&s, 0, by(f, 2, 0));
    assert_p(&s, 26, 84);
    go(&s, vec(0, 1));
    push(&s, 0, by(f, -1, 0));
    push(&s, 1, by(f, -1, 0));
    assert_p(&s, 25, 84);

    // Once it has parted from its carrier, the other takes over.
    push(&s, 0, vec(0, 5));
    push(&s, 1, by(f, 3, 0));
    assert_p(&s, 28, 84);
}

SCENE(shoves_go_down_a_chain_until_a_wall_wins) {
    stage s = P_STAGE(20, 84, box_at(f, 0, 60, 16, 40), FLOOR, box_at(f, 100, 0, 16, 100));
    carom_body near = add_crate(&s, box_at(f, 40, 84, 16, 16));
    carom_body far = add_crate(&s, circle_at(f, 70, 92, 8));
    carom_body hat = carom_world_add_character(s.world, box_at(f, 44, 76, 8, 8), NULL, NULL);
    assert_int_equal(push(&s, 0, by(f, 20, 0)).crushed_count, 0);
    assert_p(&s, 36, 84);
    assert_vec_exact(carom_body_center(s.world, far), at(f, 76, 92));
    assert_vec_exact(carom_body_center(s.world, hat), at(f, 60, 80));
    carom_push result = push(&s, 0, by(f, 20, 0));
    assert_vec_exact(carom_body_center(s.world, far), at(f, 92, 92));
    assert_p(&s, 52, 84);
    assert_true(result.crushed_count == 1 && result.crushed[0].against == near);
    assert_exact(result.crushed[0].depth, 4);
}

SCENE(a_stack_and_a_row_of_riders_move_as_one) {
    stage s = P_STAGE(0, 84, box_at(f, 0, 100, 64, 16));
    carom_body beside = carom_world_add_character(s.world, box_at(f, 16, 84, 16, 16), NULL, NULL);
    carom_body above = carom_world_add_character(s.world, box_at(f, 8, 68, 16, 16), NULL, NULL);
    carom_body crate = add_crate(&s, box_at(f, 40, 80, 16, 16));
    carom_body_move(s.world, crate, vec(0, 9));
    carom_vec deltas[] = {{5, -3}, {-9, 7}, {-2, -30}, {6, 26}};
    for (size_t i = 0; i < COUNT(deltas); i++) {
        assert_int_equal(push(&s, 0, by(f, deltas[i].x, deltas[i].y)).crushed_count, 0);
        carom_vec place = center(&s);
        assert_vec_near(carom_body_center(s.world, beside), vec(place.x + 16 * f->mirror, place.y),
                        CAROM_SLOP);
        assert_vec_near(carom_body_center(s.world, above),
                        vec(place.x + 8 * f->mirror, place.y - 16), CAROM_SLOP);
        assert_vec_near(carom_body_center(s.world, crate), vec(place.x + 40 * f->mirror, place.y),
                        CAROM_SLOP);
    }
    assert_p(&s, 0, 84);
}

SCENE(a_crate_that_presses_on_nothing_is_not_dragged) {
    stage s = P_STAGE(-90, 0, box_at(f, 0, 100, 64, 16));
    carom_body crate = add_crate(&s, box_at(f, 8, 84, 16, 16));
    push(&s, 0, by(f, 5, -2));
    assert_vec_exact(carom_body_center(s.world, crate), at(f, 16, 90));
}

SCENE(a_shoved_character_goes_up_a_ramp) {
    stage s = P_STAGE(-20, 84, box_at(f, -40, 0, 16, 100), box_at(f, -100, 100, 300, 16), RAMP);
    assert_int_equal(push(&s, 0, by(f, 48, 0)).crushed_count, 0);
    assert_p_near(&s, 24, 64, 1e-5);
}

SCENE(a_whole_pixel_rider_keeps_its_place_on_a_smooth_platform) {
    stage s =
        CHARACTER_STAGE(box_at(f, 24, 84, 16, 16), &(carom_character_def){.whole_pixels = true},
                        box_at(f, 0, 100, 64, 16));
    for (int n = 0; n < 200; n++) {
        push(&s, 0, by(f, 0.35, n < 100 ? -0.27 : 0.27));
        carom_vec corner = carom_body_bounds(s.world, s.mover).min;
        assert_vec_exact(corner, vec(floor(corner.x), floor(corner.y)));
        assert_true(carom_world_pairs(s.world).count == 0 && go(&s, vec(0, 0.3)).on_floor);
    }
    assert_p(&s, 94, 84);
}

TEST(a_whole_pixel_character_is_not_put_back_into_the_solid_that_is_pushed) {
    carom_world *world = scene_world();
    carom_world_add_character(world, carom_box(0, 0, 16, 16), NULL,
                              &(carom_character_def){.whole_pixels = true});
    carom_body door = carom_world_add(world, carom_box(-16, 0, 16, 16), NULL);
    carom_body_push(world, door, vec(0.4, 0), 0);
    // It is shown at x = 1, and the door now takes a corner of where it truly stands.
    carom_body_set_shape(world, door, carom_box(-15, -15.75, 16, 16));
    assert_int_equal(carom_body_push(world, door, vec(0, 0), 0).crushed_count, 0);
    assert_int_equal(carom_world_pairs(world).count, 0);
    end_scene();
}

SCENE(a_long_row_of_riders_is_carried_whole) {
    stage s = STAGE(box_at(f, 0, 0, 1, 1), box_at(f, 0, 100, 1200, 8));
    carom_body riders[300];
    for (int i = 0; i < 300; i++) {
        riders[i] = carom_world_add_character(s.world, box_at(f, 4 * i, 96, 4, 4), NULL, NULL);
    }
    for (int n = 0; n < 2; n++) {
        assert_int_equal(push(&s, 0, by(f, n ? -1.5 : 1.5, 0.25)).hit_count, 0);
        for (int i = 0; i < 300; i++) {
            assert_vec_exact(carom_body_center(s.world, riders[i]),
                             at(f, 4 * i + (n ? 2 : 3.5), n ? 98.5 : 98.25));
        }
    }
}

SCENE(a_row_of_whole_pixel_characters_is_shoved_onto_whole_pixels) {
    carom_character_def def = {.whole_pixels = true};
    stage s = CHARACTER_STAGE(box_at(f, 0, 84, 16, 16), &def, box_at(f, -16, 84, 16, 16), FLOOR);
    carom_body row[] = {s.mover, 0, 0, 0};
    for (int i = 1; i < 4; i++) {
        row[i] = carom_world_add_character(s.world, box_at(f, 16 * i, 84, 16, 16), NULL, &def);
    }
    assert_int_equal(push(&s, 0, by(f, 0.25, 0)).crushed_count, 0);
    for (int i = 0; i < 4; i++) {
        assert_vec_exact(carom_body_center(s.world, row[i]), at(f, 16 * i + 9, 92));
    }
}

SCENE(a_whole_pixel_character_with_no_whole_position_left_is_crushed_on_one) {
    for (int n = 0; n < 2; n++) {
        stage s =
            CHARACTER_STAGE(box_at(f, 0, 84, 16, 16), &(carom_character_def){.whole_pixels = true},
                            box_at(f, -16, 50, 16, 50), box_at(f, 18.75, 50, 16, 50), FLOOR);
        carom_push result = push(&s, 0, by(f, n ? 5 : 2.25, 0));
        assert_true(result.crushed_count == 1 && result.crushed[0].body == s.mover);
        assert_exact(result.crushed[0].depth, n ? 2.25 : 0.25);
        assert_vec_exact(result.crushed[0].normal, by(f, 1, 0));
        assert_p(&s, 2, 84);
    }
}

SCENE(a_crushed_whole_pixel_character_is_rounded_into_a_one_way_and_not_the_ceiling) {
    // The lift takes its feet just above the ledge that they were in, and its head to the ceiling.
    stage s =
        stage_of(f, box_at(f, 0, 84, 16, 16.125), &(carom_character_def){.whole_pixels = true},
                 SHAPES(box_at(f, -20, 101, 60, 8), box_at(f, -20, 70, 60, 13.375),
                        box_at(f, -20, 100, 60, 4)),
                 (carom_body_def[]){{0}, {0}, {.one_way = {0, -1}}});
    carom_push result = push(&s, 0, vec(0, -3));
    assert_true(result.crushed_count == 1 && result.crushed[0].against == s.solids[1]);
    assert_exact(carom_body_bounds(s.world, s.mover).min.y, at(f, 0, 84).y);
}

TEST(a_whole_pixel_character_that_is_pushed_makes_room_for_its_pixel) {
    carom_world *world = scene_world();
    carom_body giant = carom_world_add_character(world, carom_box(0, 0, 16, 16), NULL,
                                                 &(carom_character_def){.whole_pixels = true});
    carom_body crate =
        carom_world_add(world, carom_box(16, -8, 4, 32), &(carom_body_def){.pushable = true});
    carom_world_add(world, carom_box(-3.4, -8, 4, 32), NULL);
    assert_int_equal(carom_body_push(world, giant, vec(0.6, 0), 0).crushed_count, 0);
    assert_vec_exact(carom_body_bounds(world, giant).min, vec(1, 0));
    assert_exact(carom_body_bounds(world, crate).min.x, 17);
    for (int i = 0; i < 10; i++) {
        carom_body_push(world, giant, vec(0.3, 0), 0);
    }
    assert_exact(carom_body_bounds(world, crate).min.x, 20);
    end_scene();
}

TEST(a_box_of_no_width_hides_no_crush_between_pixels) {
    carom_world *world = scene_world();

    carom_world_add(world, carom_box(-40, 0.25, 80, 0), NULL);
    carom_body hero = carom_world_add_character(world, carom_box(0, 0, 8, 8), NULL,
                                                &(carom_character_def){.whole_pixels = true});
    carom_body door = carom_world_add(world, carom_box(-8, -20, 8, 48), NULL);
    carom_world_add(world, carom_box(8.7, -20, 8, 48), NULL);
    carom_push pushed = carom_body_push(world, door, vec(0.5, 0), 0);
    assert_int_equal(pushed.crushed_count, 1);
    assert_true(pushed.crushed[0].body == hero);
    assert_near(crm_length(pushed.crushed[0].normal), 1, 1e-12);
    end_scene();
}

TEST(a_bulk_teleport_and_a_push_show_in_a_trail) {
    carom_world *world = scene_world();
    carom_body solid = carom_world_add(world, carom_box(0, 0, 10, 10), NULL);
    carom_body_keep_trail(world, solid, true);
    carom_bodies_set_anchors(world, &solid, 1, CAROM_CENTER, (carom_vec[]){{20, 0}});
    carom_body_push(world, solid, vec(5, 0), 0);
    carom_trail trail = carom_body_trail(world, solid);
    assert_int_equal(trail.point_count, 3);
    assert_vec_exact(trail.points[2], vec(25, 0));
    end_scene();
}

TEST(a_push_that_fails_changes_nothing) {
    for (size_t failing = 1;; failing++) {
        test_heap heap = {0};
        carom_world *world =
            carom_world_new(&(carom_world_def){.allocator = test_allocator(&heap)});
        carom_body solid = carom_world_add(world, carom_box(-10, 0, 10, 10), NULL);
        carom_body last = 0;
        for (int i = 0; i < 20; i++) {
            last = carom_world_add(world, carom_box(10 * i, 0, 10, 10),
                                   &(carom_body_def){.pushable = true});
        }
        assert_int_equal(carom_body_push(world, solid, vec(1, 0), -1).status, CAROM_ERROR_ARGUMENT);
        assert_error(CAROM_ERROR_ARGUMENT, "seconds is -1");
        heap.fail_at = heap.allocations + failing;
        carom_status status = carom_body_push(world, solid, vec(5, 0), 0).status;
        assert_int_equal(status, heap.allocations >= heap.fail_at ? CAROM_ERROR_MEMORY : CAROM_OK);
        assert_exact(carom_body_center(world, solid).x, status ? -5 : 0);
        assert_exact(carom_body_center(world, last).x, status ? 195 : 200);
        carom_world_free(world);
        assert_int_equal(heap.bytes, 0);
        if (!status) {
            break;
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rising_one_way_picks_a_character_up),
        cmocka_unit_test(a_rider_does_not_lag),
        cmocka_unit_test(a_side_push_gives_no_grip),
        cmocka_unit_test(a_squeeze_is_a_crush),
        cmocka_unit_test(a_round_body_under_an_edge_is_shoved_just_clear),
        cmocka_unit_test(a_fast_round_solid_shoves_a_round_body_ahead_and_never_behind),
        cmocka_unit_test(a_body_that_gets_clear_of_a_fast_round_solid_before_a_wall_is_not_crushed),
        cmocka_unit_test(the_way_out_is_never_through_the_crusher),
        cmocka_unit_test(a_fast_solid_tunnels_through_nobody),
        cmocka_unit_test(a_blocked_carry_is_no_crush),
        cmocka_unit_test(two_platforms_carry_a_rider_once),
        cmocka_unit_test(shoves_go_down_a_chain_until_a_wall_wins),
        cmocka_unit_test(a_stack_and_a_row_of_riders_move_as_one),
        cmocka_unit_test(a_crate_that_presses_on_nothing_is_not_dragged),
        cmocka_unit_test(a_shoved_character_goes_up_a_ramp),
        cmocka_unit_test(a_whole_pixel_rider_keeps_its_place_on_a_smooth_platform),
        cmocka_unit_test(a_bulk_teleport_and_a_push_show_in_a_trail),
        cmocka_unit_test(a_whole_pixel_character_is_not_put_back_into_the_solid_that_is_pushed),
        cmocka_unit_test(a_whole_pixel_character_that_is_pushed_makes_room_for_its_pixel),
        cmocka_unit_test(a_box_of_no_width_hides_no_crush_between_pixels),
        cmocka_unit_test(
            a_crushed_whole_pixel_character_is_rounded_into_a_one_way_and_not_the_ceiling),
        cmocka_unit_test(a_push_that_fails_changes_nothing),
        cmocka_unit_test(a_long_row_of_riders_is_carried_whole),
        cmocka_unit_test(a_row_of_whole_pixel_characters_is_shoved_onto_whole_pixels),
        cmocka_unit_test(a_whole_pixel_character_with_no_whole_position_left_is_crushed_on_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
