// The broad phase of a world: keeps boxes by id, and picks the right structure for each by itself.
//
// Changes cost O(1) and only note what is stale. The upkeep happens in crm_broad_refresh, and only
// for the layers asked about. Every answer is a superset of the truth, in no particular order.
#ifndef CRM_INDEX_BROAD_H
#define CRM_INDEX_BROAD_H

#include "base/reach.h"

typedef struct crm_broad crm_broad;

// Who meets whom: each one's `hits` includes the other's `layer`, and they are not both fixed.
typedef struct crm_broad_role {
    uint32_t layer, hits;
    bool fixed;
} crm_broad_role;

crm_broad *crm_broad_new(const carom_allocator *allocator);
void crm_broad_free(crm_broad *broad);

// Makes room for ids below `id_count`. The next three calls then never fail.
bool crm_broad_reserve(crm_broad *broad, size_t id_count);
// Adds a box, or replaces the box and role of an id that is there.
void crm_broad_put(crm_broad *broad, uint32_t id, carom_bounds bounds, crm_broad_role role);
void crm_broad_move(crm_broad *broad, uint32_t id, carom_bounds bounds);
void crm_broad_remove(crm_broad *broad, uint32_t id);

// Call it before searching these layers; it is quick when nothing is stale. If memory runs out it
// returns false, and may be called again. After it, searches only read, so they can nest and run on
// many threads, as can further refreshes of the same layers.
bool crm_broad_refresh(crm_broad *broad, uint32_t layers);

// Returning false ends the search.
typedef bool (*crm_id_fn)(void *context, uint32_t id);

// Offers once each id on one of `layers` whose box is within reach, roughly nearest first along
// reach->delta, and heeds a limit that the visitor lowers.
void crm_broad_search(const crm_broad *broad, crm_reach *reach, uint32_t layers, crm_id_fn visitor,
                      void *context);

// Offers every id whose box is within *distance of the point; the visitor lowers that as it goes.
void crm_broad_nearest(const crm_broad *broad, carom_vec point, const double *distance,
                       uint32_t layers, crm_id_fn visitor, void *context);

// Shows the cells and nodes in use that touch `view`, for debug drawing. Depth 0 is the outermost.
void crm_broad_cells(const crm_broad *broad, carom_bounds view,
                     void (*visitor)(void *context, carom_bounds cell, int depth), void *context);

#endif
