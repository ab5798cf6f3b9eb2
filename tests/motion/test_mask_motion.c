// Masks as the bodies that move, and as the ground that is moved over.
#include "base/vec.h"
#include "support/frames.h"
#include "support/sprites.h"

static carom_body add_mask_of(carom_world *world, carom_shape shape) {
    carom_shape mask = carom_mask_from_shape_new(shape, NULL);
    carom_body body = carom_world_add(world, mask, NULL);
    carom_shape_release(mask);
    return body;
}

SCENE(a_mask_lands_flush_and_slides_over_every_seam) {
    for (int masked = 0; masked < 2; masked++) {
        carom_world *world = scene_world();
        for (int i = 0; i < 3; i++) {
            carom_shape floor = box_at(f, 150 * i, 100, 150, 16);
            masked ? add_mask_of(world, floor) : carom_world_add(world, floor, NULL);
        }
        carom_body ball = add_mask_of(world, circle_at(f, 20, 0, 12));
        assert_int_equal(carom_body_move(world, ball, by(f, 0, 5000)).hit_count, 1);
        for (int i = 0; i < 80; i++) {
            carom_move move = carom_body_move(world, ball, by(f, 4.75, 2));
            assert_int_equal(move.hit_count, 1);
            assert_vec_exact(move.hits[0].normal, vec(0, -1));
        }
        assert_vec_exact(carom_body_center(world, ball), at(f, 400, 88));
    }
}

SCENE(a_mover_of_many_parts_is_not_hung_on_a_one_way_by_its_head) {
    carom_shape pieces[] = {box_at(f, 0, 80, 16, 8), box_at(f, 4, 88, 8, 16)};
    carom_shape compound = carom_compound_new(pieces, COUNT(pieces), NULL);
    carom_shape movers[] = {compound, carom_mask_from_shape_new(compound, NULL)};
    carom_shape ledges[] = {box_at(f, -32, 100, 64, 4), segment_at(f, -32, 100, 32, 100),
                            tiles_at(f, -24, 100, 16, "====\n")};
    for (size_t i = 0; i < COUNT(movers) * COUNT(ledges); i++) {
        carom_world *world = scene_world();
        carom_world_add(world, ledges[i / 2], &(carom_body_def){.one_way = {0, -1}});
        carom_body mover = carom_world_add(world, movers[i % 2], NULL);
        assert_int_equal(carom_body_move(world, mover, vec(0, 50)).hit_count, 0);
        assert_int_equal(carom_body_move(world, mover, vec(0, -100)).hit_count, 0);
        assert_exact(carom_body_move(world, mover, vec(0, 100)).moved.y, 46);
    }
    carom_shape_release(movers[0]);
    carom_shape_release(movers[1]);
}

SCENE(a_mask_fits_a_shaft_of_its_own_width) {
    carom_world *world = scene_world();
    carom_body ground = add_mask_of(world, box_at(f, 0, 100, 200, 300));
    carom_body_carve(world, ground, box_at(f, 52, 0, 24, 380));
    carom_body ball = add_mask_of(world, circle_at(f, 64, 0, 12));
    carom_body_move(world, ball, by(f, 0, 1000));
    assert_vec_exact(carom_body_center(world, ball), at(f, 64, 368));
}

SCENE(a_buried_mask_takes_the_shortest_way_that_is_clear) {
    for (int covered = 0; covered < 2; covered++) {
        carom_world *world = scene_world();
        add_mask_of(world, box_at(f, 0, 100, 400, 300));
        if (covered) {
            carom_world_add(world, box_at(f, 0, 99, 400, 0.5), NULL);
        }
        carom_body ball = add_mask_of(world, circle_at(f, 70, 150, 40));
        carom_move move = carom_body_move(world, ball, vec(0, 0));
        assert_true(!move.stuck && move.hit_count == 1 && move.hits[0].inside);
        assert_vec_exact(carom_body_center(world, ball), covered ? at(f, -40, 150) : at(f, 70, 60));

        carom_body_set_center(world, ball, at(f, 200, 250));
        assert_true(carom_body_move(world, ball, by(f, 5, 5)).stuck);
        assert_vec_exact(carom_body_center(world, ball), at(f, 200, 250));
    }
}

