// What rows of two sprites have in common, from the ends of their runs: a byte for each row, so a
// vector takes eight times as many rows as it would as bits.
#ifndef CRM_SHAPE_MASK_RUNS_H
#define CRM_SHAPE_MASK_RUNS_H

#include "shape/mask_tally.h"

// Rows of the lines of two sketches.
typedef struct crm_run_lines {
    const uint8_t *a, *b;
    size_t line;   // from one line to the next
    size_t runs;   // in a row
    uint8_t shift; // of b, to the right
} crm_run_lines;

// It rounds `rows` up, by less than CRM_RUN_STEP. The operations whose names end in s stop at 0 and
// 255.
#define CRM_RUN_TALLY(name, target, bytes, sums, op)                                               \
    static inline target uint64_t name(crm_run_lines lines, size_t rows) {                         \
        bytes shift = op##_all(lines.shift);                                                       \
        sums total = op##_no_sums();                                                               \
        size_t row = 0;                                                                            \
        do {                                                                                       \
            bytes common = op##_all(0);                                                            \
            for (size_t k = 0; k < lines.runs; k++) {                                              \
                const uint8_t *b = lines.b + 2 * k * lines.line + row;                             \
                bytes start = op##_adds(op##_load(b), shift);                                      \
                bytes end = op##_adds(op##_load(b + lines.line), shift);                           \
                for (size_t i = 0; i < lines.runs; i++) {                                          \
                    const uint8_t *a = lines.a + 2 * i * lines.line + row;                         \
                    common = op##_add(common, op##_subs(op##_min(op##_load(a + lines.line), end),  \
                                                        op##_max(op##_load(a), start)));           \
                }                                                                                  \
            }                                                                                      \
            total = op##_gather(total, common);                                                    \
            row += sizeof(bytes);                                                                  \
        } while (row < rows);                                                                      \
        return op##_total(total);                                                                  \
    }

#if defined(CRM_HAS_SSE2)
#define crm_bytes_all(value) _mm_set1_epi8((char)(value))
#define crm_bytes_load(from) _mm_loadu_si128((const void *)(from))
#define crm_bytes_add _mm_add_epi8
#define crm_bytes_adds _mm_adds_epu8
#define crm_bytes_subs _mm_subs_epu8
#define crm_bytes_min _mm_min_epu8
#define crm_bytes_max _mm_max_epu8
#define crm_bytes_no_sums _mm_setzero_si128
#define crm_bytes_gather(sums, a) _mm_add_epi64(sums, _mm_sad_epu8(a, _mm_setzero_si128()))
#define crm_bytes_total crm_total_of_two
CRM_RUN_TALLY(crm_tally_runs, , __m128i, __m128i, crm_bytes)
#elif defined(CRM_HAS_NEON)
#define crm_bytes_all vdupq_n_u8
#define crm_bytes_load vld1q_u8
#define crm_bytes_add vaddq_u8
#define crm_bytes_adds vqaddq_u8
#define crm_bytes_subs vqsubq_u8
#define crm_bytes_min vminq_u8
#define crm_bytes_max vmaxq_u8
#define crm_bytes_no_sums() vdupq_n_u16(0)
#define crm_bytes_gather vpadalq_u8
#define crm_bytes_total vaddlvq_u16
CRM_RUN_TALLY(crm_tally_runs, , uint8x16_t, uint16x8_t, crm_bytes)
#else
#define crm_bytes_all(value) (value)
#define crm_bytes_load(from) (*(from))
#define crm_bytes_add(a, b) ((uint8_t)((a) + (b)))
#define crm_bytes_adds(a, b) crm_bytes_add(crm_bytes_min(a, UINT8_MAX - (b)), b)
#define crm_bytes_subs(a, b) (crm_bytes_max(a, b) - (b))
#define crm_bytes_min(a, b) ((a) < (b) ? (a) : (b))
#define crm_bytes_max(a, b) ((a) > (b) ? (a) : (b))
#define crm_bytes_no_sums() 0
#define crm_bytes_gather(sums, a) ((sums) + (a))
#define crm_bytes_total(sums) (sums)
CRM_RUN_TALLY(crm_tally_runs, , uint8_t, uint32_t, crm_bytes)
#endif

#if defined(CRM_HAS_AVX2)
#define crm_wide_bytes_all(value) _mm256_set1_epi8((char)(value))
#define crm_wide_bytes_load(from) _mm256_loadu_si256((const void *)(from))
#define crm_wide_bytes_add _mm256_add_epi8
#define crm_wide_bytes_adds _mm256_adds_epu8
#define crm_wide_bytes_subs _mm256_subs_epu8
#define crm_wide_bytes_min _mm256_min_epu8
#define crm_wide_bytes_max _mm256_max_epu8
#define crm_wide_bytes_no_sums _mm256_setzero_si256
#define crm_wide_bytes_gather(sums, a)                                                             \
    _mm256_add_epi64(sums, _mm256_sad_epu8(a, _mm256_setzero_si256()))
#define crm_wide_bytes_total crm_total_of_four
CRM_RUN_TALLY(crm_tally_wide_runs, CRM_FOR_AVX2, __m256i, __m256i, crm_wide_bytes)
#else
CRM_INLINE uint64_t crm_tally_wide_runs(crm_run_lines lines, size_t rows) {
    return crm_tally_runs(lines, rows);
}
#endif

#endif
