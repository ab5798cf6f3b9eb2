// Works out the sketch of a sprite from its pixels.
#include "shape/mask_sketch.h"

static void set_band_span(crm_band_spans *spans, int band, crm_cell_range columns) {
    // So far apart that no offset brings an empty span to meet another.
    bool empty = columns.first > columns.last;
    spans->first[band] = (int16_t)(empty ? 4 * CRM_PROFILE_SIDE : columns.first);
    spans->last[band] = (int16_t)(empty ? -4 * CRM_PROFILE_SIDE : columns.last);
}

static void trace_profile(const crm_mask *mask, crm_mask_profile *profile) {
    for (int band = 0; band < 2 * CRM_PROFILE_BANDS; band++) {
        int32_t top = band * CRM_PROFILE_ROWS;
        crm_cell_range outer = crm_no_patch().x;
        crm_cell_range longest = {0, -1};
        crm_cell_range run = {0, -1};
        for (int32_t x = 0; x < mask->size.x && top < mask->size.y; x += 64) {
            uint64_t any = 0;
            uint64_t all = UINT64_MAX;
            for (int row = 0; row < CRM_PROFILE_ROWS; row++) {
                any |= crm_mask_words(mask, x, top)[row];
                all &= crm_mask_words(mask, x, top)[row];
            }
            if (any) {
                crm_range_add_bits(&outer, x, any);
            }
            while (all) {
                crm_cell_range next = crm_run_at(all, crm_lowest_bit(all));
                all &= ~crm_range_bits(next);
                run.first = x + next.first == run.last + 1 ? run.first : x + next.first;
                run.last = x + next.last;
                longest = crm_range_length(run) > crm_range_length(longest) ? run : longest;
            }
        }
        set_band_span(&profile->outer, band, outer);
        set_band_span(&profile->inner, band, longest);
    }
}

static void pack_tiny_rows(const crm_mask *mask, crm_tiny_sketch *sketch) {
    const uint64_t *rows = crm_mask_words(mask, 0, 0);
    for (size_t i = 0; i < 48; i++) {
        sketch->words[i] = rows[i] | rows[i + 16] << 32;
    }
}

// Fills in lines of runs, measured from column `left`. Returns the most in a row, or gives up.
static int32_t trace_runs(const crm_mask *mask, int32_t left, uint8_t *runs, size_t line,
                          size_t room) {
    memset(runs, 0, 2 * room * line);
    size_t most = 0;
    for (int32_t y = 0; y < mask->size.y; y++) {
        size_t count = 0;
        uint64_t carry = 0;
        for (int32_t x = 0; x < mask->size.x || carry; x += 64) {
            uint64_t word = *crm_mask_words(mask, x, y);
            for (uint64_t ends = word ^ (word << 1 | carry); ends; ends &= ends - 1) {
                int32_t column = x + crm_lowest_bit(ends) - left;
                if (count == 2 * room || column > UINT8_MAX) {
                    return CRM_NO_RUNS;
                }
                runs[count++ * line + (size_t)y] = (uint8_t)column;
            }
            carry = word >> 63;
        }
        most = count > most ? count : most;
    }
    return (int32_t)most / 2;
}

void crm_mask_sketch(crm_mask *mask) {
    mask->most_runs = CRM_NO_RUNS;
    if (mask->size_class == CRM_MASK_TINY) {
        pack_tiny_rows(mask, (crm_tiny_sketch *)crm_tiny_sketch_of(mask));
    }
    if (mask->size_class <= CRM_MASK_SMALL) {
        crm_small_sketch *sketch = (crm_small_sketch *)crm_small_sketch_of(mask);
        mask->most_runs = trace_runs(mask, 0, sketch->runs, CRM_SMALL_RUN_LINE, CRM_FEW_RUNS);
    } else if (mask->size_class == CRM_MASK_PROFILED) {
        crm_mask_profile *profile = (crm_mask_profile *)crm_profile_of(mask);
        trace_profile(mask, profile);
        mask->most_runs = trace_runs(mask, mask->solid.x.first, profile->runs, CRM_PROFILE_RUN_LINE,
                                     CRM_MOST_RUNS);
    }
}
