// Finds the movers' regions that cross a new one. Most steps ask it little, so it is made to be
// quick to fill: a linked grid for the regions of the usual size, and a broad phase for the rest.
#ifndef CRM_MOTION_STEP_GRID_H
#define CRM_MOTION_STEP_GRID_H

#include "index/broad.h"

// The regions and their kinds, by id. Only the ids that were put in the grid are read.
typedef struct crm_regions {
    CRM_LIST(crm_rect) rects;
    CRM_LIST(uint8_t) kinds;
} crm_regions;

// Zero it, set the first two fields, and free it with crm_grid_free.
typedef struct crm_grid {
    const carom_allocator *allocator;
    const crm_regions *regions;
    bool filled;
    float cell, per_cell;
    uint64_t kinds; // of what it holds, as bits
    CRM_LIST(uint32_t) heads;
    CRM_LIST(uint32_t) nexts; // by id: the next in its cell
    crm_broad *large;
    CRM_LIST(uint32_t) large_ids; // some perhaps twice, or no longer
} crm_grid;

void crm_grid_free(crm_grid *grid);

// Forgets what it held, and takes the first `count` regions, of which there is at least one. They
// are all of these kinds.
bool crm_grid_fill(crm_grid *grid, size_t count, uint64_t kinds);

// A region may change only while it is out of the grid.
bool crm_grid_put(crm_grid *grid, uint32_t id);
void crm_grid_remove(crm_grid *grid, uint32_t id);

// Offers once each region of these kinds that crosses the area. False if memory ran out.
bool crm_grid_search(crm_grid *grid, crm_rect area, uint64_t kinds, crm_id_fn visitor,
                     void *context);

#endif
