// After a restore the same calls give the same bits, whatever the world went through meanwhile.
#include "motion/bustle.h"
#include "support/allocator.h"
#include "support/random.h"
#include "support/testing.h"
#include "world/world.h"

#define FRAMES 120
#define RING 8

typedef struct frame_record {
    uint64_t results, checksum;
} frame_record;

static bustle_def game_of(int seed) {
    return (bustle_def){.seed = (uint64_t)seed,
                        .crowd = seed % 2 ? 120 : 40,
                        .many_roles = seed % 4 == 1,
                        .on_grid = seed % 4 >= 2};
}

static frame_record play(bustle *game, int frame) {
    uint64_t results = bustle_play(game, (uint64_t)frame);
    return (frame_record){results, carom_world_checksum(game->world)};
}

static void record(bustle_def def, frame_record *records) {
    bustle game = bustle_new(def);
    for (int frame = 0; frame < FRAMES; frame++) {
        records[frame] = play(&game, frame);
    }
    bustle_free(&game);
}

static void replay(bustle *game, int frame, const frame_record *records) {
    frame_record again = play(game, frame);
    if (again.results != records[frame].results || again.checksum != records[frame].checksum) {
        fail_msg("seed %d, frame %d: the %s differs", (int)game->def.seed, frame,
                 again.checksum != records[frame].checksum ? "state" : "answer to a call");
    }
}

// The index holds the box of each body, and nothing else.
static void assert_indexed(const carom_world *world) {
    size_t count = 0;
    for (uint32_t i = 0; i < world->broad->group_count; i++) {
        count += world->broad->groups[i].count;
    }
    assert_int_equal(count, world->body_count);
    for (uint32_t slot = 0; slot < world->bodies.count; slot++) {
        const crm_body *body = &world->bodies.items[slot];
        assert_int_equal(world->broad->stamps[slot], crm_stamp_of(body));
        if (body->flags & CRM_BODY_ALIVE) {
            crm_rect rect = crm_rect_around(crm_shape_extent(&body->shape));
            assert_memory_equal(&rect, &world->broad->store.rects[slot], sizeof rect);
        }
    }
}

// As netcode does: run ahead on wrong guesses, go back some frames, and play the true inputs.
TEST(rolling_back_over_wrong_guesses_leaves_no_trace) {
    for (int seed = 0; seed < 4 * EFFORT; seed++) {
        frame_record records[FRAMES];
        record(game_of(seed), records);
        bustle game = bustle_new(game_of(seed));
        carom_snapshot *ring[RING];
        for (int i = 0; i < RING; i++) {
            ring[i] = carom_world_snapshot(game.world);
        }
        rng random = {(uint64_t)seed};
        for (int frame = 0; frame < FRAMES; frame++) {
            assert_true(carom_world_snapshot_into(game.world, ring[frame % RING]));
            if (frame % 12 == 11) {
                for (int guess = random_int(&random, 0, 6); guess > 0; guess--) {
                    bustle_play(&game, random_bits(&random));
                }
                int past = frame - random_int(&random, 0, RING - 1);
                assert_indexed(game.world);
                assert_true(carom_world_restore(game.world, ring[past % RING]));
                assert_indexed(game.world);
                assert_int_equal(carom_world_checksum(game.world), records[past - 1].checksum);
                while (past < frame) {
                    replay(&game, past++, records);
                }
            }
            replay(&game, frame, records);
        }
        bustle_free(&game);
        for (int i = 0; i < RING; i++) {
            carom_snapshot_free(ring[i]);
        }
    }
}

// Files every body afresh, in another order, among many others that then go.
static void upset_the_index(carom_world *world, rng *random) {
    carom_body bodies[256];
    size_t count = carom_world_bodies(world, bodies, COUNT(bodies));
    assert_in_range(count, 0, COUNT(bodies));
    for (size_t i = count; i-- > 0;) {
        carom_body_def def = {.layer = CAROM_SET((uint32_t)random_int(random, 1, 200))};
        assert_true(random_int(random, 0, 1)
                        ? carom_body_set_center(world, bodies[i], random_vec(random, -900, 900))
                        : carom_body_set_def(world, bodies[i], &def));
        carom_vec at = random_vec(random, -900, 900);
        assert_true(carom_world_add(world, carom_circle(at.x, at.y, 3), &def));
    }
    assert_true(carom_world_prepare(world));
}

TEST(the_history_of_the_index_has_no_say) {
    for (int seed = 0; seed < 4 * EFFORT; seed++) {
        frame_record records[FRAMES];
        record(game_of(seed + 100000), records);
        bustle game = bustle_new(game_of(seed + 100000));
        carom_snapshot *saved = carom_world_snapshot(game.world);
        rng random = {(uint64_t)seed};
        for (int frame = 0; frame < FRAMES; frame++) {
            if (frame % 6 == 0) {
                assert_true(carom_world_snapshot_into(game.world, saved));
                upset_the_index(game.world, &random);
                assert_true(carom_world_restore(game.world, saved));
                assert_indexed(game.world);
            }
            replay(&game, frame, records);
        }
        carom_snapshot_free(saved);
        bustle_free(&game);
    }
}

