// Each demo plays itself, and must do what it is there to show.
#include "support/testing.h"

#include "screen.h"

#include <stdlib.h>

static session *playing;
static facts outcome;

static void play_until(int tick) {
    while (playing->game.tick < tick) {
        if (!session_play_itself(playing)) {
            fail_msg("tick %d: %s", playing->game.tick, carom_last_error().message);
        }
    }
    outcome = session_facts(playing);
}

static void begin(const char *name) {
    assert_non_null(find_demo(name));
    playing = session_new(find_demo(name), NULL);
    assert_non_null(playing);
}

static const char *said(const char *name) {
    for (size_t i = 0; i < outcome.count; i++) {
        if (strcmp(outcome.items[i].name, name) == 0) {
            return outcome.items[i].value;
        }
    }
    fail_msg("there is no fact \"%s\"", name);
    return "";
}

static long number(const char *name) {
    return strtol(said(name), NULL, 10);
}

static cairo_surface_t *picture(overlay_level overlay) {
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)STAGE_WIDTH / 2, (int)STAGE_HEIGHT / 2);
    cairo_t *cairo = cairo_create(surface);
    cairo_scale(cairo, 0.5, 0.5);
    draw_stage(cairo, playing, overlay);
    assert_int_equal(cairo_status(cairo), CAIRO_STATUS_SUCCESS);
    assert_string_equal(carom_last_error().message, "");
    cairo_destroy(cairo);
    return surface;
}

// Frees the second.
static bool same_pictures(cairo_surface_t *a, cairo_surface_t *b) {
    size_t size =
        (size_t)cairo_image_surface_get_stride(a) * (size_t)cairo_image_surface_get_height(a);
    bool same = memcmp(cairo_image_surface_get_data(a), cairo_image_surface_get_data(b), size) == 0;
    cairo_surface_destroy(b);
    return same;
}

// Plays to the end of the show. Then a rewind and a replay must give the same picture again.
static void finish(void) {
    play_until(playing->demo->show_ticks);
    cairo_surface_t *first = picture(OVERLAY_OFF);
    assert_true(session_rewind(playing, playing->game.tick - 14));
    while (session_has_future(playing)) {
        assert_true(session_replay(playing));
    }
    assert_int_equal(playing->verdict, REPLAY_MATCHED);
    assert_true(same_pictures(first, picture(OVERLAY_OFF)));
    assert_false(same_pictures(first, picture(OVERLAY_CELLS)));
    cairo_surface_destroy(first);
    session_free(playing);
}

static void play(const char *name) {
    begin(name);
    finish();
}

TEST(the_platformer_hero_runs_the_whole_course) {
    begin("platformer");
    int ticks_of[3] = {0};
    while (playing->game.tick < playing->demo->show_ticks) {
        play_until(playing->game.tick + 1);
        const char *movement = said("movement");
        ticks_of[movement[0] == 's' ? 0 : movement[0] == 'a' ? 1 : 2]++;
    }
    finish();
    assert_true(ticks_of[0] > 100 && ticks_of[1] > 100 && ticks_of[2] > 100);
    assert_string_equal(said("feet"), "1002.000, 96.000"); // flush in the last corner
    assert_in_range(number("coins"), 11, 18);
    assert_in_range(number("crawled"), 64, 120);
    assert_int_equal(number("climbed"), 112);
    assert_int_equal(number("carried"), 72 + 144);
    assert_int_equal(number("crushed"), 1);
}

static void hold(unsigned keys, int ticks) {
    for (int i = 0; i < ticks; i++) {
        assert_true(session_play(playing, (input){.held = keys, .pressed = i ? 0 : keys}));
    }
    outcome = session_facts(playing);
}

TEST(only_a_held_jump_reaches_the_first_ledge) {
    begin("platformer");
    hold(KEY_RIGHT, 16);
    hold(KEY_SPACE, 2);
    hold(0, 60);
    assert_non_null(strstr(said("feet"), ", 288.000"));
    hold(KEY_SPACE, 60);
    assert_non_null(strstr(said("feet"), ", 240.000"));
    session_free(playing);
}

TEST(the_top_down_hero_passes_doorways_and_nobody_overlaps) {
    play("top-down");
    assert_true(number("doorways passed") >= 2);
    assert_in_range(number("in sight"), 1, number("crowd") / 2);
    assert_int_equal(number("overlaps so far"), 0);
}

