// The loops over the bits of two masks at a whole offset.
//
// They are compiled once for each width of vector. Each step takes a fixed number of rows,
// so it unrolls without a branch: at these sizes one mispredicted branch costs more than the rows.
#include "shape/mask_tally.h"

CRM_INLINE int32_t pixel_or_zero(int32_t pixel) {
    return pixel > 0 ? pixel : 0;
}

CRM_INLINE bool mask_grids_meet(const crm_mask *a, const crm_mask *b, int32_t x, int32_t y) {
    return x < a->size.x && -x < b->size.x && y < a->size.y && -y < b->size.y && b->size.y > 0;
}

// The strips of b that hold the 64 pixels from (x, y) rightward.
CRM_INLINE crm_strips strips_under(const crm_mask *b, int32_t x, int32_t y) {
    crm_mask_chunk *const *under = b->chunks + crm_mask_chunk_index(b, x, y);
    uint32_t within = (uint32_t)y % CRM_MASK_ROWS;
    uint32_t shift = (uint32_t)x % 64;
    // With no shift there is one strip, which serves as both.
    return (crm_strips){NULL, under[0]->rows + within, under[shift != 0]->rows + within, shift};
}

// The strips that start at a's pixel (column, row), where the column is a strip's first.
CRM_INLINE crm_strips strips_at(const crm_mask *a, const crm_mask *b, int32_t x, int32_t y,
                                int32_t column, int32_t row) {
    crm_strips strips = strips_under(b, column - x, row - y);
    strips.a = crm_mask_words(a, column, row);
    strips.shift = (uint32_t)-x % 64;
    return strips;
}

// Two masks of one block each, where one has no more than `rows`. The one further left is shifted.
CRM_INLINE uint64_t tally_small_pair(const crm_mask *a, const crm_mask *b, int32_t x, int32_t y,
                                     int rows, crm_tally tally) {
    if (CRM_UNLIKELY(x >= 64 || x <= -64 || y >= a->size.y || -y >= b->size.y)) {
        return 0;
    }
    const uint64_t *own = a->chunks[1]->rows + (uint32_t)pixel_or_zero(y);
    const uint64_t *other = b->chunks[1]->rows + (uint32_t)(pixel_or_zero(y) - y);
    // They change places when x is negative, in a way that no compiler makes a branch of.
    uintptr_t swap = ((uintptr_t)own ^ (uintptr_t)other) & (0 - (uintptr_t)(x < 0));
    crm_strips strips = {(const uint64_t *)((uintptr_t)other ^ swap),
                         (const uint64_t *)((uintptr_t)own ^ swap), NULL,
                         (uint32_t)(x < 0 ? -x : x)};
    return crm_tally_rows(strips, rows, true, tally);
}

// A mask of one block, with no more than `rows`, against any other.
CRM_INLINE uint64_t tally_small(const crm_mask *a, const crm_mask *b, int32_t x, int32_t y,
                                int rows, crm_tally tally) {
    if (CRM_UNLIKELY(!mask_grids_meet(a, b, x, y))) {
        return 0;
    }
    crm_strips strips = strips_under(b, -x, pixel_or_zero(-y));
    strips.a = a->chunks[1]->rows + (uint32_t)pixel_or_zero(y);
    return crm_tally_rows(strips, rows, false, tally);
}

// The pixels of a that lie within what is solid of both.
CRM_INLINE crm_mask_patch common_patch(const crm_mask *a, const crm_mask *b, int32_t x, int32_t y) {
    if (!a->count || !b->count) {
        return crm_no_patch();
    }
    crm_cell_range columns = {b->solid.x.first + x, b->solid.x.last + x};
    crm_cell_range rows = {b->solid.y.first + y, b->solid.y.last + y};
    return (crm_mask_patch){crm_common_cells(a->solid.x, columns),
                            crm_common_cells(a->solid.y, rows)};
}

// One loop over all the steps, so that only one exit is mispredicted.
CRM_INLINE uint64_t tally_large(const crm_mask *a, const crm_mask *b, int32_t x, int32_t y,
                                crm_tally tally) {
    crm_mask_patch patch = common_patch(a, b, x, y);
    if (crm_patch_is_empty(patch)) {
        return 0;
    }
    int32_t column = patch.x.first & ~63;
    int32_t row = patch.y.first;
    // Where counting is dear, a shorter step wastes fewer rows.
    const int step = tally == CRM_TALLY_PARTS || tally == CRM_TALLY_BYTES ? 32 : 64;
    uint64_t total = 0;
    do {
        total += crm_tally_rows(strips_at(a, b, x, y, column, row), step, false, tally);
        int32_t wraps = -(row + step > patch.y.last);
        column += 64 & wraps;
        row += step + ((patch.y.first - row - step) & wraps);
    } while ((column <= patch.x.last) & (tally != CRM_TALLY_ANY || !total));
    return total;
}

CRM_INLINE int16_t spans_meet(const crm_band_spans *a, const crm_band_spans *b, size_t a_band,
                              size_t b_band, int16_t x) {
    return (int16_t)((a->first[a_band] <= (int16_t)(b->last[b_band] + x)) &
                     ((int16_t)(b->first[b_band] + x) <= a->last[a_band]));
}

enum {
    PROFILES_MAY_MEET = 1,
    PROFILES_MEET = 2
};

