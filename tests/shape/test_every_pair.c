// Every pair of kinds of shape answers every question, and areas are right.
#include "base/vec.h"
#include "support/allocator.h"
#include "support/frames.h"
#include "support/sprites.h"

#include <stdio.h>

#define PI 3.141592653589793

// Each is centred on zero, and reaches furthest to the left and right at (-half, 0) and (half, 0).
typedef struct specimen {
    const char *name;
    carom_shape shape;
    double half, area;
} specimen;

static specimen specimens[14];
static char pair_name[64];

static void make_specimens(void) {
    const carom_vec hexagon[] = {{-8, -4}, {0, -8}, {8, -4}, {8, 4}, {0, 8}, {-8, 4}};
    const carom_vec notched[] = {{-8, -8}, {0, -4}, {8, -8}, {8, 8}, {-8, 8}};
    const carom_vec chain[] = {{-2, -7}, {-8, 0}, {0, 7}, {8, 0}, {2, -7}};
    carom_shape mask = carom_mask_from_shape_new(carom_box(-8, -8, 16, 16), NULL);
    carom_mask_carve(&mask, carom_box(-8, -8, 3, 3));
    carom_shape heap[] = {carom_box(-8, -6, 10, 12), carom_circle(2, 0, 6)};
    carom_shape masked[] = {mask, carom_box(-2, 6, 4, 4)};
    carom_tiles_def tiles = {.columns = 3,
                             .rows = 3,
                             .tile_size = {6, 6},
                             .top_left = {-9, -9},
                             .cells = (carom_tile[]){0, 1, 0, 1, 1, 1, 1, 0, 1}};
    const specimen made[COUNT(specimens)] = {
        {"point", carom_point(0, 0), 0, 0},
        {"segment", carom_segment(vec(0, -8), vec(0, 8)), 0, 0},
        {"chain", carom_chain_new(chain, COUNT(chain), NULL), 8, 0},
        {"circle", carom_circle(0, 0, 8), 8, 64 * PI},
        {"box", carom_box(-8, -5, 16, 10), 8, 160},
        {"rounded box", carom_rounded_box(-8, -8, 16, 16, 3), 8, 220 + 9 * PI},
        {"rotated box", carom_shape_rotated(carom_box(-5, -5, 10, 10), 45), sqrt(50), 100},
        {"capsule", carom_capsule(vec(-4, 0), vec(4, 0), 4), 8, 64 + 16 * PI},
        {"polygon", carom_polygon_new(hexagon, COUNT(hexagon), NULL), 8, 192},
        {"concave polygon", carom_polygon_new(notched, COUNT(notched), NULL), 8, 224},
        {"compound", carom_compound_new(heap, COUNT(heap), NULL), 8, 120 + 18 * PI},
        {"compound with a mask", carom_compound_new(masked, COUNT(masked), NULL), 8, 255},
        {"tiles", carom_tiles_new(&tiles), 9, 216},
        {"mask", mask, 8, 247}};
    memcpy(specimens, made, sizeof made);
}

static void for_each_pair(void (*check)(const specimen *a, const specimen *b, carom_vec center)) {
    const carom_vec centers[] = {{0, 0}, {-1000.25, 77.5}, {1000000, -1000000}};
    make_specimens();
    for (size_t i = 0; i < COUNT(specimens) * COUNT(specimens) * COUNT(centers); i++) {
        const specimen *a = &specimens[i % COUNT(specimens)];
        const specimen *b = &specimens[i / COUNT(specimens) % COUNT(specimens)];
        snprintf(pair_name, sizeof pair_name, "%s, %s", a->name, b->name);
        check(a, b, centers[i / COUNT(specimens) / COUNT(specimens)]);
        assert_int_equal(carom_last_error().status, CAROM_OK);
    }
    for (size_t i = 0; i < COUNT(specimens); i++) {
        carom_shape_release(specimens[i].shape);
    }
}

