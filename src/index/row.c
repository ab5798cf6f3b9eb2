// Sorting and sweeping one row.
#include "index/rows.h"

#include "index/sort.h"

enum {
    ROW_BATCH = 256, // crossings found before they are turned into pairs
    ROW_LONG = 768,  // only a crowd that outgrows the cache has longer rows
    ROW_LOOKAHEAD = 96,
    ROW_KEY_BITS = 24, // as many as a float holds
};

// Turns an x into a key, which never falls as x rises.
typedef struct row_scale {
    float origin, per_key, last;
    int bits;
} row_scale;

CRM_INLINE int32_t row_key(row_scale scale, float x) {
    return (int32_t)crm_minf((x - scale.origin) * scale.per_key, scale.last);
}

CRM_INLINE void store_row_keys(int32_t *keys, row_scale scale, crm_quad xs) {
    quad_store_whole(
        keys, quad_min(quad_mul(quad_sub(xs, quad_all(scale.origin)), quad_all(scale.per_key)),
                       quad_all(scale.last)));
}

// A key is about one box wide: boxes with the same key are all compared, so finer order is wasted.
static row_scale scale_between(const crm_rows_plan *plan, float low, float high) {
    float span = high - low + plan->width;
    // Two bits at least, since crm_counts_to_starts takes four counts at a time.
    int bits = crm_bit_count((uint64_t)crm_minf(span / plan->width, (1 << ROW_KEY_BITS) - 1) | 2);
    float last = (float)((1 << bits) - 1);
    return (row_scale){low, last / span, last, bits};
}

// A row of `count` boxes is measured only if the whole crowd's width would give it too many keys.
static row_scale scale_row(const crm_rows *rows, const crm_rows_plan *plan, const uint32_t *starts,
                           const uint32_t *ends, size_t count) {
    if (plan->high - plan->low < 2 * (float)count * plan->width) {
        return scale_between(plan, plan->low, plan->high);
    }
    const crm_rect *rects = plan->input->rects;
    const uint32_t *entries = rows->entries.items;
    float low[2] = {INFINITY, INFINITY};
    float high[2] = {-INFINITY, -INFINITY};
    for (uint32_t set = 0; set < plan->set_count; set++) {
        // From both ends at once, which halves the chain of dependent operations.
        for (uint32_t front = starts[set], back = ends[set]; front < back; front++) {
            float lefts[2] = {rects[entries[front]].left, rects[entries[--back]].left};
            for (int i = 0; i < 2; i++) {
                low[i] = crm_minf(low[i], lefts[i]);
                high[i] = crm_maxf(high[i], lefts[i]);
            }
        }
    }
    return scale_between(plan, crm_minf(low[0], low[1]), crm_maxf(high[0], high[1]));
}

// Where a key is a single digit, each id can go straight to its place.
CRM_INLINE void deal_by_key(const crm_row *row, const crm_rect *rects, const uint32_t *ids,
                            row_scale scale, bool look_ahead) {
    uint32_t starts[1 << CRM_WIDEST_DIGIT];
    int32_t *keys = row->reach; // not yet in use
    size_t digits = (size_t)1 << scale.bits;
    memset(starts, 0, digits * sizeof *starts);
    const size_t count = row->count;
    for (size_t i = 0; i < count; i++) {
        if (look_ahead && i + ROW_LOOKAHEAD < count) {
            CRM_PREFETCH(&rects[ids[i + ROW_LOOKAHEAD]]);
        }
        keys[i] = row_key(scale, rects[ids[i]].left);
        starts[keys[i]]++;
    }
    crm_counts_to_starts(starts, digits);
    for (size_t i = 0; i < count; i++) {
        row->ids[starts[keys[i]]++] = ids[i];
    }
}

// Fills in the rest of a row from its ids, four at a time, and so runs on into the padding.
CRM_INLINE void fill_row(const crm_row *row, const crm_rect *rects, row_scale scale) {
    const size_t count = row->count;
    for (size_t i = count; i < count + 3; i++) {
        row->ids[i] = row->ids[0];
    }
    for (size_t i = 0; i < count; i += 4) {
        const uint32_t *ids = row->ids + i;
        crm_quad boxes[4] = {quad_load(&rects[ids[0]]), quad_load(&rects[ids[1]]),
                             quad_load(&rects[ids[2]]), quad_load(&rects[ids[3]])};
        crm_quad lows[2] = {quad_mix_lows(boxes[0], boxes[1]), quad_mix_lows(boxes[2], boxes[3])};
        crm_quad highs[2] = {quad_mix_highs(boxes[0], boxes[1]),
                             quad_mix_highs(boxes[2], boxes[3])};
        crm_quad left = quad_lows(lows[0], lows[1]);
        crm_quad right = quad_lows(highs[0], highs[1]);
        quad_store(row->left + i, left);
        quad_store(row->top + i, quad_highs(lows[0], lows[1]));
        quad_store(row->right + i, right);
        quad_store(row->bottom + i, quad_highs(highs[0], highs[1]));
        store_row_keys(row->keys + i, scale, left);
        store_row_keys(row->reach + i, scale, right);
    }
}

