// Making, reading and editing tile maps.
#include "shape/tiles.h"

#include "base/digest.h"
#include "base/memory.h"

// Smaller cells would be lost in the slop.
#define SMALLEST_TILE (1.0 / 1024)

static size_t tile_chunk_count(carom_cell chunk_counts) {
    return (size_t)chunk_counts.x * (size_t)chunk_counts.y;
}

static size_t tiles_bytes(carom_cell chunk_counts) {
    return sizeof(crm_tiles) + tile_chunk_count(chunk_counts) * sizeof(crm_tile_chunk *);
}

static void release_tile_chunk(crm_tile_chunk *chunk, const carom_allocator *allocator) {
    if (chunk && crm_atomic_add(&chunk->references, -1) == 0) {
        crm_free(allocator, chunk, 1, sizeof *chunk);
    }
}

static void tiles_destroy(carom_data *data) {
    crm_tiles *tiles = (crm_tiles *)data;
    carom_allocator allocator = data->allocator;
    for (size_t i = 0; i < tile_chunk_count(tiles->chunk_counts); i++) {
        release_tile_chunk(tiles->chunks[i], &allocator);
    }
    crm_tile_kinds_release(tiles->kinds, &allocator);
    crm_free(&allocator, tiles, 1, tiles_bytes(tiles->chunk_counts));
}

static const crm_data_type tiles_type = {
    .kind = CAROM_TILES, .visit = crm_tiles_visit, .destroy = tiles_destroy};

// A map's digest is the sum of these, so that an edit updates it at once.
CRM_INLINE uint64_t tile_digest(carom_cell cell, carom_tile tile) {
    return tile ? crm_digest((uint64_t)cell.x << 40 | (uint64_t)cell.y << 16, tile) : 0;
}

// The chunk that holds a cell, made or copied so that it may be written.
static crm_tile_chunk *own_tile_chunk(crm_tiles *tiles, carom_cell cell) {
    crm_tile_chunk **place = &tiles->chunks[crm_chunk_index(tiles, cell.x, cell.y)];
    if (*place && !crm_is_shared(&(*place)->references)) {
        return *place;
    }
    crm_tile_chunk *chunk = crm_allocate_zeroed(&tiles->data.allocator, 1, sizeof *chunk);
    if (!chunk) {
        return NULL;
    }
    if (*place) {
        memcpy(chunk, *place, offsetof(crm_tile_chunk, references));
        release_tile_chunk(*place, &tiles->data.allocator);
    }
    chunk->references = 1;
    return *place = chunk;
}

CRM_INLINE void write_tile(crm_tiles *tiles, crm_tile_chunk *chunk, carom_cell cell,
                           carom_tile tile) {
    uint32_t x = (uint32_t)cell.x % CRM_CHUNK;
    uint32_t y = (uint32_t)cell.y % CRM_CHUNK;
    uint64_t others = ~((uint64_t)1 << x);
    tile = tile & CAROM_TILE_KIND_BITS ? tile : 0;
    tiles->data.digest += tile_digest(cell, tile) - tile_digest(cell, chunk->cells[y][x]);
    chunk->cells[y][x] = tile;
    chunk->rows[y].used = (chunk->rows[y].used & others) | (uint64_t)(tile != 0) << x;
    chunk->rows[y].full =
        (chunk->rows[y].full & others) | (uint64_t)crm_tile_is_full(tiles->kinds, tile) << x;
}

static bool check_tile(const crm_tiles *tiles, carom_cell cell, carom_tile tile) {
    return !(tile & CAROM_TILE_FLIP_DIAGONAL) || tiles->size.x == tiles->size.y ||
           !(tile & CAROM_TILE_KIND_BITS) || crm_tile_is_full(tiles->kinds, tile) ||
           carom_set_error(CAROM_ERROR_ARGUMENT,
                           "the tile at (%d, %d) is flipped diagonally, but cells are %g by %g",
                           (int)cell.x, (int)cell.y, tiles->size.x, tiles->size.y);
}

