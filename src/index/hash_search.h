// The state of the kernels' longer searches of a hash, which turn to its atlas.
#ifndef CRM_INDEX_HASH_SEARCH_H
#define CRM_INDEX_HASH_SEARCH_H

#include "index/hash_walk.h"
#include "index/ranking.h"

// How many cells a cast through a hash looks ahead at a time.
#define HASH_SPELL 1.5F

// How far a search of a hash goes before it turns to the atlas: in spells, and in doublings.
#define HASH_FIRST_SPELLS 4
#define HASH_FIRST_SQUARES 3

// A search for the nearest boxes of a hash, block by block.
typedef struct near_blocks {
    const crm_hash *hash;
    ranking by;
    float from; // lower ranks have been offered
    crm_search *search;
    size_t walked; // cells so far
    bool going;    // false once the visitor has ended the search
} near_blocks;

// A search for when a cast is next in a block of an atlas.
typedef struct next_block {
    const crm_atlas *atlas;
    const slab_axis *axes;
    float from;
    double time;
} next_block;

// A block that the cast is already in ends the search.
static inline bool note_next_block(void *context, uint32_t id) {
    next_block *next = context;
    crm_rect rect = next->atlas->store.rects[id];
    float enter = next->from;
    float leave = INFINITY;
    clip_spell(&next->axes[0], rect.left, rect.right, &enter, &leave);
    clip_spell(&next->axes[1], rect.top, rect.bottom, &enter, &leave);
    next->time = crm_min(next->time, enter);
    return enter > next->from;
}

#endif
