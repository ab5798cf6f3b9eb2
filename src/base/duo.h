// Two doubles at a time, with choices made by masks and not by branches. Each lane rounds exactly
// as a lone double does, so the results are the same bits with SSE2, NEON or neither.
//
// A mask is a duo whose lanes are all ones or all zeros.
#ifndef CRM_BASE_DUO_H
#define CRM_BASE_DUO_H

#include "base/vec.h"

#include <string.h>

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>

typedef __m128d crm_duo;

#define duo_of(x, y) _mm_set_pd(y, x)
#define duo_x _mm_cvtsd_f64
#define duo_lows _mm_unpacklo_pd  // (a.x, b.x)
#define duo_highs _mm_unpackhi_pd // (a.y, b.y)
#define duo_add _mm_add_pd
#define duo_sub _mm_sub_pd
#define duo_mul _mm_mul_pd
#define duo_div _mm_div_pd
#define duo_sqrt _mm_sqrt_pd
#define duo_min _mm_min_pd // as crm_min
#define duo_max _mm_max_pd
#define duo_less _mm_cmplt_pd
#define duo_at_most _mm_cmple_pd
#define duo_and _mm_and_pd
#define duo_or _mm_or_pd
#define duo_xor _mm_xor_pd
#define duo_unless _mm_andnot_pd // ~a & b
#define duo_bits(mask) ((unsigned)_mm_movemask_pd(mask))

CRM_INLINE crm_duo duo_swap(crm_duo a) {
    return _mm_castsi128_pd(_mm_shuffle_epi32(_mm_castpd_si128(a), 0x4E)); // which needs no copy
}

// Drops the fractions of lanes under 2^31 in size. False if there were any.
CRM_INLINE bool duo_to_whole(crm_duo a, int32_t *x, int32_t *y) {
    __m128i whole = _mm_cvttpd_epi32(a);
    *x = _mm_cvtsi128_si32(whole);
    *y = _mm_cvtsi128_si32(_mm_srli_epi64(whole, 32));
    return !duo_bits(_mm_cmpneq_pd(_mm_cvtepi32_pd(whole), a));
}

// Whether all four lanes are less than `bound`, a power of two, in size. False for NaN.
CRM_INLINE bool duo_both_within(crm_duo a, crm_duo b, double bound) {
    uint64_t bits;
    memcpy(&bits, &bound, sizeof bits);
    __m128i tops = _mm_castps_si128(_mm_shuffle_ps(_mm_castpd_ps(a), _mm_castpd_ps(b), 0xDD));
    // The sum carries into the sign bit, and so changes it, just when the size is too great.
    __m128i sums = _mm_add_epi32(tops, _mm_set1_epi32(INT32_MAX - (int32_t)(bits >> 32) + 1));
    return !_mm_movemask_ps(_mm_castsi128_ps(_mm_xor_si128(sums, tops)));
}
#else
// Compilers turn these into NEON or WebAssembly's vectors, where they have them.
typedef struct crm_duo {
    double x, y;
} crm_duo;

CRM_INLINE crm_duo duo_of(double x, double y) {
    return (crm_duo){x, y};
}

CRM_INLINE uint64_t duo_word(double lane) {
    uint64_t word;
    memcpy(&word, &lane, sizeof word);
    return word;
}

CRM_INLINE double duo_lane(uint64_t word) {
    double lane;
    memcpy(&lane, &word, sizeof lane);
    return lane;
}

