// The time of impact on scenes whose answers can be worked out by hand.
#include "support/allocator.h"
#include "support/frames.h"

#define PI 3.141592653589793

static carom_impact impact_of(carom_shape a, carom_motion motion, carom_shape b, double duration) {
    carom_impact impact = carom_time_of_impact(a, &motion, b, NULL, duration);
    assert_int_equal(impact.status, CAROM_OK);
    assert_false(impact.undecided);
    return impact;
}

static void assert_clear(carom_shape a, carom_motion motion, carom_shape b, double duration) {
    carom_impact impact = impact_of(a, motion, b, duration);
    assert_false(impact.hit);
    assert_exact(impact.time, duration);
}

static void assert_hit(carom_impact impact, double time, carom_vec normal) {
    assert_true(impact.hit);
    assert_false(impact.inside);
    assert_near(impact.time, time, 1e-8);
    assert_vec_near(impact.normal, normal, 1e-6);
}

static carom_motion thrown(const frame *f, double x, double y, double push_x, double push_y) {
    return (carom_motion){.velocity = by(f, x, y), .acceleration = by(f, push_x, push_y)};
}

static carom_motion swung(const frame *f, double spin, double x, double y) {
    return (carom_motion){.spin = spin * f->mirror, .pivot = at(f, x, y), .pivot_set = true};
}

// A path that is the same as a motion, and counts how often it is asked.
typedef struct counted_path {
    carom_motion motion;
    int calls;
} counted_path;

static carom_pose follow_motion(double seconds, void *user) {
    counted_path *path = user;
    path->calls++;
    carom_motion m = path->motion;
    return (carom_pose){{(m.velocity.x + m.acceleration.x * seconds / 2) * seconds,
                         (m.velocity.y + m.acceleration.y * seconds / 2) * seconds},
                        m.spin * seconds};
}

static carom_motion along(counted_path *path, double max_speed) {
    return (carom_motion){.path = {follow_motion, path, 0, max_speed, fabs(path->motion.spin)}};
}

SCENE(straight_motion_is_a_sweep_in_seconds) {
    carom_motion toward = thrown(f, -15, 0, 0, 9);
    carom_motion onward = thrown(f, 1.5, 0, 0, 9);
    carom_impact impact = carom_time_of_impact(circle_at(f, 0, 0, 0.5), &onward,
                                               circle_at(f, 30, 0, 0.5), &toward, 2);
    double time = 2 * 29.0 / 33;
    assert_hit(impact, time, by(f, -1, 0));
    assert_vec_near(impact.point, at(f, 0.5 + 1.5 * time, 4.5 * time * time), 1e-6);
}

SCENE(a_lob_from_the_ground_comes_back_down) {
    carom_shape grounds[] = {box_at(f, 0, 100, 400, 16), segment_at(f, 0, 100, 400, 100),
                             tiles_at(f, 0, 100, 16, "####################\n"),
                             tiles_at(f, 0, 100, 16, "====================\n")};
    carom_shape shapes[] = {circle_at(f, 10, 96, 4), box_at(f, 10, 92, 8, 8)};
    for (size_t i = 0; i < COUNT(grounds) * COUNT(shapes); i++) {
        counted_path path = {thrown(f, 200, -300, 0, 900), 0};
        assert_hit(impact_of(shapes[i % 2], path.motion, grounds[i / 2], 1), 2.0 / 3, vec(0, -1));
        assert_hit(impact_of(shapes[i % 2], along(&path, 700), grounds[i / 2], 1), 2.0 / 3,
                   vec(0, -1));
        assert_clear(shapes[i % 2], path.motion, grounds[i / 2], 0.666);
    }
}

SCENE(a_ceiling_is_hit_between_two_clear_ends) {
    carom_shape ball = circle_at(f, 0, 100, 4);
    carom_motion jump = thrown(f, 0, -300, 0, 900); // tops out at y = 46, after 1/3 s
    assert_near(impact_of(ball, jump, box_at(f, -50, 0, 100, 46.001), 2.0 / 3).time,
                1.0 / 3 - sqrt(0.001 / 450), 1e-7);
    assert_clear(ball, jump, box_at(f, -50, 0, 100, 46), 2.0 / 3);
}

