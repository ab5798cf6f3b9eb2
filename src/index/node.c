#include "index/node.h"

void crm_node_empty(crm_node *node) {
    for (uint32_t lane = 0; lane < 8; lane++) {
        crm_node_set_rect(node, lane, crm_rect_empty());
        node->children[lane] = CRM_CHILD_ID;
    }
    node->count = 0;
}

crm_rect crm_node_bounds(const crm_node *node) {
    crm_rect bounds = crm_node_rect(node, 0);
    for (uint32_t lane = 1; lane < 8; lane++) {
        bounds = crm_rect_union(bounds, crm_node_rect(node, lane));
    }
    return bounds;
}

uint32_t crm_nodes_take(crm_nodes *nodes) {
    uint32_t index = nodes->first_spare;
    if (nodes->spare_count) {
        nodes->first_spare = nodes->items[index].next;
        nodes->spare_count--;
    } else {
        index = (uint32_t)nodes->count++;
    }
    crm_node_empty(&nodes->items[index]);
    nodes->items[index].next = CRM_NO_ID;
    return index;
}

void crm_nodes_retire(crm_nodes *nodes, uint32_t index) {
    crm_node_empty(&nodes->items[index]); // a tree's door may still lead to it
    nodes->items[index].next = nodes->first_spare;
    nodes->first_spare = index;
    nodes->spare_count++;
}

void crm_nodes_detach(crm_nodes *nodes, crm_store *store, uint32_t place, uint32_t donor) {
    crm_node *node = &nodes->items[donor];
    uint32_t last = --node->count;
    if (place != donor * 8 + last) {
        crm_nodes_seat(nodes, store, place, node->children[last], crm_node_rect(node, last));
    }
    crm_node_set_rect(node, last, crm_rect_empty());
}

void crm_nodes_list_ids(const crm_nodes *nodes, crm_store *store, crm_chain *chain) {
    for (size_t i = 0; i < nodes->count; i++) {
        const crm_node *node = &nodes->items[i];
        for (uint32_t lane = 0; lane < node->count && crm_node_is_leaf(node); lane++) {
            crm_chain_add(chain, store->links, node->children[lane] ^ CRM_CHILD_ID);
        }
    }
}
