#include "support/testing.h"

#include <stdlib.h>

int test_effort(void) {
    const char *effort = getenv("CAROM_TEST_EFFORT");
    return effort ? (int)strtol(effort, NULL, 10) : 1;
}

void check_near(double actual, double expected, double tolerance, const char *file, int line) {
    if (!(actual == expected || fabs(actual - expected) <= tolerance)) {
        print_error("%.17g is not within %g of %.17g\n", actual, tolerance, expected);
        _fail(file, line);
    }
}

void check_vec_near(carom_vec actual, carom_vec expected, double tolerance, const char *file,
                    int line) {
    if (!(fabs(actual.x - expected.x) <= tolerance && fabs(actual.y - expected.y) <= tolerance)) {
        print_error("(%.17g, %.17g) is not within %g of (%.17g, %.17g)\n", actual.x, actual.y,
                    tolerance, expected.x, expected.y);
        _fail(file, line);
    }
}

void check_error(carom_status status, const char *text, const char *file, int line) {
    carom_error error = carom_last_error();
    if (error.status != status || !strstr(error.message, text)) {
        print_error("the error is %d \"%s\", not %d with \"%s\"\n", (int)error.status,
                    error.message, (int)status, text);
        _fail(file, line);
    }
    carom_clear_error();
}
