// The watcher that corrects penetration, and parting shapes by weight.
#include "support/allocator.h"
#include "support/frames.h"
#include "support/random.h"

static carom_vec center_of(carom_shape shape) {
    return carom_shape_anchor(shape, CAROM_CENTER);
}

SCENE(an_overlap_is_rewound_to_the_touch) {
    carom_watcher watcher = {0};
    assert_false(
        carom_watch(&watcher, circle_at(f, -10, 0, 5), NULL, circle_at(f, 40, 0, 5), NULL, 0.5)
            .impact.hit);
    carom_watch(&watcher, circle_at(f, 0, 0, 5), NULL, circle_at(f, 30, 0, 5), NULL, 0.5);
    assert_true(watcher.closing);
    assert_near(watcher.distance, 20, 1e-9);
    carom_correction fix =
        carom_watch(&watcher, circle_at(f, 15, 0, 5), NULL, circle_at(f, 20, 0, 5), NULL, 0.5);
    assert_true(fix.impact.hit && !fix.impact.inside);
    assert_near(fix.impact.time, 0.4, 1e-9);
    assert_vec_near(fix.impact.point, at(f, 17, 0), 1e-8);
    assert_vec_near(center_of(fix.a), at(f, 12, 0), 1e-8);
    assert_vec_near(center_of(fix.b), at(f, 22, 0), 1e-8);
    assert_vec_near(fix.a_velocity, by(f, 30, 0), 1e-8);
    assert_vec_near(fix.b_velocity, by(f, -20, 0), 1e-8);
    assert_false(carom_watch(&watcher, circle_at(f, 5, 0, 5), NULL, fix.b, NULL, 0.5).impact.hit);
    assert_false(watcher.closing);
}

SCENE(a_pass_straight_through_is_caught_in_its_own_frame) {
    carom_shape wall = tiles_at(f, 100, -8, 16, "#\n");
    for (int end = 120; end < 400; end += 200) { // nearer than before, and farther
        carom_watcher watcher = {0};
        carom_watch(&watcher, circle_at(f, 0, 0, 1), NULL, wall, NULL, 0);
        carom_correction fix = carom_watch(&watcher, circle_at(f, end, 0, 1), NULL, wall, NULL, 1);
        assert_true(fix.impact.hit);
        assert_vec_near(center_of(fix.a), at(f, 99, 0), 1e-8);
    }
}

SCENE(the_last_motion_gives_the_curve_and_the_spin) {
    carom_watcher watcher = {0};
    carom_shape ceiling = box_at(f, -99, -30, 200, 10);
    carom_motion hop = {.velocity = by(f, 10, -100), .acceleration = {0, 200}};
    carom_watch(&watcher, circle_at(f, 0, 0, 4), &hop, ceiling, NULL, 0);
    carom_correction fix = carom_watch(&watcher, circle_at(f, 20, 0, 4), NULL, ceiling, NULL, 1);
    assert_near(fix.impact.time, 0.2, 1e-9);
    assert_vec_near(center_of(fix.a), at(f, 4, -16), 1e-7);
    assert_vec_near(fix.a_velocity, by(f, 20, -60), 1e-7);

    carom_shape bat = box_at(f, 0, -4, 60, 4);
    carom_shape ball = circle_at(f, -3, 40, 3);
    carom_motion swing = {.spin = 170 * f->mirror, .pivot = at(f, 0, 0), .pivot_set = true};
    carom_watch(&watcher, bat, &swing, ball, NULL, 0);
    fix = carom_watch(&watcher, carom_shape_after(bat, &swing, 1), NULL, ball, NULL, 1);
    assert_near(fix.impact.time, 90.0 / 170, 1e-9);
    assert_vec_near(center_of(fix.a), at(f, 2, 30), 1e-7);
}

SCENE(an_overlap_that_no_motion_explains_is_parted_evenly) {
    carom_watcher watcher = {0};
    carom_shape crate = box_at(f, 20, -50, 50, 100);
    carom_watch(&watcher, circle_at(f, 0, 0, 5), NULL, crate, NULL, 0);
    carom_correction fix = carom_watch(&watcher, circle_at(f, 0, 0, 24), NULL, crate, NULL, 1);
    assert_true(fix.impact.hit && fix.impact.inside);
    assert_vec_exact(center_of(fix.a), at(f, -2, 0));
    assert_vec_exact(center_of(fix.b), at(f, 47, 0));
    carom_shape ledge = tiles_at(f, 0, 0, 16, "=\n");
    assert_false(carom_watch(&watcher, circle_at(f, 8, 2, 5), NULL, ledge, NULL, 0).impact.hit);
}

TEST(a_game_that_takes_its_corrections_never_ends_in_or_past_a_wall) {
    rng random = {1};
    carom_shape room = tiles_at(&PLAIN_FRAME, 0, 0, 16, "######\n#....#\n#../.#\n#.._.#\n######\n");
    carom_shape ball = carom_circle(24, 24, 3);
    carom_watcher watcher = {0};
    carom_motion fall = {.acceleration = {0, 900}};
    carom_watch(&watcher, ball, &fall, room, NULL, 0);
    for (int look = 0; look < 1000; look++) {
        ball = carom_shape_moved(ball, random_vec(&random, -60, 60));
        ball = carom_watch(&watcher, ball, &fall, room, NULL, 1.0 / 30).a;
        assert_false(carom_overlaps(ball, room));
        assert_true(crm_bounds_hold(carom_shape_bounds(room), carom_shape_bounds(ball)));
    }
    end_scene();
}

