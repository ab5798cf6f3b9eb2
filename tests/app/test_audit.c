// The audit must report planted faults, and pass honest moves.
#include "support/testing.h"

#include "stress/audit.h"
#include "stress/journal.h"

#include <stdlib.h>

static const carom_vec UP = {0, -1};

typedef struct scene {
    carom_shape shapes[2];
    carom_vec one_way; // of both
} scene;

static fault judge(scene level, move_record move) {
    carom_world *world = carom_world_new(NULL);
    for (size_t i = 0; i < 2 && level.shapes[i].kind != CAROM_NO_SHAPE; i++) {
        assert_true(
            carom_world_add(world, level.shapes[i], &(carom_body_def){.one_way = level.one_way}));
    }
    obstacles *all = obstacles_new(world);
    fault found = audit_move(all, &move).fault;
    obstacles_free(all);
    carom_world_free(world);
    return found;
}

static scene solid(carom_shape shape) {
    return (scene){.shapes = {shape}};
}

// A move that claims to have hit nothing.
static move_record straight(carom_shape start, double x, double y) {
    return (move_record){.start = start, .delta = {x, y}, .moved = {x, y}};
}

TEST(crossing_a_thin_solid_is_a_fault) {
    carom_shape walls[] = {carom_box(500, -50, 0.001, 100), carom_box(500, -50, 0, 100),
                           carom_segment(vec(490, -50), vec(510, 50)), carom_circle(500, 1, 0.01)};
    carom_shape movers[] = {carom_box(-4, -4, 8, 8), carom_circle(0, 0, 4),
                            carom_capsule(vec(-2, -2), vec(2, 2), 2)};
    for (size_t w = 0; w < COUNT(walls); w++) {
        for (size_t m = 0; m < COUNT(movers); m++) {
            assert_int_equal(judge(solid(walls[w]), straight(movers[m], 10000, 0)), FAULT_CROSSED);
            assert_int_equal(judge(solid(walls[w]), straight(movers[m], 480, 0)), NO_FAULT);
            assert_int_equal(judge(solid(walls[w]), straight(movers[m], 10000, 2000)), NO_FAULT);
        }
    }
}

TEST(ending_deeper_than_the_slop_is_a_fault_near_and_far) {
    for (int far = 0; far <= 8000000; far += 8000000) {
        scene floor = solid(carom_box(far, far + 100, 400, 16));
        carom_shape ball = carom_circle(far + 50, far, 4);
        assert_int_equal(judge(floor, straight(ball, 0, 96)), NO_FAULT);
        assert_int_equal(judge(floor, straight(ball, 0, 96 + CAROM_SLOP * 0.9)), NO_FAULT);
        assert_int_equal(judge(floor, straight(ball, 0, 96 + CAROM_SLOP * 1.1)),
                         FAULT_ENDED_INSIDE);
        assert_int_equal(judge(floor, straight(ball, 0, 108)), FAULT_ENDED_INSIDE);
    }
}

TEST(a_circle_rounds_a_corner_that_a_box_clips) {
    scene block = solid(carom_box(0, 0, 10, 10));
    assert_int_equal(judge(block, straight(carom_circle(-53, 47, 4), 100, -100)), NO_FAULT);
    assert_int_equal(judge(block, straight(carom_box(-57, 43, 8, 8), 100, -100)), FAULT_CROSSED);
    assert_int_equal(judge(block, straight(carom_circle(-13, -3, 4), 10, 0)), NO_FAULT);
}

TEST(a_slide_is_judged_along_its_path_and_not_its_chord) {
    scene level = {.shapes = {carom_box(0, 100, 400, 16), carom_box(140, 60, 20, 10)}};
    move_record slide = {.start = carom_circle(0, 0, 4),
                         .delta = {224, 224},
                         .path = (carom_vec[]){{96, 96}},
                         .path_count = 1,
                         .hit_count = 1,
                         .moved = {224, 96}};
    assert_int_equal(judge(level, slide), NO_FAULT);
    level.shapes[1] = carom_box(140, 90, 1, 10);
    assert_int_equal(judge(level, slide), FAULT_CROSSED);
}

TEST(a_one_way_blocks_only_from_its_open_side) {
    scene ledge = {{carom_box(0, 100, 64, 8)}, UP};
    assert_int_equal(judge(ledge, straight(carom_box(8, 0, 8, 8), 0, 900)), FAULT_CROSSED_ONE_WAY);
    assert_int_equal(judge(ledge, straight(carom_box(8, 0, 8, 8), 0, 95)), FAULT_CROSSED_ONE_WAY);
    assert_int_equal(judge(ledge, straight(carom_box(8, 92, 8, 8), 0, 1)), FAULT_CROSSED_ONE_WAY);
    assert_int_equal(judge(ledge, straight(carom_box(8, 200, 8, 8), 0, -900)), NO_FAULT);
    assert_int_equal(judge(ledge, straight(carom_box(-20, 96, 8, 8), 200, 5)), NO_FAULT);
    assert_int_equal(judge(ledge, straight(carom_box(8, 93, 8, 8), 0, 50)), NO_FAULT);

    // Its corner blocks within 45 degrees of the open side.
    assert_int_equal(judge(ledge, straight(carom_circle(-6, 0, 10), 0, 900)),
                     FAULT_CROSSED_ONE_WAY);
    assert_int_equal(judge(ledge, straight(carom_circle(-8, 0, 10), 0, 900)), NO_FAULT);

    // A face on the open side blocks, however steep.
    scene steep = {{carom_segment(vec(0, 100), vec(10, 0))}, UP};
    assert_int_equal(judge(steep, straight(carom_circle(-20, 50, 2), 50, 0)),
                     FAULT_CROSSED_ONE_WAY);
    assert_int_equal(judge(steep, straight(carom_circle(30, 50, 2), -50, 0)), NO_FAULT);
}

