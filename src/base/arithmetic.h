// Refuses to compile under arithmetic that would give other bits than every other build does.
#ifndef CRM_BASE_ARITHMETIC_H
#define CRM_BASE_ARITHMETIC_H

#include <float.h>
#include <stdbool.h>

#define CRM_NO_FAST_MATH                                                                           \
    "Carom needs exact IEEE arithmetic: compile it without fast-math or its parts"

// arithmetic.c finds the parts for which a compiler has no macro.
#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || defined(__ASSOCIATIVE_MATH__) ||              \
    defined(__RECIPROCAL_MATH__) || defined(__NO_SIGNED_ZEROS__) ||                                \
    (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
_Static_assert(0, CRM_NO_FAST_MATH);
#endif

#if FLT_EVAL_METHOD == 2 || FLT_EVAL_METHOD < 0 || (defined(_M_IX86_FP) && _M_IX86_FP < 2) ||      \
    (defined(__i386__) && !defined(__SSE2_MATH__))
#error "Carom needs doubles without x87 excess precision: compile it with -msse2 -mfpmath=sse"
#endif

_Static_assert(sizeof 1.0 == 8 && DBL_MANT_DIG == 53, "Carom needs 64-bit doubles and constants");

// Fails in a build that fuses multiplies and adds, which nothing at compile time can see. Clang's
// -ffp-contract=fast does so whatever the source asks.
bool crm_check_arithmetic(void);

#endif
