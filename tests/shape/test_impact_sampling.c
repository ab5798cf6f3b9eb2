// The time of impact of random shapes on random courses, held against dense sampling.
#include "figures.h"
#include "shape/impact.h"
#include "support/frames.h"

#include <stdlib.h>

#define ROUNDS 2000
#define SAMPLES 150
#define KINDS 9

static carom_shape random_grid(rng *random, carom_vec corner) {
    if (random_int(random, 0, 1)) {
        uint8_t alpha[12 * 12] = {255};
        for (size_t i = 1; i < COUNT(alpha); i++) {
            alpha[i] = (uint8_t)random_int(random, 0, 160);
        }
        return carom_mask_new(&(carom_mask_def){.width = 12,
                                                .height = 12,
                                                .pixels = alpha,
                                                .format = CAROM_PIXELS_ALPHA,
                                                .top_left = corner});
    }
    carom_tile cells[16];
    for (size_t i = 0; i < COUNT(cells); i++) {
        cells[i] = i == 5 || random_int(random, 0, 1);
    }
    return carom_tiles_new(&(carom_tiles_def){
        .columns = 4, .rows = 4, .tile_size = {6, 5}, .top_left = corner, .cells = cells});
}

static carom_shape random_figure(rng *random, int kind, carom_vec at) {
    carom_vec size = random_vec(random, 1, 25);
    carom_vec points[7];
    random_simple_ring(random, points, COUNT(points), 30);
    switch (kind) {
    case 0:
        return carom_point(at.x, at.y);
    case 1:
        return carom_circle(at.x, at.y, size.x / 2);
    case 2:
        return carom_rounded_box(at.x, at.y, size.x, size.y, random_int(random, 0, 1));
    case 3:
        return carom_segment(at, crm_add(at, size));
    case 4:
        return carom_capsule(at, crm_add(at, size), 2);
    case 5:
        return carom_shape_moved(carom_polygon_new(points, 3, NULL), at);
    case 6:
        return carom_shape_moved(carom_polygon_new(points, COUNT(points), NULL), at);
    case 7:
        return carom_shape_moved(carom_chain_new(points, 4, NULL), at);
    default:
        return random_grid(random, at);
    }
}

// The same solid as plain parts, which can be rotated whatever they came from.
static carom_shape rotatable_copy(carom_shape shape) {
    size_t count;
    carom_part *parts = all_parts(shape, &count);
    carom_shape *shapes = calloc(count, sizeof *shapes);
    for (size_t i = 0; i < count; i++) {
        shapes[i] = parts[i].shape;
    }
    carom_shape copy = carom_compound_new(shapes, count, NULL);
    free(shapes);
    free(parts);
    return copy;
}

typedef struct actor {
    carom_shape shape, copy;
    carom_motion motion;
    carom_vec sway; // of its path
    double rock;    // in degrees
} actor;

static carom_pose swaying(double seconds, void *user) {
    const actor *self = user;
    return (carom_pose){crm_scale(self->sway, sin(9 * seconds)), self->rock * sin(7 * seconds)};
}

static void cast_actor(actor *self, rng *random, int kind, carom_vec middle, int habits) {
    carom_vec at = random_vec(random, -40, 40);
    *self = (actor){.shape = random_figure(random, kind, crm_add(middle, at))};
    self->copy = rotatable_copy(self->shape);
    self->motion.pivot = crm_add(crm_add(middle, at), random_vec(random, -10, 20));
    self->motion.velocity = crm_add_scaled(random_vec(random, -40, 40), at, -2);
    if (habits & 1) {
        self->motion.acceleration = random_vec(random, -200, 200);
    }
    if (habits & 2) {
        self->motion.spin = random_number(random, -700, 700);
    }
    if (habits & 4) {
        self->sway = random_vec(random, -20, 20);
        self->rock = habits & 2 ? 0 : 50;
        self->motion.path =
            (carom_path){swaying, self, 0, 9 * crm_length(self->sway), 7 * self->rock};
    }
}

static carom_shape actor_at(actor *self, double time) {
    carom_motion motion = self->motion;
    carom_pose pose = swaying(time, self);
    carom_vec pace = crm_add_scaled(motion.velocity, motion.acceleration, time / 2);
    carom_shape turned =
        carom_shape_rotated_about(self->copy, motion.spin * time + pose.angle, motion.pivot);
    return carom_shape_moved(turned, crm_add_scaled(pose.position, pace, time));
}

