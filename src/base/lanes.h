// Eight floats at a time, in the same words on every SIMD path.
//
// This file has no guard. Include it once for each path, with one of CRM_LANES_AVX2, _SSE2, _NEON
// or _SCALAR defined, and follow it with the kernels. A kernel names its functions with CRM_PATH
// and marks them CRM_KERNEL, so all paths fit in one translation unit, without compiler flags.
//
// `lanes` holds eight floats, never NaN, and `lane_mask` eight truths.
#include "base/simd.h"

#include <string.h>

#undef CRM_PATH
#undef CRM_KERNEL
#undef lanes
#undef lane_mask
#undef lanes_load
#undef lanes_store
#undef lanes_all
#undef lanes_add
#undef lanes_sub
#undef lanes_mul
#undef lanes_min
#undef lanes_max
#undef lanes_most
#undef lanes_less
#undef lanes_equal
#undef lanes_both
#undef lanes_bits
#undef lanes_pick
#undef CRM_LANES_BINARY

#if !defined(CRM_LANES_DONE)
#define lanes CRM_PATH(crm_lanes)
#define lane_mask CRM_PATH(crm_lane_mask)
#define lanes_load CRM_PATH(crm_lanes_load)   // from any address
#define lanes_store CRM_PATH(crm_lanes_store) // to any address
#define lanes_all CRM_PATH(crm_lanes_all)     // one value in every lane
#define lanes_add CRM_PATH(crm_lanes_add)
#define lanes_sub CRM_PATH(crm_lanes_sub)
#define lanes_mul CRM_PATH(crm_lanes_mul)
#define lanes_min CRM_PATH(crm_lanes_min)
#define lanes_max CRM_PATH(crm_lanes_max)
#define lanes_most CRM_PATH(crm_lanes_most) // the greatest lane, in every lane
#define lanes_less CRM_PATH(crm_lanes_less)
#define lanes_equal CRM_PATH(crm_lanes_equal)
#define lanes_both CRM_PATH(crm_lanes_both)
#define lanes_bits CRM_PATH(crm_lanes_bits) // lane i as bit i
// Of eight 32-bit words, copies those in `bits` to the front of eight others, and counts them.
#define lanes_pick CRM_PATH(crm_lanes_pick)
#endif

#if defined(CRM_LANES_AVX2) && !defined(_MSC_VER)
#define CRM_KERNEL __attribute__((target("avx2")))
#elif !defined(CRM_LANES_DONE)
#define CRM_KERNEL
#endif

#if defined(CRM_LANES_AVX2)
#define CRM_PATH(name) name##_avx2
#elif defined(CRM_LANES_SSE2)
#define CRM_PATH(name) name##_sse2
#elif defined(CRM_LANES_NEON)
#define CRM_PATH(name) name##_neon
#elif defined(CRM_LANES_SCALAR)
#define CRM_PATH(name) name##_scalar
#endif

// A unit may come back to a path, whose functions it then has already.
#if defined(CRM_LANES_AVX2) && !defined(CRM_LANES_HAS_AVX2)
#define CRM_LANES_HAS_AVX2

typedef __m256 lanes;
typedef __m256 lane_mask;

#define CRM_LANES_BINARY(result, name, operand, expression)                                        \
    CRM_KERNEL CRM_INLINE result name(operand a, operand b) {                                      \
        return expression;                                                                         \
    }

CRM_LANES_BINARY(lanes, lanes_add, lanes, _mm256_add_ps(a, b))
CRM_LANES_BINARY(lanes, lanes_sub, lanes, _mm256_sub_ps(a, b))
CRM_LANES_BINARY(lanes, lanes_mul, lanes, _mm256_mul_ps(a, b))
CRM_LANES_BINARY(lanes, lanes_min, lanes, _mm256_min_ps(a, b))
CRM_LANES_BINARY(lanes, lanes_max, lanes, _mm256_max_ps(a, b))
CRM_LANES_BINARY(lane_mask, lanes_less, lanes, _mm256_cmp_ps(a, b, _CMP_LT_OQ))
CRM_LANES_BINARY(lane_mask, lanes_equal, lanes, _mm256_cmp_ps(a, b, _CMP_EQ_OQ))
CRM_LANES_BINARY(lane_mask, lanes_both, lane_mask, _mm256_and_ps(a, b))

CRM_KERNEL CRM_INLINE lanes lanes_load(const float *from) {
    return _mm256_loadu_ps(from);
}

