// The calls round a step: options, velocities, other kinds of motion, bad input and lack of memory.
#include "motion/balls.h"
#include "support/allocator.h"
#include "support/random.h"

TEST(options_come_back_as_they_were_set) {
    carom_world *world = scene_world();
    carom_body body = carom_world_add(world, carom_circle(0, 0, 1), NULL);
    carom_body_def def = carom_body_get_def(world, body);
    assert_true(def.on_hit == CAROM_STOP && def.mass == 1 && def.restitution.value == 1);
    carom_body_set_def(world, body, &(carom_body_def){.restitution = CAROM_SET(0)});
    carom_body_set_velocity(world, body, vec(1, 2));
    carom_body_set_acceleration(world, body, vec(3, 4));
    def = carom_body_get_def(world, body);
    assert_exact(def.restitution.value, 0);
    def.mass = 5;
    def.friction = 6;
    def.on_hit = CAROM_BOUNCE;
    assert_true(carom_body_set_def(world, body, &def));
    def = carom_body_get_def(world, body);
    assert_true(def.on_hit == CAROM_BOUNCE && def.mass == 5 && def.friction == 6);
    assert_vec_exact(def.velocity, vec(1, 2));
    assert_vec_exact(carom_body_acceleration(world, body), vec(3, 4));
    assert_true(carom_body_set_def(world, body, NULL));
    assert_true(carom_world_is_at_rest(world));
    assert_exact(carom_body_get_def(world, body).restitution.value, 1);
    end_scene();
}

TEST(velocities_stay_with_their_bodies_as_others_sleep_and_go) {
    rng random = {1};
    carom_world *world = scene_world();
    carom_body bodies[32] = {0};
    carom_vec expected[32] = {{0, 0}};
    carom_vec read[32];
    for (int round = 0; round < 200; round++) {
        for (int i = 0; i < 32; i++) {
            int change = bodies[i] ? random_int(&random, 0, 9) : 0;
            if (change == 0) {
                carom_body_remove(world, bodies[i]);
                bodies[i] = carom_world_add(world, carom_circle(0, 10 * i, 1), NULL);
            }
            expected[i].x = change < 3 ? change * (change - 1) * (i + 1) : expected[i].x;
        }
        assert_true(carom_bodies_set_velocities(world, bodies, 32, expected));
        carom_vec before[32];
        carom_bodies_anchors(world, bodies, 32, CAROM_CENTER, before);
        step_often(world, 1, 1);
        assert_true(carom_bodies_velocities(world, bodies, 32, read));
        for (int i = 0; i < 32; i++) {
            assert_vec_exact(read[i], expected[i]);
            assert_vec_exact(carom_body_center(world, bodies[i]), crm_add(before[i], expected[i]));
        }
    }
    assert_true(carom_bodies_set_accelerations(world, bodies, 32, expected));
    assert_true(carom_bodies_accelerations(world, bodies, 32, read));
    assert_memory_equal(read, expected, sizeof read);
    end_scene();
}

