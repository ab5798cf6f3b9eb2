// The few parts round a mover, gathered once for all the sweeps of one move.
#ifndef CRM_MOTION_NEARBY_H
#define CRM_MOTION_NEARBY_H

#include "shape/solids.h"

#define CRM_NEARBY_CAPACITY 32

typedef struct crm_nearby {
    crm_solids solids;
    const crm_solids *source; // answers any search that leaves the region
    carom_bounds region;
    int count;
    struct {
        carom_bounds bounds;
        carom_part part;
        carom_body body;
    } items[CRM_NEARBY_CAPACITY];
} crm_nearby;

// Returns a view that answers as `source` does: this one, or `source` if the region is too crowded.
const crm_solids *crm_gather_nearby(crm_nearby *nearby, const crm_solids *source,
                                    carom_bounds region);

#endif
