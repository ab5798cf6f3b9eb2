// Turns that read back what was set, and those on the small helpers: clock, pacer and camera.
#include "monkey/monkey.h"

static bool same_vec(carom_vec a, carom_vec b) {
    return a.x == b.x && a.y == b.y;
}

static void read_body(monkey *m) {
    carom_body body = draw_body(m);
    carom_anchor anchor = draw_anchor(m);
    carom_vec point = carom_body_anchor(draw_world(m), body, anchor);
    note_vec(m, point);
    if (!answered(m)) {
        return;
    }
    const carom_world *world = m->world;
    carom_shape shape = carom_body_shape(world, body);
    carom_body_def def = carom_body_get_def(world, body);
    carom_vec velocity;
    carom_vec acceleration;
    REQUIRE(carom_bodies_velocities(world, &body, 1, &velocity));
    REQUIRE(carom_bodies_accelerations(world, &body, 1, &acceleration));
    REQUIRE(same_vec(point, carom_shape_anchor(shape, anchor)));
    REQUIRE(same_vec(carom_body_center(world, body), carom_shape_anchor(shape, CAROM_CENTER)));
    REQUIRE(same_vec(carom_body_bounds(world, body).max, carom_shape_bounds(shape).max));
    REQUIRE(same_vec(velocity, def.velocity) && same_vec(acceleration, def.acceleration));
    REQUIRE(same_vec(carom_body_acceleration(world, body), acceleration));
    REQUIRE(carom_body_user(world, body) == def.user);
    note(m, carom_world_is_at_rest(world));
    REQUIRE(answered(m));
}

// Options that were read can be set again.
static void set_options_back(monkey *m) {
    carom_body body = draw_body(m);
    if (carom_body_is_character(m->world, body) && draw_one_in(m, 2)) {
        carom_character_def def = carom_character_get_def(m->world, body);
        carom_character_set_def(m->world, body, &def);
    } else {
        carom_body_def def = carom_body_get_def(m->world, body);
        carom_body_set_def(m->world, body, &def);
    }
    REQUIRE(answered(m) || m->status == CAROM_ERROR_MEMORY || !carom_body_exists(m->world, body));
}

static void read_grid(monkey *m) {
    carom_shape grid = m->owned[draw_below(m, OWNED_SHAPES)];
    if (grid.kind == CAROM_TILES) {
        note(m, (uint64_t)carom_tiles_columns(grid) + (uint64_t)carom_tiles_rows(grid));
        note_vec(m, carom_tiles_tile_size(grid));
        REQUIRE(answered(m));
        return;
    }
    carom_cell corner = draw_cell(m, -2, 6);
    uint8_t bytes[8][8];
    if (answered_if(
            m, carom_mask_read(grid, (carom_region){corner.x, corner.y, 8, 8}, bytes[0], 0, 0))) {
        for (int32_t i = 0; i < 64; i++) {
            carom_cell pixel = {corner.x + i % 8, corner.y + i / 8};
            REQUIRE(bytes[i / 8][i % 8] == (carom_mask_get(grid, pixel) ? 255 : 0));
        }
        carom_region solid = carom_mask_solid_region(grid);
        REQUIRE(solid.x + solid.width <= carom_mask_size(grid).x);
    }
}

static void advance_clock(monkey *m) {
    m->clock.tick = draw_seconds(m);
    m->clock.scale = (carom_optional_number)CAROM_SET(draw_number(m, 0, 4));
    carom_ticks ticks = carom_clock_advance(&m->clock, draw_seconds(m));
    if (answered_with(m, ticks.status)) {
        REQUIRE(ticks.count <= 8 && ticks.blend >= 0 && ticks.blend < 1 && ticks.dropped >= 0);
        note_number(m, ticks.dropped);
    }
}

static void advance_pacer(monkey *m) {
    m->pacer.speed = draw_delta(m);
    double seconds = draw_seconds(m);
    double left = seconds;
    carom_cell step = carom_pacer_advance(&m->pacer, &left);
    REQUIRE(abs(step.x) + abs(step.y) <= answered(m));
    REQUIRE(m->status || (left >= 0 && left <= seconds));
    note_vec(m, m->pacer.fraction);
}

static void aim_camera(monkey *m) {
    carom_vec corner = draw_place(m);
    carom_bounds bounds = {corner, crm_add(corner, draw_vec(m, 0, 40))};
    carom_camera camera = carom_camera_fit(bounds, draw_vec(m, 8, 100));
    carom_vec point = draw_place(m);
    note_vec(m, carom_camera_view(camera).max);
    note_vec(m, carom_camera_to_screen(camera, point));
    note_vec(m, carom_camera_to_world(camera, draw_vec(m, 0, 100)));
    answered(m);
}

const monkey_turn READING_TURNS[] = {
    QUESTION(read_body),
    CHANGE(set_options_back),
    QUESTION(read_grid),
    QUESTION(advance_clock),
    QUESTION(advance_pacer),
    QUESTION(aim_camera),
    {0},
};
