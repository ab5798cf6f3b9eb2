#include "hero.h"

// In pixels and seconds, at a scale of 1.
#define RUN_SPEED 130.0
#define RUN_ACCELERATION 1400.0
#define GRAVITY 900.0
#define JUMP_SPEED 320.0
#define COYOTE_SECONDS 0.1 // after walking off a ledge, in which a jump still works
#define JUMP_WISH_TICKS 6

hero hero_add(game *g, carom_shape shape, const carom_character_def *def, double scale) {
    carom_body body = carom_world_add_character(g->world, shape, NULL, def);
    carom_body_keep_trail(g->world, body, true);
    return (hero){.body = body, .scale = scale, .facing = 1};
}

void hero_run(game *g, hero *h, input in, const carom_move_def *how) {
    carom_vec velocity = carom_body_velocity(g->world, h->body);
    carom_stance stance = carom_character_stance(g->world, h->body);
    double wish = arrows(in.held).x, change = RUN_ACCELERATION * h->scale * TICK;
    h->facing = wish != 0 ? wish : h->facing;
    velocity.x += clamped(wish * RUN_SPEED * h->scale - velocity.x, -change, change);

    h->jump_wish = in.pressed & KEY_SPACE ? JUMP_WISH_TICKS : h->jump_wish - (h->jump_wish > 0);
    if (h->jump_wish && in.held & KEY_DOWN && carom_character_drop_through(g->world, h->body)) {
        h->jump_wish = 0;
    }
    bool grounded = stance.on_floor || (stance.air_time < COYOTE_SECONDS && velocity.y > 0);
    if (h->jump_wish && grounded) {
        velocity.y = -JUMP_SPEED * h->scale;
        h->jump_wish = 0;
        h->jumps++;
    }
    bool cut_short = velocity.y < 0 && !(in.held & KEY_SPACE);
    carom_vec gravity = {0, GRAVITY * h->scale * (cut_short ? 2.5 : 1)};
    carom_body_set_velocity(g->world, h->body, velocity);
    carom_character_move_and_slide(g->world, h->body, TICK, gravity, how);
}

void hero_roam(game *g, hero *h, input in) {
    carom_vec way = vec_unit(arrows(in.held));
    h->facing = way.x != 0 ? copysign(1, way.x) : h->facing;
    carom_vec delta = vec_scale(way, RUN_SPEED * h->scale * TICK);
    carom_body_move(g->world, h->body, delta);
}

carom_vec hero_feet(const game *g, const hero *h) {
    return carom_body_anchor(g->world, h->body, CAROM_MID_BOTTOM);
}

void hero_place(game *g, const hero *h, carom_vec feet) {
    carom_body_set_anchor(g->world, h->body, CAROM_MID_BOTTOM, feet);
    carom_body_set_velocity(g->world, h->body, (carom_vec){0, 0});
}

void hero_paint(const game *g, const hero *h, painter *p) {
    carom_shape shape = carom_body_shape(g->world, h->body);
    carom_bounds bounds = carom_shape_bounds(shape);
    carom_vec size = bounds_size(bounds);
    if (shape.kind == CAROM_BOX) {
        shape = carom_rounded_box(bounds.min.x, bounds.min.y, size.x, size.y, size.x / 5);
    }
    paint_shape(p, shape, TEAL);
    for (int eye = -1; eye <= 1; eye += 2) {
        double x = bounds_center(bounds).x + size.x * (0.12 * h->facing + 0.16 * eye);
        double y = bounds.min.y + 0.36 * size.x;
        paint_shape(p,
                    carom_capsule((carom_vec){x, y}, (carom_vec){x, y + size.x / 8}, size.x / 13),
                    NIGHT);
    }
}
