// The camera, and what reaches a canvas.
#include "base/vec.h"
#include "support/allocator.h"
#include "support/random.h"
#include "support/testing.h"

#define PI 3.141592653589793

typedef struct mark {
    char kind; // 'p', 'l' or 'c'
    carom_style style;
    carom_bounds bounds;
    carom_vec start, second;
    double area;
} mark;

typedef struct recording {
    mark marks[512];
    size_t count;
    size_t by_role[CAROM_ROLE_COUNT];
    double area;
    carom_vec points[512]; // of the last mark
    size_t point_count;
    carom_world *doomed; // freed by the first callback
} recording;

static const carom_camera plain_camera = {{100, 50}, {200, 100}, 0};

static void record(recording *seen, char kind, const carom_vec *points, size_t count,
                   const carom_style *style) {
    carom_world_free(seen->doomed);
    seen->doomed = NULL;
    mark made = {kind, *style, crm_bounds_empty(), points[0], points[1], 0};
    assert_true(count <= COUNT(seen->points) && seen->count < COUNT(seen->marks));
    for (size_t i = 0; i < count; i++) {
        made.bounds = crm_bounds_union(made.bounds, crm_bounds_at(points[i]));
        made.area += kind == 'p' ? crm_cross(points[i], points[(i + 1) % count]) / 2 : 0;
        seen->points[i] = points[i];
    }
    carom_bounds screen = {{0, 0}, plain_camera.screen_size};
    assert_true(crm_bounds_hold(crm_bounds_grown(screen, CAROM_DRAW_MARGIN + 1e-9), made.bounds));
    assert_true(made.area >= -1e-9);
    carom_color color = carom_role_color(style->role);
    assert_memory_equal(&style->color, &color, sizeof color);
    seen->marks[seen->count++] = made;
    seen->by_role[style->role]++;
    seen->area += made.area;
    seen->point_count = count;
}

static void record_polygon(void *user, const carom_vec *points, size_t count,
                           const carom_style *style) {
    assert_true(count >= 3);
    record(user, 'p', points, count, style);
}

static void record_line(void *user, const carom_vec *points, size_t count,
                        const carom_style *style) {
    assert_true(count >= 2);
    record(user, 'l', points, count, style);
}

static void record_circle(void *user, carom_vec center, double radius, const carom_style *style) {
    carom_bounds bounds = crm_bounds_grown(crm_bounds_at(center), radius);
    record(user, 'c', (carom_vec[]){bounds.min, bounds.max}, 2, style);
}

// Starts a recording, by a camera that leaves coordinates as they are.
static carom_canvas canvas_of(recording *seen) {
    memset(seen, 0, sizeof *seen);
    return (carom_canvas){
        .camera = plain_camera, .polygon = record_polygon, .line = record_line, .user = seen};
}

TEST(the_camera_converts_both_ways) {
    carom_camera camera = {{1000, -500}, {640, 360}, 4};
    assert_vec_exact(carom_camera_to_screen(camera, vec(1000, -500)), vec(320, 180));
    assert_vec_exact(carom_camera_to_screen(camera, vec(1010, -505)), vec(360, 160));
    assert_vec_exact(carom_camera_to_world(camera, vec(360, 160)), vec(1010, -505));
    assert_vec_exact(carom_camera_view(camera).min, vec(920, -545));
    assert_vec_exact(carom_camera_view(camera).max, vec(1080, -455));
    assert_vec_exact(carom_camera_to_screen(plain_camera, vec(7, 9)), vec(7, 9));

    carom_camera fit = carom_camera_fit((carom_bounds){{-10, 0}, {30, 10}}, vec(640, 360));
    assert_vec_exact(fit.center, vec(10, 5));
    assert_exact(fit.zoom, 16);
    assert_exact(carom_camera_fit(crm_bounds_at(vec(3, 3)), vec(640, 360)).zoom, 1);
}

