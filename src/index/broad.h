// The broad phase of a world: keeps boxes by id, and picks the right structure for each by itself.
//
// A change never allocates: a box that no longer fits its place just leaves it, and waits. The
// upkeep happens in crm_broad_refresh, and only for the layers asked about. Every answer is a
// superset of the truth, in no particular order: the caller checks roles and shapes.
#ifndef CRM_INDEX_BROAD_H
#define CRM_INDEX_BROAD_H

#include "index/hash.h"
#include "index/rows.h"

#include <carom/index.h>

// What kinds of body a group holds, so that a search can pass over the others.
enum {
    CRM_SIDE_SOLID = 1 << 0,
    CRM_SIDE_SENSOR = 1 << 1,
    CRM_SIDE_STILL = 1 << 2,       // not among those that the next step moves
    CRM_SIDE_POINTS_ONLY = 1 << 3, // and points never overlap each other
};

// Who meets whom: each one's `hits` includes the other's `layer`, and they are not both fixed.
typedef struct crm_broad_role {
    uint32_t layer, hits;
    bool fixed;
    uint8_t sides; // no part of who meets whom: they only keep groups apart
} crm_broad_role;

// The boxes of one role. Group 0 stands for unused ids, and when roles outnumber the groups, the
// last one takes the rest, under the union of their roles.
typedef struct crm_group {
    crm_broad_role role;
    uint32_t count;
    crm_tree tree;
    crm_hash hash;
    crm_chain for_tree, for_hash; // those that wait for a place
    uint32_t surveyed;            // how many it had when it was last seen whether all suit the hash
    size_t hand;                  // the next bucket to look through for idle boxes
} crm_group;

// Where an id is.
enum {
    CRM_HOME_NONE,
    CRM_HOME_FOR_TREE,
    CRM_HOME_FOR_HASH,
    CRM_HOME_TREE,
    CRM_HOME_HASH, // plus how often it has been found idle since it last moved
};

#define CRM_BROAD_ARRAYS 5

typedef struct crm_broad {
    crm_store store;
    uint8_t *homes, *group_of; // by id
    uint32_t *stamps;          // by id: a word that the owner sets and reads
    size_t id_count, id_capacity;
    size_t capacities[CRM_BROAD_ARRAYS]; // of each array by id
    uint32_t stale_layers;               // includes the layers of every box that waits
    uint32_t group_count;
    uint64_t glances, past_glances; // at moving crowds, in this frame, and in the one before
    carom_index_method method;
    CRM_LIST(crm_tree_seed) seeds;
    crm_rows rows; // holds the kernels, and the pairs
    crm_group groups[CRM_MAX_KINDS];
} crm_broad;

// NULL, with the error recorded, if memory runs out or the SIMD path cannot run here.
crm_broad *crm_broad_new(const carom_allocator *allocator, carom_simd simd);
void crm_broad_free(crm_broad *broad);

// Makes room for ids below `id_count`. The next three calls then never fail.
bool crm_broad_reserve(crm_broad *broad, size_t id_count);
// Adds a box, or replaces the box and role of an id that is there.
void crm_broad_put(crm_broad *broad, uint32_t id, carom_bounds bounds, crm_broad_role role);
void crm_broad_remove(crm_broad *broad, uint32_t id);

// The slow halves of the next two calls.
void crm_broad_follow(crm_broad *broad, uint32_t id);
bool crm_broad_settle(crm_broad *broad, uint32_t layers);

// Takes the bounds rounded to the nearest floats.
CRM_INLINE void crm_broad_move_edges(crm_broad *broad, uint32_t id, crm_quad edges) {
    quad_store(&broad->store.rects[id], crm_edges_around(edges));
    if (CRM_UNLIKELY(broad->homes[id] >= CRM_HOME_TREE)) {
        crm_broad_follow(broad, id);
    }
}

CRM_INLINE void crm_broad_move(crm_broad *broad, uint32_t id, carom_bounds bounds) {
    crm_broad_move_edges(broad, id, crm_edges_near(bounds));
}

// Call it before searching these layers. If memory runs out it returns false, and may be called
// again. After it, searches only read, so they can nest and run on many threads, as can further
// refreshes of the same layers.
CRM_INLINE bool crm_broad_refresh(crm_broad *broad, uint32_t layers) {
    return !(broad->stale_layers & layers) || crm_broad_settle(broad, layers);
}

