// Stepping under acceleration and friction: flight, bouncing, rest and waking.
#include "motion/balls.h"
#include "support/random.h"

static const int RATES[] = {1, 30, 60, 144};

SCENE(free_flight_is_the_same_at_any_frame_rate) {
    for (size_t i = 0; i < 2 * COUNT(RATES); i++) {
        carom_world *world = scene_world();
        carom_body_def def = falling_def(by(f, 100, -300), 1);
        def.sensor = i % 2;
        carom_body ball = add_body(world, circle_at(f, 0, 0, 4), def);
        int rate = RATES[i / 2];
        step_often(world, 1.0 / rate, rate);
        assert_vec_near(carom_body_center(world, ball), at(f, 100, 150), 1e-6);
        assert_vec_near(carom_body_velocity(world, ball), by(f, 100, 600), 1e-9);
    }
}

SCENE(a_lively_ball_keeps_its_height_and_its_beat_at_any_frame_rate) {
    double fall = sqrt(2 * 190.0 / 900);
    for (size_t i = 0; i < COUNT(RATES); i++) {
        carom_world *world = scene_world();
        carom_world_add(world, box_at(f, -100, 200, 1000, 16), NULL);
        carom_body ball = add_body(world, circle_at(f, 0, 0, 10), falling_def(by(f, 7, 0), 1));
        assert_int_equal(step_often(world, 1.0 / RATES[i], 13 * RATES[i]), 10);
        double since_top = 13 - 20 * fall;
        assert_vec_near(carom_body_center(world, ball), at(f, 91, 450 * since_top * since_top),
                        1e-4);
        assert_vec_near(carom_body_velocity(world, ball), by(f, 7, 900 * since_top), 1e-3);
    }
}

TEST(lively_balls_among_pegs_keep_their_energy) {
    carom_world *world = scene_world();
    add_room(&PLAIN_FRAME, world, 400, 400);
    carom_body balls[8];
    for (int i = 0; i < 8; i++) {
        carom_world_add(world, carom_circle(30 + 48 * i, 300, 6), NULL);
        balls[i] =
            add_body(world, carom_circle(30 + 45 * i, 50, 8), falling_def(vec(90 * i, 0), 1));
    }
    double energy = kinetic_energy(world, balls, 8);
    assert_true(step_often(world, FRAME, 300) > 100);
    for (int i = 0; i < 8; i++) {
        energy += 900 * (carom_body_center(world, balls[i]).y - 50);
    }
    // A graze that gravity would undo within the step is lost: 7.5 units a second at most.
    assert_true(kinetic_energy(world, balls, 8) <= energy * (1 + 1e-12));
    assert_near(kinetic_energy(world, balls, 8), energy, 7.5 * 7.5);
}

static void assert_stays_at_rest(carom_world *world, carom_body body) {
    carom_vec center = carom_body_center(world, body);
    for (int i = 0; i < 20; i++) {
        carom_body_def def = carom_body_get_def(world, body);
        assert_true(i % 2 || carom_body_set_def(world, body, &def)); // wakes it
        assert_int_equal(step_often(world, FRAME, 1), 0);
        assert_vec_exact(carom_body_center(world, body), center);
        assert_vec_exact(carom_body_velocity(world, body), vec(0, 0));
        assert_true(carom_world_is_at_rest(world));
    }
}

SCENE(a_ball_settles_flush_and_never_trembles) {
    carom_shape shapes[] = {circle_at(f, 32, 0, 10), box_at(f, 22, -10, 20, 20)};
    for (size_t i = 0; i < COUNT(shapes); i++) {
        carom_world *world = scene_world();
        carom_world_add(world, tiles_at(f, 0, 96, 16, "####\n"), NULL);
        carom_body ball = add_body(world, shapes[i], falling_def(vec(0, 0), 0.6));
        step_to_rest(world, FRAME, 200);
        assert_vec_exact(carom_body_center(world, ball), at(f, 32, 86));
        assert_stays_at_rest(world, ball);
    }
}