TEST(shapes_are_drawn_by_role_in_order_and_culled) {
    carom_world *world = carom_world_new(NULL);
    const carom_body_def defs[] = {{.fixed = true},
                                   {.layer = CAROM_SET(2)},
                                   {.sensor = true, .one_way = {0, -1}},
                                   {.fixed = true, .one_way = {0, -5}}};
    const carom_role roles[] = {CAROM_ROLE_FIXED, CAROM_ROLE_SOLID, CAROM_ROLE_SENSOR,
                                CAROM_ROLE_ONE_WAY};
    carom_body bodies[4];
    for (int i = 0; i < 4; i++) {
        bodies[i] = carom_world_add(world, carom_box(1000 + 20 * i, 20, 10, 4), &defs[i]);
        carom_world_add(world, carom_box(20 * i, 20, 10, 4), &defs[i]);
    }
    recording seen;
    carom_canvas canvas = canvas_of(&seen);
    canvas.camera = (carom_camera){{1050, 25}, plain_camera.screen_size, 2};
    assert_true(carom_draw_world(&canvas, world, NULL));
    assert_int_equal(seen.by_role[CAROM_ROLE_SENSOR], 1);
    for (int i = 0; i < 4; i++) {
        assert_int_equal(seen.marks[i].style.body, bodies[i]);
        assert_int_equal(seen.marks[i].style.role, roles[i]);
        assert_vec_exact(seen.marks[i].bounds.min, vec(40 * i, 40));
        assert_exact(seen.marks[i].area, 160);
    }
    const mark *arrow = &seen.marks[4];
    assert_vec_exact(arrow->start, vec(130, 44));
    assert_vec_exact(crm_unit(crm_sub(arrow->second, arrow->start)), vec(0, -1));

    canvas = canvas_of(&seen);
    assert_true(carom_draw_world(&canvas, world, &(carom_draw_def){.layer = CAROM_SET(2)}));
    assert_int_equal(seen.count, 1);
    carom_world_free(world);
}

TEST(each_kind_becomes_the_right_mark) {
    const struct {
        carom_shape shape;
        char kind;
        double area;
    } cases[] = {
        {carom_point(50, 50), 'c', 0},
        {carom_box(50, 50, 0, 0), 'c', 0},
        {carom_circle(50, 50, 20), 'c', 0},
        {carom_circle(-16, 50, 20), 'p', 200 * PI},
        {carom_segment(vec(5, 5), vec(50, 20)), 'l', 0},
        {carom_box(50, 50, 0, 20), 'l', 0},
        {carom_capsule(vec(50, 30), vec(80, 70), 20), 'p', 2000 + 400 * PI},
        {carom_rounded_box(20, 20, 60, 40, 20), 'p', 800 + 400 * PI},
        {carom_shape_rotated(carom_rounded_box(20, 20, 60, 40, 10), 30), 'p', 2000 + 100 * PI},
        {carom_box(-1e7, -1e7, 1.5e7, 1.5e7), 'p', 232 * 132},
        {carom_circle(100, 1e7 + 50, 1e7), 'p', 232 * 66},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        recording seen;
        carom_canvas canvas = canvas_of(&seen);
        canvas.circle = record_circle;
        assert_true(carom_draw_shape(&canvas, cases[i].shape, CAROM_ROLE_CHARACTER));
        assert_int_equal(seen.count, 1);
        assert_int_equal(seen.marks[0].kind, cases[i].kind);
        assert_near(seen.area, cases[i].area, cases[i].area / 60);
    }
}

TEST(curves_are_within_a_quarter_pixel_at_any_zoom) {
    rng random = {1};
    for (int round = 0; round < 300; round++) {
        recording seen;
        carom_canvas canvas = canvas_of(&seen);
        double radius = random_number(&random, 1, 50);
        canvas.camera.zoom = (double)(1 << random_int(&random, 0, 20)) / 4;
        canvas.camera.center = crm_scale(carom_direction(random_number(&random, 0, 360)), radius);
        assert_true(carom_draw_shape(&canvas, carom_circle(0, 0, radius), CAROM_ROLE_SOLID));
        assert_int_equal(seen.count, 1);
        size_t checked = 0;
        for (size_t i = 0; i < seen.point_count; i++) {
            carom_vec sum = crm_add(seen.points[i], seen.points[(i + 1) % seen.point_count]);
            if (fabs(sum.x / 2 - 100) < 115.9 && fabs(sum.y / 2 - 50) < 65.9) {
                carom_vec middle = carom_camera_to_world(canvas.camera, crm_scale(sum, 0.5));
                assert_near(crm_length(middle), radius, 0.25 / canvas.camera.zoom);
                checked++;
            }
        }
        assert_true(checked > 0);
    }
}

