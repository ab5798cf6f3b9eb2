// The innermost loops of two masks: what a fixed number of rows have in common.
#ifndef CRM_SHAPE_MASK_TALLY_H
#define CRM_SHAPE_MASK_TALLY_H

#include "base/simd.h"
#include "shape/mask_sketch.h"

#if defined(CRM_HAS_AVX2) && defined(_MSC_VER)
#define CRM_FOR_AVX2
#elif defined(CRM_HAS_AVX2)
#define CRM_FOR_AVX2 __attribute__((target("avx2"), flatten))
#endif

typedef enum crm_tally {
    CRM_TALLY_ANY,   // not zero if any pixel is common
    CRM_TALLY_WORDS, // the count, where vectors have an instruction for each word's
    CRM_TALLY_PARTS, // the count, by adding ever wider fields, which any vector unit can
    CRM_TALLY_BYTES, // the count, by NEON's instruction or by AVX2's look-up in a table
} crm_tally;

// Rows of one strip of a, beside the two strips of b that it straddles. Where both masks are one
// strip wide, `right` is not needed.
typedef struct crm_strips {
    const uint64_t *a, *left, *right;
    uint32_t shift; // how far into `left` a's strip starts
    uint64_t spilt; // bits of `left`, once shifted, that came from another row
} crm_strips;

CRM_INLINE uint64_t crm_common_pixels(crm_strips strips, int row, bool narrow) {
    uint64_t b = strips.left[row] >> strips.shift & ~strips.spilt;
    return strips.a[row] & (narrow ? b : b | strips.right[row] << ((64 - strips.shift) % 64));
}

CRM_INLINE uint64_t crm_count_by_nibble(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555U;
    return (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
}

// The two low bits of the sum of three bits, for every column at once.
CRM_INLINE uint64_t crm_add_three_rows(uint64_t a, uint64_t b, uint64_t c, uint64_t *twos) {
    *twos = (a & b) | ((a ^ b) & c);
    return a ^ b ^ c;
}

// Rows are added as bits before any are counted, which is the dearer step.
CRM_INLINE uint64_t crm_count_by_parts(crm_strips strips, int rows, bool narrow) {
    const uint64_t nibbles = 0x0F0F0F0F0F0F0F0FU;
    uint64_t total = 0;
    for (int row = 0; row < rows / 8; row++) {
        uint64_t words[8];
        for (int i = 0; i < 8; i++) {
            words[i] = crm_common_pixels(strips, row + i * (rows / 8), narrow);
        }
        uint64_t twos[3];
        uint64_t fours;
        uint64_t ones = crm_add_three_rows(
            crm_add_three_rows(words[0], words[1], words[2], &twos[0]),
            crm_add_three_rows(words[3], words[4], words[5], &twos[1]), words[6], &twos[2]);
        uint64_t low = crm_count_by_nibble(ones) + crm_count_by_nibble(words[7]);
        uint64_t high = crm_count_by_nibble(crm_add_three_rows(twos[0], twos[1], twos[2], &fours));
        high += 2 * crm_count_by_nibble(fours);
        uint64_t bytes =
            (low & nibbles) + (low >> 4 & nibbles) + 2 * ((high & nibbles) + (high >> 4 & nibbles));
        total += (bytes + (bytes >> 8)) & 0x00FF00FF00FF00FFU;
    }
    return total * 0x0001000100010001U >> 48;
}

#if defined(CRM_HAS_SSE2)
CRM_INLINE uint64_t crm_total_of_two(__m128i sums) {
    return (uint64_t)_mm_cvtsi128_si64(_mm_add_epi64(sums, _mm_unpackhi_epi64(sums, sums)));
}
#endif

#if defined(CRM_HAS_AVX2)
CRM_FOR_AVX2 static inline uint64_t crm_total_of_four(__m256i sums) {
    return crm_total_of_two(
        _mm_add_epi64(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1)));
}

CRM_FOR_AVX2 static inline uint64_t crm_count_by_bytes(crm_strips strips, int rows, bool narrow) {
    const __m256i table = _mm256_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4, 0, 1, 1,
                                           2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
    const __m256i nibbles = _mm256_set1_epi8(15);
    __m256i down = _mm256_set1_epi64x(strips.shift);
    __m256i up = _mm256_set1_epi64x(64 - strips.shift);
    __m256i lows = _mm256_setzero_si256();
    __m256i highs = lows;
    CRM_UNROLL
    for (int row = 0; row < rows; row += 4) {
        __m256i b = _mm256_srlv_epi64(_mm256_loadu_si256((const void *)(strips.left + row)), down);
        b = _mm256_andnot_si256(_mm256_set1_epi64x((int64_t)strips.spilt), b);
        if (!narrow) {
            b = _mm256_or_si256(
                b, _mm256_sllv_epi64(_mm256_loadu_si256((const void *)(strips.right + row)), up));
        }
        b = _mm256_and_si256(b, _mm256_loadu_si256((const void *)(strips.a + row)));
        lows = _mm256_add_epi8(lows, _mm256_shuffle_epi8(table, _mm256_and_si256(b, nibbles)));
        highs = _mm256_add_epi8(
            highs, _mm256_shuffle_epi8(table, _mm256_and_si256(_mm256_srli_epi16(b, 4), nibbles)));
    }
    return crm_total_of_four(_mm256_sad_epu8(_mm256_add_epi8(lows, highs), _mm256_setzero_si256()));
}
#elif defined(CRM_HAS_NEON)
CRM_INLINE uint64_t crm_count_by_bytes(crm_strips strips, int rows, bool narrow) {
    int64x2_t down = vdupq_n_s64(-(int64_t)strips.shift);
    int64x2_t up = vdupq_n_s64(64 - (int64_t)strips.shift);
    uint8x16_t sums[2] = {vdupq_n_u8(0), vdupq_n_u8(0)}; // 64 rows could overflow one
    for (int row = 0; row < rows; row += 4) {
        for (int half = 0; half < 2; half++) {
            int at = row + 2 * half;
            uint64x2_t b =
                vbicq_u64(vshlq_u64(vld1q_u64(strips.left + at), down), vdupq_n_u64(strips.spilt));
            if (!narrow) {
                b = vorrq_u64(b, vshlq_u64(vld1q_u64(strips.right + at), up));
            }
            b = vandq_u64(b, vld1q_u64(strips.a + at));
            sums[half] = vaddq_u8(sums[half], vcntq_u8(vreinterpretq_u8_u64(b)));
        }
    }
    return vaddvq_u16(vaddq_u16(vpaddlq_u8(sums[0]), vpaddlq_u8(sums[1])));
}
#else
CRM_INLINE uint64_t crm_count_by_bytes(crm_strips strips, int rows, bool narrow) {
    return crm_count_by_parts(strips, rows, narrow);
}
#endif

// `rows` is 16, 32 or 64.
CRM_INLINE uint64_t crm_tally_rows(crm_strips strips, int rows, bool narrow, crm_tally tally) {
    if (tally == CRM_TALLY_PARTS) {
        return crm_count_by_parts(strips, rows, narrow);
    }
    if (tally == CRM_TALLY_BYTES) {
        return crm_count_by_bytes(strips, rows, narrow);
    }
    uint64_t total = 0;
    for (int row = 0; row < rows; row++) {
        uint64_t common = crm_common_pixels(strips, row, narrow);
        total = tally == CRM_TALLY_WORDS ? total + crm_count_bits(common) : total | common;
    }
    return total;
}

#endif
