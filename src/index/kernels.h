// The inner loops of the index, as compiled for one SIMD path.
#ifndef CRM_INDEX_KERNELS_H
#define CRM_INDEX_KERNELS_H

#include "index/hash.h"
#include "index/tree.h"

// Boxes in the order of `keys`, lane by lane, followed by CRM_ROW_PADDING empty ones.
typedef struct crm_row {
    float *left, *top, *right, *bottom;
    int32_t *keys;  // of the left edges: coarse, and never falling
    int32_t *reach; // the key of each right edge
    uint32_t *ids;
    uint32_t count;
} crm_row;

#define CRM_ROW_PADDING 9

// One box crosses those of eight in a row, from `first` on, whose bits are set.
typedef struct crm_crossing {
    uint32_t box, first, bits;
} crm_crossing;

// How far the sweep of one row along another has come. It starts zeroed.
typedef struct crm_row_cursor {
    uint32_t box;   // in the first row
    uint32_t start; // in the second, where the boxes from its key on begin
    uint32_t next;  // and how many of those it has met
    size_t tests;
} crm_row_cursor;

typedef struct crm_kernels {
    // These three take a tree that is not empty. The last two go roughly nearest first.
    bool (*tree_area)(const crm_tree *tree, crm_finds *finds);
    bool (*tree_cast)(const crm_tree *tree, const crm_reach *reach, crm_search *search);
    bool (*tree_near)(const crm_tree *tree, carom_vec point, const double *distance,
                      crm_search *search);

    // The same for a hash.
    bool (*hash_area)(const crm_hash *hash, crm_finds *finds);
    bool (*hash_cast)(const crm_hash *hash, const crm_reach *reach, crm_search *search);
    bool (*hash_near)(const crm_hash *hash, carom_vec point, const double *distance,
                      crm_search *search);

    // Meets each box of `a` with those of `b` whose key is at least its own plus `skip`, or with
    // those after it if the rows are one. Stops when it has found `capacity` crossings, or when
    // cursor->box reaches the end, and returns how many it found.
    size_t (*sweep_row)(const crm_row *a, const crm_row *b, int32_t skip, crm_row_cursor *cursor,
                        crm_crossing *found, size_t capacity);
} crm_kernels;

// NULL, with the error recorded, for a path that cannot run here.
const crm_kernels *crm_kernels_for(carom_simd simd);

#endif
