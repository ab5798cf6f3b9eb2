// Finding the bodies at a place, in the order of their slots.
#ifndef CRM_WORLD_GATHER_H
#define CRM_WORLD_GATHER_H

#include "world/selection.h"

// What a body must do to a probe in order to be found.
typedef enum crm_probing {
    CRM_OVERLAP_PROBE,
    CRM_HOLD_PROBE,  // which is a point
    CRM_TOUCH_PROBE, // which is an upright box; the body's extent will do
} crm_probing;

// Writes the first `capacity` of them and returns the full count. The index must be fresh for the
// selection. It needs no memory but the part of `bodies` that it fills.
size_t crm_gather(const carom_world *world, const crm_selection *selection, crm_probing probing,
                  const carom_shape *probe, carom_body *bodies, size_t capacity);

#endif
