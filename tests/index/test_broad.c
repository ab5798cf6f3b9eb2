// The broad phase against brute force, through random histories.
#include "index/broad.h"
#include "index/layouts.h"
#include "support/allocator.h"
#include "support/testing.h"

enum {
    IDS = 400,
    SIDE = 500,
};

typedef struct model {
    crm_broad *broad;
    rng random;
    layout kind;
    int role_count;
    carom_bounds bounds[IDS];
    crm_broad_role roles[IDS];
    bool present[IDS];
    int offers[IDS];
    crm_reach reach;
    carom_vec point;
    double distance;
} model;

static void put_random(model *m, uint32_t id) {
    rng of_role = {(uint64_t)random_int(&m->random, 1, m->role_count) * 8};
    uint32_t layer = (uint32_t)random_int(&of_role, 1, 7);
    uint32_t hits = m->role_count == 1 ? 7 : (uint32_t)random_int(&of_role, 0, 31);
    // Most are scenery, so that pairs search it as well as sweep it.
    bool scenery = m->role_count == 3 && id % 16;
    m->roles[id] = scenery ? (crm_broad_role){1, 7, true, 0}
                           : (crm_broad_role){layer, hits, m->role_count > 3 && hits % 3 == 0, 0};
    m->bounds[id] = random_box(&m->random, m->kind, SIDE);
    while (!crm_broad_reserve(m->broad, id + 1)) {
        assert_error(CAROM_ERROR_MEMORY, "out of memory");
    }
    crm_broad_put(m->broad, id, m->bounds[id], m->roles[id]);
    m->present[id] = true;
}

static void change_some(model *m) {
    int changes = random_int(&m->random, 0, 3) ? random_int(&m->random, 0, 20) : 2 * IDS;
    int mood = random_int(&m->random, 0, 7);
    for (int i = 0; i < changes; i++) {
        uint32_t id = (uint32_t)random_int(&m->random, 0, IDS - 1);
        if (mood == 0 && m->present[id]) {
            crm_broad_remove(m->broad, id);
            m->present[id] = false;
        } else if (mood == 0) {
            continue;
        } else if (mood == 1 || !m->present[id]) {
            put_random(m, id);
        } else {
            carom_bounds other = random_box(&m->random, m->kind, SIDE);
            carom_vec nudge = crm_scale(crm_sub(other.min, m->bounds[id].min), 0.01);
            m->bounds[id] = mood < 5 ? other : crm_bounds_moved(m->bounds[id], nudge);
            crm_broad_move(m->broad, id, m->bounds[id]);
        }
    }
}

static bool count_offer(void *context, uint32_t id) {
    ((model *)context)->offers[id]++;
    return true;
}

static bool stop_at_once(void *context, uint32_t id) {
    (void)id;
    ++*(int *)context;
    return false;
}

static bool shorten_reach(void *context, uint32_t id) {
    model *m = context;
    m->reach.limit *= 0.9;
    return count_offer(m, id);
}

static void check_search(model *m, uint32_t layers, crm_id_fn visitor) {
    carom_bounds box = random_box(&m->random, m->kind, SIDE);
    box.max = random_int(&m->random, 0, 1) ? box.max : box.min;
    m->reach = (crm_reach){box, random_path(&m->random, m->kind, SIDE, box), 1};
    memset(m->offers, 0, sizeof m->offers);
    crm_broad_search(m->broad, &m->reach, layers, visitor, m);
    for (int id = 0; id < IDS; id++) {
        bool due = m->present[id] && (m->roles[id].layer & layers) &&
                   crm_reach_touches(&m->reach, m->bounds[id]);
        if (m->offers[id] < due || m->offers[id] > m->present[id]) {
            fail_msg("layout %d: id %d was offered %d times", m->kind, id, m->offers[id]);
        }
    }
    int visits = 0;
    crm_broad_search(m->broad, &m->reach, layers, stop_at_once, &visits);
    assert_in_range(visits, 0, 1);
}

static bool come_nearer(void *context, uint32_t id) {
    model *m = context;
    assert_true(m->present[id]);
    if (m->roles[id].layer & 1) {
        double distance = crm_bounds_distance(m->bounds[id], crm_bounds_at(m->point));
        m->distance = crm_min(m->distance, distance);
    }
    return true;
}

static void check_nearest(model *m) {
    m->point = crm_scale(random_box(&m->random, m->kind, 2 * SIDE).min, 0.999);
    m->distance = INFINITY;
    crm_broad_nearest(m->broad, m->point, &m->distance, 1, come_nearer, m);
    double found = m->distance;
    for (uint32_t id = 0; id < IDS; id++) {
        if (m->present[id]) {
            come_nearer(m, id);
        }
    }
    assert_true(m->distance == found);
}

static void check_pairs(model *m) {
    const crm_rows *rows;
    while (!(rows = crm_broad_pairs(m->broad))) {
        assert_error(CAROM_ERROR_MEMORY, "out of memory");
    }
    size_t next = 0;
    for (uint32_t a = 0; a < IDS; a++) {
        for (uint32_t b = a + 1; b < IDS && m->present[a]; b++) {
            if (next < rows->pairs.count && crm_rows_lower(rows, next) == a &&
                crm_rows_higher(rows, next) == b) {
                assert_true(m->present[b]);
                next++;
            } else if (m->present[b] && crm_roles_meet(m->roles[a], m->roles[b]) &&
                       crm_bounds_touch(m->bounds[a], m->bounds[b])) {
                fail_msg("layout %d: the pair %u, %u is missing", m->kind, a, b);
            }
        }
    }
    assert_int_equal(next, rows->pairs.count); // so they came once each, in order
}

static void live_a_history(carom_simd simd, uint64_t seed, test_heap *heap, int rounds) {
    static const int role_counts[] = {1, 3, 6, 200};
    carom_allocator allocator = test_allocator(heap);
    model m = {.broad = crm_broad_new(&allocator, simd),
               .random = {seed << 32},
               .kind = (layout)(seed % LAYOUT_COUNT),
               .role_count = role_counts[seed % 4]};
    for (int round = 1; m.broad && round <= rounds; round++) {
        change_some(&m);
        uint32_t layers = (uint32_t)random_int(&m.random, 1, 7);
        while (!crm_broad_refresh(m.broad, layers)) {
            assert_error(CAROM_ERROR_MEMORY, "out of memory");
            change_some(&m);
        }
        for (int i = 0; i < 4; i++) {
            check_search(&m, layers, i ? count_offer : shorten_reach);
        }
        if (layers & 1) {
            check_nearest(&m);
        }
        if (round % 16 == 0) {
            check_pairs(&m);
        }
    }
    crm_broad_free(m.broad);
    assert_int_equal(heap->bytes, 0);
}

TEST(answers_cover_brute_force_on_every_path) {
    FOR_EACH_SIMD(simd) {
        for (uint64_t seed = 0; seed < 4 * LAYOUT_COUNT; seed++) {
            live_a_history(simd, seed + 4 * LAYOUT_COUNT * simd, &(test_heap){0}, 32);
        }
    }
}

TEST(any_allocation_may_fail) {
    for (uint64_t seed = 0; seed < 2; seed++) {
        test_heap heap = {0};
        live_a_history(CAROM_SIMD_BEST, seed, &heap, 16);
        assert_true(heap.allocations > 10);
        for (size_t i = 1; i <= heap.allocations; i++) {
            live_a_history(CAROM_SIMD_BEST, seed, &(test_heap){.fail_at = i}, 16);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(answers_cover_brute_force_on_every_path),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
