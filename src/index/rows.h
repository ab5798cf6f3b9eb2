// The row sweep: all the crossing pairs among plain boxes, from scratch.
//
// Space is cut into rows a few boxes tall. Each row is sorted by left edge and swept eight boxes at
// a time. The rows wrap round, so empty space and far outliers cost nothing.
#ifndef CRM_INDEX_ROWS_H
#define CRM_INDEX_ROWS_H

#include "index/kernels.h"

#define CRM_MAX_KINDS 64

typedef struct crm_rows_input {
    const crm_rect *rects;
    size_t count; // at most CRM_MAX_IDS
    // Each box's kind, and for each kind a bit for every kind that it meets, which is mutual. Boxes
    // whose kinds do not meet are never compared, and those that meet nothing are never read.
    const uint8_t *kinds;
    const uint64_t *meets; // CRM_MAX_KINDS of them
} crm_rows_input;

// The pairs, and scratch memory that is kept so that the next sweep allocates nothing. Zero it, set
// the first two fields, and free it with crm_rows_free.
typedef struct crm_rows {
    const carom_allocator *allocator;
    const crm_kernels *kernels;
    CRM_LIST(uint64_t) pairs;
    int id_bits;   // a pair is its lower id, shifted up by this, and its higher one
    double height; // of the latest sweep's rows
    size_t tests;  // boxes compared, ever

    CRM_LIST(uint32_t) ids, bins, starts, entries;
    CRM_LIST(uint64_t) keys;
    CRM_LIST(float) edges;
    CRM_LIST(int32_t) marks;
} crm_rows;

void crm_rows_free(crm_rows *rows);

// Replaces the pairs by those that cross, each once, in no particular order.
bool crm_rows_sweep(crm_rows *rows, const crm_rows_input *input);

// Orders the pairs by lower id, then higher.
bool crm_rows_sort(crm_rows *rows);

CRM_INLINE uint64_t crm_rows_pair(int id_bits, uint32_t a, uint32_t b) {
    uint32_t lower = a < b ? a : b;
    return (uint64_t)lower << id_bits | (a ^ b ^ lower);
}

CRM_INLINE uint32_t crm_rows_lower(const crm_rows *rows, size_t index) {
    return (uint32_t)(rows->pairs.items[index] >> rows->id_bits);
}

CRM_INLINE uint32_t crm_rows_higher(const crm_rows *rows, size_t index) {
    return (uint32_t)(rows->pairs.items[index] & (((uint64_t)1 << rows->id_bits) - 1));
}

// How one sweep cuts up its boxes. Kinds that meet the same kinds are merged into a set.
typedef struct crm_rows_plan {
    const crm_rows_input *input;
    uint8_t set_of[CRM_MAX_KINDS];
    uint64_t set_meets[CRM_MAX_KINDS];
    uint32_t set_count;
    uint32_t row_mask; // the number of rows, a power of two, less one
    float per_row;     // 1 / height
    float width;       // of a typical box
    float low, high;   // the least and greatest left edge
} crm_rows_plan;

// The rows of four heights, before wrapping, as the bits of floats: the sum has no room for a
// fraction. A row never falls as y rises.
CRM_INLINE crm_quad crm_rows_at(float per_row, crm_quad ys) {
    return quad_max(quad_add(quad_mul(ys, quad_all(per_row)), quad_all(0x1.8p23F)), quad_all(1));
}

CRM_INLINE uint32_t crm_row_number(float per_row, float y) {
    uint32_t rows[4];
    quad_store(rows, crm_rows_at(per_row, quad_all(y)));
    return rows[0];
}

// Adds the pairs of one row. The ids of set s are entries[starts[s]] up to entries[ends[s]].
bool crm_sweep_row(crm_rows *rows, const crm_rows_plan *plan, uint32_t row, const uint32_t *starts,
                   const uint32_t *ends);

#endif
