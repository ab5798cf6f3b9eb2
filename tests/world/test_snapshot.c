// What a snapshot brings back, what it costs in memory, and what it refuses.
#include "support/allocator.h"
#include "support/random.h"
#include "support/testing.h"
#include "world/world.h"

static carom_world *world_on(test_heap *heap) {
    return carom_world_new(&(carom_world_def){.allocator = test_allocator(heap)});
}

// The world takes over the reference.
static carom_body give(carom_world *world, carom_shape shape) {
    carom_body body = carom_world_add(world, shape, NULL);
    carom_shape_release(shape);
    return body;
}

static carom_body body_at(carom_world *world, double x, double y) {
    carom_body body = 0;
    assert_in_range(carom_world_at(world, vec(x, y), NULL, &body, 1), 0, 1);
    return body;
}

TEST(handles_owners_and_free_slots_come_back) {
    int owner;
    carom_world *world = carom_world_new(NULL);
    carom_body kept = carom_world_add(world, carom_point(0, 0), &(carom_body_def){.user = &owner});
    carom_body gone = carom_world_add(world, carom_point(10, 0), NULL);
    carom_body_remove(world, gone);
    carom_snapshot *saved = carom_world_snapshot(world);

    carom_body in_free_slot = carom_world_add(world, carom_point(20, 0), NULL);
    carom_body in_new_slot = carom_world_add(world, carom_point(30, 0), NULL);
    carom_body_remove(world, kept);
    assert_true(carom_world_restore(world, saved));

    assert_ptr_equal(carom_body_user(world, kept), &owner);
    assert_int_equal(body_at(world, 0, 0), kept);
    assert_int_equal(body_at(world, 20, 0) | body_at(world, 30, 0), 0);
    assert_false(carom_body_exists(world, gone) || carom_body_exists(world, in_free_slot) ||
                 carom_body_exists(world, in_new_slot));
    assert_int_equal(carom_world_add(world, carom_point(20, 0), NULL), in_free_slot);
    assert_int_equal(carom_world_add(world, carom_point(30, 0), NULL), in_new_slot);
    carom_snapshot_free(saved);
    carom_world_free(world);
}

TEST(stays_and_unread_events_come_back_and_a_restore_raises_none) {
    carom_world *world = carom_world_new(NULL);
    carom_body zone =
        carom_world_add(world, carom_box(0, 0, 10, 10), &(carom_body_def){.sensor = true});
    carom_body guest = carom_world_add(world, carom_circle(5, 5, 1), NULL);
    carom_snapshot *saved = carom_world_snapshot(world);
    carom_body_remove(world, guest);
    assert_int_equal(carom_world_sensor_events(world).count, 2);

    assert_true(carom_world_restore(world, saved));
    assert_true(carom_sensor_holds(world, zone, guest));
    carom_sensor_events events = carom_world_sensor_events(world);
    assert_int_equal(events.count, 1);
    assert_true(events.items[0].entered && events.items[0].body == guest);
    carom_snapshot_free(saved);
    carom_world_free(world);
}

TEST(edited_terrain_comes_back_and_the_rest_is_not_copied) {
    test_heap heap = {0}, terrain = {0};
    carom_allocator allocator = test_allocator(&terrain);
    carom_world *world = world_on(&heap);
    carom_body ground = give(world, carom_mask_from_shape_new(carom_circle(0, 0, 900), &allocator));
    carom_body map = give(world, carom_tiles_new(&(carom_tiles_def){.columns = 500,
                                                                    .rows = 500,
                                                                    .tile_size = {8, 8},
                                                                    .top_left = {1000, 0},
                                                                    .allocator = allocator}));
    size_t whole = terrain.bytes, before = heap.bytes;
    carom_snapshot *early = carom_world_snapshot(world);
    assert_int_equal(terrain.bytes, whole);
    assert_in_range(heap.bytes - before, 1, 4096);

    assert_true(carom_body_carve(world, ground, carom_circle(0, 0, 10)).count);
    assert_true(carom_body_set_tile(world, map, (carom_cell){0, 0}, 1));
    assert_in_range(terrain.bytes - whole, 1, whole / 4);
    carom_snapshot *late = carom_world_snapshot(world);
    size_t allocations = terrain.allocations;
    for (int i = 0; i < 4; i++) {
        assert_true(carom_world_restore(world, i % 2 ? late : early));
        assert_int_equal(body_at(world, 0, 0), i % 2 ? 0 : ground);
        assert_int_equal(body_at(world, 1004, 4), i % 2 ? map : 0);
    }
    assert_int_equal(terrain.allocations, allocations);

    // The snapshots alone hold the terrain now.
    carom_world_free(world);
    carom_snapshot_free(late);
    assert_int_equal(terrain.bytes, whole);
    carom_snapshot_free(early);
    assert_int_equal(terrain.bytes + heap.bytes, 0);
}

