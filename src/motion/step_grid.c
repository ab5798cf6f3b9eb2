#include "motion/step_grid.h"

#include "index/sort.h"

#include <string.h>

enum {
    GRID_SAMPLES = 16
};

// As the next, for an id that is in no cell.
#define GRID_NO_CELL (CRM_NO_ID - 1)

void crm_grid_free(crm_grid *grid) {
    CRM_LIST_FREE(grid->allocator, grid->heads);
    CRM_LIST_FREE(grid->allocator, grid->nexts);
    CRM_LIST_FREE(grid->allocator, grid->large_ids);
    crm_broad_free(grid->large);
}

// The column or row of a coordinate. The bias makes the conversion round down on both sides of
// zero.
CRM_INLINE int64_t grid_line(const crm_grid *grid, float at) {
    return (int64_t)((double)at * grid->per_cell + 0x1p40);
}

// Cells side by side get heads side by side. Kinds are kept apart, so that a crowd of bullets that
// ignore each other is no burden to them.
CRM_INLINE uint32_t *grid_head(const crm_grid *grid, int64_t x, int64_t y, uint32_t kind) {
    uint64_t row = (((uint64_t)y << 6) + kind) * 0x9E3779B97F4A7C15U >> 32;
    return &grid->heads.items[(row + (uint64_t)x) & (grid->heads.count - 1)];
}

// A region is in the cell of its top-left corner.
CRM_INLINE uint32_t *grid_head_of(const crm_grid *grid, uint32_t id) {
    crm_rect rect = grid->regions->rects.items[id];
    return grid_head(grid, grid_line(grid, rect.left), grid_line(grid, rect.top),
                     grid->regions->kinds.items[id]);
}

CRM_NOINLINE static bool put_large_region(crm_grid *grid, uint32_t id) {
    grid->nexts.items[id] = GRID_NO_CELL;
    grid->large = grid->large ? grid->large : crm_broad_new(grid->allocator, CAROM_SIMD_BEST);
    if (!grid->large || !crm_broad_reserve(grid->large, (size_t)id + 1) ||
        !CRM_PUSH(grid->allocator, grid->large_ids, id)) {
        return false;
    }
    uint32_t layer = 1U << grid->regions->kinds.items[id] % 32;
    crm_broad_put(grid->large, id, crm_rect_bounds(grid->regions->rects.items[id]),
                  (crm_broad_role){.layer = layer});
    return true;
}

// False if it is too large for a cell.
CRM_INLINE bool put_in_cell(const crm_grid *grid, uint32_t id) {
    if (CRM_UNLIKELY(crm_rect_size(grid->regions->rects.items[id]) > grid->cell)) {
        return false;
    }
    uint32_t *head = grid_head_of(grid, id);
    grid->nexts.items[id] = *head;
    *head = id;
    return true;
}

bool crm_grid_put(crm_grid *grid, uint32_t id) {
    if (!CRM_RESERVE(grid->allocator, grid->nexts, (size_t)id + 1)) {
        return false;
    }
    while (grid->nexts.count <= id) {
        grid->nexts.items[grid->nexts.count++] = GRID_NO_CELL;
    }
    grid->kinds |= (uint64_t)1 << grid->regions->kinds.items[id];
    return put_in_cell(grid, id) || put_large_region(grid, id);
}

void crm_grid_remove(crm_grid *grid, uint32_t id) {
    if (grid->nexts.items[id] == GRID_NO_CELL) {
        crm_broad_remove(grid->large, id);
        return;
    }
    uint32_t *place = grid_head_of(grid, id);
    while (*place != id) {
        place = &grid->nexts.items[*place];
    }
    *place = grid->nexts.items[id];
    grid->nexts.items[id] = GRID_NO_CELL;
}

