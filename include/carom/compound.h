// Compounds: several shapes that stand, move and collide as one.
#ifndef CAROM_COMPOUND_H
#define CAROM_COMPOUND_H

#include <carom/shape.h>

// The most parts in a compound, once the compounds among its shapes are taken apart.
#define CAROM_MAX_PARTS 1048576

typedef struct carom_compound_def {
    // NULL, or one for each shape: its open direction, or zero to leave it as it is.
    const carom_vec *one_ways;
    carom_allocator allocator;
} carom_compound_def;

// The union of shapes of any kinds, each where it stands; they may overlap. A hit's `part` is the
// index in `shapes`. The compound can be rotated, open directions and all, unless it holds a mask
// or a tile map. It retains the shapes' data. Release it with carom_shape_release.
//
//     carom_shape pieces[] = {carom_circle(8, 6, 6), carom_box(2, 12, 12, 20)};
//     carom_shape knight = carom_compound_new(pieces, 2, NULL); // hit.part == 0 is the head
CAROM_API carom_shape carom_compound_new(const carom_shape *shapes, size_t count,
                                         const carom_compound_def *def);

#endif
