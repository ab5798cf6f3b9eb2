// Stepping on seeded scenes: against a reference that tries all pairs, and against its promises.
// Define THOROUGH for the full sizes, which take some seconds when optimized.
#include "motion/balls.h"
#include "support/random.h"

#include <stdlib.h>

#ifdef THOROUGH
#define SIZE(quick, thorough) (thorough)
#else
#define SIZE(quick, thorough) (quick)
#endif

#define ROOM 200.0
#define MOST_BODIES 40

typedef struct scene {
    carom_world *world;
    carom_body bodies[MOST_BODIES];
    size_t count;
} scene;

// The first `kinds` of: circle, box, capsule, rounded box, turned box, polygon, segment, point,
// concave polygon, tiles, mask. Release it.
static carom_shape random_shape(rng *random, int kinds) {
    double size = random_number(random, 2, 12);
    carom_vec arm = random_vec(random, -size, size);
    double turn = random_number(random, 0, 360);
    switch (random_int(random, 0, kinds - 1)) {
    case 0:
        return carom_circle(0, 0, size);
    case 1:
        return carom_box(0, 0, size + 2, 16 - size);
    case 2:
        return carom_capsule(vec(0, 0), arm, size / 2);
    case 3:
        return carom_rounded_box(0, 0, 2 * size, 8, 2);
    case 4:
        return carom_shape_rotated(carom_box(0, 0, 2 * size, 5), turn);
    case 5:
        return carom_polygon_new((carom_vec[]){{0, 0}, {size, 3}, {2, 14}}, 3, NULL);
    case 6:
        return carom_segment(vec(0, 0), crm_scale(arm, 2));
    case 7:
        return carom_point(0, 0);
    case 8:
        return carom_polygon_new((carom_vec[]){{0, 0}, {8, size}, {16, 0}, {16, 14}, {0, 14}}, 5,
                                 NULL);
    case 9:
        return carom_tiles_new(&(carom_tiles_def){
            .columns = 2, .rows = 2, .tile_size = {size, 8}, .cells = (carom_tile[]){1, 0, 1, 1}});
    default:
        return carom_mask_from_shape_new(carom_circle(0, 0, 2 + size / 4), NULL);
    }
}

// A closed room of bodies that do not overlap: balls, bullets, sleepers and walls.
static scene random_scene(uint64_t seed, int kinds, double speed, carom_simd simd) {
    rng random = {seed << 32};
    scene made = {.world = carom_world_new(&(carom_world_def){.simd = simd})};
    add_room(&PLAIN_FRAME, made.world, ROOM, ROOM);
    for (int i = 0; i < MOST_BODIES - 4; i++) {
        carom_shape shape = random_shape(&random, kinds);
        shape = carom_shape_placed(shape, CAROM_CENTER, random_vec(&random, 15, ROOM - 15));
        int role = random_int(&random, 0, 9);
        carom_body_def def = {.on_hit = role < 8 ? CAROM_BOUNCE : CAROM_STOP};
        def.velocity = random_vec(&random, -speed, speed);
        def.velocity = crm_scale(def.velocity, role == 0 ? 20 : role == 1 || role == 9 ? 0 : 1);
        def.mass = role < 8 ? random_number(&random, 0.5, 4) : 1;
        def.restitution.value = seed % 2 ? random_number(&random, 0.7, 1) : 1;
        carom_shape margin = carom_shape_placed(carom_box(0, 0, 25, 25), CAROM_CENTER,
                                                carom_shape_anchor(shape, CAROM_CENTER));
        if (carom_world_overlapping(made.world, margin, NULL, NULL, 0) == 0) {
            add_body(made.world, shape, def);
        }
        carom_shape_release(shape);
    }
    made.count = carom_world_bodies(made.world, made.bodies, MOST_BODIES);
    return made;
}

typedef struct model {
    carom_shape shapes[MOST_BODIES];
    carom_body_def defs[MOST_BODIES];
    size_t count;
} model;