// Each band of the lower mask lies on one or two of the upper's.
CRM_INLINE int compare_profiles(const crm_mask *a, const crm_mask *b, int32_t x, int32_t y) {
    if (CRM_UNLIKELY(!mask_grids_meet(a, b, x, y))) {
        return 0;
    }
    const crm_mask_profile *both[2] = {crm_profile_of(a), crm_profile_of(b)};
    const crm_mask_profile *upper = both[y < 0];
    const crm_mask_profile *lower = both[y >= 0];
    int32_t sign = (y >= 0) * 2 - 1;
    int16_t across = (int16_t)(x * sign);
    size_t first = (size_t)(y * sign) / CRM_PROFILE_ROWS;
    size_t second = (size_t)(y * sign + CRM_PROFILE_ROWS - 1) / CRM_PROFILE_ROWS;
    int16_t found = 0;
    for (size_t band = 0; band < CRM_PROFILE_BANDS; band++) {
        int16_t outer = spans_meet(&upper->outer, &lower->outer, first + band, band, across) |
                        spans_meet(&upper->outer, &lower->outer, second + band, band, across);
        int16_t inner = spans_meet(&upper->inner, &lower->inner, first + band, band, across) |
                        spans_meet(&upper->inner, &lower->inner, second + band, band, across);
        found |= (int16_t)(outer * PROFILES_MAY_MEET | inner * PROFILES_MEET);
    }
    return found;
}

#define MASK_LOOP(name, target, type, answer)                                                      \
    target CRM_NOINLINE static type name(const crm_mask *a, const crm_mask *b, int32_t x,          \
                                         int32_t y) {                                              \
        return (type)(int64_t)(answer);                                                            \
    }

// One question, for each pair of sizes.
#define MASK_QUESTION(name, target, type, tally)                                                   \
    MASK_LOOP(name##_lows, target, type, tally_small_pair(a, b, x, y, 32, tally))                  \
    MASK_LOOP(name##_smalls, target, type, tally_small_pair(a, b, x, y, 64, tally))                \
    MASK_LOOP(name##_low_a, target, type, tally_small(a, b, x, y, 32, tally))                      \
    MASK_LOOP(name##_low_b, target, type, tally_small(b, a, -x, -y, 32, tally))                    \
    MASK_LOOP(name##_small_a, target, type, tally_small(a, b, x, y, 64, tally))                    \
    MASK_LOOP(name##_small_b, target, type, tally_small(b, a, -x, -y, 64, tally))                  \
    MASK_LOOP(name##_large, target, type, tally_large(a, b, x, y, tally))

// clang-format off
#define MASK_LOOPS(name, target, counting)                                                         \
    MASK_QUESTION(name##_meet, target, bool, CRM_TALLY_ANY)                                            \
    MASK_QUESTION(name##_count, target, double, counting)                                          \
    static target bool name##_meet_profiles(const crm_mask *a, const crm_mask *b, int32_t x,       \
                                            int32_t y) {                                           \
        int found = compare_profiles(a, b, x, y);                                                  \
        return found == PROFILES_MAY_MEET ? name##_meet_large(a, b, x, y) : found != 0;            \
    }                                                                                              \
    static const crm_mask_loops name[CRM_MASK_CLASSES] = {                                         \
        {{name##_meet_lows, name##_meet_lows, name##_meet_low_a, name##_meet_low_a},               \
         {name##_count_lows, name##_count_lows, name##_count_low_a, name##_count_low_a}},          \
        {{name##_meet_lows, name##_meet_smalls, name##_meet_small_a, name##_meet_small_a},         \
         {name##_count_lows, name##_count_smalls, name##_count_small_a, name##_count_small_a}},    \
        {{name##_meet_low_b, name##_meet_small_b, name##_meet_profiles, name##_meet_large},        \
         {name##_count_low_b, name##_count_small_b, name##_count_large, name##_count_large}},      \
        {{name##_meet_low_b, name##_meet_small_b, name##_meet_large, name##_meet_large},           \
         {name##_count_low_b, name##_count_small_b, name##_count_large, name##_count_large}}};
// clang-format on

#if defined(CRM_HAS_NEON)
MASK_LOOPS(plain_loops, , CRM_TALLY_BYTES)
#else
MASK_LOOPS(plain_loops, , CRM_TALLY_PARTS)
#endif

#if defined(CRM_HAS_AVX2)
MASK_LOOPS(avx2_loops, CRM_FOR_AVX2, CRM_TALLY_BYTES)
#endif

#if defined(CRM_HAS_AVX2) && !defined(_WIN32)
#define MASK_HAS_AVX512
MASK_LOOPS(avx512_loops, __attribute__((target("avx512vl,avx512bw,avx512vpopcntdq"))),
           CRM_TALLY_WORDS)
#endif

const crm_mask_loops *crm_mask_loops_for(crm_mask_class size_class, int vector_bits) {
#if defined(CRM_HAS_AVX2)
    if (vector_bits >= 256 && crm_simd_path(CAROM_SIMD_BEST) == CAROM_SIMD_AVX2) {
#if defined(MASK_HAS_AVX512)
        if (vector_bits >= 512 && __builtin_cpu_supports("avx512vl") &&
            __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vpopcntdq")) {
            return avx512_loops + size_class;
        }
#endif
        return avx2_loops + size_class;
    }
#endif
    (void)vector_bits;
    return plain_loops + size_class;
}

bool crm_masks_witness(const crm_mask *a, const crm_mask *b, carom_cell at, carom_cell *pixel) {
    crm_mask_patch patch = common_patch(a, b, at.x, at.y);
    if (crm_patch_is_empty(patch)) {
        return false;
    }
    for (int32_t column = patch.x.first & ~63; column <= patch.x.last; column += 64) {
        for (int32_t top = patch.y.first; top <= patch.y.last; top += 64) {
            crm_strips strips = strips_at(a, b, at.x, at.y, column, top);
            for (int32_t row = 0; row < 64 && top + row <= patch.y.last; row++) {
                uint64_t common = crm_common_pixels(strips, row, false);
                if (common) {
                    *pixel = (carom_cell){column + crm_lowest_bit(common), top + row};
                    return true;
                }
            }
        }
    }
    return false;
}