TEST(some_bullets_enter_the_ships_box_and_miss_its_pixels) {
    play("bullets");
    assert_int_equal(number("bullets"), 20000);
    assert_in_range(number("hit its pixels"), 10, number("entered its box") - 10);
}

TEST(billiard_balls_break_stop_and_are_potted) {
    play("billiards");
    assert_true(number("shots") >= 3);
    assert_true(number("impacts") >= 40);
    assert_true(number("potted") >= 2);
}

TEST(two_balls_pass_and_embed_only_without_their_corrections) {
    begin("two-balls");
    play_until(299);
    assert_true(number("caught between ticks") >= 1);
    assert_int_equal(number("passed through"), 0);
    assert_string_equal(said("deepest embedding"), "0.0 px");
    finish();
    assert_string_equal(said("penetration correction"), "off");
    assert_true(number("passed through") >= 1);
    assert_true(number("deepest embedding") >= 10);
}

TEST(tighter_hitboxes_touch_less_often) {
    play("shapes");
    assert_true(number("AABB") >= number("circle-box"));
    assert_true(number("circle-box") > number("circle"));
    assert_in_range(number("pixel mask"), 1, number("circle") - 1);
    assert_int_equal(number("hitbox inset"), 2);
    assert_int_equal(number("alpha threshold"), 63);
}

TEST(sprites_in_absolute_motion_meet_on_time_and_never_overlap) {
    play("absolute");
    assert_string_equal(said("first contact"), "3.000 s"); // 18 px apart, at 5 and 1 px/s
    assert_int_equal(number("sprites"), 8);
    assert_int_equal(number("redraws a second"), 4);
    assert_true(number("contacts") >= 20);
    assert_int_equal(number("overlaps so far"), 0);
}

TEST(only_an_overlap_test_and_sub_steps_tunnel) {
    begin("tunnelling");
    play_until(330);
    assert_int_equal(number("speed"), 100);
    assert_string_equal(said("overlap test"), "through, through");
    assert_string_equal(said("sub-steps"), "hit, hit");
    finish();
    assert_int_equal(number("speed"), 300);
    assert_string_equal(said("sub-steps"), "through, through");
    assert_string_equal(said("speed cap"), "hit, hit");
    assert_string_equal(said("absolute motion"), "hit, hit");
    assert_string_equal(said("correction"), "hit, hit");
    assert_string_equal(said("sweep"), "hit, hit");
}

TEST(broad_phases_agree_with_far_fewer_tests_than_brute_force) {
    play("broad-phase");
    assert_string_equal(said("disagreements"), "0 in 4 switches");
    assert_true(number("pairs") > 100);
    assert_in_range(number("spatial hash"), number("pairs"), number("brute force") / 10);
    assert_in_range(number("BVH"), number("pairs"), number("brute force") / 10);
    assert_in_range(number("row sweep"), number("pairs"), number("brute force") / 10);
}

TEST(the_hero_stands_in_the_craters_that_grenades_dig) {
    play("terrain");
    assert_true(number("craters") >= 6);
    assert_true(number("pixels dug") >= 2000);
    assert_true(number("deepest stand") >= 15);
}

#ifdef PLAY_HAVE_CHIPMUNK
TEST(crates_stand_still_until_the_hero_pushes_them) {
    begin("crates");
    hold(0, 120);
    assert_int_equal(number("bodies moved"), 0);
    finish();
    assert_true(number("bodies moved") >= 5);
    assert_in_range(number("farthest"), 100, 400); // and none has left the room
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_platformer_hero_runs_the_whole_course),
        cmocka_unit_test(only_a_held_jump_reaches_the_first_ledge),
        cmocka_unit_test(the_top_down_hero_passes_doorways_and_nobody_overlaps),
        cmocka_unit_test(some_bullets_enter_the_ships_box_and_miss_its_pixels),
        cmocka_unit_test(billiard_balls_break_stop_and_are_potted),
        cmocka_unit_test(two_balls_pass_and_embed_only_without_their_corrections),
        cmocka_unit_test(tighter_hitboxes_touch_less_often),
        cmocka_unit_test(sprites_in_absolute_motion_meet_on_time_and_never_overlap),
        cmocka_unit_test(only_an_overlap_test_and_sub_steps_tunnel),
        cmocka_unit_test(broad_phases_agree_with_far_fewer_tests_than_brute_force),
        cmocka_unit_test(the_hero_stands_in_the_craters_that_grenades_dig),
#ifdef PLAY_HAVE_CHIPMUNK
        cmocka_unit_test(crates_stand_still_until_the_hero_pushes_them),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
