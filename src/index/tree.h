// A bounding volume hierarchy with eight children to a node, stored lane by lane.
//
// It is built in bulk by median splits, and then edited in place as an R-tree is. Only a large
// batch of new boxes has it built again. Its searches are kernels: see kernels.h.
#ifndef CRM_INDEX_TREE_H
#define CRM_INDEX_TREE_H

#include "index/node.h"

// A walk keeps up to seven nodes for each level. A build is under 30 levels deep, and each further
// level takes three times as many insertions as the one before.
#define CRM_TREE_STACK 512

// After a build, each cell of a grid has a door: an extra node that lists the nodes, as deep as
// fit, that a small search from there can reach. They stay true until something is inserted.
typedef struct crm_tree_doors {
    float left, top, per_cell;
    float reach;    // a search must be smaller than this; 0 when there are no doors
    uint32_t first; // they are the last of the nodes
    uint32_t columns, rows;
} crm_tree_doors;

typedef struct crm_tree {
    crm_tree_doors doors;
    crm_nodes nodes;
    uint32_t count;  // of ids
    uint32_t root;   // if it has any
    float leaf_size; // about the median of the leaves' longer sides; 0 while there is one leaf
} crm_tree;

// What a build sorts.
typedef struct crm_tree_seed {
    float center[2], size;
    uint32_t id;
} crm_tree_seed;

// The node at which to start a search of an area.
CRM_INLINE uint32_t crm_tree_entrance(const crm_tree *tree, crm_rect area) {
    const crm_tree_doors *doors = &tree->doors;
    if (!(crm_rect_size(area) < doors->reach)) {
        return tree->root;
    }
    uint64_t column = (uint64_t)(int64_t)((area.left - doors->left) * doors->per_cell);
    uint64_t row = (uint64_t)(int64_t)((area.top - doors->top) * doors->per_cell);
    bool inside = column < doors->columns && row < doors->rows;
    return inside ? doors->first + (uint32_t)(row * doors->columns + column) : tree->root;
}

// Keeps its memory.
void crm_tree_clear(crm_tree *tree);

// Fills an empty tree with the seeds' ids; the rest of each seed is scratch. Failure leaves it
// empty.
bool crm_tree_build(crm_tree *tree, crm_store *store, crm_tree_seed *seeds, size_t count);

// Failure changes nothing.
bool crm_tree_insert(crm_tree *tree, crm_store *store, uint32_t id);
void crm_tree_remove(crm_tree *tree, crm_store *store, uint32_t id);

// Takes in an id's new box if its leaf has room for that, and says whether it did.
bool crm_tree_update(crm_tree *tree, const crm_store *store, uint32_t id);

// Adds all its ids to a chain, and clears it.
void crm_tree_drain(crm_tree *tree, crm_store *store, crm_chain *chain);

void crm_tree_cells(const crm_tree *tree, carom_bounds view, crm_index_cell_fn visitor,
                    void *context);

// For the build.
bool crm_tree_add_doors(crm_tree *tree, crm_store *store);
void crm_tree_note_leaf(crm_tree *tree, crm_rect bounds);

#endif
