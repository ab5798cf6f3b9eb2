// Known answers for characters on floors, slopes and steps.
#include "motion/stage.h"

#define NEAR 1e-5

// A box, a rounded box, a circle and a capsule, each 16 high, by the middle of their feet.
static carom_shape body_at(const frame *f, int form, double x, double y) {
    carom_shape shapes[] = {carom_box(0, 0, 16, 16), carom_rounded_box(0, 0, 16, 16, 3),
                            carom_circle(0, 0, 8), carom_capsule(vec(0, 0), vec(0, 6), 5)};
    return carom_shape_placed(shapes[form], CAROM_MID_BOTTOM, at(f, x, y));
}

#define FORMS 4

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

SCENE(a_short_jump_into_a_one_way_is_no_landing) {
    stage s = stage_of(f, box_at(f, 8, 110, 16, 16), &(carom_character_def){0},
                       SHAPES(box_at(f, 0, 100, 64, 8)), &(carom_body_def){.one_way = {0, -1}});
    assert_int_equal(go(&s, vec(0, -20)).hit_count, 0);
    assert_p(&s, 8, 90);
    assert_int_equal(go(&s, vec(0, 3)).hit_count, 0);
    assert_p(&s, 8, 93);
}

SCENE(it_drops_through_one_ways_and_nothing_else) {
    for (int form = 0; form < FORMS; form++) {
        stage s = stage_of(f, body_at(f, form, 16, -40), &(carom_character_def){0},
                           SHAPES(tiles_at(f, 0, 0, 16, "===\n...\n===\n...\n###\n"),
                                  segment_at(f, -20, -10, 60, -30)),
                           (carom_body_def[]){{0}, {.one_way = {0, -1}}});
        go(&s, vec(0, 100));
        for (int level = 0; level < 3; level++) {
            assert_true(carom_character_drop_through(s.world, s.mover));
            assert_true(go(&s, vec(0, 100)).on_floor);
            assert_p(&s, 8, 32 * level - 16);
        }
        assert_false(carom_character_drop_through(s.world, s.mover));
    }
}

SCENE(it_drops_through_a_lift_whichever_way_that_goes) {
    for (int i = 0; i < 6; i++) {
        stage s =
            stage_of(f, box_at(f, 0, 84, 16, 16), &(carom_character_def){.whole_pixels = i % 2},
                     SHAPES(box_at(f, 0, 100, 64, 4)), &(carom_body_def){.one_way = {0, -1}});
        assert_true(carom_character_drop_through(s.world, s.mover));
        int lift_speed = 2 * (i / 2) - 2;
        for (int n = 0; n < 60; n++) {
            carom_body_push(s.world, s.solids[0], vec(0, lift_speed), 1.0 / 60);
            assert_false(
                carom_character_move_and_slide(s.world, s.mover, 1.0 / 60, vec(0, 900), NULL)
                    .on_floor);
        }
        assert_true(center(&s).y > at(f, 0, 500).y);
    }
}

SCENE(it_drops_through_a_slope_while_running_down_it) {
    for (int whole = 0; whole < 2; whole++) {
        stage s = stage_of(
            f, box_at(f, 0, -20, 16, 16), &(carom_character_def){.whole_pixels = whole},
            SHAPES(segment_at(f, -200, 216, 200, -184)), &(carom_body_def){.one_way = {0, -1}});
        assert_true(go(&s, vec(0, 50)).on_floor);
        carom_body_set_velocity(s.world, s.mover, by(f, -90, 0));
        assert_true(carom_character_drop_through(s.world, s.mover));
        for (int n = 0; n < 120; n++) {
            assert_false(
                carom_character_move_and_slide(s.world, s.mover, 1.0 / 240, vec(0, 900), NULL)
                    .on_floor);
        }
    }
}

SCENE(a_move_and_the_stance_after_it_agree) {
    stage s = P_STAGE(176, -12, RAMP, box_at(f, 200, 0, 200, 100));
    assert_true(go(&s, by(f, 20, -2)).on_floor);
    assert_true(stance(&s).on_floor);

    s = CHARACTER_STAGE(box_at(f, 0, 0, 16, 16), &(carom_character_def){.whole_pixels = true},
                        FLOOR);
    carom_body_set_center(s.world, s.mover, at(f, 8, 91.75));
    assert_true(go(&s, vec(0, 0)).on_floor);
    assert_p(&s, 0, 84);
}

SCENE(a_wedge_takes_all_of_the_velocity) {
    for (int form = 0; form < FORMS; form++) {
        stage s = CHARACTER_STAGE(body_at(f, form, 3, 0), &(carom_character_def){0},
                                  segment_at(f, -40, 0, 0, 100), segment_at(f, 0, 100, 40, 0));
        for (int n = 0; n < 60; n++) {
            carom_character_move_and_slide(s.world, s.mover, 1.0 / 30, vec(0, 900), NULL);
        }
        assert_vec_exact(carom_body_velocity(s.world, s.mover), vec(0, 0));
    }
}

