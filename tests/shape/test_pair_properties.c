// Every question about every pair of shapes, against the slow reference.
#include "shape/cast.h"
#include "shape/touch_standoff.h"
#include "support/frames.h"
#include "support/reference.h"

#include <stdlib.h>

// What the reference's own rounding may add, at the far coordinates.
#define NOISE (CAROM_SLOP / 8)

typedef struct trial {
    carom_shape a, b;
    carom_vec delta;
} trial;

static carom_shape random_tiles(rng *random, carom_vec corner, bool whole) {
    char rows[4 * 5 + 1] = "";
    for (size_t i = 0; i + 1 < sizeof rows; i++) {
        rows[i] = (char)(i % 5 == 4 ? '\n' : "....###/\\_"[random_int(random, 0, 9)]);
    }
    double size = whole ? 4 : random_number(random, 2, 5);
    corner = whole ? vec(floor(corner.x), floor(corner.y)) : corner;
    carom_shape tiles = tiles_at(&PLAIN_FRAME, corner.x - 6, corner.y - 6, size, rows);
    carom_shape_retain(tiles);
    end_scene();
    return tiles;
}

static carom_shape random_shape(rng *random, int form, carom_vec base, bool whole) {
    carom_vec center = crm_add(base, random_vec(random, -8, 8));
    return form < CONVEX_FORMS ? random_convex(random, form, center, 8, whole)
                               : random_tiles(random, center, whole);
}

// Half the trials use whole numbers, and a quarter stand far from the origin.
static void for_each_trial(uint64_t seed, int rounds, int forms, void (*check)(const trial *)) {
    rng random = {seed};
    for (int i = 0; i < rounds * forms * forms; i++) {
        bool whole = random_int(&random, 0, 1);
        carom_vec base = random_int(&random, 0, 3) ? vec(0, 0) : vec(-4e6, 3e6);
        trial t;
        t.a = random_shape(&random, i % forms, base, whole);
        t.b = random_shape(&random, i / forms % forms, base, whole);
        t.delta = crm_add(crm_sub(t.b.origin, t.a.origin), random_vec(&random, -6, 6));
        t.delta = whole ? vec(floor(t.delta.x), floor(t.delta.y)) : t.delta;
        t.delta = crm_scale(t.delta, random_int(&random, 0, 7) ? 1 : 1024);
        check(&t);
        carom_shape_release(t.a);
        carom_shape_release(t.b);
    }
}

static double gap_of(carom_shape a, carom_shape b) {
    return reference_gap(a, b, true, 100);
}

static void expect_on_surface(carom_vec point, carom_shape shape) {
    assert_near(gap_of(carom_point(point.x, point.y), shape), 0, 4 * CAROM_SLOP);
}

// A flat shape on an inner seam is inside, which no one part shows.
static bool may_lie_on_seam(const trial *t, double gap) {
    return gap < NOISE && ((crm_is_flat(&t->a) && t->b.kind == CAROM_TILES) ||
                           (crm_is_flat(&t->b) && t->a.kind == CAROM_TILES));
}

static void check_overlap_and_distance(const trial *t) {
    double gap = gap_of(t->a, t->b);
    if (!may_lie_on_seam(t, gap) || gap < -CAROM_SLOP) {
        assert_int_equal(carom_overlaps(t->a, t->b), gap < -CAROM_SLOP);
    }
    assert_int_equal(carom_overlaps(t->a, t->b), carom_overlaps(t->b, t->a));
    if (t->a.kind == CAROM_POINT) {
        assert_int_equal(carom_contains(t->b, t->a.origin), gap <= CAROM_SLOP);
    }
    carom_gap found = carom_distance(t->a, t->b);
    assert_near(found.distance, fmax(gap, 0), NOISE);
    if (gap > 0 && gap < INFINITY) {
        assert_near(crm_length(crm_sub(found.point_a, found.point_b)), gap, NOISE);
        expect_on_surface(found.point_a, t->a);
        expect_on_surface(found.point_b, t->b);
    }
}

TEST(overlap_and_distance_equal_the_reference) {
    for_each_trial(1, 40 * EFFORT, CONVEX_FORMS + 1, check_overlap_and_distance);
}

