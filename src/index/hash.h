// A spatial hash for boxes that move often.
//
// Each box is in one cell, that of its top-left corner, and a search looks up and left by the size
// of the largest. The hash refuses a box larger than a cell, and one whose bucket is crowded, so no
// search can meet a long chain; the tree takes those.
#ifndef CRM_INDEX_HASH_H
#define CRM_INDEX_HASH_H

#include "index/store.h"

// A range of cells, ends included; index 0 is x and 1 is y.
typedef struct crm_hash_range {
    int64_t low[2], high[2];
} crm_hash_range;

// Empty when zeroed, and then it takes nothing until it has been tuned.
typedef struct crm_hash {
    CRM_LIST(crm_chain) buckets; // a power of two of them
    double cell, per_cell;       // the side of a cell, and its inverse
    float largest;               // no box in it has a longer side
    crm_hash_range used;         // holds every cell that has a box
    uint32_t count;
    size_t arrivals; // since it was last tuned
} crm_hash;

CRM_INLINE int64_t crm_hash_cell(const crm_hash *hash, double coordinate) {
    double scaled = coordinate * hash->per_cell;
    int64_t whole = (int64_t)scaled;
    return whole - (scaled < (double)whole);
}

// Tells apart the cells that share a bucket. It repeats every CRM_HASH_PERIOD cells.
#define CRM_HASH_PERIOD 65536
CRM_INLINE uint32_t crm_hash_key(int64_t x, int64_t y) {
    return ((uint32_t)x & 0xFFFF) | (uint32_t)y << 16;
}

// Cells side by side get buckets side by side.
CRM_INLINE crm_chain *crm_hash_bucket(const crm_hash *hash, uint32_t key) {
    uint64_t row = (key >> 16) * 0x9E3779B97F4A7C15U;
    row = (row ^ row >> 29) * 0xBF58476D1CE4E5B9U >> 32;
    return &hash->buckets.items[(row + (key & 0xFFFF)) & (hash->buckets.count - 1)];
}

// Whether an id's new box can stay in the cell that it is in.
CRM_INLINE bool crm_hash_keeps(const crm_hash *hash, const crm_store *store, uint32_t id) {
    crm_rect rect = store->rects[id];
    int64_t x = crm_hash_cell(hash, rect.left);
    int64_t y = crm_hash_cell(hash, rect.top);
    const crm_hash_range *used = &hash->used; // a jump of a whole period keeps the key
    return crm_hash_key(x, y) == store->links[id].place && crm_rect_size(rect) <= hash->largest &&
           x >= used->low[0] && x <= used->high[0] && y >= used->low[1] && y <= used->high[1];
}

// Call it before inserting the ids of a chain. Now and then it sizes the cells and the table anew,
// and then it adds to the chain all that it held. Failure changes nothing.
bool crm_hash_tune(crm_hash *hash, crm_store *store, crm_chain *arriving);

// Whether it took the id.
bool crm_hash_insert(crm_hash *hash, crm_store *store, uint32_t id);
void crm_hash_remove(crm_hash *hash, crm_store *store, uint32_t id);

// These take a hash that is not empty.
bool crm_hash_search(const crm_hash *hash, const crm_store *store, const crm_reach *reach,
                     crm_search *search);
// May offer an id twice.
bool crm_hash_near(const crm_hash *hash, const crm_store *store, carom_vec point,
                   const double *distance, crm_search *search);

void crm_hash_cells(const crm_hash *hash, const crm_store *store, carom_bounds view,
                    crm_index_cell_fn visitor, void *context);

#endif