TEST(a_tile_map_is_drawn_by_its_parts_in_view) {
    carom_tile_part ledge = {.shape = carom_box(0, 0, 10, 2), .one_way = {0, -1}};
    carom_shape map = carom_tiles_new(&(carom_tiles_def){
        .columns = 4096,
        .rows = 4096,
        .tile_size = {10, 10},
        .kinds = (carom_tile_kind[]){{0}, {0}, {&ledge, 1}},
        .kind_count = 3,
    });
    const carom_cell cells[] = {{1, 1}, {2, 1}, {5, 7}, {4000, 1}, {3, 4000}};
    for (size_t i = 0; i < COUNT(cells); i++) {
        assert_true(carom_tiles_set(&map, cells[i], 1));
    }
    assert_true(carom_tiles_set(&map, (carom_cell){8, 3}, 2));
    recording seen;
    carom_canvas canvas = canvas_of(&seen);
    assert_true(carom_draw_shape(&canvas, map, CAROM_ROLE_FIXED));
    assert_exact(seen.area, 320);
    assert_true(seen.by_role[CAROM_ROLE_FIXED] >= 2 && seen.by_role[CAROM_ROLE_ONE_WAY] >= 2);
    carom_shape_release(map);
}

static carom_world *overlapping_world(void) {
    carom_world *world = carom_world_new(NULL);
    carom_world_add(world, carom_circle(50, 42, 10), NULL);
    carom_world_add(world, carom_box(0, 50, 100, 20), &(carom_body_def){.fixed = true});
    // None of these forms a pair in view.
    carom_world_add(world, carom_box(90, 55, 30, 20), &(carom_body_def){.fixed = true});
    carom_world_add(world, carom_box(0, 45, 10, 10), &(carom_body_def){.hits = CAROM_SET(2)});
    for (int i = 0; i < 100; i++) {
        carom_world_add(world, carom_box(500 + 5 * i, 0, 10, 10), NULL);
    }
    return world;
}

TEST(each_pair_in_view_shows_one_contact) {
    carom_world *world = overlapping_world();
    recording seen;
    carom_canvas canvas = canvas_of(&seen);
    assert_true(
        carom_draw_world(&canvas, world, &(carom_draw_def){.contacts = true, .hide_shapes = true}));
    assert_int_equal(seen.by_role[CAROM_ROLE_CONTACT], 1);
    assert_int_equal(seen.by_role[CAROM_ROLE_NORMAL], seen.count - 1);
    const mark *normal = &seen.marks[1];
    assert_vec_near(normal->start, vec(50, 51), 1);
    assert_vec_exact(crm_unit(crm_sub(normal->second, normal->start)), vec(0, -1));
    carom_world_free(world);
}

TEST(the_cells_of_the_index_lie_under_the_shapes) {
    carom_world *world = carom_world_new(NULL);
    for (int i = 0; i < 200; i++) {
        carom_world_add(world, carom_box(i % 20 * 30, floor(i / 20.0) * 30, 10, 10), NULL);
    }
    recording seen;
    carom_canvas canvas = canvas_of(&seen);
    assert_true(carom_draw_world(&canvas, world, &(carom_draw_def){.cells = true}));
    assert_int_equal(seen.marks[0].style.role, CAROM_ROLE_CELL);
    assert_int_equal(seen.marks[seen.count - 1].style.role, CAROM_ROLE_SOLID);
    carom_world_free(world);
}

TEST(hits_and_trails_are_drawn_where_they_are_seen) {
    recording seen;
    carom_canvas canvas = canvas_of(&seen);
    carom_hit hits[] = {{.hit = true, .body = 7, .point = {20, 30}, .normal = {1, 0}},
                        {.hit = false},
                        {.hit = true, .point = {2000, 30}, .normal = {1, 0}}};
    assert_true(carom_draw_hits(&canvas, hits, COUNT(hits)));
    assert_int_equal(seen.by_role[CAROM_ROLE_CONTACT], 1);
    assert_int_equal(seen.marks[0].style.body, 7);
    assert_vec_exact(seen.marks[1].start, vec(20, 30));

    // It leaves the screen and comes back, so it is two lines.
    canvas = canvas_of(&seen);
    carom_vec trail[] = {{10, 10}, {20, 20}, {1e6, 20}, {1e6, 40}, {30, 40}};
    assert_true(carom_draw_trail(&canvas, trail, COUNT(trail)));
    assert_true(carom_draw_trail(&canvas, trail, 1) && carom_draw_trail(&canvas, NULL, 0));
    assert_int_equal(seen.count, 2);
    assert_vec_exact(seen.marks[0].bounds.max, vec(216, 20));
    assert_vec_exact(seen.marks[1].start, vec(216, 40));
}

TEST(a_callback_may_free_the_world) {
    recording seen;
    carom_canvas canvas = canvas_of(&seen);
    seen.doomed = overlapping_world();
    assert_true(carom_draw_world(&canvas, seen.doomed, &(carom_draw_def){.contacts = true}));
    assert_int_equal(seen.by_role[CAROM_ROLE_SOLID] + seen.by_role[CAROM_ROLE_FIXED], 4);
}

