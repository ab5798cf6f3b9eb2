// Every query against brute force, on seeded worlds that are edited between queries.
#include "support/allocator.h"
#include "support/random.h"
#include "support/testing.h"
#include "world/world.h"

#define MOST_BODIES 200
#define AREA 240

typedef struct trial {
    rng random;
    bool snapped; // all on a grid of 8, so that flush faces, seams and ties are common
    double shift;
    carom_shape data[3]; // a polygon, a concave one, and a tile map
    carom_world *world;
    carom_world *twin; // has the same edits but other queries, so its index has another history
} trial;

static bool one_in(trial *t, int n) {
    return random_int(&t->random, 1, n) == 1;
}

static double random_length(trial *t, double low, double high) {
    double length = random_number(&t->random, low, high);
    return t->snapped ? 8 * round(length / 8) : length;
}

static carom_vec random_offset(trial *t, double low, double high) {
    double x = random_length(t, low, high);
    return vec(x, random_length(t, low, high));
}

static carom_vec random_place(trial *t) {
    return crm_add(random_offset(t, -AREA / 2.0, AREA / 2.0), vec(t->shift, -t->shift));
}

static carom_shape random_shape(trial *t) {
    carom_vec size = random_offset(t, 2, one_in(t, 30) ? AREA : 24);
    carom_vec end = random_offset(t, -30, 30);
    carom_shape box = carom_box(0, 0, size.x, size.y);
    carom_shape choices[] = {
        t->data[2],
        box,
        box,
        box,
        carom_point(0, 0),
        carom_circle(0, 0, size.x / 2),
        carom_rounded_box(0, 0, size.x, size.y, 4),
        carom_segment(vec(0, 0), end),
        carom_capsule(vec(0, 0), end, 4),
        t->data[0],
        t->data[1],
    };
    carom_shape shape = choices[random_int(&t->random, !one_in(t, 3), COUNT(choices) - 1)];
    if (shape.kind != CAROM_TILES && one_in(t, 4)) {
        shape = carom_shape_rotated(shape, t->snapped ? 90 : random_number(&t->random, 0, 360));
    }
    return carom_shape_placed(shape, CAROM_TOP_LEFT, random_place(t));
}

static carom_body random_body(trial *t) {
    carom_body bodies[MOST_BODIES];
    int count = (int)carom_world_bodies(t->world, bodies, MOST_BODIES);
    return count ? bodies[random_int(&t->random, 0, count - 1)] : 0;
}

static carom_body_def random_def(trial *t) {
    carom_body_def def = {.layer = CAROM_SET((uint32_t)random_int(&t->random, 0, 15))};
    // More roles than the index keeps apart.
    def.hits.value = t->shift != 0 ? (uint32_t)random_int(&t->random, 0, 15) : 0;
    def.sensor = one_in(t, 6);
    def.fixed = one_in(t, 2);
    def.one_way = one_in(t, 6) ? carom_direction(45 * random_int(&t->random, 0, 7)) : vec(0, 0);
    return def;
}

static carom_filter random_filter(trial *t) {
    carom_filter filter = {.sensors = (carom_sensor_choice)random_int(&t->random, 0, 2)};
    filter.layer.value = one_in(t, 2) ? (uint32_t)random_int(&t->random, 1, 15) : 0;
    filter.ignore = one_in(t, 2) ? random_body(t) : 0;
    return filter;
}

static void edit_both(trial *t, int choice) {
    carom_body body = random_body(t);
    carom_shape shape = random_shape(t);
    carom_body_def def = random_def(t);
    carom_vec place = random_place(t);
    int cell = random_int(&t->random, 0, 35);
    for (int i = 0; i < 2; i++) {
        carom_world *world = i ? t->twin : t->world;
        if (!body || (choice == 0 && carom_world_bodies(world, NULL, 0) < MOST_BODIES)) {
            assert_true(carom_world_add(world, shape, &def));
        } else if (choice <= 1) {
            assert_true(carom_body_remove(world, body));
        } else if (choice == 2) {
            assert_true(carom_body_set_shape(world, body, shape));
        } else if (choice == 3) {
            assert_true(carom_body_set_def(world, body, &def));
        } else if (carom_body_shape(world, body).kind == CAROM_TILES) {
            assert_true(carom_body_set_tile(world, body, (carom_cell){cell % 6, cell / 6},
                                            (carom_tile)(choice - 4)));
        } else {
            assert_true(carom_body_set_anchor(world, body, CAROM_TOP_LEFT, place));
        }
    }
}