SCENE(whole_pixels_do_not_drift_between_odd_and_even_widths) {
    stage s = CHARACTER_STAGE(box_at(f, 0, 84, 16, 16),
                              &(carom_character_def){.whole_pixels = true}, FLOOR);
    for (int n = 0; n < 4; n++) {
        assert_true(
            carom_body_try_shape(s.world, s.mover, carom_box(0, 0, 19, 8), CAROM_MID_BOTTOM));
        go(&s, vec(0, 1));
        assert_true(
            carom_body_try_shape(s.world, s.mover, carom_box(0, 0, 16, 16), CAROM_MID_BOTTOM));
        assert_p(&s, 0, 84);
    }
}

SCENE(up_may_point_anywhere) {
    for (int degrees = 0; degrees < 360; degrees += 50) {
        carom_vec pivot = at(f, 0, 0);
        carom_vec right = carom_direction(degrees);
        carom_vec up = {right.y, -right.x};
        carom_shape solids[] = {FLOOR, TRIANGLE({50, 100}, {90, 60}, {90, 100}),
                                box_at(f, 90, 60, 99, 40), box_at(f, 120, 57, 99, 3)};
        for (size_t i = 0; i < COUNT(solids); i++) {
            solids[i] = carom_shape_rotated_about(solids[i], degrees, pivot);
        }
        stage s = stage_of(
            f, carom_shape_rotated_about(body_at(f, degrees / 50 % FORMS, 10, 100), degrees, pivot),
            &(carom_character_def){.up = up, .step_height = CAROM_SET(4)}, solids, COUNT(solids),
            NULL);
        double pace = 5 * f->mirror;
        for (int n = 0; n < 30; n++) {
            assert_true(go(&s, vec(right.x * pace - up.x, right.y * pace - up.y)).on_floor);
        }
        assert_vec_near(center(&s),
                        carom_shape_rotated_about(circle_at(f, 160, 49, 1), degrees, pivot).origin,
                        NEAR);
        assert_vec_exact(go(&s, vec(-up.x, -up.y)).moved, vec(0, 0));
    }
}

SCENE(probes_look_beyond_the_hitbox) {
    stage s = P_STAGE(384, 80, FLOOR, box_at(f, 0, 60, 400, 10));
    assert_exact(carom_character_probe(s.world, s.mover, CAROM_PROBE_FOOT, 8).time, 0.5);
    assert_false(carom_character_probe(s.world, s.mover, CAROM_PROBE_FOOT, 3).hit);
    assert_exact(carom_character_probe(s.world, s.mover, CAROM_PROBE_HEAD, 10).time, 1);
    assert_int_equal(carom_character_probe(s.world, s.mover, CAROM_PROBE_LEDGE_LEFT, 8).hit,
                     f->mirror > 0);
    assert_int_equal(carom_character_probe(s.world, s.mover, CAROM_PROBE_LEDGE_RIGHT, 8).hit,
                     f->mirror < 0);
}

SCENE(it_stands_up_only_where_there_is_room) {
    stage s = P_STAGE(0, 84, FLOOR, box_at(f, 20, 70, 40, 20));
    carom_shape tall = carom_box(0, 0, 16, 16);
    assert_true(carom_body_try_shape(s.world, s.mover, carom_box(0, 0, 16, 10), CAROM_MID_BOTTOM));
    go(&s, by(f, 30, 1));
    assert_false(carom_body_try_shape(s.world, s.mover, tall, CAROM_MID_BOTTOM));
    assert_int_equal(carom_last_error().status, CAROM_OK);
    assert_vec_exact(center(&s), at(f, 38, 95));
    go(&s, by(f, 30, 1));
    assert_true(carom_body_try_shape(s.world, s.mover, tall, CAROM_MID_BOTTOM));
    assert_p(&s, 60, 84);
}

SCENE(characters_block_one_another) {
    stage s = P_STAGE(0, 84, FLOOR);
    carom_body other = carom_world_add_character(s.world, box_at(f, 30, 84, 16, 16), NULL, NULL);
    go(&s, by(f, 100, 1));
    assert_p(&s, 14, 84);
    assert_true(stance(&s).wall == other);
}

SCENE(axes_apart_and_sub_steps_keep_to_the_floor) {
    carom_move_def defs[] = {
        {.axis_separated = true}, {.sub_step = 0.7}, {.axis_separated = true, .sub_step = 2}};
    for (size_t i = 0; i < COUNT(defs); i++) {
        stage s = P_STAGE(176, -12, RAMP, box_at(f, 200, 0, 200, 100));
        assert_true(carom_body_move_with(s.world, s.mover, by(f, 18, 2), &defs[i]).on_floor);
        assert_p(&s, 194, -16);
        assert_false(carom_body_move_with(s.world, s.mover, by(f, 4, -3), &defs[i]).on_floor);
        assert_p(&s, 198, -19);
    }
}

