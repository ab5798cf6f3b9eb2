// Shapes made from a list of points: polygons, chains and ellipses.
#ifndef CAROM_POLYGON_H
#define CAROM_POLYGON_H

#include <carom/shape.h>

// The most points in a polygon, a chain or an ellipse.
#define CAROM_MAX_POINTS 65536

typedef struct carom_polygon_def {
    double radius; // grows the outline and rounds its corners
    carom_allocator allocator;
} carom_polygon_def;

// A polygon that stands where its points say. They may wind either way, repeat, or lie in line, and
// the outline may touch itself; spikes and slits of no width are left out. One that crosses itself,
// or encloses nothing, is refused, and the error names the place.
//
// A convex polygon of up to CAROM_MAX_VERTICES corners is a CAROM_POLYGON. Any other is split into
// convex parts, and is a CAROM_COMPOUND. Release either with carom_shape_release.
//
//     carom_shape ramp = carom_polygon_new((carom_vec[]){{0, 100}, {200, 0}, {200, 100}}, 3, NULL);
CAROM_API carom_shape carom_polygon_new(const carom_vec *points, size_t count,
                                        const carom_polygon_def *def);

// An open line through two or more points, solid from both sides: a compound whose part i runs from
// point i to the next. It may cross itself. Release it with carom_shape_release.
//
//     carom_shape hill = carom_chain_new((carom_vec[]){{0, 90}, {80, 40}, {200, 90}}, 3, NULL);
CAROM_API carom_shape carom_chain_new(const carom_vec *points, size_t count,
                                      const carom_polygon_def *def);

typedef struct carom_ellipse_def {
    // How far inside the true curve an edge may lie. The default, 1/200 of the larger radius, gives
    // one convex polygon of 32 corners.
    double tolerance;
    carom_allocator allocator;
} carom_ellipse_def;

// A polygon with its corners on an upright ellipse, and the same bounds. Equal radii give an exact
// circle, and a radius of zero a segment. Release it with carom_shape_release.
//
//     carom_shape pond = carom_ellipse_new((carom_vec){100, 50}, (carom_vec){40, 15}, NULL);
CAROM_API carom_shape carom_ellipse_new(carom_vec center, carom_vec radii,
                                        const carom_ellipse_def *def);

#endif
