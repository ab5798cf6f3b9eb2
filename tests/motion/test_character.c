// Known answers for characters on floors, slopes and steps.
#include "motion/stage.h"

#define NEAR 1e-5

SCENE(floor_seams_do_not_snag) {
    carom_shape boxes[20];
    for (size_t i = 0; i < COUNT(boxes); i++) {
        boxes[i] = box_at(f, 16 * (double)i, 100, 16, 16);
    }
    for (int form = 0; form < FORMS; form++) {
        stage s = stage_of(f, body_at(f, form, 8, 100), &(carom_character_def){0}, boxes,
                           COUNT(boxes), NULL);
        for (int n = 0; n < 40; n++) {
            carom_move move = go(&s, by(f, 5, 2));
            assert_true(move.on_floor && !move.on_wall && move.hit_count == 1);
            assert_vec_exact(move.hits[0].normal, vec(0, -1));
        }
        assert_p(&s, 200, 84);
    }
}

SCENE(lined_up_with_an_edge_it_falls_past) {
    stage s = P_STAGE(0, 0, box_at(f, 16, 32, 16, 16));
    go(&s, vec(0, 16));
    assert_false(stance(&s).on_floor || stance(&s).on_wall);
    go(&s, vec(0, 24));
    assert_p(&s, 0, 40);
}

SCENE(corner_on_corner_it_lands) {
    stage s = P_STAGE(0, 0, box_at(f, 32, 32, 16, 16));
    assert_true(go(&s, by(f, 32, 32)).on_floor);
    assert_p(&s, 32, 16);
}

SCENE(spawned_in_the_ground_it_comes_up) {
    stage s = P_STAGE(40, 102, tiles_at(f, 0, 96, 16, "##########\n##########\n##########\n"));
    assert_true(go(&s, vec(0, 0)).on_floor);
    assert_p(&s, 40, 80);
}

SCENE(far_from_the_origin_small_steps_add_up) {
    stage s = P_STAGE(1000000, 84, box_at(f, 1000000, 100, 400, 16));
    for (int n = 0; n < 1000; n++) {
        assert_true(go(&s, by(f, 0.01, 1)).on_floor);
    }
    assert_p_near(&s, 1000010, 84, NEAR);
    assert_exact(center(&s).y, at(f, 0, 92).y);
}

SCENE(the_ground_does_not_flicker) {
    stage s = P_STAGE(0, 84, FLOOR);
    assert_true(stance(&s).on_floor && stance(&s).floor == s.solids[0]);
    assert_true(go(&s, vec(0, 0)).on_floor && go(&s, vec(0, 0.001)).on_floor &&
                go(&s, by(f, 1, 0)).on_floor);
    assert_p(&s, 1, 84);
    s = P_STAGE(0, 80, FLOOR);
    assert_true(go(&s, vec(0, 4)).on_floor);
    assert_p(&s, 0, 84);
}

SCENE(rising_it_is_not_on_the_floor) {
    stage s = P_STAGE(0, 84, FLOOR, box_at(f, 0, 68, 400, 16));
    carom_move move = go(&s, vec(0, -5));
    assert_true(move.on_ceiling && !move.on_floor);
    assert_true(go(&s, vec(0, 0)).on_floor);
}

SCENE(gravity_causes_no_creep) {
    stage s = P_STAGE(84, 34, RAMP);
    for (int n = 0; n < 600; n++) {
        assert_true(go(&s, vec(0, 5)).on_floor);
    }
    assert_p(&s, 84, 34);
    assert_vec_near(stance(&s).floor_normal, by(f, -1 / sqrt(5), -2 / sqrt(5)), 1e-12);
}

SCENE(a_floor_that_comes_within_a_hair_leaves_one_at_rest_alone) {
    stage s = P_STAGE(0, 84, box_at(f, 8, 200, 50, 16), box_at(f, -42, 100, 50, 16));
    assert_true(go(&s, by(f, 0, 1)).on_floor);
    assert_true(
        carom_body_set_shape(s.world, s.solids[0], box_at(f, 8, 100 + CAROM_SLOP / 16, 50, 16)));
    assert_true(go(&s, by(f, 0, 1)).on_floor);
    assert_p(&s, 0, 84);
    go(&s, by(f, 20, 1));
    assert_p(&s, 20, 84 + CAROM_SLOP / 16);
}

