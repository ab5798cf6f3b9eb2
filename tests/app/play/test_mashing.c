// Every demo under random keys and clicks. No call of the library may fail, no character may end a
// tick in the scenery, and a replay must match.
#include "support/testing.h"

#include "level_player.h"
#include "screen.h"

static input mash(dice *random, input last, carom_bounds view) {
    input in = last;
    for (unsigned key = 1; key <= MOUSE_RIGHT; key <<= 1) {
        double flips = last.held & key ? (key <= KEY_RIGHT ? 0.02 : 0.08) : 0.02;
        in.held ^= chance(random, key == KEY_LEFT && !(last.held & key) ? 0.01 : flips) ? key : 0;
    }
    in.pressed = in.held & ~last.held;
    if (chance(random, 0.05)) {
        in.mouse.x = roll(random, view.min.x, view.max.x);
        in.mouse.y = roll(random, view.min.y, view.max.y);
    }
    return in;
}

static bool in_solid_part(const carom_world *world, carom_body body, carom_body other) {
    carom_part parts[256];
    size_t count = carom_shape_parts(carom_body_shape(world, other), carom_body_bounds(world, body),
                                     parts, COUNT(parts));
    assert_in_range(count, 1, COUNT(parts));
    bool inside = false;
    for (size_t i = 0; i < count; i++) {
        inside |= vec_length(parts[i].one_way) == 0 &&
                  carom_overlaps(carom_body_shape(world, body), parts[i].shape);
    }
    return inside;
}

static void assert_no_character_in_scenery(const session *s) {
    carom_world *world = s->game.world;
    carom_pairs pairs = carom_world_pairs(world);
    for (size_t i = 0; i < 2 * pairs.count; i++) {
        carom_pair pair = pairs.items[i / 2];
        carom_body body = i % 2 ? pair.a : pair.b, other = i % 2 ? pair.b : pair.a;
        carom_body_def def = carom_body_get_def(world, other);
        if (def.fixed && !def.sensor && vec_length(def.one_way) == 0 &&
            carom_body_is_character(world, body) && in_solid_part(world, body, other)) {
            carom_vec at = carom_body_center(world, body);
            fail_msg("%s, tick %d: in the scenery at (%.17g, %.17g)", s->demo->name, s->game.tick,
                     at.x, at.y);
        }
    }
}

// Drawing, which a rewind skips, must leave no trace in the game.
static void draw(const session *s) {
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 8, 8);
    cairo_t *cairo = cairo_create(surface);
    draw_stage(cairo, s, s->demo == &bullets_demo ? OVERLAY_OFF : OVERLAY_CELLS);
    assert_int_equal(cairo_status(cairo), CAIRO_STATUS_SUCCESS);
    assert_string_equal(carom_last_error().message, "");
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
}

static void mash_demo(const demo *which, const void *setup, uint64_t seed) {
    session *s = session_new(which, setup);
    assert_non_null(s);
    dice random = {seed};
    input in = {0};
    bool heavy = which == &bullets_demo || which == &broad_phase_demo || which == &top_down_demo;
    int ticks = (heavy ? 16 : 400) * (EFFORT > 1 ? 10 : 1);
    while (s->game.tick < ticks) {
        in = mash(&random, in, carom_camera_view(s->game.camera));
        input sent = in;
        sent.pressed &= setup ? ~(unsigned)MOUSE_LEFT : ~0U; // which may put it inside a wall
        if (!session_play(s, sent)) {
            fail_msg("%s, tick %d: %s", which->name, s->game.tick, carom_last_error().message);
        }
        if (ticks - s->game.tick < 3) {
            draw(s);
        }
        if (which != &bullets_demo) {
            assert_no_character_in_scenery(s);
        }
    }
    assert_true(session_rewind(s, s->game.tick - 100));
    while (session_has_future(s)) {
        assert_true(session_replay(s));
    }
    if (s->verdict != REPLAY_MATCHED) {
        fail_msg("%s: the replay differed", which->name);
    }
    session_free(s);
}

TEST(demos_survive_any_input) {
    for (int round = 0; round < EFFORT; round++) {
        for (const demo *const *at = demos; *at; at++) {
            mash_demo(*at, NULL, (uint64_t)round);
        }
    }
}

TEST(a_level_survives_any_input) {
    carom_level *level = carom_level_load(SOURCE_DIR "/examples/levels/cavern.tmx", NULL);
    assert_non_null(level);
    for (int round = 0; round < EFFORT; round++) {
        mash_demo(&level_demo, &(level_setup){.level = level}, (uint64_t)round);
    }
    carom_level_free(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(demos_survive_any_input),
        cmocka_unit_test(a_level_survives_any_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
