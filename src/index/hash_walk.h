// Going through the nodes of a hash that can hold the boxes that cross an area.
#ifndef CRM_INDEX_HASH_WALK_H
#define CRM_INDEX_HASH_WALK_H

#include "index/hash.h"

// One flat loop over rows and columns, since each loop's end is a mispredicted branch.
typedef struct crm_hash_walk {
    size_t cells; // still to come
    uint32_t node, row_bucket;
    uint32_t column, columns;
    float above, below; // rows may share a bucket, so a box counts only if its own is between these
} crm_hash_walk;

CRM_INLINE crm_hash_walk crm_whole_hash_walk(const crm_hash *hash) {
    uint32_t buckets = hash->layout.buckets;
    return (crm_hash_walk){buckets, 0, 0, 0, buckets, -INFINITY, INFINITY};
}

// Keeps to the cells that `within` reaches.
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
    float x = range[0];
    float y = range[1];
    uint32_t columns = crm_hash_number(range[2]) - crm_hash_number(x) + 1;
    uint64_t cells = (uint64_t)columns * (crm_hash_number(range[3]) - crm_hash_number(y) + 1);
    if (CRM_UNLIKELY(cells > layout->buckets)) {
        return crm_whole_hash_walk(hash);
    }
    uint32_t bucket = crm_hash_bucket(layout, x, y);
    return (crm_hash_walk){(size_t)cells, bucket, bucket, 0, columns, y - 1, y + 1};
}

CRM_INLINE crm_hash_walk crm_start_hash_walk(const crm_hash *hash, crm_quad area) {
    return crm_hash_walk_within(hash, area, quad_load(&hash->used));
}

CRM_INLINE void crm_step_hash_walk(const crm_hash *hash, crm_hash_walk *walk) {
    walk->node = hash->nodes.items[walk->node].next;
    if (CRM_UNLIKELY(walk->node != CRM_NO_ID)) {
        return;
    }
    uint32_t buckets = hash->layout.buckets;
    uint32_t turn = 0U - (++walk->column == walk->columns); // all ones at the end of a row
    walk->column &= ~turn;
    walk->above += (float)(turn & 1);
    walk->below += (float)(turn & 1);
    walk->row_bucket += hash->layout.stride & turn;
    walk->row_bucket -= walk->row_bucket >= buckets ? buckets : 0;
    uint32_t bucket = walk->row_bucket + walk->column;
    walk->node = bucket - (bucket >= buckets ? buckets : 0);
    walk->cells--;
}

#endif
