// Balls that begin a step inside something.
#include "motion/balls.h"
#include "support/allocator.h"
#include "support/random.h"

static bool bodies_overlap(const carom_world *world, carom_body a, carom_body b) {
    return carom_overlaps(carom_body_shape(world, a), carom_body_shape(world, b));
}

SCENE(embedded_balls_part_by_mass_and_gain_no_speed) {
    carom_world *world = scene_world();
    carom_world_add(world, tiles_at(f, 0, 96, 16, "####\n####\n"), NULL);
    carom_body_def defs[] = {ball_def(vec(0, 0), 1), ball_def(vec(0, 0), 1),
                             ball_def(by(f, 5, 0), 1)};
    defs[0].mass = 3;
    carom_body balls[3];
    add_in_frame(
        f, world,
        (carom_shape[]){circle_at(f, 0, 0, 10), circle_at(f, 12, 0, 10), circle_at(f, 30, 100, 10)},
        3, defs, balls);
    assert_int_equal(step_often(world, 1, 1), 0);
    assert_vec_exact(carom_body_center(world, balls[0]), at(f, -2, 0));
    assert_vec_exact(carom_body_center(world, balls[1]), at(f, 18, 0));
    assert_vec_exact(carom_body_center(world, balls[2]), at(f, 35, 86));
    assert_exact(kinetic_energy(world, balls, 3), 12.5);
}

SCENE(a_crowd_spawned_on_one_spot_parts_inside_its_room) {
    carom_world *world = scene_world();
    add_room(f, world, 100, 100);
    carom_body balls[30];
    for (size_t i = 0; i < COUNT(balls); i++) {
        balls[i] = add_body(world, circle_at(f, 10, 10, 5), ball_def(vec(0, 0), 1));
    }
    for (int i = 0; i < 10; i++) {
        step_by(world, FRAME);
    }
    assert_int_equal(carom_world_pairs(world).count, 0);
    for (size_t i = 0; i < COUNT(balls); i++) {
        assert_true(carom_contains(box_at(f, 0, 0, 100, 100), carom_body_center(world, balls[i])));
    }
    assert_exact(kinetic_energy(world, balls, COUNT(balls)), 0);
}

SCENE(a_wall_put_on_a_sleeping_ball_moves_it_out) {
    carom_world *world = scene_world();
    carom_body ball = add_body(world, circle_at(f, 0, 0, 10), ball_def(vec(0, 0), 1));
    step_often(world, FRAME, 2);
    carom_world_add(world, box_at(f, -50, 4, 100, 50), NULL);
    step_often(world, FRAME, 1);
    assert_vec_exact(carom_body_center(world, ball), at(f, 0, -6));
}

SCENE(a_ball_on_its_way_out_enters_no_bullet) {
    // It begins in a wall, or in another ball, and the bullet is just where it would come out.
    for (int i = 0; i < 2; i++) {
        carom_world *world = scene_world();
        carom_shape shapes[] = {circle_at(f, 0, 0, 10), circle_at(f, 12, 0, 10),
                                box_at(f, 23, -50, 2, 100)};
        carom_body_def defs[] = {{.on_hit = i ? CAROM_BOUNCE : CAROM_STOP},
                                 ball_def(vec(0, 0), 1),
                                 {.velocity = by(f, 0, 1)}};
        carom_body bodies[3];
        add_in_frame(f, world, shapes, 3, defs, bodies);
        assert_int_equal(step_by(world, FRAME).hit_count, 0);
        assert_int_equal(carom_world_pairs(world).count, 0);
        assert_true(
            carom_contains(box_at(f, -50, -50, 73, 100), carom_body_center(world, bodies[1])));
    }
}

SCENE(a_ball_on_its_way_out_nudges_a_row_of_any_length_aside) {
    carom_world *world = scene_world();
    carom_body crates[100];
    for (size_t i = 0; i < COUNT(crates); i++) {
        crates[i] = add_body(world, box_at(f, 8 * (double)i, 0, 8, 8), ball_def(vec(0, 0), 1));
    }
    step_often(world, FRAME, 2);
    carom_world_add(world, box_at(f, -50, -50, 52, 100), NULL);
    assert_int_equal(step_often(world, FRAME, 1), 0);
    for (size_t i = 0; i < COUNT(crates); i++) {
        assert_vec_exact(carom_body_center(world, crates[i]), at(f, 8 * (double)i + 6, 4));
    }
}

TEST(balls_in_a_squeeze_never_enter_one_that_they_were_clear_of) {
    rng random = {7};
    for (int game = 0; game < 4 * EFFORT; game++) {
        carom_world *world = carom_world_new(NULL);
        add_room(&PLAIN_FRAME, world, 60, 60);
        carom_body balls[24];
        for (size_t i = 0; i < COUNT(balls); i++) {
            carom_vec spot = random_vec(&random, 7, 46);
            balls[i] = add_body(
                world, i % 3 ? carom_circle(spot.x, spot.y, 7) : carom_box(spot.x, spot.y, 14, 9),
                ball_def(random_vec(&random, -50, 50), 1));
        }
        bool apart[COUNT(balls)][COUNT(balls)] = {0};
        for (int tick = 0; tick < 4; tick++) {
            for (size_t i = 0; i < COUNT(balls); i++) {
                for (size_t k = 0; k < i; k++) {
                    bool overlap = bodies_overlap(world, balls[i], balls[k]);
                    assert_false(overlap && apart[i][k]);
                    apart[i][k] = !overlap;
                }
            }
            step_by(world, FRAME);
        }
        carom_world_free(world);
    }
}

