// Tile maps: a grid that collides as the union of its cells.
#ifndef CAROM_TILES_H
#define CAROM_TILES_H

#include <carom/shape.h>

// What a cell holds: 0 for nothing, or a kind from 1 to CAROM_TILE_KIND_BITS, with any flips.
typedef uint16_t carom_tile;

// Flips act within the cell, as Tiled's do: first the diagonal one, then x, then y.
#define CAROM_TILE_FLIP_X 0x8000U
#define CAROM_TILE_FLIP_Y 0x4000U
#define CAROM_TILE_FLIP_DIAGONAL 0x2000U // swaps x and y; needs square cells
#define CAROM_TILE_KIND_BITS 0x1FFFU

// The most columns, and the most rows.
#define CAROM_MAX_TILES_SIDE 65536

typedef struct carom_tile_part {
    carom_shape shape; // measured from the cell's top-left; it may reach outside the cell
    carom_vec one_way; // the open direction, or zero for a part that is solid from all sides
} carom_tile_part;

// A slope, a half tile, a ledge. A kind without parts fills its cell.
typedef struct carom_tile_kind {
    const carom_tile_part *parts;
    size_t part_count;
} carom_tile_kind;

typedef struct carom_tiles_def {
    int32_t columns, rows;
    carom_vec tile_size;
    carom_vec top_left;
    const carom_tile *cells;      // row by row; NULL for an empty map
    const carom_tile_kind *kinds; // kinds[k] describes kind k; kinds past the end fill their cell
    size_t kind_count;
    carom_allocator allocator;
} carom_tiles_def;

// Copies all that it needs from `def`. Release it with carom_shape_release.
//
//     carom_tile cells[] = {0, 0, 1, 1, 1, 1};
//     carom_tiles_def def = {.columns = 3, .rows = 2, .tile_size = {16, 16}, .cells = cells};
//     carom_shape map = carom_tiles_new(&def);
CAROM_API carom_shape carom_tiles_new(const carom_tiles_def *def);

// How many columns and rows a map has, and the size of one cell.
CAROM_API int32_t carom_tiles_columns(carom_shape tiles);
CAROM_API int32_t carom_tiles_rows(carom_shape tiles);
CAROM_API carom_vec carom_tiles_tile_size(carom_shape tiles);

// The cell that holds a point, found by floor. It may lie outside the map, where all is empty.
CAROM_API carom_cell carom_tiles_cell_at(carom_shape tiles, carom_vec point);
CAROM_API carom_tile carom_tiles_get(carom_shape tiles, carom_cell cell);

// Changes a cell of a map that you own. Data that others hold too is left as it is: `tiles` then
// gets its own, which shares every untouched chunk. For a body's map, use carom_body_set_tile.
CAROM_API bool carom_tiles_set(carom_shape *tiles, carom_cell cell, carom_tile tile);

#endif
