#include "motion/stage.h"

static carom_body add_mover(carom_world *world, carom_shape shape, const carom_character_def *def) {
    carom_body body = def ? carom_world_add_character(world, shape, NULL, def)
                          : carom_world_add(world, shape, NULL);
    assert_true(body != 0);
    return body;
}

stage stage_of(const frame *f, carom_shape mover, const carom_character_def *character,
               const carom_shape *solids, size_t count, const carom_body_def *defs) {
    stage s = {.world = scene_world()};
    s.mover = f->reversed ? add_mover(s.world, mover, character) : 0;
    add_in_frame(f, s.world, solids, count, defs, s.solids);
    s.mover = s.mover ? s.mover : add_mover(s.world, mover, character);
    return s;
}

carom_move go(const stage *s, carom_vec delta) {
    carom_move move = carom_body_move(s->world, s->mover, delta);
    assert_int_equal(move.status, CAROM_OK);
    if (carom_body_is_character(s->world, s->mover)) {
        carom_stance now = stance(s);
        assert_int_equal(move.on_floor, now.on_floor);
        assert_int_equal(move.on_wall, now.on_wall);
        assert_int_equal(move.on_ceiling, now.on_ceiling);
    }
    return move;
}

carom_vec center(const stage *s) {
    return carom_body_center(s->world, s->mover);
}

carom_stance stance(const stage *s) {
    return carom_character_stance(s->world, s->mover);
}

carom_shape body_at(const frame *f, int form, double x, double y) {
    carom_shape shapes[] = {carom_box(0, 0, 16, 16), carom_rounded_box(0, 0, 16, 16, 3),
                            carom_circle(0, 0, 8), carom_capsule(vec(0, 0), vec(0, 6), 5)};
    return carom_shape_placed(shapes[form], CAROM_MID_BOTTOM, at(f, x, y));
}