SCENE(a_crest_gives_no_launch) {
    stage s = P_STAGE(176, -12, RAMP, box_at(f, 200, 0, 200, 100));
    assert_true(go(&s, by(f, 6, 0)).on_floor);
    assert_p_near(&s, 182, -15, NEAR);
    assert_true(go(&s, by(f, 6, 0)).on_floor);
    assert_p(&s, 188, -16);
    assert_true(go(&s, by(f, 6, 0)).on_floor);
    assert_p(&s, 194, -16);
}

SCENE(a_crest_under_a_low_ceiling_is_no_wall) {
    stage s = P_STAGE(176, -12, RAMP, box_at(f, 200, 0, 200, 100), box_at(f, 204, -32, 100, 16));
    go(&s, by(f, 30, 0));
    assert_p(&s, 206, -16);
}

SCENE(downhill_it_stays_on_the_floor) {
    stage s = P_STAGE(84, 34, RAMP);
    for (int n = 0; n < 10; n++) {
        assert_true(go(&s, by(f, -6, 0.5)).on_floor);
    }
    assert_p_near(&s, 24, 64, NEAR);
    s = P_STAGE(84, 28, RAMP);
    assert_false(go(&s, by(f, -2, 1)).on_floor);
    assert_p(&s, 82, 29);
}

SCENE(the_limit_angle_is_floor) {
    stage s = P_STAGE(34, 34, TRIANGLE({0, 100}, {100, 0}, {100, 100}));
    assert_true(go(&s, by(f, 4, 0)).on_floor);
    assert_p_near(&s, 38, 30, NEAR);
}

SCENE(every_form_crosses_a_hill_of_tiles_at_its_own_pace) {
    carom_shape hill =
        tiles_at(f, 0, 0, 16, "..../#\\../\\....\n.../###\\/##\\...\n###############\n");
    double paces[] = {0.5, 4, 7, 50};
    for (size_t i = 0; i < FORMS * COUNT(paces); i++) {
        stage s =
            CHARACTER_STAGE(body_at(f, (int)(i % FORMS), 12, 32), &(carom_character_def){0}, hill);
        double pace = paces[i / FORMS];
        int count = (int)ceil(200 / pace);
        for (int n = 0; n < 2 * count; n++) {
            carom_move move = go(&s, by(f, n < count ? pace : -pace, 1));
            assert_true(move.on_floor && !move.on_wall);
            assert_near(fabs(move.moved.x), pace, 2 * CAROM_SLOP);
        }
        assert_p_near(&s, 4, 16, NEAR);
    }
}

SCENE(a_steep_slope_is_a_wall) {
    for (int form = 0; form < FORMS; form++) {
        stage s = CHARACTER_STAGE(body_at(f, form, 20, 100),
                                  &(carom_character_def){.step_height = CAROM_SET(4)}, FLOOR,
                                  TRIANGLE({50, 100}, {130, 0}, {130, 100}));
        for (int n = 0; n < 30; n++) {
            go(&s, by(f, 3, 1));
        }
        assert_exact(center(&s).y, at(f, 0, 92).y);
        assert_int_equal(stance(&s).wall_side, (int)f->mirror);

        // Pressing into it in the air does not hold it up.
        carom_body_set_center(s.world, s.mover, at(f, 90, 10));
        for (int n = 0; n < 180; n++) {
            carom_body_set_velocity(s.world, s.mover,
                                    vec(f->mirror * 100, carom_body_velocity(s.world, s.mover).y));
            assert_true(
                carom_character_move_and_slide(s.world, s.mover, 1.0 / 60, vec(0, 900), NULL)
                    .moved.y >= -CAROM_SLOP);
        }
        assert_exact(center(&s).y, at(f, 0, 92).y);
    }
}

SCENE(a_jump_has_one_height_at_any_frame_rate) {
    int rates[] = {30, 60, 240};
    for (size_t i = 0; i < COUNT(rates); i++) {
        stage s = P_STAGE(0, 84, FLOOR);
        carom_body_set_velocity(s.world, s.mover, vec(0, -300));
        double top = INFINITY;
        for (int n = 0; n < rates[i]; n++) {
            carom_character_move_and_slide(s.world, s.mover, 1.0 / rates[i], vec(0, 900), NULL);
            top = fmin(top, center(&s).y);
            if (n + 1 == rates[i] / 2) {
                assert_near(stance(&s).air_time, 0.5, 1e-12);
            }
        }
        assert_near(top, at(f, 0, 42).y, NEAR);
        assert_p(&s, 0, 84);
        assert_vec_exact(carom_body_velocity(s.world, s.mover), vec(0, 0));
        assert_exact(stance(&s).air_time, 0);
    }
}

