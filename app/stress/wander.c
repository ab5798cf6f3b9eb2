// Exact ties are where collision code breaks, and random fractions never make one. So a share of
// the sizes, places and speeds are whole numbers, and a share of the headings are compass points or
// run from a corner of the body to a corner of the level.
#include "wander.h"

const pace *pick_pace(dice *random, const pace *paces) {
    for (double share = roll(random, 0, 1); share >= paces->up_to_share;) {
        paces++;
    }
    return paces;
}

carom_shape wander_shape(dice *random, double size, carom_bounds area) {
    bool whole = size >= 4 && chance(random, 0.5);
    double x = roll_tidy(random, area.min.x, area.max.x, whole);
    double y = roll_tidy(random, area.min.y, area.max.y, whole);
    double width = roll_tidy(random, size / 5, size * 0.75, whole);
    double height = roll_tidy(random, width, size, whole);
    if (chance(random, 1.0 / 3)) {
        return carom_circle(x, y, width / 2);
    }
    carom_shape shape =
        chance(random, 0.5)
            ? carom_box(x, y, width, height)
            : carom_capsule((carom_vec){x, y}, (carom_vec){x, y + height - width / 2}, width / 4);
    return chance(random, 0.25) ? carom_shape_rotated(shape, roll(random, 0, 360)) : shape;
}

static carom_vec aim(dice *random, double speed, carom_shape body, point_list landmarks) {
    carom_vec corners[CAROM_MAX_VERTICES];
    size_t count = carom_shape_vertices(body, corners, CAROM_MAX_VERTICES);
    carom_vec from = pick(random, (point_list){corners, count});
    carom_vec toward = vec_sub(pick(random, landmarks), from);
    // Halving is exact, so the aim stays true. A landmark within reach is arrived at exactly.
    while (vec_length(toward) > speed) {
        toward = vec_scale(toward, 0.5);
    }
    return toward;
}

static carom_vec roam(dice *random, double speed) {
    bool tidy = chance(random, 0.25);
    double degrees = tidy ? 45 * floor(roll(random, 0, 8)) : roll(random, 0, 360);
    carom_vec delta = vec_scale(carom_direction(degrees), speed);
    return tidy ? (carom_vec){trunc(delta.x), trunc(delta.y)} : delta;
}

static course new_course(dice *random, carom_shape body, point_list landmarks) {
    // Slow courses last, so that bodies come to lean on walls and creep over seams.
    static const pace paces[] = {
        {0.30, 0.01, 8, 30},
        {0.55, 8, 100, 6},
        {0.75, 100, 1000, 2},
        {1.00, 1000, WANDER_TOP_SPEED, 2},
    };
    const pace *range = pick_pace(random, paces);
    double speed = roll(random, range->slowest, range->fastest);
    carom_vec delta =
        chance(random, 0.4) ? aim(random, speed, body, landmarks) : roam(random, speed);
    return (course){delta, 1 + (int)roll(random, 0, range->most_frames)};
}

carom_vec wander_step(dice *random, course *current, carom_shape body, point_list landmarks) {
    if (current->frames_left == 0) {
        *current = new_course(random, body, landmarks);
    }
    current->frames_left--;
    return current->delta;
}
