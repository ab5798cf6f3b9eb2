// The data of a compound: pieces in the leaves of a tree of bounds.
#ifndef CRM_SHAPE_COMPOUND_H
#define CRM_SHAPE_COMPOUND_H

#include "base/memory.h"
#include "shape/shape.h"

// A convex shape, a mask or a tile map, measured from the compound's origin.
typedef struct crm_piece {
    carom_shape shape;
    carom_vec one_way;
    int32_t index;
} crm_piece;

// The strip between two parallel lines that holds a node.
typedef struct crm_slab {
    carom_vec normal;
    double middle, half_width; // along that
} crm_slab;

// Each node halves its run of pieces. Its first child follows it, and its second follows the
// 2n - 1 nodes of the first child's n pieces, so the tree needs no links.
typedef struct crm_compound {
    carom_data data;
    uint32_t count;
    carom_bounds *nodes;
    crm_slab *slabs; // one for each node, where long, slanted pieces need them; or else NULL
    crm_piece pieces[];
} crm_compound;

// A node, and the run of pieces under it.
typedef struct crm_piece_run {
    uint32_t node, first, count;
} crm_piece_run;

CRM_INLINE crm_piece_run crm_first_half(crm_piece_run run) {
    return (crm_piece_run){run.node + 1, run.first, run.count / 2};
}

CRM_INLINE crm_piece_run crm_second_half(crm_piece_run run) {
    uint32_t half = run.count / 2;
    return (crm_piece_run){run.node + 2 * half, run.first + half, run.count - half};
}

// A compound of pieces given where they stand. It takes references of its own.
carom_shape crm_compound_new(const crm_piece *pieces, size_t count,
                             const carom_allocator *allocator);

// Whether the bounds of pieces overlap so much that they alone would rule out too little.
bool crm_pieces_need_slabs(const crm_piece *pieces, size_t count);

// Orders the pieces, of which there is at least one, and fills in the nodes and any slabs. False if
// memory ran out.
bool crm_compound_build(crm_compound *compound);

bool crm_compound_visit(const carom_shape *shape, crm_reach *reach, crm_part_fn visitor,
                        void *context);
carom_bounds crm_compound_turned_bounds(const carom_data *data, carom_vec turn);

#endif