bool crm_grid_fill(crm_grid *grid, size_t count, uint64_t kinds) {
    while (grid->large_ids.count) {
        crm_broad_remove(grid->large, grid->large_ids.items[--grid->large_ids.count]);
    }
    size_t heads = (size_t)1 << crm_bit_count(count | 32);
    grid->heads.count = grid->nexts.count = 0;
    if (!CRM_RESERVE(grid->allocator, grid->heads, heads) ||
        !CRM_RESERVE(grid->allocator, grid->nexts, count)) {
        return false;
    }
    memset(grid->heads.items, 0xFF, heads * sizeof *grid->heads.items);
    grid->heads.count = heads;
    grid->nexts.count = count;
    float sizes[GRID_SAMPLES];
    size_t samples = count < GRID_SAMPLES ? count : GRID_SAMPLES;
    for (size_t i = 0; i < samples; i++) {
        sizes[i] = crm_rect_size(grid->regions->rects.items[crm_sample_index(i, samples, count)]);
    }
    grid->cell = crm_maxf(2 * crm_typical_size(sizes, samples), 0x1p-10F);
    grid->per_cell = 1 / grid->cell;
    grid->kinds = kinds;
    const crm_grid filling = *grid; // which the loop can keep in registers
    for (uint32_t id = 0; id < count; id++) {
        if (!put_in_cell(&filling, id) && !put_large_region(grid, id)) {
            return false;
        }
    }
    grid->filled = true;
    return true;
}

typedef struct grid_search {
    const crm_grid *grid;
    crm_rect area;
    uint64_t kinds;
    crm_id_fn visitor;
    void *context;
} grid_search;

static bool offer_if_crossing(void *context, uint32_t id) {
    const grid_search *search = context;
    const crm_regions *regions = search->grid->regions;
    return !(search->kinds >> regions->kinds.items[id] & 1) ||
           !crm_rects_cross(regions->rects.items[id], search->area) ||
           search->visitor(search->context, id);
}

static void search_grid_cell(const grid_search *search, int64_t x, int64_t y, uint32_t kind) {
    const crm_grid *grid = search->grid;
    for (uint32_t id = *grid_head(grid, x, y, kind); id != CRM_NO_ID; id = grid->nexts.items[id]) {
        const crm_rect *rect = &grid->regions->rects.items[id];
        if (crm_edges_cross(quad_load(rect), quad_load(&search->area)) &&
            grid->regions->kinds.items[id] == kind && grid_line(grid, rect->left) == x &&
            grid_line(grid, rect->top) == y) {
            search->visitor(search->context, id);
        }
    }
}

static void search_grid_cells(grid_search *search) {
    const crm_grid *grid = search->grid;
    double back = grid->cell * 1.0001; // sizes were rounded
    crm_rect from = crm_rect_around(crm_bounds_grown(crm_rect_bounds(search->area), back));
    int64_t left = grid_line(grid, from.left);
    int64_t top = grid_line(grid, from.top);
    int64_t right = grid_line(grid, search->area.right);
    int64_t bottom = grid_line(grid, search->area.bottom);
    if ((double)(right - left + 1) * (double)(bottom - top + 1) > (double)grid->nexts.count) {
        for (uint32_t id = 0; id < grid->nexts.count; id++) {
            if (grid->nexts.items[id] != GRID_NO_CELL) {
                offer_if_crossing(search, id);
            }
        }
        return;
    }
    for (uint64_t kinds = search->kinds; kinds; kinds &= kinds - 1) {
        for (int64_t y = top; y <= bottom; y++) {
            for (int64_t x = left; x <= right; x++) {
                search_grid_cell(search, x, y, (uint32_t)crm_lowest_bit(kinds));
            }
        }
    }
}

bool crm_grid_search(crm_grid *grid, crm_rect area, uint64_t kinds, crm_id_fn visitor,
                     void *context) {
    grid_search search = {grid, area, kinds & grid->kinds, visitor, context};
    if (!search.kinds) {
        return true;
    }
    search_grid_cells(&search);
    if (grid->large_ids.count) {
        uint32_t layers = (uint32_t)(search.kinds | search.kinds >> 32);
        crm_reach reach = crm_reach_of(crm_rect_bounds(area));
        if (!crm_broad_refresh(grid->large, layers)) {
            return false;
        }
        crm_broad_search(grid->large, &reach, layers, offer_if_crossing, &search);
    }
    return true;
}
