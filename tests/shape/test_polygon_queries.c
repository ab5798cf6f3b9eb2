// A split polygon answers as one solid: its inner seams never show.
#include "figures.h"
#include "support/frames.h"

#include <stdlib.h>

SCENE(untidy_polygon) {
    carom_vec windings[2][6] = {{{0, 0}, {20, 20}, {20, 20}, {40, 0}, {40, 40}, {0, 40}},
                                {{0, 40}, {40, 40}, {40, 0}, {20, 20}, {20, 20}, {0, 0}}};
    for (int i = 0; i < 2; i++) {
        carom_shape shape = polygon_at(f, windings[i], 6);
        assert_int_equal(shape.kind, CAROM_COMPOUND);
        assert_false(carom_contains(shape, at(f, 20, 10)));
        assert_true(carom_contains(shape, at(f, 20, 30)));
        assert_vec_near(carom_raycast(at(f, 20, 0), at(f, 20, 100), shape).point, at(f, 20, 20),
                        1e-5);
    }
}

static bool ring_has_edge(const carom_vec *ring, size_t count, carom_vec start, carom_vec end) {
    for (size_t i = 0; i < count; i++) {
        carom_vec ends[2] = {ring[i], ring[(i + 1) % count]};
        for (int way = 0; way < 2; way++) {
            if (crm_length(crm_sub(ends[way], start)) + crm_length(crm_sub(ends[!way], end)) <
                1e-6) {
                return true;
            }
        }
    }
    return false;
}

static void assert_seam_is_solid(carom_shape shape, const carom_vec *ring, size_t count,
                                 carom_vec start, carom_vec end) {
    carom_vec along = crm_unit(crm_sub(end, start));
    carom_vec middle = crm_scale(crm_add(start, end), 0.5);
    assert_true(carom_contains(shape, middle));
    assert_true(carom_overlaps(carom_point(middle.x, middle.y), shape));
    assert_true(carom_raycast(middle, end, shape).inside);
    carom_vec before = crm_add_scaled(start, along, -0.01);
    carom_hit hit = carom_raycast(before, middle, shape);
    assert_true(hit.hit);
    if (carom_distance(carom_point(before.x, before.y), shape).distance > 1e-4) {
        assert_int_equal(ring_winding(ring, count, before), 0);
        assert_true(crm_dot(crm_sub(hit.point, start), along) < 1e-3);
        assert_true(crm_dot(hit.normal, along) < 0);
    }
}

TEST(nothing_slips_along_an_inner_seam) {
    rng random = {1};
    int seams = 0;
    for (int round = 0; round < 150; round++) {
        carom_vec ring[16];
        random_simple_ring(&random, ring, COUNT(ring), 100);
        for (size_t i = 0; round % 2 && i < COUNT(ring); i++) {
            ring[i] = crm_add(ring[i], vec(-8e6, 1e6));
        }
        carom_shape shape = carom_polygon_new(ring, COUNT(ring), NULL);
        size_t count;
        carom_part *parts = all_parts(shape, &count);
        for (size_t i = 0; i < count; i++) {
            carom_vec corners[CAROM_MAX_VERTICES];
            size_t n = carom_shape_vertices(parts[i].shape, corners, COUNT(corners));
            for (size_t k = 0; k < n; k++) {
                if (!ring_has_edge(ring, COUNT(ring), corners[k], corners[(k + 1) % n])) {
                    assert_seam_is_solid(shape, ring, COUNT(ring), corners[k],
                                         corners[(k + 1) % n]);
                    seams++;
                }
            }
        }
        free(parts);
        carom_shape_release(shape);
    }
    assert_true(seams > 1000);
}

TEST(rays_meet_the_outline_as_it_was_given) {
    rng random = {2};
    for (int round = 0; round < 100; round++) {
        carom_vec ring[25];
        random_simple_ring(&random, ring, COUNT(ring), 100);
        carom_shape shape = carom_polygon_new(ring, COUNT(ring), NULL);
        for (int ray = 0; ray < 30; ray++) {
            carom_vec start = random_vec(&random, -20, 120);
            carom_vec delta = random_vec(&random, -100, 100);
            double first = INFINITY;
            for (size_t i = 0; i < COUNT(ring); i++) {
                carom_vec edge = crm_sub(ring[(i + 1) % COUNT(ring)], ring[i]);
                double time = crm_cross(crm_sub(ring[i], start), edge) / crm_cross(delta, edge);
                double along = crm_cross(crm_sub(ring[i], start), delta) / crm_cross(delta, edge);
                first = time >= 0 && along >= 0 && along <= 1 ? crm_min(first, time) : first;
            }
            bool inside = ring_winding(ring, COUNT(ring), start) != 0;
            carom_hit hit = carom_raycast(start, crm_add(start, delta), shape);
            assert_int_equal(carom_contains(shape, start), inside);
            assert_int_equal(hit.inside, inside);
            assert_int_equal(hit.hit, inside || first <= 1);
            assert_near(hit.time, hit.hit && !inside ? first : 0, 1e-9);
        }
        carom_shape_release(shape);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(untidy_polygon),
        cmocka_unit_test(nothing_slips_along_an_inner_seam),
        cmocka_unit_test(rays_meet_the_outline_as_it_was_given),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