static trial start_trial(uint64_t seed, int body_count) {
    trial t = {.random = {seed << 32},
               .snapped = seed % 2,
               .shift = seed % 3 ? 0 : 8000000,
               .world = carom_world_new(NULL),
               .twin = carom_world_new(NULL)};
    t.data[0] = carom_polygon_new((carom_vec[]){{0, 8}, {8, 0}, {24, 8}, {16, 24}}, 4, NULL);
    t.data[1] =
        carom_polygon_new((carom_vec[]){{0, 0}, {16, 16}, {32, 0}, {32, 32}, {0, 32}}, 5, NULL);
    carom_tile_part parts[] = {{.shape = carom_box(0, 0, 8, 2), .one_way = {0, -1}},
                               {.shape = carom_circle(8, 0, 8)}};
    carom_tile cells[36];
    for (size_t i = 0; i < COUNT(cells); i++) {
        cells[i] = (carom_tile)(one_in(&t, 2) ? random_int(&t.random, 1, 3) : 0);
    }
    t.data[2] = carom_tiles_new(&(carom_tiles_def){
        .columns = 6,
        .rows = 6,
        .tile_size = {8, 8},
        .cells = cells,
        .kinds = (carom_tile_kind[]){{0}, {0}, {&parts[0], 1}, {&parts[1], 1}},
        .kind_count = 4,
    });
    for (int i = 0; i < body_count; i++) {
        edit_both(&t, 0);
    }
    return t;
}

static void end_trial(trial *t) {
    assert_int_equal(carom_last_error().status, CAROM_OK);
    carom_world_free(t->world);
    carom_world_free(t->twin);
    for (size_t i = 0; i < COUNT(t->data); i++) {
        carom_shape_release(t->data[i]);
    }
}

// Runs `check` after each of many edits, on worlds from tiny to crowded.
static void run_trials(void (*check)(trial *, carom_world *, const carom_filter *), int rounds) {
    for (uint64_t seed = 0; seed < 12; seed++) {
        trial t = start_trial(seed, (int)(seed * 15));
        for (int round = 0; round < rounds; round++) {
            for (int edits = one_in(&t, 40) ? 50 : 1; edits > 0; edits--) {
                edit_both(&t, random_int(&t.random, 0, 7));
            }
            carom_filter filter = random_filter(&t);
            check(&t, one_in(&t, 20) ? t.twin : t.world, &filter);
        }
        end_trial(&t);
    }
}

typedef struct roster {
    crm_solids solids; // every body of the roster, last first, with no index
    const carom_world *world;
    carom_body bodies[MOST_BODIES];
    size_t count;
} roster;

static void visit_roster(const crm_solids *solids, crm_reach *reach, crm_solid_fn visitor,
                         void *context) {
    const roster *all = (const roster *)solids;
    for (size_t i = all->count; i-- > 0;) {
        const crm_body *body = crm_world_body(all->world, all->bodies[i]);
        if (!crm_visit_body(&body->shape, body->one_way, all->bodies[i], reach, visitor, context)) {
            return;
        }
    }
}

static roster roster_of(const carom_world *world, const carom_filter *filter, bool casting) {
    roster all = {.solids = {.visit = visit_roster, .allocator = &world->allocator},
                  .world = world};
    size_t count = carom_world_bodies(world, all.bodies, MOST_BODIES);
    bool sensors = filter->sensors ? filter->sensors == CAROM_SENSORS_INCLUDE : !casting;
    uint32_t layers = filter->layer.value ? filter->layer.value : CAROM_ALL_LAYERS;
    for (size_t i = 0; i < count; i++) {
        carom_body_def def = carom_body_get_def(world, all.bodies[i]);
        if ((def.layer.value & layers) && all.bodies[i] != filter->ignore &&
            (sensors || !def.sensor)) {
            all.bodies[all.count++] = all.bodies[i];
        }
    }
    return all;
}

static void check_place_queries(trial *t, carom_world *world, const carom_filter *filter) {
    roster all = roster_of(world, filter, false);
    carom_vec point = random_place(t);
    carom_shape shape = random_shape(t);
    shape = one_in(t, 10) ? carom_circle(point.x, point.y, AREA / 2.0) : shape;
    for (int by_point = 0; by_point < 2; by_point++) {
        size_t capacity = (size_t)random_int(&t->random, 0, one_in(t, 2) ? 4 : MOST_BODIES / 2);
        carom_body found[MOST_BODIES] = {0};
        size_t count = by_point ? carom_world_at(world, point, filter, found, capacity)
                                : carom_world_overlapping(world, shape, filter, found, capacity);
        carom_body expected[MOST_BODIES] = {0};
        size_t expected_count = 0;
        for (size_t i = 0; i < all.count; i++) {
            carom_shape other = carom_body_shape(world, all.bodies[i]);
            if (by_point ? carom_contains(other, point) : carom_overlaps(shape, other)) {
                expected[expected_count] = expected_count < capacity ? all.bodies[i] : 0;
                expected_count++;
            }
        }
        assert_int_equal(count, expected_count);
        assert_memory_equal(found, expected, sizeof found);
    }
}

