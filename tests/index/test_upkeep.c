// The broad phase picks well by itself. Work is counted, never timed.
#include "index/broad.h"
#include "index/layouts.h"
#include "support/allocator.h"
#include "support/testing.h"

enum {
    CROWD = 4000,
    SIDE = 3000,
};

static const crm_broad_role anything = {1, 0xFFFFFFFF, false, 0};

typedef struct scene {
    test_heap heap;
    crm_broad *broad;
    rng random;
    layout kind;
    carom_bounds boxes[CROWD];
} scene;

static void start_scene(scene *s, layout kind) {
    *s = (scene){.kind = kind};
    carom_allocator allocator = test_allocator(&s->heap);
    s->broad = crm_broad_new(&allocator, CAROM_SIMD_BEST);
    assert_true(crm_broad_reserve(s->broad, 60000));
}

static void put_anywhere(scene *s, uint32_t id) {
    s->boxes[id] = random_box(&s->random, s->kind, SIDE);
    crm_broad_put(s->broad, id, s->boxes[id], anything);
}

static void scatter(scene *s) {
    for (uint32_t id = 0; id < CROWD; id++) {
        put_anywhere(s, id);
    }
    assert_true(crm_broad_refresh(s->broad, 1));
}

static bool count_id(void *context, uint32_t id) {
    (void)id;
    ++*(size_t *)context;
    return true;
}

// The mean number of box tests, beyond those that find something, to search round each box.
static size_t wasted_tests(const scene *s) {
    size_t tests = 0;
    size_t found = 0;
    for (uint32_t id = 0; id < CROWD; id++) {
        crm_reach reach = crm_reach_of(s->boxes[id]);
        tests += crm_broad_search(s->broad, &reach, 1, count_id, &found);
    }
    return (tests - found) / CROWD;
}

static void finish_scene(scene *s) {
    crm_broad_free(s->broad);
    assert_int_equal(s->heap.bytes, 0);
}

TEST(still_boxes_go_to_the_tree_movers_to_the_hash_and_back_at_rest) {
    static scene s;
    start_scene(&s, LAYOUT_CLUSTERS);
    const crm_group *group = &s.broad->groups[1];
    scatter(&s);
    assert_int_equal(group->tree.count, CROWD);
    scatter(&s);
    assert_in_range(group->hash.count, CROWD - 20, CROWD);
    for (int frame = 0; frame < 2000; frame++) {
        for (uint32_t id = 0; id < 100; id++) {
            put_anywhere(&s, id);
        }
        assert_true(crm_broad_refresh(s.broad, 1));
    }
    assert_in_range(group->hash.count, 90, 100);
    assert_in_range(wasted_tests(&s), 1, 70);
    finish_scene(&s);
}

TEST(boxes_that_move_in_turn_between_searches_all_come_to_the_hash) {
    static scene s;
    for (uint32_t count = 10; count <= 1000; count *= 10) {
        start_scene(&s, LAYOUT_CLUSTERS);
        for (uint32_t turn = 0; turn < 20 * count; turn++) {
            put_anywhere(&s, turn % count);
            assert_true(crm_broad_refresh(s.broad, 1));
        }
        assert_in_range(s.broad->groups[1].hash.count, count * 9 / 10, count);
        finish_scene(&s);
    }
}

TEST(an_even_crowd_stays_in_the_hash_whether_it_came_at_once_or_grew) {
    static scene s;
    for (int grown = 0; grown < 2; grown++) {
        start_scene(&s, LAYOUT_GIANTS);
        const crm_group *group = &s.broad->groups[1];
        for (uint32_t id = 0; id < CROWD; id++) {
            put_anywhere(&s, id);
            assert_true(!grown || crm_broad_refresh(s.broad, 1));
        }
        for (int frame = 0; frame < 500; frame++) {
            assert_true(crm_broad_refresh(s.broad, 1));
            assert_in_range(group->tree.count, 1, CROWD / 50); // the giants
            for (uint32_t id = 0; id < 100; id++) {
                put_anywhere(&s, id);
            }
        }
        finish_scene(&s);
    }
}

