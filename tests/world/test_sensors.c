#include "support/allocator.h"
#include "support/frames.h"
#include "support/random.h"

static const carom_body_def SENSOR = {.sensor = true};

// `expected` has a '+' for each enter and a '-' for each exit.
static carom_sensor_events expect_events(carom_world *world, const char *expected) {
    carom_sensor_events events = carom_world_sensor_events(world);
    char actual[64] = {0};
    for (size_t i = 0; i < events.count && i < sizeof actual - 1; i++) {
        actual[i] = events.items[i].entered ? '+' : '-';
    }
    assert_string_equal(actual, expected);
    return events;
}

static void expect_crossing(const frame *f, carom_shape sensor, carom_shape mover, double dx,
                            double dy, const char *expected) {
    for (int swapped = 0; swapped < 2; swapped++) {
        carom_world *world = carom_world_new(NULL);
        carom_body bodies[2];
        add_in_frame(f, world, (carom_shape[]){sensor, mover}, 2, (carom_body_def[]){SENSOR, {0}},
                     bodies);
        carom_body_move(world, bodies[!swapped], swapped ? by(f, -dx, -dy) : by(f, dx, dy));
        expect_events(world, expected);
        carom_world_free(world);
    }
}

SCENE(thin_sensor) {
    carom_world *world = scene_world();
    carom_body bodies[2];
    add_in_frame(f, world, (carom_shape[]){box_at(f, 100, 0, 2, 100), circle_at(f, 0, 50, 2)}, 2,
                 (carom_body_def[]){SENSOR, {0}}, bodies);
    carom_body_move_with(world, bodies[1], by(f, 300, 0), &(carom_move_def){.dry_run = true});
    expect_events(world, "");
    carom_body_move(world, bodies[1], by(f, 300, 0));
    expect_events(world, "+-");
    assert_vec_exact(carom_body_center(world, bodies[1]), at(f, 300, 50));
}

SCENE(thin_things_count_and_grazes_do_not) {
    carom_shape point = circle_at(f, 0, 50, 0);
    expect_crossing(f, segment_at(f, 100, 0, 100, 100), point, 300, 0, "+-");
    expect_crossing(f, box_at(f, 100, 0, 0, 100), point, 300, 7, "+-");
    expect_crossing(f, box_at(f, 100, 0, 0, 100), box_at(f, 0, 0, 8, 8), 96, 0, "+");
    expect_crossing(f, box_at(f, 100, 50, 9, 9), point, 300, 0, "");
    expect_crossing(f, box_at(f, 100, 0, 9, 9), box_at(f, 0, 0, 8, 8), 92, 0, "");
}

SCENE(a_point_that_stops_on_a_wire_crosses_it_once) {
    carom_world *world = scene_world();
    carom_world_add(world, segment_at(f, 10, 0, 10, 100), &SENSOR);
    carom_body point = carom_world_add(world, circle_at(f, 0, 50, 0), NULL);
    for (int i = 0; i < 20; i++) {
        carom_body_move(world, point, by(f, 1, 0));
    }
    expect_events(world, "+-");
}

SCENE(a_map_is_the_union_of_its_cells) {
    carom_shape pools = tiles_at(f, 32, 0, 16, "#_#..##\n###..#_\n");
    expect_crossing(f, pools, box_at(f, 0, 10, 8, 8), 300, 0, "+-+-");
    expect_crossing(f, pools, circle_at(f, 0, 28, 0), 300, 0, "+-+-");
    expect_crossing(f, pools, circle_at(f, 0, 16, 0), 100, 0, "+-");
    expect_crossing(f, pools, circle_at(f, 0, 32, 0), 300, 0, "");
}

