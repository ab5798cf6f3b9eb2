// The audit of characters must report planted faults, and pass honest moves.
#include "support/testing.h"

#include "stress/audit_characters.h"
#include "stress/audit_sensors.h"

// A floor at y = 100, a wall at x = 200, and the platform if there is one.
static obstacles *room_with(carom_shape platform) {
    carom_world *world = carom_world_new(NULL);
    carom_shape solids[] = {carom_box(0, 100, 100, 16), carom_box(100, 100, 100, 16),
                            carom_box(200, 0, 1, 116)};
    assert_true(carom_world_add_many(world, solids, COUNT(solids), NULL, NULL, NULL));
    obstacles *all = obstacles_new(world);
    carom_world_free(world);
    if (platform.kind != CAROM_NO_SHAPE) {
        obstacles_place(all, 0, platform, vec(0, 0));
    }
    return all;
}

static const carom_shape NO_PLATFORM;

// A character of 16 by 16 that stands on the floor, and goes where it asks to.
static move_record walk(double x, double by) {
    return (move_record){.deed = DEED_WALK,
                         .start = carom_box(x, 84, 16, 16),
                         .delta = {by, 1},
                         .moved = {by, 0},
                         .character = {.up = {0, -1}, .floor_angle = CAROM_SET(45)},
                         .on_floor = true};
}

static fault judge_walk(carom_shape platform, move_record move) {
    obstacles *all = room_with(platform);
    fault found = audit_walk(all, &move).fault;
    obstacles_free(all);
    return found;
}

static fault judge_push(carom_shape platform, move_record move, bool crushed) {
    obstacles *all = room_with(platform);
    fault found = audit_push(all, &move, obstacles_moving(all, 0), crushed).fault;
    obstacles_free(all);
    return found;
}

TEST(a_walk_keeps_its_pace_until_a_real_wall) {
    assert_int_equal(judge_walk(NO_PLATFORM, walk(80, 10)), NO_FAULT);
    assert_int_equal(judge_walk(NO_PLATFORM, walk(180, 30)), FAULT_CROSSED);
    assert_int_equal(judge_walk(carom_box(120, 90, 1, 4), walk(80, 50)), FAULT_CROSSED);

    move_record move = walk(80, 10);
    move.moved.x = 4;
    assert_int_equal(judge_walk(NO_PLATFORM, move), FAULT_WRONG_DISTANCE);
    move.path = &move.moved;
    move.hits = &(carom_hit){.normal = {-1, 0}};
    move.path_count = move.hit_count = 1;
    assert_int_equal(judge_walk(NO_PLATFORM, move), FAULT_HIT_NOTHING); // a snag on the seam
    move.start.origin.x = 180;
    assert_int_equal(judge_walk(NO_PLATFORM, move), NO_FAULT);
}

TEST(rest_floors_and_pixels_are_held_to) {
    move_record move = walk(80, 0);
    move.resting = true;
    assert_int_equal(judge_walk(NO_PLATFORM, move), NO_FAULT);
    move.moved.x = 1e-13;
    assert_int_equal(judge_walk(NO_PLATFORM, move), FAULT_CREPT);

    move = walk(80, 1.5);
    move.character.whole_pixels = true;
    assert_int_equal(judge_walk(NO_PLATFORM, move), FAULT_OFF_PIXEL);

    move = walk(80, 2);
    move.start.origin.y -= 0.01;
    assert_int_equal(judge_walk(NO_PLATFORM, move), FAULT_FLOATED);
}

TEST(stuck_is_a_fault_only_where_there_is_room) {
    move_record move = walk(80, 0);
    move.inside = move.stuck = true;
    move.crush = vec(0, 1);
    assert_int_equal(judge_walk(carom_box(0, 80, 190, 8), move), NO_FAULT);
    assert_int_equal(judge_walk(carom_box(0, 80, 100, 8), move), FAULT_STUCK_WITH_ROOM);
    move.stuck = false;
    assert_int_equal(judge_walk(carom_box(0, 80, 190, 8), move), FAULT_ENDED_INSIDE);
}

TEST(a_shape_is_refused_exactly_where_it_has_no_room) {
    obstacles *all = room_with(carom_box(0, 80, 100, 8));
    move_record under = walk(50, 0), clear = walk(150, 0);
    assert_int_equal(audit_reshape(all, &under, false).fault, NO_FAULT);
    assert_int_equal(audit_reshape(all, &under, true).fault, FAULT_ENDED_INSIDE);
    assert_int_equal(audit_reshape(all, &clear, true).fault, NO_FAULT);
    assert_int_equal(audit_reshape(all, &clear, false).fault, FAULT_REFUSED_WITH_ROOM);
    obstacles_free(all);
}

TEST(a_push_shoves_clear_or_crushes) {
    // The platform came 10 from the left, and would be 6 deep in the character.
    carom_shape platform = carom_box(170, 80, 20, 20);
    move_record move = walk(184, 0);
    move.delta = vec(10, 0);
    assert_int_equal(judge_push(platform, move, true), NO_FAULT);
    assert_int_equal(judge_push(platform, move, false), FAULT_ENDED_INSIDE);
    move.moved.x = 6;
    assert_int_equal(judge_push(platform, move, false), FAULT_ENDED_INSIDE);
    move.moved.x = 20;
    assert_int_equal(judge_push(platform, move, false), FAULT_CROSSED);

    move = walk(50, 0);
    move.delta = vec(10, 0);
    assert_int_equal(judge_push(platform, move, false), NO_FAULT);
    assert_int_equal(judge_push(platform, move, true), FAULT_CRUSHED_BY_NOTHING);
    move.delta.x = 160;
    assert_int_equal(judge_push(platform, move, false), FAULT_CROSSED); // it went right through
}

TEST(events_alternate_and_match_the_path) {
    ledger book = {0};
    assert_false(ledger_note(&book, 7, false));
    assert_true(ledger_note(&book, 7, true));
    assert_false(ledger_note(&book, 7, true));
    assert_int_equal(ledger_turn_page(&book), 1);

    carom_vec corners[CAROM_MAX_VERTICES];
    hull outline = hull_of(carom_box(100, 0, 2, 100), corners);
    obstacle beam = {.shape = outline, .bounds = hull_bounds(outline)};
    move_record into = walk(50, 45), through = walk(50, 100), short_of = walk(50, 34);
    assert_int_equal(ledger_audit(&book, &into, 7, &beam).fault, NO_FAULT);
    assert_int_equal(ledger_audit(&book, &through, 7, &beam).fault, FAULT_EVENT_WRONG);
    assert_true(ledger_note(&book, 7, false));
    assert_int_equal(ledger_audit(&book, &through, 7, &beam).fault, NO_FAULT);
    assert_int_equal(ledger_audit(&book, &into, 7, &beam).fault, FAULT_EVENT_WRONG);
    assert_int_equal(ledger_turn_page(&book), 0);
    assert_int_equal(ledger_audit(&book, &through, 7, &beam).fault, FAULT_EVENT_WRONG);
    assert_int_equal(ledger_audit(&book, &short_of, 7, &beam).fault, NO_FAULT);
    ledger_release(&book);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walk_keeps_its_pace_until_a_real_wall),
        cmocka_unit_test(rest_floors_and_pixels_are_held_to),
        cmocka_unit_test(stuck_is_a_fault_only_where_there_is_room),
        cmocka_unit_test(a_shape_is_refused_exactly_where_it_has_no_room),
        cmocka_unit_test(a_push_shoves_clear_or_crushes),
        cmocka_unit_test(events_alternate_and_match_the_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