#define expect(condition)                                                                          \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fail_msg("%s: %s", pair_name, #condition);                                             \
        }                                                                                          \
    } while (0)

static bool is_near(carom_vec a, carom_vec b) {
    return crm_length(crm_sub(a, b)) < 1e-5;
}

// a's right end is `gap` short of b's left end, which is at `center`.
static void face_off(const specimen *a, const specimen *b, carom_vec center, double gap,
                     carom_shape pair[2]) {
    pair[0] = carom_shape_moved(a->shape, vec(center.x - a->half - gap, center.y));
    pair[1] = carom_shape_moved(b->shape, vec(center.x + b->half, center.y));
}

static void check_apart(const specimen *a, const specimen *b, carom_vec center) {
    carom_shape pair[2];
    for (int gap = 0; gap <= 5; gap += 5) {
        face_off(a, b, center, gap, pair);
        carom_vec point;
        expect(!carom_overlaps(pair[0], pair[1]) && !carom_contact(pair[0], pair[1]).hit);
        expect(!carom_overlap_point(pair[0], pair[1], &point));
        expect(carom_overlap_area(pair[0], pair[1]) < 1e-7);
        carom_gap found = carom_distance(pair[0], pair[1]);
        expect(fabs(found.distance - gap) < 1e-7);
        expect(carom_contains(pair[0], found.point_a) && carom_contains(pair[1], found.point_b));
        expect(is_near(crm_sub(found.point_b, found.point_a), vec(gap, 0)));
    }
    expect(!carom_sweep(pair[0], vec(-100, 0), pair[1], vec(0, 0)).hit);
    expect(!carom_sweep(pair[0], vec(4.9, 0), pair[1], vec(0, 0)).hit);
    carom_hit hit = carom_sweep(pair[0], vec(6000, 0), pair[1], vec(-4000, 0));
    if (a->shape.kind != CAROM_POINT || b->shape.kind != CAROM_POINT) {
        expect(hit.hit && !hit.inside && fabs(hit.time * 10000 - 5) < 1e-5);
        expect(hit.normal.x < 0 && fabs(crm_length(hit.normal) - 1) < 1e-12);
        expect(fabs(hit.point.x - (center.x - 2)) < 1e-5);
        carom_motion falling = {.acceleration = {40, 0}};
        carom_impact impact = carom_time_of_impact(pair[0], &falling, pair[1], NULL, 10);
        expect(impact.hit && !impact.inside && fabs(impact.time - 0.5) < 1e-6);
    }
    if (a->shape.kind == CAROM_POINT && b->shape.kind != CAROM_POINT) {
        hit = carom_raycast(pair[0].origin, crm_add(pair[0].origin, vec(50, 0)), pair[1]);
        expect(hit.hit && is_near(hit.point, center) && carom_contains(pair[1], center));
        expect(!carom_contains(pair[1], pair[0].origin));
    }
}

TEST(shapes_apart_have_a_distance_and_meet_when_swept) {
    for_each_pair(check_apart);
}

static double area_by_sampling(carom_shape a, carom_shape b, carom_vec center) {
    // A lattice at an irrational slope samples a strip evenly.
    const int samples = 600;
    int inside = 0;
    for (int i = 0; i < samples; i++) {
        carom_vec point = {center.x + 1.5 * fmod(i * 0.6180339887498949 + 0.1, 1),
                           center.y + 18 * ((i + 0.5) / samples - 0.5)};
        inside += carom_contains(a, point) && carom_contains(b, point);
    }
    return 1.5 * 18 * inside / samples;
}