CRM_KERNEL CRM_INLINE void lanes_store(float *to, lanes a) {
    _mm256_storeu_ps(to, a);
}

CRM_KERNEL CRM_INLINE lanes lanes_all(float value) {
    return _mm256_set1_ps(value);
}

CRM_KERNEL CRM_INLINE lanes lanes_most(lanes a) {
    a = _mm256_max_ps(a, _mm256_permute2f128_ps(a, a, 1));
    a = _mm256_max_ps(a, _mm256_shuffle_ps(a, a, 0x4E));
    return _mm256_max_ps(a, _mm256_shuffle_ps(a, a, 0xB1));
}

CRM_KERNEL CRM_INLINE unsigned lanes_bits(lane_mask mask) {
    return (unsigned)_mm256_movemask_ps(mask);
}

CRM_KERNEL CRM_INLINE size_t lanes_pick(void *to, const void *from, unsigned bits) {
    uint32_t picks = crm_lane_picks[bits];
    __m256i order = _mm256_srlv_epi32(_mm256_set1_epi32((int)picks),
                                      _mm256_setr_epi32(0, 3, 6, 9, 12, 15, 18, 21));
    _mm256_storeu_si256(to, _mm256_permutevar8x32_epi32(_mm256_loadu_si256(from), order));
    return picks >> 24;
}

#elif (defined(CRM_LANES_SSE2) || defined(CRM_LANES_NEON)) && !defined(CRM_LANES_HAS_HALVES)
#define CRM_LANES_HAS_HALVES
#define CRM_LANES_PICK_BY_WORDS
#define CRM_LANES_BINARY(result, name, operand, half)                                              \
    CRM_INLINE result name(operand a, operand b) {                                                 \
        return (result){half(a.low, b.low), half(a.high, b.high)};                                 \
    }

#if defined(CRM_LANES_SSE2)
typedef struct {
    __m128 low, high;
} lanes, lane_mask;

CRM_LANES_BINARY(lanes, lanes_add, lanes, _mm_add_ps)
CRM_LANES_BINARY(lanes, lanes_sub, lanes, _mm_sub_ps)
CRM_LANES_BINARY(lanes, lanes_mul, lanes, _mm_mul_ps)
CRM_LANES_BINARY(lanes, lanes_min, lanes, _mm_min_ps)
CRM_LANES_BINARY(lanes, lanes_max, lanes, _mm_max_ps)
CRM_LANES_BINARY(lane_mask, lanes_less, lanes, _mm_cmplt_ps)
CRM_LANES_BINARY(lane_mask, lanes_equal, lanes, _mm_cmpeq_ps)
CRM_LANES_BINARY(lane_mask, lanes_both, lane_mask, _mm_and_ps)

CRM_INLINE lanes lanes_load(const float *from) {
    return (lanes){_mm_loadu_ps(from), _mm_loadu_ps(from + 4)};
}

CRM_INLINE void lanes_store(float *to, lanes a) {
    _mm_storeu_ps(to, a.low);
    _mm_storeu_ps(to + 4, a.high);
}

CRM_INLINE lanes lanes_all(float value) {
    return (lanes){_mm_set1_ps(value), _mm_set1_ps(value)};
}

CRM_INLINE lanes lanes_most(lanes a) {
    __m128 most = _mm_max_ps(a.low, a.high);
    most = _mm_max_ps(most, _mm_shuffle_ps(most, most, 0x4E));
    most = _mm_max_ps(most, _mm_shuffle_ps(most, most, 0xB1));
    return (lanes){most, most};
}

CRM_INLINE unsigned lanes_bits(lane_mask mask) {
    return (unsigned)(_mm_movemask_ps(mask.low) | _mm_movemask_ps(mask.high) << 4);
}

#else
typedef struct {
    float32x4_t low, high;
} lanes;

typedef struct {
    uint32x4_t low, high;
} lane_mask;

CRM_LANES_BINARY(lanes, lanes_add, lanes, vaddq_f32)
CRM_LANES_BINARY(lanes, lanes_sub, lanes, vsubq_f32)
CRM_LANES_BINARY(lanes, lanes_mul, lanes, vmulq_f32)
CRM_LANES_BINARY(lanes, lanes_min, lanes, vminq_f32)
CRM_LANES_BINARY(lanes, lanes_max, lanes, vmaxq_f32)
CRM_LANES_BINARY(lane_mask, lanes_less, lanes, vcltq_f32)
CRM_LANES_BINARY(lane_mask, lanes_equal, lanes, vceqq_f32)
CRM_LANES_BINARY(lane_mask, lanes_both, lane_mask, vandq_u32)

