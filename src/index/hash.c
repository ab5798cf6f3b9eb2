// Putting boxes in and out of a hash. In a bucket, every node but the last is full.
#include "index/hash.h"

enum {
    HASH_LONGEST_CHAIN = 4, // of nodes
    HASH_MOST_ROOM = 16384, // of nodes kept for growth, since a very large hash must be lean
    HASH_BLOCK_SHIFT = 3,   // the atlas has blocks of 8 x 8 cells, if it has room
};

void crm_hash_free(crm_hash *hash, const carom_allocator *allocator) {
    CRM_LIST_FREE(allocator, hash->nodes);
    CRM_LIST_FREE(allocator, hash->tallies);
    crm_atlas_free(&hash->atlas, allocator);
}

// Holds every box that a block can have. Rounding and all, a box's corner is under a cell from the
// middle of its cell.
static crm_rect block_rect(const crm_hash *hash, uint64_t key) {
    double cells = (double)(1U << hash->atlas.shift);
    double middle = crm_hash_number(CRM_HASH_MIDDLE);
    double cell = 1 / (double)hash->layout.per_cell;
    carom_vec first = {(uint32_t)key * cells - middle, (double)(key >> 32) * cells - middle};
    carom_vec low = crm_scale(crm_sub(first, crm_vec(1, 1)), cell);
    double side = (cells + 1) * cell + hash->layout.oversize;
    return crm_rect_around((carom_bounds){low, crm_add(low, crm_vec(side, side))});
}

// Puts in the atlas the block of a box with this corner. False if the atlas is full.
CRM_INLINE bool chart_corner(crm_hash *hash, float left, float top) {
    crm_atlas *atlas = &hash->atlas;
    uint64_t key = crm_atlas_key(atlas, crm_hash_number(crm_hash_cell(&hash->layout, left)),
                                 crm_hash_number(crm_hash_cell(&hash->layout, top)));
    uint32_t place = crm_atlas_place(atlas, key);
    return atlas->keys[place] || crm_atlas_add(atlas, place, key, block_rect(hash, key));
}

// False unless their blocks leave half of the atlas's room free, so that it lasts.
static bool chart_all_boxes(crm_hash *hash) {
    for (size_t i = 0; i < hash->nodes.count; i++) {
        const crm_node *node = &hash->nodes.items[i];
        for (uint32_t lane = 0; lane < node->count; lane++) {
            if (!chart_corner(hash, node->left[lane], node->top[lane]) ||
                hash->atlas.tree.count > hash->atlas.places / 4) {
                return false;
            }
        }
    }
    return true;
}

// Drops the blocks that were left. It tries blocks half as wide, and doubles them until they fit.
static void redraw_atlas(crm_hash *hash) {
    int shift = hash->atlas.shift - (hash->atlas.shift > HASH_BLOCK_SHIFT);
    do {
        crm_atlas_clear(&hash->atlas, shift++);
    } while (!chart_all_boxes(hash));
}

bool crm_hash_lay_out(crm_hash *hash, crm_store *store, const crm_hash_layout *layout,
                      crm_chain *arriving) {
    size_t room = layout->planned / 4 < HASH_MOST_ROOM ? layout->planned / 4 : HASH_MOST_ROOM;
    size_t wanted = layout->buckets + layout->buckets / 8 + room + 8;
    // Half the room will do, so that a layout with a few more buckets allocates nothing.
    if (wanted - room / 2 > hash->nodes.capacity &&
        !CRM_RESERVE(&store->allocator, hash->nodes, wanted)) {
        return false;
    }
    if (!crm_atlas_reserve(&hash->atlas, &store->allocator, layout->planned)) {
        return false;
    }
    crm_atlas_clear(&hash->atlas, HASH_BLOCK_SHIFT);
    crm_nodes_list_ids(&hash->nodes, store, arriving);
    hash->nodes.count = hash->nodes.spare_count = 0;
    while (hash->nodes.count < layout->buckets) {
        crm_nodes_take(&hash->nodes);
    }
    hash->layout = *layout;
    hash->count = 0;
    hash->arrivals = 0;
    return true;
}

bool crm_hash_tune(crm_hash *hash, crm_store *store, crm_chain *arriving) {
    size_t total = (size_t)hash->count + arriving->count;
    size_t planned = hash->layout.planned;
    bool table_fits = planned && 2 * total <= 3 * planned + 16 && planned <= 8 * total + 64;
    if (table_fits && arriving->count > hash->count) { // most have left their blocks
        redraw_atlas(hash);
    }
    // Looking costs time in proportion to the boxes, so as many arrivals must pay for it.
    if (arriving->count == 0 || (table_fits && hash->arrivals < 8 * total + 1024)) {
        return true;
    }
    crm_hash_layout best;
    crm_hash_guests guests = {{*arriving, crm_chain_empty()}, NULL, arriving->count};
    if (!crm_hash_survey(hash, store, &guests, &best)) {
        return false;
    }
    float cell = hash->layout.cell;
    if (table_fits && best.cell < 1.4F * cell && cell < 1.4F * best.cell &&
        best.even == hash->layout.even && best.oversize < 2 * hash->layout.oversize) {
        hash->arrivals = 0;
        redraw_atlas(hash);
        return true;
    }
    return crm_hash_lay_out(hash, store, &best, arriving);
}

