// Dealing boxes into rows.
#include "index/rows.h"

#include "index/sort.h"

#include <string.h>

enum {
    ROWS_SAMPLES = 24,
    ROWS_HANDFUL = 32, // so few are quickest compared each with each
};

// In typical boxes. It is no round number, so that boxes on a grid spread over the wrapped rows.
#define ROWS_HEIGHT 8.09F

void crm_rows_free(crm_rows *rows) {
    CRM_LIST_FREE(rows->allocator, rows->pairs);
    CRM_LIST_FREE(rows->allocator, rows->ids);
    CRM_LIST_FREE(rows->allocator, rows->bins);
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

// Whether the last sweep listed just the boxes of this one. Its ids rise, so the last tells of all.
static bool is_everyone_listed(const crm_rows *rows, size_t count) {
    return count && rows->ids.count == count && rows->ids.items[count - 1] == count - 1;
}

static bool does_everyone_play(const crm_rows_input *input) {
    const uint8_t *kinds = input->kinds;
    return input->meets[kinds[0]] && !memcmp(kinds, kinds + 1, input->count - 1);
}

// Lists the boxes that meet anything.
static bool list_players(crm_rows *rows, const crm_rows_input *input) {
    if (is_everyone_listed(rows, input->count) && does_everyone_play(input)) {
        return true;
    }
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
    // Enough rows for a square crowd, or for a tall and narrow one to have short rows. At least
    // two.
    size_t wanted = (size_t)crm_max(sqrt((double)count) / 4, (double)count / 512);
    plan->row_mask = ((uint32_t)1 << crm_bit_count(wanted | 1)) - 1;
}

// Each set has two bins for each row: the boxes that end in it, then those that go on into the
// next. So a row's boxes are three bins side by side, and few boxes need more than one entry. Ahead
// of them all is a copy of the last bin, whose boxes wrap round into the first row.
CRM_INLINE uint32_t bins_per_set(const crm_rows_plan *plan) {
    return 2 * plan->row_mask + 3;
}

// In place of a bin, for a box that crosses three rows or more.
#define ROWS_TALL UINT32_MAX

// Counts a tall box in its bins, or with `entries` writes it there.
static void deal_tall_box(const crm_rows_plan *plan, uint32_t id, uint32_t *bins,
                          uint32_t *entries) {
    crm_rect rect = plan->input->rects[id];
    uint64_t first = crm_row_number(plan->per_row, rect.top);
    uint64_t more = crm_row_number(plan->per_row, rect.bottom) - first;
    more = more < plan->row_mask ? more : plan->row_mask;
    bins += plan->set_of[plan->input->kinds[id]] * bins_per_set(plan) + 1;
    for (uint64_t step = 0; step <= more; step += 2) {
        uint32_t at = bins[2 * ((first + step) & plan->row_mask) + (step < more)]++;
        if (entries) {
            entries[at] = id;
        }
    }
}

// Notes the bin of each box, and counts the boxes of each bin.
static void choose_bins(const crm_rows *rows, crm_rows_plan *plan, uint32_t *counts) {
    const crm_rect *rects = plan->input->rects;
    const uint8_t *kinds = plan->input->kinds;
    const uint32_t *ids = rows->ids.items;
    const uint32_t mask = plan->row_mask;
    const float per_row = plan->per_row;
    uint32_t *chosen = rows->bins.items;
    uint32_t first_bins[CRM_MAX_KINDS];
    for (int kind = 0; kind < CRM_MAX_KINDS; kind++) {
        first_bins[kind] = plan->set_of[kind] * bins_per_set(plan) + 1;
    }
    crm_quad low = quad_all(INFINITY);
    crm_quad high = quad_all(-INFINITY);
    for (size_t i = 0, count = rows->ids.count; i < count; i++) {
        uint32_t id = ids[i];
        crm_quad edges = quad_load(&rects[id]);
        low = quad_min(low, edges);
        high = quad_max(high, edges);
        uint32_t numbers[4];
        quad_store(numbers, crm_rows_at(per_row, edges));
        uint32_t first = numbers[1];
        uint32_t more = numbers[3] - first;
        if (CRM_UNLIKELY(more > 1)) {
            chosen[i] = ROWS_TALL;
            deal_tall_box(plan, id, counts, NULL);
        } else {
            uint32_t bin = first_bins[kinds[id]] + 2 * (first & mask) + more;
            chosen[i] = bin;
            counts[bin]++;
        }
    }
    plan->low = crm_rect_of(low).left;
    plan->high = crm_rect_of(high).left;
}

// Turns counts into starts, and returns the total.
static uint64_t lay_out_bins(const crm_rows_plan *plan, uint32_t *bins) {
    uint32_t per_set = bins_per_set(plan);
    uint64_t total = 0;
    for (uint32_t set = 0; set < plan->set_count; set++, bins += per_set) {
        bins[0] = bins[per_set - 1];
        for (uint32_t bin = 0; bin < per_set; bin++) {
            uint32_t count = bins[bin];
            bins[bin] = (uint32_t)total;
            total += count;
        }
    }
    return total;
}

// Fills `entries`, and leaves in `starts` where each bin begins, and last where they all end.
static bool fill_bins(crm_rows *rows, crm_rows_plan *plan) {
    uint32_t per_set = bins_per_set(plan);
    size_t bins = (size_t)per_set * plan->set_count;
    size_t count = rows->ids.count;
    size_t most_entries = 2 * count;
    if (!CRM_RESERVE(rows->allocator, rows->starts, bins + 1) ||
        !CRM_RESERVE(rows->allocator, rows->bins, count) ||
        !CRM_RESERVE(rows->allocator, rows->entries, most_entries)) {
        return false;
    }
    uint32_t *cursors = rows->starts.items + 1; // each ends up at the start of the next bin
    for (;; plan->per_row /= 4) { // until the tall boxes that the samples missed are affordable
        memset(rows->starts.items, 0, (bins + 1) * sizeof *cursors);
        choose_bins(rows, plan, cursors);
        if (lay_out_bins(plan, cursors) <= most_entries) {
            break;
        }
    }
    uint32_t *entries = rows->entries.items;
    for (size_t i = 0; i < count; i++) {
        uint32_t bin = rows->bins.items[i];
        if (CRM_UNLIKELY(bin == ROWS_TALL)) {
            deal_tall_box(plan, rows->ids.items[i], cursors, entries);
        } else {
            entries[cursors[bin]++] = rows->ids.items[i];
        }
    }
    for (uint32_t set = 0; set < plan->set_count; set++, cursors += per_set) {
        uint32_t wrapped = cursors[per_set - 1] - cursors[per_set - 2];
        memcpy(entries + cursors[0], entries + cursors[per_set - 2], wrapped * sizeof *entries);
        cursors[0] += wrapped;
    }
    return true;
}

static bool pair_handful(crm_rows *rows, const crm_rows_input *input) {
    const crm_rect *rects = input->rects;
    for (uint32_t a = 0; a + 1 < input->count; a++) {
        uint64_t meets = input->meets[input->kinds[a]];
        for (uint32_t b = a + 1; meets && b < input->count; b++) {
            if ((meets >> input->kinds[b] & 1) &&
                CRM_UNLIKELY(crm_edges_cross(quad_load(&rects[a]), quad_load(&rects[b]))) &&
                !CRM_PUSH(rows->allocator, rows->pairs, crm_rows_pair(rows->id_bits, a, b))) {
                return false;
            }
        }
    }
    rows->height = 0;
    rows->tests += input->count * input->count / 2;
    return true;
}

bool crm_rows_sweep(crm_rows *rows, const crm_rows_input *input) {
    rows->pairs.count = 0;
    rows->id_bits = crm_bit_count(input->count);
    if (input->count <= ROWS_HANDFUL) {
        return pair_handful(rows, input);
    }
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
    if (!fill_bins(rows, &plan)) {
        return false;
    }
    rows->height = 1 / (double)plan.per_row;
    for (uint32_t row = 0; row <= plan.row_mask; row++) {
        uint32_t starts[CRM_MAX_KINDS];
        uint32_t ends[CRM_MAX_KINDS];
        for (uint32_t set = 0; set < plan.set_count; set++) {
            starts[set] = rows->starts.items[set * bins_per_set(&plan) + 2 * row];
            ends[set] = rows->starts.items[set * bins_per_set(&plan) + 2 * row + 3];
        }
        if (!crm_sweep_row(rows, &plan, row, starts, ends)) {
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