CRM_INLINE lanes lanes_load(const float *from) {
    return (lanes){vld1q_f32(from), vld1q_f32(from + 4)};
}

CRM_INLINE void lanes_store(float *to, lanes a) {
    vst1q_f32(to, a.low);
    vst1q_f32(to + 4, a.high);
}

CRM_INLINE lanes lanes_all(float value) {
    return (lanes){vdupq_n_f32(value), vdupq_n_f32(value)};
}

CRM_INLINE lanes lanes_most(lanes a) {
    return lanes_all(vmaxvq_f32(vmaxq_f32(a.low, a.high)));
}

CRM_INLINE unsigned lanes_bits(lane_mask mask) {
    static const uint16_t weights[8] = {1, 2, 4, 8, 16, 32, 64, 128};
    uint16x8_t narrow = vcombine_u16(vmovn_u32(mask.low), vmovn_u32(mask.high));
    return vaddvq_u16(vandq_u16(narrow, vld1q_u16(weights)));
}
#endif

#elif defined(CRM_LANES_SCALAR) && !defined(CRM_LANES_HAS_SCALAR)
#define CRM_LANES_HAS_SCALAR
#define CRM_LANES_PICK_BY_WORDS

typedef struct {
    float at[8];
} lanes;

typedef unsigned lane_mask;

#define CRM_LANES_BINARY(name, expression)                                                         \
    CRM_INLINE lanes name(lanes left, lanes right) {                                               \
        for (int i = 0; i < 8; i++) {                                                              \
            float a = left.at[i];                                                                  \
            float b = right.at[i];                                                                 \
            left.at[i] = (expression);                                                             \
        }                                                                                          \
        return left;                                                                               \
    }

CRM_LANES_BINARY(lanes_add, (a + b))
CRM_LANES_BINARY(lanes_sub, (a - b))
CRM_LANES_BINARY(lanes_mul, (a * b))
CRM_LANES_BINARY(lanes_min, (a < b ? a : b))
CRM_LANES_BINARY(lanes_max, (a > b ? a : b))

#define CRM_LANES_COMPARISON(name, relation)                                                       \
    CRM_INLINE lane_mask name(lanes a, lanes b) {                                                  \
        lane_mask mask = 0;                                                                        \
        for (int i = 0; i < 8; i++) {                                                              \
            mask |= (unsigned)(a.at[i] relation b.at[i]) << i;                                     \
        }                                                                                          \
        return mask;                                                                               \
    }

CRM_LANES_COMPARISON(lanes_less, <)
CRM_LANES_COMPARISON(lanes_equal, ==)

CRM_INLINE lane_mask lanes_both(lane_mask a, lane_mask b) {
    return a & b;
}

CRM_INLINE lanes lanes_load(const float *from) {
    return (lanes){{from[0], from[1], from[2], from[3], from[4], from[5], from[6], from[7]}};
}

CRM_INLINE void lanes_store(float *to, lanes a) {
    for (int i = 0; i < 8; i++) {
        to[i] = a.at[i];
    }
}

CRM_INLINE lanes lanes_all(float value) {
    return (lanes){{value, value, value, value, value, value, value, value}};
}

CRM_INLINE lanes lanes_most(lanes a) {
    float most = a.at[0];
    for (int i = 1; i < 8; i++) {
        most = a.at[i] > most ? a.at[i] : most;
    }
    return lanes_all(most);
}

CRM_INLINE unsigned lanes_bits(lane_mask mask) {
    return mask;
}
#endif

#ifdef CRM_LANES_PICK_BY_WORDS
#undef CRM_LANES_PICK_BY_WORDS
CRM_INLINE size_t lanes_pick(void *to, const void *from, unsigned bits) {
    uint32_t picks = crm_lane_picks[bits];
    for (size_t i = 0; i < 8; i++) {
        memcpy((char *)to + 4 * i, (const char *)from + (size_t)4 * (picks >> 3 * i & 7), 4);
    }
    return picks >> 24;
}
#endif

#undef CRM_LANES_AVX2
#undef CRM_LANES_SSE2
#undef CRM_LANES_NEON
#undef CRM_LANES_SCALAR

// Defining it and including this file once more takes the short names back.
#undef CRM_LANES_DONE
