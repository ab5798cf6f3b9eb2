// The loops over the bits of two masks at a whole offset.
//
// They are plain C, compiled once for each width of vector. Each step takes a fixed number of rows,
// so it unrolls without a branch: at these sizes one mispredicted branch costs more than the rows.
#include "base/simd.h"
#include "shape/mask.h"

typedef enum mask_tally {
    TALLY_ANY,     // not zero if any pixel is common
    TALLY_BY_WORD, // the count, by the processor's instruction
    TALLY_BY_PART, // the count, by adding ever wider fields, which any vector unit can
} mask_tally;

// Rows of one strip of a, beside the two strips of b that it straddles. Where both masks are one
// strip wide, `right` is not needed.
typedef struct mask_strips {
    const uint64_t *a, *left, *right;
    uint32_t shift; // how far into `left` a's strip starts
} mask_strips;

CRM_INLINE uint64_t common_pixels(mask_strips strips, int row, bool narrow) {
    uint64_t b = strips.left[row] >> strips.shift;
    return strips.a[row] & (narrow ? b : b | strips.right[row] << 1 << (63 - strips.shift));
}

CRM_INLINE uint64_t count_by_nibble(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555U;
    return (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
}

CRM_INLINE uint64_t tally_rows(mask_strips strips, int rows, bool narrow, mask_tally tally) {
    uint64_t total = 0;
    if (tally == TALLY_BY_PART) {
        for (int row = 0; row < rows / 2; row++) {
            uint64_t sum = count_by_nibble(common_pixels(strips, row, narrow)) +
                           count_by_nibble(common_pixels(strips, row + rows / 2, narrow));
            sum = (sum & 0x0F0F0F0F0F0F0F0FU) + (sum >> 4 & 0x0F0F0F0F0F0F0F0FU);
            total += (sum + (sum >> 8)) & 0x00FF00FF00FF00FFU;
        }
        return total * 0x0001000100010001U >> 48;
    }
    for (int row = 0; row < rows; row++) {
        uint64_t common = common_pixels(strips, row, narrow);
        total = tally == TALLY_BY_WORD ? total + crm_count_bits(common) : total | common;
    }
    return total;
}

CRM_INLINE int32_t lesser_pixel(int32_t a, int32_t b) {
    return a < b ? a : b;
}

CRM_INLINE int32_t pixel_or_zero(int32_t pixel) {
    return pixel > 0 ? pixel : 0;
}

CRM_INLINE bool mask_grids_meet(const crm_mask *a, const crm_mask *b, int32_t x, int32_t y) {
    // One comparison for each axis: what is too far left wraps round.
    return (uint32_t)(x + b->size.x) < (uint32_t)(a->size.x + b->size.x) &&
           (uint32_t)(y + b->size.y - 1) < (uint32_t)(a->size.y + b->size.y - 1) && x != -b->size.x;
}

// The strips that start at a's pixel (column, row), where the column is a strip's first.
CRM_INLINE mask_strips strips_at(const crm_mask *a, const crm_mask *b, int32_t x, int32_t y,
                                 int32_t column, int32_t row) {
    crm_mask_chunk *const *under = b->chunks + crm_mask_chunk_index(b, column - x, row - y);
    uint32_t within = (uint32_t)(row - y) % CRM_MASK_ROWS;
    return (mask_strips){crm_mask_words(a, column, row), under[0]->rows + within,
                         under[1]->rows + within, (uint32_t)-x % 64};
}

// Two masks of one block each. The one further left is shifted.
CRM_INLINE uint64_t tally_small_pair(const crm_mask *a, const crm_mask *b, int32_t x, int32_t y,
                                     mask_tally tally) {
    const uint64_t *own = a->chunks[1]->rows + (uint32_t)pixel_or_zero(y);
    const uint64_t *other = b->chunks[1]->rows + (uint32_t)(pixel_or_zero(y) - y);
    uintptr_t swap = ((uintptr_t)own ^ (uintptr_t)other) & (uintptr_t)(intptr_t)(x >> 31);
    mask_strips strips = {(const uint64_t *)((uintptr_t)other ^ swap),
                          (const uint64_t *)((uintptr_t)own ^ swap), NULL,
                          (uint32_t)(x < 0 ? -x : x)};
    return (a->size.y <= 32) | (b->size.y <= 32) ? tally_rows(strips, 32, true, tally)
                                                 : tally_rows(strips, 64, true, tally);
}

// A mask of one block against any other.
CRM_INLINE uint64_t tally_small(const crm_mask *a, const crm_mask *b, int32_t x, int32_t y,
                                mask_tally tally) {
    mask_strips strips = strips_at(a, b, x, y, 0, pixel_or_zero(y));
    return a->size.y <= 32 ? tally_rows(strips, 32, false, tally)
                           : tally_rows(strips, 64, false, tally);
}

// One loop over all the steps, so that only one exit is mispredicted.
CRM_INLINE uint64_t tally_large(const crm_mask *a, const crm_mask *b, int32_t x, int32_t y,
                                mask_tally tally) {
    int32_t top = pixel_or_zero(y);
    int32_t bottom = lesser_pixel(a->size.y, y + b->size.y);
    int32_t right = lesser_pixel(a->size.x, x + b->size.x);
    int32_t column = pixel_or_zero(x) & ~63;
    int32_t row = top;
    uint64_t total = 0;
    do {
        total += tally_rows(strips_at(a, b, x, y, column, row), 64, false, tally);
        int32_t wraps = -(row + 64 >= bottom);
        column += 64 & wraps;
        row += 64 + ((top - row - 64) & wraps);
    } while ((column < right) & (tally != TALLY_ANY || !total));
    return total;
}

// Defines one question for one instruction set. Large masks get a function of their own, so that
// small ones do not pay to save its registers.
#define MASK_LOOP(name, target, type, tally)                                                       \
    target CRM_NOINLINE static type name##_large(const crm_mask *a, const crm_mask *b, int32_t x,  \
                                                 int32_t y) {                                      \
        return (type)(int64_t)tally_large(a, b, x, y, tally);                                      \
    }                                                                                              \
    target static type name(const crm_mask *a, const crm_mask *b, int32_t x, int32_t y) {          \
        if (!mask_grids_meet(a, b, x, y)) {                                                        \
            return 0;                                                                              \
        }                                                                                          \
        if (a->is_small) {                                                                         \
            return (type)(int64_t)(b->is_small ? tally_small_pair(a, b, x, y, tally)               \
                                               : tally_small(a, b, x, y, tally));                  \
        }                                                                                          \
        return b->is_small ? (type)(int64_t)tally_small(b, a, -x, -y, tally)                       \
                           : name##_large(a, b, x, y);                                             \
    }