TEST(a_mover_in_a_one_way_passes_those_flush_with_it) {
    move_record fall = straight(carom_box(8, 102, 8, 20), 0, 100);
    scene flush = {{carom_box(0, 100, 64, 24), carom_box(0, 124, 64, 8)}, UP};
    scene apart = {{carom_box(0, 100, 64, 8), carom_box(0, 124, 64, 8)}, UP};
    assert_int_equal(judge(flush, fall), NO_FAULT);
    assert_int_equal(judge(apart, fall), FAULT_CROSSED_ONE_WAY);

    scene seam = {{carom_box(0, 100, 16, 8), carom_box(16, 100, 16, 8)}, UP};
    assert_int_equal(judge(seam, straight(carom_box(12, 0, 8, 8), 0, 900)), FAULT_CROSSED_ONE_WAY);
}

TEST(a_move_that_does_not_add_up_is_a_fault) {
    scene floor = solid(carom_box(0, 100, 400, 16));
    move_record move = {.start = carom_circle(50, 0, 4), .delta = {0, 50}};
    assert_int_equal(judge(floor, move), FAULT_WRONG_DISTANCE);

    move.path = &move.moved;
    move.path_count = move.hit_count = 1;
    move.moved = vec(0, 20);
    assert_int_equal(judge(floor, move), FAULT_HIT_NOTHING);
    move.moved = vec(0, 96);
    assert_int_equal(judge(floor, move), FAULT_WRONG_DISTANCE);
    move.delta = vec(0, 100);
    assert_int_equal(judge(floor, move), NO_FAULT);
    move.inside = true;
    assert_int_equal(judge(floor, move), FAULT_CLAIMED_INSIDE);
}

TEST(every_cell_of_a_tile_map_is_found) {
    enum {
        SIDE = 20
    };
    carom_tile cells[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        cells[i] = i * 7 % 11 < 4;
    }
    carom_shape map = carom_tiles_new(
        &(carom_tiles_def){.columns = SIDE, .rows = SIDE, .tile_size = {16, 16}, .cells = cells});
    carom_world *world = carom_world_new(NULL);
    carom_world_add(world, map, NULL);
    carom_world_add(world, carom_box(0, 0, 320, 320), &(carom_body_def){.sensor = true});
    obstacles *all = obstacles_new(world);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            assert_int_equal(audit_is_free(all, carom_box(x * 16, y * 16, 16, 16)),
                             !cells[y * SIDE + x]);
        }
    }
    obstacles_free(all);
    carom_world_free(world);
    carom_shape_release(map);
}

static bool draw_journal(svg *picture, void *book) {
    return journal_draw(book, picture);
}

TEST(the_first_faults_are_printed_in_full_and_drawn) {
    journal book = {0};
    move_record move = straight(carom_circle(0.1, 2, 4), 1000, 0);
    obstacle wall = {.shape = {(carom_vec[]){{500, -50}, {500, 50}}, 2, 0}};
    for (size_t body = 0; body < 100; body++) {
        journal_watch(body, &move, (verdict){FAULT_CROSSED, &wall}, &book);
    }
    char *text;
    size_t size;
    FILE *file = open_memstream(&text, &size);
    journal_print_faults(&book, file);
    fclose(file);
    assert_non_null(strstr(text, "Body 4 crossed a solid"));
    assert_non_null(strstr(text, "(0.10000000000000001, 2)"));
    assert_non_null(strstr(text, "(500, -50) (500, 50)"));
    assert_null(strstr(text, "Body 5"));
    free(text);

    carom_bounds view = {{0, -50}, {1100, 50}};
    assert_int_equal(svg_write("test_audit.svg", view, "", draw_journal, &book), STATUS_OK);
    remove("test_audit.svg");
    journal_release(&book);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(crossing_a_thin_solid_is_a_fault),
        cmocka_unit_test(ending_deeper_than_the_slop_is_a_fault_near_and_far),
        cmocka_unit_test(a_circle_rounds_a_corner_that_a_box_clips),
        cmocka_unit_test(a_slide_is_judged_along_its_path_and_not_its_chord),
        cmocka_unit_test(a_one_way_blocks_only_from_its_open_side),
        cmocka_unit_test(a_mover_in_a_one_way_passes_those_flush_with_it),
        cmocka_unit_test(a_move_that_does_not_add_up_is_a_fault),
        cmocka_unit_test(every_cell_of_a_tile_map_is_found),
        cmocka_unit_test(the_first_faults_are_printed_in_full_and_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
