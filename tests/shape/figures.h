// Slow, obvious measurements of rings of points and of the parts of a shape.
#ifndef TESTS_SHAPE_FIGURES_H
#define TESTS_SHAPE_FIGURES_H

#include "support/random.h"
#include "support/testing.h"

#define EVERYWHERE ((carom_bounds){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}})

// Positive for a ring that runs clockwise on screen.
double ring_area(const carom_vec *points, size_t count);

// How many times the ring runs clockwise round a point that is not on it.
int ring_winding(const carom_vec *points, size_t count, carom_vec point);

// Free the result.
carom_part *all_parts(carom_shape shape, size_t *count);

// The summed area of the parts' cores, each of which must be strictly convex.
double parts_area(carom_shape shape);

// How many of the parts' cores hold a point that is on none of their edges.
int parts_holding(carom_shape shape, carom_vec point);

// A simple polygon with deep bays: random points in a square, with the crossings undone.
void random_simple_ring(rng *random, carom_vec *points, size_t count, double size);

#endif
