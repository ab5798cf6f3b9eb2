// Turns that add, move and remove hundreds of bodies at once, which is when the index and the
// sensors take their other paths.
#include "monkey/monkey.h"

// One of a few layouts: even rows, scattered, or scattered with a pile in the tidy area.
static carom_vec draw_crowd_place(monkey *m, int layout, size_t i) {
    if (layout < 2) {
        size_t row = i / 20;
        carom_vec place = vec(24 - 12 * (double)(i % 20), 24 - 12 * (double)row);
        return crm_add(m->base, layout ? crm_add(place, draw_vec(m, 0, 4)) : place);
    }
    return layout == 3 && i % 12 == 0 ? draw_place(m) : draw_wide_place(m);
}

static void add_crowd(monkey *m) {
    size_t first = carom_world_bodies(m->world, NULL, 0);
    size_t count = draw_one_in(m, 2) ? 300 : (size_t)draw_below(m, 100);
    count = first + count <= MOST_BODIES ? count : (MOST_BODIES - first) / 2;
    int layout = draw_below(m, 4);
    carom_body_def def = draw_def(m);
    carom_shape model = draw_shape(m);
    bool alike = carom_shape_parts(model, EVERYWHERE, NULL, 0) == 1 &&
                 crm_length(crm_bounds_size(carom_shape_bounds(model))) < 24;
    carom_clear_error();
    rng random;
    improvise(m, &random);
    carom_shape shapes[MOST_BODIES];
    for (size_t i = 0; i < count; i++) {
        carom_vec place = draw_crowd_place(m, layout, first + i);
        shapes[i] = model;
        shapes[i].origin = place;
        if (!alike || draw_one_in(m, 32)) {
            shapes[i] =
                draw_one_in(m, 8) ? draw_shape_at(m, place) : carom_box(place.x, place.y, 6, 6);
        }
    }
    answered_if(m, carom_world_add_many(m->world, shapes, count, &def, NULL, NULL));
}

// Writes all the bodies, or every second, third or more. Returns how many.
static size_t draw_crowd(monkey *m, carom_body *bodies) {
    const size_t strides[] = {1, 1, 2, 3, 7, 20};
    size_t stride = strides[draw_below(m, COUNT(strides))];
    size_t total = carom_world_bodies(m->world, bodies, MOST_BODIES);
    size_t count = 0;
    for (size_t i = (size_t)draw_below(m, (int)stride); i < total; i += stride) {
        bodies[count++] = bodies[i];
    }
    return count;
}

static void stir_crowd(monkey *m) {
    carom_body bodies[MOST_BODIES];
    size_t count = draw_crowd(m, bodies);
    int layout = draw_below(m, 8);
    carom_vec drift = draw_delta(m);
    rng random;
    improvise(m, &random);
    carom_vec places[MOST_BODIES];
    REQUIRE(carom_bodies_anchors(m->world, bodies, count, CAROM_CENTER, places));
    for (size_t i = 0; i < count; i++) {
        places[i] = layout < 4 ? draw_crowd_place(m, layout, carom_body_index(bodies[i]))
                               : crm_add(places[i], layout < 6 ? drift : draw_vec(m, -4, 4));
    }
    answered_if(m, carom_bodies_set_anchors(m->world, bodies, count, CAROM_CENTER, places));
}

static void launch_crowd(monkey *m) {
    carom_body bodies[MOST_BODIES];
    size_t count = draw_crowd(m, bodies);
    double scale = draw_number(m, 0, 16);
    rng random;
    improvise(m, &random);
    carom_vec velocities[MOST_BODIES];
    for (size_t i = 0; i < count; i++) {
        velocities[i] = crm_scale(draw_vec(m, -24, 24), scale);
    }
    answered_if(m, carom_bodies_set_velocities(m->world, bodies, count, velocities));
}

static void thin_crowd(monkey *m) {
    carom_body bodies[MOST_BODIES];
    size_t count = draw_crowd(m, bodies);
    size_t allocations = m->heap.allocations;
    REQUIRE(carom_bodies_remove(m->world, bodies, count) == count);
    REQUIRE(answered(m) && m->heap.allocations == allocations);
}

const monkey_turn CROWD_TURNS[] = {
    CHANGE(add_crowd),  CHANGE(add_crowd),    CHANGE(stir_crowd), CHANGE(stir_crowd),
    CHANGE(stir_crowd), CHANGE(launch_crowd), CHANGE(thin_crowd), {0},
};
