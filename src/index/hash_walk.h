// Going through the nodes of a hash that can hold the boxes that cross an area.
//
// A walk takes a patch of 2 x 2 cells at a time. Most areas need one patch, which has no branch on
// how many of its cells they reach.
#ifndef CRM_INDEX_HASH_WALK_H
#define CRM_INDEX_HASH_WALK_H

#include "index/hash.h"

// Four nodes, by rows. Node i has the bits from 8 * i.
typedef struct crm_hash_patch {
    const crm_node *nodes[4];
    uint32_t live; // the lanes of the nodes that count
} crm_hash_patch;

typedef struct crm_hash_walk {
    crm_hash_patch patch; // none of it is live once the walk is over
    uint32_t row_bucket, column, columns;
    uint32_t rows; // from this patch's on
    // Rows may share a bucket, so a box counts only if its top, by this scale, is in the row that
    // its node is visited for: `row` for the upper two, and the next for the lower.
    float per_cell, row;
} crm_hash_walk;

CRM_INLINE uint32_t crm_wrap_bucket(const crm_hash *hash, uint32_t bucket) {
    uint32_t wrapped = bucket - hash->layout.buckets;
    return wrapped < bucket ? wrapped : bucket;
}

CRM_INLINE void crm_load_hash_patch(const crm_hash *hash, crm_hash_walk *walk) {
    const crm_node *nodes = hash->nodes.items;
    uint32_t wide = walk->column + 1 < walk->columns;
    uint32_t tall = 0U - (walk->rows > 1);
    uint32_t upper = crm_wrap_bucket(hash, walk->row_bucket + walk->column);
    uint32_t lower = crm_wrap_bucket(hash, upper + (hash->layout.stride & tall));
    walk->patch = (crm_hash_patch){{&nodes[upper], &nodes[crm_wrap_bucket(hash, upper + wide)],
                                    &nodes[lower], &nodes[crm_wrap_bucket(hash, lower + wide)]},
                                   (0x00FF00FFU | (0U - wide)) & (0xFFFFU | tall)};
}

// Every bucket once, as one long row. Its scale is zero, which puts every box in that row.
CRM_INLINE crm_hash_walk crm_whole_hash_walk(const crm_hash *hash) {
    crm_hash_walk walk = {.columns = hash->layout.buckets, .rows = 1, .row = CRM_HASH_MIDDLE};
    crm_load_hash_patch(hash, &walk);
    return walk;
}

// Keeps to the cells that `within` reaches, unless the whole hash is the shorter walk.
CRM_INLINE crm_hash_walk crm_hash_walk_within(const crm_hash *hash, crm_quad area,
                                              crm_quad within) {
    const crm_hash_layout *layout = &hash->layout;
    if (CRM_UNLIKELY(!crm_edges_cross(area, quad_load(&hash->used)))) {
        return (crm_hash_walk){0};
    }
    crm_quad corners = quad_sub(area, quad_of(hash->widest, hash->tallest, 0, 0));
    corners = quad_min(quad_max(corners, quad_lows(within, within)), quad_highs(within, within));
    float range[4]; // as crm_hash_cell gives them
    quad_store(range,
               quad_add(quad_mul(corners, quad_all(layout->per_cell)), quad_all(CRM_HASH_MIDDLE)));
    crm_hash_walk walk = {.row_bucket = crm_hash_bucket(layout, range[0], range[1]),
                          .columns = crm_hash_number(range[2]) - crm_hash_number(range[0]) + 1,
                          .rows = crm_hash_number(range[3]) - crm_hash_number(range[1]) + 1,
                          .per_cell = layout->per_cell,
                          .row = range[1]};
    if (CRM_UNLIKELY((uint64_t)walk.columns * walk.rows > layout->buckets)) {
        return crm_whole_hash_walk(hash);
    }
    crm_load_hash_patch(hash, &walk);
    return walk;
}

CRM_INLINE crm_hash_walk crm_start_hash_walk(const crm_hash *hash, crm_quad area) {
    return crm_hash_walk_within(hash, area, quad_load(&hash->used));
}

// Of a walk that has not yet stepped.
CRM_INLINE size_t crm_cells_of_walk(const crm_hash_walk *walk) {
    return (size_t)walk->columns * walk->rows;
}

CRM_INLINE uint32_t crm_boxes_in_patch(const crm_hash_patch *patch) {
    uint32_t counts = 0;
    for (int i = 0; i < 4; i++) {
        counts |= patch->nodes[i]->count << 8 * i;
    }
    return (counts & patch->live) * 0x01010101U >> 24;
}

// Goes on to the nodes that continue this patch's, or else to the next patch.
CRM_INLINE void crm_step_hash_walk(const crm_hash *hash, crm_hash_walk *walk) {
    const crm_node **nodes = walk->patch.nodes;
    if (CRM_UNLIKELY((nodes[0]->next & nodes[1]->next & nodes[2]->next & nodes[3]->next) !=
                     CRM_NO_ID)) {
        // A node that ends here is dead from now on, and any bucket will do to stand for it.
        for (int i = 0; i < 4; i++) {
            uint32_t goes_on = 0U - (nodes[i]->next != CRM_NO_ID);
            walk->patch.live &= goes_on | ~(0xFFU << 8 * i);
            nodes[i] =
                &hash->nodes.items[(nodes[i]->next & goes_on) | (walk->row_bucket & ~goes_on)];
        }
        if (walk->patch.live) {
            return;
        }
    }
    walk->column += 2;
    if (walk->column >= walk->columns) {
        if (walk->rows <= 2) {
            walk->patch.live = 0;
            return;
        }
        walk->column = 0;
        walk->rows -= 2;
        walk->row += 2;
        for (int i = 0; i < 2; i++) {
            walk->row_bucket = crm_wrap_bucket(hash, walk->row_bucket + hash->layout.stride);
        }
    }
    crm_load_hash_patch(hash, walk);
}

#endif
