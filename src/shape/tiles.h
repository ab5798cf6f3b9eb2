// The data of a tile map: a table of chunks, each shared until someone edits it.
#ifndef CRM_SHAPE_TILES_H
#define CRM_SHAPE_TILES_H

#include "shape/shape.h"

#include <carom/tiles.h>

// Cells along each side of a chunk: a row is one word.
#define CRM_CHUNK 64

typedef struct crm_tile_chunk {
    struct {
        uint64_t used; // bit x: the cell holds anything
        uint64_t full; // bit x: it is plainly solid, and merges with its neighbours
    } rows[CRM_CHUNK];
    carom_tile cells[CRM_CHUNK][CRM_CHUNK];
    long references;
} crm_tile_chunk;

// A convex piece of a kind, measured from the cell's top-left.
typedef struct crm_tile_piece {
    carom_shape shape;
    carom_vec one_way;
    int32_t index;
} crm_tile_piece;

#define CRM_FLIP_COUNT 8
#define CRM_FLIP_SHIFT 13

// Every kind in every flip. The pieces of kind k flipped by f start at starts[k * 8 + f].
typedef struct crm_tile_kinds {
    long references;
    size_t kind_count, piece_capacity;
    size_t *starts;
    crm_tile_piece *pieces;
    bool *full;         // by kind: it fills its cell and no more
    carom_bounds cover; // all that any cell may cover, from its top-left
    uint64_t digest;
} crm_tile_kinds;

typedef struct crm_tiles {
    carom_data data;
    carom_cell counts, chunk_counts;
    carom_vec size, per_unit; // of a cell, and 1 / that
    crm_tile_kinds *kinds;
    crm_tile_chunk *chunks[]; // row by row; NULL where all is empty
} crm_tiles;

// NULL, with the error recorded, for a bad part or lack of memory.
crm_tile_kinds *crm_tile_kinds_new(const carom_tiles_def *def);
void crm_tile_kinds_release(crm_tile_kinds *kinds, const carom_allocator *allocator);

CRM_INLINE bool crm_tile_is_full(const crm_tile_kinds *kinds, carom_tile tile) {
    size_t kind = tile & CAROM_TILE_KIND_BITS;
    return kind != 0 && (kind >= kinds->kind_count || kinds->full[kind]);
}

CRM_INLINE size_t crm_chunk_index(const crm_tiles *tiles, int32_t column, int32_t row) {
    return (size_t)row / CRM_CHUNK * (size_t)tiles->chunk_counts.x + (size_t)column / CRM_CHUNK;
}

bool crm_tiles_visit(const carom_shape *shape, crm_reach *reach, crm_part_fn visitor,
                     void *context);

#endif
