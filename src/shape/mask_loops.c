// The loops over the bits of two masks at a whole offset.
//
// They are compiled once for each width of vector. Each step takes a fixed number of rows,
// so it unrolls without a branch: at these sizes one mispredicted branch costs more than the rows.
#include "shape/mask_runs.h"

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
    return (crm_strips){NULL, under[0]->rows + within, under[shift != 0]->rows + within, shift, 0};
}

// The strips that start at a's pixel (column, row), where the column is a strip's first.
CRM_INLINE crm_strips strips_at(const crm_mask *a, const crm_mask *b, int32_t x, int32_t y,
                                int32_t column, int32_t row) {
    crm_strips strips = strips_under(b, column - x, row - y);
    strips.a = crm_mask_words(a, column, row);
    strips.shift = (uint32_t)-x % 64;
    return strips;
}

// Makes two pointers change places if `x` is negative, in a way that no compiler makes a branch of.
CRM_INLINE const void *first_if_negative(int32_t x, const void *first, const void *second) {
    uintptr_t swap = ((uintptr_t)first ^ (uintptr_t)second) & (0 - (uintptr_t)(x < 0));
    return (const void *)((uintptr_t)second ^ swap);
}

// The rows of two masks of one strip each, from the first that they share. The one further left is
// shifted.
CRM_INLINE crm_strips narrow_strips(const uint64_t *a, const uint64_t *b, int32_t x, int32_t y) {
    a += (uint32_t)pixel_or_zero(y);
    b += (uint32_t)(pixel_or_zero(y) - y);
    return (crm_strips){first_if_negative(x, a, b), first_if_negative(x, b, a), NULL,
                        (uint32_t)(x < 0 ? -x : x), 0};
}

// `lines` has no shift yet, and b stands `x` columns to the right of a.
CRM_INLINE uint64_t count_run_lines(crm_run_lines lines, int32_t x, size_t rows, bool avx2) {
    lines = (crm_run_lines){first_if_negative(x, lines.b, lines.a),
                            first_if_negative(x, lines.a, lines.b), lines.line, lines.runs,
                            (uint8_t)(x < 0 ? -x : x)};
    return avx2 ? crm_tally_wide_runs(lines, rows) : crm_tally_runs(lines, rows);
}

CRM_INLINE bool is_offset_within(int32_t x, int32_t y, int32_t side) {
    return x < side && x > -side && y < side && y > -side;
}

CRM_INLINE uint64_t tally_tiny_pair(const crm_mask *a, const crm_mask *b, int32_t x, int32_t y,
                                    crm_tally tally) {
    if (CRM_UNLIKELY(!is_offset_within(x, y, 32))) {
        return 0;
    }
    crm_strips strips =
        narrow_strips(crm_tiny_sketch_of(a)->words, crm_tiny_sketch_of(b)->words, x, y);
    strips.spilt = (uint32_t) ~(UINT32_MAX >> strips.shift);
    return crm_tally_rows(strips, 16, true, tally);
}

// Two masks of one block each, where one has no more than `rows`.
CRM_INLINE uint64_t tally_small_pair(const crm_mask *a, const crm_mask *b, int32_t x, int32_t y,
                                     int rows, crm_tally tally) {
    if (CRM_UNLIKELY(!is_offset_within(x, y, 64) || y >= a->size.y || -y >= b->size.y)) {
        return 0;
    }
    return crm_tally_rows(narrow_strips(a->chunks[1]->rows, b->chunks[1]->rows, x, y), rows, true,
                          tally);
}

CRM_INLINE bool both_have_runs(const crm_mask *a, const crm_mask *b) {
    return (a->most_runs | b->most_runs) != CRM_NO_RUNS;
}

// The same by their runs.
CRM_INLINE uint64_t count_small_runs(const crm_mask *a, const crm_mask *b, int32_t x, int32_t y,
                                     size_t rows, bool avx2) {
    if (CRM_UNLIKELY(!is_offset_within(x, y, 64))) {
        return 0;
    }
    crm_run_lines lines = {crm_small_sketch_of(a)->runs + (uint32_t)pixel_or_zero(y),
                           crm_small_sketch_of(b)->runs + (uint32_t)(pixel_or_zero(y) - y),
                           CRM_SMALL_RUN_LINE, CRM_FEW_RUNS, 0};
    return count_run_lines(lines, x, rows, avx2);
}

