// Dealing boxes into rows.
#include "index/rows.h"

#include "index/sort.h"

#include <string.h>

enum {
    ROWS_SAMPLES = 24
};

// In typical boxes. It is no round number, so that boxes on a grid spread over the wrapped rows.
#define ROWS_HEIGHT 8.09F

void crm_rows_free(crm_rows *rows) {
    CRM_LIST_FREE(rows->allocator, rows->pairs);
    CRM_LIST_FREE(rows->allocator, rows->ids);
    CRM_LIST_FREE(rows->allocator, rows->starts);
    CRM_LIST_FREE(rows->allocator, rows->entries);
    CRM_LIST_FREE(rows->allocator, rows->keys);
    CRM_LIST_FREE(rows->allocator, rows->edges);
    CRM_LIST_FREE(rows->allocator, rows->marks);
}

static void merge_kinds(crm_rows_plan *plan) {
    const uint64_t *meets = plan->input->meets;
    uint64_t of_set[CRM_MAX_KINDS];
    for (int kind = 0; kind < CRM_MAX_KINDS; kind++) {
        if (meets[kind]) {
            uint32_t set = 0;
            of_set[plan->set_count] = meets[kind];
            while (of_set[set] != meets[kind]) {
                set++;
            }
            plan->set_count += set == plan->set_count;
            plan->set_of[kind] = (uint8_t)set;
        }
    }
    for (uint32_t set = 0; set < plan->set_count; set++) {
        for (uint64_t kinds = of_set[set]; kinds; kinds &= kinds - 1) {
            plan->set_meets[set] |= (uint64_t)1 << plan->set_of[crm_lowest_bit(kinds)];
        }
    }
}

// Lists the boxes that meet anything.
static bool list_players(crm_rows *rows, const crm_rows_input *input) {
    rows->ids.count = 0;
    if (!CRM_RESERVE(rows->allocator, rows->ids, input->count)) {
        return false;
    }
    const crm_rows_input from = *input;
    uint32_t *ids = rows->ids.items;
    size_t count = 0;
    for (size_t id = 0; id < from.count; id++) {
        ids[count] = (uint32_t)id;
        count += from.meets[from.kinds[id]] != 0;
    }
    rows->ids.count = count;
    return true;
}

static void size_rows(const crm_rows *rows, crm_rows_plan *plan) {
    size_t count = rows->ids.count;
    size_t samples = count < ROWS_SAMPLES ? count : ROWS_SAMPLES;
    float widths[ROWS_SAMPLES];
    float heights[ROWS_SAMPLES];
    for (size_t i = 0; i < samples; i++) {
        crm_rect rect = plan->input->rects[rows->ids.items[crm_sample_index(i, samples, count)]];
        widths[i] = rect.right - rect.left;
        heights[i] = rect.bottom - rect.top;
    }
    plan->width = crm_typical_size(widths, samples);
    plan->per_row = 1 / (ROWS_HEIGHT * crm_maxf(crm_typical_size(heights, samples), 0x1p-20F));
    // Enough rows for a square crowd, or for a tall and narrow one to have short rows.
    size_t wanted = (size_t)crm_max(sqrt((double)count) / 4, (double)count / 512);
    plan->row_mask = ((uint32_t)1 << crm_bit_count(wanted)) - 1;
}