static bool fill_tiles(crm_tiles *tiles, const carom_tile *cells) {
    for (int32_t y = 0; y < tiles->counts.y; y++) {
        for (int32_t x = 0; x < tiles->counts.x; x++) {
            carom_cell cell = {x, y};
            carom_tile tile = *cells++;
            if (!tile) {
                continue;
            }
            crm_tile_chunk *chunk = tiles->chunks[crm_chunk_index(tiles, x, y)];
            chunk = chunk ? chunk : own_tile_chunk(tiles, cell);
            if (!chunk || !check_tile(tiles, cell, tile)) {
                return false;
            }
            write_tile(tiles, chunk, cell, tile);
        }
    }
    return true;
}

static bool check_tiles_axis(const char *count_name, int32_t count, const char *size_name,
                             double size) {
    if (count < 0 || count > CAROM_MAX_TILES_SIDE) {
        return carom_set_error(count < 0 ? CAROM_ERROR_ARGUMENT : CAROM_ERROR_LIMIT,
                               "%s is %d, and must be from 0 to %d", count_name, (int)count,
                               CAROM_MAX_TILES_SIDE);
    }
    return crm_check_size(size_name, size) &&
           (size >= SMALLEST_TILE ||
            carom_set_error(CAROM_ERROR_ARGUMENT, "%s is %g, and must be at least 1/1024",
                            size_name, size)) &&
           crm_check_field(count_name, " times the tile size", count * size);
}

static bool check_tiles_def(const carom_tiles_def *def) {
    return crm_check_pointer("def", def) &&
           check_tiles_axis("def.columns", def->columns, "def.tile_size.x", def->tile_size.x) &&
           check_tiles_axis("def.rows", def->rows, "def.tile_size.y", def->tile_size.y) &&
           crm_check_vec("def.top_left", def->top_left) && crm_check_allocator(&def->allocator) &&
           crm_check_array("def.kinds", def->kinds, def->kind_count) &&
           (def->kind_count <= CAROM_TILE_KIND_BITS + 1 ||
            carom_set_error(CAROM_ERROR_LIMIT, "def.kind_count is %zu, and must be at most %u",
                            def->kind_count, CAROM_TILE_KIND_BITS + 1));
}

carom_shape carom_tiles_new(const carom_tiles_def *def) {
    crm_tile_kinds *kinds = check_tiles_def(def) ? crm_tile_kinds_new(def) : NULL;
    if (!kinds) {
        return (carom_shape){0};
    }
    carom_cell chunk_counts = {(def->columns + CRM_CHUNK - 1) / CRM_CHUNK,
                               (def->rows + CRM_CHUNK - 1) / CRM_CHUNK};
    crm_tiles *tiles = crm_allocate_zeroed(&def->allocator, 1, tiles_bytes(chunk_counts));
    if (!tiles) {
        crm_tile_kinds_release(kinds, &def->allocator);
        return (carom_shape){0};
    }
    carom_vec size = def->tile_size;
    carom_bounds grid = {{0, 0}, {def->columns * size.x, def->rows * size.y}};
    carom_bounds extent = {kinds->cover.min, crm_add(grid.max, crm_sub(kinds->cover.max, size))};
    uint64_t digest = crm_digest_vec(crm_digest_vec(kinds->digest, size), grid.max);
    tiles->data = (carom_data){1, &tiles_type, grid, extent, def->allocator, digest};
    tiles->counts = (carom_cell){def->columns, def->rows};
    tiles->chunk_counts = chunk_counts;
    tiles->size = size;
    tiles->per_unit = crm_vec(1 / size.x, 1 / size.y);
    tiles->kinds = kinds;
    if (def->cells && !fill_tiles(tiles, def->cells)) {
        tiles_destroy(&tiles->data);
        return (carom_shape){0};
    }
    carom_shape shape = crm_shape_of(&tiles->data);
    shape.origin = def->top_left;
    return shape;
}

