#include "trial_props.h"

// Mostly slabs, as in a game; some are tilted or round.
static carom_shape make_prop(dice *random, double size, carom_bounds area, void *user) {
    (void)user;
    bool whole = size >= 4 && chance(random, 0.5);
    double x = roll_tidy(random, area.min.x, area.max.x, whole);
    double y = roll_tidy(random, area.min.y, area.max.y, whole);
    double width = roll_tidy(random, size, 3 * size, whole);
    double height = roll_tidy(random, size / 12, size, whole);
    if (chance(random, 0.15)) {
        return carom_circle(x, y, height);
    }
    carom_shape slab = carom_box(x, y, width, height);
    return chance(random, 0.2) ? carom_shape_rotated(slab, roll(random, -60, 60)) : slab;
}

static void lay_track(dice *random, double size, prop *item) {
    bool tidy = chance(random, 0.6);
    double speed = size / 24 * roll_tidy(random, 0.1, chance(random, 0.15) ? 24 : 3, tidy);
    item->stride = vec_scale(carom_direction(90 * roll_tidy(random, 0, 4, tidy)), speed);
    item->frames_each_way = 1 + (int)(roll(random, 2, 6) * size / speed);
}

static void follow(ground *field, prop *props, size_t number) {
    prop *item = &props[number];
    carom_shape shape = carom_body_shape(field->def.world, item->body);
    if (number < PROP_PLATFORMS) {
        obstacles_place(field->obstacles, number, shape, item->one_way);
    } else {
        hull outline = hull_of(shape, item->corners);
        item->sensor = (obstacle){.shape = outline, .bounds = hull_bounds(outline)};
    }
}

bool props_add(ground *field, prop props[PROP_COUNT]) {
    for (size_t i = 0; i < PROP_COUNT; i++) {
        bool platform = i < PROP_PLATFORMS;
        props[i] = (prop){.one_way = {0, platform && i % 3 == 2 ? -1 : 0}};
        carom_body_def def = {.layer = CAROM_SET(TRIAL_PROP_LAYER),
                              .hits = CAROM_SET(TRIAL_BODY_LAYER),
                              .one_way = props[i].one_way,
                              .sensor = !platform};
        carom_shape shape;
        if (!ground_find_spot(field, make_prop, NULL, &shape)) {
            return false;
        }
        props[i].body = carom_world_add(field->def.world, shape, &def);
        if (!props[i].body) {
            return false;
        }
        if (platform || i % 2 == 0) {
            lay_track(&field->random, field->body_size, &props[i]);
        }
        follow(field, props, i);
    }
    return true;
}

carom_push props_push(ground *field, prop props[PROP_COUNT], size_t number, double seconds,
                      carom_vec *delta) {
    prop *item = &props[number];
    *delta = item->stride;
    if (++item->frames_gone >= item->frames_each_way) {
        item->frames_gone = 0;
        item->stride = vec_scale(item->stride, -1);
    }
    carom_push push = carom_body_push(field->def.world, item->body, *delta, seconds);
    follow(field, props, number);
    return push;
}
