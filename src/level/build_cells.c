// A layer's chosen cells as pieces: tile maps on an upright grid, and loose shapes otherwise.
#include "build.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Chunks share a tile map while it is at most this many times their own area, or small anyway.
#define SPARSENESS 4
#define SMALL_MAP_CELLS 4096

// A tile map takes memory in squares of about this side, so the cells that fill them up count
// toward the limit too.
#define BLOCK_SIDE 64

// An item's shapes of one role, measured from its cell's corner.
typedef struct item_look {
    LIST_OF(carom_level_piece) pieces;
    carom_tile kind; // in the tile map being made, or 0
} item_look;

// One role of one layer. Roles get pieces of their own, so that a game can put each on a layer.
typedef struct cell_builder {
    level_builder *builder;
    level_loader *loader;
    const model_layer *layer;
    const carom_level_layer *shown;
    carom_level_role role;
    item_look *looks;     // by what a cell holds; the first is for an empty cell
    uint32_t *kind_items; // what each kind of the tile map being made stands for
} cell_builder;

static const carom_level_tile *tile_of(const cell_builder *cells, uint32_t item) {
    return cells->layer->items.items[item - 1].tile->shown;
}

static carom_vec corner_of(const cell_builder *cells, carom_cell cell) {
    return crl_apply(crl_shift(cells->layer->offset), crl_cell_origin(&cells->layer->grid, cell));
}

static void add_loose(cell_builder *cells, uint32_t item, carom_cell cell, carom_vec corner) {
    const item_look *look = &cells->looks[item];
    crl_spend(cells->loader, BUDGET_SHAPES, look->pieces.count, cells->layer->node);
    for (size_t i = 0; i < look->pieces.count && !cells->loader->failed; i++) {
        carom_level_piece piece = look->pieces.items[i];
        piece.shape = carom_shape_moved(piece.shape, corner);
        piece_source source = {{cells->shown, NULL, tile_of(cells, item), cell}, NULL};
        crl_add_piece(cells->builder, piece, source, cells->layer->node);
    }
}

static void add_loose_chunk(cell_builder *cells, const model_chunk *chunk) {
    const uint32_t *item = chunk->cells;
    for (int32_t y = 0; y < chunk->size.y && !cells->loader->failed; y++) {
        for (int32_t x = 0; x < chunk->size.x; x++, item++) {
            if (cells->looks[*item].pieces.count) {
                carom_cell cell = {chunk->first.x + x, chunk->first.y + y};
                add_loose(cells, *item, cell, corner_of(cells, cell));
            }
        }
    }
}

static carom_tile_kind describe_kind(cell_builder *cells, const item_look *look) {
    size_t count = look->pieces.count;
    carom_tile_part *parts = crl_scratch(cells->loader, count, sizeof *parts);
    for (size_t i = 0; parts && i < count; i++) {
        carom_shape shape = look->pieces.items[i].shape;
        parts[i] = (carom_tile_part){shape, look->pieces.items[i].one_way};
        // Every tile map makes its own copies, in all eight flips.
        size_t copies = shape.kind == CAROM_BOX ? 1 : 8;
        crl_spend(cells->loader, BUDGET_SHAPES,
                  copies * carom_shape_parts(shape, carom_shape_bounds(shape), NULL, 0),
                  cells->layer->node);
    }
    return (carom_tile_kind){parts, count};
}

// Each different tile gets a kind of its own, so that a hit leads back to it through the map.
static void copy_chunk(cell_builder *cells, const model_chunk *chunk, carom_cell first,
                       carom_tile *grid, carom_tiles_def *def) {
    const uint32_t *item = chunk->cells;
    for (int32_t y = 0; y < chunk->size.y; y++) {
        carom_tile *row = grid + (size_t)(chunk->first.y - first.y + y) * (size_t)def->columns +
                          (chunk->first.x - first.x);
        for (int32_t x = 0; x < chunk->size.x; x++, item++) {
            item_look *look = &cells->looks[*item];
            if (look->pieces.count && !look->kind) {
                if (def->kind_count <= CAROM_TILE_KIND_BITS) {
                    look->kind = (carom_tile)def->kind_count;
                    cells->kind_items[def->kind_count++] = *item;
                } else {
                    carom_cell cell = {chunk->first.x + x, chunk->first.y + y};
                    add_loose(cells, *item, cell, corner_of(cells, cell));
                }
            }
            row[x] = look->kind;
        }
    }
}

