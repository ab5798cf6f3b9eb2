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

#endif