TEST(reuse_allocates_nothing_and_lets_go_of_old_data) {
    test_heap heap = {0}, data = {0};
    carom_allocator allocator = test_allocator(&data);
    carom_world *world = world_on(&heap);
    carom_body ball =
        carom_world_add(world, carom_circle(0, 0, 1), &(carom_body_def){.velocity = {1, 0}});
    carom_body rock = give(world, carom_mask_from_shape_new(carom_circle(0, 50, 9), &allocator));
    carom_snapshot *saved = carom_world_snapshot(world);
    carom_body_remove(world, rock);
    carom_body_set_center(world, ball, vec(7, 0));
    assert_int_not_equal(data.bytes, 0);

    size_t allocations = heap.allocations;
    assert_true(carom_world_snapshot_into(world, saved));
    assert_int_equal(data.bytes, 0);
    carom_body_set_center(world, ball, vec(9, 0));
    assert_true(carom_world_restore(world, saved));
    assert_vec_exact(carom_body_center(world, ball), vec(7, 0));
    assert_int_equal(heap.allocations, allocations);
    carom_snapshot_free(saved);
    carom_world_free(world);
    assert_int_equal(heap.bytes, 0);
}

TEST(a_restore_leaves_the_index_of_unchanged_bodies_alone) {
    carom_world *world = carom_world_new(NULL);
    carom_body last = 0;
    for (int i = 0; i < 100; i++) {
        last = carom_world_add(world, carom_box(20 * i, 0, 10, 10), NULL);
    }
    carom_snapshot *saved = carom_world_snapshot(world);
    carom_body_remove(world, last);
    assert_true(carom_world_prepare(world) && carom_world_restore(world, saved));
    for (uint32_t slot = 0; slot < 100; slot++) {
        assert_int_equal(world->broad->homes[slot] == CRM_HOME_TREE, slot < 99);
    }
    carom_snapshot_free(saved);
    carom_world_free(world);
}

// Gives every world the same address.
typedef struct one_seat {
    carom_world world;
    bool taken;
} one_seat;

static void *seat_allocate(size_t size, void *user) {
    one_seat *seat = user;
    if (size != sizeof seat->world || seat->taken) {
        return malloc(size);
    }
    seat->taken = true;
    return &seat->world;
}

static void seat_release(void *memory, size_t size, void *user) {
    one_seat *seat = user;
    (void)size;
    if (memory == &seat->world) {
        seat->taken = false;
    } else {
        free(memory);
    }
}

TEST(another_worlds_snapshot_is_refused_even_at_the_same_address) {
    one_seat seat = {.taken = false};
    carom_world_def def = {.allocator = {seat_allocate, seat_release, &seat}};
    carom_world *world = carom_world_new(&def);
    assert_ptr_equal(world, &seat.world);
    carom_snapshot *saved = carom_world_snapshot(world);
    carom_world_free(world);
    world = carom_world_new(&def);
    assert_ptr_equal(world, &seat.world);

    carom_world_add(world, carom_point(0, 0), NULL);
    uint64_t checksum = carom_world_checksum(world);
    assert_false(carom_world_restore(world, saved));
    assert_error(CAROM_ERROR_ARGUMENT, "another world");
    assert_false(carom_world_snapshot_into(world, saved));
    assert_error(CAROM_ERROR_ARGUMENT, "another world");
    assert_int_equal(carom_world_checksum(world), checksum);
    carom_world_free(world);
    carom_snapshot_free(saved);
}

TEST(null_is_refused) {
    carom_world *world = carom_world_new(NULL);
    carom_snapshot *saved = carom_world_snapshot(world);
    assert_null(carom_world_snapshot(NULL));
    assert_error(CAROM_ERROR_ARGUMENT, "world");
    assert_false(carom_world_snapshot_into(NULL, saved));
    assert_error(CAROM_ERROR_ARGUMENT, "world");
    assert_false(carom_world_snapshot_into(world, NULL));
    assert_error(CAROM_ERROR_ARGUMENT, "snapshot");
    assert_false(carom_world_restore(NULL, saved));
    assert_error(CAROM_ERROR_ARGUMENT, "world");
    assert_false(carom_world_restore(world, NULL));
    assert_error(CAROM_ERROR_ARGUMENT, "snapshot");
    assert_int_equal(carom_world_checksum(NULL), 0);
    assert_error(CAROM_ERROR_ARGUMENT, "world");
    carom_snapshot_free(NULL);
    assert_true(carom_world_restore(world, saved));
    carom_snapshot_free(saved);
    carom_world_free(world);
}

