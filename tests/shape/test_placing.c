// Making shapes, and placing, rotating and insetting them.
#include "support/random.h"
#include "support/testing.h"

static void expect_bounds(carom_shape shape, double x, double y, double width, double height) {
    assert_vec_exact(carom_shape_bounds(shape).min, vec(x, y));
    assert_vec_exact(carom_shape_bounds(shape).max, vec(x + width, y + height));
}

TEST(directions_are_exact_at_right_angles_and_true_between) {
    carom_vec expected[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (int quarters = -8; quarters <= 8; quarters++) {
        assert_vec_exact(carom_direction(90 * quarters), expected[(quarters + 8) % 4]);
    }
    rng random = {1};
    for (int i = 0; i < 2000; i++) {
        double degrees = random_number(&random, -360, 360);
        double radians = degrees * 3.14159265358979323846 / 180;
        assert_vec_near(carom_direction(degrees), vec(cos(radians), sin(radians)), 2e-15);
    }
}

TEST(every_anchor_places_every_shape) {
    carom_shape shapes[] = {carom_box(1, 2, 12, 28), carom_rounded_box(1, 2, 12, 28, 0.3),
                            carom_capsule(vec(3, 19), vec(3, 3), 6)};
    for (size_t i = 0; i < 9 * COUNT(shapes); i++) {
        int column = (int)i % 3;
        int row = (int)i % 9 / 3;
        carom_shape placed =
            carom_shape_placed(shapes[i / 9], (carom_anchor)(i % 9), vec(100, 200));
        expect_bounds(placed, 100 - 6 * column, 200 - 14 * row, 12, 28);
        assert_vec_exact(carom_shape_anchor(placed, (carom_anchor)(i % 9)), vec(100, 200));
    }
    assert_int_equal(carom_shape_placed(shapes[0], (carom_anchor)9, vec(0, 0)).kind,
                     CAROM_NO_SHAPE);
    assert_error(CAROM_ERROR_ARGUMENT, "anchor is 9");
}

TEST(a_quarter_turn_is_exact_and_clockwise) {
    expect_bounds(carom_shape_rotated(carom_box(0, 0, 20, 10), 90), 5, -5, 10, 20);
    expect_bounds(carom_shape_rotated_about(carom_box(0, 0, 20, 10), 90, vec(0, 0)), -10, 0, 10,
                  20);
    expect_bounds(carom_shape_rotated_about(carom_segment(vec(0, 0), vec(8, 0)), 90, vec(0, 0)), 0,
                  0, 0, 8);
}

TEST(turning_every_frame_keeps_the_size) {
    carom_shape box = carom_box(0, 0, 20, 10);
    for (int i = 0; i < 36000; i++) {
        box = carom_shape_rotated(box, 0.01);
    }
    assert_vec_near(carom_shape_bounds(box).min, vec(0, 0), 1e-8);
    assert_vec_near(carom_shape_bounds(box).max, vec(20, 10), 1e-8);
}

TEST(a_hitbox_is_inset_from_its_picture) {
    carom_inset inset = {8, 4, 6, -2};
    expect_bounds(carom_box_inset(carom_box(100, 100, 32, 32), inset), 108, 104, 18, 30);
    expect_bounds(carom_box_inset(carom_rounded_box(100, 100, 32, 32, 12), inset), 108, 104, 18,
                  30);
    carom_box_inset(carom_box(0, 0, 10, 10), inset);
    assert_error(CAROM_ERROR_ARGUMENT, "width left by inset is -4");
    carom_box_inset(carom_circle(0, 0, 10), inset);
    assert_error(CAROM_ERROR_ARGUMENT, "picture is a circle");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(directions_are_exact_at_right_angles_and_true_between),
        cmocka_unit_test(every_anchor_places_every_shape),
        cmocka_unit_test(a_quarter_turn_is_exact_and_clockwise),
        cmocka_unit_test(turning_every_frame_keeps_the_size),
        cmocka_unit_test(a_hitbox_is_inset_from_its_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
