// Which cells of a grid a reach passes over, for grids that keep their rows as 64-bit words.
#ifndef CRM_SHAPE_GRID_SCAN_H
#define CRM_SHAPE_GRID_SCAN_H

#include "base/duo.h"
#include "base/reach.h"

#include <carom/shape.h>

// From `first` to `last`, both included; empty when first > last.
typedef struct crm_cell_range {
    int32_t first, last;
} crm_cell_range;

typedef struct crm_grid_scan {
    const crm_reach *reach;
    carom_bounds cell;  // all that cell (0, 0) may cover, overhang included
    carom_vec size;     // of a cell
    carom_vec per_unit; // 1 / size
    carom_cell counts;
} crm_grid_scan;

// The cells of one axis that meet [low, high], given that cell i covers [start, end] + i * size.
CRM_INLINE crm_cell_range crm_cells_between(double low, double high, double start, double end,
                                            double per_unit, int32_t count) {
    // Shifted by one so that truncation is floor. A cell that ends exactly at `low` is left out.
    double first = crm_clamp((low - end) * per_unit + 1, 0, count);
    double last = crm_clamp((high - start) * per_unit + 1, 0, count);
    return (crm_cell_range){(int32_t)first, (int32_t)last - 1};
}

// On both axes at once: how many cells have an edge at or before a place that is `offset` past the
// same edge of the first.
CRM_INLINE carom_cell crm_cells_past(crm_duo offset, crm_duo per_unit, crm_duo counts) {
    crm_duo cells =
        duo_min(duo_max(duo_add(duo_mul(offset, per_unit), duo_all(1)), duo_all(0)), counts);
    return (carom_cell){(int32_t)duo_x(cells), (int32_t)duo_y(cells)};
}

CRM_INLINE crm_cell_range crm_scan_rows(const crm_grid_scan *scan) {
    carom_bounds swept = crm_reach_bounds(scan->reach);
    return crm_cells_between(swept.min.y, swept.max.y, scan->cell.min.y, scan->cell.max.y,
                             scan->per_unit.y, scan->counts.y);
}

// The columns that the reach passes over while it is in a row.
CRM_INLINE crm_cell_range crm_scan_columns(const crm_grid_scan *scan, int32_t row) {
    const crm_reach *reach = scan->reach;
    double from = 0;
    double until = reach->limit;
    if (fabs(reach->delta.y) * until > CAROM_SLOP) {
        double top = (scan->cell.min.y + row * scan->size.y - reach->box.max.y) / reach->delta.y;
        double bottom = (scan->cell.max.y + row * scan->size.y - reach->box.min.y) / reach->delta.y;
        from = crm_max(from, crm_min(top, bottom));
        until = crm_min(until, crm_max(top, bottom));
    }
    double left = reach->box.min.x + crm_min(reach->delta.x * from, reach->delta.x * until);
    double right = reach->box.max.x + crm_max(reach->delta.x * from, reach->delta.x * until);
    return crm_cells_between(left, right, scan->cell.min.x, scan->cell.max.x, scan->per_unit.x,
                             scan->counts.x);
}

CRM_INLINE crm_cell_range crm_common_cells(crm_cell_range a, crm_cell_range b) {
    return (crm_cell_range){a.first > b.first ? a.first : b.first,
                            a.last < b.last ? a.last : b.last};
}

// Takes the cells of one word off the start of a range, or off its end.
CRM_INLINE crm_cell_range crm_take_word(crm_cell_range *cells, bool from_end) {
    int32_t base = (from_end ? cells->last : cells->first) & ~63;
    crm_cell_range taken = crm_common_cells(*cells, (crm_cell_range){base, base + 63});
    if (from_end) {
        cells->last = base - 1;
    } else {
        cells->first = base + 64;
    }
    return taken;
}

// The bits from `first` to `last`, both within 0..63.
CRM_INLINE uint64_t crm_bits_between(int first, int last) {
    return (UINT64_MAX << first) & (UINT64_MAX >> (63 - last));
}

// The unbroken run of set bits that holds `bit`.
CRM_INLINE crm_cell_range crm_run_at(uint64_t bits, int bit) {
    uint64_t gaps_above = ~bits >> bit;
    uint64_t gaps_below = ~bits << (63 - bit);
    return (crm_cell_range){gaps_below ? bit - 62 + crm_highest_bit(gaps_below) : 0,
                            gaps_above ? bit + crm_lowest_bit(gaps_above) - 1 : 63};
}

#endif
