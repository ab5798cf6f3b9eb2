// The promises of moving, on random scenes.
#include "support/frames.h"
#include "support/reference.h"

#define SOLIDS 14

typedef struct yard {
    carom_world *world;
    carom_shape solids[SOLIDS];
    carom_vec base;
} yard;

static yard random_yard(rng *random, bool whole) {
    yard y = {.world = scene_world(),
              .base = random_int(random, 0, 2) ? vec(0, 0) : vec(7e6, -5e6)};
    char rows[10 * 11 + 1] = "";
    for (size_t i = 0; i + 1 < sizeof rows; i++) {
        bool rim = i < 11 || i > 98 || i % 11 == 0 || i % 11 == 9;
        rows[i] = (char)(i % 11 == 10 ? '\n'
                         : rim        ? '#'
                                      : "............##/\\_"[random_int(random, 0, 16)]);
    }
    y.solids[0] = tiles_at(&PLAIN_FRAME, y.base.x, y.base.y, 8, rows);
    carom_world_add(y.world, y.solids[0], NULL);
    for (int i = 1; i < SOLIDS; i++) {
        carom_vec center = crm_add(y.base, random_vec(random, 0, 80));
        y.solids[i] = random_convex(random, i % CONVEX_FORMS, center, 12, whole);
        carom_world_add(y.world, y.solids[i], NULL);
        carom_shape_release(y.solids[i]);
    }
    return y;
}

static void expect_clear_path(const yard *y, carom_shape mover, const carom_move *move) {
    carom_vec from = {0, 0};
    for (size_t i = 0; i < move->path_count; from = move->path[i++]) {
        for (int k = 0; k < SOLIDS; k++) {
            double gap = reference_path_gap(shifted(mover, from, 1), crm_sub(move->path[i], from),
                                            1, y->solids[k], true);
            assert_true(gap >= -CAROM_SLOP);
        }
    }
}

static void wander(rng *random, const yard *y, carom_body body, bool whole) {
    for (int n = 0; n < 12; n++) {
        carom_vec delta =
            crm_scale(random_vec(random, -6, 6), (double[]){1, 1, 4, 1000, 1e-3}[n % 5]);
        delta = whole ? vec(floor(delta.x), floor(delta.y)) : delta;
        carom_shape before = carom_body_shape(y->world, body);
        carom_move move = carom_body_move(y->world, body, delta);
        assert_true(!move.stuck && move.status == CAROM_OK &&
                    (move.hit_count == 0 || !move.hits[0].inside));
        assert_true(crm_dot(move.moved, delta) >= -CAROM_SLOP * crm_length(delta));
        expect_clear_path(y, before, &move);
        carom_vec place = crm_sub(carom_body_center(y->world, body), y->base);
        assert_true(fmax(fabs(place.x - 40), fabs(place.y - 40)) <= 32 + CAROM_SLOP);
    }
}

// Pressed one way for long enough, a body stops, and then keeps every bit.
static void expect_rest(rng *random, const yard *y, carom_body body) {
    carom_vec press = crm_scale(carom_direction(random_number(random, 0, 360)), 50);
    carom_vec moved = press;
    for (int n = 0; n < 1000 && crm_length(moved) > CAROM_SLOP; n++) {
        moved = carom_body_move(y->world, body, press).moved;
    }
    if (crm_length(moved) > CAROM_SLOP) {
        return; // still sliding down a face that is nearly square to the press
    }
    carom_body_move(y->world, body, press);
    for (int n = 0; n < 3; n++) {
        assert_vec_exact(carom_body_move(y->world, body, press).moved, vec(0, 0));
    }
}

TEST(no_move_ends_in_or_crosses_a_solid_and_rest_is_still) {
    rng random = {1};
    for (int round = 0; round < 150 * EFFORT; round++) {
        bool whole = round % 2;
        yard y = random_yard(&random, whole);
        carom_vec center = crm_add(y.base, random_vec(&random, 16, 64));
        carom_shape shape = random_convex(&random, round % CONVEX_FORMS, center, 6, whole);
        carom_body body = carom_world_add(y.world, shape, NULL);
        carom_shape_release(shape);
        if (!carom_body_move(y.world, body, vec(0, 0)).stuck) {
            wander(&random, &y, body, whole);
            expect_rest(&random, &y, body);
        }
        end_scene();
    }
}

// A floor of loose pieces, all turned by one angle, must slide a body just as one long piece does.
TEST(seams_do_not_snag_at_any_angle) {
    rng random = {2};
    for (int round = 0; round < 600 * EFFORT; round++) {
        double degrees =
            round % 4 ? random_number(&random, 0, 360) : 45 * random_int(&random, 0, 7);
        carom_vec base = round % 3 ? vec(0, 0) : vec(-6e6, 8e6);
        carom_vec along = carom_direction(degrees);
        carom_vec down = crm_perp(along);
        carom_world *world = scene_world();
        bool segments = random_int(&random, 0, 1);
        for (int i = -2; i < 14; i++) {
            carom_vec corner = vec(base.x + 16 * i, base.y);
            carom_shape piece = segments ? carom_segment(corner, vec(corner.x + 16, corner.y))
                                         : carom_box(corner.x, corner.y, 16, 16);
            carom_world_add(world, carom_shape_rotated_about(piece, degrees, base), NULL);
        }
        int form = random_int(&random, 0, CONVEX_FORMS - 1);
        carom_shape shape = random_convex(&random, form, vec(base.x, base.y - 20), 8, true);
        double turn = round % 2 ? degrees : 0;
        carom_body body = carom_world_add(world, carom_shape_rotated(shape, turn), NULL);
        carom_shape_release(shape);
        carom_body_set_center(world, body, crm_add_scaled(base, down, -20));
        carom_body_move(world, body, crm_scale(down, 40));
        double press = (double[]){0, 1e-9, 1e-6, 2, 30}[random_int(&random, 0, 4)];
        for (int n = 0; n < 40; n++) {
            carom_move move =
                carom_body_move(world, body, crm_add_scaled(crm_scale(along, 4), down, press));
            assert_near(crm_dot(move.moved, along), 4, 1e-5);
            assert_near(crm_dot(move.moved, down), 0, 1e-5);
        }
        end_scene();
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_move_ends_in_or_crosses_a_solid_and_rest_is_still),
        cmocka_unit_test(seams_do_not_snag_at_any_angle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
