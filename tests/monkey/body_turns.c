// Turns that add, change and remove bodies, and save and restore the world.
#include "monkey/monkey.h"

carom_body_def draw_def(monkey *m) {
    carom_body_def def = {.one_way = draw_one_way(m)};
    int role = draw_below(m, 8);
    def.sensor = role == 1 || (role >= 4 && draw_one_in(m, 8));
    def.fixed = role < 3 && draw_one_in(m, 3);
    def.pushable = role == 3;
    if (draw_one_in(m, 4)) {
        def.layer = (carom_optional_bits)CAROM_SET((uint32_t)draw_below(m, 4));
        def.hits = (carom_optional_bits)CAROM_SET((uint32_t)draw_below(m, 4));
        def.ignore = draw_one_in(m, 2) ? draw_body(m) : 0;
    }
    if (role >= 5) {
        def.velocity = crm_scale(draw_delta(m), 16);
        def.acceleration = draw_one_in(m, 3) ? crm_scale(draw_delta(m), 16) : vec(0, 0);
        def.on_hit = role == 5 ? CAROM_STOP : CAROM_BOUNCE;
    }
    if (role == 7) {
        def.restitution = (carom_optional_number)CAROM_SET(draw_number(m, 0, 4) / 4);
        def.mass = draw_number(m, 0, 4);
        def.friction = draw_one_in(m, 3) ? draw_number(m, 0, 60) : 0;
    }
    if (m->traced) {
        print_error("  role %d, sensor %d, one way (%g, %g), velocity (%.17g, %.17g)\n", role,
                    def.sensor, def.one_way.x, def.one_way.y, def.velocity.x, def.velocity.y);
    }
    return def;
}

static carom_character_def draw_character_def(monkey *m) {
    carom_character_def def = {.up = draw_one_way(m)};
    def.floor_angle.value = draw_one_in(m, 4) ? draw_number(m, 0, 89) : 0;
    def.step_height.value = draw_one_in(m, 2) ? draw_number(m, 0, 8) : 0;
    def.nudge.value = draw_one_in(m, 3) ? draw_number(m, 0, 4) : 0;
    def.max_speed = draw_one_in(m, 6) ? draw_number(m, 0, 200) : 0;
    def.max_fall_speed = draw_one_in(m, 6) ? draw_number(m, 0, 200) : 0;
    def.top_down = draw_one_in(m, 6);
    def.whole_pixels = draw_one_in(m, 5);
    if (m->traced) {
        print_error("  top down %d, whole pixels %d\n", def.top_down, def.whole_pixels);
    }
    return def;
}

static bool has_room(const monkey *m, size_t count) {
    return carom_world_bodies(m->world, NULL, 0) + count <= (m->crowded ? MOST_BODIES : FEW_BODIES);
}

static void add_body(monkey *m) {
    carom_shape shape = draw_shape(m);
    carom_body_def def = draw_def(m);
    if (has_room(m, 1)) {
        answered_if(m, carom_world_add(draw_world(m), shape, &def));
    }
}

static void add_character(monkey *m) {
    carom_shape shape = draw_shape(m);
    carom_body_def def = draw_one_in(m, 4) ? draw_def(m) : (carom_body_def){0};
    carom_character_def options = draw_character_def(m);
    if (has_room(m, 1)) {
        answered_if(m, carom_world_add_character(draw_world(m), shape, &def, &options));
    }
}

static void add_many(monkey *m) {
    carom_shape shapes[3];
    size_t count = (size_t)draw_below(m, 4);
    for (size_t i = 0; i < count; i++) {
        shapes[i] = draw_shape(m);
    }
    carom_body_def def = draw_def(m);
    if (has_room(m, count)) {
        answered_if(m, carom_world_add_many(draw_world(m), shapes, count, &def, NULL, NULL));
    }
}

static void remove_body(monkey *m) {
    m->removed = draw_body(m);
    bool existed = carom_body_exists(m->world, m->removed);
    size_t allocations = m->heap.allocations;
    REQUIRE(carom_body_remove(m->world, m->removed) == existed);
    REQUIRE(answered(m) && m->heap.allocations == allocations);
    REQUIRE(!carom_body_exists(m->world, m->removed));
}

static void teleport(monkey *m) {
    carom_body body = draw_body(m);
    carom_anchor anchor = draw_anchor(m);
    carom_vec place = draw_place(m);
    carom_world *world = draw_world(m);
    answered_if(m, anchor == CAROM_CENTER ? carom_body_set_center(world, body, place)
                                          : carom_body_set_anchor(world, body, anchor, place));
}