SCENE(arriving_exactly_is_a_hit) {
    assert_hit(
        impact_of(box_at(f, 0, 0, 8, 8), thrown(f, 0, 0, 0, 200), box_at(f, 0, 108, 9, 9), 1), 1,
        vec(0, -1));
}

SCENE(pressing_on_a_touched_surface_hits_at_once) {
    carom_shape floor = tiles_at(f, 0, 100, 16, "####\n####\n");
    assert_hit(impact_of(box_at(f, 8, 84, 16, 16), thrown(f, 50, 0, 0, 900), floor, 1), 0,
               vec(0, -1));
    assert_hit(impact_of(circle_at(f, 16, 92, 8), thrown(f, 0, 0, 0, 1), floor, 1), 0, vec(0, -1));
    carom_impact inside = impact_of(box_at(f, 20, 104, 8, 8), thrown(f, 0, 0, 0, 9), floor, 1);
    assert_true(inside.hit && inside.inside);
    assert_exact(inside.time, 0);
    assert_vec_exact(inside.normal, vec(0, -1));
}

SCENE(sliding_over_seams_is_no_hit) {
    carom_shape floor = tiles_at(f, 0, 76, 16, "...................#\n___________________#\n");
    carom_shape shapes[] = {box_at(f, 0, 84, 16, 16), circle_at(f, 8, 92, 8),
                            circle_at(f, 16, 100, 0), box_at(f, 0, 84 + 0.9 * CAROM_SLOP, 16, 16)};
    for (size_t i = 0; i < COUNT(shapes); i++) {
        counted_path path = {thrown(f, 0, 0, 576, 0), 0};
        path.motion.spin = i == 1 ? 720 : 0;
        assert_clear(shapes[i], path.motion, floor, 0.9);
        assert_hit(impact_of(shapes[i], path.motion, floor, 1.2), 1, by(f, -1, 0));
        assert_hit(impact_of(shapes[i], along(&path, 1000), floor, 1.2), 1, by(f, -1, 0));
    }
}

SCENE(sliding_down_a_slope_is_no_hit) {
    carom_shape ramp = tiles_at(f, 0, 0, 16, ".../\n../#\n./##\n/###\n");
    counted_path path = {thrown(f, -5, 5, -70, 70), 0};
    carom_shape shapes[] = {box_at(f, 52, -4, 8, 8), circle_at(f, 60, 4, 0),
                            circle_at(f, 57, 1, sqrt(18))};
    for (size_t i = 0; i < COUNT(shapes); i++) {
        assert_clear(shapes[i], path.motion, ramp, 1);
        assert_clear(shapes[i], along(&path, 200), ramp, 1);
    }
}

SCENE(leaving_gently_is_no_hit) {
    counted_path path = {thrown(f, 100, 0, 0, -0.5), 0};
    assert_clear(box_at(f, 0, 84, 16, 16), path.motion, box_at(f, 0, 100, 400, 16), 1);
    assert_clear(box_at(f, 0, 84, 16, 16), along(&path, 300), box_at(f, 0, 100, 400, 16), 1);
}

SCENE(turning_while_touching_is_no_hit) {
    carom_shape floor = box_at(f, 0, 100, 400, 16);
    carom_shape crate = box_at(f, 84, 84, 16, 16);
    assert_clear(crate, swung(f, 90, 100, 100), floor, 0.99);
    assert_hit(impact_of(crate, swung(f, 90, 100, 100), floor, 3), 1, vec(0, -1));
    assert_hit(impact_of(crate, swung(f, -90, 100, 100), floor, 3), 0, vec(0, -1));
    assert_clear(circle_at(f, 30, 0, 10), swung(f, 720, 0, 0), circle_at(f, 0, 0, 20), 5);
    carom_motion wheel = swung(f, 720, 200, 108);
    carom_impact riding = carom_time_of_impact(crate, &wheel, floor, &wheel, 5);
    assert_false(riding.hit || riding.undecided);
}

