// Editing a tree in place.
#include "index/tree.h"

void crm_tree_clear(crm_tree *tree) {
    tree->nodes.count = 0;
    tree->count = 0;
    tree->nodes.spare_count = 0;
    tree->leaf_size = 0;
    tree->doors.reach = 0;
}

// A step toward each new leaf's size settles near the median, whatever the outliers.
void crm_tree_note_leaf(crm_tree *tree, crm_rect bounds) {
    float size = crm_rect_size(bounds);
    float known = tree->leaf_size;
    tree->leaf_size = known > 0 ? crm_minf(crm_maxf(size, known / 1.125F), known * 1.125F) : size;
}

static void close_doors(crm_tree *tree) {
    if (tree->doors.reach > 0) {
        tree->nodes.count = tree->doors.first;
        tree->doors.reach = 0;
    }
}

// The margin keeps boxes of no area, such as points in a line, comparable.
CRM_INLINE float rect_cost(crm_rect rect, float margin) {
    return (rect.right - rect.left + margin) * (rect.bottom - rect.top + margin);
}

// The child that grows least by taking the box. Size only breaks ties: given any real weight, it
// makes small nodes spread over their neighbours as boxes come and go.
static uint32_t cheapest_lane(const crm_node *node, crm_rect rect) {
    float margin = crm_rect_size(rect);
    float costs[8];
    for (uint32_t lane = 0; lane < 8; lane++) {
        crm_rect child = crm_node_rect(node, lane);
        float cost = rect_cost(child, margin);
        costs[lane] = rect_cost(crm_rect_union(child, rect), margin) - cost + cost * 1e-4F;
    }
    uint32_t best = 0;
    float least = costs[0];
    for (uint32_t lane = 1; lane < node->count; lane++) {
        best = costs[lane] < least ? lane : best;
        least = crm_minf(costs[lane], least);
    }
    return best;
}

typedef struct node_split {
    int order[9];
    int cut; // how many go to the first half
    float cost;
} node_split;

// The best way to part nine boxes along an axis, with three or more on each side.
static node_split split_along(const crm_rect *rects, int axis, float margin) {
    node_split split = {.cut = 4, .cost = INFINITY};
    float keys[9];
    for (int i = 0; i < 9; i++) {
        keys[i] = axis ? rects[i].top + rects[i].bottom : rects[i].left + rects[i].right;
    }
    for (int i = 0; i < 9; i++) {
        int rank = 0;
        for (int j = 0; j < 9; j++) {
            rank += (keys[j] < keys[i]) | ((keys[j] == keys[i]) & (j < i));
        }
        split.order[rank] = i;
    }
    crm_rect tails[10];
    tails[9] = crm_rect_empty();
    for (int i = 8; i >= 3; i--) {
        tails[i] = crm_rect_union(tails[i + 1], rects[split.order[i]]);
    }
    crm_rect head = crm_rect_union(rects[split.order[0]], rects[split.order[1]]);
    for (int cut = 3; cut <= 6; cut++) {
        head = crm_rect_union(head, rects[split.order[cut - 1]]);
        float cost = rect_cost(head, margin) + rect_cost(tails[cut], margin);
        split.cut = cost < split.cost ? cut : split.cut;
        split.cost = crm_minf(cost, split.cost);
    }
    return split;
}

// Shares a full node's children, and one more, with a new node, and returns that.
static uint32_t split_node(crm_tree *tree, crm_store *store, uint32_t index, uint32_t child,
                           crm_rect rect) {
    crm_node *node = &tree->nodes.items[index];
    crm_rect rects[9] = {[8] = rect};
    uint32_t children[9] = {[8] = child};
    for (uint32_t lane = 0; lane < 8; lane++) {
        rects[lane] = crm_node_rect(node, lane);
        children[lane] = node->children[lane];
    }
    float margin = crm_rect_size(crm_node_bounds(node)) / 4; // favours square halves
    node_split splits[2] = {split_along(rects, 0, margin), split_along(rects, 1, margin)};
    const node_split *split = &splits[splits[1].cost < splits[0].cost];
    uint32_t sibling = crm_nodes_take(&tree->nodes);
    crm_node_empty(node);
    for (int i = 0; i < 9; i++) {
        int from = split->order[i];
        crm_nodes_attach(&tree->nodes, store, i < split->cut ? index : sibling, children[from],
                         rects[from]);
    }
    return sibling;
}