// Offers once each id on one of `layers` whose box is within reach, roughly nearest first along
// reach->delta, and heeds a limit that the visitor lowers. Returns how many boxes it compared.
size_t crm_broad_search(const crm_broad *broad, crm_reach *reach, uint32_t layers,
                        crm_id_fn visitor, void *context);

// The same for some groups, given as bits, and it refreshes those alone. False if memory ran out.
bool crm_broad_search_groups(crm_broad *broad, crm_reach *reach, uint64_t groups, crm_id_fn visitor,
                             void *context);

// The same for an area, but while a frame has few such searches, a crowd that is on the move
// is gone through box by box, which is cheaper than its upkeep.
bool crm_broad_glance(crm_broad *broad, crm_rect area, uint64_t groups, crm_id_fn visitor,
                      void *context);

// Says that a crowd has moved, so that any upkeep would have to be done again.
CRM_INLINE void crm_broad_next_frame(crm_broad *broad) {
    broad->past_glances = broad->glances;
    broad->glances = 0;
}

CRM_INLINE bool crm_group_find(const crm_kernels *kernels, const crm_group *group,
                               crm_finds *finds) {
    const crm_tree *tree = &group->tree;
    if (tree->count == 1) { // as a level's tile map is
        const crm_node *leaf = &tree->nodes.items[tree->root];
        finds->others[finds->other_count] = leaf->children[0];
        bool found = crm_rects_cross(crm_node_rect(leaf, 0), finds->area);
        if (!crm_count_finds(finds, finds->deep_count, finds->other_count + found, 1)) {
            return false;
        }
    } else if (tree->count && !kernels->tree_area(tree, finds)) {
        return false;
    }
    return !group->hash.count || kernels->hash_area(&group->hash, finds);
}

// Finds once each id on one of `layers` whose box crosses the area. False if a drain ended it.
CRM_INLINE bool crm_broad_find(const crm_broad *broad, uint32_t layers, crm_finds *finds) {
    for (uint32_t i = 1; i < broad->group_count; i++) {
        const crm_group *group = &broad->groups[i];
        if ((group->role.layer & layers) && !crm_group_find(broad->rows.kernels, group, finds)) {
            return false;
        }
    }
    return true;
}

// The same, one at a time. It takes the area rounded to the nearest floats.
CRM_INLINE void crm_broad_offer(const crm_broad *broad, crm_quad area, uint32_t layers,
                                crm_id_fn visitor, void *context) {
    crm_search search = {visitor, context, 0};
    crm_finds finds;
    crm_start_finds(&finds, crm_edges_around(area), crm_edges_empty(), crm_offer_finds, &search);
    if (crm_broad_find(broad, layers, &finds)) {
        crm_offer_finds(&finds);
    }
}

// Offers every id whose box is within *distance of the point, some perhaps more than once. The
// visitor lowers the distance as it goes.
void crm_broad_nearest(const crm_broad *broad, carom_vec point, const double *distance,
                       uint32_t layers, crm_id_fn visitor, void *context);

// Finds the pairs whose roles meet and whose boxes touch, but for two groups of points, ordered by
// lower id and then higher. They last until the next call. NULL if memory ran out.
const crm_rows *crm_broad_pairs(crm_broad *broad);

// Shows the cells and nodes in use that touch `view`, for debug drawing. Depth 0 is the outermost.
void crm_broad_cells(const crm_broad *broad, carom_bounds view, crm_index_cell_fn visitor,
                     void *context);

// Whether a group may hold several roles. If not, every pair that is found meets.
CRM_INLINE bool crm_broad_mixes_roles(const crm_broad *broad) {
    return broad->groups[CRM_MAX_KINDS - 1].count > 0;
}

CRM_INLINE bool crm_roles_meet(crm_broad_role a, crm_broad_role b) {
    return ((a.hits & b.layer) != 0) & ((b.hits & a.layer) != 0) & !(a.fixed & b.fixed);
}

// Gives a place to every box of a group that waits.
bool crm_group_settle(crm_broad *broad, crm_group *group);

#endif