SCENE(surfaces_and_limits_trim_the_velocity) {
    stage s = P_STAGE(0, 50, box_at(f, 20, 0, 16, 200), box_at(f, -50, 0, 70, 16));
    carom_body_set_velocity(s.world, s.mover, by(f, 100, -100));
    carom_character_move_and_slide(s.world, s.mover, 0.1, vec(0, 0), NULL);
    assert_vec_exact(carom_body_velocity(s.world, s.mover), vec(0, -100));
    carom_character_move_and_slide(s.world, s.mover, 1, vec(0, 0), NULL);
    assert_vec_exact(carom_body_velocity(s.world, s.mover), vec(0, 0));

    carom_character_set_def(s.world, s.mover,
                            &(carom_character_def){.max_speed = 10, .max_fall_speed = 50});
    carom_move move = carom_character_move_and_slide(s.world, s.mover, 1, by(f, -40, 100), NULL);
    assert_vec_exact(move.moved, by(f, -8.75, 37.5));
    assert_vec_exact(carom_body_velocity(s.world, s.mover), by(f, -10, 50));
}

SCENE(every_form_climbs_steps_up_to_its_height_and_no_higher) {
    double paces[] = {0.25, 3, 40};
    for (size_t i = 0; i < FORMS * COUNT(paces); i++) {
        stage s = CHARACTER_STAGE(body_at(f, (int)(i % FORMS), 10, 100),
                                  &(carom_character_def){.step_height = CAROM_SET(6)}, FLOOR,
                                  box_at(f, 30, 94, 200, 6), box_at(f, 50, 88, 200, 6),
                                  box_at(f, 90, 81.9, 200, 6.1));
        double pace = paces[i / FORMS];
        for (int n = 0; n < 120 / pace; n++) {
            assert_true(go(&s, by(f, pace, 1)).on_floor);
        }
        assert_exact(center(&s).y, at(f, 0, 80).y);
        assert_true(stance(&s).on_wall);
        for (int n = 0; n < 70 / pace; n++) {
            assert_true(go(&s, by(f, -pace, 1)).on_floor);
        }
        assert_exact(center(&s).y, at(f, 0, 92).y);
    }
}

SCENE(pointed_feet_climb_steps_up_to_their_height_and_no_higher) {
    carom_shape feet[] = {polygon_at(f, (carom_vec[]){{10, 100}, {4, 86}, {10, 72}, {16, 86}}, 4),
                          polygon_at(f, (carom_vec[]){{10, 100}, {2, 90}, {10, 60}, {18, 90}}, 4),
                          polygon_at(f, (carom_vec[]){{8, 100}, {3, 85}, {17, 85}, {12, 100}}, 4),
                          TRIANGLE({10, 100}, {9, 70}, {20, 70})};
    double paces[] = {0.25, 1, 3, 40};
    for (size_t i = 0; i < COUNT(feet) * COUNT(paces); i++) {
        stage s = CHARACTER_STAGE(
            feet[i % COUNT(feet)], &(carom_character_def){.step_height = CAROM_SET(6)}, FLOOR,
            box_at(f, 30, 98, 200, 2), box_at(f, 50, 92, 200, 6), box_at(f, 90, 85.9, 200, 6.1));
        double pace = paces[i / COUNT(feet)];
        for (int n = 0; n < 120 / pace; n++) {
            assert_true(go(&s, by(f, pace, 1)).on_floor);
        }
        assert_exact(carom_body_bounds(s.world, s.mover).max.y, at(f, 0, 92).y);
        assert_true(stance(&s).on_wall);
        for (int n = 0; n < 75 / pace; n++) {
            assert_true(go(&s, by(f, -pace, 1)).on_floor);
        }
        assert_exact(carom_body_bounds(s.world, s.mover).max.y, at(f, 0, 100).y);
    }
}

SCENE(a_step_is_not_taken_without_headroom) {
    stage s = CHARACTER_STAGE(box_at(f, 0, 84, 16, 16),
                              &(carom_character_def){.step_height = CAROM_SET(6)}, FLOOR,
                              box_at(f, 30, 96, 200, 4), box_at(f, 30, 70, 200, 12));
    go(&s, by(f, 40, 1));
    assert_p(&s, 14, 84);
}

SCENE(editors_lips_are_passed_by_default) {
    stage s = P_STAGE(0, 84, FLOOR, box_at(f, 30, 99.95, 20, 8), box_at(f, 100, 99.9, 20, 8));
    for (int n = 0; n < 30; n++) {
        go(&s, by(f, 4, 1));
    }
    assert_p(&s, 84, 84);

    s = P_STAGE(0, 0, box_at(f, 16, 0, 16, 40), box_at(f, 15.97, 40, 16, 40));
    for (int n = 0; n < 10; n++) {
        assert_false(go(&s, by(f, 1, 4)).on_floor);
    }
    assert_p_near(&s, -0.03, 40, NEAR);
}