TEST(a_ball_that_bounces_its_rewound_velocity_keeps_its_energy) {
    const double tick = 1.0 / 30, gravity = 900;
    carom_shape ball = carom_circle(0, 0, 3), ground = carom_box(-50, 100, 100, 16);
    carom_motion fall = {.acceleration = {0, gravity}};
    carom_watcher watcher = {0};
    int bounces = 0;
    for (int look = 0; look < 600; look++) {
        carom_watch(&watcher, ball, &fall, ground, NULL, 0);
        ball = carom_shape_after(ball, &fall, tick);
        fall.velocity.y += gravity * tick;
        carom_correction fix = carom_watch(&watcher, ball, &fall, ground, NULL, tick);
        if (fix.impact.hit) {
            ball = fix.a;
            fall.velocity.y = -fix.a_velocity.y;
            assert_near(fix.a_velocity.y, sqrt(2 * gravity * 97), 1e-6);
            bounces++;
        }
    }
    assert_true(bounces >= 20);
}

SCENE(the_lighter_shape_goes_farther) {
    carom_shape hero = box_at(f, 0, 0, 20, 40);
    carom_shape boulder = box_at(f, 12, 0, 40, 40);
    carom_separation apart = carom_separate(hero, 1, boulder, 3);
    assert_vec_exact(apart.a_move, by(f, -6, 0));
    assert_vec_exact(apart.b_move, by(f, 2, 0));
    assert_vec_exact(apart.point, at(f, 14, 20));
    assert_vec_exact(carom_separate(hero, 0, boulder, 1).b_move, vec(0, 0));
    assert_vec_exact(carom_separate(hero, 0, boulder, 0).b_move, by(f, 4, 0));
    assert_false(carom_separate(hero, 1, box_at(f, 20, 0, 9, 9), 1).hit);
    carom_shape ground = tiles_at(f, -32, 30, 16, "######\n######\n");
    assert_vec_exact(carom_separate(hero, 0, ground, 1).a_move, vec(0, -10));
}

TEST(bad_input_leaves_the_watcher_as_it_was) {
    carom_shape ball = carom_circle(0, 0, 1);
    carom_watcher watcher = {0};
    carom_watch(&watcher, ball, NULL, carom_circle(9, 0, 1), NULL, 0);
    assert_int_equal(carom_watch(&watcher, ball, NULL, ball, NULL, NAN).impact.status,
                     CAROM_ERROR_ARGUMENT);
    assert_error(CAROM_ERROR_ARGUMENT, "elapsed is NaN");
    carom_watch(&watcher, ball, &(carom_motion){.velocity.y = INFINITY}, ball, NULL, 1);
    assert_error(CAROM_ERROR_ARGUMENT, "a_motion.velocity.y");
    carom_watch(NULL, ball, NULL, ball, NULL, 1);
    assert_error(CAROM_ERROR_ARGUMENT, "watcher is NULL");
    assert_exact(watcher.distance, 7);
    assert_int_equal(carom_separate(ball, -1, ball, 1).status, CAROM_ERROR_ARGUMENT);
    assert_error(CAROM_ERROR_ARGUMENT, "a_weight is -1");
}

// Only the way out of a large mass needs memory.
TEST(every_allocation_may_fail) {
    carom_shape pegs[400];
    for (int i = 0; i < 400; i++) {
        pegs[i] = carom_circle(i % 20, floor(i / 20.0), 0.6);
    }
    test_heap heap = {0};
    carom_shape mass =
        carom_compound_new(pegs, 400, &(carom_compound_def){.allocator = test_allocator(&heap)});
    size_t held = heap.bytes;
    carom_motion fall = {.acceleration = {0, 9}};
    for (size_t fail_at = 1, asked = 1; fail_at <= asked + 1; fail_at++) {
        heap = (test_heap){.bytes = held, .fail_at = fail_at};
        carom_shape ball = carom_circle(9, 6, 1);
        carom_impact impact = carom_time_of_impact(ball, &fall, mass, NULL, 1);
        if (!impact.status) {
            impact = carom_watch(&(carom_watcher){0}, ball, NULL, mass, NULL, 0).impact;
        }
        asked = heap.allocations;
        assert_true(asked > 0);
        assert_int_equal(impact.status, asked < fail_at ? CAROM_OK : CAROM_ERROR_MEMORY);
        assert_int_equal(heap.bytes, held);
    }
    carom_shape_release(mass);
}

TEST(a_correction_beyond_the_range_is_refused) {
    carom_watcher watcher = {0};
    carom_shape ball = carom_circle(CAROM_MAX_NUMBER, 0, 8);
    carom_correction fix =
        carom_watch(&watcher, ball, NULL, carom_shape_moved(ball, vec(-2, 0)), NULL, 0);
    assert_int_equal(fix.impact.status, CAROM_ERROR_ARGUMENT);
    assert_error(CAROM_ERROR_ARGUMENT, "the corrected a.x");
    assert_false(watcher.started);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_overlap_is_rewound_to_the_touch),
        cmocka_unit_test(a_pass_straight_through_is_caught_in_its_own_frame),
        cmocka_unit_test(the_last_motion_gives_the_curve_and_the_spin),
        cmocka_unit_test(an_overlap_that_no_motion_explains_is_parted_evenly),
        cmocka_unit_test(a_game_that_takes_its_corrections_never_ends_in_or_past_a_wall),
        cmocka_unit_test(a_ball_that_bounces_its_rewound_velocity_keeps_its_energy),
        cmocka_unit_test(the_lighter_shape_goes_farther),
        cmocka_unit_test(bad_input_leaves_the_watcher_as_it_was),
        cmocka_unit_test(every_allocation_may_fail),
        cmocka_unit_test(a_correction_beyond_the_range_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