TEST(without_memory_nothing_is_drawn) {
    carom_world *world = overlapping_world();
    carom_world_add(world, carom_circle(0, 0, 40), &(carom_body_def){.one_way = {0, 1}});
    size_t needed = 1;
    for (size_t fail_at = 0; fail_at <= needed; fail_at++) {
        test_heap heap = {.fail_at = fail_at};
        recording seen;
        carom_canvas canvas = canvas_of(&seen);
        canvas.allocator = test_allocator(&heap);
        bool drawn =
            carom_draw_world(&canvas, world, &(carom_draw_def){.contacts = true, .cells = true});
        assert_int_equal(drawn, fail_at == 0);
        assert_int_equal(seen.count > 0, drawn);
        assert_int_equal(heap.bytes, 0);
        if (drawn) {
            needed = heap.allocations;
        } else {
            assert_error(CAROM_ERROR_MEMORY, "out of memory");
        }
    }
    carom_world_free(world);
}

#define assert_bad(call, text)                                                                     \
    do {                                                                                           \
        assert_false(call);                                                                        \
        assert_error(CAROM_ERROR_ARGUMENT, text);                                                  \
    } while (0)

TEST(bad_input_draws_nothing) {
    recording seen;
    carom_canvas canvas = canvas_of(&seen);
    carom_shape box = carom_box(0, 0, 9, 9);
    carom_vec trail[] = {{0, 0}, {9, 9}, {NAN, 0}};
    carom_hit hits[] = {{.hit = true}, {.hit = true, .normal = {0, INFINITY}}};
    assert_bad(carom_draw_world(&canvas, NULL, NULL), "world is NULL");
    assert_bad(carom_draw_shape(NULL, box, CAROM_ROLE_SOLID), "canvas is NULL");
    assert_bad(carom_draw_shape(&canvas, carom_circle(0, 0, -1), CAROM_ROLE_SOLID), "negative");
    assert_bad(carom_draw_shape(&canvas, box, CAROM_ROLE_COUNT), "role is");
    assert_bad(carom_role_color((carom_role)-1).a, "role is -1");
    assert_bad(carom_draw_trail(&canvas, trail, 3), "points[2]");
    assert_bad(carom_draw_trail(&canvas, NULL, 3), "points is NULL");
    assert_bad(carom_draw_hits(&canvas, hits, 2), "hits[1]");
    assert_bad(carom_camera_to_world(plain_camera, trail[2]).y != 0, "screen_point.x");
    assert_bad(carom_camera_fit((carom_bounds){{1, 1}, {0, 0}}, vec(9, 9)).zoom != 0, "bounds");
    assert_bad(carom_camera_fit((carom_bounds){{0, 0}, {1, 1}}, vec(9, 0)).zoom != 0,
               "screen_size");

    const struct {
        carom_camera camera;
        const char *text;
    } cameras[] = {{{{NAN, 0}, {9, 9}, 1}, "camera.center.x"},
                   {{{0, 0}, {0, 0}, 1}, "camera.screen_size"},
                   {{{0, 0}, {9, 9}, -1}, "camera.zoom"},
                   {{{0, 0}, {9, 9}, 1e-300}, "camera.zoom"}};
    for (size_t i = 0; i < COUNT(cameras); i++) {
        canvas.camera = cameras[i].camera;
        assert_bad(carom_draw_shape(&canvas, box, CAROM_ROLE_SOLID), cameras[i].text);
        assert_bad(carom_camera_view(canvas.camera).max.x != 0, cameras[i].text);
    }
    canvas = (carom_canvas){.camera = plain_camera, .polygon = record_polygon};
    assert_bad(carom_draw_shape(&canvas, box, CAROM_ROLE_SOLID), "canvas.line is NULL");
    assert_int_equal(seen.count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_camera_converts_both_ways),
        cmocka_unit_test(shapes_are_drawn_by_role_in_order_and_culled),
        cmocka_unit_test(each_kind_becomes_the_right_mark),
        cmocka_unit_test(curves_are_within_a_quarter_pixel_at_any_zoom),
        cmocka_unit_test(a_tile_map_is_drawn_by_its_parts_in_view),
        cmocka_unit_test(each_pair_in_view_shows_one_contact),
        cmocka_unit_test(the_cells_of_the_index_lie_under_the_shapes),
        cmocka_unit_test(hits_and_trails_are_drawn_where_they_are_seen),
        cmocka_unit_test(a_callback_may_free_the_world),
        cmocka_unit_test(without_memory_nothing_is_drawn),
        cmocka_unit_test(bad_input_draws_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