// Counts each box in the bins (a row and a set) that it crosses, or with `entries` writes it there.
// Few boxes cross more than two rows, and whether one crosses two is not predictable, so every box
// writes to the next row as well; each bin has a spare entry for that.
CRM_INLINE void deal_boxes(const crm_rows *rows, const crm_rows_plan *plan, uint32_t *bins,
                           uint32_t *entries, bool writing, bool one_set) {
    const crm_rect *rects = plan->input->rects;
    const uint8_t *kinds = plan->input->kinds;
    const uint32_t *ids = rows->ids.items;
    const uint32_t mask = plan->row_mask;
    const size_t sets = one_set ? 1 : plan->set_count;
    const float per_row = plan->per_row;
    for (size_t i = 0, count = rows->ids.count; i < count; i++) {
        uint32_t id = ids[i];
        uint32_t *of_set = one_set ? bins : bins + plan->set_of[kinds[id]];
        uint64_t first = (uint64_t)crm_row_at(per_row, rects[id].top);
        uint64_t more = (uint64_t)crm_row_at(per_row, rects[id].bottom) - first;
        more = more < mask ? more : mask;
        uint32_t step = 0;
        do {
            uint32_t *bin = &of_set[((first + step) & mask) * sets];
            uint32_t *below = &of_set[((first + step + 1) & mask) * sets];
            uint32_t at = (*bin)++;
            uint32_t at_below = *below;
            *below = at_below + (step < more);
            if (writing) {
                entries[at] = id;
                entries[at_below] = id;
            }
            step += 2;
        } while (CRM_UNLIKELY(step <= more));
    }
}

// Leaves in `starts` where each bin begins, and after those where each ends.
static bool fill_bins(crm_rows *rows, crm_rows_plan *plan, size_t bins) {
    if (!CRM_RESERVE(rows->allocator, rows->starts, 2 * bins)) {
        return false;
    }
    uint32_t *starts = rows->starts.items;
    uint32_t *ends = starts + bins;
    size_t count = rows->ids.count;
    for (;; plan->per_row /= 4) { // until the tall boxes that the samples missed are affordable
        memset(ends, 0, bins * sizeof *ends);
        if (plan->set_count == 1) {
            deal_boxes(rows, plan, ends, NULL, false, true);
        } else {
            deal_boxes(rows, plan, ends, NULL, false, false);
        }
        uint64_t total = 0;
        for (size_t bin = 0; bin < bins; bin++) {
            starts[bin] = (uint32_t)total;
            total += ends[bin] + 1;
            ends[bin] = starts[bin];
        }
        if (total <= 2 * count + bins) {
            size_t room = (size_t)total > rows->entries.capacity ? (size_t)total + count / 16 : 0;
            if (!CRM_RESERVE(rows->allocator, rows->entries, room)) {
                return false;
            }
            break;
        }
    }
    if (plan->set_count == 1) {
        deal_boxes(rows, plan, ends, rows->entries.items, true, true);
    } else {
        deal_boxes(rows, plan, ends, rows->entries.items, true, false);
    }
    return true;
}

bool crm_rows_sweep(crm_rows *rows, const crm_rows_input *input) {
    rows->pairs.count = 0;
    rows->id_bits = crm_bit_count(input->count);
    crm_rows_plan plan = {.input = input};
    merge_kinds(&plan);
    if (plan.set_count == 0) {
        return true;
    }
    if (!list_players(rows, input)) {
        return false;
    }
    if (rows->ids.count < 2) {
        return true;
    }
    size_rows(rows, &plan);
    size_t bins = ((size_t)plan.row_mask + 1) * plan.set_count;
    if (!fill_bins(rows, &plan, bins)) {
        return false;
    }
    rows->height = 1 / (double)plan.per_row;
    for (uint32_t row = 0; row <= plan.row_mask; row++) {
        const uint32_t *starts = rows->starts.items + (size_t)row * plan.set_count;
        if (!crm_sweep_row(rows, &plan, row, starts, starts + bins)) {
            return false;
        }
    }
    return true;
}

bool crm_rows_sort(crm_rows *rows) {
    size_t count = rows->pairs.count;
    if (count > UINT32_MAX) {
        return carom_set_error(CAROM_ERROR_LIMIT, "%zu pairs are more than 2^32", count);
    }
    if (!CRM_RESERVE(rows->allocator, rows->keys, rows->pairs.capacity)) {
        return false;
    }
    const uint64_t *sorted =
        crm_sort_keys(rows->pairs.items, rows->keys.items, count, 0, 2 * rows->id_bits);
    if (sorted != rows->pairs.items) {
        memcpy(rows->pairs.items, sorted, count * sizeof *sorted);
    }
    return true;
}