SCENE(lost_exits) {
    for (int way = 0; way < 7; way++) {
        int owners[2];
        carom_world *world = carom_world_new(NULL);
        carom_body zone = carom_world_add(
            world, box_at(f, 0, 0, 64, 64),
            &(carom_body_def){.sensor = true, .hits = {1, true}, .user = &owners[0]});
        carom_body_def def = {.user = &owners[1]};
        carom_body hero = carom_world_add_character(world, box_at(f, 8, 8, 16, 16), &def, NULL);
        expect_events(world, "+");
        carom_body found = 0;
        assert_true(carom_sensor_bodies(world, zone, &found, 1) == 1 && found == hero);
        assert_true(carom_body_sensors(world, hero, &found, 1) == 1 && found == zone);
        def.layer.value = way == 2 ? 2 : 1;
        def.sensor = way == 3;
        def.ignore = way == 4 ? zone : 0;
        assert_true(way < 2    ? carom_body_remove(world, way ? zone : hero)
                    : way < 5  ? carom_body_set_def(world, hero, &def)
                    : way == 5 ? carom_body_set_center(world, hero, at(f, 500, 0))
                               : carom_body_set_shape(world, zone, box_at(f, 0, 0, 8, 8)));
        carom_sensor_event event = expect_events(world, "-").items[0];
        assert_true(event.sensor == zone && event.body == hero);
        assert_true(event.sensor_user == &owners[0] && event.body_user == &owners[1]);
        carom_bodies_remove(world, (carom_body[]){zone, hero}, 2);
        expect_events(world, "");
        carom_world_free(world);
    }
}

TEST(edits_steps_and_pushes_raise_events) {
    carom_world *world = scene_world();
    carom_body water = carom_world_add(world, tiles_at(&PLAIN_FRAME, 0, 0, 16, "##\n"), &SENSOR);
    carom_body fish = carom_world_add(world, carom_circle(8, 8, 2), NULL);
    carom_body_set_tile(world, water, (carom_cell){0, 0}, 0);
    expect_events(world, "+-");
    carom_body_push(world, fish, vec(100, 0), 0);
    expect_events(world, "+-");
    carom_body_set_velocity(world, fish, vec(0, 1000));
    carom_world_add(world, carom_circle(-392, 508, 1),
                    &(carom_body_def){.sensor = true, .velocity = {1000, 0}});
    carom_world_step(world, 1);
    expect_events(world, "+-");
    end_scene();
}

TEST(unread_pairs_are_capped_and_counted) {
    carom_world *world = carom_world_new(NULL);
    carom_world_add(world, carom_box(0, 0, 10, 10), &SENSOR);
    carom_body resident = carom_world_add(world, carom_circle(5, 5, 1), NULL);
    carom_body guest = carom_world_add(world, carom_circle(50, 5, 1), NULL);
    for (size_t i = 0; i < CAROM_MAX_UNREAD_PAIRS + 2; i++) {
        carom_body_set_center(world, guest, vec(5, 5));
        carom_body_set_center(world, guest, vec(50, 5));
    }
    carom_sensor_events events = carom_world_sensor_events(world);
    assert_int_equal(events.dropped, CAROM_MAX_UNREAD_PAIRS / 2 + 1);
    assert_int_equal(events.count, 1 + 2 * (CAROM_MAX_UNREAD_PAIRS + 2 - events.dropped));
    assert_true(events.items[0].body == resident && events.items[1].entered);
    carom_world_free(world);
}

static carom_shape random_figure(rng *random) {
    carom_vec a = random_vec(random, 0, 60);
    carom_vec b = random_vec(random, 1, 30);
    switch (random_int(random, 0, 4)) {
    case 0:
        return carom_circle(a.x, a.y, b.x / 2);
    case 1:
        return carom_shape_rotated(carom_rounded_box(a.x, a.y, b.x, b.y, a.x > 30), a.y * 9);
    case 2:
        return carom_capsule(a, b, 2);
    case 3:
        return tiles_at(&PLAIN_FRAME, a.x, a.y, 12, "#./#\n##.#\n");
    default:
        return carom_box(a.x, a.y, b.x, b.y);
    }
}

