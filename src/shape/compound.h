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

// Each node halves its run of pieces. Its first child follows it, and its second follows the
// 2n - 1 nodes of the first child's n pieces, so the tree needs no links.
typedef struct crm_compound {
    carom_data data;
    uint32_t count;
    carom_bounds *nodes;
    crm_piece pieces[];
} crm_compound;

// A compound of pieces given where they stand. It takes references of its own.
carom_shape crm_compound_new(const crm_piece *pieces, size_t count,
                             const carom_allocator *allocator);

// Orders the pieces, of which there is at least one, and fills in the nodes.
void crm_compound_build(crm_compound *compound);

bool crm_compound_visit(const carom_shape *shape, crm_reach *reach, crm_part_fn visitor,
                        void *context);
carom_bounds crm_compound_turned_bounds(const carom_data *data, carom_vec turn);

#endif