static void add_tile_map(cell_builder *cells, const model_chunk *chunks, size_t count,
                         carom_cell first, carom_cell size) {
    level_loader *loader = cells->loader;
    carom_cell blocks = {(size.x + BLOCK_SIDE - 1) / BLOCK_SIDE,
                         (size.y + BLOCK_SIDE - 1) / BLOCK_SIDE};
    crl_spend(loader, BUDGET_CELLS,
              (uint64_t)crl_cell_count(blocks) * BLOCK_SIDE * BLOCK_SIDE - crl_cell_count(size),
              cells->layer->node);
    level_arena memory = {.allocator = loader->scratch.allocator};
    carom_tile *grid = crl_reserve(loader, &memory, crl_cell_count(size), sizeof *grid);
    if (!grid) {
        return;
    }
    memset(grid, 0, crl_cell_count(size) * sizeof *grid);
    carom_tiles_def def = {.columns = size.x,
                           .rows = size.y,
                           .tile_size = cells->layer->grid.cell_size,
                           .top_left = corner_of(cells, first),
                           .cells = grid,
                           .kind_count = 1,
                           .allocator = loader->def->allocator};
    for (size_t i = 0; i < count; i++) {
        copy_chunk(cells, &chunks[i], first, grid, &def);
    }
    carom_tile_kind *kinds = crl_scratch(loader, def.kind_count, sizeof *kinds);
    const carom_level_tile **tiles = crl_keep(loader, def.kind_count, sizeof(carom_level_tile *));
    for (size_t kind = 1; kinds && tiles && kind < def.kind_count; kind++) {
        item_look *look = &cells->looks[cells->kind_items[kind]];
        look->kind = 0;
        kinds[kind] = describe_kind(cells, look);
        tiles[kind] = tile_of(cells, cells->kind_items[kind]);
    }
    def.kinds = kinds;
    if (!loader->failed) {
        carom_level_piece piece = {.shape = crl_own(cells->builder, carom_tiles_new(&def)),
                                   .role = cells->role};
        piece_source source = {{.layer = cells->shown, .cell = first}, tiles};
        crl_add_piece(cells->builder, piece, source, cells->layer->node);
    }
    crl_arena_free(&memory);
}

// Chunks that lie on the same spot keep the file's order.
static int compare_chunks(const model_chunk *a, const model_chunk *b, bool by_column) {
    int x = (a->first.x > b->first.x) - (a->first.x < b->first.x);
    int y = (a->first.y > b->first.y) - (a->first.y < b->first.y);
    int order = by_column ? 2 * x + y : 2 * y + x;
    return order ? order : (a->index > b->index) - (a->index < b->index);
}

static int by_column(const void *a, const void *b) {
    return compare_chunks(a, b, true);
}

static int by_row(const void *a, const void *b) {
    return compare_chunks(a, b, false);
}

// Halves the chunks along their longer side until each part is dense enough for one tile map.
static void add_tile_maps(cell_builder *cells, model_chunk *chunks, size_t count) {
    if (!count || cells->loader->failed) {
        return;
    }
    carom_cell low = chunks[0].first;
    carom_cell high = low;
    double area = 0;
    for (const model_chunk *chunk = chunks; chunk < chunks + count; chunk++) {
        carom_cell end = {chunk->first.x + chunk->size.x, chunk->first.y + chunk->size.y};
        low.x = chunk->first.x < low.x ? chunk->first.x : low.x;
        low.y = chunk->first.y < low.y ? chunk->first.y : low.y;
        high.x = end.x > high.x ? end.x : high.x;
        high.y = end.y > high.y ? end.y : high.y;
        area += (double)crl_cell_count(chunk->size);
    }
    carom_cell size = {high.x - low.x, high.y - low.y};
    if (size.x <= CAROM_MAX_TILES_SIDE && size.y <= CAROM_MAX_TILES_SIDE &&
        (double)size.x * size.y <= fmax(SPARSENESS * area, SMALL_MAP_CELLS)) {
        add_tile_map(cells, chunks, count, low, size);
        return;
    }
    qsort(chunks, count, sizeof *chunks, size.x > size.y ? by_column : by_row);
    add_tile_maps(cells, chunks, count / 2);
    add_tile_maps(cells, chunks + count / 2, count - count / 2);
}

