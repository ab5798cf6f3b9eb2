// Where a hash has boxes: a tree of square blocks of its cells, by which searches cross a void.
// A block stays after its boxes have left, until the atlas is next drawn.
#ifndef CRM_INDEX_ATLAS_H
#define CRM_INDEX_ATLAS_H

#include "index/tree.h"

// Empty when zeroed.
typedef struct crm_atlas {
    crm_tree tree;     // a block's id is its place in `keys`
    crm_store store;   // a block's rect holds every box of its cells
    uint64_t *keys;    // open addressing; 0 is free
    uint32_t places;   // a power of two, half of which may be used
    uint32_t capacity; // the places that there is memory for
    int shift;         // a block is 2 to this power cells wide
} crm_atlas;

// Makes room for the blocks of this many boxes. Success leaves it to be cleared; failure changes
// nothing.
bool crm_atlas_reserve(crm_atlas *atlas, const carom_allocator *allocator, size_t boxes);
void crm_atlas_free(crm_atlas *atlas, const carom_allocator *allocator);
void crm_atlas_clear(crm_atlas *atlas, int shift);

// The key of the block that has a cell. Cell numbers (crm_hash_number) are high, so no key is 0.
CRM_INLINE uint64_t crm_atlas_key(const crm_atlas *atlas, uint32_t column, uint32_t row) {
    return (uint64_t)(row >> atlas->shift) << 32 | column >> atlas->shift;
}

// The place that has this key, or else the free one for it.
CRM_INLINE uint32_t crm_atlas_place(const crm_atlas *atlas, uint64_t key) {
    uint32_t place = (uint32_t)((key * 0x9E3779B97F4A7C15U >> 32) * atlas->places >> 32);
    while (atlas->keys[place] != key && atlas->keys[place] != 0) {
        place = (place + 1) & (atlas->places - 1);
    }
    return place;
}

// Adds a block at a free place, unless the atlas is full. It never allocates.
bool crm_atlas_add(crm_atlas *atlas, uint32_t place, uint64_t key, crm_rect rect);

#endif
