// The questions of <carom/collide.h> for the rest of the core: by pointer, and unchecked.
#ifndef CRM_SHAPE_PAIR_H
#define CRM_SHAPE_PAIR_H

#include "base/tolerance.h"
#include "shape/solids.h"

#include <carom/collide.h>

bool crm_overlaps(const carom_shape *a, const carom_shape *b);
bool crm_contains(const carom_shape *shape, carom_vec point);
carom_penetration crm_contact(const carom_shape *a, const carom_shape *b);
carom_gap crm_distance(const carom_shape *a, const carom_shape *b);

// The first hit of `mover` in a mass, by all the rules: seams, thin things, one-ways, starting
// inside. Ties go to the lowest slot. With `any`, it is some hit, and only `.hit` is meaningful.
carom_hit crm_sweep(const carom_shape *mover, carom_vec delta, const crm_solids *solids, bool any);

// The first hit on one body, which can form seams and flush one-ways with those `around` it. They
// include that body, and hide no hit on it by being hit sooner.
carom_hit crm_sweep_among(const carom_shape *mover, carom_vec delta, const crm_shape_solids *target,
                          const crm_solids *around);

#endif
