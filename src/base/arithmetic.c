// Finds the inexact arithmetic that no macro announces.
#include "base/compiler.h"

#include <carom/base.h>

#include <math.h>
#include <string.h>

bool crm_check_arithmetic(void) {
    // Their product is just under 1, and rounds to it.
    volatile double over = 1 + 0x1p-30;
    volatile double under = 1 - 0x1p-30;
    volatile double lost = over * under - 1;
    return lost == 0 || carom_set_error(CAROM_ERROR_ARGUMENT,
                                        "Carom was compiled to fuse multiplies and adds, which "
                                        "changes its results: compile it with -ffp-contract=off");
}

#if defined(__has_attribute)
#if __has_attribute(error)
void carom_refuses_fast_math(void) __attribute__((error(CRM_NO_FAST_MATH)));

CRM_INLINE bool have_same_bits(double a, double b) {
    uint64_t a_bits;
    uint64_t b_bits;
    memcpy(&a_bits, &a, sizeof a);
    memcpy(&b_bits, &b, sizeof b);
    return a_bits == b_bits;
}

// Never called. Each answer depends on x, so a compiler that knows one beforehand has bent a rule.
__attribute__((used)) static void refuse_bent_arithmetic(double x) {
    bool drops_zero_signs = have_same_bits(x + 0.0, x);
    bool uses_reciprocals = have_same_bits(x / 3, x * (1.0 / 3));
    bool is_nan = isnan(x);
    bool is_infinite = isinf(x);
    if (__builtin_constant_p(drops_zero_signs) || __builtin_constant_p(uses_reciprocals) ||
        __builtin_constant_p(is_nan) || __builtin_constant_p(is_infinite)) {
        carom_refuses_fast_math();
    }
}
#endif
#endif