CRM_INLINE void note_hashed_box(crm_hash *hash, crm_rect rect) {
    const float rounding = 1 + 0x1p-20F;
    hash->used = crm_rect_union(hash->used, rect);
    hash->widest = crm_maxf(hash->widest, (rect.right - rect.left) * rounding);
    hash->tallest = crm_maxf(hash->tallest, (rect.bottom - rect.top) * rounding);
}

bool crm_hash_insert(crm_hash *hash, crm_store *store, uint32_t id) {
    crm_nodes *nodes = &hash->nodes;
    crm_rect rect = store->rects[id];
    uint32_t bucket = crm_hash_bucket_of(&hash->layout, rect);
    hash->arrivals++;
    if (bucket == CRM_NO_ID) {
        return false;
    }
    uint32_t last = bucket;
    for (int length = 1; nodes->items[last].count == 8; length++) {
        if (nodes->items[last].next == CRM_NO_ID) {
            if (length == HASH_LONGEST_CHAIN ||
                nodes->count - nodes->spare_count == nodes->capacity) {
                return false;
            }
            nodes->items[last].next = crm_nodes_take(nodes);
        }
        last = nodes->items[last].next;
    }
    if (hash->count++ == 0) {
        hash->used = rect;
        hash->widest = hash->tallest = 0;
    }
    note_hashed_box(hash, rect);
    store->links[id].bucket = bucket;
    crm_nodes_attach(nodes, store, last, id | CRM_CHILD_ID, rect);
    if (!chart_corner(hash, rect.left, rect.top)) {
        redraw_atlas(hash);
    }
    return true;
}

void crm_hash_remove(crm_hash *hash, crm_store *store, uint32_t id) {
    crm_node *nodes = hash->nodes.items;
    uint32_t last = store->links[id].bucket;
    uint32_t before = CRM_NO_ID;
    for (; nodes[last].next != CRM_NO_ID; last = nodes[last].next) {
        before = last;
    }
    crm_nodes_detach(&hash->nodes, store, store->links[id].place, last);
    if (before != CRM_NO_ID && nodes[last].count == 0) {
        nodes[before].next = CRM_NO_ID;
        crm_nodes_retire(&hash->nodes, last);
    }
    hash->count--;
}

bool crm_hash_update(crm_hash *hash, const crm_store *store, uint32_t id) {
    crm_rect rect = store->rects[id];
    crm_link link = store->links[id];
    if (crm_hash_bucket_of(&hash->layout, rect) != link.bucket) {
        return false;
    }
    // Cells that share a bucket may not share a block.
    crm_node *node = &hash->nodes.items[link.place / 8];
    const crm_hash_layout *layout = &hash->layout;
    if (CRM_UNLIKELY(
            crm_hash_cell(layout, node->left[link.place % 8]) != crm_hash_cell(layout, rect.left) ||
            crm_hash_cell(layout, node->top[link.place % 8]) != crm_hash_cell(layout, rect.top))) {
        return false;
    }
    note_hashed_box(hash, rect);
    crm_node_set_rect(node, link.place % 8, rect);
    return true;
}

void crm_hash_cells(const crm_hash *hash, carom_bounds view, crm_index_cell_fn visitor,
                    void *context) {
    const crm_hash_layout *layout = &hash->layout;
    for (uint32_t bucket = 0; bucket < layout->buckets; bucket++) {
        carom_vec shown[8 * HASH_LONGEST_CHAIN];
        size_t count = 0;
        for (uint32_t at = bucket; at != CRM_NO_ID; at = hash->nodes.items[at].next) {
            const crm_node *node = &hash->nodes.items[at];
            for (uint32_t lane = 0; lane < node->count; lane++) {
                carom_vec cell = shown[count] =
                    crm_vec(crm_hash_cell(layout, node->left[lane]) - CRM_HASH_MIDDLE - 0.5,
                            crm_hash_cell(layout, node->top[lane]) - CRM_HASH_MIDDLE - 0.5);
                size_t first = 0;
                while (!crm_is_zero(crm_sub(shown[first], cell))) {
                    first++;
                }
                carom_bounds bounds = {crm_scale(cell, layout->cell),
                                       crm_scale(crm_add(cell, crm_vec(1, 1)), layout->cell)};
                if (first == count++ && crm_bounds_touch(bounds, view)) {
                    visitor(context, bounds, 0);
                }
            }
        }
    }
}