TEST(bad_input_is_refused_and_changes_nothing) {
    const struct {
        carom_body_def def;
        const char *text;
    } bad[] = {
        {{.mass = -1}, "def.mass is -1"},
        {{.mass = 1e-300}, "def.mass is 1e-300"},
        {{.friction = -2}, "def.friction is -2"},
        {{.restitution = CAROM_SET(1.5)}, "def.restitution is 1.5"},
        {{.restitution = CAROM_SET(NAN)}, "def.restitution"},
        {{.velocity = {INFINITY, 0}}, "def.velocity.x"},
        {{.acceleration = {0, NAN}}, "def.acceleration.y"},
        {{.on_hit = (carom_on_hit)7}, "def.on_hit is 7"},
    };
    carom_world *world = scene_world();
    carom_body ball = add_body(world, carom_circle(0, 0, 1), ball_def(vec(1, 0), 1));
    for (size_t i = 0; i < COUNT(bad); i++) {
        assert_false(carom_world_add(world, carom_point(0, 0), &bad[i].def));
        assert_error(CAROM_ERROR_ARGUMENT, bad[i].text);
        assert_false(carom_body_set_def(world, ball, &bad[i].def));
        assert_error(CAROM_ERROR_ARGUMENT, bad[i].text);
    }
    const double times[] = {-1, NAN, INFINITY};
    for (size_t i = 0; i < COUNT(times); i++) {
        assert_int_equal(carom_world_step(world, times[i]).status, CAROM_ERROR_ARGUMENT);
        assert_error(CAROM_ERROR_ARGUMENT, "seconds");
    }
    assert_int_equal(carom_world_step(NULL, 1).status, CAROM_ERROR_ARGUMENT);
    assert_false(carom_world_is_at_rest(NULL));
    assert_error(CAROM_ERROR_ARGUMENT, "world is NULL");
    assert_false(carom_body_set_velocity(world, 0, vec(0, 0)));
    assert_error(CAROM_ERROR_STALE_BODY, "null handle");
    const carom_vec values[] = {{5, 5}, {NAN, 0}};
    assert_false(carom_bodies_set_velocities(world, (carom_body[]){ball, ball}, 2, values));
    assert_error(CAROM_ERROR_ARGUMENT, "velocities[1]");
    assert_false(carom_bodies_set_accelerations(world, (carom_body[]){ball, 0}, 2, values));
    assert_error(CAROM_ERROR_STALE_BODY, "bodies[1]");
    assert_false(carom_bodies_velocities(world, &ball, 1, NULL));
    assert_error(CAROM_ERROR_ARGUMENT, "velocities is NULL");
    step_often(world, 0, 1);
    assert_int_equal(carom_world_bodies(world, NULL, 0), 1);
    assert_vec_exact(carom_body_center(world, ball), vec(0, 0));
    assert_vec_exact(carom_body_velocity(world, ball), vec(1, 0));
    assert_vec_exact(carom_body_acceleration(world, ball), vec(0, 0));
    end_scene();
}

TEST(extreme_steps_and_masses_keep_every_number_finite) {
    const double times[] = {5e-324, 1e-200, 1e-9, 1e6};
    for (size_t i = 0; i < COUNT(times); i++) {
        carom_world *world = scene_world();
        add_room(&PLAIN_FRAME, world, 60.001, 20.001);
        carom_body balls[3];
        for (int k = 0; k < 3; k++) {
            carom_body_def def = falling_def(vec(k ? 0 : CAROM_MAX_NUMBER, -1e-170), 1);
            def.mass = k ? 1 / CAROM_MAX_NUMBER : CAROM_MAX_NUMBER;
            def.friction = k;
            balls[k] = add_body(world, carom_circle(10 + 20 * k, 10.001, 10), def);
        }
        step_by(world, times[i]);
        assert_int_equal(carom_world_pairs(world).count, 0);
        for (int k = 0; k < 3; k++) {
            carom_body_def def = carom_body_get_def(world, balls[k]);
            assert_true(carom_body_set_def(world, balls[k], &def));
            assert_vec_near(carom_body_center(world, balls[k]), vec(10 + 20 * k, 10), 0.0011);
        }
        end_scene();
    }
}

SCENE(a_character_is_a_wall_whatever_its_velocity) {
    carom_world *world = scene_world();
    carom_body hero = carom_world_add_character(world, box_at(f, 50, -8, 16, 16), NULL, NULL);
    assert_true(carom_body_set_velocity(world, hero, vec(30, 0)));
    assert_false(carom_body_set_acceleration(world, hero, vec(0, 900)));
    assert_error(CAROM_ERROR_ARGUMENT, "character");
    assert_true(carom_world_is_at_rest(world));
    carom_body ball = add_body(world, circle_at(f, 0, 0, 10), ball_def(by(f, 80, 0), 1));
    assert_int_equal(step_often(world, 1, 1), 1);
    assert_vec_exact(carom_body_center(world, ball), at(f, 0, 0));
    assert_vec_exact(carom_body_center(world, hero), at(f, 58, 0));
    assert_vec_exact(carom_body_velocity(world, hero), vec(30, 0));
}

SCENE(a_ball_bounces_off_the_speed_of_a_paddle_in_the_next_step_only) {
    const struct {
        double x, velocity, push, after;
        int steps_between;
    } cases[] = {
        {14, 0, 8, 32, 0},    // asleep, and shoved
        {30, -64, 8, 96, 0},  // met on the way
        {14, -64, -8, 32, 0}, // drawing back
        {14, -28, -8, 0, 0},  // faster than the ball can follow
        {60, -64, 8, 64, 1},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        carom_world *world = scene_world();
        carom_body paddle = carom_world_add(world, box_at(f, -10, -20, 10, 40), NULL);
        carom_body ball = add_body(world, circle_at(f, cases[i].x, 0, 10), ball_def(vec(0, 0), 1));
        step_often(world, 0.5, 1);
        carom_body_set_velocity(world, ball, by(f, cases[i].velocity, 0));
        assert_int_equal(carom_body_push(world, paddle, by(f, cases[i].push, 0), 0.5).status, 0);
        assert_int_equal(step_often(world, 0.5, 1 + cases[i].steps_between), 1);
        assert_vec_near(carom_body_velocity(world, ball), by(f, cases[i].after, 0), 1e-9);
    }
}

