// What the hash and the tree share: the boxes by id, chains of ids, and the state of a search.
#ifndef CRM_INDEX_STORE_H
#define CRM_INDEX_STORE_H

#include "base/memory.h"
#include "base/reach.h"
#include "index/rect.h"

#define CRM_NO_ID UINT32_MAX

// Ids stay below this, which leaves room for a flag, and for a tree's node and lane, in 32 bits.
#define CRM_MAX_IDS ((size_t)1 << 29)

// Marks a node's child that is an id, not a node. A leaf holds only ids, and any other node only
// nodes.
#define CRM_CHILD_ID 0x80000000U

// An id is either in a chain of those that wait for a place, or has one.
typedef struct crm_link {
    union {
        uint32_t previous;
        uint32_t place; // node * 8 + lane
    };
    union {
        uint32_t next;
        uint32_t bucket; // in a hash
    };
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

#define CRM_FINDS_BATCH 64

// A search of an area, and the ids that it has found, each marked with CRM_CHILD_ID. Taking them in
// batches lets their cache misses overlap. What is left at the end is for the caller to drain.
typedef struct crm_finds {
    crm_rect area, core; // boxes that also cross the core are deep in it
    // Called when there are CRM_FINDS_BATCH or more. It takes them all, or ends the search by
    // false.
    bool (*drain)(struct crm_finds *finds);
    void *context;
    size_t tests; // boxes compared so far
    size_t deep_count, other_count;
    uint32_t deep[CRM_FINDS_BATCH + 32], others[CRM_FINDS_BATCH + 32];
} crm_finds;

// Leaves the lists unwritten, which an initializer would not.
CRM_INLINE void crm_start_finds(crm_finds *finds, crm_quad area, crm_quad core,
                                bool (*drain)(crm_finds *finds), void *context) {
    quad_store(&finds->area, area);
    quad_store(&finds->core, core);
    finds->drain = drain;
    finds->context = context;
    finds->tests = finds->deep_count = finds->other_count = 0;
}

// Takes the lists' new lengths, and drains them if they are full. False if that ended the search.
CRM_INLINE bool crm_count_finds(crm_finds *finds, size_t deep, size_t others, size_t tests) {
    finds->deep_count = deep;
    finds->other_count = others;
    finds->tests += tests;
    if (CRM_UNLIKELY(deep + others >= CRM_FINDS_BATCH)) {
        if (!finds->drain(finds)) {
            return false;
        }
        finds->deep_count = finds->other_count = 0;
    }
    return true;
}

typedef void (*crm_index_cell_fn)(void *context, carom_bounds cell, int depth);

// A function that takes one returns false if the visitor ended it.
typedef struct crm_search {
    crm_id_fn visitor;
    void *context;
    size_t tests; // boxes compared so far
} crm_search;

// Drains finds that have no core, and whose context is a crm_search.
static inline bool crm_offer_finds(crm_finds *finds) {
    const crm_search *search = finds->context;
    for (size_t i = 0; i < finds->other_count; i++) {
        if (!search->visitor(search->context, finds->others[i] ^ CRM_CHILD_ID)) {
            return false;
        }
    }
    return true;
}

#endif