// Puts something in every list of the state.
static void populate(carom_world *world, int count) {
    for (int i = 0; i < count; i++) {
        carom_world_add(world, carom_circle(20 * i, 0, 5),
                        &(carom_body_def){.sensor = true, .velocity = {1, 0}});
        carom_body hero = carom_world_add_character(world, carom_box(20 * i, 0, 4, 4), NULL, NULL);
        assert_true(carom_body_set_pace(world, hero, vec(1, 0)) &&
                    carom_body_keep_trail(world, hero, true));
    }
    crm_note_disturbance(world, (carom_bounds){{0, 0}, {1, 1}});
#define ASSERT_FILLED(type, name) assert_true(world->name.count);
    CRM_STATE_LISTS(ASSERT_FILLED)
}

TEST(each_allocation_can_fail_and_nothing_is_lost) {
    size_t failures = 0;
    for (bool done = false; !done; failures++) {
        test_heap heap = {0};
        carom_world *world = world_on(&heap);
        populate(world, 1);
        carom_snapshot *saved = carom_world_snapshot(world);
        uint64_t early = carom_world_checksum(world);
        populate(world, 20);
        uint64_t late = carom_world_checksum(world);

        heap.fail_at = heap.allocations + failures + 1;
        bool overwritten = carom_world_snapshot_into(world, saved);
        size_t bytes = heap.bytes;
        carom_snapshot *fresh = carom_world_snapshot(world);
        done = overwritten && fresh;
        if (!done) {
            assert_error(CAROM_ERROR_MEMORY, "out of memory");
        }
        carom_snapshot_free(fresh);
        assert_int_equal(heap.bytes, bytes);
        assert_int_equal(carom_world_checksum(world), late);
        assert_true(carom_world_restore(world, saved));
        assert_int_equal(carom_world_checksum(world), overwritten ? late : early);
        carom_world_free(world);
        carom_snapshot_free(saved);
        assert_int_equal(heap.bytes, 0);
    }
    assert_in_range(failures, 10, 100);
}

TEST(each_body_keeps_its_own_trail_as_others_come_and_go) {
    carom_world *world = carom_world_new(NULL);
    carom_body bodies[40];
    for (int i = 0; i < 40; i++) {
        bodies[i] = carom_world_add(world, carom_point(i, 0), NULL);
    }
    carom_snapshot *saved = carom_world_snapshot(world);
    rng random = {1};
    uint64_t kept = 0;
    uint64_t kept_when_saved = 0;
    for (int turn = 1; turn <= 400; turn++) {
        int which = random_int(&random, 0, turn < 40 ? turn : 39);
        kept ^= (uint64_t)1 << which;
        assert_true(carom_body_keep_trail(world, bodies[which], kept >> which & 1));
        if (turn % 30 == 10) {
            assert_true(carom_world_snapshot_into(world, saved));
            kept_when_saved = kept;
        } else if (turn % 30 == 0) {
            assert_true(carom_world_restore(world, saved));
            kept = kept_when_saved;
        }
        for (int i = 0; i < 40; i++) {
            carom_trail trail = carom_body_trail(world, bodies[i]);
            assert_int_equal(trail.point_count, kept >> i & 1);
            assert_true(!trail.point_count || trail.points[0].x == i);
        }
    }
    carom_snapshot_free(saved);
    carom_world_free(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_body_keeps_its_own_trail_as_others_come_and_go),
        cmocka_unit_test(handles_owners_and_free_slots_come_back),
        cmocka_unit_test(stays_and_unread_events_come_back_and_a_restore_raises_none),
        cmocka_unit_test(edited_terrain_comes_back_and_the_rest_is_not_copied),
        cmocka_unit_test(reuse_allocates_nothing_and_lets_go_of_old_data),
        cmocka_unit_test(a_restore_leaves_the_index_of_unchanged_bodies_alone),
        cmocka_unit_test(another_worlds_snapshot_is_refused_even_at_the_same_address),
        cmocka_unit_test(null_is_refused),
        cmocka_unit_test(each_allocation_can_fail_and_nothing_is_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