// Every part of a step has work here: sleepers, embedding, a heap, a fast ball and a sensor.
static void fill_busy_world(carom_world *world, carom_body bodies[16]) {
    add_room(&PLAIN_FRAME, world, 300, 100);
    for (int i = 0; i < 16; i++) {
        carom_body_def def = i < 4 ? falling_def(vec(0, 0), 0.5) : ball_def(vec(0, 0), 1);
        def.sensor = i == 15;
        bodies[i] = add_body(world, carom_circle(10 + 18 * i, i < 4 ? 92 : 50, 8), def);
    }
}

static void stir_busy_world(carom_world *world, const carom_body bodies[16]) {
    assert_true(carom_body_set_center(world, bodies[0], vec(30, 80)));
    assert_true(carom_body_set_velocity(world, bodies[8], vec(9000, 1000)));
    assert_true(carom_body_set_acceleration(world, bodies[15], vec(-90000, 0)));
}

// Returns how many allocations the step has.
static size_t fail_each_allocation(int steps_before) {
    carom_body bodies[16];

    uint64_t wanted = 0;
    size_t failures = 0;
    for (size_t failing = 0; failing < failures + 2; failing++) {
        test_heap heap = {0};
        carom_world *world =
            carom_world_new(&(carom_world_def){.allocator = test_allocator(&heap)});
        fill_busy_world(world, bodies);
        step_often(world, FRAME, steps_before);
        stir_busy_world(world, bodies);
        add_body(world, carom_box(220, 56, 30, 4), (carom_body_def){0}); // on two sleepers
        uint64_t before = carom_world_checksum(world);
        heap.fail_at = failing ? heap.allocations + failing : 0;
        carom_step step = carom_world_step(world, 0.1);
        assert_int_equal(step.status != CAROM_OK, failing && heap.allocations >= heap.fail_at);
        if (step.status) {
            failures++;
            assert_error(CAROM_ERROR_MEMORY, "memory");
            assert_true(step.status == CAROM_ERROR_MEMORY && step.time == 0 && !step.hit_count);
            assert_int_equal(carom_world_checksum(world), before);
            step_by(world, 0.1);
        }
        wanted = failing ? wanted : carom_world_checksum(world);
        assert_int_equal(carom_world_checksum(world), wanted);
        carom_world_free(world);
        assert_int_equal(heap.bytes, 0);
    }
    return failures;
}

TEST(a_step_that_runs_out_of_memory_changes_nothing_and_can_be_taken_again) {
    assert_true(fail_each_allocation(0) > 20);
    assert_true(fail_each_allocation(1) > 5);
}

TEST(each_allocation_of_a_first_step_or_a_first_velocity_can_fail) {
    for (size_t failing = 1, failed = 1; failed; failing++) {
        test_heap heap = {0};
        carom_world *world =
            carom_world_new(&(carom_world_def){.allocator = test_allocator(&heap)});
        add_room(&PLAIN_FRAME, world, 100, 100);
        carom_body bullet = carom_world_add(world, carom_circle(50, 50, 5), NULL);
        heap.fail_at = heap.allocations + failing;
        failed = !carom_body_set_velocity(world, bullet, vec(100, 0)) ||
                 carom_world_step(world, 1).status;
        heap.fail_at = 0;
        assert_vec_exact(carom_body_center(world, bullet), vec(failed ? 50 : 95, 50));
        carom_world_free(world);
        assert_int_equal(heap.bytes, 0);
    }
}

