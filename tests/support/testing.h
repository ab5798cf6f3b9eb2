// cmocka, and the assertions that Carom's tests share.
#ifndef TESTS_SUPPORT_TESTING_H
#define TESTS_SUPPORT_TESTING_H

#ifndef __wasi__
#include <setjmp.h>
#endif
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <carom/carom.h>

#include <math.h>
#include <string.h>

#define TEST(name)                                                                                 \
    static void name##_body(void);                                                                 \
    static void name(void **state) {                                                               \
        (void)state;                                                                               \
        carom_clear_error();                                                                       \
        name##_body();                                                                             \
    }                                                                                              \
    static void name##_body(void)

#define COUNT(array) (sizeof(array) / sizeof *(array))

// How many times its usual rounds a property test runs: CAROM_TEST_EFFORT in the environment, or 1.
int test_effort(void);
#define EFFORT test_effort()

static inline carom_vec vec(double x, double y) {
    return (carom_vec){x, y};
}

void check_near(double actual, double expected, double tolerance, const char *file, int line);
void check_vec_near(carom_vec actual, carom_vec expected, double tolerance, const char *file,
                    int line);
void check_error(carom_status status, const char *text, const char *file, int line);

#define assert_near(actual, expected, tolerance)                                                   \
    check_near(actual, expected, tolerance, __FILE__, __LINE__)
#define assert_exact(actual, expected) assert_near(actual, expected, 0)
#define assert_vec_near(actual, expected, tolerance)                                               \
    check_vec_near(actual, expected, tolerance, __FILE__, __LINE__)
#define assert_vec_exact(actual, expected) assert_vec_near(actual, expected, 0)

// The last error has this status and its message holds this text. Clears it.
#define assert_error(status, text) check_error(status, text, __FILE__, __LINE__)

#endif