static void assert_touch(actor *a, actor *b, carom_impact impact) {
    carom_shape at_a = actor_at(a, impact.time);
    carom_shape at_b = actor_at(b, impact.time);
    carom_shape point = carom_point(impact.point.x, impact.point.y);
    assert_false(carom_overlaps(at_a, at_b));
    assert_near(carom_distance(at_a, at_b).distance, 0, CAROM_SLOP);
    assert_near(carom_distance(point, at_a).distance, 0, 1e-3);
    assert_near(carom_distance(point, at_b).distance, 0, 1e-3);
    assert_near(crm_length(impact.normal), 1, 1e-12);
}

static carom_impact sampled_impact(actor *a, actor *b) {
    carom_impact impact = carom_time_of_impact(a->shape, &a->motion, b->shape, &b->motion, 1);
    assert_false(impact.status || impact.undecided);
    assert_int_equal(impact.inside, carom_overlaps(a->shape, b->shape));
    for (int i = 0; !impact.inside && i <= impact.time * SAMPLES; i++) {
        double time = (double)i / SAMPLES;
        assert_false(carom_overlaps(actor_at(a, time), actor_at(b, time)));
    }
    carom_impact swapped = carom_time_of_impact(b->shape, &b->motion, a->shape, &a->motion, 1);
    assert_int_equal(swapped.hit, impact.hit);
    assert_near(swapped.time, impact.time, 1e-4);
    if (impact.hit && !impact.inside) {
        assert_touch(a, b, impact);
    }
    return impact;
}

static bool random_round_hits(int round) {
    rng random = {(uint64_t)round << 20};
    carom_vec middle = round % 4 ? vec(0, 0) : vec(-1e6, 3e6);
    actor a;
    actor b;
    cast_actor(&a, &random, round % KINDS, middle, random_int(&random, 1, 7));
    cast_actor(&b, &random, round / KINDS % KINDS, middle, random_int(&random, 0, 7));
    carom_impact impact = sampled_impact(&a, &b);
    bool meets = impact.hit && !impact.inside;
    if (meets) {
        carom_shape drawn_back =
            carom_shape_moved(actor_at(&a, impact.time), crm_scale(impact.normal, 1e-4));
        assert_true(carom_distance(drawn_back, actor_at(&b, impact.time)).distance > 1e-5);
    }
    carom_shape held[] = {a.shape, a.copy, b.shape, b.copy};
    for (size_t i = 0; i < COUNT(held); i++) {
        carom_shape_release(held[i]);
    }
    return meets;
}

TEST(no_sample_overlaps_before_the_hit_and_the_hit_is_a_touch) {
    int hits = 0;
    for (int round = 0; round < ROUNDS; round++) {
        hits += random_round_hits(round);
    }
    assert_true(hits > ROUNDS / 3);
    // Spinning segments that meet nearly tip to tip.
    random_round_hits(3999);
    random_round_hits(31057);
}

// On whole numbers shapes begin flush, slide, graze and meet corner to corner all the time.
TEST(on_a_lattice_every_hit_is_followed_by_an_overlap) {
    int slides = 0;
    for (int round = 0; round < ROUNDS; round++) {
        rng random = {(uint64_t)round << 20};
        char rows[] = "......\n......\n......\n......\n";
        for (size_t i = 0; i < strlen(rows); i++) {
            rows[i] = (i % 7 == 6 ? "\n\n\n\n\n\n\n\n" : "....#_/\\")[random_int(&random, 0, 7)];
        }
        int n[8];
        for (size_t i = 0; i < COUNT(n); i++) {
            n[i] = random_int(&random, -1, 1);
        }
        frame f = {1, round % 3 ? vec(0, 0) : vec(4e6, -1e6), false};
        carom_vec start = at(&f, 24 + 4 * n[0], 16 + 4 * n[1]);
        actor a = {.shape = round % 2 ? carom_box(start.x, start.y, 4, 4)
                                      : carom_circle(start.x + 2, start.y + 2, 2),
                   .motion = {.velocity = {16 * n[2], 16 * n[3]},
                              .acceleration = {64 * n[4], 64 * n[5]},
                              .spin = 180 * n[6] * n[7],
                              .pivot = start}};
        actor b = {.shape = tiles_at(&f, 0, 0, 8, rows)};
        bool thin = round % 5 == 4; // stops at pinches too, with no overlap to follow
        a.copy = a.shape = thin ? carom_point(start.x, start.y) : a.shape;
        b.copy = b.shape;
        carom_impact impact = sampled_impact(&a, &b);
        bool overlaps = thin || !impact.hit || impact.time > 1 - 1e-6;
        for (int power = -20; power < -5; power++) {
            overlaps |= carom_overlaps(actor_at(&a, impact.time + ldexp(1, power)), b.shape);
        }
        assert_true(overlaps);
        slides += impact.time > 0.1 && carom_distance(actor_at(&a, 0.05), b.shape).distance == 0;
        end_scene();
    }
    assert_true(slides > ROUNDS / 100);
}

