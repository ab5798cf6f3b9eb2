// The spatial index on its own, for a game that keeps its own boxes. A world needs none of this.
//
//     carom_index *index = carom_index_new(NULL);
//     for (uint32_t i = 0; i < count; i++) carom_index_set(index, i, bounds_of(&things[i]));
//     carom_id_pairs pairs = carom_index_pairs(index);
//
// Boxes count as meeting when they share any point, edges included. Answers are exact and in order
// of id, whatever the method, the SIMD path or the index's history. It is for one thread at a time.
#ifndef CAROM_INDEX_H
#define CAROM_INDEX_H

#include <carom/base.h>

typedef struct carom_index carom_index;

typedef enum carom_index_method {
    CAROM_INDEX_AUTO, // as in a world: a hash for what moves, a BVH for the rest, rows for pairs
    CAROM_INDEX_HASH, // a spatial hash; only oversize boxes and piles go to a BVH
    CAROM_INDEX_BVH,  // an 8-wide bounding volume hierarchy
    CAROM_INDEX_ROWS, // the row sweep, for pairs; it keeps nothing, so other queries try every box
} carom_index_method;

typedef struct carom_index_def {
    carom_allocator allocator;
    carom_index_method method;
    carom_simd simd;
} carom_index_def;

CAROM_API carom_index *carom_index_new(const carom_index_def *def);
CAROM_API void carom_index_free(carom_index *index);

// Ids are yours, such as positions in an array. Memory follows the highest, so keep them dense.
#define CAROM_MAX_INDEX_ID 0xFFFFFFU

// Adds a box, or moves the one with that id.
CAROM_API bool carom_index_set(carom_index *index, uint32_t id, carom_bounds bounds);

// Returns whether the id was there.
CAROM_API bool carom_index_remove(carom_index *index, uint32_t id);

// Writes the lowest ids of the boxes that meet a region, and returns how many there are in all.
CAROM_API size_t carom_index_query(carom_index *index, carom_bounds region, uint32_t *ids,
                                   size_t capacity);

// The same for all that a box meets as it moves by `delta`. A box of no size makes it a ray.
CAROM_API size_t carom_index_query_along(carom_index *index, carom_bounds box, carom_vec delta,
                                         uint32_t *ids, size_t capacity);

typedef struct carom_id_pair {
    uint32_t a, b; // a < b
} carom_id_pair;

typedef struct carom_id_pairs {
    const carom_id_pair *items; // lasts until the next carom_index_pairs
    size_t count;
    carom_status status;
} carom_id_pairs;

// Every two boxes that meet, once, ordered by a and then b.
CAROM_API carom_id_pairs carom_index_pairs(carom_index *index);

// How many box tests its queries have made so far, to compare methods by.
CAROM_API uint64_t carom_index_test_count(const carom_index *index);

// Shows the hash cells and BVH nodes that touch `view`, for drawing; depth 0 is the outermost. With
// CAROM_INDEX_ROWS it shows the rows of the latest sweep, if 4,096 or fewer are in view. The
// visitor must not change the index.
CAROM_API bool carom_index_cells(carom_index *index, carom_bounds view,
                                 void (*visitor)(void *user, carom_bounds cell, int depth),
                                 void *user);

#endif