SCENE(a_blade_hits_what_its_two_ends_miss) {
    carom_shape blade = segment_at(f, 0, 0, 100, 0);
    carom_impact blow = impact_of(blade, swung(f, 360, 0, 0), circle_at(f, 0, 60, 30), 1);
    assert_hit(blow, 60.0 / 360, by(f, sqrt(0.75), -0.5));
    assert_vec_near(blow.point, at(f, 30 * sqrt(0.75), 45), 1e-6);
    assert_hit(impact_of(blade, swung(f, 360, 0, 0), circle_at(f, 0, 60, 0), 1), 0.25, by(f, 1, 0));
    carom_motion swing = swung(f, 360, 0, 0);
    assert_hit(carom_time_of_impact(circle_at(f, 0, 60, 0), NULL, blade, &swing, 1), 0.25,
               by(f, -1, 0));
    assert_clear(blade, swung(f, 36000, 0, 0), circle_at(f, 0, 101, 1), 1);
}

SCENE(a_grid_spins_as_a_rigid_shape) {
    carom_shape arm = tiles_at(f, 0, -8, 8, "########\n");
    carom_motion swing = swung(f, 90, 0, 0);
    carom_impact blow = carom_time_of_impact(circle_at(f, 0, 44, 0), NULL, arm, &swing, 2);
    assert_hit(blow, 1, by(f, -1, 0));
    assert_int_equal(blow.cell.x, f->mirror > 0 ? 5 : 2);
    assert_hit(impact_of(arm, swing, box_at(f, -10, 30, 10, 10), 2), 1, by(f, 1, 0));
    assert_vec_near(carom_shape_anchor(carom_shape_after(arm, &swing, 1), CAROM_CENTER),
                    at(f, 4, 32), 1e-8);
}

SCENE(nothing_thin_slips_along_a_seam) {
    carom_shape floor = tiles_at(f, 0, 92, 16, "____\n");
    carom_motion fall = thrown(f, 0, 0, 0, 200);
    assert_hit(impact_of(circle_at(f, 16, 0, 0), fall, floor, 2), 1, vec(0, -1));
    assert_hit(impact_of(segment_at(f, 16, -9, 16, 0), fall, floor, 2), 1, vec(0, -1));
    assert_hit(impact_of(circle_at(f, 16, 100, 0), thrown(f, 0, -100, 0, 200), floor, 2), 1,
               vec(0, -1));
    assert_hit(impact_of(floor, thrown(f, 0, 0, 0, -200), circle_at(f, 16, 0, 0), 2), 1, vec(0, 1));
    assert_clear(circle_at(f, 0, 0, 0), fall, floor, 2);
    carom_shape step = tiles_at(f, 0, 92, 16, "_#\n");
    assert_hit(impact_of(circle_at(f, 16, 100, 0), thrown(f, 0, 16, 64, 0), step, 1), 0,
               vec(0, -1));

    carom_shape chain =
        carom_chain_new((carom_vec[]){at(f, 0, 100), at(f, 30, 100), at(f, 60, 100)}, 3, NULL);
    assert_hit(impact_of(circle_at(f, 0, 0, 0), thrown(f, 30, 0, 0, 200), chain, 2), 1, vec(0, -1));
    carom_shape_release(chain);
}

SCENE(a_ledge_is_passed_going_up_and_landed_on) {
    carom_shape ledge = tiles_at(f, 0, 100, 16, "====\n");
    assert_hit(impact_of(box_at(f, 10, 122, 8, 8), thrown(f, 5, -80, 0, 100), ledge, 3), 1,
               vec(0, -1));
    assert_hit(impact_of(circle_at(f, 11, 130, 0), thrown(f, 5, -80, 0, 100), ledge, 3), 1,
               vec(0, -1));
    assert_clear(box_at(f, 10, 122, 8, 8), thrown(f, 5, -76, 0, 100), ledge, 3);
    assert_clear(box_at(f, 10, 96, 8, 8), thrown(f, 0, 0, 10, 0), ledge, 3);
}