// Tightens or widens the boxes above a node, as far up as they change.
static void refit_above(crm_tree *tree, uint32_t index) {
    const crm_node *node = &tree->nodes.items[index];
    while (node->parent != CRM_NO_ID) {
        crm_node *parent = &tree->nodes.items[node->parent / 8];
        crm_rect before = crm_node_rect(parent, node->parent % 8);
        crm_rect after = crm_node_bounds(node);
        if (crm_rect_holds(before, after) && crm_rect_holds(after, before)) {
            return;
        }
        crm_node_set_rect(parent, node->parent % 8, after);
        node = parent;
    }
}

bool crm_tree_insert(crm_tree *tree, crm_store *store, uint32_t id) {
    close_doors(tree);
    crm_rect rect = store->rects[id];
    uint32_t index = tree->root;
    size_t levels = 1;
    for (; tree->count && !crm_node_is_leaf(&tree->nodes.items[index]); levels++) {
        const crm_node *node = &tree->nodes.items[index];
        index = node->children[cheapest_lane(node, rect)];
    }
    // At worst every level splits, and there is a new root.
    if (!CRM_RESERVE(&store->allocator, tree->nodes, tree->nodes.count + levels + 1)) {
        return false;
    }
    if (tree->count++ == 0) {
        index = tree->root = crm_nodes_take(&tree->nodes);
    }
    crm_node *nodes = tree->nodes.items;
    uint32_t child = id | CRM_CHILD_ID;
    while (nodes[index].count == 8) {
        child = split_node(tree, store, index, child, rect);
        rect = crm_node_bounds(&nodes[child]);
        if (crm_node_is_leaf(&nodes[child])) {
            crm_tree_note_leaf(tree, rect);
        }
        if (index == tree->root) {
            tree->root = crm_nodes_take(&tree->nodes);
            crm_nodes_attach(&tree->nodes, store, tree->root, index, rect);
        }
        uint32_t place = nodes[index].parent;
        crm_node_set_rect(&nodes[place / 8], place % 8, crm_node_bounds(&nodes[index]));
        index = place / 8;
    }
    crm_nodes_attach(&tree->nodes, store, index, child, rect);
    refit_above(tree, index);
    return true;
}

void crm_tree_remove(crm_tree *tree, crm_store *store, uint32_t id) {
    if (--tree->count == 0) {
        crm_tree_clear(tree);
        return;
    }
    crm_node *nodes = tree->nodes.items;
    uint32_t place = store->links[id].place;
    while (nodes[place / 8].count == 1) {
        uint32_t emptied = place / 8;
        place = nodes[emptied].parent;
        crm_nodes_retire(&tree->nodes, emptied);
    }
    crm_nodes_detach(&tree->nodes, store, place, place / 8);
    refit_above(tree, place / 8);
    while (nodes[tree->root].count == 1 && !crm_node_is_leaf(&nodes[tree->root])) {
        uint32_t only = nodes[tree->root].children[0];
        crm_nodes_retire(&tree->nodes, tree->root);
        close_doors(tree); // some may lead through the old root
        tree->root = only;
        nodes[only].parent = CRM_NO_ID;
    }
}

bool crm_tree_update(crm_tree *tree, const crm_store *store, uint32_t id) {
    uint32_t place = store->links[id].place;
    crm_node *leaf = &tree->nodes.items[place / 8];
    uint32_t above = leaf->parent;
    if (above != CRM_NO_ID &&
        !crm_rect_holds(crm_node_rect(&tree->nodes.items[above / 8], above % 8),
                        store->rects[id])) {
        return false;
    }
    crm_node_set_rect(leaf, place % 8, store->rects[id]);
    return true;
}

void crm_tree_drain(crm_tree *tree, crm_store *store, crm_chain *chain) {
    close_doors(tree);
    crm_nodes_list_ids(&tree->nodes, store, chain);
    crm_tree_clear(tree);
}

void crm_tree_cells(const crm_tree *tree, carom_bounds view, crm_index_cell_fn visitor,
                    void *context) {
    uint32_t stack[CRM_TREE_STACK] = {tree->root};
    int depths[CRM_TREE_STACK] = {0};
    for (size_t count = tree->count > 0; count > 0;) {
        const crm_node *node = &tree->nodes.items[stack[--count]];
        int depth = depths[count];
        carom_bounds bounds = crm_rect_bounds(crm_node_bounds(node));
        if (!crm_bounds_touch(bounds, view)) {
            continue;
        }
        visitor(context, bounds, depth);
        for (uint32_t lane = 0; lane < node->count && !crm_node_is_leaf(node); lane++) {
            stack[count] = node->children[lane];
            depths[count++] = depth + 1;
        }
    }
}