SCENE(a_ball_settles_in_a_wedge) {
    carom_world *world = scene_world();
    carom_shape walls[] = {segment_at(f, 100, 100, 40, 20), segment_at(f, 100, 100, 160, 20)};
    add_in_frame(f, world, walls, 2, NULL, NULL);
    carom_body ball = add_body(world, circle_at(f, 85, 0, 6), falling_def(vec(0, 0), 0.4));
    step_to_rest(world, FRAME, 300);
    assert_vec_near(carom_body_center(world, ball), at(f, 100, 90), 1e-5);
    assert_stays_at_rest(world, ball);
}

SCENE(sliding_over_seams_does_not_snag) {
    carom_shape shapes[] = {circle_at(f, 8, 92, 8), box_at(f, 0, 84, 16, 16)};
    for (size_t i = 0; i < 2 * COUNT(shapes); i++) {
        carom_world *world = scene_world();
        for (int k = 0; k < 20 && i % 2; k++) {
            carom_world_add(world, box_at(f, 16 * (f->reversed ? 19 - k : k), 100, 16, 16), NULL);
        }
        if (i % 2 == 0) {
            carom_world_add(world, tiles_at(f, 0, 100, 16, "##==#=##==##=#######\n"), NULL);
        }
        carom_body ball = add_body(world, shapes[i / 2], falling_def(by(f, 256, 0), 1));
        assert_int_equal(step_often(world, 1.0 / 64, 64), 0);
        assert_vec_exact(carom_body_center(world, ball), at(f, 264, 92));
    }
}

SCENE(a_slope_speeds_a_ball_up_unless_friction_holds_it) {
    for (int friction = 0; friction <= 600; friction += 300) {
        carom_world *world = scene_world();
        carom_world_add(world, segment_at(f, -80, -60, 800, 600), NULL);
        carom_body_def def = falling_def(vec(0, 0), 1);
        def.friction = friction;
        carom_body ball = add_body(world, circle_at(f, 6, -8, 10), def);
        assert_int_equal(step_often(world, FRAME, 60), 0);
        double gone = fmax(540 - friction, 0) / 2;
        assert_vec_near(carom_body_center(world, ball), at(f, 6 + 0.8 * gone, -8 + 0.6 * gone),
                        1e-5);
        if (gone == 0) {
            assert_stays_at_rest(world, ball);
        }
    }
}

SCENE(friction_stops_a_ball_at_the_same_place_at_any_frame_rate) {
    for (size_t i = 0; i < COUNT(RATES); i++) {
        // 250 units of rolling: 80 to the other ball, which goes 90 to the cushion and 80 back.
        carom_world *world = scene_world();
        carom_world_add(world, box_at(f, 200, -50, 10, 100), NULL);
        carom_body_def defs[] = {ball_def(by(f, 100, 0), 1), ball_def(vec(0, 0), 1),
                                 falling_def(by(f, -100, 0), 1)};
        defs[0].friction = defs[1].friction = defs[2].friction = 20;
        carom_world_add(world, box_at(f, -400, 110, 800, 10), NULL);
        carom_body balls[3];
        add_in_frame(f, world,
                     (carom_shape[]){circle_at(f, 0, 0, 10), circle_at(f, 100, 0, 10),
                                     circle_at(f, 0, 100, 10)},
                     3, defs, balls);
        step_to_rest(world, 1.0 / RATES[i], 6 * RATES[i]);
        assert_vec_near(carom_body_center(world, balls[0]), at(f, 80, 0), 1e-5);
        assert_vec_near(carom_body_center(world, balls[1]), at(f, 110, 0), 1e-5);
        assert_vec_near(carom_body_center(world, balls[2]), at(f, -250, 100), 1e-5);
        assert_stays_at_rest(world, balls[1]);
    }
}

SCENE(a_ball_rolls_off_a_ledge_even_within_one_long_step) {
    for (size_t i = 0; i < COUNT(RATES); i++) {
        carom_world *world = scene_world();
        carom_world_add(world, box_at(f, -100, 10, 340, 10), NULL);
        carom_body ball =
            add_body(world, box_at(f, -10, -10, 20, 20), falling_def(by(f, 100, 0), 1));
        step_often(world, 3.0 / RATES[i], RATES[i]);
        // It learns that the ledge has ended at its next turn, up to 0.06 s late.
        assert_vec_near(carom_body_velocity(world, ball), by(f, 100, 450 - 27), 27.001);
    }
}

