// Shapes made from a list of points.
#ifndef CAROM_POLYGON_H
#define CAROM_POLYGON_H

#include <carom/shape.h>

typedef struct carom_polygon_def {
    double radius; // grows the outline and rounds its corners
    carom_allocator allocator;
} carom_polygon_def;

// A polygon that stands where its points say. They may wind either way, repeat, or lie in line.
// Release it with carom_shape_release.
//
//     carom_shape ramp = carom_polygon_new((carom_vec[]){{0, 100}, {200, 0}, {200, 100}}, 3, NULL);
CAROM_API carom_shape carom_polygon_new(const carom_vec *points, size_t count,
                                        const carom_polygon_def *def);

#endif
