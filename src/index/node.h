// Eight boxes stored lane by lane: a node of a tree, or a bucket of a hash.
#ifndef CRM_INDEX_NODE_H
#define CRM_INDEX_NODE_H

#include "index/store.h"

typedef struct crm_node {
    float left[8], top[8], right[8], bottom[8]; // empty from lane `count` on
    uint32_t children[8];
    union {              // CRM_NO_ID for none
        uint32_t parent; // in a tree: node * 8 + lane
        uint32_t next;   // the node that continues a bucket, or the next spare one
    };
    uint32_t count;
} crm_node;

// A CRM_LIST of nodes, some of which wait to be used again.
typedef struct crm_nodes {
    crm_node *items;
    size_t count, capacity;
    bool borrowed;
    uint32_t first_spare, spare_count;
} crm_nodes;

CRM_INLINE crm_rect crm_node_rect(const crm_node *node, uint32_t lane) {
    return (crm_rect){node->left[lane], node->top[lane], node->right[lane], node->bottom[lane]};
}

CRM_INLINE void crm_node_set_rect(crm_node *node, uint32_t lane, crm_rect rect) {
    node->left[lane] = rect.left;
    node->top[lane] = rect.top;
    node->right[lane] = rect.right;
    node->bottom[lane] = rect.bottom;
}

CRM_INLINE bool crm_node_is_leaf(const crm_node *node) {
    return node->children[0] & CRM_CHILD_ID;
}

// Puts a child at a place, which is node * 8 + lane, and tells it so.
CRM_INLINE void crm_nodes_seat(crm_nodes *nodes, crm_store *store, uint32_t place, uint32_t child,
                               crm_rect rect) {
    crm_node *node = &nodes->items[place / 8];
    crm_node_set_rect(node, place % 8, rect);
    node->children[place % 8] = child;
    if (child & CRM_CHILD_ID) {
        store->links[child ^ CRM_CHILD_ID].place = place;
    } else {
        nodes->items[child].parent = place;
    }
}

CRM_INLINE void crm_nodes_attach(crm_nodes *nodes, crm_store *store, uint32_t node, uint32_t child,
                                 crm_rect rect) {
    crm_nodes_seat(nodes, store, node * 8 + nodes->items[node].count++, child, rect);
}

// Takes the child at a place away, and fills the gap with the last child of the node `donor`.
void crm_nodes_detach(crm_nodes *nodes, crm_store *store, uint32_t place, uint32_t donor);

void crm_node_empty(crm_node *node);
crm_rect crm_node_bounds(const crm_node *node);

// An empty node. There must be a spare one, or room in the list.
uint32_t crm_nodes_take(crm_nodes *nodes);
void crm_nodes_retire(crm_nodes *nodes, uint32_t index);

// Adds the ids in all the leaves to a chain.
void crm_nodes_list_ids(const crm_nodes *nodes, crm_store *store, crm_chain *chain);

#endif
