#include "support/frames.h"

TEST(a_pacer_carries_fractions_over_and_has_no_top_speed) {
    carom_pacer pacer = {.speed = {10, -100000}};
    carom_cell total = {0, 0};
    for (int i = 0; i < 60; i++) {
        double seconds = 1.0 / 60;
        for (carom_cell step; step = carom_pacer_advance(&pacer, &seconds), step.x || step.y;) {
            assert_int_equal(step.x - step.y, 1);
            total = (carom_cell){total.x + step.x, total.y + step.y};
        }
    }
    assert_true(total.x == 10 && total.y == -100000);
    carom_pacer_advance(&pacer, &(double){-1});
    assert_error(CAROM_ERROR_ARGUMENT, "seconds");
}

SCENE(points_meet) {
    carom_world *world = scene_world();
    carom_body points[2];
    add_in_frame(f, world, (carom_shape[]){circle_at(f, 0, 0, 0), circle_at(f, 30, 0, 0)}, 2, NULL,
                 points);
    carom_body_set_pace(world, points[0], by(f, 1, 0));
    carom_body_set_pace(world, points[1], by(f, -10, 0));
    carom_pace pace = carom_world_pace(world, 9);
    assert_int_equal(pace.hit_count, 2);
    assert_true(pace.hits[1].body == points[0] && pace.hits[1].hit.body == points[1]);
    assert_exact(pace.hits[1].hit.time, pace.hits[0].hit.time);
    assert_vec_exact(pace.hits[1].hit.normal, by(f, -1, 0));
    assert_vec_exact(carom_body_center(world, points[0]), at(f, 2, 0));
    assert_vec_exact(carom_body_center(world, points[1]), at(f, 2, 0));
    assert_true(pace.hits[0].body == points[1] && pace.hits[0].hit.body == points[0]);
    assert_near(pace.hits[0].hit.time, 2.8, 1e-9);
    assert_vec_exact(pace.hits[0].hit.point, at(f, 2, 0));
}

SCENE(points_do_not_pass_each_other_at_any_frame_rate_or_offset) {
    for (int i = 0; i < 6; i++) {
        int frames = (int[]){1, 7, 300}[i / 2];
        double offset = i % 2 ? 0.5 : 0;
        carom_world *world = scene_world();
        carom_body points[2];
        add_in_frame(f, world,
                     (carom_shape[]){circle_at(f, 0, 0, 0), circle_at(f, 30 + offset, 0, 0)}, 2,
                     NULL, points);
        carom_body_set_pace(world, points[0], by(f, 1, 0));
        carom_body_set_pace(world, points[1], by(f, -10, 0));
        size_t hits = 0;
        for (int n = 0; n < frames; n++) {
            hits += carom_world_pace(world, 5.0 / frames).hit_count;
        }
        assert_int_equal(hits, 2);
        assert_vec_exact(carom_body_center(world, points[0]), at(f, 2, 0));
        assert_vec_exact(carom_body_center(world, points[1]), at(f, 2 + offset, 0));
    }
}

SCENE(a_wall_stops_one_axis_at_any_frame_rate) {
    for (int frames = 1; frames <= 240; frames *= 15) {
        carom_world *world = carom_world_new(NULL);
        carom_world_add(world, box_at(f, 100, -500, 1, 1000), NULL);
        carom_world_add(world, box_at(f, 50, -500, 0, 1000), &(carom_body_def){.sensor = true});
        carom_body box = carom_world_add(world, box_at(f, 0, 0, 8, 8), NULL);
        carom_body_set_pace(world, box, by(f, 5000, 30));
        size_t hits = 0;
        for (int i = 0; i < frames; i++) {
            hits += carom_world_pace(world, 1.0 / frames).hit_count;
        }
        assert_int_equal(hits, 1);
        assert_vec_exact(carom_body_center(world, box), at(f, 96, 34));
        assert_vec_exact(carom_body_pace(world, box), by(f, 0, 30));
        assert_int_equal(carom_world_sensor_events(world).count, 2);
        assert_int_equal(carom_world_pace(world, 1e7).status, CAROM_ERROR_LIMIT);
        assert_vec_exact(carom_body_center(world, box), at(f, 96, 34));
        carom_world_free(world);
    }
}