static crm_tiles *tiles_in(const carom_shape *shape) {
    return crm_check_kind("tiles", shape, CAROM_TILES) ? (crm_tiles *)shape->data : NULL;
}

int32_t carom_tiles_columns(carom_shape tiles) {
    const crm_tiles *map = tiles_in(&tiles);
    return map ? map->counts.x : 0;
}

int32_t carom_tiles_rows(carom_shape tiles) {
    const crm_tiles *map = tiles_in(&tiles);
    return map ? map->counts.y : 0;
}

carom_vec carom_tiles_tile_size(carom_shape tiles) {
    const crm_tiles *map = tiles_in(&tiles);
    return map ? map->size : crm_vec(0, 0);
}

carom_cell carom_tiles_cell_at(carom_shape tiles, carom_vec point) {
    const crm_tiles *map = tiles_in(&tiles);
    if (!map || !crm_check_vec("point", point)) {
        return (carom_cell){0, 0};
    }
    carom_vec offset = crm_sub(point, tiles.origin);
    return (carom_cell){(int32_t)crm_clamp(floor(offset.x / map->size.x), INT32_MIN, INT32_MAX),
                        (int32_t)crm_clamp(floor(offset.y / map->size.y), INT32_MIN, INT32_MAX)};
}

static bool tiles_hold(const crm_tiles *tiles, carom_cell cell) {
    return cell.x >= 0 && cell.y >= 0 && cell.x < tiles->counts.x && cell.y < tiles->counts.y;
}

carom_tile carom_tiles_get(carom_shape tiles, carom_cell cell) {
    const crm_tiles *map = tiles_in(&tiles);
    if (!map || !tiles_hold(map, cell)) {
        return 0;
    }
    const crm_tile_chunk *chunk = map->chunks[crm_chunk_index(map, cell.x, cell.y)];
    return chunk ? chunk->cells[cell.y % CRM_CHUNK][cell.x % CRM_CHUNK] : 0;
}

// A table of its own that shares every chunk.
static crm_tiles *copy_tiles(const crm_tiles *tiles) {
    size_t bytes = tiles_bytes(tiles->chunk_counts);
    crm_tiles *copy = crm_allocate(&tiles->data.allocator, 1, bytes);
    if (!copy) {
        return NULL;
    }
    // Other threads may be changing the count of references, so it is not read.
    size_t skipped = offsetof(carom_data, type);
    memcpy((char *)copy + skipped, (const char *)tiles + skipped, bytes - skipped);
    copy->data.references = 1;
    crm_atomic_add(&copy->kinds->references, 1);
    for (size_t i = 0; i < tile_chunk_count(copy->chunk_counts); i++) {
        if (copy->chunks[i]) {
            crm_atomic_add(&copy->chunks[i]->references, 1);
        }
    }
    return copy;
}

bool carom_tiles_set(carom_shape *tiles, carom_cell cell, carom_tile tile) {
    crm_tiles *map = crm_check_pointer("tiles", tiles) ? tiles_in(tiles) : NULL;
    if (!map || !check_tile(map, cell, tile)) {
        return false;
    }
    if (!tiles_hold(map, cell)) {
        return carom_set_error(CAROM_ERROR_ARGUMENT, "cell is (%d, %d), outside a map of %d by %d",
                               (int)cell.x, (int)cell.y, (int)map->counts.x, (int)map->counts.y);
    }
    if (carom_tiles_get(*tiles, cell) == tile) {
        return true;
    }
    crm_tiles *own = crm_is_shared(&map->data.references) ? copy_tiles(map) : map;
    crm_tile_chunk *chunk = own ? own_tile_chunk(own, cell) : NULL;
    if (!chunk) {
        if (own && own != map) {
            tiles_destroy(&own->data);
        }
        return false;
    }
    write_tile(own, chunk, cell, tile);
    if (own != map) {
        carom_shape_release(*tiles);
        tiles->data = &own->data;
    }
    return true;
}