TEST(a_great_crowd_parts_in_one_step_and_in_memory_that_follows_its_number) {
    enum {
        CROWD = 1000
    };
    test_heap heap = {0};
    carom_world *world = carom_world_new(&(carom_world_def){.allocator = test_allocator(&heap)});
    carom_world_add(world, carom_segment(vec(-1e4, 20), vec(1e4, 20)), NULL);
    carom_body balls[CROWD];
    for (size_t i = 0; i < CROWD; i++) {
        balls[i] = add_body(world, carom_circle((double)(i % 3), 0, 6), ball_def(vec(0, 0), 1));
    }
    step_often(world, FRAME, 1);
    assert_true(heap.peak < (size_t)CROWD * 2000);
    assert_int_equal(carom_world_pairs(world).count, 0);
    for (size_t i = 0; i < CROWD; i++) {
        assert_true(carom_body_center(world, balls[i]).y <= 14);
    }
    carom_world_free(world);
}

TEST(a_dense_mass_parts_in_a_few_steps_on_its_own_side_of_a_wall) {
    rng random = {11};
    carom_world *world = carom_world_new(NULL);
    carom_world_add(world, carom_segment(vec(-1e4, 200), vec(1e4, 200)), NULL);
    carom_body balls[400];
    for (size_t i = 0; i < COUNT(balls); i++) {
        carom_vec spot = random_vec(&random, 0, 50);
        balls[i] = add_body(world, carom_circle(spot.x, spot.y, 6), ball_def(vec(0, 0), 1));
    }
    for (int i = 0; i < 3; i++) {
        step_by(world, FRAME);
    }
    assert_int_equal(carom_world_pairs(world).count, 0);
    for (size_t i = 0; i < COUNT(balls); i++) {
        assert_true(carom_body_center(world, balls[i]).y <= 194);
    }
    carom_world_free(world);
}

// A crowd, a mass and a ball in a wall, among sleepers and under a sensor.
static void add_every_embedding(carom_world *world) {
    rng random = {5};
    add_room(&PLAIN_FRAME, world, 400, 100);
    add_body(world, carom_box(0, 0, 400, 45), (carom_body_def){.sensor = true});
    for (int i = 0; i < 20; i++) {
        add_body(world, carom_circle(10 + 20 * i, 92, 4), ball_def(vec(0, 0), 1));
    }
    step_often(world, FRAME, 1);
    for (int i = 0; i < 41; i++) {
        carom_vec spot = i < 20   ? vec(100, 80)
                         : i < 40 ? crm_add(vec(300, 70), random_vec(&random, 0, 12))
                                  : vec(10, 99);
        add_body(world, carom_circle(spot.x, spot.y, 5), ball_def(vec(0, 0), 1));
    }
}

TEST(each_allocation_of_a_parting_can_fail_and_change_nothing) {
    uint64_t wanted = 0;
    size_t failing = 0;
    for (bool more = true; more; failing++) {
        test_heap heap = {0};
        carom_world *world =
            carom_world_new(&(carom_world_def){.allocator = test_allocator(&heap)});
        add_every_embedding(world);
        uint64_t before = carom_world_checksum(world);
        heap.fail_at = failing ? heap.allocations + failing : 0;
        carom_status status = carom_world_step(world, FRAME).status;
        more = !failing || heap.allocations >= heap.fail_at;
        if (status) {
            assert_int_equal(status, CAROM_ERROR_MEMORY);
            assert_int_equal(carom_world_checksum(world), before);
            step_by(world, FRAME);
        }
        wanted = failing ? wanted : carom_world_checksum(world);
        assert_int_equal(carom_world_checksum(world), wanted);
        carom_world_free(world);
        assert_int_equal(heap.bytes, 0);
    }
    assert_true(failing > 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_allocation_of_a_parting_can_fail_and_change_nothing),
        cmocka_unit_test(a_dense_mass_parts_in_a_few_steps_on_its_own_side_of_a_wall),
        cmocka_unit_test(embedded_balls_part_by_mass_and_gain_no_speed),
        cmocka_unit_test(a_crowd_spawned_on_one_spot_parts_inside_its_room),
        cmocka_unit_test(a_wall_put_on_a_sleeping_ball_moves_it_out),
        cmocka_unit_test(a_ball_on_its_way_out_enters_no_bullet),
        cmocka_unit_test(a_ball_on_its_way_out_nudges_a_row_of_any_length_aside),
        cmocka_unit_test(balls_in_a_squeeze_never_enter_one_that_they_were_clear_of),
        cmocka_unit_test(a_great_crowd_parts_in_one_step_and_in_memory_that_follows_its_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
