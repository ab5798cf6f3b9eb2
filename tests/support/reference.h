// Slow, obvious geometry that shares nothing with the kernel, and random shapes to hold it against.
#ifndef TESTS_SUPPORT_REFERENCE_H
#define TESTS_SUPPORT_REFERENCE_H

#include "support/random.h"
#include "support/testing.h"

#define EVERYWHERE ((carom_bounds){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}})

// The least signed distance between a convex part of one and of the other; negative is a depth.
// One-way parts count only if asked. Parts further apart than `within` may be left out.
double reference_gap(carom_shape a, carom_shape b, bool one_ways, double within);

// The least of that gap as a moves by delta * [0, until], where that is negative.
double reference_path_gap(carom_shape a, carom_vec delta, double until, carom_shape b,
                          bool one_ways);

#define CONVEX_FORMS 9

// One of the convex forms, about `size` across, near `center`. With `whole`, its numbers are whole,
// which makes shapes touch and line up exactly. Release it.
carom_shape random_convex(rng *random, int form, carom_vec center, double size, bool whole);

carom_shape shifted(carom_shape shape, carom_vec delta, double factor);

#endif