TEST(overlapping_and_at_equal_brute_force) {
    run_trials(check_place_queries, 150);
}

static void check_nearest(trial *t, carom_world *world, const carom_filter *filter) {
    roster all = roster_of(world, filter, false);
    carom_vec point = one_in(t, 10) ? random_offset(t, -1e6, 1e6) : random_place(t);
    carom_nearest expected = {0};
    for (size_t i = 0; i < all.count; i++) {
        carom_gap gap =
            carom_distance(carom_point(point.x, point.y), carom_body_shape(world, all.bodies[i]));
        if (gap.distance < (expected.body ? expected.distance : INFINITY)) {
            expected = (carom_nearest){all.bodies[i], gap.distance, gap.point_b, CAROM_OK};
        }
    }
    carom_nearest nearest = carom_world_nearest(world, point, filter);
    assert_int_equal(nearest.body, expected.body);
    assert_exact(nearest.distance, expected.distance);
    assert_vec_exact(nearest.point, expected.point);
}

TEST(nearest_equals_brute_force) {
    run_trials(check_nearest, 60);
}

static void assert_same_hit(carom_hit hit, carom_hit expected) {
    assert_int_equal(hit.hit, expected.hit);
    assert_int_equal(hit.body, expected.body);
    assert_int_equal(hit.inside, expected.inside);
    assert_exact(hit.time, expected.time);
    assert_vec_exact(hit.point, expected.point);
    assert_vec_exact(hit.normal, expected.normal);
    assert_memory_equal(&hit.cell, &expected.cell, sizeof hit.cell);
    assert_int_equal(hit.part, expected.part);
}

// Each body is hit as it would be among all the others, and if nothing is flush with it, as alone.
static void check_hits_one_by_one(const trial *t, const roster *all, carom_shape mover,
                                  carom_vec delta, const carom_hit *hits, size_t count) {
    size_t expected_count = 0;
    for (size_t i = 0; i < all->count; i++) {
        const crm_body *body = crm_world_body(all->world, all->bodies[i]);
        crm_shape_solids alone = crm_solids_of(&body->shape);
        alone.one_way = body->one_way;
        alone.body = all->bodies[i];
        carom_hit expected = t->snapped ? crm_sweep_among(&mover, delta, &alone, &all->solids)
                                        : crm_sweep(&mover, delta, &alone.solids, false);
        size_t listed = 0;
        while (listed < count && hits[listed].body != all->bodies[i]) {
            listed++;
        }
        expected_count += listed < count;
        // The first hit is the whole mass's, which may name another body where corners meet.
        if (t->snapped && count > 0 && listed == 0) {
            continue;
        }
        assert_int_equal(listed < count, expected.hit);
        if (expected.hit) {
            assert_near(hits[listed].time, expected.time, 1e-6);
            expected.time = hits[listed].time;
            assert_same_hit(hits[listed], expected);
        }
    }
    assert_int_equal(count, expected_count);
}

static void check_casts(trial *t, carom_world *world, const carom_filter *filter) {
    roster all = roster_of(world, filter, true);
    carom_vec start = random_place(t);
    double length = one_in(t, 2) ? 24 : AREA;
    carom_vec delta = random_offset(t, -length, length);
    delta.x = one_in(t, 3) ? 0 : delta.x;
    carom_vec end = crm_add(start, delta);
    bool ray = one_in(t, 2);
    carom_shape mover = ray ? carom_point(start.x, start.y) : random_shape(t);
    delta = ray ? crm_sub(end, start) : delta;

    carom_hit expected = crm_sweep(&mover, delta, &all.solids, false);
    assert_same_hit(ray ? carom_world_raycast(world, start, end, filter)
                        : carom_world_sweep(world, mover, delta, filter),
                    expected);
    if (ray) {
        assert_int_equal(carom_world_raycast_any(world, start, end, filter), expected.hit);
    }

    carom_hit hits[MOST_BODIES];
    size_t count = ray ? carom_world_raycast_all(world, start, end, filter, hits, MOST_BODIES)
                       : carom_world_sweep_all(world, mover, delta, filter, hits, MOST_BODIES);
    assert_same_hit(count ? hits[0] : (carom_hit){0}, expected);
    for (size_t i = 1; i < count; i++) {
        assert_true(hits[i - 1].time <= hits[i].time);
        for (size_t j = 0; j < i; j++) {
            assert_int_not_equal(hits[i].body, hits[j].body);
        }
    }
    check_hits_one_by_one(t, &all, mover, delta, hits, count);

    // A short buffer keeps the first of them, whatever the index has been through.
    carom_hit few[6];
    size_t capacity = (size_t)random_int(&t->random, 0, COUNT(few));
    carom_world *other = one_in(t, 10) ? t->twin : t->world;
    assert_int_equal(carom_world_sweep_all(other, mover, delta, filter, few, capacity), count);
    for (size_t i = 0; i < capacity && i < count; i++) {
        assert_same_hit(few[i], hits[i]);
    }
}

