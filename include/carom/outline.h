// The solid area of a shape as outlines or as rectangles: for shadows, path finding, drawing, or
// the scenery of a physics engine. For a tile map or a mask, the time taken is linear in its cells.
#ifndef CAROM_OUTLINE_H
#define CAROM_OUTLINE_H

#include <carom/shape.h>

// A closed loop of corners, none of them repeated in a row or in line with its neighbours. On
// screen the solid is to the right: the loop runs clockwise, or the other way round a hole.
typedef struct carom_outline {
    const carom_vec *points;
    size_t count;
    bool hole;
} carom_outline;

typedef struct carom_outlines {
    const carom_outline *items;
    size_t count;
} carom_outlines;

typedef struct carom_outlines_def {
    bool one_ways; // count one-way parts as solid; by default they are left out
    carom_allocator allocator;
} carom_outlines_def;

// The border of the union of a shape's parts, where it stands, or NULL on failure. Solids that only
// meet at a corner are not joined there. A curve becomes chords, 32 to a full turn, with their ends
// on it. Points and segments have no area, and are left out.
//
//     carom_outlines *walls = carom_outlines_new(map, NULL);
//     for (size_t i = 0; walls && i < walls->count; i++) cast_shadow(walls->items[i]);
//     carom_outlines_free(walls);
CAROM_API carom_outlines *carom_outlines_new(carom_shape shape, const carom_outlines_def *def);
CAROM_API void carom_outlines_free(carom_outlines *outlines);

// Joins a shape's upright boxes (full cells, half tiles, pixels) along rows and then down columns,
// writes the rectangles, and returns how many there are. They overlap only where the boxes did.
// Slopes and round, rotated and one-way parts are left out: carom_shape_parts gives those.
CAROM_API size_t carom_shape_rectangles(carom_shape shape, carom_bounds *rectangles,
                                        size_t capacity);

#endif