static void expect_whole(const stage *s) {
    carom_vec corner = carom_body_bounds(s->world, s->mover).min;
    assert_vec_exact(corner, vec(floor(corner.x), floor(corner.y)));
    assert_int_equal(carom_world_pairs(s->world).count, 0);
}

SCENE(whole_pixels_carry_fractions_over_and_follow_slopes) {
    for (int form = 0; form < FORMS; form++) {
        stage s = CHARACTER_STAGE(body_at(f, form, -30.3, 100),
                                  &(carom_character_def){.whole_pixels = true},
                                  box_at(f, -100, 100, 100, 9), RAMP, box_at(f, 200, 0, 200, 100));
        for (int n = 0; n < 1400; n++) {
            assert_true(go(&s, by(f, n < 700 ? 0.375 : -0.375, 0.2)).on_floor);
            expect_whole(&s);
        }
        assert_p(&s, -38, 84);
    }
}

SCENE(whole_pixels_round_a_teleport) {
    stage s = CHARACTER_STAGE(box_at(f, 0, 0, 16, 16), &(carom_character_def){.whole_pixels = true},
                              FLOOR);
    carom_body_set_center(s.world, s.mover, at(f, 20.3, 40.8));
    assert_p(&s, 12, 33);
    carom_bodies_set_anchors(s.world, &s.mover, 1, CAROM_CENTER, (carom_vec[]){at(f, 30.7, 50.1)});
    assert_p(&s, 23, 42);
}

TEST(options_out_of_range_are_named) {
    carom_world *world = scene_world();
    carom_shape box = carom_box(0, 0, 8, 8);
    struct {
        carom_character_def def;
        const char *message;
    } cases[] = {{{.up = {NAN, 0}}, "def.up.x is NaN"},
                 {{.floor_angle = CAROM_SET(90)}, "def.floor_angle is 90"},
                 {{.step_height = CAROM_SET(-1)}, "def.step_height is -1"},
                 {{.nudge = CAROM_SET(INFINITY)}, "def.nudge is inf"},
                 {{.max_speed = -2}, "def.max_speed is -2"},
                 {{.max_fall_speed = -3}, "def.max_fall_speed is -3"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_true(carom_world_add_character(world, box, NULL, &cases[i].def) == 0);
        assert_error(CAROM_ERROR_ARGUMENT, cases[i].message);
    }
    assert_int_equal(carom_world_bodies(world, NULL, 0), 0);
    carom_character_stance(world, carom_world_add(world, box, NULL));
    assert_error(CAROM_ERROR_ARGUMENT, "not a character");
    carom_body hero = carom_world_add_character(
        world, box, NULL, &(carom_character_def){.floor_angle = CAROM_SET(0)});
    assert_exact(carom_character_get_def(world, hero).floor_angle.value, 0);
    carom_character_move_and_slide(world, hero, -1, vec(0, 0), NULL);
    assert_error(CAROM_ERROR_ARGUMENT, "seconds is -1");
    carom_character_probe(world, hero, (carom_probe)9, 1);
    assert_error(CAROM_ERROR_ARGUMENT, "probe is 9");
    end_scene();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(floor_seams_do_not_snag),
        cmocka_unit_test(lined_up_with_an_edge_it_falls_past),
        cmocka_unit_test(corner_on_corner_it_lands),
        cmocka_unit_test(spawned_in_the_ground_it_comes_up),
        cmocka_unit_test(far_from_the_origin_small_steps_add_up),
        cmocka_unit_test(the_ground_does_not_flicker),
        cmocka_unit_test(rising_it_is_not_on_the_floor),
        cmocka_unit_test(gravity_causes_no_creep),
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
        cmocka_unit_test(a_short_jump_into_a_one_way_is_no_landing),
        cmocka_unit_test(it_drops_through_one_ways_and_nothing_else),
        cmocka_unit_test(it_drops_through_a_lift_whichever_way_that_goes),
        cmocka_unit_test(it_drops_through_a_slope_while_running_down_it),
        cmocka_unit_test(a_move_and_the_stance_after_it_agree),
        cmocka_unit_test(a_wedge_takes_all_of_the_velocity),
        cmocka_unit_test(whole_pixels_do_not_drift_between_odd_and_even_widths),
        cmocka_unit_test(up_may_point_anywhere),
        cmocka_unit_test(probes_look_beyond_the_hitbox),
        cmocka_unit_test(it_stands_up_only_where_there_is_room),
        cmocka_unit_test(characters_block_one_another),
        cmocka_unit_test(axes_apart_and_sub_steps_keep_to_the_floor),
        cmocka_unit_test(whole_pixels_carry_fractions_over_and_follow_slopes),
        cmocka_unit_test(whole_pixels_round_a_teleport),
        cmocka_unit_test(options_out_of_range_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