TEST(a_mask_that_roams_rough_terrain_never_enters_it) {
    rng random = {1};
    for (int round = 0; round < 6; round++) {
        sprite ground = sprite_new(&random, round % 2 ? SPRITE_DUST : SPRITE_HILLS, 300, 200);
        sprite art = sprite_new(&random, (sprite_style)(round % 3), 5 + round * 3, 9);
        carom_world *world = carom_world_new(NULL);
        carom_world_add(world, standing_at(ground.mask, vec(-0.3, 0.7)), NULL);
        carom_body body = carom_world_add(world, standing_at(art.mask, vec(150, -20)), NULL);
        size_t hits = 0;
        for (int i = 0; i < 400; i++) {
            carom_vec delta = random_vec(&random, -30, 30);
            delta = vec(delta.x + (150 - carom_body_center(world, body).x) / 8, delta.y + 20);
            carom_move move = carom_body_move(world, body, delta);
            assert_true(move.status == CAROM_OK && !move.stuck);
            assert_true(move.hit_count == 0 || !move.hits[0].inside);
            assert_true(crm_dot(move.moved, delta) >= -1e-9);
            assert_int_equal(carom_world_pairs(world).count, 0);
            hits += move.hit_count;
        }
        assert_true(hits > 100);
        carom_world_free(world);
        sprite_free(&ground);
        sprite_free(&art);
    }
}

TEST(a_mask_bounces_round_a_cave_and_never_leaves_it) {
    carom_world *world = scene_world();
    carom_body rock = add_mask_of(world, carom_box(0, 0, 200, 200));
    carom_body_carve(world, rock, carom_circle(100, 100, 97));
    carom_shape mask = carom_mask_from_shape_new(carom_circle(90, 80, 6), NULL);
    carom_body_def def = {.velocity = {9000, 3700}, .on_hit = CAROM_BOUNCE};
    carom_body ball = carom_world_add(world, mask, &def);
    size_t hits = 0;
    for (int i = 0; i < 200; i++) {
        hits += carom_world_step(world, 1.0 / 60).hit_count;
        assert_true(crm_length(crm_sub(carom_body_center(world, ball), vec(100, 100))) < 93);
        assert_int_equal(carom_world_pairs(world).count, 0);
    }
    assert_true(hits > 150);
    assert_near(crm_length(carom_body_velocity(world, ball)), crm_length(def.velocity), 1e-6);
    carom_shape_release(mask);
    end_scene();
}

// Ground whose height changes by up to 2 pixels every 1 to 3, level in all, and then a wall.
static sprite bumpy_ground(rng *random, double mirror) {
    sprite art = {.width = 600, .height = 200, .alpha = calloc(600 * 200, 1)};
    int top = 100;
    for (int x = 0, run = 0; x < art.width; x++, run--) {
        if (run <= 0) {
            run = random_int(random, 1, 3);
            top += top > 115 ? -2 : top < 85 ? 2 : random_int(random, -2, 2);
        }
        for (int y = x < 560 ? top : 0; y < art.height; y++) {
            art.alpha[y * art.width + (mirror > 0 ? x : art.width - 1 - x)] = 255;
        }
    }
    art.mask = carom_mask_new(&(carom_mask_def){.width = art.width,
                                                .height = art.height,
                                                .pixels = art.alpha,
                                                .format = CAROM_PIXELS_ALPHA});
    return art;
}

SCENE(a_character_walks_over_bumps_within_its_step_height) {
    rng random = {(uint64_t)fabs(f->shift.y) + f->reversed};
    sprite ground = bumpy_ground(&random, f->mirror);
    carom_shape box = box_at(f, 20, 0, 12, 28);
    carom_shape capsule = carom_capsule(at(f, 26, 6), at(f, 26, 22), 6);
    carom_shape heroes[] = {box, capsule, carom_mask_from_shape_new(capsule, NULL)};
    for (size_t i = 0; i < 2 * COUNT(heroes); i++) {
        double speed = i % 2 ? 0.75 : 3.25;
        carom_world *world = scene_world();
        carom_world_add(world, standing_at(ground.mask, box_at(f, 0, 0, 600, 0).origin), NULL);
        carom_body hero = carom_world_add_character(
            world, heroes[i / 2], NULL, &(carom_character_def){.step_height = CAROM_SET(2)});
        // A round foot may slip off the first corner that it lands on.
        double start = 26 + carom_body_move(world, hero, vec(0, 200)).moved.x * f->mirror;
        for (int n = 0; n * speed < 545; n++) {
            double x = start + n * speed;
            assert_near(carom_body_center(world, hero).x, at(f, fmin(x, 554), 0).x, 1e-5);
            assert_true(carom_character_stance(world, hero).on_floor);
            assert_int_equal(carom_world_pairs(world).count, 0);
            carom_body_move(world, hero, by(f, speed, 0.5));
        }
        assert_true(carom_character_stance(world, hero).on_wall);
        carom_vec rest = carom_body_center(world, hero);
        carom_body_move(world, hero, vec(0, 5));
        assert_vec_exact(carom_body_center(world, hero), rest);
    }
    carom_shape_release(heroes[2]);
    sprite_free(&ground);
}