// A mask of one block, with no more than `rows`, against any other.
CRM_INLINE uint64_t tally_small(const crm_mask *a, const crm_mask *b, int32_t x, int32_t y,
                                int rows, crm_tally tally) {
    if (CRM_UNLIKELY(!mask_grids_meet(a, b, x, y))) {
        return 0;
    }
    // Most of a terrain is open air or solid ground.
    int32_t top = pixel_or_zero(-y);
    crm_mask_chunk *const *under = b->chunks + crm_mask_chunk_index(b, -x, top);
    const crm_mask_chunk *right = under[x % 64 != 0];
    uint32_t bands = ((2U << rows / CRM_MASK_BAND) - 1)
                     << (uint32_t)top % CRM_MASK_ROWS / CRM_MASK_BAND;
    uint32_t any = (under[0]->any_solid | right->any_solid) & bands;
    uint32_t gaps = (~(under[0]->all_solid & right->all_solid) & bands) | (uint32_t)(top + y);
    if ((any < gaps ? any : gaps) == 0) {
        return a->count & (0 - (uint64_t)(any != 0));
    }
    crm_strips strips = strips_under(b, -x, top);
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

// Two sprites with profiles, and no more than `runs` in a row.
CRM_INLINE uint64_t count_by_runs(const crm_mask *a, const crm_mask *b, int32_t x, int32_t y,
                                  size_t runs, bool avx2) {
    crm_mask_patch patch = common_patch(a, b, x, y);
    if (crm_patch_is_empty(patch)) {
        return 0;
    }
    crm_run_lines lines = {crm_profile_of(a)->runs + patch.y.first,
                           crm_profile_of(b)->runs + (patch.y.first - y), CRM_PROFILE_RUN_LINE,
                           runs, 0};
    return count_run_lines(lines, x + b->solid.x.first - a->solid.x.first,
                           (size_t)crm_range_length(patch.y), avx2);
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

// Two masks of one block go by their runs where they can, unless their bits are quicker.
#define MASK_SMALL_PAIR(name, target, type, by_runs, rows, avx2, by_bits)                          \
    MASK_LOOP(name##_by_bits, target, type, by_bits)                                               \
    static target type name(const crm_mask *a, const crm_mask *b, int32_t x, int32_t y) {          \
        return (by_runs) && both_have_runs(a, b)                                                   \
                   ? (type)(int64_t)count_small_runs(a, b, x, y, rows, avx2)                       \
                   : name##_by_bits(a, b, x, y);                                                   \
    }

// One question, for each pair of sizes.
#define MASK_QUESTION(name, target, type, tally, avx2)                                             \
    MASK_SMALL_PAIR(name##_tinies, target, type, (tally) >= CRM_TALLY_PARTS, 32, avx2,             \
                    tally_tiny_pair(a, b, x, y, tally))                                            \
    MASK_SMALL_PAIR(name##_mixed, target, type, true, 32, avx2,                                    \
                    tally_small_pair(a, b, x, y, 32, tally))                                       \
    MASK_SMALL_PAIR(name##_smalls, target, type, true, 64, avx2,                                   \
                    tally_small_pair(a, b, x, y, 64, tally))                                       \
    MASK_LOOP(name##_tiny_a, target, type, tally_small(a, b, x, y, 32, tally))                     \
    MASK_LOOP(name##_tiny_b, target, type, tally_small(b, a, -x, -y, 32, tally))                   \
    MASK_LOOP(name##_small_a, target, type, tally_small(a, b, x, y, 64, tally))                    \
    MASK_LOOP(name##_small_b, target, type, tally_small(b, a, -x, -y, 64, tally))                  \
    MASK_LOOP(name##_large, target, type, tally_large(a, b, x, y, tally))

// clang-format off
#define MASK_ROW(name, tiny, block, profiled, large)                                               \
    {{name##_meet_##tiny, name##_meet_##block, name##_meet_##profiled, name##_meet_##large},       \
     {name##_count_##tiny, name##_count_##block, name##_count_##profiled, name##_count_##large}}

#define MASK_LOOPS(name, target, counting, avx2)                                                   \
    MASK_QUESTION(name##_meet, target, bool, CRM_TALLY_ANY, avx2)                                  \
    MASK_QUESTION(name##_count, target, double, counting, avx2)                                    \
    static target bool name##_meet_profiles(const crm_mask *a, const crm_mask *b, int32_t x,       \
                                            int32_t y) {                                           \
        int found = compare_profiles(a, b, x, y);                                                  \
        return found == PROFILES_MAY_MEET ? name##_meet_large(a, b, x, y) : found != 0;            \
    }                                                                                              \
    static double target name##_count_profiles(const crm_mask *a, const crm_mask *b, int32_t x,    \
                                               int32_t y) {                                        \
        int32_t runs = a->most_runs > b->most_runs ? a->most_runs : b->most_runs;                  \
        return runs <= CRM_FEW_RUNS    ? (int32_t)count_by_runs(a, b, x, y, CRM_FEW_RUNS, avx2)    \
               : runs <= CRM_MOST_RUNS ? (int32_t)count_by_runs(a, b, x, y, CRM_MOST_RUNS, avx2)   \
                                       : name##_count_large(a, b, x, y);                           \
    }                                                                                              \
    static const crm_mask_loops name[CRM_MASK_CLASSES] = {                                         \
        MASK_ROW(name, tinies, mixed, tiny_a, tiny_a),                                             \
        MASK_ROW(name, mixed, smalls, small_a, small_a),                                           \
        MASK_ROW(name, tiny_b, small_b, profiles, large),                                          \
        MASK_ROW(name, tiny_b, small_b, large, large)};
// clang-format on

#if defined(CRM_HAS_NEON)
MASK_LOOPS(plain_loops, , CRM_TALLY_BYTES, false)
#else
MASK_LOOPS(plain_loops, , CRM_TALLY_PARTS, false)
#endif

#if defined(CRM_HAS_AVX2)
MASK_LOOPS(avx2_loops, CRM_FOR_AVX2, CRM_TALLY_BYTES, true)
#endif

#if defined(CRM_HAS_AVX2) && !defined(_WIN32)
#define MASK_HAS_AVX512
MASK_LOOPS(avx512_loops, __attribute__((target("avx512vl,avx512bw,avx512vpopcntdq"), flatten)),
           CRM_TALLY_WORDS, true)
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
