// A spatial hash whose buckets hold their boxes, so that a small search reads a node or two.
//
// Each box is in one cell, that of its top-left corner, and a search looks up and left by the size
// of the largest. The hash refuses an oversize box, and one whose bucket is crowded, so no search
// can meet a long chain; the tree takes those. Its searches are kernels: see kernels.h.
#ifndef CRM_INDEX_HASH_H
#define CRM_INDEX_HASH_H

#include "index/atlas.h"

// Adding this rounds a float to a whole number, which then stands in the low bits. So cells are
// numbered from it, up to CRM_HASH_MOST_CELLS each way, and a search's few more still fit.
#define CRM_HASH_MIDDLE 0x1.8p23F
#define CRM_HASH_MOST_CELLS 0x1p21F

// The cell at (x, y) has the bucket (y * stride + x) % buckets. Where the boxes fill a rectangle,
// that is a plain grid.
typedef struct crm_hash_layout {
    float cell, per_cell; // the side of a cell, and its inverse
    float oversize;       // a box may have no longer side
    uint32_t stride, buckets;
    uint64_t x_step, y_step; // 1 and `stride`, as fractions of `buckets`: they spare a division
    uint32_t planned;        // for how many boxes
    bool even;               // they were alike and evenly spread, so a tree would be slower
} crm_hash_layout;

// Empty when zeroed, and then it takes nothing until it has been laid out.
typedef struct crm_hash {
    crm_nodes nodes; // the buckets, then the nodes that continue full ones
    crm_hash_layout layout;
    crm_atlas atlas;
    crm_rect used;         // holds every box
    float widest, tallest; // more than any box is
    uint32_t count;
    size_t arrivals;            // since the layout was last checked
    CRM_LIST(uint32_t) tallies; // scratch for a survey
} crm_hash;

// A column or a row. It never falls as the coordinate rises.
CRM_INLINE float crm_hash_cell(const crm_hash_layout *layout, float coordinate) {
    return coordinate * layout->per_cell + CRM_HASH_MIDDLE;
}

// A column or a row as an integer: the bits of the float, which rise by one from cell to cell.
CRM_INLINE uint32_t crm_hash_number(float cell) {
    uint32_t bits;
    memcpy(&bits, &cell, sizeof bits);
    return bits;
}

CRM_INLINE uint32_t crm_hash_bucket(const crm_hash_layout *layout, float x, float y) {
    // The steps err by under 2^32 in all, and half a step more keeps that from mattering.
    uint64_t fraction = crm_hash_number(x) * layout->x_step + crm_hash_number(y) * layout->y_step +
                        layout->x_step / 2;
    return (uint32_t)((fraction >> 32) * layout->buckets >> 32);
}

// CRM_NO_ID for a box that is too large, or too far out.
CRM_INLINE uint32_t crm_hash_bucket_of(const crm_hash_layout *layout, crm_rect rect) {
    if (crm_rect_size(rect) > layout->oversize ||
        crm_maxf(fabsf(rect.left), fabsf(rect.top)) * layout->per_cell > CRM_HASH_MOST_CELLS) {
        return CRM_NO_ID;
    }
    return crm_hash_bucket(layout, crm_hash_cell(layout, rect.left),
                           crm_hash_cell(layout, rect.top));
}

// Of the rect of a block of the atlas, a part that reaches all of its own cells and seldom another.
CRM_INLINE crm_quad crm_hash_block_cells(const crm_hash_layout *layout, crm_rect block) {
    float inset = 0.75F * layout->cell;
    float far_inset = -(inset + layout->oversize);
    return quad_add(quad_load(&block), quad_of(inset, inset, far_inset, far_inset));
}

// The boxes to survey besides those of the hash: two chains, and the leaves of a tree if any.
typedef struct crm_hash_guests {
    crm_chain chains[2];
    const crm_nodes *leaves;
    size_t count;
} crm_hash_guests;

// Finds the layout that would suit its boxes and some guests. False if memory ran out.
bool crm_hash_survey(crm_hash *hash, const crm_store *store, const crm_hash_guests *guests,
                     crm_hash_layout *layout);

// Takes up a layout, and adds to the chain all that it held. Failure changes nothing.
bool crm_hash_lay_out(crm_hash *hash, crm_store *store, const crm_hash_layout *layout,
                      crm_chain *arriving);

// Call it before inserting the ids of a chain. Now and then it does the two calls above, or redraws
// the atlas.
bool crm_hash_tune(crm_hash *hash, crm_store *store, crm_chain *arriving);

void crm_hash_free(crm_hash *hash, const carom_allocator *allocator);

// Whether it took the id. It never allocates.
bool crm_hash_insert(crm_hash *hash, crm_store *store, uint32_t id);
void crm_hash_remove(crm_hash *hash, crm_store *store, uint32_t id);

// Takes in an id's new box if that belongs in the same cell, and says whether it did.
bool crm_hash_update(crm_hash *hash, const crm_store *store, uint32_t id);

void crm_hash_cells(const crm_hash *hash, carom_bounds view, crm_index_cell_fn visitor,
                    void *context);

#endif