// Over a hill, whose risers are one pixel, and up to a cliff with a low step at its top.
SCENE(round_feet_need_no_more_step_height_on_a_slope_than_a_box) {
    for (int i = 0; i < 24; i++) {
        double run = (double[]){40, 57, 130}[i % 3];
        double speed = i / 3 % 2 ? 0.75 : 3.25;
        carom_shape ball = circle_at(f, 20, 0, 16);
        carom_shape heroes[] = {
            carom_capsule(at(f, 20, 6), at(f, 20, 22), 6), ball,
            carom_mask_from_shape_new(ball, NULL),
            polygon_at(f, (carom_vec[]){{20, 28}, {14, 14}, {20, 0}, {26, 14}}, 4)};
        carom_world *world = scene_world();
        carom_world_add(world, box_at(f, 0, 100, 500, 9), NULL);
        add_mask_of(
            world,
            polygon_at(
                f, (carom_vec[]){{50, 100}, {50 + run, 60}, {60 + run, 60}, {60 + 2 * run, 100}},
                4));
        carom_world_add(world, box_at(f, 360, 93, 50, 7), NULL);
        carom_world_add(world, box_at(f, 360.5, 92, 50, 1), NULL);
        carom_body hero = carom_world_add_character(
            world, heroes[i / 6], NULL, &(carom_character_def){.step_height = CAROM_SET(1)});
        carom_body_move(world, hero, vec(0, 200));
        for (int n = 1; n * speed < 380; n++) {
            assert_true(carom_body_move(world, hero, by(f, speed, 0.5)).on_floor);
            assert_int_equal(carom_world_pairs(world).count, 0);
            if (n * speed < 320) {
                assert_near(carom_body_center(world, hero).x, at(f, 20 + n * speed, 0).x, 1e-5);
            }
        }
        assert_exact(carom_body_bounds(world, hero).max.y, at(f, 0, 100).y);
        carom_shape_release(heroes[2]);
    }
}

SCENE(a_character_falls_when_the_ground_is_dug_away) {
    carom_world *world = scene_world();
    carom_body ground = add_mask_of(world, box_at(f, 0, 100, 200, 100));
    carom_body hero = carom_world_add_character(world, box_at(f, 50, 84, 16, 16), NULL, NULL);
    assert_true(carom_character_stance(world, hero).floor == ground);
    carom_body_carve(world, ground, box_at(f, 40, 0, 40, 130));
    assert_false(carom_character_stance(world, hero).on_floor);
    carom_body_move(world, hero, vec(0, 100));
    assert_vec_exact(carom_body_center(world, hero), at(f, 58, 122));
    carom_body_fill(world, ground, box_at(f, 40, 127, 40, 3));
    carom_body_move(world, hero, vec(0, 1));
    assert_vec_exact(carom_body_center(world, hero), at(f, 58, 119));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mask_lands_flush_and_slides_over_every_seam),
        cmocka_unit_test(a_mover_of_many_parts_is_not_hung_on_a_one_way_by_its_head),
        cmocka_unit_test(a_mask_fits_a_shaft_of_its_own_width),
        cmocka_unit_test(a_buried_mask_takes_the_shortest_way_that_is_clear),
        cmocka_unit_test(a_mask_that_roams_rough_terrain_never_enters_it),
        cmocka_unit_test(a_mask_bounces_round_a_cave_and_never_leaves_it),
        cmocka_unit_test(a_character_walks_over_bumps_within_its_step_height),
        cmocka_unit_test(a_character_falls_when_the_ground_is_dug_away),
        cmocka_unit_test(round_feet_need_no_more_step_height_on_a_slope_than_a_box),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
