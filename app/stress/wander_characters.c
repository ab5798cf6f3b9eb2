#include "wander_characters.h"

static carom_shape form_of(int form, double width, double height) {
    double radius = lesser(width, height) / 2;
    switch (form) {
    case 0:
        return carom_rounded_box(0, 0, width, height, radius / 2);
    case 1:
        return carom_circle(0, 0, height / 2);
    case 2:
        return carom_capsule((carom_vec){0, 0},
                             (carom_vec){width - 2 * radius, height - 2 * radius}, radius);
    default:
        return carom_box(0, 0, width, height);
    }
}

// Most keep each default, as they would in a game.
static carom_character_def random_def(dice *random, double size) {
    carom_character_def def = {.up = {0, -1}};
    if (chance(random, 0.2)) {
        bool square = chance(random, 0.6);
        def.up = carom_direction(90 * roll_tidy(random, 0, 4, square));
    }
    if (chance(random, 0.3)) {
        def.floor_angle = (carom_optional_number)CAROM_SET(roll_tidy(random, -1, 80, true));
    }
    if (chance(random, 0.4)) {
        def.step_height.set = true;
        def.step_height.value = size / 24 * roll_tidy(random, -1, 16, true);
    }
    if (chance(random, 0.3)) {
        def.nudge.set = true;
        def.nudge.value = size / 24 * roll_tidy(random, -1, 4, true);
    }
    def.max_fall_speed = chance(random, 0.3) ? 20 * size : 0;
    def.top_down = chance(random, 0.15);
    def.whole_pixels = size >= 8 && chance(random, 0.2);
    return def;
}

build wander_build(dice *random, double size, carom_bounds area) {
    build body = {.def = random_def(random, size)};
    body.by_velocity = chance(random, 0.7);
    body.options.axis_separated = chance(random, 0.15);
    body.options.sub_step = chance(random, 0.1) ? size / 4 : 0;

    carom_vec up = body.def.up;
    bool upright = fabs(up.y) >= fabs(up.x);
    body.feet = upright ? (up.y < 0 ? CAROM_MID_BOTTOM : CAROM_MID_TOP)
                        : (up.x < 0 ? CAROM_MID_RIGHT : CAROM_MID_LEFT);

    bool whole = size >= 4 && chance(random, 0.5);
    int form = (int)roll(random, 0, 5);
    double width = roll_tidy(random, size / 4, size * 0.75, whole);
    double height = roll_tidy(random, width, size, whole);
    carom_vec at = {0, 0};
    at.x = roll_tidy(random, area.min.x, area.max.x, whole);
    at.y = roll_tidy(random, area.min.y, area.max.y, whole);
    body.standing =
        build_align(&body, carom_shape_placed(form_of(form, width, height), CAROM_TOP_LEFT, at));
    body.crouching = form_of(form, width, height / 2);
    return body;
}

carom_shape build_align(const build *body, carom_shape shape) {
    carom_vec corner = carom_shape_anchor(shape, CAROM_TOP_LEFT);
    carom_vec whole = {floor(corner.x + 0.5), floor(corner.y + 0.5)};
    return body->def.whole_pixels ? carom_shape_placed(shape, CAROM_TOP_LEFT, whole) : shape;
}

static void change_buttons(dice *random, buttons *held) {
    // Sizes a second. At 60 frames, 2.5 is one pixel a frame for a body of 24.
    static const pace paces[] = {
        {0.25, 0, 0, 60},   {0.35, 0.01, 1, 30},  {0.85, 1, 12, 60},
        {0.95, 12, 100, 8}, {1.00, 100, 2500, 2},
    };
    const pace *range = pick_pace(random, paces);
    bool tidy = chance(random, 0.5);
    double speed = 2.5 * roll_tidy(random, range->slowest / 2.5, range->fastest / 2.5, tidy);
    held->run.x = chance(random, 0.5) ? speed : -speed;
    held->run.y = speed * roll_tidy(random, tidy ? -2 : -1, 1, tidy);
    held->crouch = chance(random, 0.2);
    held->frames_left = 1 + (int)roll(random, 0, range->most_frames);
}

void wander_buttons(dice *random, buttons *held) {
    if (held->frames_left == 0) {
        change_buttons(random, held);
    }
    held->frames_left--;
    held->jump = chance(random, held->run.x == 0 ? 0.005 : 0.04);
    held->drop = chance(random, 0.02);
}
