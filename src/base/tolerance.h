// Every tolerance of the geometry, in the user's units. At the largest coordinates rounding is
// 1/256 of the slop, so each stands well clear of it.
#ifndef CRM_BASE_TOLERANCE_H
#define CRM_BASE_TOLERANCE_H

#include <carom/base.h>

// A path is tested against solids shrunk by this, so that it glides over the seams between them.
#define CRM_SHRINK (CAROM_SLOP / 2)

// A gap or depth up to this is rounding: closing it would only make a resting body tremble.
#define CRM_FLUSH (CAROM_SLOP / 8)

// A mover stops this short of what it could not tell its side of: a point on a segment, say.
#define CRM_CLEARANCE (CAROM_SLOP * 0.75)

// How much a search grows its box, so as to find all that is touched.
#define CRM_MARGIN (CAROM_SLOP * 4)

// The sine of an angle up to this counts as parallel.
#define CRM_PARALLEL 1e-12

// The same for a motion of some length. Over a very long one, that slant would add up to a depth.
static inline double crm_parallel(double length) {
    const double deepest = CAROM_SLOP / 4;
    return length <= deepest / CRM_PARALLEL ? CRM_PARALLEL : deepest / length;
}

#endif
