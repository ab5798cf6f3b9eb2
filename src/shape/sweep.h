// The first hit of any shape moving through a mass of parts.
#ifndef CRM_SHAPE_SWEEP_H
#define CRM_SHAPE_SWEEP_H

#include "shape/pair.h"

typedef struct crm_sweep_def {
    const carom_shape *mover;
    carom_vec delta;
    carom_vec up; // unit; a lone corner met by a corner counts as floor or ceiling
    bool moves;   // the mover will be left where it stops, so it must know which side it is on
    bool stuck;   // a part that it is in is no `inside` hit, but blocks motion deeper into it
    bool any;     // any hit will do
    bool mutual;  // the solids are swept at the mover too, so only one-ways block its one-ways
    bool one_way; // with that: all of the mover is one-way
    const crm_solids *around; // as for crm_sweep_among, when the solids are all of one body,
    carom_body target;        // which is this one
} crm_sweep_def;

typedef struct crm_strike {
    carom_hit hit;    // an `inside` hit has the normal of one part, which may be an inner edge's
    carom_vec origin; // where the mover's origin ends: flush with the hit, or the whole way
    bool whole;       // the body hit is convex
    bool one_way;
} crm_strike;

void crm_first_strike(const crm_sweep_def *def, const crm_solids *solids, crm_strike *strike);

#endif
