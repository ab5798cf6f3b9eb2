// The checksum sees every change of state, and nothing else.
#include "support/testing.h"
#include "world/world.h"

#include <stdlib.h>

typedef struct scene {
    carom_world *world;
    carom_body map, rock, zone, ball, hero, lift;
} scene;

static void *allocate_dirty(size_t size, void *user) {
    return memset(malloc(size), *(const char *)user, size);
}

static void release_dirty(void *memory, size_t size, void *user) {
    (void)size, (void)user;
    free(memory);
}

// `dirt` fills all fresh memory, and is every body's owner.
static scene scene_new(char *dirt) {
    carom_allocator allocator = {allocate_dirty, release_dirty, dirt};
    scene s = {.world = carom_world_new(&(carom_world_def){.allocator = allocator})};
    carom_shape map = carom_tiles_new(
        &(carom_tiles_def){.columns = 4, .rows = 4, .tile_size = {8, 8}, .allocator = allocator});
    carom_shape rock = carom_mask_from_shape_new(carom_circle(100, 0, 9), &allocator);
    carom_body_def def = {.user = dirt};
    s.map = carom_world_add(s.world, map, &def);
    s.rock = carom_world_add(s.world, rock, &def);
    s.lift = carom_world_add(s.world, carom_box(400, 0, 20, 4), &def);
    s.hero = carom_world_add_character(s.world, carom_box(300, 0, 8, 8), &def, NULL);
    s.zone = carom_world_add(s.world, carom_circle(200, 0, 20),
                             &(carom_body_def){.user = dirt, .sensor = true});
    s.ball = carom_world_add(s.world, carom_circle(200, 0, 2),
                             &(carom_body_def){.user = dirt, .velocity = {1, 0}});
    carom_shape_release(map);
    carom_shape_release(rock);
    return s;
}

// False past the last.
static bool change(const scene *s, int which) {
    carom_world *world = s->world;
    switch (which) {
    case 0:
        return carom_body_set_center(world, s->ball, vec(200, 1e-300));
    case 1:
        return carom_body_set_velocity(world, s->ball, vec(1, 1e-300));
    case 2:
        return carom_body_set_acceleration(world, s->ball, vec(0, 1));
    case 3:
        return carom_body_set_velocity(world, s->hero, vec(1, 0));
    case 4:
        return carom_character_set_def(world, s->hero, &(carom_character_def){.max_speed = 5});
    case 5:
        return carom_body_set_tile(world, s->map, (carom_cell){1, 1}, 1);
    case 6:
        return carom_body_carve(world, s->rock, carom_box(100, 0, 1, 1)).count;
    case 7:
        return carom_body_set_def(world, s->lift, &(carom_body_def){.hits = CAROM_SET(2)});
    case 8:
        return carom_body_set_def(world, s->lift, &(carom_body_def){.ignore = s->hero});
    case 9:
        return carom_body_set_def(world, s->lift, &(carom_body_def){.one_way = {0, -1}});
    case 10:
        return carom_body_remove(world, carom_world_add(world, carom_point(-50, 0), NULL));
    case 11:
        return carom_world_sensor_events(world).count;
    case 12:
        return carom_body_set_pace(world, s->lift, vec(1, 0));
    case 13:
        return carom_body_keep_trail(world, s->lift, true);
    case 14:
        return !carom_body_push(world, s->lift, vec(1, 0), 1).status;
    case 15:
        return !carom_body_push(world, s->lift, vec(1, 0), 2).status;
    case 16:
        return !carom_world_step(world, 1).status;
    default:
        return false;
    }
}

TEST(each_change_gives_a_checksum_of_its_own_and_a_restore_undoes_it) {
    scene s = scene_new(&(char){0});
    carom_snapshot *saved = carom_world_snapshot(s.world);
    uint64_t seen[32] = {carom_world_checksum(s.world)};
    int count = 0;
    while (change(&s, count)) {
        seen[++count] = carom_world_checksum(s.world);
        for (int i = 0; i < count; i++) {
            assert_int_not_equal(seen[i], seen[count]);
        }
        assert_true(carom_world_restore(s.world, saved));
        assert_int_equal(carom_world_checksum(s.world), seen[0]);
    }
    assert_int_equal(count, 17);
    carom_snapshot_free(saved);
    carom_world_free(s.world);
}

TEST(owners_addresses_old_memory_and_queries_have_no_say) {
    scene a = scene_new(&(char){0});
    scene b = scene_new(&(char){0x5A});
    for (int i = 0; change(&a, i) && change(&b, i); i++) {
        carom_world_pairs(b.world);
        carom_world_raycast(b.world, vec(0, 0), vec(500, 2), NULL);
        carom_character_stance(b.world, b.hero);
        carom_body_move_with(b.world, b.hero, vec(200, 0), &(carom_move_def){.dry_run = true});
        assert_int_equal(carom_world_checksum(a.world), carom_world_checksum(b.world));
    }
    carom_world_free(a.world);
    carom_world_free(b.world);
}

TEST(terrain_counts_by_its_content_alone) {
    scene s = scene_new(&(char){0});
    uint64_t checksum = carom_world_checksum(s.world);
    assert_true(change(&s, 5) && change(&s, 6));
    carom_body_set_tile(s.world, s.map, (carom_cell){1, 1}, 0);
    carom_body_fill(s.world, s.rock, carom_box(100, 0, 1, 1));
    assert_int_equal(carom_world_checksum(s.world), checksum);
    carom_world_free(s.world);
}

// Snapshots copy a new field by themselves, but the checksum must be taught it.
TEST(no_field_was_added_unnoticed) {
#define PLUS_SIZE(type, name) +sizeof(type) // NOLINT(bugprone-macro-parentheses)
    const int size = 0 CRM_STATE_LISTS(PLUS_SIZE) CRM_STATE_VALUES(PLUS_SIZE);
    if (sizeof(void *) == 8 && size != 1804) {
        fail_msg("the state's types now take %d bytes: digest what is new in checksum.c, then "
                 "update this number",
                 size);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_change_gives_a_checksum_of_its_own_and_a_restore_undoes_it),
        cmocka_unit_test(owners_addresses_old_memory_and_queries_have_no_say),
        cmocka_unit_test(terrain_counts_by_its_content_alone),
        cmocka_unit_test(no_field_was_added_unnoticed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