TEST(a_warm_world_steps_without_allocating) {
    test_heap heap = {0};
    carom_world *world = carom_world_new(&(carom_world_def){.allocator = test_allocator(&heap)});
    carom_body bodies[16];
    fill_busy_world(world, bodies);
    carom_vec centers[16];
    carom_bodies_anchors(world, bodies, 16, CAROM_CENTER, centers);
    size_t allocations = 0;
    for (int round = 0; round < 4; round++) {
        allocations = heap.allocations;
        carom_bodies_set_anchors(world, bodies, 16, CAROM_CENTER, centers);
        carom_bodies_set_velocities(world, bodies, 16, (carom_vec[16]){{0, 0}});
        stir_busy_world(world, bodies);
        for (int tick = 0; tick < 30; tick++) {
            step_by(world, FRAME);
        }
    }
    assert_int_equal(heap.allocations, allocations);
    carom_world_free(world);
}

TEST(hits_of_one_instant_come_in_the_order_of_the_bodies) {
    carom_world *world = carom_world_new(NULL);
    carom_world_add(world, carom_box(10, 0, 4, 100), NULL);
    carom_body bullets[3];
    for (size_t i = 0; i < COUNT(bullets); i++) {
        carom_shape shape = carom_box(0, (double[]){40, 10, 70}[i], 2, 2);
        bullets[i] = carom_world_add(world, shape, &(carom_body_def){.velocity = {16, 0}});
    }
    carom_step step = carom_world_step(world, 1);
    assert_int_equal(step.hit_count, COUNT(bullets));
    for (size_t i = 0; i < COUNT(bullets); i++) {
        assert_int_equal(step.hits[i].a, bullets[i]);
    }
    carom_world_free(world);
}

// The second step has as many movers as the first had movers that could meet anything.
TEST(a_crowd_still_collides_once_the_ghosts_among_it_have_gone) {
    carom_world *world = carom_world_new(NULL);
    carom_body ghosts[10];
    for (size_t i = 0; i < COUNT(ghosts); i++) {
        ghosts[i] = add_body(world, carom_circle(0, 0, 1),
                             (carom_body_def){.hits = CAROM_SET(0), .velocity = {1, 0}});
    }
    for (int row = 0; row < 20; row++) {
        add_body(world, carom_circle(0, 50 * row, 1), ball_def(vec(10, 0), 1));
        add_body(world, carom_circle(32, 50 * row, 1), ball_def(vec(-10, 0), 1));
    }
    assert_int_equal(step_by(world, 1).hit_count, 0);
    carom_bodies_remove(world, ghosts, COUNT(ghosts));
    assert_int_equal(step_by(world, 1).hit_count, 20);
    carom_world_free(world);
}

TEST(a_crowd_on_one_spot_parts_alike_however_many_roles_the_world_has) {
    carom_vec ends[2][20];
    for (int run = 0; run < 2; run++) {
        carom_world *world = carom_world_new(NULL);
        for (uint32_t role = 0; role < 70; role++) {
            carom_body_def def = {.layer = CAROM_SET(run ? 2 * role + 2 : 2)};
            carom_world_add(world, carom_box(1000, 0, 8, 8), &def);
        }
        carom_body balls[20];
        for (size_t i = 0; i < COUNT(balls); i++) {
            balls[i] = carom_world_add(world, carom_circle(0, 0, 4),
                                       &(carom_body_def){.on_hit = CAROM_BOUNCE});
        }
        assert_int_equal(carom_world_step(world, 1.0 / 60).status, CAROM_OK);
        assert_true(carom_bodies_anchors(world, balls, COUNT(balls), CAROM_CENTER, ends[run]));
        carom_world_free(world);
    }
    assert_memory_equal(ends[0], ends[1], sizeof ends[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crowd_on_one_spot_parts_alike_however_many_roles_the_world_has),
        cmocka_unit_test(options_come_back_as_they_were_set),
        cmocka_unit_test(velocities_stay_with_their_bodies_as_others_sleep_and_go),
        cmocka_unit_test(bad_input_is_refused_and_changes_nothing),
        cmocka_unit_test(extreme_steps_and_masses_keep_every_number_finite),
        cmocka_unit_test(a_character_is_a_wall_whatever_its_velocity),
        cmocka_unit_test(a_ball_bounces_off_the_speed_of_a_paddle_in_the_next_step_only),
        cmocka_unit_test(a_step_that_runs_out_of_memory_changes_nothing_and_can_be_taken_again),
        cmocka_unit_test(each_allocation_of_a_first_step_or_a_first_velocity_can_fail),
        cmocka_unit_test(a_warm_world_steps_without_allocating),
        cmocka_unit_test(hits_of_one_instant_come_in_the_order_of_the_bodies),
        cmocka_unit_test(a_crowd_still_collides_once_the_ghosts_among_it_have_gone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
