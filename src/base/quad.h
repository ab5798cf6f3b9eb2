// Four floats at a time, such as the edges of a box. Each lane rounds exactly as a lone float does.
#ifndef CRM_BASE_QUAD_H
#define CRM_BASE_QUAD_H

#include "base/duo.h"

#if defined(__SSE2__) || defined(_M_X64)
typedef __m128 crm_quad;

#define quad_of _mm_setr_ps
#define quad_lows _mm_movelh_ps              // the first two of a, then of b
#define quad_highs(a, b) _mm_movehl_ps(b, a) // the last two of a, then of b
#define quad_mix_lows _mm_unpacklo_ps        // (a0, b0, a1, b1)
#define quad_mix_highs _mm_unpackhi_ps       // (a2, b2, a3, b3)
#define quad_add _mm_add_ps
#define quad_sub _mm_sub_ps
#define quad_mul _mm_mul_ps
#define quad_min _mm_min_ps
#define quad_max _mm_max_ps

CRM_INLINE crm_quad quad_from(crm_duo first, crm_duo last) {
    return _mm_movelh_ps(_mm_cvtpd_ps(first), _mm_cvtpd_ps(last));
}

CRM_INLINE crm_quad quad_abs(crm_quad a) {
    return _mm_and_ps(a, _mm_castsi128_ps(_mm_set1_epi32(INT32_MAX)));
}

// Drops the fractions.
CRM_INLINE void quad_store_whole(int32_t *four, crm_quad a) {
    _mm_storeu_si128((__m128i *)(void *)four, _mm_cvttps_epi32(a));
}

CRM_INLINE bool quad_all_less(crm_quad a, crm_quad b) {
    return _mm_movemask_ps(_mm_cmplt_ps(a, b)) == 15;
}
#else
typedef struct crm_quad {
    float at[4];
} crm_quad;

CRM_INLINE crm_quad quad_of(float a, float b, float c, float d) {
    return (crm_quad){{a, b, c, d}};
}

CRM_INLINE crm_quad quad_lows(crm_quad a, crm_quad b) {
    return quad_of(a.at[0], a.at[1], b.at[0], b.at[1]);
}

CRM_INLINE crm_quad quad_highs(crm_quad a, crm_quad b) {
    return quad_of(a.at[2], a.at[3], b.at[2], b.at[3]);
}

CRM_INLINE crm_quad quad_mix_lows(crm_quad a, crm_quad b) {
    return quad_of(a.at[0], b.at[0], a.at[1], b.at[1]);
}

CRM_INLINE crm_quad quad_mix_highs(crm_quad a, crm_quad b) {
    return quad_of(a.at[2], b.at[2], a.at[3], b.at[3]);
}

#define QUAD_LANEWISE(name, formula)                                                               \
    CRM_INLINE crm_quad name(crm_quad left, crm_quad right) {                                      \
        for (int i = 0; i < 4; i++) {                                                              \
            float a = left.at[i];                                                                  \
            float b = right.at[i];                                                                 \
            left.at[i] = (formula);                                                                \
        }                                                                                          \
        return left;                                                                               \
    }

QUAD_LANEWISE(quad_add, (a + b))
QUAD_LANEWISE(quad_sub, (a - b))
QUAD_LANEWISE(quad_mul, (a * b))
QUAD_LANEWISE(quad_min, (a < b ? a : b))
QUAD_LANEWISE(quad_max, (a > b ? a : b))

CRM_INLINE crm_quad quad_from(crm_duo first, crm_duo last) {
    return quad_of((float)duo_x(first), (float)duo_y(first), (float)duo_x(last),
                   (float)duo_y(last));
}

CRM_INLINE crm_quad quad_abs(crm_quad a) {
    return quad_of(fabsf(a.at[0]), fabsf(a.at[1]), fabsf(a.at[2]), fabsf(a.at[3]));
}

CRM_INLINE void quad_store_whole(int32_t *four, crm_quad a) {
    for (int i = 0; i < 4; i++) {
        four[i] = (int32_t)a.at[i];
    }
}

CRM_INLINE bool quad_all_less(crm_quad a, crm_quad b) {
    return (a.at[0] < b.at[0]) & (a.at[1] < b.at[1]) & (a.at[2] < b.at[2]) & (a.at[3] < b.at[3]);
}
#endif

CRM_INLINE crm_quad quad_all(float value) {
    return quad_of(value, value, value, value);
}

// From, and to, any four floats in memory.
CRM_INLINE crm_quad quad_load(const void *four) {
    crm_quad quad;
    memcpy(&quad, four, sizeof quad);
    return quad;
}

CRM_INLINE void quad_store(void *four, crm_quad quad) {
    memcpy(four, &quad, sizeof quad);
}

#endif