SCENE(a_head_that_clips_a_corner_is_nudged_past) {
    carom_character_def def = {.nudge = CAROM_SET(4)};
    stage s = CHARACTER_STAGE(box_at(f, 0, 50, 16, 16), &def, box_at(f, 13, 0, 50, 40));
    assert_int_equal(go(&s, vec(0, -30)).hit_count, 0);
    assert_p(&s, -3, 20);

    // Not when it clips more, is heading the other way, or would not fit.
    s = CHARACTER_STAGE(box_at(f, 0, 50, 16, 16), &def, box_at(f, 11, 0, 50, 40));
    assert_true(go(&s, vec(0, -30)).on_ceiling);
    s = CHARACTER_STAGE(box_at(f, 0, 50, 16, 16), &def, box_at(f, 14, 0, 50, 40));
    assert_true(go(&s, by(f, 3, -30)).on_ceiling);
    s = CHARACTER_STAGE(box_at(f, 0, 50, 16, 16), &def, box_at(f, 13, 0, 50, 40),
                        box_at(f, -22, 0, 20, 40));
    go(&s, vec(0, -30));
    assert_p(&s, 0, 40);
}

SCENE(top_down_a_body_that_clips_a_doorway_is_nudged_in) {
    carom_character_def def = {.top_down = true, .nudge = CAROM_SET(4)};
    for (int form = 0; form < FORMS; form++) {
        stage s =
            CHARACTER_STAGE(body_at(f, form, 0, 19), &def, tiles_at(f, 32, -16, 16, "#\n.\n#\n"));
        carom_move move = go(&s, by(f, 40, 0));
        assert_p_near(&s, 32, 0, NEAR);
        assert_true(move.on_wall && !move.on_floor && move.hit_count == 0);
    }
}

TEST(settling_on_one_floor_sinks_it_in_no_other) {
    carom_world *world = carom_world_new(NULL);
    carom_world_add(world, carom_box(-20, 8 + 0.875 * CAROM_SLOP, 24, 8), NULL);
    carom_world_add(world, carom_box(4, 8 - 0.375 * CAROM_SLOP, 24, 8), NULL);
    carom_body hero = carom_world_add_character(world, carom_box(0, 0, 8, 8), NULL, NULL);
    assert_true(carom_body_move(world, hero, vec(0.5, 1)).on_floor);
    assert_int_equal(carom_world_pairs(world).count, 0);
    carom_world_free(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(settling_on_one_floor_sinks_it_in_no_other),
        cmocka_unit_test(floor_seams_do_not_snag),
        cmocka_unit_test(lined_up_with_an_edge_it_falls_past),
        cmocka_unit_test(corner_on_corner_it_lands),
        cmocka_unit_test(spawned_in_the_ground_it_comes_up),
        cmocka_unit_test(far_from_the_origin_small_steps_add_up),
        cmocka_unit_test(the_ground_does_not_flicker),
        cmocka_unit_test(rising_it_is_not_on_the_floor),
        cmocka_unit_test(gravity_causes_no_creep),
        cmocka_unit_test(a_floor_that_comes_within_a_hair_leaves_one_at_rest_alone),
        cmocka_unit_test(a_crest_gives_no_launch),
        cmocka_unit_test(a_crest_under_a_low_ceiling_is_no_wall),
        cmocka_unit_test(downhill_it_stays_on_the_floor),
        cmocka_unit_test(the_limit_angle_is_floor),
        cmocka_unit_test(every_form_crosses_a_hill_of_tiles_at_its_own_pace),
        cmocka_unit_test(a_steep_slope_is_a_wall),
        cmocka_unit_test(a_jump_has_one_height_at_any_frame_rate),
        cmocka_unit_test(surfaces_and_limits_trim_the_velocity),
        cmocka_unit_test(every_form_climbs_steps_up_to_its_height_and_no_higher),
        cmocka_unit_test(a_step_is_not_taken_without_headroom),
        cmocka_unit_test(editors_lips_are_passed_by_default),
        cmocka_unit_test(a_head_that_clips_a_corner_is_nudged_past),
        cmocka_unit_test(top_down_a_body_that_clips_a_doorway_is_nudged_in),
        cmocka_unit_test(pointed_feet_climb_steps_up_to_their_height_and_no_higher),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