TEST(no_layout_makes_searches_or_pairs_slow) {
    static scene s;
    for (layout kind = 0; kind < LAYOUT_COUNT; kind++) {
        const size_t limit = CROWD / (kind == LAYOUT_THIN ? 12U : 25U); // brute force takes CROWD
        start_scene(&s, kind);
        for (uint32_t id = 0; id < CROWD; id++) { // a tree made by insertion alone
            put_anywhere(&s, id);
            assert_true(crm_broad_refresh(s.broad, 1));
        }
        assert_in_range(wasted_tests(&s), 0, limit);
        scatter(&s);
        assert_in_range(wasted_tests(&s), 0, limit);
        const crm_rows *rows = crm_broad_pairs(s.broad);
        assert_in_range((rows->tests - rows->pairs.count) / CROWD, 0, limit / 2);
        finish_scene(&s);
    }
}

typedef struct nearest {
    const scene *s;
    carom_vec point;
    double distance;
} nearest;

static bool come_nearer(void *context, uint32_t id) {
    nearest *best = context;
    best->distance = crm_min(best->distance,
                             crm_bounds_distance(best->s->boxes[id], crm_bounds_at(best->point)));
    return true;
}

// From anywhere, a search finds what brute force does, and looks at few of the boxes.
static void check_searches_across_voids(scene *s) {
    const crm_hash *hash = &s->broad->groups[1].hash;
    const crm_kernels *kernels = s->broad->rows.kernels;
    nearest found = {s, random_vec(&s->random, -4e5, 4e5), INFINITY};
    nearest truth = found;
    crm_search search = {come_nearer, &found, 0};
    kernels->hash_near(hash, found.point, &found.distance, &search);
    assert_in_range(search.tests, 1, CROWD / 2);

    carom_vec aim = s->boxes[random_int(&s->random, 0, CROWD - 1)].min;
    crm_reach ray = {crm_bounds_at(found.point), crm_scale(crm_sub(aim, found.point), 2), 1};
    size_t offered = 0;
    search = (crm_search){count_id, &offered, 0};
    kernels->hash_cast(hash, &ray, &search);
    assert_in_range(search.tests, 1, CROWD); // a walk of the voids would end in trying all twice
    size_t crossed = 0;
    for (uint32_t id = 0; id < CROWD; id++) {
        if (s->broad->homes[id] >= CRM_HOME_HASH) {
            come_nearer(&truth, id);
            crossed += crm_reach_touches(&ray, s->boxes[id]);
        }
    }
    assert_true(found.distance == truth.distance);
    assert_in_range(offered, crossed, crossed + 4);
}

TEST(searches_cross_the_voids_between_wandering_heaps) {
    static scene s;
    start_scene(&s, LAYOUT_EVEN);
    s.broad->method = CAROM_INDEX_HASH;
    for (int frame = 0; frame < 40; frame++) {
        carom_vec heaps[16];
        for (size_t i = 0; i < COUNT(heaps); i++) {
            heaps[i] = random_vec(&s.random, -5e4, 5e4);
        }
        for (uint32_t id = 0; id < CROWD; id++) {
            s.boxes[id] =
                crm_bounds_moved(random_box(&s.random, LAYOUT_EVEN, 500), heaps[id % COUNT(heaps)]);
            crm_broad_put(s.broad, id, s.boxes[id], anything);
        }
        assert_true(crm_broad_refresh(s.broad, 1));
        for (int i = 0; i < 10; i++) {
            check_searches_across_voids(&s);
        }
    }
    finish_scene(&s);
}