// Lays out some boxes in order, in the row's arrays from `offset` on. Each array is `stride` long.
static crm_row sort_row(crm_rows *rows, const crm_rect *rects, const uint32_t *ids, uint32_t count,
                        row_scale scale, size_t offset, size_t stride) {
    float *edges = rows->edges.items + offset;
    int32_t *marks = rows->marks.items + offset;
    const crm_row row = {edges,
                         edges + stride,
                         edges + 2 * stride,
                         edges + 3 * stride,
                         marks,
                         marks + stride,
                         (uint32_t *)marks + 2 * stride,
                         count};
    bool one_digit = scale.bits <= crm_widest_digit(count);
    if (one_digit && count > ROW_LONG) {
        deal_by_key(&row, rects, ids, scale, true);
    } else if (one_digit) {
        deal_by_key(&row, rects, ids, scale, false);
    } else {
        uint64_t *keys = rows->keys.items;
        for (size_t i = 0; i < count; i++) {
            keys[i] = (uint64_t)row_key(scale, rects[ids[i]].left) << 32 | ids[i];
        }
        keys = crm_sort_keys(keys, keys + count, count, 32, scale.bits);
        for (size_t i = 0; i < count; i++) {
            row.ids[i] = (uint32_t)keys[i];
        }
    }
    fill_row(&row, rects, scale);
    for (size_t i = count; i < (size_t)count + CRM_ROW_PADDING; i++) {
        row.left[i] = row.top[i] = INFINITY;
        row.right[i] = row.bottom[i] = -INFINITY;
        row.keys[i] = INT32_MAX;
    }
    return row;
}

// Two boxes may share several rows. The one where their overlap begins reports them.
static bool sweep_sets(crm_rows *rows, const crm_rows_plan *plan, uint32_t row, const crm_row *a,
                       const crm_row *b, int32_t skip) {
    const float per_row = plan->per_row;
    const uint32_t mask = plan->row_mask;
    const int id_bits = rows->id_bits;
    crm_row_cursor cursor = {0};
    while (cursor.box < a->count) {
        crm_crossing found[ROW_BATCH + 1];
        size_t count = rows->kernels->sweep_row(a, b, skip, &cursor, found, ROW_BATCH);
        if (count == 0) {
            break;
        }
        if (!CRM_RESERVE(rows->allocator, rows->pairs, rows->pairs.count + (size_t)8 * ROW_BATCH)) {
            return false;
        }
        uint64_t *end = rows->pairs.items + rows->pairs.count;
        // Each round takes one bit from every crossing, so no branch depends on how many it has.
        while (count > 0) {
            size_t kept = 0;
            for (size_t i = 0; i < count; i++) {
                crm_crossing crossing = found[i];
                uint32_t other = crossing.first + (uint32_t)crm_lowest_bit(crossing.bits);
                float top = crm_maxf(a->top[crossing.box], b->top[other]);
                *end = crm_rows_pair(id_bits, a->ids[crossing.box], b->ids[other]);
                end += (crm_row_number(per_row, top) & mask) == row;
                crossing.bits &= crossing.bits - 1;
                found[kept] = crossing;
                kept += crossing.bits != 0;
            }
            count = kept;
        }
        rows->pairs.count = (size_t)(end - rows->pairs.items);
    }
    rows->tests += cursor.tests;
    return true;
}

// With room to spare, so that a crowd that shifts about does not allocate again and again.
static bool reserve_row(crm_rows *rows, size_t length) {
    if (2 * length > rows->keys.capacity || 3 * length > rows->marks.capacity ||
        4 * length > rows->edges.capacity) {
        length *= 2;
    }
    return CRM_RESERVE(rows->allocator, rows->keys, 2 * length) &&
           CRM_RESERVE(rows->allocator, rows->marks, 3 * length) &&
           CRM_RESERVE(rows->allocator, rows->edges, 4 * length);
}

bool crm_sweep_row(crm_rows *rows, const crm_rows_plan *plan, uint32_t row, const uint32_t *starts,
                   const uint32_t *ends) {
    uint64_t present = 0;
    for (uint32_t set = 0; set < plan->set_count; set++) {
        present |= (uint64_t)(ends[set] > starts[set]) << set;
    }
    uint64_t playing = 0;
    size_t stride = 0;
    for (uint64_t sets = present; sets; sets &= sets - 1) {
        int set = crm_lowest_bit(sets);
        if (plan->set_meets[set] & present) {
            playing |= (uint64_t)1 << set;
            stride += ends[set] - starts[set] + CRM_ROW_PADDING;
        }
    }
    if (!playing) {
        return true;
    }
    if (!reserve_row(rows, stride)) {
        return false;
    }
    row_scale scale = scale_row(rows, plan, starts, ends, stride);
    crm_row sorted[CRM_MAX_KINDS];
    uint64_t done = 0;
    for (size_t offset = 0; playing; playing &= playing - 1) {
        int set = crm_lowest_bit(playing);
        crm_row *own = &sorted[set];
        *own = sort_row(rows, plan->input->rects, rows->entries.items + starts[set],
                        ends[set] - starts[set], scale, offset, stride);
        offset += own->count + CRM_ROW_PADDING;
        done |= (uint64_t)1 << set;
        for (uint64_t others = plan->set_meets[set] & done; others; others &= others - 1) {
            const crm_row *other = &sorted[crm_lowest_bit(others)];
            // Of two boxes, the one with the lower key finds the other; on a tie, this set's does.
            if (!sweep_sets(rows, plan, row, own, other, 0) ||
                (other != own && !sweep_sets(rows, plan, row, other, own, 1))) {
                return false;
            }
        }
    }
    return true;
}
