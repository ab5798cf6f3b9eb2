// A body's last few positions and hits, for finding the frame where something went wrong.
#ifndef CAROM_TRAIL_H
#define CAROM_TRAIL_H

#include <carom/collide.h>
#include <carom/world.h>

#define CAROM_MAX_TRAIL_POINTS 32
#define CAROM_MAX_TRAIL_HITS 8

// Both lists are oldest first.
typedef struct carom_trail {
    carom_vec points[CAROM_MAX_TRAIL_POINTS]; // its centre after each motion and each turn of one
    carom_hit hits[CAROM_MAX_TRAIL_HITS];     // as its moves, steps, paces and shoves reported them
    uint32_t point_count, hit_count;
} carom_trail;

// Starts a body's trail where it stands, or forgets it. carom_draw_world draws every trail.
CAROM_API bool carom_body_keep_trail(carom_world *world, carom_body body, bool keep);

// Empty for a body that keeps none.
CAROM_API carom_trail carom_body_trail(const carom_world *world, carom_body body);

#endif
