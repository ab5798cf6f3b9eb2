// Scenes of many boxes, from 8 to 24 units wide, for the benchmarks of the index.
#ifndef BENCH_CROWD_H
#define BENCH_CROWD_H

#include <carom/carom.h>

#define CROWD_BOX_SIZE 16.0 // the mean

typedef enum crowd_layout {
    CROWD_EVEN,
    CROWD_CLUSTERED, // in heaps of about 250, several times as dense
    CROWD_GIANTS,    // one in 200 is 5 to 30 times as wide
} crowd_layout;

// Every number is a multiple of 1/16, so that the floats of a peer hold it exactly.
typedef struct crowd {
    carom_bounds *bounds;
    carom_vec *velocities; // up to 2 units a frame on each axis
    size_t count;
    double side; // of the square that they start in
} crowd;

// `coverage` is the share of the square that the usual boxes would fill.
crowd crowd_new(crowd_layout layout, size_t count, double coverage);
void crowd_free(crowd *boxes);

// A world that holds them, with default options. `bodies` may be NULL.
carom_world *crowd_world(const crowd *boxes, const carom_world_def *def, carom_body *bodies);

#endif