TEST(a_hit_names_the_part) {
    carom_shape pieces[] = {carom_box(0, 100, 50, 9), carom_box(50, 100, 50, 9)};
    carom_shape both = carom_compound_new(pieces, 2, NULL);
    assert_int_equal(
        impact_of(carom_circle(0, 0, 2), thrown(&PLAIN_FRAME, 60, 0, 0, 200), both, 2).part, 1);
    carom_shape_release(both);
}

TEST(a_far_pair_is_dismissed_at_once) {
    counted_path path = {{.velocity = {10, 0}, .spin = 900}, 0};
    assert_clear(carom_box(0, 0, 9, 9), along(&path, 50), carom_box(500, 0, 9, 9), 1);
    assert_int_equal(path.calls, 1);
}

static carom_pose circling(double seconds, void *user) {
    (void)user;
    assert_true(seconds >= 10 && seconds <= 11);
    carom_vec way = carom_direction(360 * seconds);
    return (carom_pose){{7 + 50 * way.x, 50 * way.y}, 0};
}

TEST(a_path_counts_from_its_start) {
    carom_motion orbit = {.path = {.at = circling, .start = 10, .max_speed = 100 * PI}};
    assert_hit(impact_of(carom_circle(50, 0, 5), orbit, carom_box(-90, -14, 60, 9), 1), 0.5,
               vec(0, 1));
}

TEST(running_out_of_iterations_gives_a_safe_time) {
    counted_path path = {{.velocity = {100, 0}}, 0};
    carom_motion hover = along(&path, 1000);
    carom_impact impact =
        carom_time_of_impact(carom_box(0, -0.001, 9, 9), &hover, carom_box(0, 9, 999, 9), NULL, 1);
    assert_true(impact.undecided);
    assert_false(impact.hit);
    assert_true(impact.time > 0 && impact.time < 1);
    assert_clear(carom_box(0, -0.001, 9, 9), along(&path, 100), carom_box(0, 9, 999, 9), 1);
}

// Slides at 10 units a second, and jumps 3 units for 1/5000 s at the time that `user` points to.
static carom_pose twitching(double seconds, void *user) {
    double jump = fmax(3 - 30000 * fabs(seconds - *(double *)user), 0);
    return (carom_pose){{10 * seconds, -jump}, 0};
}

TEST(bad_input_is_refused) {
    carom_shape ball = carom_circle(0, 0, 1);
    carom_shape wall = carom_box(5, 0, 1, 1);
    assert_int_equal(carom_time_of_impact(ball, NULL, wall, NULL, -1).status, CAROM_ERROR_ARGUMENT);
    assert_error(CAROM_ERROR_ARGUMENT, "duration is -1");
    assert_false(carom_time_of_impact(ball, NULL, (carom_shape){0}, NULL, 1).hit);
    assert_error(CAROM_ERROR_ARGUMENT, "b is no shape");
    assert_false(carom_time_of_impact(ball, NULL, wall, &(carom_motion){.spin = NAN}, 1).hit);
    assert_error(CAROM_ERROR_ARGUMENT, "b_motion.spin is NaN");
    assert_int_equal(carom_shape_after(ball, &(carom_motion){.velocity = {1e7, 0}}, 9).kind, 0);
    assert_error(CAROM_ERROR_ARGUMENT, "motion's travel in that time is 90000000");

    counted_path path = {{.velocity = {100, 0}}, 0};
    carom_motion motion = along(&path, 99);
    assert_int_equal(carom_time_of_impact(ball, &motion, wall, NULL, 1).status,
                     CAROM_ERROR_ARGUMENT);
    assert_error(CAROM_ERROR_ARGUMENT, "a_motion.path outruns its max_speed");
    path.motion = (carom_motion){.spin = 5};
    assert_int_equal(carom_time_of_impact(wall, &motion, ball, NULL, 1).status,
                     CAROM_ERROR_ARGUMENT);
    assert_error(CAROM_ERROR_ARGUMENT, "a_motion.path outruns its max_spin");
    path.motion.velocity.x = NAN;
    assert_int_equal(carom_time_of_impact(ball, &motion, wall, NULL, 1).status,
                     CAROM_ERROR_ARGUMENT);
    assert_error(CAROM_ERROR_ARGUMENT, "a_motion.path gives");
}