static void check_overlapping(const specimen *a, const specimen *b, carom_vec center) {
    carom_shape pair[2];
    face_off(a, b, center, -1.5, pair);
    double area = carom_overlap_area(pair[0], pair[1]);
    expect(fabs(carom_overlap_area(pair[1], pair[0]) - area) < 1e-7);
    bool flat = a->area == 0 && b->area == 0;
    if (a->area == 0 || b->area == 0) {
        expect(area == 0);
    } else if (center.x == 0) {
        expect(area > 1 && fabs(area - area_by_sampling(pair[0], pair[1], center)) < 0.2);
    }
    // Shapes without an inside overlap only where they cross.
    bool overlap = !flat || (a->half + b->half > 0 && a->shape.kind != CAROM_POINT &&
                             b->shape.kind != CAROM_POINT);
    carom_vec point;
    carom_penetration out = carom_contact(pair[0], pair[1]);
    carom_hit hit = carom_sweep(pair[0], vec(-3, 0), pair[1], vec(0, 0));
    expect(carom_overlaps(pair[0], pair[1]) == overlap && out.hit == overlap);
    expect(carom_overlap_point(pair[0], pair[1], &point) == overlap && hit.inside == overlap);
    if (overlap) {
        expect(carom_contains(pair[0], point) && carom_contains(pair[1], point));
        expect(carom_distance(pair[0], pair[1]).distance == 0);
        expect(out.depth > 0.9 && out.depth < 1.5 + 1e-7 && out.normal.x < 0);
        carom_shape freed = carom_shape_moved(pair[0], crm_scale(out.normal, out.depth));
        expect(!carom_overlaps(freed, pair[1]));
        expect(carom_contains(freed, out.point) && carom_contains(pair[1], out.point));
        expect(carom_overlaps(carom_shape_moved(freed, crm_scale(out.normal, -1e-3)), pair[1]));
        expect(hit.time == 0 && hit.normal.x < 0);
    }
}

TEST(overlapping_shapes_have_an_area_a_point_and_a_way_out) {
    for_each_pair(check_overlapping);
}

static void check_in_world(const specimen *a, const specimen *b, carom_vec center) {
    carom_shape pair[2];
    face_off(a, b, center, 5, pair);
    carom_world *world = carom_world_new(NULL);
    carom_body mover = carom_world_add(world, pair[0], NULL);
    carom_body wall = carom_world_add(world, pair[1], NULL);
    if (a->shape.kind != CAROM_POINT || b->shape.kind != CAROM_POINT) {
        carom_move move =
            carom_body_move_with(world, mover, vec(900, 0), &(carom_move_def){.stop = true});
        expect(move.hit_count == 1 && move.hits[0].body == wall && is_near(move.moved, vec(5, 0)));
        expect(carom_world_pairs(world).count == 0);
    }
    face_off(a, b, center, -1.5, pair);
    carom_body_set_shape(world, mover, pair[0]);
    expect(carom_world_pairs(world).count == carom_overlaps(pair[0], pair[1]));
    expect(!carom_body_move(world, mover, vec(0, 0)).stuck || a->half == 0);
    expect(carom_world_pairs(world).count == 0 || a->shape.kind == CAROM_POINT);
    carom_world_free(world);
}

TEST(any_shape_moves_against_any_other) {
    for_each_pair(check_in_world);
}

static void check_own_area(const specimen *a, const specimen *b, carom_vec center) {
    if (a == b) {
        carom_shape shape = carom_shape_moved(a->shape, center);
        carom_shape cover = carom_mask_from_shape_new(carom_circle(center.x, center.y, 30), NULL);
        expect(fabs(carom_overlap_area(shape, shape) - a->area) < 1e-7);
        expect(fabs(carom_overlap_area(shape, cover) - a->area) < 1e-7);
        expect(fabs(carom_overlap_area(carom_circle(center.x, center.y, 99), shape) - a->area) <
               1e-7);
        carom_shape_release(cover);
    }
}

TEST(a_shape_that_is_covered_gives_its_own_area) {
    for_each_pair(check_own_area);
}

