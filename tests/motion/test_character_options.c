// Known answers for characters on one-ways, under any up, on whole pixels, probing and crouching.
#include "motion/pixels.h"
#include "motion/stage.h"

#define NEAR 1e-5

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

// A character has room under the boulder, but on no whole position within `half` + 0.5 of x = 0.
// Its up is tilted a little, so that it goes on from its true position, as on any slope.
static stage stage_under_boulder(const frame *f, double half) {
    carom_character_def def = {.up = by(f, 0.001, -1), .whole_pixels = true};
    stage s = CHARACTER_STAGE(box_at(f, -6, 96, 1, 4), &def, box_at(f, -50, 100.875, 100, 9),
                              circle_at(f, 0.5, 96 - sqrt(400 - half * half), 20));
    go(&s, by(f, -0.001, 1));
    return s;
}

SCENE(whole_pixels_step_over_one_that_is_too_tight_and_never_leap_more) {
    for (int half = 0; half <= 2; half++) {
        stage s = stage_under_boulder(f, half + 0.25);
        for (int n = 0; n < 60; n++) {
            carom_vec before = center(&s);
            go(&s, by(f, 0.5, 0.6));
            assert_true(fabs(center(&s).x - before.x) <= 2);
            expect_whole(&s);
        }
        assert_vec_exact(center(&s), at(f, half ? -half - 0.5 : 24.5, 98));
    }
}

SCENE(a_whole_pixel_character_at_rest_stays_when_a_nearer_pixel_comes_free) {
    stage s = stage_under_boulder(f, 2.25);
    go(&s, by(f, 4, 1));
    assert_vec_exact(center(&s), at(f, -2.5, 98));
    carom_body_remove(s.world, s.solids[1]);
    for (int n = 0; n < 3; n++) {
        assert_true(go(&s, by(f, -0.001, 1)).on_floor);
        assert_vec_exact(center(&s), at(f, -2.5, 98));
    }
}

SCENE(whole_pixels_round_a_teleport_and_a_new_shape) {
    stage s = CHARACTER_STAGE(box_at(f, 0, 0, 16, 16), &(carom_character_def){.whole_pixels = true},
                              FLOOR);
    carom_body_set_center(s.world, s.mover, at(f, 20.3, 40.8));
    assert_p(&s, 12, 33);
    carom_bodies_set_anchors(s.world, &s.mover, 1, CAROM_CENTER, (carom_vec[]){at(f, 30.7, 50.1)});
    assert_p(&s, 23, 42);
    assert_true(carom_body_set_shape(s.world, s.mover, box_at(f, 5.4, 7.7, 16, 16)));
    assert_p(&s, 5, 8);
    carom_shape shapes[] = {box_at(f, 0.25, 100, 16, 16), box_at(f, 9.6, 3.2, 16, 16)};
    assert_true(carom_bodies_set_shapes(s.world, (carom_body[]){s.solids[0], s.mover}, 2, shapes));
    assert_p(&s, 10, 3);
    assert_vec_exact(carom_body_center(s.world, s.solids[0]), at(f, 8.25, 108));
}

SCENE(whole_pixels_begin_on_a_free_one) {
    stage s = P_STAGE(10.3, 83.6, box_at(f, 0, 99.6, 400, 16));
    assert_true(
        carom_character_set_def(s.world, s.mover, &(carom_character_def){.whole_pixels = true}));
    assert_p(&s, 10, 83);
}

SCENE(a_whole_pixel_way_out_may_lead_through_a_one_way) {
    stage s = stage_of(f, box_at(f, 0, 84, 16, 15.5), &(carom_character_def){.whole_pixels = true},
                       SHAPES(box_at(f, -99, 100, 200, 4), box_at(f, -99, 0, 200, 84.25)),
                       (carom_body_def[]){{.one_way = {0, -1}}, {0}});
    assert_false(go(&s, vec(0, 0)).stuck);
    assert_exact(carom_body_bounds(s.world, s.mover).min.y, at(f, 0, 85).y);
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

TEST(a_slant_that_is_only_rounding_hides_nothing_on_the_way_to_a_pixel) {
    // It is stuck in a floor that rises by a hair, and a wall covers the nearest pixel.
    carom_shape parts[] = {
        carom_shape_rotated_about(carom_box(-9, 0.75, 18, 4), -1e-7, vec(0.6, 1)),
        carom_box(1.8, -4, 4, 4.5)};
    carom_shape ground = carom_compound_new(parts, 2, NULL);
    carom_shape body = carom_box(0.6, 0, 1, 1);
    crm_shape_solids solids = crm_solids_of(&ground);
    carom_vec origin;
    assert_true(crm_nearest_pixel(&body, &solids.solids, &origin));
    assert_vec_exact(origin, vec(0, 0));
    carom_shape_release(ground);
}

TEST(a_whole_pixel_character_that_is_held_fast_still_knows_its_floor) {
    carom_world *world = scene_world();
    carom_world_add(world, carom_box(-50, 8, 100, 8), NULL);
    carom_body hero = carom_world_add_character(world, carom_box(0, 0, 8, 8), NULL,
                                                &(carom_character_def){.whole_pixels = true});
    carom_body door = carom_world_add(world, carom_box(-8, 0, 8, 8), NULL);
    carom_body_push(world, door, vec(0.4, 0), 0);
    carom_body_set_shape(world, door, tiles_at(&PLAIN_FRAME, -50, -96, 100, "#\n"));
    carom_move move =
        carom_body_move_with(world, hero, vec(1, 1), &(carom_move_def){.axis_separated = true});
    assert_true(move.stuck && move.on_floor && !move.on_wall && !move.on_ceiling);
    end_scene();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_whole_pixel_character_that_is_held_fast_still_knows_its_floor),
        cmocka_unit_test(a_slant_that_is_only_rounding_hides_nothing_on_the_way_to_a_pixel),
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
        cmocka_unit_test(whole_pixels_step_over_one_that_is_too_tight_and_never_leap_more),
        cmocka_unit_test(a_whole_pixel_character_at_rest_stays_when_a_nearer_pixel_comes_free),
        cmocka_unit_test(whole_pixels_round_a_teleport_and_a_new_shape),
        cmocka_unit_test(options_out_of_range_are_named),
        cmocka_unit_test(whole_pixels_begin_on_a_free_one),
        cmocka_unit_test(a_whole_pixel_way_out_may_lead_through_a_one_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
