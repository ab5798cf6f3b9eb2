// The doors of a tree: a coarse grid that lets a small search skip the upper levels.
#include "index/tree.h"

enum {
    DOORS_FEWEST_IDS = 2048, // a smaller tree has too few levels to skip
    DOORS_IDS_EACH = 64,
    DOORS_MOST_ACROSS = 16384, // so that floats find the cell to within a hundredth
};

// Replaces a door's lane by those children of its node that cross the region, if they fit.
static bool open_lane(const crm_tree *tree, crm_node *door, uint32_t lane, crm_rect region) {
    const crm_node *node = &tree->nodes.items[door->children[lane]];
    uint32_t lanes[8];
    uint32_t count = 0;
    if (crm_node_is_leaf(node)) {
        return false;
    }
    for (uint32_t i = 0; i < node->count; i++) {
        lanes[count] = i;
        count += crm_rects_cross(crm_node_rect(node, i), region);
    }
    if (door->count - 1 + count > 8) {
        return false;
    }
    uint32_t last = --door->count;
    crm_node_set_rect(door, lane, crm_node_rect(door, last));
    door->children[lane] = door->children[last];
    crm_node_set_rect(door, last, crm_rect_empty());
    for (uint32_t i = 0; i < count; i++) {
        crm_node_set_rect(door, door->count, crm_node_rect(node, lanes[i]));
        door->children[door->count++] = node->children[lanes[i]];
    }
    return true;
}

// Opens the largest nodes first, as far down as eight lanes allow.
static void fill_door(const crm_tree *tree, crm_node *door, crm_rect whole, crm_rect region) {
    crm_node_set_rect(door, 0, whole);
    door->children[0] = tree->root;
    door->count = 1;
    for (bool opened = true; opened && door->count > 0;) {
        uint32_t largest = 0;
        for (uint32_t lane = 1; lane < door->count; lane++) {
            bool larger = crm_rect_size(crm_node_rect(door, lane)) >
                          crm_rect_size(crm_node_rect(door, largest));
            largest = larger ? lane : largest;
        }
        opened = open_lane(tree, door, largest, region);
    }
}

bool crm_tree_add_doors(crm_tree *tree, crm_store *store) {
    if (tree->count < DOORS_FEWEST_IDS) {
        return true;
    }
    crm_rect whole = crm_node_bounds(&tree->nodes.items[tree->root]);
    carom_vec corner = crm_rect_bounds(whole).min;
    carom_vec size = crm_bounds_size(crm_rect_bounds(whole));
    double wanted = (double)tree->count / DOORS_IDS_EACH;
    double cell = crm_max(sqrt(size.x * size.y / wanted),
                          crm_max(size.x, size.y) / crm_min(wanted, DOORS_MOST_ACROSS));
    uint32_t columns = (uint32_t)(size.x / cell) + 1;
    uint32_t rows = (uint32_t)(size.y / cell) + 1;
    size_t first = tree->nodes.count;
    if (!CRM_RESERVE(&store->allocator, tree->nodes, first + (size_t)columns * rows)) {
        return false;
    }
    for (uint32_t row = 0; row < rows; row++) {
        for (uint32_t column = 0; column < columns; column++) {
            // A hundredth of a cell more on each side covers the rounding in crm_tree_entrance.
            carom_bounds region = {
                crm_add_scaled(corner, crm_vec(column - 0.01, row - 0.01), cell),
                crm_add_scaled(corner, crm_vec(column + 1.51, row + 1.51), cell)};
            fill_door(tree, &tree->nodes.items[crm_nodes_take(&tree->nodes)], whole,
                      crm_rect_around(region));
        }
    }
    tree->doors = (crm_tree_doors){
        whole.left, whole.top, (float)(1 / cell), (float)(cell / 2), (uint32_t)first,
        columns,    rows};
    return true;
}
