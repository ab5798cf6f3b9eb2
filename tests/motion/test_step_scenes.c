// Known results of stepping without acceleration.
#include "motion/balls.h"

SCENE(two_hits_at_once_are_symmetric_in_every_order) {
    static const int orders[6][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                     {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    const carom_vec places[] = {{0, 0}, {100, 10}, {100, -10}};
    for (int order = 0; order < 6; order++) {
        carom_world *world = scene_world();
        carom_body balls[3];
        for (int i = 0; i < 3; i++) {
            int k = orders[order][i];
            balls[k] = add_body(world, circle_at(f, places[k].x, places[k].y, 10),
                                ball_def(by(f, k ? 0 : 100, 0), 1));
        }
        carom_step step = step_by(world, 1);
        assert_int_equal(step.hit_count, 2);
        assert_near(step.hits[0].time, 0.826795, 1e-6);
        assert_exact(step.hits[1].time, step.hits[0].time);
        assert_near(step.hits[0].speed, 86.602540, 1e-5);
        assert_vec_near(carom_body_velocity(world, balls[0]), by(f, -20, 0), 1e-5);
        assert_exact(carom_body_velocity(world, balls[0]).y, 0);
        carom_vec lower = carom_body_velocity(world, balls[1]);
        assert_vec_near(lower, by(f, 60, 34.641016), 1e-5);
        assert_vec_exact(carom_body_velocity(world, balls[2]), vec(lower.x, -lower.y));
    }
}

SCENE(a_cradle_passes_the_blow_to_its_last_ball) {
    const double before[] = {50, 100, 120, 140, 160};
    const double after[] = {80, 100, 120, 140, 230};
    for (int asleep = 0; asleep < 2; asleep++) {
        carom_shape shapes[5];
        carom_body_def defs[5];
        carom_body balls[5];
        for (int i = 0; i < 5; i++) {
            shapes[i] = circle_at(f, before[i], 0, 10);
            defs[i] = ball_def(vec(0, 0), 1);
        }
        carom_world *world = scene_world();
        add_in_frame(f, world, shapes, 5, defs, balls);
        step_often(world, 1, asleep);
        carom_body_set_velocity(world, balls[0], by(f, 100, 0));
        assert_int_equal(step_often(world, 1, 1), 4);
        for (int i = 0; i < 5; i++) {
            assert_vec_exact(carom_body_center(world, balls[i]), at(f, after[i], 0));
            assert_vec_exact(carom_body_velocity(world, balls[i]), by(f, i == 4 ? 100 : 0, 0));
        }
    }
}

SCENE(inelastic_collapse_ends_at_rest) {
    carom_shape shapes[] = {circle_at(f, 0, 0, 10), circle_at(f, 30, 0, 10),
                            circle_at(f, 90, 0, 10)};
    carom_body_def defs[] = {ball_def(by(f, 100, 0), 0.05), ball_def(vec(0, 0), 0.05),
                             ball_def(by(f, -100, 0), 0.05)};
    carom_body balls[3];
    carom_world *world = scene_world();
    add_in_frame(f, world, shapes, 3, defs, balls);
    assert_true(step_often(world, 1, 1) < 64);
    for (int i = 0; i < 3; i++) {
        assert_vec_near(carom_body_center(world, balls[i]), at(f, 20 + 20 * i, 0), 0.05);
    }
    assert_true(carom_world_is_at_rest(world));
}

SCENE(a_break_is_symmetric_and_keeps_its_energy) {
    carom_shape shapes[16] = {circle_at(f, -100, 0, 10)};
    carom_body_def defs[16] = {ball_def(by(f, 1000, 0), 1)};
    for (int row = 0, i = 1; row < 5; row++) {
        for (int k = 0; k <= row; k++, i++) {
            shapes[i] = circle_at(f, row * sqrt(300), 20 * k - 10 * row, 10);
            defs[i] = ball_def(vec(0, 0), 1);
        }
    }
    carom_body balls[16];
    carom_world *world = scene_world();
    add_in_frame(f, world, shapes, 16, defs, balls);
    step_often(world, 0.2, 1);
    assert_near(kinetic_energy(world, balls, 16), 500000, 1e-6);
    for (int row = 0, first = 1; row < 5; first += ++row) {
        for (int k = 0; k <= row; k++) {
            carom_vec twin = carom_body_velocity(world, balls[first + row - k]);
            assert_vec_near(carom_body_velocity(world, balls[first + k]), vec(twin.x, -twin.y),
                            1e-5);
        }
    }
}

SCENE(a_long_dead_chain_moves_off_as_one) {
    carom_world *world = scene_world();
    carom_body balls[40];
    for (int i = 0; i < 40; i++) {
        int k = f->reversed ? 39 - i : i;
        balls[k] = add_body(world, circle_at(f, 20 * k, 0, 10), ball_def(by(f, k ? 0 : 400, 0), 0));
    }
    step_often(world, 1, 2);
    for (int i = 0; i < 40; i++) {
        assert_vec_near(carom_body_center(world, balls[i]), at(f, 20 * i + 20, 0), 1e-6);
    }
}

SCENE(a_bullet_stops_flush_and_says_where) {
    carom_shape bullets[] = {circle_at(f, 50, 0, 4), box_at(f, 46, -4, 8, 8)};
    for (size_t i = 0; i < COUNT(bullets); i++) {
        carom_world *world = scene_world();
        carom_body bodies[2];
        add_in_frame(f, world, (carom_shape[]){bullets[i], box_at(f, 0, 500, 100, 1)}, 2,
                     (carom_body_def[]){{.velocity = {0, 60000}}, {0}}, bodies);
        assert_false(carom_world_is_at_rest(world));
        carom_step step = step_by(world, FRAME);
        assert_int_equal(step.hit_count, 1);
        assert_true(step.hits->a == bodies[0] && step.hits->b == bodies[1] && !step.hits->inside);
        assert_near(step.hits->time, 0.496 * FRAME, 1e-12);
        assert_vec_exact(step.hits->point, at(f, 50, 500));
        assert_vec_exact(step.hits->normal, vec(0, -1));
        assert_exact(step.hits->speed, 60000);
        assert_vec_exact(carom_body_center(world, bodies[0]), at(f, 50, 496));
        assert_true(carom_world_is_at_rest(world));
        assert_int_equal(step_often(world, FRAME, 2), 0);
    }
}

SCENE(bullets_that_would_pass_each_other_meet) {
    carom_world *world = scene_world();
    carom_body bodies[2];
    add_in_frame(f, world, (carom_shape[]){circle_at(f, 0, 0, 0.5), circle_at(f, 30, 0, 0.5)}, 2,
                 (carom_body_def[]){{.velocity = by(f, 3, 0)}, {.velocity = by(f, -30, 0)}},
                 bodies);
    carom_step step = step_by(world, 1);
    assert_int_equal(step.hit_count, 1);
    assert_near(step.hits->time, 29.0 / 33, 1e-9);
    assert_vec_near(step.hits->point, at(f, 87.0 / 33 + 0.5, 0), 1e-7);
    assert_true(carom_world_is_at_rest(world));
}

SCENE(masses_share_momentum_and_the_smaller_restitution_counts) {
    carom_shape kinds[][2] = {{circle_at(f, 0, 0, 10), circle_at(f, 50, 0, 10)},
                              {box_at(f, -10, -10, 20, 20), box_at(f, 40, -10, 20, 20)}};
    for (size_t i = 0; i < COUNT(kinds); i++) {
        carom_body_def defs[] = {ball_def(by(f, 100, 0), 1), ball_def(vec(0, 0), 0.5)};
        defs[0].mass = 3;
        carom_world *world = scene_world();
        carom_body bodies[2];
        add_in_frame(f, world, kinds[i], 2, defs, bodies);
        assert_int_equal(step_often(world, 1, 1), 1);
        assert_vec_near(carom_body_velocity(world, bodies[0]), by(f, 62.5, 0), 1e-9);
        assert_vec_near(carom_body_velocity(world, bodies[1]), by(f, 112.5, 0), 1e-9);
    }
}

SCENE(a_wall_has_a_restitution_and_no_bounce_is_too_slow) {
    carom_world *world = scene_world();
    add_body(world, box_at(f, 10, -50, 5, 100), (carom_body_def){.restitution = CAROM_SET(0.25)});
    carom_body ball = add_body(world, circle_at(f, 0, 0, 10), ball_def(by(f, 0x1p-30, 0), 1));
    assert_int_equal(step_often(world, FRAME, 1), 1);
    assert_vec_exact(carom_body_velocity(world, ball), by(f, -0x1p-32, 0));
}

SCENE(a_bullet_is_a_wall_to_a_ball) {
    carom_world *world = scene_world();
    carom_body bodies[2];
    add_in_frame(f, world, (carom_shape[]){circle_at(f, 0, 0, 10), circle_at(f, 120, 0, 10)}, 2,
                 (carom_body_def[]){ball_def(by(f, 100, 0), 1), {.velocity = by(f, -100, 0)}},
                 bodies);
    assert_int_equal(step_often(world, 1, 1), 1);
    assert_vec_exact(carom_body_center(world, bodies[0]), at(f, 0, 0));
    assert_vec_exact(carom_body_center(world, bodies[1]), at(f, 70, 0));
}

SCENE(a_ball_comes_straight_back_out_of_a_wedge_or_a_corner) {
    carom_world *world = scene_world();
    carom_shape walls[] = {segment_at(f, 100, 100, 20, 40), segment_at(f, 100, 100, 20, 160),
                           box_at(f, 500, 0, 10, 110), box_at(f, 400, 100, 100, 10)};
    add_in_frame(f, world, walls, COUNT(walls), NULL, NULL);
    carom_body ball = add_body(world, circle_at(f, 50, 100, 6), ball_def(by(f, 50, 0), 1));
    carom_body box = add_body(world, box_at(f, 450, 50, 10, 10), ball_def(by(f, 80, 80), 1));
    assert_int_equal(step_often(world, 1, 1), 4);
    assert_vec_near(carom_body_velocity(world, ball), by(f, -50, 0), 1e-6);
    assert_vec_near(carom_body_center(world, ball), at(f, 80, 100), 1e-6);
    assert_vec_exact(carom_body_center(world, box), at(f, 455, 55));
}

SCENE(a_ball_that_just_fits_a_corridor_slides_along_it) {
    carom_world *world = scene_world();
    add_room(f, world, 1000, 20);
    carom_body ball = add_body(world, circle_at(f, 50, 10, 10), ball_def(by(f, 100, 30), 1));
    step_often(world, 1, 1);
    assert_vec_exact(carom_body_center(world, ball), at(f, 150, 10));
}

SCENE(a_bounce_on_a_seam_is_a_bounce_on_the_floor) {
    carom_shape movers[] = {circle_at(f, 12, 72, 4), box_at(f, 4, 68, 8, 8),
                            circle_at(f, 12, 76, 0)};
    for (size_t i = 0; i < COUNT(movers); i++) {
        carom_world *world = scene_world();
        carom_shape floor[] = {box_at(f, 16, 96, 16, 16), box_at(f, 32, 96, 16, 16)};
        add_in_frame(f, world, floor, 2, NULL, NULL);
        carom_body ball = add_body(world, movers[i], ball_def(by(f, 40, 40), 1));
        assert_int_equal(step_often(world, 1, 1), 1);
        assert_vec_exact(carom_body_velocity(world, ball), by(f, 40, -40));
    }
}

SCENE(a_point_does_not_slip_between_two_resting_crates) {
    carom_world *world = scene_world();
    carom_shape crates[] = {box_at(f, 0, 32, 16, 16), box_at(f, 16, 32, 16, 16)};
    add_in_frame(f, world, crates, 2,
                 (carom_body_def[]){{.on_hit = CAROM_BOUNCE}, {.on_hit = CAROM_BOUNCE}}, NULL);
    carom_body bullet =
        add_body(world, circle_at(f, 16, 0, 0), (carom_body_def){.velocity = {0, 100}});
    step_often(world, 1, 1);
    assert_vec_near(carom_body_center(world, bullet), at(f, 16, 32), 1e-5);
}

SCENE(a_hit_names_the_tile) {
    carom_world *world = scene_world();
    carom_world_add(world, tiles_at(f, 0, 0, 16, "...\n...\n###\n"), NULL);
    add_body(world, circle_at(f, 24, 0, 4), ball_def(vec(0, 100), 1));
    carom_step step = step_by(world, 1);
    assert_int_equal(step.hit_count, 1);
    assert_true(step.hits->cell.x == 1 && step.hits->cell.y == 2);
}

SCENE(a_one_way_blocks_from_one_side_even_when_it_is_the_one_that_moves) {
    carom_world *world = scene_world();
    add_body(world, box_at(f, 0, 100, 64, 8), (carom_body_def){.one_way = {0, -1}});
    carom_body up = add_body(world, circle_at(f, 10, 150, 4), ball_def(vec(0, -100), 1));
    carom_body down = add_body(world, circle_at(f, 50, 50, 4), ball_def(vec(0, 100), 1));
    carom_body_def ledge = ball_def(vec(0, -100), 1);
    ledge.one_way = vec(0, -1);
    carom_body bodies[3];
    add_in_frame(f, world,
                 (carom_shape[]){box_at(f, 200, 100, 64, 8), circle_at(f, 210, 50, 4),
                                 circle_at(f, 250, 150, 4)},
                 3, (carom_body_def[]){ledge, ball_def(vec(0, 0), 1), ball_def(vec(0, -400), 1)},
                 bodies);
    assert_int_equal(step_often(world, 1, 1), 2);
    assert_vec_exact(carom_body_center(world, up), at(f, 10, 50));
    assert_vec_near(carom_body_center(world, down), at(f, 50, 42), 1e-7);
    assert_vec_exact(carom_body_velocity(world, bodies[1]), vec(0, -100));
    assert_vec_exact(carom_body_velocity(world, bodies[2]), vec(0, -400));
}

SCENE(each_of_two_one_way_movers_blocks_the_other_on_its_open_side) {
    for (int i = 0; i < 8; i++) {
        // The left one is open toward the right one, or the reverse, or both, or neither.
        carom_vec ways[] = {by(f, i & 1 ? 1 : -1, 0), by(f, i & 2 ? -1 : 1, 0)};
        carom_shape shapes[] = {box_at(f, 0, 0, 8, 8), box_at(f, 20, 0, 8, 8)};
        carom_body_def defs[] = {{.velocity = by(f, 60, 0)}, {.velocity = by(f, -60, 0)}};
        for (int k = 0; k < 2; k++) {
            if (i & 4) {
                shapes[k] =
                    carom_compound_new(&shapes[k], 1, &(carom_compound_def){.one_ways = &ways[k]});
            } else {
                defs[k].one_way = ways[k];
            }
        }
        carom_world *world = scene_world();
        add_in_frame(f, world, shapes, 2, defs, NULL);
        carom_shape_release(shapes[0]);
        carom_shape_release(shapes[1]);
        assert_int_equal(step_often(world, 1, 1), (i & 3) != 0);
    }
}

SCENE(a_stopped_bullet_is_a_wall_to_a_one_way_mover_before_it_sleeps_too) {
    for (int steps = 1; steps <= 4; steps *= 4) {
        carom_world *world = scene_world();
        carom_shape shapes[] = {box_at(f, 100, 0, 8, 8), box_at(f, 90, 0, 8, 8),
                                box_at(f, 0, 0, 8, 8)};
        carom_body_def defs[] = {
            {.layer = CAROM_SET(2)},
            {.velocity = by(f, 128, 0)},
            {.velocity = by(f, 128, 0), .one_way = by(f, -1, 0), .hits = CAROM_SET(1)}};
        carom_body bodies[3];
        add_in_frame(f, world, shapes, 3, defs, bodies);
        assert_int_equal(step_often(world, 1.0 / steps, steps), 2);
        assert_vec_exact(carom_body_center(world, bodies[2]), at(f, 88, 4));
    }
}

SCENE(layers_ignore_and_sensors_let_bodies_through) {
    carom_world *world = scene_world();
    carom_body shooter = add_body(world, circle_at(f, 0, 0, 10), ball_def(by(f, 1, 0), 1));
    add_body(world, box_at(f, 30, -10, 5, 20), (carom_body_def){.layer = CAROM_SET(2)});
    add_body(world, box_at(f, 40, -10, 5, 20), (carom_body_def){.sensor = true});
    carom_body wall = carom_world_add(world, box_at(f, 90, -10, 5, 20), NULL);
    carom_body_def def = {.velocity = by(f, 100, 0), .hits = CAROM_SET(1), .ignore = shooter};
    add_body(world, circle_at(f, 0, 0, 1), def);
    carom_body ghost = add_body(world, circle_at(f, 0, 5, 1),
                                (carom_body_def){.velocity = by(f, 200, 0), .sensor = true});
    carom_step step = step_by(world, 1);
    assert_int_equal(step.hit_count, 1);
    assert_true(step.hits->b == wall);
    assert_vec_exact(carom_body_center(world, ghost), at(f, 200, 5));
}

SCENE(a_bullet_that_starts_inside_stops_there) {
    carom_shape targets[] = {box_at(f, 0, 0, 48, 48), tiles_at(f, 0, 0, 16, "###\n###\n###\n"),
                             circle_at(f, 24, 24, 24)};
    for (size_t i = 0; i < COUNT(targets); i++) {
        carom_world *world = scene_world();
        add_body(world, targets[i], (carom_body_def){.on_hit = i == 2 ? CAROM_BOUNCE : CAROM_STOP});
        carom_body bullet =
            add_body(world, circle_at(f, 24, 10, 2), (carom_body_def){.velocity = {0, 100}});
        carom_step step = step_by(world, 1);
        assert_int_equal(step.hit_count, 1);
        assert_true(step.hits->inside && step.hits->time == 0);
        assert_vec_exact(step.hits->normal, vec(0, step.hits->a == bullet ? -1 : 1));
        assert_vec_exact(carom_body_center(world, bullet), at(f, 24, 10));
    }
}

SCENE(a_ball_with_no_room_to_move_waits_and_the_step_says_so) {
    carom_world *world = scene_world();
    add_room(f, world, 20.001, 100);
    carom_body ball = add_body(world, circle_at(f, 10, 50, 10), ball_def(by(f, 1e6, 0), 1));
    carom_body other = add_body(world, circle_at(f, 100, 0, 10), ball_def(by(f, 60, 0), 1));
    carom_step step = step_by(world, 1);
    assert_int_equal(step.waiting_count, 1);
    assert_true(step.waiting[0] == ball);
    assert_vec_near(carom_body_center(world, ball), at(f, 10.0005, 50), 0.00051);
    assert_exact(fabs(carom_body_velocity(world, ball).x), 1e6);
    assert_vec_exact(carom_body_center(world, other), at(f, 160, 0));
}

TEST(shapes_with_nothing_in_them_move_and_hit_nothing) {
    carom_shape empty[] = {
        carom_tiles_new(&(carom_tiles_def){.columns = 2, .rows = 2, .tile_size = {8, 8}}),
        carom_mask_new(&(carom_mask_def){.width = 4, .height = 4}),
        carom_mask_new(&(carom_mask_def){0}),
    };
    carom_world *world = scene_world();
    add_room(&PLAIN_FRAME, world, 50, 50);
    carom_body bodies[COUNT(empty)];
    for (size_t i = 0; i < COUNT(empty); i++) {
        bodies[i] = add_body(world, empty[i], ball_def(vec(100, 0), 1));
        carom_shape_release(empty[i]);
    }
    assert_int_equal(step_often(world, 1, 1), 0);
    for (size_t i = 0; i < COUNT(empty); i++) {
        assert_vec_exact(carom_body_anchor(world, bodies[i], CAROM_TOP_LEFT), vec(100, 0));
    }
    end_scene();
}

// With more roles than the index has groups, its last group holds a mixture.
TEST(layers_hold_when_every_body_has_its_own) {
    carom_world *world = scene_world();
    for (uint32_t i = 0; i < 100; i++) {
        carom_body_def def = {.layer = CAROM_SET((i + 1) << 2 | 1), .hits = CAROM_SET(i % 2 + 1)};
        def.on_hit = i % 3 ? CAROM_BOUNCE : CAROM_STOP;
        def.velocity.x = i % 5 ? 0 : -1;
        add_body(world, carom_circle(50, 30.0 * i, 5), def);
        def.velocity.x = 100;
        add_body(world, carom_circle(0, 30.0 * i, 5), def);
    }
    step_often(world, 0.01, 1);
    assert_int_equal(step_often(world, 1, 1), 50);
    end_scene();
}

TEST(a_body_stops_at_the_edge_of_the_range_of_numbers) {
    for (int sensor = 0; sensor < 2; sensor++) {
        carom_world *world = scene_world();
        carom_body_def def = {.velocity = {CAROM_MAX_NUMBER, -1000}, .sensor = sensor};
        def.acceleration.x = CAROM_MAX_NUMBER;
        carom_body body = add_body(world, carom_circle(0, 0, 4), def);
        step_often(world, 0.25, 8);
        step_often(world, CAROM_MAX_NUMBER, 1);
        assert_near(carom_body_bounds(world, body).max.x, CAROM_MAX_NUMBER - 1, 0.001);
        assert_vec_exact(carom_body_velocity(world, body), vec(0, 0));
        end_scene();
    }
}

TEST(a_bullet_that_is_set_flush_is_not_set_back_into_its_follower) {
    carom_world *world = carom_world_new(NULL);
    double hair = 0.75 * CAROM_SLOP;
    carom_body_def bullet = {.velocity = {0, 60}};
    carom_world_add(world, carom_box(0, 8 - hair, 8, 8), NULL);
    carom_world_add(world, carom_box(0, 0, 8, 8), &bullet);
    carom_world_add(world, carom_box(0, -8 + hair, 8, 8), &bullet);
    carom_step step = carom_world_step(world, 1);
    assert_int_equal(step.hit_count, 2);
    assert_false(step.hits[1].inside);
    assert_int_equal(carom_world_pairs(world).count, 0);
    carom_world_free(world);
}

TEST(a_ball_in_a_one_way_part_of_another_is_not_parted_into_its_solid_parts) {
    carom_world *world = carom_world_new(NULL);
    carom_body_def ball = {.on_hit = CAROM_BOUNCE};
    carom_shape parts[] = {carom_box(0, 0, 8, 8), carom_box(16, 0, 8, 8), carom_box(0, 8, 8, 2),
                           carom_box(10, 20, 4, 4)};
    carom_vec one_ways[] = {{0, 0}, {0, 0}, {0, -1}, {0, -1}};
    carom_shape cart = carom_compound_new(parts, 4, &(carom_compound_def){.one_ways = one_ways});
    carom_body wheel = carom_world_add(world, carom_circle(12, 12.5, 6), &ball);
    carom_body body = carom_world_add(world, cart, &ball);
    carom_world_add(world, carom_box(4, 12, 16, 8), NULL);
    carom_world_add(world, carom_box(-40, -8, 100, 8), NULL);
    carom_world_step(world, 1.0 / 60);
    for (size_t i = 0; i < 2; i++) {
        carom_shape solid = carom_shape_moved(parts[i], carom_body_shape(world, body).origin);
        assert_false(carom_overlaps(carom_body_shape(world, wheel), solid));
    }
    carom_shape_release(cart);
    carom_world_free(world);
}

TEST(balls_that_close_ever_so_slowly_on_a_long_flight_do_not_sink_in) {
    carom_world *world = carom_world_new(NULL);
    add_body(world, carom_box(0, 0, 8, 8), ball_def(vec(1.5e7, 8 * CAROM_SLOP), 0));
    add_body(world, carom_box(0, 8, 8, 8), ball_def(vec(1.5e7, 0), 0));
    step_by(world, 1);
    assert_int_equal(carom_world_pairs(world).count, 0);
    carom_world_free(world);
}

TEST(a_ball_that_leans_on_another_stops_at_the_edge_of_the_range) {
    carom_world *world = carom_world_new(NULL);
    carom_body_def pulled = ball_def(vec(0, 0), 0.25);
    pulled.acceleration = vec(16, -80);
    add_body(world, carom_box(16777206.999324035, 47.815344845227784, 8 - 1.75 * CAROM_SLOP, 30000),
             pulled);
    carom_shape slanted = carom_box(16777209.196152423, 28.071796769724493, 16, 12);
    add_body(world, carom_shape_rotated_about(slanted, 60, slanted.origin), ball_def(vec(0, 0), 1));
    assert_int_equal(step_by(world, 2 * FRAME).waiting_count, 0);
    assert_int_equal(carom_world_pairs(world).count, 0);
    carom_world_free(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_that_leans_on_another_stops_at_the_edge_of_the_range),
        cmocka_unit_test(balls_that_close_ever_so_slowly_on_a_long_flight_do_not_sink_in),
        cmocka_unit_test(a_ball_in_a_one_way_part_of_another_is_not_parted_into_its_solid_parts),
        cmocka_unit_test(a_bullet_that_is_set_flush_is_not_set_back_into_its_follower),
        cmocka_unit_test(two_hits_at_once_are_symmetric_in_every_order),
        cmocka_unit_test(a_cradle_passes_the_blow_to_its_last_ball),
        cmocka_unit_test(inelastic_collapse_ends_at_rest),
        cmocka_unit_test(a_break_is_symmetric_and_keeps_its_energy),
        cmocka_unit_test(a_long_dead_chain_moves_off_as_one),
        cmocka_unit_test(a_bullet_stops_flush_and_says_where),
        cmocka_unit_test(bullets_that_would_pass_each_other_meet),
        cmocka_unit_test(masses_share_momentum_and_the_smaller_restitution_counts),
        cmocka_unit_test(a_wall_has_a_restitution_and_no_bounce_is_too_slow),
        cmocka_unit_test(a_bullet_is_a_wall_to_a_ball),
        cmocka_unit_test(a_ball_comes_straight_back_out_of_a_wedge_or_a_corner),
        cmocka_unit_test(a_ball_that_just_fits_a_corridor_slides_along_it),
        cmocka_unit_test(a_bounce_on_a_seam_is_a_bounce_on_the_floor),
        cmocka_unit_test(a_point_does_not_slip_between_two_resting_crates),
        cmocka_unit_test(a_hit_names_the_tile),
        cmocka_unit_test(a_one_way_blocks_from_one_side_even_when_it_is_the_one_that_moves),
        cmocka_unit_test(each_of_two_one_way_movers_blocks_the_other_on_its_open_side),
        cmocka_unit_test(a_stopped_bullet_is_a_wall_to_a_one_way_mover_before_it_sleeps_too),
        cmocka_unit_test(layers_ignore_and_sensors_let_bodies_through),
        cmocka_unit_test(a_bullet_that_starts_inside_stops_there),
        cmocka_unit_test(a_ball_with_no_room_to_move_waits_and_the_step_says_so),
        cmocka_unit_test(shapes_with_nothing_in_them_move_and_hit_nothing),
        cmocka_unit_test(layers_hold_when_every_body_has_its_own),
        cmocka_unit_test(a_body_stops_at_the_edge_of_the_range_of_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