// Moves the model to its next hit within `left` seconds and resolves it. Returns the time taken.
static double next_model_hit(model *m, double left, size_t pair[2]) {
    carom_hit first = {.time = 1};
    for (size_t a = 0; a < m->count; a++) {
        for (size_t b = 0; b < a; b++) {
            carom_hit hit = carom_sweep(m->shapes[a], crm_scale(m->defs[a].velocity, left),
                                        m->shapes[b], crm_scale(m->defs[b].velocity, left));
            if (hit.hit && hit.time < first.time) {
                first = hit;
                pair[0] = a;
                pair[1] = b;
            }
        }
    }
    for (size_t i = 0; i < m->count; i++) {
        m->shapes[i] =
            carom_shape_moved(m->shapes[i], crm_scale(m->defs[i].velocity, left * first.time));
    }
    if (!first.hit) {
        return INFINITY;
    }
    carom_body_def *a = &m->defs[pair[0]];
    carom_body_def *b = &m->defs[pair[1]];
    double a_light = a->on_hit == CAROM_BOUNCE ? 1 / a->mass : 0;
    double b_light = b->on_hit == CAROM_BOUNCE ? 1 / b->mass : 0;
    a->velocity = crm_scale(a->velocity, a_light > 0);
    b->velocity = crm_scale(b->velocity, b_light > 0);
    double closing = crm_dot(crm_sub(b->velocity, a->velocity), first.normal);
    if (closing > 0) {
        double impulse =
            (1 + fmin(a->restitution.value, b->restitution.value)) * closing / (a_light + b_light);
        a->velocity = crm_add_scaled(a->velocity, first.normal, impulse * a_light);
        b->velocity = crm_add_scaled(b->velocity, first.normal, -impulse * b_light);
    }
    return left * first.time;
}

// The model starts each step afresh from the world, since the motion is chaotic.
static size_t step_beside_model(const scene *s) {
    model m = {.count = s->count};
    for (size_t i = 0; i < s->count; i++) {
        m.shapes[i] = carom_body_shape(s->world, s->bodies[i]);
        m.defs[i] = carom_body_get_def(s->world, s->bodies[i]);
    }
    carom_step step = step_by(s->world, FRAME);
    size_t count = 0;
    size_t pair[2] = {0, 0};
    for (double time = 0; (time += next_model_hit(&m, FRAME - time, pair)) < INFINITY; count++) {
        assert_true(count < step.hit_count);
        carom_step_hit hit = step.hits[count];
        assert_near(hit.time, time, 1e-7);
        assert_true(hit.a == s->bodies[pair[0]] || hit.a == s->bodies[pair[1]]);
        assert_true(hit.a + hit.b == s->bodies[pair[0]] + s->bodies[pair[1]]);
    }
    assert_int_equal(step.hit_count, count);
    for (size_t i = 0; i < s->count; i++) {
        assert_vec_near(carom_body_shape(s->world, s->bodies[i]).origin, m.shapes[i].origin, 1e-4);
        assert_vec_near(carom_body_velocity(s->world, s->bodies[i]), m.defs[i].velocity, 1e-2);
    }
    return count;
}

TEST(step_agrees_with_trying_all_pairs) {
    size_t hits = 0;
    for (uint64_t seed = 0; seed < SIZE(12, 600); seed++) {
        scene s = random_scene(seed, (int[]){1, 2, 6}[seed % 3], 300, CAROM_SIMD_BEST);
        for (int tick = 0; tick < 10; tick++) {
            hits += step_beside_model(&s);
        }
        carom_world_free(s.world);
    }
    assert_true(hits > 300);
}

static void assert_apart_and_inside(const scene *s) {
    assert_int_equal(carom_world_pairs(s->world).count, 0);
    for (size_t i = 4; i < s->count; i++) {
        assert_true(
            carom_contains(carom_box(0, 0, ROOM, ROOM), carom_body_center(s->world, s->bodies[i])));
    }
}