static void check_contact(const trial *t) {
    carom_penetration contact = carom_contact(t->a, t->b);
    assert_int_equal(contact.hit, carom_overlaps(t->a, t->b));
    if (!contact.hit) {
        return;
    }
    assert_near(crm_length(contact.normal), 1, 1e-12);
    carom_shape parted = shifted(t->a, contact.normal, contact.depth);
    assert_near(gap_of(parted, t->b), 0, CAROM_SLOP);
    assert_false(carom_overlaps(parted, t->b));
    expect_on_surface(contact.point, t->b);
    expect_on_surface(contact.point, parted);
    assert_near(carom_contact(t->b, t->a).depth, contact.depth, CAROM_SLOP);
    if (t->a.kind != CAROM_TILES && t->b.kind != CAROM_TILES) {
        assert_near(-contact.depth, gap_of(t->a, t->b), NOISE);
        return;
    }
    for (int i = 0; i < 96 && contact.depth > 1e-4; i++) {
        double shorter = (contact.depth - 1e-4) * (1 + i % 3) / 3;
        assert_true(carom_overlaps(shifted(t->a, carom_direction(3.75 * i), shorter), t->b));
    }
}

TEST(contact_is_the_shortest_way_to_part) {
    for_each_trial(2, 40 * EFFORT, CONVEX_FORMS + 1, check_contact);
}

static void check_sweep(const trial *t) {
    carom_hit hit = carom_sweep(t->a, t->delta, t->b, vec(0, 0));
    assert_int_equal(hit.inside, carom_overlaps(t->a, t->b));
    if (hit.inside) {
        assert_exact(hit.time, 0);
        assert_near(crm_length(hit.normal), 1, 1e-12);
        return;
    }
    assert_true(reference_path_gap(t->a, t->delta, hit.hit ? hit.time : 1, t->b, true) >
                -CRM_SHRINK - NOISE);
    if (!hit.hit) {
        return;
    }
    assert_true(hit.time >= 0 && hit.time <= 1);
    assert_near(crm_length(hit.normal), 1, 1e-12);
    assert_true(crm_dot(hit.normal, t->delta) < 0);
    carom_shape arrived = shifted(t->a, t->delta, hit.time);
    expect_on_surface(hit.point, t->b);
    expect_on_surface(hit.point, arrived);
    if (t->a.kind != CAROM_TILES && t->b.kind != CAROM_TILES) {
        // The normal is the surface's own only if backing off along it opens just that gap.
        assert_near(gap_of(shifted(arrived, hit.normal, 1), t->b), 1, CAROM_SLOP);
    }
}

TEST(a_sweep_stops_on_the_surface_and_crosses_nothing) {
    for_each_trial(3, 25 * EFFORT, CONVEX_FORMS + 1, check_sweep);
}

TEST(a_ray_hits_a_segment_exactly_when_they_cross) {
    rng random = {4};
    for (int i = 0; i < 20000; i++) {
        carom_vec p[4];
        for (size_t k = 0; k < COUNT(p); k++) {
            p[k].x = random_int(&random, -4, 4);
            p[k].y = random_int(&random, -4, 4);
        }
        carom_vec ray = crm_sub(p[1], p[0]);
        carom_vec edge = crm_sub(p[3], p[2]);
        double before = crm_cross(edge, crm_sub(p[0], p[2]));
        double after = crm_cross(edge, crm_sub(p[1], p[2]));
        bool straddles =
            crm_cross(ray, crm_sub(p[2], p[0])) * crm_cross(ray, crm_sub(p[3], p[0])) < 0;
        carom_hit hit = carom_raycast(p[0], p[1], carom_segment(p[2], p[3]));
        assert_int_equal(hit.hit, straddles && before != 0 && before * after <= 0);
        assert_near(hit.time, hit.hit ? before / (before - after) : 0, 1e-12);
    }
}