TEST(a_clock_evens_frames_scales_and_gives_up_on_a_stall) {
    carom_clock clock = {0};
    uint32_t count = 0;
    for (int i = 0; i < 1440; i++) {
        count += carom_clock_advance(&clock, 1.0 / 144).count;
    }
    assert_int_equal(count, 600);
    carom_ticks ticks = carom_clock_advance(&clock, 1);
    assert_int_equal(ticks.count, 8);
    assert_near(ticks.dropped, 52.0 / 60, 1e-9);
    clock = (carom_clock){.tick = 0.25, .scale = {0.5, true}};
    ticks = carom_clock_advance(&clock, 0.75);
    assert_true(ticks.count == 1 && ticks.blend == 0.5 && ticks.seconds == 0.25);
    clock.scale.value = 0;
    assert_int_equal(carom_clock_advance(&clock, 9).count, 0);
    carom_clock_advance(&clock, -1);
    assert_error(CAROM_ERROR_ARGUMENT, "seconds");
}

TEST(a_trail_keeps_the_last_points_and_hits) {
    carom_world *world = carom_world_new(NULL);
    carom_body floor = carom_world_add(world, carom_box(0, 10, 400, 10), NULL);
    carom_body ball = carom_world_add(world, carom_circle(0, 8, 2), NULL);
    carom_body_keep_trail(world, ball, true);
    for (int i = 0; i < 50; i++) {
        carom_body_move(world, ball, vec(1, 1));
    }
    carom_trail trail = carom_body_trail(world, ball);
    assert_true(trail.point_count == CAROM_MAX_TRAIL_POINTS &&
                trail.hit_count == CAROM_MAX_TRAIL_HITS);
    assert_vec_exact(trail.points[0], vec(51 - CAROM_MAX_TRAIL_POINTS, 8));
    assert_int_equal(trail.hits[0].body, floor);
    carom_body_set_velocity(world, ball, vec(0, 60));
    carom_body_set_center(world, ball, vec(200, 0));
    carom_world_step(world, 1);
    trail = carom_body_trail(world, ball);
    assert_vec_exact(trail.points[CAROM_MAX_TRAIL_POINTS - 1], vec(200, 8));
    assert_vec_near(trail.hits[CAROM_MAX_TRAIL_HITS - 1].point, vec(200, 10), 1e-9);
    carom_body_remove(world, ball);
    ball = carom_world_add(world, carom_circle(0, 0, 2), NULL);
    assert_int_equal(carom_body_trail(world, ball).point_count, 0);
    carom_world_free(world);
}

TEST(of_two_bodies_due_at_once_the_first_added_takes_the_pixel) {
    carom_world *world = carom_world_new(NULL);
    carom_body first = carom_world_add(world, carom_box(0, 0, 4, 4), NULL);
    carom_body second = carom_world_add(world, carom_box(5, 0, 4, 4), NULL);
    carom_body_set_pace(world, second, vec(-1, 0));
    carom_body_set_pace(world, first, vec(1, 0));
    carom_world_pace(world, 1);
    assert_vec_exact(carom_body_center(world, first), vec(3, 2));
    assert_vec_exact(carom_body_center(world, second), vec(7, 2));
    carom_world_free(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pacer_carries_fractions_over_and_has_no_top_speed),
        cmocka_unit_test(points_meet),
        cmocka_unit_test(a_wall_stops_one_axis_at_any_frame_rate),
        cmocka_unit_test(a_clock_evens_frames_scales_and_gives_up_on_a_stall),
        cmocka_unit_test(a_trail_keeps_the_last_points_and_hits),
        cmocka_unit_test(of_two_bodies_due_at_once_the_first_added_takes_the_pixel),
        cmocka_unit_test(points_do_not_pass_each_other_at_any_frame_rate_or_offset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