#define MASK_LOOPS(name, target, counting)                                                         \
    MASK_LOOP(name##_meet, target, bool, TALLY_ANY)                                                \
    MASK_LOOP(name##_count, target, double, counting)                                              \
    static const crm_mask_loops name = {name##_meet, name##_count};

MASK_LOOPS(plain_mask_loops, , TALLY_BY_PART)

#if defined(CRM_HAS_AVX2) && !defined(_WIN32)
MASK_LOOPS(avx2_mask_loops, __attribute__((target("avx2"))), TALLY_BY_PART)
MASK_LOOPS(avx512_mask_loops, __attribute__((target("avx512vl,avx512vpopcntdq"))), TALLY_BY_WORD)
#endif

const crm_mask_loops *crm_mask_loops_up_to(int vector_bits) {
#if defined(CRM_HAS_AVX2) && !defined(_WIN32)
    if (vector_bits >= 256 && crm_simd_path(CAROM_SIMD_BEST) == CAROM_SIMD_AVX2) {
        // Processors that count bits in vectors are also those that keep their clock at this width.
        bool wide = __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vpopcntdq");
        return vector_bits >= 512 && wide ? &avx512_mask_loops : &avx2_mask_loops;
    }
#endif
    (void)vector_bits;
    return &plain_mask_loops;
}

bool crm_masks_witness(const crm_mask *a, const crm_mask *b, carom_cell at, carom_cell *pixel) {
    if (!mask_grids_meet(a, b, at.x, at.y)) {
        return false;
    }
    int32_t bottom = lesser_pixel(a->size.y, at.y + b->size.y);
    int32_t right = lesser_pixel(a->size.x, at.x + b->size.x);
    for (int32_t column = pixel_or_zero(at.x) & ~63; column < right; column += 64) {
        for (int32_t top = pixel_or_zero(at.y); top < bottom; top += 64) {
            mask_strips strips = strips_at(a, b, at.x, at.y, column, top);
            for (int32_t row = 0; row < lesser_pixel(bottom - top, 64); row++) {
                uint64_t common = common_pixels(strips, row, false);
                if (common) {
                    *pixel = (carom_cell){column + crm_lowest_bit(common), top + row};
                    return true;
                }
            }
        }
    }
    return false;
}
