// How much, and where, two shapes of any kinds overlap.
#ifndef CAROM_AREA_H
#define CAROM_AREA_H

#include <carom/shape.h>

// The area that lies in both, exact but for rounding: curves count as curves, and parts of a
// compound that cover each other count once. For two masks at a whole offset it is the number of
// common pixels. Points and segments have none. A shape against itself gives its own area.
//
//     double sunk = carom_overlap_area(hull, water) / carom_overlap_area(hull, hull);
CAROM_API double carom_overlap_area(carom_shape a, carom_shape b);

// Whether they overlap, as carom_overlaps says, and if so a point that lies in both: where to draw
// the spark. Far cheaper than carom_contact when they are deep in each other.
CAROM_API bool carom_overlap_point(carom_shape a, carom_shape b, carom_vec *point);

#endif
