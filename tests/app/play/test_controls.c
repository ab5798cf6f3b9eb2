// The playground's handling of time, and the reloading of a level, without a window.
#include "support/testing.h"

#include "controls.h"
#include "level_player.h"

#include <stdlib.h>
#include <unistd.h>

static stage st;
static controls c;

static void open_demo(const demo *which) {
    st = (stage){.path = ""};
    assert_true(stage_open(&st, which));
    c = controls_start(&st);
}

static void wait_frames(int count) {
    for (int i = 0; i < count; i++) {
        controls_advance(&c, TICK);
    }
}

static int now(void) {
    return st.session->game.tick;
}

static uint64_t checksum(void) {
    return carom_world_checksum(st.session->game.world);
}

TEST(time_pauses_steps_and_slows) {
    open_demo(&platformer_demo);
    wait_frames(20);
    assert_in_range(now(), 19, 20);
    int before = now();
    controls_obey(&c, ORDER_PAUSE);
    wait_frames(20);
    assert_int_equal(now(), before);
    controls_obey(&c, ORDER_STEP);
    wait_frames(20);
    assert_int_equal(now(), before + 1);
    controls_obey(&c, ORDER_PAUSE);
    controls_obey(&c, ORDER_SLOW);
    wait_frames(50);
    assert_in_range(now(), before + 10, before + 12);
    stage_close(&st);
}

TEST(a_rewind_reaches_ten_seconds_back_and_replays_to_the_same_bits) {
    open_demo(&terrain_demo);
    uint64_t sums[1000];
    while (now() < 999) {
        assert_true(session_play_itself(st.session));
        sums[now()] = checksum();
    }
    c.rewinding = true;
    for (int i = 0; i < 400; i++) {
        wait_frames(1);
        assert_int_equal(checksum(), sums[now()]);
    }
    assert_int_equal(now(), 990 - 600);
    c.rewinding = false;
    while (now() < 999) {
        controls_obey(&c, ORDER_STEP);
        assert_int_equal(checksum(), sums[now()]);
    }
    assert_non_null(strstr(controls_screen(&c).notice, "just as the first"));
    stage_close(&st);
}

TEST(a_replay_that_differs_is_noticed) {
    open_demo(&platformer_demo);
    wait_frames(50);
    assert_true(session_rewind(st.session, 10));
    carom_world_add(st.session->game.world, carom_box(90, 200, 10, 100), NULL);
    while (session_has_future(st.session)) {
        assert_true(session_replay(st.session));
    }
    assert_int_equal(st.session->verdict, REPLAY_DIFFERED);
    stage_close(&st);
}

TEST(a_key_takes_over_from_a_replay_and_forgets_its_future) {
    open_demo(&platformer_demo);
    wait_frames(100);
    controls_obey(&c, ORDER_REPLAY);
    assert_int_equal(now(), 0);
    wait_frames(10);
    assert_true(session_has_future(st.session));
    controls_press(&c, KEY_SPACE);
    wait_frames(2);
    assert_false(session_has_future(st.session));
    assert_false(c.piloted);
    stage_close(&st);
}

TEST(the_list_of_demos_goes_round) {
    open_demo(demos[0]);
    controls_obey(&c, ORDER_PREVIOUS);
    assert_ptr_not_equal(st.session->demo, demos[0]);
    controls_obey(&c, ORDER_NEXT);
    controls_obey(&c, ORDER_NEXT);
    assert_ptr_equal(st.session->demo, demos[1]);
    stage_close(&st);
}

static void save(const char *path, const char *floor_y) {
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fprintf(file,
            "<map orientation='orthogonal' width='20' height='20' tilewidth='16' tileheight='16'>"
            "<objectgroup name='Collision'><object id='1' x='0' y='%s' width='320' height='16'/>"
            "</objectgroup><objectgroup name='Things'>"
            "<object id='2' name='spawn' x='40' y='50'><point/></object></objectgroup></map>",
            floor_y);
    assert_int_equal(fclose(file), 0);
    wait_frames(60);
}

static carom_vec feet(void) {
    return level_player_whereabouts(&st.session->game).feet;
}

static void draws_whole(void) {
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 64, 64);
    cairo_t *cairo = cairo_create(surface);
    screen_def def = controls_screen(&c);
    draw_screen(cairo, st.session, &def);
    assert_int_equal(cairo_status(cairo), CAIRO_STATUS_SUCCESS);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
}

TEST(a_saved_level_is_reloaded_and_a_broken_one_keeps_the_old) {
    char path[] = "level-\xFF\xEF\xBF\xBF%s-XXXXXX"; // a name that is not UTF-8
    assert_int_equal(close(mkstemp(path)), 0);
    level_choice choice;
    choice_start(&choice);
    open_demo(&two_balls_demo);
    st.path = path;
    st.choice = &choice;
    assert_false(stage_open(&st, &level_demo));
    save(path, "96");
    assert_true(stage_open(&st, &level_demo));
    c = controls_start(&st);
    c.held = KEY_RIGHT;
    wait_frames(40);
    c.held = 0;
    wait_frames(20);
    carom_vec stood = feet();
    assert_true(stood.x > 100);
    assert_exact(stood.y, 96);

    save(path, "128");
    assert_vec_exact(feet(), vec(stood.x, 128));

    save(path, "<");
    assert_vec_exact(feet(), vec(stood.x, 128));
    assert_true(controls_screen(&c).notice_is_error);
    assert_non_null(strstr(controls_screen(&c).notice, "line 1"));
    draws_whole();

    save(path, "120.5"); // through the character, which starts again
    assert_vec_exact(feet(), vec(40, 120.5));
    assert_false(controls_screen(&c).notice_is_error);

    assert_int_equal(remove(path), 0);
    wait_frames(60);
    assert_vec_exact(feet(), vec(40, 120.5));
    assert_true(controls_screen(&c).notice_is_error);
    stage_close(&st);
    choice_release(&choice);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(time_pauses_steps_and_slows),
        cmocka_unit_test(a_rewind_reaches_ten_seconds_back_and_replays_to_the_same_bits),
        cmocka_unit_test(a_replay_that_differs_is_noticed),
        cmocka_unit_test(a_key_takes_over_from_a_replay_and_forgets_its_future),
        cmocka_unit_test(the_list_of_demos_goes_round),
        cmocka_unit_test(a_saved_level_is_reloaded_and_a_broken_one_keeps_the_old),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
