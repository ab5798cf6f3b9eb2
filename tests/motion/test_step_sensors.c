// Sensor events along the true paths of a step.
#include "motion/balls.h"

// Each event as a letter: the body's user text, in capitals for an enter.
static void assert_events(carom_world *world, const char *expected) {
    char text[32] = {0};
    carom_sensor_events events = carom_world_sensor_events(world);
    assert_true(events.count < sizeof text);
    for (size_t i = 0; i < events.count; i++) {
        const char *name =
            events.items[i].body_user ? events.items[i].body_user : events.items[i].sensor_user;
        text[i] = name[!events.items[i].entered];
    }
    assert_string_equal(text, expected);
}

SCENE(a_sensor_bullet_crosses_thin_targets_in_order) {
    carom_world *world = scene_world();
    add_in_frame(f, world,
                 (carom_shape[]){box_at(f, 200, -9, 1, 18), box_at(f, 100, -9, 1, 18),
                                 circle_at(f, 0, 0, 2)},
                 3,
                 (carom_body_def[]){
                     {.user = "Bb"}, {.user = "Aa"}, {.sensor = true, .velocity = by(f, 1e5, 0)}},
                 NULL);
    assert_int_equal(step_often(world, FRAME, 1), 0);
    assert_events(world, "AaBb");
}

SCENE(a_ball_crosses_a_sensor_before_and_after_its_bounce) {
    carom_world *world = scene_world();
    add_body(world, box_at(f, 50, -50, 2, 100), (carom_body_def){.sensor = true, .user = "Ss"});
    add_body(world, box_at(f, 150, -50, 2, 100), (carom_body_def){.sensor = true, .user = "Xx"});
    carom_world_add(world, box_at(f, 110, -50, 2, 100), NULL);
    add_body(world, circle_at(f, 0, 0, 10), ball_def(by(f, 200, 0), 1));
    step_often(world, 1, 1);
    assert_events(world, "SsSs");
}

SCENE(crossing_paths_raise_events_only_if_the_bodies_are_there_together) {
    for (int late = 0; late < 2; late++) {
        carom_world *world = scene_world();
        add_body(world, circle_at(f, -100, 0, 2),
                 (carom_body_def){.sensor = true, .user = "Ss", .velocity = by(f, 200, 0)});
        add_body(world, circle_at(f, 0, -100 - 20 * late, 2), ball_def(vec(0, 200), 1));
        step_often(world, 1, 1);
        assert_events(world, late ? "" : "Ss");
    }
}

SCENE(a_sleeper_that_is_struck_raises_events_from_then_on) {
    carom_world *world = scene_world();
    carom_body cue = add_body(world, circle_at(f, 0, 0, 10), ball_def(vec(0, 0), 1));
    add_body(world, circle_at(f, 70, 0, 10), ball_def(vec(0, 0), 1));
    step_often(world, 1, 1);
    // It is at x = 95 after 0.75 s. Going evenly from start to end, it would be at 107.5.
    add_body(world, circle_at(f, 86, -750, 0.5),
             (carom_body_def){.sensor = true, .user = "Ss", .velocity = {0, 1000}});
    carom_body_set_velocity(world, cue, by(f, 100, 0));
    step_often(world, 1, 1);
    assert_events(world, "Ss");
}

SCENE(a_lobbed_sensor_follows_its_arc_within_one_step) {
    carom_world *world = scene_world();
    add_body(world, circle_at(f, 100, -112.5, 2), (carom_body_def){.user = "Aa"});
    add_body(world, circle_at(f, 100, 0, 2), (carom_body_def){.user = "Xx"});
    carom_body_def def = {.sensor = true, .velocity = by(f, 200, -450), .acceleration = {0, 900}};
    add_body(world, circle_at(f, 0, 0, 2), def);
    step_often(world, 1, 1);
    assert_events(world, "Aa");
}

// A few such moves in a frame go through the bullets one by one, and more search the index.
static void solids_moved_between_steps_meet_the_bullets_where_they_are(void **state) {
    (void)state;
    enum {
        BULLETS = 400
    };
    carom_world *world = carom_world_new(NULL);
    carom_body bullets[BULLETS];
    for (int i = 0; i < BULLETS; i++) {
        carom_body_def def = {.sensor = true, .velocity = {0, 100}};
        bullets[i] = carom_world_add(world, carom_circle(20 * i, 0, 2), &def);
    }
    carom_body solid = carom_world_add(world, carom_circle(0, -50, 2), NULL);
    const int moves[] = {1, 2, 30, 30, 1, 1, 0, 30, 2};
    for (int tick = 0; tick < 9; tick++) {
        assert_int_equal(carom_world_step(world, 1).status, CAROM_OK);
        for (int i = 0; i < moves[tick]; i++) {
            int target = (37 * tick + 11 * i) % BULLETS;
            carom_body_set_center(world, solid, (carom_vec){20 * target, 100 * (tick + 1)});
            carom_sensor_events events = carom_world_sensor_events(world);
            assert_int_equal(events.count, tick || i ? 2 : 1);
            assert_true(events.items[events.count - 1].entered);
            assert_int_equal(events.items[events.count - 1].sensor, bullets[target]);
        }
    }
    carom_world_free(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sensor_bullet_crosses_thin_targets_in_order),
        cmocka_unit_test(a_ball_crosses_a_sensor_before_and_after_its_bounce),
        cmocka_unit_test(crossing_paths_raise_events_only_if_the_bodies_are_there_together),
        cmocka_unit_test(a_sleeper_that_is_struck_raises_events_from_then_on),
        cmocka_unit_test(a_lobbed_sensor_follows_its_arc_within_one_step),
        cmocka_unit_test(solids_moved_between_steps_meet_the_bullets_where_they_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
