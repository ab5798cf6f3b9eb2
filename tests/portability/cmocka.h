// The part of cmocka that the core's tests use, for cross builds. cmocka itself needs setjmp, which
// WASI lacks, so here the first failure ends the program.
#ifndef TESTS_PORTABILITY_CMOCKA_H
#define TESTS_PORTABILITY_CMOCKA_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct CMUnitTest {
    const char *name;
    void (*run)(void **state);
};

// clang-format off
#define cmocka_unit_test(test) {#test, test}
// clang-format on

#define print_message(...) ((void)printf(__VA_ARGS__))
#define print_error(...) ((void)fprintf(stderr, __VA_ARGS__))

static inline void _fail(const char *file, int line) {
    print_error("%s:%d: failure\n", file, line);
    exit(EXIT_FAILURE);
}

static inline void require_that(bool holds, const char *claim, const char *file, int line) {
    if (!holds) {
        print_error("not true: %s\n", claim);
        _fail(file, line);
    }
}

static inline bool is_in_range(uintmax_t value, uintmax_t low, uintmax_t high) {
    return low <= value && value <= high;
}

#define fail() _fail(__FILE__, __LINE__)
#define fail_msg(...) (print_error(__VA_ARGS__), print_error("\n"), fail())
#define assert_true(claim) require_that(claim, #claim, __FILE__, __LINE__)
#define assert_false(claim) assert_true(!(claim))
#define assert_null(pointer) assert_true((pointer) == NULL)
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#define assert_ptr_equal(a, b) assert_true((const void *)(a) == (const void *)(b))
#define assert_ptr_not_equal(a, b) assert_true((const void *)(a) != (const void *)(b))
#define assert_int_equal(a, b) assert_true((uintmax_t)(a) == (uintmax_t)(b))
#define assert_int_not_equal(a, b) assert_true((uintmax_t)(a) != (uintmax_t)(b))
#define assert_in_range(value, low, high)                                                          \
    assert_true(is_in_range((uintmax_t)(value), (uintmax_t)(low), (uintmax_t)(high)))
#define assert_string_equal(a, b) assert_true(strcmp(a, b) == 0)
#define assert_memory_equal(a, b, size) assert_true(memcmp(a, b, size) == 0)
#define assert_memory_not_equal(a, b, size) assert_true(memcmp(a, b, size) != 0)

static inline int run_each_test(const struct CMUnitTest *tests, size_t count) {
    for (size_t i = 0; i < count; i++) {
        print_error("%s\n", tests[i].name);
        void *state = NULL;
        tests[i].run(&state);
    }
    return EXIT_SUCCESS;
}

// No test of the core has a setup or a teardown.
#define cmocka_run_group_tests(tests, setup, teardown)                                             \
    (assert_true(!(setup) && !(teardown)), run_each_test(tests, sizeof(tests) / sizeof *(tests)))

#endif