TEST(paths_agree_with_dense_sampling) {
    rng random = {1};
    int finer = 0;
    for (int round = 0; round < 500; round++) {
        carom_world *world = scene_world();
        carom_shape zone = random_figure(&random);
        carom_shape shape = random_figure(&random);
        carom_body sensor = carom_world_add(world, zone, &SENSOR);
        carom_body body = carom_world_add(world, shape, NULL);
        bool inside = carom_world_sensor_events(world).count;
        carom_vec delta = random_vec(&random, -90, 90);
        carom_body_move(world, body, delta);
        size_t changes = 0;
        for (int i = 1; i <= 400; i++) {
            carom_vec gone = vec(delta.x * i / 400, delta.y * i / 400);
            bool now = carom_overlaps(carom_shape_moved(shape, gone), zone);
            changes += now != inside;
            inside = now;
        }
        size_t count = carom_world_sensor_events(world).count;
        assert_true(count >= changes && carom_sensor_holds(world, sensor, body) == inside);
        finer += count > changes; // a corner can fall between two samples
        end_scene();
    }
    assert_in_range(finer, 0, 5);
}

TEST(a_crowd_keeps_count_even_as_memory_fails) {
    enum {
        CROWD = 60
    };
    test_heap heap = {0};
    rng random = {2};
    carom_world *world = carom_world_new(&(carom_world_def){.allocator = test_allocator(&heap)});
    carom_body bodies[CROWD] = {0};
    carom_vec points[CROWD];
    size_t open = 0;
    for (int round = 0; round < 400; round++) {
        size_t allocations = heap.allocations;
        carom_body_remove(world, bodies[round % CROWD]);
        assert_int_equal(heap.allocations, allocations);
        for (size_t i = 0; i < CROWD; i++) {
            points[i] = random_vec(&random, 0, 100);
            for (size_t fail = 1; !carom_body_exists(world, bodies[i]); fail++) {
                heap.fail_at = heap.allocations + fail;
                bodies[i] = carom_world_add(world, carom_circle(points[i].y, 50, 8),
                                            &(carom_body_def){.sensor = i % 3 == 0});
            }
        }
        heap.fail_at = heap.allocations + 1 + (size_t)round % 4;
        size_t count = round % 2 ? CROWD : 5;
        carom_vec before = carom_body_center(world, bodies[0]);
        if (!carom_bodies_set_anchors(world, bodies, count, CAROM_CENTER, points)) {
            assert_vec_exact(carom_body_center(world, bodies[0]), before);
        }
        heap.fail_at = 0;
        carom_sensor_events events = carom_world_sensor_events(world);
        for (size_t i = 0; i < events.count; i++) {
            open = events.items[i].entered ? open + 1 : open - 1;
        }
        size_t held = 0;
        for (size_t i = 0; i < CROWD; i += 3) {
            for (size_t j = 0; j < CROWD; j++) {
                bool inside = j % 3 && carom_overlaps(carom_body_shape(world, bodies[i]),
                                                      carom_body_shape(world, bodies[j]));
                assert_int_equal(carom_sensor_holds(world, bodies[i], bodies[j]), inside);
                held += inside;
            }
        }
        assert_int_equal(open, held);
    }
    carom_world_free(world);
    assert_int_equal(heap.bytes, 0);
}

// Brings a point onto the seams at the origin, each way in turn.
static bool arrive_on_seam(carom_world *world, carom_body point, int way) {
    switch (way) {
    case 0:
        return carom_world_add(world, carom_point(0, 0), NULL);
    case 1:
        return carom_body_set_center(world, point, vec(0, 0));
    case 2:
        return carom_body_set_shape(world, point, carom_point(0, 0));
    default:
        return carom_body_move(world, point, vec(0, 20)).status == CAROM_OK;
    }
}

