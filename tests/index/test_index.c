// The public index: every method on every path gives what brute force gives.
#include "base/reach.h"
#include "index/layouts.h"
#include "support/allocator.h"
#include "support/testing.h"

enum {
    BOXES = 250,
    SIDE = 400,
};

static const carom_bounds unit_box = {{0, 0}, {1, 1}};

static void check_query(carom_index *index, const carom_bounds *boxes, crm_reach reach) {
    uint32_t ids[BOXES];
    size_t count = crm_is_zero(reach.delta)
                       ? carom_index_query(index, reach.box, ids, BOXES)
                       : carom_index_query_along(index, reach.box, reach.delta, ids, BOXES);
    size_t next = 0;
    for (uint32_t id = 0; id < BOXES; id++) {
        if (id % 10 && crm_reach_touches(&reach, boxes[id])) {
            assert_true(next < count);
            assert_int_equal(ids[next++], id);
        }
    }
    assert_int_equal(count, next);
}

static void check_pairs(carom_index *index, const carom_bounds *boxes) {
    carom_id_pairs pairs = carom_index_pairs(index);
    assert_int_equal(pairs.status, CAROM_OK);
    size_t next = 0;
    for (uint32_t a = 0; a < BOXES; a++) {
        for (uint32_t b = a + 1; b < BOXES && a % 10; b++) {
            if (b % 10 && crm_bounds_touch(boxes[a], boxes[b])) {
                assert_true(next < pairs.count);
                assert_true(pairs.items[next].a == a && pairs.items[next].b == b);
                next++;
            }
        }
    }
    assert_int_equal(pairs.count, next);
}

static void check_layout(const carom_index_def *def, layout kind, rng *random) {
    carom_index *index = carom_index_new(def);
    carom_bounds boxes[BOXES];
    for (int round = 0; round < 2; round++) {
        for (uint32_t id = 0; id < BOXES; id++) {
            boxes[id] = random_box(random, kind, SIDE);
            assert_true(carom_index_set(index, id, boxes[id]));
        }
        for (uint32_t id = 0; id < BOXES; id += 10) {
            assert_true(carom_index_remove(index, id));
        }
        for (int i = 0; i < 30; i++) {
            carom_bounds box = random_box(random, kind, SIDE);
            box.max = i % 2 ? box.max : box.min;
            check_query(index, boxes, (crm_reach){box, random_path(random, kind, SIDE, box), 1});
        }
        check_pairs(index, boxes);
    }
    carom_index_free(index);
}

TEST(every_method_equals_brute_force) {
    rng random = {1};
    FOR_EACH_SIMD(simd) {
        for (carom_index_method method = 0; method <= CAROM_INDEX_ROWS; method++) {
            for (layout kind = 0; kind < LAYOUT_COUNT; kind++) {
                check_layout(&(carom_index_def){.method = method, .simd = simd}, kind, &random);
            }
        }
    }
}

// Only a large tree has doors. They must survive removals and nudges, and yield to an insertion.
TEST(a_large_tree_equals_brute_force_as_it_wears_away) {
    enum {
        MANY = 2400,
        WIDE = 3000,
    };
    static carom_bounds boxes[MANY];
    static uint32_t ids[MANY];
    rng random = {4};
    for (layout kind = 0; kind < LAYOUT_COUNT; kind++) {
        carom_index *index = carom_index_new(NULL);
        for (uint32_t id = 0; id < MANY; id++) {
            boxes[id] = random_box(&random, kind, WIDE);
            carom_index_set(index, id, boxes[id]);
        }
        for (uint32_t count = MANY; count > 0;) {
            carom_bounds box = random_box(&random, kind, WIDE + 200);
            crm_reach reach = {box, random_path(&random, kind, WIDE, box), 1};
            size_t found = carom_index_query_along(index, box, reach.delta, ids, MANY);
            size_t next = 0;
            for (uint32_t id = 0; id < count; id++) {
                if (crm_reach_touches(&reach, boxes[id])) {
                    assert_true(next < found && ids[next++] == id);
                }
            }
            assert_int_equal(found, next);
            for (int i = 0; i < 6; i++) {
                carom_index_remove(index, --count);
            }
            if (count > 0) { // shrinking keeps a box in its leaf, and a giant must be inserted
                carom_bounds *last = &boxes[count - 1];
                *last = count == 300 ? crm_bounds_grown(box, WIDE / 4.0) : crm_bounds_at(last->min);
                carom_index_set(index, count - 1, *last);
            }
        }
        carom_index_free(index);
    }
}

TEST(a_pile_gives_every_pair_and_a_short_buffer_the_lowest_ids) {
    for (carom_index_method method = 0; method <= CAROM_INDEX_ROWS; method++) {
        carom_index *index = carom_index_new(&(carom_index_def){.method = method});
        for (uint32_t id = 200; id-- > 0;) {
            carom_index_set(index, id, unit_box);
        }
        assert_int_equal(carom_index_pairs(index).count, 200 * 199 / 2);
        uint32_t ids[3] = {9, 9, 9};
        assert_int_equal(carom_index_query(index, unit_box, ids, 2), 200);
        assert_memory_equal(ids, ((uint32_t[]){0, 1, 9}), sizeof ids);
        assert_int_equal(carom_index_query(index, unit_box, NULL, 0), 200);
        carom_index_free(index);
    }
}

typedef struct cover {
    carom_vec point;
    int cells, holding;
} cover;