SCENE(the_briefest_hop_out_of_a_ledge_lands_on_it) {
    carom_shape ledge = tiles_at(f, 0, 100, 16, "=\n");
    for (int i = 0; i < 40; i++) {
        double height = 1e-4 * (1 + i); // above the ledge, at the top of the jump
        carom_motion jump = thrown(f, 0, -sqrt(200 * (30 + height)), 0, 100);
        assert_near(impact_of(box_at(f, 4, 122, 8, 8), jump, ledge, 100 + i).time,
                    sqrt((30 + height) / 50) + sqrt(height / 50), 1e-6);
    }
}

TEST(a_sliding_path_is_trusted_only_with_what_it_touches) {
    carom_shape room[] = {carom_box(0, 100, 99, 9), carom_box(0, 81, 99, 9)};
    carom_shape both = carom_compound_new(room, 2, NULL);
    for (int i = 0; i < 10; i++) {
        double when = 0.1 + 0.0371 * i;
        carom_motion slide = {.path = {twitching, &when, 0, 30001, 0}};
        assert_hit(impact_of(carom_box(0, 92, 8, 8), slide, both, 0.5), when - 1.0 / 30000,
                   vec(0, 1));
    }
    carom_shape_release(both);
}

TEST(no_shortage_of_memory_is_hidden) {
    test_heap heap = {0};
    carom_shape rays[60];
    for (size_t i = 0; i < COUNT(rays); i++) {
        rays[i] = carom_segment(vec(0, 0), carom_direction(20 + 2 * (double)i));
    }
    carom_shape fan = carom_compound_new(rays, COUNT(rays),
                                         &(carom_compound_def){.allocator = test_allocator(&heap)});
    carom_motion fall = {.acceleration = {0, 2}};
    int refusals = 0;
    for (size_t n = 0; n < 80; n++) {
        heap.fail_at = heap.allocations + 1 + n / 4;
        carom_shape point = carom_point(0, n & 1 ? -1 : 0);
        carom_impact impact = n & 2 ? carom_time_of_impact(point, &fall, fan, NULL, 2)
                                    : carom_time_of_impact(fan, NULL, point, &fall, 2);
        bool failed = heap.allocations >= heap.fail_at;
        assert_int_equal(impact.status, failed ? CAROM_ERROR_MEMORY : CAROM_OK);
        assert_int_equal(impact.hit, !failed);
        refusals += failed;
    }
    assert_true(refusals > 0);
    carom_shape_release(fan);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(straight_motion_is_a_sweep_in_seconds),
        cmocka_unit_test(a_lob_from_the_ground_comes_back_down),
        cmocka_unit_test(a_ceiling_is_hit_between_two_clear_ends),
        cmocka_unit_test(arriving_exactly_is_a_hit),
        cmocka_unit_test(pressing_on_a_touched_surface_hits_at_once),
        cmocka_unit_test(sliding_over_seams_is_no_hit),
        cmocka_unit_test(sliding_down_a_slope_is_no_hit),
        cmocka_unit_test(leaving_gently_is_no_hit),
        cmocka_unit_test(turning_while_touching_is_no_hit),
        cmocka_unit_test(a_blade_hits_what_its_two_ends_miss),
        cmocka_unit_test(a_grid_spins_as_a_rigid_shape),
        cmocka_unit_test(nothing_thin_slips_along_a_seam),
        cmocka_unit_test(a_ledge_is_passed_going_up_and_landed_on),
        cmocka_unit_test(a_hit_names_the_part),
        cmocka_unit_test(a_far_pair_is_dismissed_at_once),
        cmocka_unit_test(a_path_counts_from_its_start),
        cmocka_unit_test(running_out_of_iterations_gives_a_safe_time),
        cmocka_unit_test(bad_input_is_refused),
        cmocka_unit_test(the_briefest_hop_out_of_a_ledge_lands_on_it),
        cmocka_unit_test(a_sliding_path_is_trusted_only_with_what_it_touches),
        cmocka_unit_test(no_shortage_of_memory_is_hidden),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
