// Hands out the solid pixels within a reach, as boxes.
//
// A box is a run of pixels in one row of a block, with the same run in the rows above and below.
// So a solid block is one box, and empty blocks cost one look each.
#include "shape/mask.h"

typedef struct mask_visit {
    const crm_mask *mask;
    carom_vec origin;
    crm_grid_scan pixels;
    crm_part_fn visitor;
    void *context;
} mask_visit;

// The rows of a block, round `row`, in which a run is just the same.
CRM_INLINE crm_cell_range rows_of_run(const uint64_t *words, int row, uint64_t run) {
    uint64_t with_ends = run | run << 1 | run >> 1;
    crm_cell_range rows = {row, row};
    while (rows.first > 0 && (words[rows.first - 1] & with_ends) == run) {
        rows.first--;
    }
    while (rows.last < 63 && (words[rows.last + 1] & with_ends) == run) {
        rows.last++;
    }
    return rows;
}

// Offers the boxes that hold the `waiting` pixels of a row, and strikes them from the rows to come.
CRM_INLINE bool offer_mask_row(const mask_visit *visit, carom_cell corner, const uint64_t *words,
                               int row, uint64_t waiting, crm_cell_range to_come,
                               uint64_t *unoffered) {
    bool leftward = visit->pixels.reach->delta.x < 0;
    while (waiting) {
        crm_cell_range columns =
            crm_run_at(words[row], leftward ? crm_highest_bit(waiting) : crm_lowest_bit(waiting));
        uint64_t run = crm_range_bits(columns);
        crm_cell_range rows = rows_of_run(words, row, run);
        crm_cell_range struck = crm_common_cells(rows, to_come);
        for (int y = struck.first; y <= struck.last; y++) {
            unoffered[y] &= ~run;
        }
        waiting &= ~run;
        crm_mask_patch patch = {{corner.x + columns.first, corner.x + columns.last},
                                {corner.y + rows.first, corner.y + rows.last}};
        carom_part part = {.shape = crm_patch_box(patch, visit->origin),
                           .cell = {patch.x.first, patch.y.first},
                           .cells = {crm_range_length(columns), crm_range_length(rows)}};
        if (!visit->visitor(visit->context, &part)) {
            return false;
        }
    }
    return true;
}

// The pixels of a patch that lie in the bounds of the reach, with rows counted from the block's
// top.
CRM_INLINE crm_mask_patch swept_pixels(const mask_visit *visit, crm_mask_patch patch,
                                       carom_cell corner) {
    const crm_reach *reach = visit->pixels.reach;
    crm_duo travel = duo_mul(duo_load(&reach->delta), duo_all(reach->limit));
    crm_duo low = duo_add(duo_load(&reach->box.min), duo_min(travel, duo_all(0)));
    crm_duo high = duo_add(duo_load(&reach->box.max), duo_max(travel, duo_all(0)));
    crm_duo ends = duo_of(patch.x.last + 1, patch.y.last + 1);
    carom_cell first =
        crm_cells_past(duo_sub(low, duo_load(&visit->pixels.cell.max)), duo_all(1), ends);
    carom_cell end =
        crm_cells_past(duo_sub(high, duo_load(&visit->pixels.cell.min)), duo_all(1), ends);
    crm_cell_range rows = crm_common_cells(patch.y, (crm_cell_range){first.y, end.y - 1});
    return (crm_mask_patch){crm_common_cells(patch.x, (crm_cell_range){first.x, end.x - 1}),
                            {rows.first - corner.y, rows.last - corner.y}};
}

static bool offer_mask_block(const mask_visit *visit, carom_cell corner, crm_mask_block block) {
    crm_mask_patch solid = crm_no_patch();
    crm_range_add_bits(&solid.x, corner.x, block.columns);
    crm_range_add_bits(&solid.y, corner.y, block.rows);
    const crm_reach *reach = visit->pixels.reach;
    bool moving = reach->limit > 0;
    carom_shape box = crm_patch_box(solid, visit->origin);
    if (moving &&
        !crm_reach_touches(reach, (carom_bounds){box.origin, crm_add(box.origin, box.extent)})) {
        return true;
    }
    crm_mask_patch near = swept_pixels(visit, solid, corner);
    if (crm_patch_is_empty(near)) {
        return true;
    }
    const uint64_t *words = crm_mask_words(visit->mask, corner.x, corner.y);
    uint64_t unoffered[CRM_MASK_BLOCK];
    memcpy(unoffered + near.y.first, words + near.y.first,
           (size_t)crm_range_length(near.y) * sizeof *words);
    bool upward = reach->delta.y < 0;
    while (!crm_patch_is_empty(near)) {
        int32_t y = upward ? near.y.last-- : near.y.first++;
        uint64_t waiting = unoffered[y] & crm_range_bits(near.x);
        if (waiting && moving) {
            crm_cell_range columns =
                crm_common_cells(solid.x, crm_scan_columns(&visit->pixels, corner.y + y));
            waiting &= columns.first <= columns.last ? crm_range_bits(columns) : 0;
        }
        if (!waiting) {
            continue;
        }
        if (!offer_mask_row(visit, corner, words, y, waiting, near.y, unoffered)) {
            return false;
        }
        // The visitor may have narrowed the reach.
        crm_mask_patch narrowed = swept_pixels(visit, solid, corner);
        near = (crm_mask_patch){narrowed.x, crm_common_cells(near.y, narrowed.y)};
    }
    return true;
}

CRM_INLINE crm_grid_scan scan_of_mask(const carom_shape *shape, const crm_reach *reach,
                                      int32_t side) {
    carom_cell size = crm_mask_of(shape)->size;
    return (crm_grid_scan){reach,
                           {shape->origin, crm_add(shape->origin, crm_vec(side, side))},
                           {side, side},
                           {1.0 / side, 1.0 / side},
                           {(size.x + side - 1) / side, (size.y + side - 1) / side}};
}

bool crm_mask_visit(const carom_shape *shape, crm_reach *reach, crm_part_fn visitor,
                    void *context) {
    mask_visit visit = {crm_mask_of(shape), shape->origin, scan_of_mask(shape, reach, 1), visitor,
                        context};
    crm_grid_scan blocks = scan_of_mask(shape, reach, CRM_MASK_BLOCK);
    bool upward = reach->delta.y < 0;
    bool leftward = reach->delta.x < 0;
    crm_cell_range rows = crm_scan_rows(&blocks);
    while (rows.first <= rows.last) {
        int32_t row = upward ? rows.last-- : rows.first++;
        crm_cell_range columns = crm_scan_columns(&blocks, row);
        while (columns.first <= columns.last) {
            int32_t column = leftward ? columns.last-- : columns.first++;
            carom_cell corner = {column * CRM_MASK_BLOCK, row * CRM_MASK_BLOCK};
            crm_mask_block block = crm_mask_block_at(visit.mask, corner.x, corner.y);
            if (!block.rows) {
                continue;
            }
            if (!offer_mask_block(&visit, corner, block)) {
                return false;
            }
            columns = crm_common_cells(columns, crm_scan_columns(&blocks, row));
            rows = crm_common_cells(rows, crm_scan_rows(&blocks));
        }
    }
    return true;
}