TEST(an_enter_on_a_seam_is_not_lost_for_lack_of_memory) {
    test_heap heap = {0};
    carom_allocator allocator = test_allocator(&heap);
    carom_shape parts[80];
    for (size_t i = 0; i < COUNT(parts); i++) {
        parts[i] = carom_box(i & 1 ? -8 : 0, i & 2 ? -8 : 0, 8, 8);
    }
    carom_shape pool =
        carom_compound_new(parts, COUNT(parts), &(carom_compound_def){.allocator = allocator});
    for (int way = 0; way < 4; way++) {
        size_t refusals = 0;
        for (size_t n = 1; n < 30; n++) {
            carom_world *world = carom_world_new(NULL);
            carom_world_add(world, pool, &SENSOR);
            carom_body point = carom_world_add(world, carom_point(0, -20), NULL);
            uint64_t before = carom_world_checksum(world);
            heap.fail_at = heap.allocations + n;
            bool arrived = arrive_on_seam(world, point, way);
            heap.fail_at = 0;
            assert_true(arrived || carom_world_checksum(world) == before);
            expect_events(world, arrived ? "+" : "");
            refusals += !arrived;
            carom_world_free(world);
        }
        assert_true(refusals > 0);
    }
    carom_shape_release(pool);
}

TEST(a_tile_that_overhangs_its_cell_is_sensed_as_it_comes_and_goes) {
    carom_tile_part tall = {.shape = carom_box(0, -20, 8, 48)};
    carom_tile_kind kinds[] = {{0}, {&tall, 1}};
    carom_shape tiles = carom_tiles_new(&(carom_tiles_def){
        .columns = 9, .rows = 9, .tile_size = {8, 8}, .kinds = kinds, .kind_count = 2});
    carom_world *world = carom_world_new(NULL);
    carom_body map = carom_world_add(world, tiles, NULL);
    carom_shape_release(tiles);
    carom_world_add(world, carom_point(36, 13), &SENSOR);
    carom_world_add(world, carom_point(36, 59), &SENSOR);
    carom_body_set_tile(world, map, (carom_cell){4, 4}, 1);
    expect_events(world, "++");
    carom_body_set_tile(world, map, (carom_cell){0, 0}, 1);
    expect_events(world, "");
    carom_body_set_tile(world, map, (carom_cell){4, 4}, 0);
    expect_events(world, "--");
    carom_world_free(world);
}

TEST(unread_events_can_be_seen_and_stay_unread) {
    carom_world *world = carom_world_new(NULL);
    carom_world_add(world, carom_box(0, 0, 9, 9), &(carom_body_def){.sensor = true});
    carom_body body = carom_world_add(world, carom_box(1, 1, 2, 2), NULL);
    carom_body_remove(world, body);
    carom_sensor_event first;
    assert_int_equal(carom_world_unread_sensor_events(world, &first, 1), 2);
    assert_true(first.entered && first.body == body);
    assert_int_equal(carom_world_sensor_events(world).count, 2);
    assert_int_equal(carom_world_unread_sensor_events(world, NULL, 0), 0);
    assert_int_equal(carom_world_unread_sensor_events(world, NULL, 1), 0);
    assert_error(CAROM_ERROR_ARGUMENT, "events is NULL");
    carom_world_free(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unread_events_can_be_seen_and_stay_unread),
        cmocka_unit_test(an_enter_on_a_seam_is_not_lost_for_lack_of_memory),
        cmocka_unit_test(a_tile_that_overhangs_its_cell_is_sensed_as_it_comes_and_goes),
        cmocka_unit_test(thin_sensor),
        cmocka_unit_test(thin_things_count_and_grazes_do_not),
        cmocka_unit_test(a_point_that_stops_on_a_wire_crosses_it_once),
        cmocka_unit_test(a_map_is_the_union_of_its_cells),
        cmocka_unit_test(lost_exits),
        cmocka_unit_test(edits_steps_and_pushes_raise_events),
        cmocka_unit_test(unread_pairs_are_capped_and_counted),
        cmocka_unit_test(paths_agree_with_dense_sampling),
        cmocka_unit_test(a_crowd_keeps_count_even_as_memory_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