static void note_cell(void *context, carom_bounds cell, int depth) {
    cover *seen = context;
    assert_in_range(depth, 0, 5);
    seen->cells++;
    seen->holding += crm_bounds_touch(cell, crm_bounds_at(seen->point));
}

TEST(cells_cover_the_boxes_and_tests_are_counted) {
    for (carom_index_method method = 0; method <= CAROM_INDEX_ROWS; method++) {
        carom_index *index = carom_index_new(&(carom_index_def){.method = method});
        rng random = {2};
        carom_bounds box = unit_box;
        for (uint32_t id = 0; id < 2000; id++) {
            box = random_box(&random, LAYOUT_EVEN, 2000);
            carom_index_set(index, id, box);
        }
        assert_int_equal(carom_index_test_count(index), 0);
        size_t pairs = carom_index_pairs(index).count;
        assert_in_range(carom_index_test_count(index), pairs, 2000 * 60);
        cover near = {.point = box.min};
        cover all = {0};
        assert_true(carom_index_cells(index, crm_bounds_grown(box, 1), note_cell, &near));
        assert_true(carom_index_cells(index, crm_bounds_grown(box, 3000), note_cell, &all));
        assert_true(near.holding > 0 && all.cells > 5 * near.cells);
        carom_index_free(index);
    }
}

TEST(bad_arguments_are_named) {
    carom_index *index = carom_index_new(NULL);
    assert_false(carom_index_set(NULL, 0, unit_box));
    assert_error(CAROM_ERROR_ARGUMENT, "index is NULL");
    assert_false(carom_index_set(index, 0, (carom_bounds){{0, NAN}, {1, 1}}));
    assert_error(CAROM_ERROR_ARGUMENT, "bounds.min.y is NaN");
    assert_false(carom_index_set(index, 0, (carom_bounds){{2, 0}, {1, 1}}));
    assert_error(CAROM_ERROR_ARGUMENT, "negative size");
    assert_false(carom_index_set(index, CAROM_MAX_INDEX_ID + 1, unit_box));
    assert_error(CAROM_ERROR_LIMIT, "id is 16777216");
    assert_int_equal(carom_index_query(index, unit_box, NULL, 1), 0);
    assert_error(CAROM_ERROR_ARGUMENT, "ids is NULL");
    assert_int_equal(carom_index_query_along(index, unit_box, vec(INFINITY, 0), NULL, 0), 0);
    assert_error(CAROM_ERROR_ARGUMENT, "delta.x is inf");
    assert_false(carom_index_cells(index, unit_box, NULL, NULL));
    assert_error(CAROM_ERROR_ARGUMENT, "visitor is NULL");
    assert_int_equal(carom_index_pairs(NULL).status, CAROM_ERROR_ARGUMENT);
    assert_null(carom_index_new(&(carom_index_def){.method = 4}));
    assert_error(CAROM_ERROR_ARGUMENT, "def.method is 4");
    assert_null(carom_index_new(&(carom_index_def){.simd = 9}));
    assert_error(CAROM_ERROR_ARGUMENT, "def.simd is 9");
    assert_false(carom_index_remove(index, 0));
    assert_int_equal(carom_index_query(index, unit_box, NULL, 0), 0);
    assert_int_equal(carom_index_pairs(index).count, 0);
    assert_int_equal(carom_last_error().status, CAROM_OK);
    carom_index_free(index);
}

TEST(paths_have_names) {
    assert_string_equal(carom_simd_name(CAROM_SIMD_SCALAR), "scalar");
    assert_non_null(carom_simd_name(CAROM_SIMD_BEST));
    assert_true(!carom_simd_name(CAROM_SIMD_SSE2) || !carom_simd_name(CAROM_SIMD_NEON));
    assert_null(carom_simd_name(9));
}

// Tries each call again after a failure, and returns a sum of the answers.
static size_t use_index(carom_index_method method, test_heap *heap) {
    carom_index_def def = {.allocator = test_allocator(heap), .method = method};
    carom_index *index = carom_index_new(&def);
    index = index ? index : carom_index_new(&def);
    rng random = {3};
    for (uint32_t id = 0; id < 100; id++) {
        carom_bounds box = random_box(&random, LAYOUT_GIANTS, 200);
        assert_true(carom_index_set(index, id, box) || carom_index_set(index, id, box));
    }
    carom_bounds region = crm_bounds_grown(unit_box, 50);
    size_t found = carom_index_query(index, region, NULL, 0);
    found = found ? found : carom_index_query(index, region, NULL, 0);
    carom_id_pairs pairs = carom_index_pairs(index);
    pairs = pairs.status == CAROM_OK ? pairs : carom_index_pairs(index);
    carom_index_free(index);
    assert_int_equal(heap->bytes, 0);
    return found + 1000 * pairs.count;
}

TEST(any_allocation_may_fail) {
    for (carom_index_method method = 0; method <= CAROM_INDEX_ROWS; method++) {
        test_heap heap = {0};
        size_t answer = use_index(method, &heap);
        for (size_t i = 1; i <= heap.allocations; i++) {
            assert_int_equal(use_index(method, &(test_heap){.fail_at = i}), answer);
            assert_error(CAROM_ERROR_MEMORY, "out of memory");
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_method_equals_brute_force),
        cmocka_unit_test(a_large_tree_equals_brute_force_as_it_wears_away),
        cmocka_unit_test(a_pile_gives_every_pair_and_a_short_buffer_the_lowest_ids),
        cmocka_unit_test(cells_cover_the_boxes_and_tests_are_counted),
        cmocka_unit_test(bad_arguments_are_named),
        cmocka_unit_test(paths_have_names),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