TEST(rays_and_sweeps_equal_brute_force) {
    run_trials(check_casts, 120);
}

TEST(many_results_come_in_order_without_allocating) {
    enum {
        CROWD = 70000
    };
    test_heap heap = {0};
    carom_world *world = carom_world_new(&(carom_world_def){.allocator = test_allocator(&heap)});
    carom_body *added = malloc(CROWD * sizeof *added);
    carom_body *found = malloc(CROWD * sizeof *found);
    rng random = {7};
    const size_t sizes[] = {41, 256, 257, CROWD};
    for (size_t step = 0, count = 0; step < COUNT(sizes); step++) {
        for (; count < sizes[step]; count++) {
            carom_vec place = random_vec(&random, 0, 2000);
            added[count] = carom_world_add(world, carom_box(place.x, place.y, 4, 4), NULL);
        }
        assert_true(carom_world_prepare(world));
        size_t allocations = heap.allocations;
        const size_t capacities[] = {count, count - 1, count / 2, 1};
        for (size_t i = 0; i < COUNT(capacities); i++) {
            carom_shape all = carom_box(0, 0, 2004, 2004);
            assert_int_equal(carom_world_overlapping(world, all, NULL, found, capacities[i]),
                             count);
            assert_true(memcmp(found, added, capacities[i] * sizeof *found) == 0);
        }
        carom_hit hits[64];
        carom_shape broom = carom_box(-50, 0, 40, 2000);
        assert_int_equal(carom_world_sweep_all(world, broom, vec(3000, 0), NULL, hits, 64), count);
        assert_int_equal(carom_world_sweep(world, broom, vec(3000, 0), NULL).body, hits[0].body);
        assert_true(carom_world_nearest(world, vec(5, 5), NULL).body);
        assert_int_equal(heap.allocations, allocations);
    }
    free(added);
    free(found);
    carom_world_free(world);
}

typedef struct arena {
    size_t used;
    _Alignas(16) char bytes[1 << 20];
} arena;

static void *arena_allocate(size_t size, void *user) {
    arena *memory = user;
    void *block = memory->bytes + memory->used;
    memory->used += (size + 15) / 16 * 16;
    assert_true(memory->used <= sizeof memory->bytes);
    return block;
}

static void arena_release(void *block, size_t size, void *user) {
    (void)block;
    (void)size;
    (void)user;
}

static void check_every_query(trial *t, carom_world *world, const carom_filter *filter) {
    check_place_queries(t, world, filter);
    check_nearest(t, world, filter);
    check_casts(t, world, filter);
}

TEST(queries_write_nothing_to_a_prepared_world) {
    arena *memory = calloc(2, sizeof *memory);
    trial t = start_trial(2, 0);
    carom_world_free(t.world);
    t.world =
        carom_world_new(&(carom_world_def){.allocator = {arena_allocate, arena_release, memory}});
    for (int round = 0; round < 5; round++) {
        for (int i = 0; i < 100; i++) {
            edit_both(&t, i % 2 ? random_int(&t.random, 2, 7) : 0);
        }
        assert_true(carom_world_prepare(t.world));
        memcpy(&memory[1], &memory[0], sizeof *memory);
        for (int i = 0; i < 20; i++) {
            carom_filter filter = random_filter(&t);
            check_every_query(&t, t.world, &filter);
        }
        assert_true(memcmp(memory[1].bytes, memory[0].bytes, sizeof memory->bytes) == 0);
    }
    end_trial(&t);
    free(memory);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(overlapping_and_at_equal_brute_force),
        cmocka_unit_test(nearest_equals_brute_force),
        cmocka_unit_test(rays_and_sweeps_equal_brute_force),
        cmocka_unit_test(many_results_come_in_order_without_allocating),
        cmocka_unit_test(queries_write_nothing_to_a_prepared_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