static bool has_chosen_cell(const cell_builder *cells, const model_chunk *chunk) {
    for (size_t i = 0; i < crl_cell_count(chunk->size); i++) {
        if (cells->looks[chunk->cells[i]].pieces.count) {
            return true;
        }
    }
    return false;
}

static void add_chunks(cell_builder *cells) {
    const model_layer *layer = cells->layer;
    model_chunk *chosen = crl_scratch(cells->loader, layer->chunks.count, sizeof *chosen);
    size_t count = 0;
    for (size_t i = 0; chosen && i < layer->chunks.count; i++) {
        if (layer->grid.kind != GRID_ORTHOGONAL) {
            add_loose_chunk(cells, &layer->chunks.items[i]);
        } else if (has_chosen_cell(cells, &layer->chunks.items[i])) {
            chosen[count++] = layer->chunks.items[i];
        }
    }
    add_tile_maps(cells, chosen, count);
}

// LDtk's tiles go into a tile map where they fill a cell of their own, and are loose elsewhere.
static void add_stamps(cell_builder *cells) {
    const model_layer *layer = cells->layer;
    carom_vec size = layer->grid.cell_size;
    model_layer plane = {0};
    model_chunk *chunk = NULL;
    for (size_t i = 0; i < layer->stamps.count && !cells->loader->failed; i++) {
        model_stamp stamp = layer->stamps.items[i];
        if (!cells->looks[stamp.item].pieces.count) {
            continue;
        }
        carom_cell cell = crl_stamp_cell(layer, stamp);
        carom_vec tile_size = layer->items.items[stamp.item - 1].tile->size;
        if (cell.x * size.x != stamp.position.x || cell.y * size.y != stamp.position.y ||
            tile_size.x != size.x || cell.x < 0 || cell.y < 0 || cell.x >= layer->size.x ||
            cell.y >= layer->size.y) {
            add_loose(cells, stamp.item, cell, crl_apply(crl_shift(layer->offset), stamp.position));
            continue;
        }
        if (!chunk) {
            chunk = crl_add_chunk(cells->loader, &plane, layer->node, (carom_cell){0}, layer->size);
            if (!chunk) {
                return;
            }
            memset(chunk->cells, 0, crl_cell_count(chunk->size) * sizeof *chunk->cells);
        }
        chunk->cells[(size_t)cell.y * (size_t)chunk->size.x + (size_t)cell.x] = stamp.item;
    }
    add_tile_maps(cells, chunk, chunk != NULL);
}

// Returns how many pieces the chosen items would make if each cell's were loose.
static uint64_t find_looks(cell_builder *cells) {
    uint64_t loose = 0;
    for (size_t i = 0; i < cells->layer->items.count; i++) {
        const model_item *item = &cells->layer->items.items[i];
        for (size_t k = 0; k < crl_role_count(item); k++) {
            carom_level_piece *piece = item->roles[k] == cells->role
                                           ? LIST_PUSH(cells->loader, cells->looks[i + 1].pieces)
                                           : NULL;
            if (piece) {
                *piece = crl_item_piece(cells->builder, cells->layer, item, k);
                loose += item->count;
            }
        }
    }
    return loose;
}

void crl_build_cells(level_builder *builder, const model_layer *layer,
                     const carom_level_layer *shown) {
    if (!crl_has_chosen(shown)) {
        return;
    }
    level_loader *loader = builder->loader;
    cell_builder cells = {builder, loader, layer, shown, CAROM_LEVEL_SOLID, NULL, NULL};
    cells.kind_items = crl_scratch(loader, layer->items.count + 1, sizeof *cells.kind_items);
    for (; cells.role <= CAROM_LEVEL_SENSOR; cells.role++) {
        cells.looks = crl_scratch(loader, layer->items.count + 1, sizeof *cells.looks);
        uint64_t loose = cells.looks ? find_looks(&cells) : 0;
        bool upright = layer->grid.kind == GRID_ORTHOGONAL;
        if (loose && crl_expect_pieces(builder, upright ? 0 : loose, layer->node)) {
            add_chunks(&cells);
            add_stamps(&cells);
        }
    }
}