static void pull_every_ball(const scene *s, uint64_t seed) {
    for (size_t i = 4; i < s->count; i++) {
        carom_body_def def = carom_body_get_def(s->world, s->bodies[i]);
        if (def.on_hit == CAROM_BOUNCE || !crm_is_zero(def.velocity)) {
            def.acceleration = vec(200.0 * (double)(seed % 3), 3000);
            def.friction = 40.0 * (double)(i % 2);
            def.restitution.value = 0.2 * (double)(seed % 5);
            carom_body_set_def(s->world, s->bodies[i], &def);
        }
    }
}

TEST(no_shape_passes_overlaps_or_gains_energy) {
    for (uint64_t seed = 0; seed < SIZE(8, 1500); seed++) {
        scene s = random_scene(seed, 11, seed % 4 < 2 ? 300 : 3000, CAROM_SIMD_BEST);
        for (int tick = 0; tick < 15; tick++) {
            double energy = kinetic_energy(s.world, s.bodies, s.count);
            step_often(s.world, FRAME, 1);
            assert_true(kinetic_energy(s.world, s.bodies, s.count) <= energy * (1 + 1e-11));
            assert_apart_and_inside(&s);
        }
        carom_world_free(s.world);
    }
}

TEST(no_shape_passes_or_overlaps_as_they_fall_into_a_heap) {
    for (uint64_t seed = 0; seed < SIZE(3, 300); seed++) {
        scene s = random_scene(seed, seed % 3 ? 11 : 2, 100, CAROM_SIMD_BEST);
        pull_every_ball(&s, seed);
        for (int tick = 0; tick < SIZE(30, 90); tick++) {
            step_by(s.world, FRAME);
            assert_apart_and_inside(&s);
        }
        carom_world_free(s.world);
    }
}

TEST(the_bits_depend_on_neither_the_simd_path_nor_the_history_of_the_index) {
    for (uint64_t seed = 0; seed < SIZE(2, 60); seed++) {
        scene twins[] = {random_scene(seed, 4, 400, CAROM_SIMD_BEST),
                         random_scene(seed, 4, 400, CAROM_SIMD_SCALAR)};
        for (int tick = 0; tick < 50; tick++) {
            for (int i = 0; i < 2 && tick == 20; i++) {
                pull_every_ball(&twins[i], seed);
            }
            carom_world_prepare(twins[1].world);
            carom_step one = step_by(twins[0].world, FRAME);
            carom_step other = step_by(twins[1].world, FRAME);
            assert_int_equal(one.hit_count, other.hit_count);
            for (size_t i = 0; i < one.hit_count; i++) {
                assert_true(one.hits[i].a == other.hits[i].a && one.hits[i].b == other.hits[i].b);
                assert_exact(one.hits[i].time, other.hits[i].time);
            }
            for (size_t i = 0; i < twins[0].count; i++) {
                assert_vec_exact(carom_body_center(twins[0].world, twins[0].bodies[i]),
                                 carom_body_center(twins[1].world, twins[1].bodies[i]));
            }
        }
        carom_world_free(twins[0].world);
        carom_world_free(twins[1].world);
    }
}