TEST(two_circles_share_a_lens) {
    rng random = {1};
    for (int i = 0; i < 2000; i++) {
        double r = random_number(&random, 0.1, 50);
        double s = random_number(&random, 0.1, 50);
        double d = random_number(&random, fabs(r - s), r + s);
        carom_vec way = carom_direction(i % 4 ? random_number(&random, 0, 360) : 22.5 * i);
        double first = acos((d * d + r * r - s * s) / (2 * d * r));
        double second = acos((d * d + s * s - r * r) / (2 * d * s));
        double lens = r * r * first + s * s * second - d * r * sin(first);
        assert_near(
            carom_overlap_area(carom_circle(0, 0, r), carom_circle(d * way.x, d * way.y, s)), lens,
            1e-8);
    }
    assert_near(carom_overlap_area(carom_circle(5, 5, 5), carom_box(0, 0, 10, 10)), 25 * PI, 1e-12);
    assert_near(carom_overlap_area(carom_circle(0, 0, 5), carom_circle(2, 0, 3)), 9 * PI, 1e-12);
}

static carom_shape random_solid(rng *random) {
    carom_vec at = random_vec(random, -8, 8);
    carom_vec size = random_vec(random, 1, 20);
    double radius = random_int(random, 0, 2) * random_number(random, 0, 4);
    double degrees = random_int(random, 0, 1) ? random_number(random, 0, 360) : 0;
    return carom_shape_rotated(carom_rounded_box(at.x, at.y, size.x, size.y, radius), degrees);
}

TEST(areas_survive_rotation_and_count_covered_parts_once) {
    rng random = {2};
    for (int i = 0; i < 1000; i++) {
        carom_shape pair[2];
        pair[0] = random_solid(&random);
        pair[1] = random_solid(&random);
        double area = carom_overlap_area(pair[0], pair[1]);
        double degrees = random_number(&random, 0, 360);
        assert_near(carom_overlap_area(carom_shape_rotated_about(pair[0], degrees, vec(0, 0)),
                                       carom_shape_rotated_about(pair[1], degrees, vec(0, 0))),
                    area, 1e-9);
        carom_shape both = carom_compound_new(pair, 2, NULL);
        assert_near(carom_overlap_area(both, both),
                    carom_overlap_area(pair[0], pair[0]) + carom_overlap_area(pair[1], pair[1]) -
                        area,
                    1e-9);
        carom_shape_release(both);
    }
}

TEST(an_area_refuses_bad_input_and_survives_lack_of_memory) {
    assert_exact(carom_overlap_area(carom_box(0, 0, 1, 1), carom_circle(0, 0, -1)), 0);
    assert_error(CAROM_ERROR_ARGUMENT, "b.radius");
    assert_false(carom_overlap_point(carom_box(0, 0, 1, 1), carom_box(0, 0, 1, 1), NULL));
    assert_error(CAROM_ERROR_ARGUMENT, "point is NULL");
    carom_shape boxes[200];
    for (int i = 0; i < 200; i++) {
        boxes[i] = carom_box(i, i, 2, 2);
    }
    test_heap heap = {0};
    carom_shape stairs = carom_compound_new(
        boxes, COUNT(boxes), &(carom_compound_def){.allocator = test_allocator(&heap)});
    size_t nth = 1;
    for (heap.fail_at = heap.allocations + nth; carom_overlap_area(stairs, stairs) != 601;
         heap.fail_at = heap.allocations + ++nth) {
        assert_error(CAROM_ERROR_MEMORY, "out of memory");
    }
    assert_true(nth > 1);
    carom_shape_release(stairs);
    assert_int_equal(heap.bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_apart_have_a_distance_and_meet_when_swept),
        cmocka_unit_test(overlapping_shapes_have_an_area_a_point_and_a_way_out),
        cmocka_unit_test(any_shape_moves_against_any_other),
        cmocka_unit_test(a_shape_that_is_covered_gives_its_own_area),
        cmocka_unit_test(two_circles_share_a_lens),
        cmocka_unit_test(areas_survive_rotation_and_count_covered_parts_once),
        cmocka_unit_test(an_area_refuses_bad_input_and_survives_lack_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
