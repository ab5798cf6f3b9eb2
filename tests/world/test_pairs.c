// All overlapping pairs of a world.
#include "index/layouts.h"
#include "support/allocator.h"
#include "support/testing.h"

enum {
    BODIES = 160,
    SIDE = 250,
};

static carom_shape random_shape(rng *random, layout kind) {
    carom_bounds box = random_box(random, kind, SIDE);
    carom_vec size = crm_bounds_size(box);
    carom_shape upright = carom_box(box.min.x, box.min.y, size.x, size.y);
    switch (random_int(random, 0, 7)) {
    case 0:
    case 1:
        return carom_circle(box.min.x, box.min.y, size.x / 2);
    case 2:
        return carom_capsule(box.min, box.max, size.y / 4);
    case 3:
        return carom_shape_rotated(upright, random_number(random, 0, 360));
    case 4:
        return carom_rounded_box(box.min.x, box.min.y, size.x, size.y, size.x / 4);
    default:
        return upright;
    }
}

// With `layers` of 255 there are more roles than the broad phase has groups.
static carom_body_def random_def(rng *random, int layers, carom_body other) {
    carom_body_def def = {.sensor = random_int(random, 0, 5) == 0};
    def.layer = (carom_optional_bits)CAROM_SET((uint32_t)random_int(random, 0, layers));
    def.hits = (carom_optional_bits)CAROM_SET((uint32_t)random_int(random, 0, layers));
    def.fixed = random_int(random, 0, 2) == 0;
    def.ignore = random_int(random, 0, 3) == 0 ? other : 0;
    return def;
}

static void check_against_brute_force(carom_world *world) {
    carom_body bodies[BODIES];
    carom_body_def defs[BODIES];
    carom_shape shapes[BODIES];
    size_t count = carom_world_bodies(world, bodies, BODIES);
    for (size_t i = 0; i < count; i++) {
        defs[i] = carom_body_get_def(world, bodies[i]);
        shapes[i] = carom_body_shape(world, bodies[i]);
    }
    carom_pairs pairs = carom_world_pairs(world);
    assert_int_equal(pairs.status, CAROM_OK);
    size_t next = 0;
    for (size_t i = 0; i < count; i++) {
        for (size_t j = i + 1; j < count; j++) {
            const carom_body_def *a = &defs[i];
            const carom_body_def *b = &defs[j];
            if ((a->hits.value & b->layer.value) && (b->hits.value & a->layer.value) &&
                !(a->fixed && b->fixed) && a->ignore != bodies[j] && b->ignore != bodies[i] &&
                carom_overlaps(shapes[i], shapes[j])) {
                assert_true(next < pairs.count);
                assert_int_equal(pairs.items[next].a, bodies[i]);
                assert_int_equal(pairs.items[next++].b, bodies[j]);
            }
        }
    }
    assert_int_equal(pairs.count, next);
}

TEST(pairs_equal_brute_force_on_every_path) {
    rng random = {1};
    FOR_EACH_SIMD(simd) {
        for (layout kind = 0; kind < LAYOUT_COUNT; kind++) {
            carom_world *world = carom_world_new(&(carom_world_def){.simd = simd});
            carom_body bodies[BODIES] = {0};
            for (int round = 0; round < 3; round++) {
                for (int i = 0; i < BODIES; i += round + 1) {
                    carom_body other = bodies[random_int(&random, 0, BODIES - 1)];
                    carom_body_remove(world, bodies[i]);
                    other = carom_body_exists(world, other) ? other : 0;
                    carom_body_def def = random_def(&random, round == 1 ? 255 : 3, other);
                    bodies[i] = carom_world_add(world, random_shape(&random, kind), &def);
                    assert_int_not_equal(bodies[i], 0);
                }
                check_against_brute_force(world);
            }
            carom_world_free(world);
        }
    }
}

static size_t pairs_of_two(carom_shape a, const carom_body_def *def_a, carom_shape b,
                           const carom_body_def *def_b) {
    carom_world *world = carom_world_new(NULL);
    carom_world_add(world, a, def_a);
    carom_world_add(world, b, def_b);
    size_t count = carom_world_pairs(world).count;
    carom_world_free(world);
    return count;
}

TEST(touching_is_not_overlapping) {
    carom_shape box = carom_box(0, 0, 16, 16);
    carom_shape ball = carom_circle(0, 0, 5);
    for (int slops = 0; slops <= 2; slops++) {
        double depth = slops * CAROM_SLOP;
        assert_int_equal(pairs_of_two(box, NULL, carom_box(16 - depth, 0, 4, 4), NULL), slops == 2);
        assert_int_equal(pairs_of_two(ball, NULL, carom_circle(0, 8 - depth, 3), NULL), slops == 2);
    }
    assert_int_equal(pairs_of_two(box, NULL, carom_box(4, 4, 0, 4), NULL), 0);
}

TEST(sensors_pair_and_scenery_pairs_only_with_what_is_not) {
    carom_shape box = carom_box(0, 0, 16, 16);
    carom_body_def sensor = {.sensor = true};
    carom_body_def fixed = {.fixed = true};
    assert_int_equal(pairs_of_two(box, &sensor, box, &sensor), 1);
    assert_int_equal(pairs_of_two(box, &sensor, box, &fixed), 1);
    assert_int_equal(pairs_of_two(box, &fixed, box, &fixed), 0);
}

TEST(bullets_on_one_spot_pair_only_with_their_target) {
    carom_world *world = carom_world_new(NULL);
    carom_body target = carom_world_add(world, carom_box(0, 0, 16, 16), NULL);
    carom_body_def bullet = {.layer = CAROM_SET(2), .hits = CAROM_SET(1)};
    for (int i = 0; i < 50000; i++) {
        carom_world_add(world, carom_circle(8, 8, 2), &bullet);
    }
    carom_pairs pairs = carom_world_pairs(world);
    assert_int_equal(pairs.count, 50000);
    assert_int_equal(pairs.items[49999].a, target);
    carom_world_free(world);
}

TEST(no_world_an_empty_one_and_no_memory) {
    assert_int_equal(carom_world_pairs(NULL).status, CAROM_ERROR_ARGUMENT);
    assert_error(CAROM_ERROR_ARGUMENT, "world is NULL");
    size_t failures = 0;
    for (bool failed = true; failed; failures += failed) {
        test_heap heap = {0};
        carom_world *world =
            carom_world_new(&(carom_world_def){.allocator = test_allocator(&heap)});
        assert_int_equal(carom_world_pairs(world).count, 0);
        rng random = {2};
        for (int i = 0; i < BODIES; i++) {
            carom_body_def def = {.fixed = i % 16 != 0};
            carom_world_add(world, random_shape(&random, LAYOUT_EVEN), &def);
        }
        heap.fail_at = heap.allocations + failures + 1;
        failed = carom_world_pairs(world).status == CAROM_ERROR_MEMORY;
        assert_int_equal(failed, heap.allocations >= heap.fail_at);
        heap.fail_at = 0;
        check_against_brute_force(world);
        carom_world_free(world);
        assert_int_equal(heap.bytes, 0);
    }
    assert_true(failures > 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pairs_equal_brute_force_on_every_path),
        cmocka_unit_test(touching_is_not_overlapping),
        cmocka_unit_test(sensors_pair_and_scenery_pairs_only_with_what_is_not),
        cmocka_unit_test(bullets_on_one_spot_pair_only_with_their_target),
        cmocka_unit_test(no_world_an_empty_one_and_no_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