// Sampling cannot see a point cross a line, but the roots of its parabola can.
TEST(a_thrown_point_never_crosses_a_chain) {
    rng random = {1};
    for (int round = 0; round < ROUNDS; round++) {
        carom_vec points[6];
        random_simple_ring(&random, points, COUNT(points), 100);
        carom_vec start = random_vec(&random, 0, 100);
        carom_motion motion = {.velocity = random_vec(&random, -200, 200)};
        motion.acceleration = random_vec(&random, -400, 400);
        double first = 1;
        for (size_t i = 0; i + 1 < COUNT(points); i++) {
            carom_vec link = crm_sub(points[i + 1], points[i]);
            carom_vec offset = crm_sub(start, points[i]);
            double push = crm_cross(link, motion.acceleration);
            double pace = crm_cross(link, motion.velocity);
            double square = pace * pace - 2 * push * crm_cross(link, offset);
            for (int sign = -1; square > 0 && sign <= 1; sign += 2) {
                double time = (sign * sqrt(square) - pace) / push;
                carom_vec mean = crm_add_scaled(motion.velocity, motion.acceleration, time / 2);
                double along = crm_dot(crm_add_scaled(offset, mean, time), link);
                if (time > 0 && along > 0 && along < crm_dot(link, link)) {
                    first = crm_min(first, time);
                }
            }
        }
        carom_shape chain = carom_chain_new(points, COUNT(points), NULL);
        carom_impact impact =
            carom_time_of_impact(carom_point(start.x, start.y), &motion, chain, NULL, 1);
        assert_int_equal(impact.hit, first < 1);
        assert_near(impact.time, first, 1e-7);
        carom_shape_release(chain);
    }
}

// Whole numbers and right angles, so that grazes, flush faces and corner to corner are common.
static void cast_lattice_actor(actor *self, rng *random, carom_vec middle, bool moves) {
    double n[10];
    for (size_t i = 0; i < COUNT(n); i++) {
        n[i] = random_int(random, -1, 1);
    }
    carom_vec at = crm_add(middle, vec(8 * n[0], 8 * n[1]));
    carom_shape shapes[] = {carom_box(at.x, at.y, 4, 4), carom_circle(at.x, at.y, 4),
                            carom_point(at.x, at.y),
                            carom_capsule(at, crm_add(at, vec(4, 4 * n[2])), 2 * fabs(n[3]))};
    *self = (actor){.shape = shapes[random_int(random, 0, 3)], .motion.pivot = at};
    if (moves) {
        self->motion.velocity = vec(16 * n[4], 16 * n[5]);
        self->motion.acceleration = vec(32 * n[6], 32 * n[7]);
        self->motion.spin = 180 * n[8] * n[9];
    }
}

TEST(the_short_cut_agrees_with_the_general_search) {
    int hits = 0;
    for (int round = 0; round < 10 * ROUNDS * EFFORT; round++) {
        rng random = {(uint64_t)round << 20};
        carom_vec middle = round % 7 ? vec(0, 0) : vec(-1e6, 3e6);
        actor actors[2];
        crm_course courses[2];
        for (int i = 0; i < 2; i++) {
            if (round % 3) {
                cast_lattice_actor(&actors[i], &random, middle, i == round % 2);
            } else {
                cast_actor(&actors[i], &random, random_int(&random, 0, 5), middle,
                           random_int(&random, !i, 3));
            }
            assert_true(
                crm_course_start(&courses[i], "motion", &actors[i].shape, &actors[i].motion, 1));
        }
        carom_impact quick = crm_time_of_impact(courses, 1);
        carom_impact slow = crm_impact_by_search(courses, 1);
        assert_true(quick.hit == slow.hit && quick.inside == slow.inside);
        assert_near(quick.time, slow.time, 1e-7);
        assert_vec_near(quick.normal, slow.normal, 1e-4);
        assert_vec_near(quick.point, slow.point, 1e-3);
        hits += quick.hit && quick.time != slow.time;
        for (int i = 0; i < 2; i++) {
            carom_shape_release(actors[i].shape);
            carom_shape_release(actors[i].copy);
        }
    }
    assert_true(hits > ROUNDS / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_sample_overlaps_before_the_hit_and_the_hit_is_a_touch),
        cmocka_unit_test(on_a_lattice_every_hit_is_followed_by_an_overlap),
        cmocka_unit_test(a_thrown_point_never_crosses_a_chain),
        cmocka_unit_test(the_short_cut_agrees_with_the_general_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
