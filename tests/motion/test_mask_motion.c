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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mask_lands_flush_and_slides_over_every_seam),
        cmocka_unit_test(a_mask_fits_a_shaft_of_its_own_width),
        cmocka_unit_test(a_buried_mask_takes_the_shortest_way_that_is_clear),
        cmocka_unit_test(a_mask_that_roams_rough_terrain_never_enters_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