// Touching balls, crates and blocks, most of them asleep, so that many hits fall on one instant.
static carom_world *rack_new(int seed) {
    carom_world *world = carom_world_new(NULL);
    rng random = {(uint64_t)seed};
    for (int i = 0; i < 12 * 12; i++) {
        int column = i % 12, row = i / 12;
        int kind = column % 11 && row % 11 ? random_int(&random, 1, 9) : 0;
        bool round = random_int(&random, 0, 2) < seed % 4;
        carom_body_def def = {.on_hit = kind > 1 ? CAROM_BOUNCE : CAROM_STOP};
        if (kind > 1) {
            def.restitution = (carom_optional_number)CAROM_SET(seed / 4 % 3 / 2.0);
            def.acceleration.y = seed / 12 % 2 ? 256 : 0;
            def.friction = 64;
        }
        if (seed % 5 == 0 && kind) {
            def.layer.value = (uint32_t)random_int(&random, 1, 15);
            def.hits.value = (uint32_t)random_int(&random, 1, 15);
        }
        if (kind < 8) {
            carom_world_add(world,
                            kind && round ? carom_circle(8 * column + 4, 8 * row + 4, 4)
                                          : carom_box(8 * column, 8 * row, 8, 8),
                            &def);
        }
    }
    return world;
}

static uint64_t jolt_rack(carom_world *world, int frame) {
    carom_body bodies[12 * 12];
    int count = (int)carom_world_bodies(world, bodies, COUNT(bodies));
    rng random = {(uint64_t)frame};
    for (int i = 0; i < 6 && frame % 4 == 3; i++) {
        carom_body body = bodies[random_int(&random, 0, count - 1)];
        carom_vec velocity = vec(random_int(&random, -1, 1) * 512, 0);
        velocity.y = random_int(&random, -1, 1) * 64;
        if (carom_body_get_def(world, body).on_hit == CAROM_BOUNCE) {
            carom_body_set_velocity(world, body, velocity);
        } else {
            carom_body_push(world, body, vec(velocity.x / 512, velocity.y / 64), 1.0 / 16);
        }
    }
    carom_step step = carom_world_step(world, 1.0 / 16);
    uint64_t digest = carom_world_checksum(world);
    for (size_t i = 0; i < step.hit_count; i++) {
        digest = crm_digest(crm_digest(digest, step.hits[i].a), step.hits[i].b);
        digest = crm_digest_vec(digest, step.hits[i].point);
    }
    return digest;
}

TEST(nor_has_it_where_hits_tie) {
    for (int seed = 0; seed < 42 * EFFORT; seed += 7) {
        carom_world *calm = rack_new(seed);
        carom_world *upset = rack_new(seed);
        carom_snapshot *saved = carom_world_snapshot(upset);
        rng random = {(uint64_t)seed};
        for (int frame = 0; frame < 12; frame++) {
            assert_true(carom_world_snapshot_into(upset, saved));
            upset_the_index(upset, &random);
            assert_true(carom_world_restore(upset, saved));
            if (jolt_rack(calm, frame) != jolt_rack(upset, frame)) {
                fail_msg("seed %d differs in frame %d", seed, frame);
            }
        }
        carom_snapshot_free(saved);
        carom_world_free(calm);
        carom_world_free(upset);
    }
}

TEST(a_restore_goes_forward_too_and_never_allocates) {
    test_heap heap = {0};
    bustle_def def = game_of(0);
    frame_record records[FRAMES];
    record(def, records);
    def.world.allocator = test_allocator(&heap);
    bustle game = bustle_new(def);
    carom_snapshot *saved[FRAMES];
    for (int frame = 0; frame < FRAMES; frame++) {
        saved[frame] = carom_world_snapshot(game.world);
        replay(&game, frame, records);
    }
    rng random = {1};
    for (int jump = 0; jump < 100; jump++) {
        int frame = random_int(&random, 0, FRAMES - 1);
        size_t allocations = heap.allocations;
        assert_true(carom_world_restore(game.world, saved[frame]));
        assert_int_equal(heap.allocations, allocations);
        replay(&game, frame, records);
    }
    bustle_free(&game);
    for (int frame = 0; frame < FRAMES; frame++) {
        carom_snapshot_free(saved[frame]);
    }
    assert_int_equal(heap.bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rolling_back_over_wrong_guesses_leaves_no_trace),
        cmocka_unit_test(the_history_of_the_index_has_no_say),
        cmocka_unit_test(nor_has_it_where_hits_tie),
        cmocka_unit_test(a_restore_goes_forward_too_and_never_allocates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
