// Finding the bodies at a place, in the order of their slots.
#ifndef CRM_WORLD_GATHER_H
#define CRM_WORLD_GATHER_H

#include "world/world.h"

typedef enum crm_probe_kind {
    CRM_PROBE_SHAPE,  // bodies that overlap `shape`, whose extent is `box`
    CRM_PROBE_POINT,  // bodies that hold `box.min`
    CRM_PROBE_EXTENT, // bodies whose extents touch `box`
} crm_probe_kind;

typedef struct crm_probe {
    crm_probe_kind kind;
    carom_bounds box;
    const carom_shape *shape;
} crm_probe;

// Writes the first `capacity` of them and returns the full count. The index must be fresh for the
// selection. It needs no memory but the part of `bodies` that it fills.
size_t crm_gather(const carom_world *world, const crm_selection *selection, const crm_probe *probe,
                  carom_body *bodies, size_t capacity);

#endif