TEST(a_huge_crowd_is_laid_out_anew_only_in_a_frame_that_changes_much_of_it) {
    static scene s;
    const uint32_t count = 280000;
    start_scene(&s, LAYOUT_EVEN);
    assert_true(crm_broad_reserve(s.broad, count));
    const crm_group *group = &s.broad->groups[1];
    for (uint32_t id = 0; id < count; id++) {
        crm_broad_put(s.broad, id, random_box(&s.random, LAYOUT_EVEN, 10 * SIDE), anything);
        assert_true(id % 500 || crm_broad_refresh(s.broad, 1));
    }
    assert_in_range(group->hash.layout.planned, count / 4, 1 << 17);
    for (uint32_t id = 0; id < count / 10; id++) {
        crm_broad_move(s.broad, id, random_box(&s.random, LAYOUT_EVEN, 10 * SIDE));
    }
    assert_true(crm_broad_refresh(s.broad, 1));
    assert_in_range(group->hash.layout.planned, count * 3 / 4, count);
    finish_scene(&s);
}

TEST(a_tree_stays_good_as_boxes_come_and_go) {
    static scene s;
    start_scene(&s, LAYOUT_EVEN);
    scatter(&s);
    size_t fresh = wasted_tests(&s);
    size_t allocations = s.heap.allocations;
    for (int i = 0; i < 15 * CROWD; i++) {
        uint32_t id = (uint32_t)random_int(&s.random, 0, CROWD - 1);
        crm_broad_remove(s.broad, id);
        put_anywhere(&s, id);
        assert_true(crm_broad_refresh(s.broad, 1));
    }
    assert_in_range(wasted_tests(&s), 1, 2 * fresh);
    assert_int_equal(s.heap.allocations, allocations);
    finish_scene(&s);
}

TEST(a_pile_of_bullets_costs_nothing_unless_asked_about) {
    static scene s;
    start_scene(&s, LAYOUT_EVEN);
    for (uint32_t id = CROWD; id < CROWD + 50000; id++) {
        crm_broad_put(s.broad, id, (carom_bounds){{0, 0}, {4, 4}},
                      (crm_broad_role){2, 1, false, 0});
    }
    scatter(&s);
    assert_int_equal(s.broad->groups[1].for_tree.count, 50000);
    assert_in_range(crm_broad_pairs(s.broad)->tests, 1, 20 * (CROWD + 50000));
    finish_scene(&s);
}

TEST(warm_frames_allocate_nothing) {
    static scene s;
    start_scene(&s, LAYOUT_EVEN);
    scatter(&s);
    size_t warm = 0;
    for (int frame = 0; frame < 60; frame++) {
        warm = frame == 20 ? s.heap.allocations : warm;
        for (uint32_t id = 0; id < CROWD; id++) {
            s.boxes[id] = crm_bounds_moved(s.boxes[id], random_vec(&s.random, -20, 20));
            crm_broad_move(s.broad, id, s.boxes[id]);
            if (random_int(&s.random, 0, 50) == 0) {
                crm_broad_remove(s.broad, id);
                put_anywhere(&s, id);
            }
            assert_true(crm_broad_refresh(s.broad, 1));
        }
        assert_non_null(crm_broad_pairs(s.broad));
    }
    assert_int_equal(s.heap.allocations, warm);
    finish_scene(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(still_boxes_go_to_the_tree_movers_to_the_hash_and_back_at_rest),
        cmocka_unit_test(boxes_that_move_in_turn_between_searches_all_come_to_the_hash),
        cmocka_unit_test(an_even_crowd_stays_in_the_hash_whether_it_came_at_once_or_grew),
        cmocka_unit_test(no_layout_makes_searches_or_pairs_slow),
        cmocka_unit_test(searches_cross_the_voids_between_wandering_heaps),
        cmocka_unit_test(a_huge_crowd_is_laid_out_anew_only_in_a_frame_that_changes_much_of_it),
        cmocka_unit_test(a_tree_stays_good_as_boxes_come_and_go),
        cmocka_unit_test(a_pile_of_bullets_costs_nothing_unless_asked_about),
        cmocka_unit_test(warm_frames_allocate_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