static void check_short_cuts(const trial *t) {
    crm_touch general;
    crm_touch_by_sum(&t->a, &t->b, INFINITY, &general);
    crm_touch direct;
    crm_touch_hulls(&t->a, &t->b, INFINITY, false, &direct);
    assert_near(direct.gap, general.gap, NOISE);
    if (crm_dot(direct.normal, general.normal) > 1 - 1e-12) {
        assert_vec_near(direct.point, general.point, CAROM_SLOP);
        assert_int_equal(direct.lap > CAROM_SLOP, general.lap > CAROM_SLOP);
        assert_int_equal(direct.span > CAROM_SLOP, general.span > CAROM_SLOP);
    } else { // another face is as near, so going out by it must do as well
        carom_shape parted = carom_shape_moved(t->a, crm_scale(direct.normal, 1 - direct.gap));
        assert_near(crm_touch_of(&parted, &t->b).gap, 1, CAROM_SLOP);
    }
    assert_near(crm_touch_of(&t->a, &t->b).gap, general.gap, NOISE);
    if (crm_is_zero(t->delta)) {
        return;
    }
    crm_cast cast = crm_cast_of(t->delta);
    crm_impact quick;
    crm_impact slow;
    crm_meeting meeting = crm_cast_convex(&cast, &t->a, &t->b, &quick);
    crm_meeting expected = crm_cast_hulls(&cast, &t->a, &t->b, &slow);
    assert_int_equal(meeting > CRM_GRAZE, expected > CRM_GRAZE);
    assert_int_equal(meeting >= CRM_CORNER ? meeting : 0, expected >= CRM_CORNER ? expected : 0);
    if (meeting > CRM_GRAZE) {
        assert_near(quick.time * cast.length, slow.time * cast.length, CAROM_SLOP);
        assert_vec_near(quick.normal, slow.normal, 1e-6);
        assert_vec_near(quick.point, slow.point, CAROM_SLOP);
    }
}

TEST(short_cuts_agree_with_the_general_path) {
    for_each_trial(5, 2000 * EFFORT, 4, check_short_cuts);
}

// From a thousandth to 100,000 across, often a needle, and often all but upright.
static carom_shape random_hull(rng *random) {
    carom_vec size = {pow(10, random_number(random, -3, 5)), pow(10, random_number(random, -3, 5))};
    int count = random_int(random, 1, random_int(random, 0, 1) ? 8 : CAROM_MAX_VERTICES);
    carom_vec points[CAROM_MAX_VERTICES];
    for (int i = 0; i < count; i++) {
        carom_vec way = carom_direction(360.0 * i / count);
        points[i] = vec(way.x * size.x, way.y * size.y);
    }
    carom_shape shape = count == 1   ? carom_circle(0, 0, size.x)
                        : count == 2 ? carom_capsule(points[0], points[1], size.y)
                        : count == 4 ? carom_box(0, 0, size.x, size.y)
                                     : crm_convex_new(points, count, 0, &(carom_allocator){0});
    double degrees = random_number(random, 0, 360) * pow(0.01, random_int(random, 0, 4));
    return carom_shape_rotated_about(shape, degrees, vec(0, 0));
}

TEST(floats_never_choose_a_wrong_face_and_every_path_chooses_alike) {
    rng random = {6};
    int chosen = 0;
    for (int i = 0; i < 20000 * EFFORT; i++) {
        carom_shape a = random_hull(&random);
        carom_shape b = random_hull(&random);
        double spread = pow(10, random_number(&random, -3, 5));
        b = carom_shape_moved(b, random_vec(&random, -spread, spread));
        crm_touch general;
        crm_touch_by_sum(&a, &b, INFINITY, &general);
        crm_form forms[2];
        crm_form_of(&a, &forms[0]);
        crm_form_of(&b, &forms[1]);
        crm_touch plain;
        crm_touch wide;
        int holder = crm_touch_forms(forms, false, &plain);
        assert_int_equal(crm_touch_forms(forms, crm_avx2_at_a_glance(), &wide), holder);
        if (holder >= 0) {
            assert_memory_equal(&plain, &wide, sizeof plain);
            assert_near(plain.gap, general.gap, NOISE);
            chosen++;
        }
        assert_true(crm_gap_is_below(&a, &b, crm_max(general.gap + CAROM_SLOP, -CAROM_SLOP)));
        assert_true(general.gap < 0 || !crm_gap_is_below(&a, &b, general.gap - CAROM_SLOP));
        carom_shape_release(a);
        carom_shape_release(b);
    }
    assert_true(chosen > 5000 * EFFORT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(overlap_and_distance_equal_the_reference),
        cmocka_unit_test(contact_is_the_shortest_way_to_part),
        cmocka_unit_test(a_sweep_stops_on_the_surface_and_crosses_nothing),
        cmocka_unit_test(a_ray_hits_a_segment_exactly_when_they_cross),
        cmocka_unit_test(short_cuts_agree_with_the_general_path),
        cmocka_unit_test(floats_never_choose_a_wrong_face_and_every_path_chooses_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
