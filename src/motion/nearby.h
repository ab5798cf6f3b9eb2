// The few parts round a mover, gathered once for all the sweeps of one move.
#ifndef CRM_MOTION_NEARBY_H
#define CRM_MOTION_NEARBY_H

#include "shape/touch.h"
#include "world/selection.h"

#define CRM_NEARBY_CAPACITY 32

typedef struct crm_nearby_part {
    crm_core bounds;
    carom_part part;
    carom_body body;
} crm_nearby_part;

typedef struct crm_nearby {
    crm_solids solids;       // answers as `source` does
    crm_world_solids source; // answers any search that leaves the region
    crm_core region;         // empty if nothing was gathered, or it was too crowded
    int count;
    crm_nearby_part items[CRM_NEARBY_CAPACITY + 2]; // then empty bounds, to fill up a pair
} crm_nearby;

// Makes a view of what blocks a body, with nothing gathered yet. False if memory ran out.
bool crm_open_nearby(crm_nearby *nearby, carom_world *world, carom_body body);

// Keeps the parts in the region between two corners, unless they are too many.
void crm_gather_nearby(crm_nearby *nearby, crm_duo min, crm_duo max);

// What crm_nearby_touching gives for a box that leaves the region.
#define CRM_BEYOND_NEARBY UINT64_MAX

CRM_INLINE crm_duo crm_axes_touching(crm_core a, crm_core b) {
    return duo_and(duo_at_most(a.min, b.max), duo_at_most(b.min, a.max));
}

// A bit for each item whose bounds touch a box.
CRM_INLINE uint64_t crm_nearby_touching(const crm_nearby *nearby, crm_core box) {
    crm_duo held =
        duo_and(duo_at_most(nearby->region.min, box.min), duo_at_most(box.max, nearby->region.max));
    if (CRM_UNLIKELY(duo_bits(held) != 3)) {
        return CRM_BEYOND_NEARBY;
    }
    // In pairs, so that the usual counts all take one turn.
    uint64_t touching = 0;
    int i = 0;
    do {
        crm_duo first = crm_axes_touching(nearby->items[i].bounds, box);
        crm_duo second = crm_axes_touching(nearby->items[i + 1].bounds, box);
        crm_duo both = duo_and(duo_lows(first, second), duo_highs(first, second));
        touching |= (uint64_t)duo_bits(both) << i;
        i += 2;
    } while (i < nearby->count);
    return touching;
}

CRM_INLINE crm_core crm_core_from(carom_bounds bounds) {
    return (crm_core){duo_from(bounds.min), duo_from(bounds.max)};
}

CRM_INLINE crm_core crm_core_grown(crm_core core, double margin) {
    return (crm_core){duo_sub(core.min, duo_all(margin)), duo_add(core.max, duo_all(margin))};
}

CRM_INLINE crm_core crm_core_swept(crm_core core, crm_duo delta) {
    return (crm_core){duo_add(core.min, duo_min(delta, duo_all(0))),
                      duo_add(core.max, duo_max(delta, duo_all(0)))};
}

#endif