SCENE(a_ball_that_is_buried_too_deep_stays_there) {
    carom_world *world = scene_world();
    carom_world_add(world, tiles_at(f, 0, 0, 64, "###\n#.#\n###\n"), NULL);
    carom_body ball = add_body(world, circle_at(f, 32, 32, 4), falling_def(vec(0, 0), 1));
    step_to_rest(world, FRAME, 1);
    assert_vec_exact(carom_body_center(world, ball), at(f, 32, 32));
}

SCENE(a_pull_pushes_a_ball_ahead_of_it) {
    carom_world *world = scene_world();
    carom_body_def defs[] = {ball_def(vec(0, 0), 1), ball_def(vec(0, 0), 1)};
    defs[0].acceleration = by(f, 100, 0);
    carom_body balls[2];
    add_in_frame(f, world, (carom_shape[]){circle_at(f, 0, 0, 10), box_at(f, 10, -10, 20, 20)}, 2,
                 defs, balls);
    assert_int_equal(step_often(world, FRAME, 60), 0);
    assert_vec_near(carom_body_center(world, balls[0]), at(f, 25, 0), 1e-6);
    assert_vec_near(carom_body_center(world, balls[1]), at(f, 45, 0), 1e-6);
}

SCENE(a_pull_pushes_a_long_row) {
    carom_world *world = scene_world();
    carom_body balls[30];
    for (int i = 0; i < 30; i++) {
        balls[i] = add_body(world, circle_at(f, 20 * i, 0, 10), ball_def(vec(0, 0), 1));
    }
    carom_body_set_acceleration(world, balls[0], by(f, 300, 0));
    step_often(world, 0.01, 2);
    assert_vec_near(carom_body_velocity(world, balls[29]), by(f, 0.2, 0), 1e-9);
}

SCENE(a_ball_lands_on_a_mask_and_falls_when_that_is_carved_away) {
    carom_world *world = scene_world();
    carom_shape mask = carom_mask_from_shape_new(box_at(f, -40, 50, 80, 8), NULL);
    carom_body ground = carom_world_add(world, mask, NULL);
    carom_shape_release(mask);
    carom_body ball = add_body(world, circle_at(f, 0, 0, 5), falling_def(vec(0, 0), 0.5));
    step_to_rest(world, FRAME, 100);
    assert_vec_exact(carom_body_center(world, ball), at(f, 0, 45));
    assert_int_equal(carom_body_carve(world, ground, circle_at(f, 0, 54, 16)).status, CAROM_OK);
    assert_int_equal(step_often(world, 1, 1), 0);
    assert_vec_near(carom_body_center(world, ball), at(f, 0, 495), 1e-6);
}

SCENE(an_arrow_lands_once) {
    carom_world *world = scene_world();
    carom_world_add(world, box_at(f, -500, 454, 1000, 10), NULL);
    carom_body arrow =
        add_body(world, circle_at(f, 0, 0, 4),
                 (carom_body_def){.velocity = by(f, 100, 0), .acceleration = {0, 900}});
    assert_int_equal(step_often(world, 0.03, 40), 1);
    assert_vec_near(carom_body_center(world, arrow), at(f, 100, 450), 1e-6);
    assert_stays_at_rest(world, arrow);
}

SCENE(a_stack_falls_as_one_whichever_way_its_floor_goes) {
    for (int way = 0; way < 5; way++) {
        carom_world *world = scene_world();
        carom_body floor = carom_world_add(world, tiles_at(f, -16, 0, 32, "#\n"), NULL);
        carom_body stack[4];
        for (int i = 0; i < 4; i++) {
            int k = f->reversed ? 3 - i : i;
            stack[k] =
                add_body(world, circle_at(f, 0, -10 - 20 * k, 10), falling_def(vec(0, 0), 1));
        }
        step_to_rest(world, FRAME, 1);
        assert_stays_at_rest(world, stack[1]);
        assert_true(way == 0   ? carom_body_remove(world, floor)
                    : way == 1 ? carom_body_set_center(world, floor, at(f, 500, 0))
                    : way == 2 ? carom_body_set_tile(world, floor, (carom_cell){0, 0}, 0)
                    : way == 3
                        ? !carom_body_move(world, floor, by(f, 100, 0)).status
                        : carom_body_set_def(world, floor, &(carom_body_def){.sensor = true}));
        assert_false(carom_world_is_at_rest(world));
        assert_int_equal(step_often(world, 0.1, 1), 0);
        for (int k = 0; k < 4; k++) {
            assert_vec_near(carom_body_center(world, stack[k]), at(f, 0, -5.5 - 20 * k), 1e-7);
        }
    }
}

