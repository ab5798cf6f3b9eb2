// A sieve answers as brute force does, whatever the layout.
#include "index/layouts.h"
#include "support/allocator.h"
#include "support/testing.h"

enum {
    MOST = 300,
    VERY_MANY = 16400, // more than a sieve keeps sets for
};

static void check_sieve_query(const carom_sieve *sieve, const carom_bounds *boxes, size_t count,
                              carom_bounds region) {
    static uint32_t found[VERY_MANY];
    size_t total = carom_sieve_query(sieve, region, found, VERY_MANY);
    size_t expected = 0;
    for (size_t i = 0; i < count; i++) {
        if (boxes[i].min.x <= region.max.x && region.min.x <= boxes[i].max.x &&
            boxes[i].min.y <= region.max.y && region.min.y <= boxes[i].max.y) {
            assert_true(expected < total);
            assert_int_equal(found[expected++], i);
        }
    }
    assert_int_equal(total, expected);
    uint32_t first[3];
    assert_int_equal(carom_sieve_query(sieve, region, first, 3), total);
    assert_memory_equal(first, found, (total < 3 ? total : 3) * sizeof *first);
}

TEST(queries_equal_brute_force) {
    const carom_bounds everything = {{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
    const size_t counts[] = {0, 1, 63, 64, 65, MOST, 1100, VERY_MANY};
    rng random = {1};
    for (int round = 0; round < 8 * LAYOUT_COUNT * EFFORT; round++) {
        layout kind = (layout)(round / 8 % LAYOUT_COUNT);
        size_t count = counts[round % 8];
        static carom_bounds boxes[VERY_MANY];
        double side = count > MOST ? 4000 : 400;
        for (size_t i = 0; i < count; i++) {
            boxes[i] = random_int(&random, 0, 40 + (int)count / 2) ? random_box(&random, kind, side)
                                                                   : everything;
        }
        carom_sieve *sieve = carom_sieve_new(boxes, count, NULL);
        check_sieve_query(sieve, boxes, count, everything);
        for (size_t i = 0; i < count && i < (count > MOST ? 40 : MOST); i++) {
            check_sieve_query(sieve, boxes, count, random_box(&random, kind, side));
            check_sieve_query(sieve, boxes, count, (carom_bounds){boxes[i].max, boxes[i].max});
        }
        carom_sieve_free(sieve);
    }
}

TEST(bad_input_and_lack_of_memory_are_errors) {
    carom_bounds boxes[] = {{{0, 0}, {1, 1}}, {{NAN, 0}, {1, 1}}};
    assert_null(carom_sieve_new(boxes, 2, NULL));
    assert_error(CAROM_ERROR_ARGUMENT, "boxes[1]");
    assert_null(carom_sieve_new(NULL, 1, NULL));
    assert_error(CAROM_ERROR_ARGUMENT, "boxes is NULL");
    assert_int_equal(carom_sieve_query(NULL, boxes[0], NULL, 0), 0);
    assert_error(CAROM_ERROR_ARGUMENT, "sieve is NULL");
    static const carom_bounds pile[VERY_MANY];
    for (size_t count = 1; count <= VERY_MANY; count += VERY_MANY - 1) {
        carom_sieve *sieve = NULL;
        for (size_t fail_at = 1; !sieve; fail_at++) {
            test_heap heap = {.fail_at = fail_at};
            carom_allocator allocator = test_allocator(&heap);
            sieve = carom_sieve_new(pile, count, &allocator);
            if (sieve) {
                assert_true(fail_at > heap.allocations);
            } else {
                assert_error(CAROM_ERROR_MEMORY, "");
            }
            carom_sieve_free(sieve);
            assert_int_equal(heap.bytes, 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(queries_equal_brute_force),
        cmocka_unit_test(bad_input_and_lack_of_memory_are_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
