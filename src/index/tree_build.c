// Building a tree from the top down, with full leaves.
#include "index/tree.h"

typedef struct seed_run {
    crm_tree_seed *seeds;
    size_t count;
    crm_rect region; // holds their centres, perhaps loosely
} seed_run;

// Moves those below the pivot to the front, without a branch to mispredict, and counts them.
static size_t partition_seeds(crm_tree_seed *seeds, size_t count, int axis, float pivot) {
    size_t below = 0;
    for (size_t i = 0; i < count; i++) {
        bool is_below = seeds[i].center[axis] < pivot;
        crm_tree_seed seed = seeds[i];
        seeds[i] = seeds[below];
        seeds[below] = seed;
        below += is_below;
    }
    return below;
}

// Puts the `rank` lowest first, and returns a value between them and the rest.
static float select_seeds(crm_tree_seed *seeds, size_t count, size_t rank, int axis) {
    for (uint64_t dice = count;;) {
        float picks[3];
        for (int i = 0; i < 3; i++) {
            dice = dice * 6364136223846793005U + 1442695040888963407U;
            picks[i] = seeds[(dice >> 32) * count >> 32].center[axis];
        }
        float low = crm_minf(picks[0], picks[1]);
        float pivot = crm_maxf(low, crm_minf(crm_maxf(picks[0], picks[1]), picks[2]));
        size_t below = partition_seeds(seeds, count, axis, pivot);
        if (below == 0) { // the pivot is the least: set its equals aside
            below = partition_seeds(seeds, count, axis, nextafterf(pivot, INFINITY));
            below = below < rank ? below : rank;
        }
        if (below == rank) {
            return pivot;
        }
        if (below > rank) {
            count = below;
        } else {
            seeds += below;
            count -= below;
            rank -= below;
        }
    }
}

// Cuts a run across its longer side, after a whole number of units, and returns the second part.
static seed_run halve_run(seed_run *run, size_t unit) {
    crm_rect region = run->region;
    int axis = region.bottom - region.top > region.right - region.left;
    size_t rank = (run->count + unit - 1) / unit / 2 * unit;
    float cut = select_seeds(run->seeds, run->count, rank, axis);
    seed_run rest = {run->seeds + rank, run->count - rank, region};
    run->count = rank;
    *(axis ? &run->region.bottom : &run->region.right) = cut;
    *(axis ? &rest.region.top : &rest.region.left) = cut;
    return rest;
}

// Measures a run, and takes off its end the giants, which would swell every node above them.
static seed_run take_giants(seed_run *run) {
    crm_rect region = crm_rect_empty();
    double total = 0;
    float largest = 0;
    for (size_t i = 0; i < run->count; i++) {
        const float *at = run->seeds[i].center;
        region = crm_rect_union(region, (crm_rect){at[0], at[1], at[0], at[1]});
        total += run->seeds[i].size;
        largest = crm_maxf(largest, run->seeds[i].size);
    }
    double limit = crm_max(4 * total / (double)run->count, crm_rect_size(region) / 4);
    size_t usual = run->count;
    for (size_t i = usual; largest > limit && i-- > 0;) {
        if (run->seeds[i].size > limit) {
            crm_tree_seed giant = run->seeds[i];
            run->seeds[i] = run->seeds[--usual];
            run->seeds[usual] = giant;
        }
    }
    seed_run giants = {run->seeds + usual, run->count - usual, region};
    *run = (seed_run){run->seeds, usual, region};
    return giants;
}

// Shares a run of more than eight among up to eight children, and returns how many.
static size_t share_run(seed_run whole, seed_run *parts) {
    parts[0] = whole;
    parts[1] = take_giants(&parts[0]);
    size_t count = parts[1].count ? 2 : 1;
    size_t unit = 8;
    while (unit * 8 < parts[0].count) {
        unit *= 8;
    }
    for (; count < 8; count++) {
        seed_run *longest = parts;
        for (size_t i = 1; i < count; i++) {
            longest = parts[i].count > longest->count ? &parts[i] : longest;
        }
        if (longest->count <= unit) {
            break;
        }
        parts[count] = halve_run(longest, unit);
    }
    return count;
}

// Returns the node, or CRM_NO_ID if memory ran out.
// NOLINTNEXTLINE(misc-no-recursion): each level at least halves the run
static uint32_t build_node(crm_tree *tree, crm_store *store, seed_run run) {
    if (!CRM_RESERVE(&store->allocator, tree->nodes, tree->nodes.count + 1)) {
        return CRM_NO_ID;
    }
    uint32_t node = crm_nodes_take(&tree->nodes);
    if (run.count <= 8) {
        for (size_t i = 0; i < run.count; i++) {
            uint32_t id = run.seeds[i].id;
            crm_nodes_attach(&tree->nodes, store, node, id | CRM_CHILD_ID, store->rects[id]);
        }
        return node;
    }
    seed_run parts[8];
    size_t count = share_run(run, parts);
    for (size_t i = 0; i < count; i++) {
        uint32_t child = build_node(tree, store, parts[i]);
        if (child == CRM_NO_ID) {
            return CRM_NO_ID;
        }
        crm_rect bounds = crm_node_bounds(&tree->nodes.items[child]);
        crm_nodes_attach(&tree->nodes, store, node, child, bounds);
        if (parts[i].count <= 8) {
            crm_tree_note_leaf(tree, bounds);
        }
    }
    return node;
}

bool crm_tree_build(crm_tree *tree, crm_store *store, crm_tree_seed *seeds, size_t count) {
    // Insertions soon split the full leaves. Room for that spares a frame the copying of every
    // node; it is capped, since a very large tree must be lean.
    size_t room = count / 4 < 25000 ? count / 4 : 25000;
    if (!CRM_RESERVE(&store->allocator, tree->nodes, count / 7 + count / 40 + 8 + room)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        crm_rect rect = store->rects[seeds[i].id];
        seeds[i].center[0] = (rect.left + rect.right) / 2;
        seeds[i].center[1] = (rect.top + rect.bottom) / 2;
        seeds[i].size = crm_rect_size(rect);
    }
    tree->root = build_node(tree, store, (seed_run){seeds, count, crm_rect_empty()});
    tree->count = (uint32_t)count;
    if (tree->root == CRM_NO_ID || !crm_tree_add_doors(tree, store)) {
        crm_tree_clear(tree);
        return false;
    }
    return true;
}
