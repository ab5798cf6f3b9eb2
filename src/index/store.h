// What the hash and the tree share: the boxes by id, chains of ids, and the state of a search.
#ifndef CRM_INDEX_STORE_H
#define CRM_INDEX_STORE_H

#include "base/memory.h"
#include "base/reach.h"
#include "index/rect.h"

#define CRM_NO_ID UINT32_MAX

// Ids stay below this, which leaves room for a flag, and for a tree's node and lane, in 32 bits.
#define CRM_MAX_IDS ((size_t)1 << 29)

// An id is in one chain at most: a bucket of a hash, or a list of those that wait for a place.
typedef struct crm_link {
    uint32_t previous, next;
    uint32_t place; // its cell in a hash, or its node and lane in a tree
} crm_link;

typedef struct crm_store {
    carom_allocator allocator;
    crm_rect *rects;
    crm_link *links;
} crm_store;

typedef struct crm_chain {
    uint32_t first, count;
} crm_chain;

CRM_INLINE crm_chain crm_chain_empty(void) {
    return (crm_chain){CRM_NO_ID, 0};
}

CRM_INLINE void crm_chain_add(crm_chain *chain, crm_link *links, uint32_t id) {
    uint32_t next = chain->first;
    links[next == CRM_NO_ID ? id : next].previous = id;
    links[id].previous = CRM_NO_ID;
    links[id].next = next;
    *chain = (crm_chain){id, chain->count + 1};
}

CRM_INLINE void crm_chain_remove(crm_chain *chain, crm_link *links, uint32_t id) {
    crm_link link = links[id];
    *(link.previous == CRM_NO_ID ? &chain->first : &links[link.previous].next) = link.next;
    links[link.next == CRM_NO_ID ? id : link.next].previous = link.previous;
    chain->count--;
}

// Returning false ends the search.
typedef bool (*crm_id_fn)(void *context, uint32_t id);

typedef void (*crm_index_cell_fn)(void *context, carom_bounds cell, int depth);

// A function that takes one returns false if the visitor ended it.
typedef struct crm_search {
    crm_id_fn visitor;
    void *context;
    size_t tests; // boxes compared so far
} crm_search;

#endif