#define DUO_LANEWISE(name, formula)                                                                \
    CRM_INLINE double name##_lane(double a, double b) {                                            \
        return formula;                                                                            \
    }                                                                                              \
    CRM_INLINE crm_duo name(crm_duo a, crm_duo b) {                                                \
        return duo_of(name##_lane(a.x, b.x), name##_lane(a.y, b.y));                               \
    }

DUO_LANEWISE(duo_add, a + b)
DUO_LANEWISE(duo_sub, a - b)
DUO_LANEWISE(duo_mul, (a) * (b))
DUO_LANEWISE(duo_div, a / b)
DUO_LANEWISE(duo_min, crm_min(a, b))
DUO_LANEWISE(duo_max, crm_max(a, b))
DUO_LANEWISE(duo_less, duo_lane(a < b ? UINT64_MAX : 0))
DUO_LANEWISE(duo_at_most, duo_lane(a <= b ? UINT64_MAX : 0))
DUO_LANEWISE(duo_and, duo_lane(duo_word(a) & duo_word(b)))
DUO_LANEWISE(duo_or, duo_lane(duo_word(a) | duo_word(b)))
DUO_LANEWISE(duo_xor, duo_lane(duo_word(a) ^ duo_word(b)))
DUO_LANEWISE(duo_unless, duo_lane(~duo_word(a) & duo_word(b)))

CRM_INLINE double duo_x(crm_duo a) {
    return a.x;
}

CRM_INLINE crm_duo duo_lows(crm_duo a, crm_duo b) {
    return duo_of(a.x, b.x);
}

CRM_INLINE crm_duo duo_highs(crm_duo a, crm_duo b) {
    return duo_of(a.y, b.y);
}

CRM_INLINE crm_duo duo_sqrt(crm_duo a) {
    return duo_of(sqrt(a.x), sqrt(a.y));
}

CRM_INLINE unsigned duo_bits(crm_duo mask) {
    return (unsigned)(duo_word(mask.x) >> 63 | duo_word(mask.y) >> 63 << 1);
}

CRM_INLINE crm_duo duo_swap(crm_duo a) {
    return duo_of(a.y, a.x);
}

CRM_INLINE bool duo_to_whole(crm_duo a, int32_t *x, int32_t *y) {
    *x = (int32_t)a.x;
    *y = (int32_t)a.y;
    return (*x == a.x) & (*y == a.y);
}

CRM_INLINE bool duo_both_within(crm_duo a, crm_duo b, double bound) {
    return (fabs(a.x) < bound) & (fabs(a.y) < bound) & (fabs(b.x) < bound) & (fabs(b.y) < bound);
}
#endif

CRM_INLINE crm_duo duo_all(double value) {
    return duo_of(value, value);
}

CRM_INLINE double duo_y(crm_duo a) {
    return duo_x(duo_highs(a, a));
}

// From, and to, a vector or any two doubles in memory.
CRM_INLINE crm_duo duo_load(const void *pair) {
    crm_duo duo;
    memcpy(&duo, pair, sizeof duo);
    return duo;
}

CRM_INLINE void duo_store(void *pair, crm_duo duo) {
#if defined(__SSE2__) || defined(_M_X64)
    _mm_storeu_pd(pair, duo); // memcpy would write a constant in halves
#else
    memcpy(pair, &duo, sizeof duo);
#endif
}

CRM_INLINE crm_duo duo_from(carom_vec a) {
    return duo_of(a.x, a.y);
}

CRM_INLINE carom_vec duo_vec(crm_duo a) {
    return crm_vec(duo_x(a), duo_y(a));
}

CRM_INLINE crm_duo duo_select(crm_duo mask, crm_duo yes, crm_duo no) {
    return duo_or(duo_and(mask, yes), duo_unless(mask, no));
}

// One lane in both: the second where the mask, which is the same in both, is set.
CRM_INLINE crm_duo duo_pick(crm_duo a, crm_duo second) {
    return duo_select(second, duo_highs(a, a), duo_lows(a, a));
}

// The sign bits alone: an exclusive or with them multiplies by the signs.
CRM_INLINE crm_duo duo_signs(crm_duo a) {
    return duo_and(duo_all(-0.0), a);
}

CRM_INLINE crm_duo duo_abs(crm_duo a) {
    return duo_unless(duo_all(-0.0), a);
}

CRM_INLINE crm_duo duo_neg(crm_duo a) {
    return duo_sub(duo_all(0), a);
}

CRM_INLINE crm_duo duo_perp(crm_duo a) {
    return duo_lows(duo_neg(duo_highs(a, a)), a);
}

// a * s + b * t
CRM_INLINE crm_duo duo_blend(crm_duo a, crm_duo s, crm_duo b, crm_duo t) {
    return duo_add(duo_mul(a, s), duo_mul(b, t));
}

// These three give one result from the two lanes.
CRM_INLINE crm_duo duo_total(crm_duo a) {
    return duo_add(a, duo_swap(a));
}

CRM_INLINE crm_duo duo_least(crm_duo a) {
    return duo_min(a, duo_swap(a));
}

CRM_INLINE crm_duo duo_most(crm_duo a) {
    return duo_max(a, duo_swap(a));
}

#endif
