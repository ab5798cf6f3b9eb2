// Calls that fail part way, for lack of memory or at the edge of the range, change nothing.
#include "support/allocator.h"
#include "support/testing.h"

typedef carom_status (*attempt)(carom_world *world, carom_body hero, carom_body lift);

// Segments lie twenty deep round a hero of two parts, so that even the shortest sweep needs memory.
static carom_world *crowded_world(test_heap *heap, double floor_start, carom_body *hero,
                                  carom_body *lift) {
    carom_world *world = carom_world_new(&(carom_world_def){.allocator = test_allocator(heap)});
    carom_shape sides[60];
    for (size_t i = 0; i < COUNT(sides); i++) {
        double x = i % 3 == 1 ? 0 : 8;
        sides[i] = i % 3 ? carom_segment(vec(x, -20), vec(x, 8))
                         : carom_segment(vec(floor_start, 8), vec(20, 17 + floor_start));
    }
    carom_shape cage = carom_compound_new(sides, COUNT(sides),
                                          &(carom_compound_def){.allocator = test_allocator(heap)});
    *lift = carom_world_add(world, cage, NULL);
    carom_shape_release(cage);
    carom_shape parts[] = {carom_box(0, 0, 8, 4), carom_box(0, 4, 8, 4)};
    carom_shape figure = carom_compound_new(parts, COUNT(parts), NULL);
    *hero = carom_world_add_character(world, figure, NULL, NULL);
    carom_shape_release(figure);
    carom_world_add(world, carom_box(0, -3, 8, 2), &(carom_body_def){.sensor = true});
    return world;
}

static void fail_each_allocation(attempt call, double floor_start) {
    for (size_t n = 1;; n++) {
        test_heap heap = {0};
        carom_body hero;
        carom_body lift;
        carom_world *world = crowded_world(&heap, floor_start, &hero, &lift);
        uint64_t before = carom_world_checksum(world);
        heap.fail_at = heap.allocations + n;
        carom_clear_error();
        carom_status status = call(world, hero, lift);
        bool refused = heap.allocations >= heap.fail_at;
        assert_int_equal(status, carom_last_error().status);
        assert_true(!status || (refused && carom_world_checksum(world) == before));
        carom_world_free(world);
        assert_int_equal(heap.bytes, 0);
        if (!refused) {
            assert_true(n > 1);
            return;
        }
    }
}

static carom_status fall(carom_world *world, carom_body hero, carom_body lift) {
    (void)lift;
    return carom_body_move(world, hero, vec(1, 1)).status;
}

static carom_status stand(carom_world *world, carom_body hero, carom_body lift) {
    (void)lift;
    return carom_character_stance(world, hero).status;
}

static carom_status ride(carom_world *world, carom_body hero, carom_body lift) {
    (void)hero;
    return carom_body_push(world, lift, vec(0, -4), 0).status;
}

static carom_status crouch(carom_world *world, carom_body hero, carom_body lift) {
    (void)lift;
    bool done = carom_body_try_shape(world, hero, carom_box(0, 0, 8, 4), CAROM_MID_BOTTOM);
    return done ? CAROM_OK : CAROM_ERROR_MEMORY;
}

static carom_status rise(carom_world *world, carom_body hero, carom_body lift) {
    (void)lift;
    if (!carom_body_set_pace(world, hero, vec(0, -10))) {
        return CAROM_ERROR_MEMORY;
    }
    carom_status status = carom_world_pace(world, 1).status;
    carom_body_set_pace(world, hero, vec(0, 0));
    return status;
}

TEST(a_sweep_that_lacks_memory_is_not_taken_for_a_miss) {
    const attempt calls[] = {fall, stand, ride, crouch, rise};
    for (size_t i = 0; i < COUNT(calls); i++) {
        fail_each_allocation(calls[i], -9);
        fail_each_allocation(calls[i], 8); // corner to corner, which takes a sweep to judge
    }
}

TEST(a_refused_push_wakes_nothing_and_leaves_no_trail) {
    carom_world *world = carom_world_new(NULL);
    carom_body floor = carom_world_add(world, carom_box(8, 10, 40, 4), NULL);
    carom_world_add(world, carom_circle(20, 8, 2),
                    &(carom_body_def){.acceleration = {0, 900}, .on_hit = CAROM_BOUNCE});
    carom_body_keep_trail(world, floor, true);
    for (int i = 0; i < 10; i++) {
        carom_world_step(world, 1.0 / 60);
    }
    assert_true(carom_world_is_at_rest(world));
    uint64_t before = carom_world_checksum(world);
    carom_body_push(world, floor, vec(CAROM_MAX_NUMBER, 0), 0);
    assert_error(CAROM_ERROR_ARGUMENT, "end position");
    assert_int_equal(carom_world_checksum(world), before);
    carom_body_push(world, floor, vec(100, 0), 0);
    assert_false(carom_world_is_at_rest(world));
    carom_world_free(world);
}

TEST(a_whole_pixel_character_that_is_left_inside_is_stuck) {
    carom_world *world = carom_world_new(NULL);
    carom_world_add(world, carom_box(-20, -40, 20.25, 80), NULL);
    carom_world_add(world, carom_box(8.25, -40, 20, 80), NULL);
    carom_body hero = carom_world_add_character(world, carom_box(0, 0, 8, 8), NULL,
                                                &(carom_character_def){.whole_pixels = true});
    assert_true(carom_body_move(world, hero, vec(0, 0)).stuck);
    carom_world_free(world);
}

TEST(a_search_for_a_seam_that_lacks_memory_says_so) {
    test_heap heap = {0};
    carom_shape parts[200];
    for (size_t i = 0; i < COUNT(parts); i++) {
        parts[i] =
            carom_shape_rotated_about(carom_box(0, 0, 8, 8), 90 * (double)(i % 4), vec(0, 0));
    }
    carom_shape mass = carom_compound_new(
        parts, COUNT(parts), &(carom_compound_def){.allocator = test_allocator(&heap)});
    carom_shape many[30];
    for (size_t i = 0; i < COUNT(many); i++) {
        many[i] = carom_shape_rotated_about(carom_segment(vec(-8, 0), vec(8, 0)), 6 * (double)i,
                                            vec(0, 0));
    }
    carom_shape star = carom_compound_new(
        many, COUNT(many), &(carom_compound_def){.allocator = test_allocator(&heap)});
    carom_shape masses[] = {mass, star};
    size_t refusals = 0;
    for (size_t n = 0; n < 40; n++) {
        heap.fail_at = heap.allocations + 1 + n / 4;
        carom_clear_error();
        carom_status status = n & 1
                                  ? carom_contact(carom_point(0, 0), masses[n >> 1 & 1]).status
                                  : carom_raycast(vec(0, 0), vec(1, 2), masses[n >> 1 & 1]).status;
        assert_int_equal(status, carom_last_error().status);
        refusals += status != CAROM_OK;
    }
    assert_true(refusals > 0);
    carom_shape_release(mass);
    carom_shape_release(star);
    assert_int_equal(heap.bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sweep_that_lacks_memory_is_not_taken_for_a_miss),
        cmocka_unit_test(a_refused_push_wakes_nothing_and_leaves_no_trail),
        cmocka_unit_test(a_whole_pixel_character_that_is_left_inside_is_stuck),
        cmocka_unit_test(a_search_for_a_seam_that_lacks_memory_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
