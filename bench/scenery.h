// Worlds of awkward kinds, at any size with the same density, for the wide benchmarks.
#ifndef BENCH_SCENERY_H
#define BENCH_SCENERY_H

#include "support/random.h"

#include <carom/carom.h>

typedef enum scenery_kind {
    SCENERY_BOXES,    // 8 to 24 units wide, covering a tenth of a square
    SCENERY_CIRCLES,  // the same, but round
    SCENERY_POLYGONS, // turned hexagons
    SCENERY_CLUSTERS, // in heaps of 250, with wide gaps between
    SCENERY_SIZES,    // from 1 to 1,000 units wide, the small ones commonest
    SCENERY_STICKS,   // thin capsules 100 to 400 units long, at any angle
    SCENERY_TOWER,    // in a shaft 200 units wide
    SCENERY_FAR,      // 16 million units from the origin
    SCENERY_METRES,   // a hundred times smaller
    SCENERY_KINDS,
} scenery_kind;

extern const char *const scenery_names[SCENERY_KINDS];

typedef struct scenery {
    scenery_kind kind;
    size_t count;
    double unit;       // what stands for one pixel
    carom_bounds area; // that the bodies are spread over
    carom_shape hexagon;
    rng random;
} scenery;

scenery scenery_new(scenery_kind kind, size_t count);
void scenery_free(scenery *scene);

// Anywhere in the area, gaps included.
carom_vec scenery_point(scenery *scene);

// One more shape of the scene's kind, in its place.
carom_shape scenery_shape(scenery *scene);

#endif
