// Hands out the convex parts of a tile map that lie within a reach.
#include "shape/grid_scan.h"
#include "shape/tiles.h"

typedef struct tile_visit {
    const crm_tiles *tiles;
    carom_vec origin;
    crm_part_fn visitor;
    void *context;
} tile_visit;

CRM_INLINE carom_vec tile_corner(const tile_visit *visit, carom_cell cell) {
    carom_vec size = visit->tiles->size;
    return crm_add(visit->origin, crm_vec(cell.x * size.x, cell.y * size.y));
}

CRM_INLINE bool offer_tile_run(const tile_visit *visit, carom_cell first, int32_t length) {
    carom_vec size = visit->tiles->size;
    carom_part part = {.shape = {.origin = tile_corner(visit, first),
                                 .extent = {length * size.x, size.y},
                                 .turn = {1, 0},
                                 .kind = CAROM_BOX},
                       .cell = first,
                       .cells = {length, 1}};
    return visit->visitor(visit->context, &part);
}

static bool offer_tile_pieces(const tile_visit *visit, carom_cell cell, carom_tile tile) {
    const crm_tile_kinds *kinds = visit->tiles->kinds;
    size_t variant =
        (size_t)(tile & CAROM_TILE_KIND_BITS) * CRM_FLIP_COUNT + (tile >> CRM_FLIP_SHIFT);
    for (size_t i = kinds->starts[variant]; i < kinds->starts[variant + 1]; i++) {
        const crm_tile_piece *piece = &kinds->pieces[i];
        carom_part part = {piece->shape, piece->one_way, cell, {1, 1}, piece->index, false};
        part.shape.origin = crm_add(part.shape.origin, tile_corner(visit, cell));
        if (!visit->visitor(visit->context, &part)) {
            return false;
        }
    }
    return true;
}

// Offers the cells from `first` to `last` of one chunk's row. A run of full cells goes out whole.
CRM_INLINE bool offer_tile_span(const tile_visit *visit, int32_t row, int32_t first, int32_t last) {
    const crm_tile_chunk *chunk = visit->tiles->chunks[crm_chunk_index(visit->tiles, first, row)];
    if (!chunk) {
        return true;
    }
    int32_t y = row & (CRM_CHUNK - 1);
    int32_t base = first & ~(CRM_CHUNK - 1);
    uint64_t full = chunk->rows[y].full;
    uint64_t waiting = chunk->rows[y].used & crm_bits_between(first - base, last - base);
    while (waiting) {
        int x = crm_lowest_bit(waiting);
        crm_cell_range run = {x, x};
        bool go_on;
        if (full >> x & 1) {
            run = crm_run_at(full, x);
            go_on = offer_tile_run(visit, (carom_cell){base + run.first, row},
                                   run.last - run.first + 1);
        } else {
            go_on = offer_tile_pieces(visit, (carom_cell){base + x, row}, chunk->cells[y][x]);
        }
        if (!go_on) {
            return false;
        }
        waiting &= (UINT64_MAX - 1) << run.last;
    }
    return true;
}

// A row that spans chunks: nearest chunk first, for as long as the reach lasts.
static bool offer_long_tile_row(const tile_visit *visit, const crm_grid_scan *scan, int32_t row,
                                crm_cell_range columns) {
    bool leftward = scan->reach->delta.x < 0;
    while (columns.first <= columns.last) {
        crm_cell_range span = crm_take_word(&columns, leftward);
        if (!offer_tile_span(visit, row, span.first, span.last)) {
            return false;
        }
        columns = crm_common_cells(columns, crm_scan_columns(scan, row));
    }
    return true;
}

bool crm_tiles_visit(const carom_shape *shape, crm_reach *reach, crm_part_fn visitor,
                     void *context) {
    const crm_tiles *tiles = (const crm_tiles *)shape->data;
    tile_visit visit = {tiles, shape->origin, visitor, context};
    crm_grid_scan scan = {reach, crm_bounds_moved(tiles->kinds->cover, shape->origin), tiles->size,
                          tiles->per_unit, tiles->counts};
    bool upward = reach->delta.y < 0;
    bool moving = reach->limit > 0;
    crm_cell_range rows = crm_scan_rows(&scan);
    crm_cell_range columns = crm_scan_columns(&scan, rows.first);
    while (rows.first <= rows.last) {
        int32_t row = upward ? rows.last-- : rows.first++;
        if (moving) {
            columns = crm_scan_columns(&scan, row);
        }
        if (columns.first <= columns.last) {
            bool one_chunk = (columns.first ^ columns.last) < CRM_CHUNK;
            if (!(one_chunk ? offer_tile_span(&visit, row, columns.first, columns.last)
                            : offer_long_tile_row(&visit, &scan, row, columns))) {
                return false;
            }
        }
        if (moving) {
            rows = crm_common_cells(rows, crm_scan_rows(&scan));
        }
    }
    return true;
}