TEST(a_heap_of_balls_comes_to_rest_with_none_overlapping) {
    for (uint64_t seed = 0; seed < 3; seed++) {
        rng random = {seed << 32};
        carom_world *world = scene_world();
        add_room(&PLAIN_FRAME, world, 130, 400);
        carom_body balls[40];
        for (int i = 0; i < 40; i++) {
            carom_body_def def = falling_def(random_vec(&random, -50, 50), 0.3 * (double)seed);
            def.friction = 20;
            int row = i / 5;
            balls[i] = add_body(world, carom_circle(15 + 25 * (i % 5), 380 - 25 * row, 10), def);
        }
        for (int i = 0; !carom_world_is_at_rest(world); i++) {
            assert_true(i < 900);
            step_by(world, FRAME);
            assert_int_equal(carom_world_pairs(world).count, 0);
        }
        carom_vec before[40];
        carom_vec after[40];
        carom_bodies_anchors(world, balls, 40, CAROM_CENTER, before);
        assert_int_equal(step_often(world, FRAME, 10), 0);
        carom_bodies_anchors(world, balls, 40, CAROM_CENTER, after);
        assert_memory_equal(after, before, sizeof after);
        end_scene();
    }
}

// In a deep heap something always creeps. That must not keep waking the rest of it.
TEST(a_deep_heap_falls_asleep_and_wakes_when_its_floor_goes) {
    rng random = {3};
    carom_world *world = scene_world();
    carom_body floor = carom_world_add(world, carom_box(0, 400, 200, 8), NULL);
    carom_world_add(world, carom_box(-8, 0, 8, 400), NULL);
    carom_world_add(world, carom_box(200, 0, 8, 400), NULL);
    carom_body balls[180];
    for (int i = 0; i < (int)COUNT(balls); i++) {
        int row = i / 15;
        balls[i] = add_body(world, carom_circle(8 + 13 * (i % 15), 392 - 13 * row, 6),
                            falling_def(random_vec(&random, -50, 50), 0.3));
    }
    size_t waiting = 0;
    for (int i = 0; i < 200; i++) {
        size_t count = step_by(world, FRAME).waiting_count;
        waiting += i < 150 ? 0 : count;
    }
    assert_true(waiting < 50 * COUNT(balls) / 10);
    assert_true(carom_body_remove(world, floor));
    for (int i = 0; i < 90; i++) {
        step_by(world, FRAME);
    }
    for (size_t i = 0; i < COUNT(balls); i++) {
        assert_true(carom_body_center(world, balls[i]).y > 400);
    }
    end_scene();
}

SCENE(a_stack_falls_as_one_when_its_foot_is_knocked_away) {
    carom_world *world = scene_world();
    carom_world_add(world, box_at(f, -500, 0, 1000, 8), NULL);
    carom_body stack[4];
    for (int i = 0; i < 4; i++) {
        stack[i] = add_body(world, box_at(f, 0, -8 - 8 * i, 8, 8), falling_def(vec(0, 0), 0));
    }
    step_to_rest(world, FRAME, 1);
    assert_true(carom_body_set_velocity(world, stack[0], by(f, 1000, 0)));
    step_often(world, 0.1, 2);
    for (int i = 1; i < 4; i++) {
        assert_vec_near(carom_body_center(world, stack[i]), at(f, 4, 0.5 - 8 * i), 1e-7);
    }
}