// Each circle has a lane, in which it is fired at the wall or at its twin.
TEST(no_circle_passes_a_thin_wall_or_another_at_any_speed) {
    const size_t count = SIZE(600, 10000);
    carom_body *bodies = calloc(count, sizeof *bodies);
    for (int kind = 0; kind < 4; kind++) {
        rng random = {(uint64_t)kind << 32};
        carom_world *world = scene_world();
        bool walled = kind % 2;
        if (walled) {
            carom_world_add(world, carom_box(-0.5, -10, 1, 10.0 * (double)count), NULL);
        }
        for (size_t i = 0; i < count; i++) {
            double side = i % 2 ? 1 : -1;
            double speed = 100 * pow(1000, random_number(&random, 0, 1));
            double x = side * random_number(&random, 5, speed);
            size_t lane = i / 2;
            bodies[i] = add_body(world, carom_circle(x, 10.0 * (double)lane, 4),
                                 (carom_body_def){.velocity = {-side * speed / FRAME, 0},
                                                  .on_hit = kind < 2 ? CAROM_STOP : CAROM_BOUNCE});
        }
        assert_int_equal(step_often(world, FRAME, 2), walled ? count : count / 2);
        for (size_t i = 0; i < count; i += 2) {
            double left = carom_body_center(world, bodies[i]).x;
            double right = carom_body_center(world, bodies[i + 1]).x;
            assert_true(walled ? left <= -4.5 && right >= 4.5 : right - left >= 8 - CAROM_SLOP);
        }
        end_scene();
    }
    free(bodies);
}

TEST(a_gas_keeps_its_energy_and_stays_in_its_box) {
    enum {
        COLUMNS = 16,
        BALLS = COLUMNS * COLUMNS
    };
    rng random = {7};
    carom_world *world = scene_world();
    add_room(&PLAIN_FRAME, world, 24 * COLUMNS, 24 * COLUMNS);
    carom_body balls[BALLS];
    for (int i = 0; i < BALLS; i++) {
        int row = i / COLUMNS;
        carom_body_def def = ball_def(random_vec(&random, -240, 240), 1);
        def.mass = 1 + i % 3;
        balls[i] = add_body(world, carom_circle(12 + 24 * (i % COLUMNS), 12 + 24 * row, 6), def);
    }
    double energy = kinetic_energy(world, balls, BALLS);
    size_t hits = 0;
    for (int tick = 0; hits < SIZE(20000, 1000000); tick++) {
        // Every tenth step is so long that all the balls are fast.
        hits += step_often(world, tick % 10 ? FRAME : 0.5, 1);
        assert_int_equal(carom_world_pairs(world).count, 0);
    }
    assert_near(kinetic_energy(world, balls, BALLS) / energy, 1, 1e-11);
    assert_int_equal(
        carom_world_overlapping(world, carom_box(0, 0, 24 * COLUMNS, 24 * COLUMNS), NULL, NULL, 0),
        BALLS);
    end_scene();
}

// More sleepers than movers are searched for, not swept with them.
TEST(one_ball_stirs_a_field_of_sleepers) {
    carom_world *world = scene_world();
    add_room(&PLAIN_FRAME, world, 480, 480);
    carom_body balls[400];
    for (int i = 0; i < 400; i++) {
        int row = i / 20;
        balls[i] = add_body(world, carom_circle(12 + 24 * (i % 20), 12 + 24 * row, 9),
                            ball_def(vec(0, 0), 1));
    }
    step_often(world, FRAME, 1);
    carom_body_set_velocity(world, balls[210], vec(3000, 4000));
    for (int tick = 0; tick < 20; tick++) {
        assert_true(step_often(world, FRAME, 1) > 0);
        assert_int_equal(carom_world_pairs(world).count, 0);
    }
    assert_near(kinetic_energy(world, balls, 400), 12.5e6, 1e-4);
    end_scene();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(step_agrees_with_trying_all_pairs),
        cmocka_unit_test(no_shape_passes_overlaps_or_gains_energy),
        cmocka_unit_test(no_shape_passes_or_overlaps_as_they_fall_into_a_heap),
        cmocka_unit_test(the_bits_depend_on_neither_the_simd_path_nor_the_history_of_the_index),
        cmocka_unit_test(no_circle_passes_a_thin_wall_or_another_at_any_speed),
        cmocka_unit_test(a_gas_keeps_its_energy_and_stays_in_its_box),
        cmocka_unit_test(one_ball_stirs_a_field_of_sleepers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