static void reshape(monkey *m) {
    carom_body body = draw_body(m);
    carom_shape shape = draw_shape(m);
    carom_anchor anchor = draw_anchor(m);
    int form = draw_below(m, 3);
    carom_world *world = draw_world(m);
    if (form == 0) {
        note(m, carom_body_try_shape(world, body, shape, anchor));
        answered(m);
    } else {
        answered_if(m, form == 1 ? carom_body_set_shape(world, body, shape)
                                 : carom_body_set_frame(world, body, shape, anchor));
    }
}

static void change_many(monkey *m) {
    carom_body bodies[3];
    carom_shape shapes[3];
    carom_vec vecs[3];
    size_t count = (size_t)draw_below(m, 4);
    int form = draw_below(m, 4);
    for (size_t i = 0; i < count; i++) {
        bodies[i] = draw_body(m);
        vecs[i] = form < 2 ? draw_place(m) : crm_scale(draw_delta(m), 16);
        shapes[i] = form == 0 ? draw_shape_at(m, vecs[i]) : (carom_shape){0};
    }
    carom_world *world = draw_world(m);
    answered_if(m, form == 0   ? carom_bodies_set_shapes(world, bodies, count, shapes)
                   : form == 1 ? carom_bodies_set_anchors(world, bodies, count, CAROM_CENTER, vecs)
                   : form == 2 ? carom_bodies_set_velocities(world, bodies, count, vecs)
                               : carom_bodies_set_accelerations(world, bodies, count, vecs));
}

static void set_motion(monkey *m) {
    carom_body body = draw_body(m);
    carom_vec value = crm_scale(draw_delta(m), 16);
    bool pulls = draw_one_in(m, 3);
    answered_if(m, (pulls ? carom_body_set_acceleration : carom_body_set_velocity)(draw_world(m),
                                                                                   body, value));
}

static void set_options(monkey *m) {
    carom_body body = draw_body(m);
    if (draw_one_in(m, 3)) {
        carom_character_def def = draw_character_def(m);
        answered_if(m, carom_character_set_def(draw_world(m), body, &def));
    } else {
        carom_body_def def = draw_def(m);
        answered_if(m, carom_body_set_def(draw_world(m), body, &def));
    }
}

static void edit_terrain(monkey *m) {
    carom_body body = draw_body(m);
    carom_shape shape = carom_body_shape(m->world, body);
    carom_clear_error();
    if (shape.kind == CAROM_TILES) {
        carom_cell cell = draw_cell(m, 0, 4);
        answered_if(m, carom_body_set_tile(m->world, body, cell, draw_tile(m)));
    } else {
        carom_shape brush = draw_shape_at(m, crm_add(shape.origin, draw_vec(m, -4, 8)));
        bool fills = draw_one_in(m, 2);
        answered_with(m,
                      (fills ? carom_body_fill : carom_body_carve)(m->world, body, brush).status);
    }
}

static void keep_trail(monkey *m) {
    carom_body body = draw_body(m);
    answered_if(m, carom_body_keep_trail(m->world, body, !draw_one_in(m, 4)));
}

static void save_world(monkey *m) {
    if (m->saved ? answered_if(m, carom_world_snapshot_into(draw_world(m), m->saved))
                 : answered_if(m, (m->saved = carom_world_snapshot(draw_world(m))) != NULL)) {
        m->saved_stays = m->stays;
        m->saved_checksum = carom_world_checksum(m->world);
    }
}

static void restore_world(monkey *m) {
    size_t allocations = m->heap.allocations;
    if (answered_if(m, carom_world_restore(draw_world(m), m->saved))) {
        m->stays = m->saved_stays;
        REQUIRE(carom_world_checksum(m->world) == m->saved_checksum);
    }
    REQUIRE(m->heap.allocations == allocations);
}

const monkey_turn BODY_TURNS[] = {
    CHANGE(add_body),      CHANGE(add_body),      CHANGE(add_body),      CHANGE(add_body),
    CHANGE(add_character), CHANGE(add_character), CHANGE(add_many),      CHANGE(remove_body),
    CHANGE(teleport),      CHANGE(reshape),       CHANGE(change_many),   CHANGE(set_motion),
    CHANGE(set_options),   CHANGE(edit_terrain),  CHANGE(keep_trail),    CHANGE(read_events),
    CHANGE(read_events),   QUESTION(save_world),  CHANGE(restore_world), {0},
};