TEST(any_number_of_supports_can_go_in_one_frame) {
    for (int every = 1; every <= 10; every += 9) {
        carom_world *world = scene_world();
        carom_body balls[300];
        carom_body ledges[COUNT(balls)];
        for (int i = 0; i < (int)COUNT(balls); i++) {
            ledges[i] = carom_world_add(world, carom_box(20 * i, 4, 8, 8), NULL);
            balls[i] = add_body(world, carom_circle(20 * i + 4, 0, 4), falling_def(vec(0, 0), 0));
        }
        step_to_rest(world, FRAME, 1);
        for (int i = 0; i < (int)COUNT(balls); i += every) {
            assert_true(carom_body_remove(world, ledges[i]));
        }
        step_often(world, 0.1, 1);
        for (int i = 0; i < (int)COUNT(balls); i++) {
            assert_vec_near(carom_body_center(world, balls[i]),
                            vec(20 * i + 4, i % every ? 0 : 4.5), 1e-9);
        }
        end_scene();
    }
}

SCENE(a_still_bullet_that_is_struck_from_above_goes_on_to_fall) {
    carom_world *world = scene_world();
    carom_body arrow =
        add_body(world, box_at(f, 0, 0, 8, 8), (carom_body_def){.acceleration = {0, 900}});
    add_body(world, box_at(f, 0, -8, 8, 8), (carom_body_def){.velocity = {0, 100}});
    step_often(world, 0.1, 2);
    assert_vec_near(carom_body_center(world, arrow), at(f, 4, 8.5), 1e-7);
}

// In these games, bodies that had all but stopped once pressed on each other for ever.
TEST(a_dense_crowd_with_friction_comes_to_rest) {
    const uint64_t seeds[] = {41, 46, 55};
    for (size_t k = 0; k < COUNT(seeds); k++) {
        rng random = {seeds[k] << 32};
        carom_world *world = scene_world();
        add_room(&PLAIN_FRAME, world, 100, 100);
        for (int i = 0; i < 64; i++) {
            carom_body_def def = ball_def(random_vec(&random, -50, 50), 0.3);
            def.friction = 20;
            int row = i / 8;
            carom_vec spot = {6.25 + 12.5 * (i % 8), 6.25 + 12.5 * row};
            double radius = random_number(&random, 5, 6);
            add_body(world,
                     i % 3 ? carom_circle(spot.x, spot.y, radius)
                           : carom_box(spot.x - 5, spot.y - 5, 10, 10),
                     def);
        }
        step_to_rest(world, FRAME, 300);
        end_scene();
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dense_crowd_with_friction_comes_to_rest),
        cmocka_unit_test(a_still_bullet_that_is_struck_from_above_goes_on_to_fall),
        cmocka_unit_test(any_number_of_supports_can_go_in_one_frame),
        cmocka_unit_test(a_deep_heap_falls_asleep_and_wakes_when_its_floor_goes),
        cmocka_unit_test(a_stack_falls_as_one_when_its_foot_is_knocked_away),
        cmocka_unit_test(free_flight_is_the_same_at_any_frame_rate),
        cmocka_unit_test(a_lively_ball_keeps_its_height_and_its_beat_at_any_frame_rate),
        cmocka_unit_test(lively_balls_among_pegs_keep_their_energy),
        cmocka_unit_test(a_ball_settles_flush_and_never_trembles),
        cmocka_unit_test(a_ball_settles_in_a_wedge),
        cmocka_unit_test(sliding_over_seams_does_not_snag),
        cmocka_unit_test(a_slope_speeds_a_ball_up_unless_friction_holds_it),
        cmocka_unit_test(friction_stops_a_ball_at_the_same_place_at_any_frame_rate),
        cmocka_unit_test(a_ball_rolls_off_a_ledge_even_within_one_long_step),
        cmocka_unit_test(a_ball_that_is_buried_too_deep_stays_there),
        cmocka_unit_test(a_pull_pushes_a_ball_ahead_of_it),
        cmocka_unit_test(a_pull_pushes_a_long_row),
        cmocka_unit_test(a_ball_lands_on_a_mask_and_falls_when_that_is_carved_away),
        cmocka_unit_test(an_arrow_lands_once),
        cmocka_unit_test(a_stack_falls_as_one_whichever_way_its_floor_goes),
        cmocka_unit_test(a_heap_of_balls_comes_to_rest_with_none_overlapping),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
