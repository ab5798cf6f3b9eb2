// Hands out the convex parts of a tile map that lie within a reach.
#include "shape/grid_scan.h"
#include "shape/tiles.h"

typedef struct tile_visit {
    const crm_tiles *tiles;
    carom_vec origin;
    crm_part_fn visitor;
    void *context;
} tile_visit;

CRM_INLINE crm_duo tile_corner(const tile_visit *visit, carom_cell cell) {
    return duo_add(duo_from(visit->origin),
                   duo_mul(duo_of(cell.x, cell.y), duo_load(&visit->tiles->size)));
}

CRM_INLINE bool offer_tile_run(const tile_visit *visit, carom_cell first, int32_t length) {
    static const carom_part run = {.shape = {.turn = {1, 0}, .kind = CAROM_BOX}};
    // Written in pairs, as it will be read: a load that spans two stores stalls.
    carom_part part = run;
    duo_store(&part.shape.origin, tile_corner(visit, first));
    duo_store(&part.shape.extent, duo_mul(duo_of(length, 1), duo_load(&visit->tiles->size)));
    part.cell = first;
    part.cells = (carom_cell){length, 1};
    return visit->visitor(visit->context, &part);
}

static bool offer_tile_pieces(const tile_visit *visit, carom_cell cell, carom_tile tile) {
    const crm_tile_kinds *kinds = visit->tiles->kinds;
    size_t variant =
        (size_t)(tile & CAROM_TILE_KIND_BITS) * CRM_FLIP_COUNT + (tile >> CRM_FLIP_SHIFT);
    for (size_t i = kinds->starts[variant]; i < kinds->starts[variant + 1]; i++) {
        const crm_tile_piece *piece = &kinds->pieces[i];
        carom_part part = {piece->shape, piece->one_way, cell, {1, 1}, piece->index, false};
        duo_store(&part.shape.origin,
                  duo_add(duo_load(&piece->shape.origin), tile_corner(visit, cell)));
        if (!visit->visitor(visit->context, &part)) {
            return false;
        }
    }
    return true;
}

// Offers some columns of a chunk whose first is `base`. A run of full cells goes out whole.
CRM_INLINE bool offer_chunk_row(const tile_visit *visit, const crm_tile_chunk *chunk, int32_t base,
                                int32_t row, uint64_t columns) {
    int32_t y = row & (CRM_CHUNK - 1);
    uint64_t full = chunk->rows[y].full;
    uint64_t waiting = chunk->rows[y].used & columns;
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

// Offers the cells from `first` to `last`, which are in one chunk.
CRM_INLINE bool offer_tile_span(const tile_visit *visit, int32_t row, int32_t first, int32_t last) {
    const crm_tile_chunk *chunk = visit->tiles->chunks[crm_chunk_index(visit->tiles, first, row)];
    int32_t base = first & ~(CRM_CHUNK - 1);
    return !chunk ||
           offer_chunk_row(visit, chunk, base, row, crm_bits_between(first - base, last - base));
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

// Takes off the rows that a moving reach comes to next, up to the end of their chunks, for as long
// as all the chunks that it passes there are empty.
static crm_cell_range skip_empty_chunks(const crm_tiles *tiles, const crm_grid_scan *scan,
                                        crm_cell_range rows) {
    while (rows.first <= rows.last) {
        crm_cell_range rest = rows;
        crm_cell_range band = crm_take_word(&rest, scan->reach->delta.y < 0);
        crm_cell_range top = crm_scan_columns(scan, band.first);
        crm_cell_range bottom = crm_scan_columns(scan, band.last);
        int32_t first = top.first < bottom.first ? top.first : bottom.first;
        int32_t last = top.last > bottom.last ? top.last : bottom.last;
        for (int32_t x = first & ~(CRM_CHUNK - 1); x <= last; x += CRM_CHUNK) {
            if (tiles->chunks[crm_chunk_index(tiles, x, band.first)]) {
                return rows;
            }
        }
        rows = rest;
    }
    return rows;
}

CRM_NOINLINE static bool offer_tile_rows(const tile_visit *from, const crm_reach *reach) {
    const tile_visit visit = *from;
    const crm_tiles *tiles = visit.tiles;
    crm_grid_scan scan = {reach, crm_bounds_moved(tiles->kinds->cover, visit.origin), tiles->size,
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
            if (CRM_UNLIKELY((row + !upward) % CRM_CHUNK == 0)) {
                rows = skip_empty_chunks(tiles, &scan, rows);
            }
        }
    }
    return true;
}

// A box that stands still over this few rows of one chunk, as a mover's does, has a short cut.
#define FEW_TILE_ROWS 4

bool crm_tiles_visit(const carom_shape *shape, crm_reach *reach, crm_part_fn visitor,
                     void *context) {
    const crm_tiles *tiles = (const crm_tiles *)shape->data;
    tile_visit visit = {tiles, shape->origin, visitor, context};
    if (reach->limit > 0) {
        return offer_tile_rows(&visit, reach);
    }
    crm_duo origin = duo_load(&shape->origin);
    crm_duo per_unit = duo_load(&tiles->per_unit);
    crm_duo counts = duo_of(tiles->counts.x, tiles->counts.y);
    crm_duo start = duo_add(duo_load(&tiles->kinds->cover.min), origin);
    crm_duo end = duo_add(duo_load(&tiles->kinds->cover.max), origin);
    carom_cell first = crm_cells_past(duo_sub(duo_load(&reach->box.min), end), per_unit, counts);
    carom_cell last = crm_cells_past(duo_sub(duo_load(&reach->box.max), start), per_unit, counts);
    last = (carom_cell){last.x - 1, last.y - 1};
    uint32_t more_rows = (uint32_t)(last.y - first.y);
    if (CRM_UNLIKELY((uint32_t)((first.x ^ last.x) | (first.y ^ last.y)) >= CRM_CHUNK ||
                     more_rows >= FEW_TILE_ROWS || first.x > last.x)) {
        return offer_tile_rows(&visit, reach);
    }
    const crm_tile_chunk *chunk = tiles->chunks[crm_chunk_index(tiles, first.x, first.y)];
    if (!chunk) {
        return true;
    }
    // Which rows hold anything is found without a branch, since none could be foreseen.
    uint64_t columns = crm_bits_between(first.x & (CRM_CHUNK - 1), last.x & (CRM_CHUNK - 1));
    uint64_t rows = 0;
    for (int i = 0; i < FEW_TILE_ROWS; i++) {
        rows |= (uint64_t)((chunk->rows[(first.y + i) & (CRM_CHUNK - 1)].used & columns) != 0) << i;
    }
    for (rows &= (2U << more_rows) - 1; rows; rows &= rows - 1) {
        if (!offer_chunk_row(&visit, chunk, first.x & ~(CRM_CHUNK - 1),
                             first.y + crm_lowest_bit(rows), columns)) {
            return false;
        }
    }
    return true;
}
