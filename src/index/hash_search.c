// Searching a hash: by area, along a line, and outward from a point.
#include "index/hash.h"

typedef struct hash_walk {
    const crm_hash *hash;
    const crm_store *store;
    crm_search *search;
    crm_rect area;          // a box must cross this,
    const crm_reach *reach; // and be within this, if there is one,
    const double *distance; // and be this near the point, if there is one
    carom_vec point;
} hash_walk;

// Offers the boxes of a bucket that are in the cell with `key`, or in any cell.
CRM_INLINE bool walk_bucket(const hash_walk *walk, const crm_chain *bucket, uint32_t key,
                            bool any_cell) {
    const crm_link *links = walk->store->links;
    walk->search->tests += bucket->count;
    for (uint32_t id = bucket->first; id != CRM_NO_ID; id = links[id].next) {
        crm_rect rect = walk->store->rects[id];
        if (!(crm_rects_cross(rect, walk->area) & (any_cell | (links[id].place == key)))) {
            continue;
        }
        carom_bounds bounds = crm_bounds_grown(crm_rect_bounds(rect), CAROM_SLOP);
        if ((walk->reach && !crm_reach_touches(walk->reach, bounds)) ||
            (walk->distance &&
             crm_bounds_distance(bounds, crm_bounds_at(walk->point)) > *walk->distance)) {
            continue;
        }
        if (!walk->search->visitor(walk->search->context, id)) {
            return false;
        }
    }
    return true;
}

static bool walk_every_bucket(const hash_walk *walk) {
    for (size_t i = 0; i < walk->hash->buckets.count; i++) {
        if (!walk_bucket(walk, &walk->hash->buckets.items[i], 0, true)) {
            return false;
        }
    }
    return true;
}

static bool walk_hash_cells(const hash_walk *walk, const crm_hash_range *range) {
    for (int64_t y = range->low[1]; y <= range->high[1]; y++) {
        for (int64_t x = range->low[0]; x <= range->high[0]; x++) {
            uint32_t key = crm_hash_key(x, y);
            if (!walk_bucket(walk, crm_hash_bucket(walk->hash, key), key, false)) {
                return false;
            }
        }
    }
    return true;
}

// Narrows a range, on one axis, to the cells of the boxes that can touch a span.
CRM_INLINE void narrow_hash_range(const crm_hash *hash, crm_hash_range *range, int axis,
                                  double from, double to) {
    const double beyond_all = 16 * CAROM_MAX_NUMBER; // keeps the cell's number in range
    from = crm_clamp(from - hash->largest * (1 + 0x1p-20) - CAROM_SLOP, -beyond_all, beyond_all);
    int64_t low = crm_hash_cell(hash, from);
    int64_t high = crm_hash_cell(hash, crm_clamp(to + CAROM_SLOP, -beyond_all, beyond_all));
    range->low[axis] = low > range->low[axis] ? low : range->low[axis];
    range->high[axis] = high < range->high[axis] ? high : range->high[axis];
}

CRM_INLINE double cells_across(const crm_hash_range *range, int axis) {
    return (double)(range->high[axis] - range->low[axis] + 1);
}

// Takes the slices of cells across the main axis of the motion, in the order that it meets them.
static bool walk_slices(const hash_walk *walk, const crm_hash_range *range, int axis) {
    const crm_hash *hash = walk->hash;
    const crm_reach *reach = walk->reach;
    const double low[2] = {reach->box.min.x, reach->box.min.y};
    const double high[2] = {reach->box.max.x, reach->box.max.y};
    const double delta[2] = {reach->delta.x, reach->delta.y};
    double per_unit = 1 / delta[axis];
    for (int64_t i = 0; i <= range->high[axis] - range->low[axis]; i++) {
        int64_t at = delta[axis] > 0 ? range->low[axis] + i : range->high[axis] - i;
        double start = (double)at * hash->cell - CAROM_SLOP;
        double end = start + hash->cell + hash->largest * (1 + 0x1p-20) + 2 * CAROM_SLOP;
        double times[2] = {(start - high[axis]) * per_unit, (end - low[axis]) * per_unit};
        double enter = crm_max(crm_min(times[0], times[1]), 0);
        double leave = crm_min(crm_max(times[0], times[1]), reach->limit);
        if (enter > reach->limit) {
            break;
        }
        double aside[2] = {enter * delta[!axis], leave * delta[!axis]};
        crm_hash_range slice = *range;
        slice.low[axis] = slice.high[axis] = at;
        narrow_hash_range(hash, &slice, !axis, low[!axis] + crm_min(aside[0], aside[1]),
                          high[!axis] + crm_max(aside[0], aside[1]));
        if (!walk_hash_cells(walk, &slice)) {
            return false;
        }
    }
    return true;
}

bool crm_hash_search(const crm_hash *hash, const crm_store *store, const crm_reach *reach,
                     crm_search *search) {
    crm_rect area = crm_rect_around(crm_reach_bounds(reach));
    crm_hash_range range = hash->used;
    narrow_hash_range(hash, &range, 0, area.left, area.right);
    narrow_hash_range(hash, &range, 1, area.top, area.bottom);
    double columns = cells_across(&range, 0);
    double rows = cells_across(&range, 1);
    if (columns <= 0 || rows <= 0) {
        return true;
    }
    hash_walk walk = {.hash = hash, .store = store, .search = search, .area = area};
    int axis = fabs(reach->delta.y) > fabs(reach->delta.x);
    double cells = columns * rows;
    if (fabs(axis ? reach->delta.y : reach->delta.x) * reach->limit > hash->cell) {
        walk.reach = reach;
        carom_vec size = crm_bounds_size(reach->box);
        cells = crm_min(cells, cells_across(&range, axis) * ((size.x + size.y) / hash->cell + 3));
    }
    if (cells > (double)hash->buckets.count || crm_max(columns, rows) > CRM_HASH_PERIOD) {
        return walk_every_bucket(&walk);
    }
    return walk.reach ? walk_slices(&walk, &range, axis) : walk_hash_cells(&walk, &range);
}

bool crm_hash_near(const crm_hash *hash, const crm_store *store, carom_vec point,
                   const double *distance, crm_search *search) {
    const crm_rect everywhere = {-INFINITY, -INFINITY, INFINITY, INFINITY};
    hash_walk walk = {hash, store, search, everywhere, NULL, distance, point};
    // Each square is twice as wide as the last, so walking the middle again adds only a third.
    double radius = hash->cell / 4;
    do {
        radius = crm_min(2 * radius, *distance);
        crm_hash_range range = hash->used;
        narrow_hash_range(hash, &range, 0, point.x - radius, point.x + radius);
        narrow_hash_range(hash, &range, 1, point.y - radius, point.y + radius);
        double columns = cells_across(&range, 0);
        double rows = cells_across(&range, 1);
        if (columns <= 0 || rows <= 0) {
            continue;
        }
        if (columns * rows > (double)hash->buckets.count || radius > 16 * CAROM_MAX_NUMBER) {
            return walk_every_bucket(&walk);
        }
        if (!walk_hash_cells(&walk, &range)) {
            return false;
        }
    } while (radius < *distance);
    return true;
}
