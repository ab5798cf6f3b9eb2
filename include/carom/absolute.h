// Absolute motion: a body only ever moves one pixel, along one axis, and its speed sets how often.
#ifndef CAROM_ABSOLUTE_H
#define CAROM_ABSOLUTE_H

#include <carom/collide.h>
#include <carom/world.h>

// A timer for each axis. It needs no world: use it alone to make your own test at each pixel.
typedef struct carom_pacer {
    carom_vec speed;    // pixels a second; it may change at any time
    carom_vec fraction; // of a pixel, earned and not yet moved; start it at zero
} carom_pacer;

// Advances to the next pixel, takes the time for that from `*seconds`, and returns the pixel: one
// of the four unit steps, x first when both are due. Returns {0, 0} once the time is used up, and
// on an error.
//
//     for (carom_cell step; step = carom_pacer_advance(&pacer, &seconds), step.x || step.y;) ...
CAROM_API carom_cell carom_pacer_advance(carom_pacer *pacer, double *seconds);

// The speed at which carom_world_pace moves a body, in pixels a second. It is apart from the
// velocity that carom_world_step uses. A new speed keeps the fractions; a speed of zero drops them.
CAROM_API bool carom_body_set_pace(carom_world *world, carom_body body, carom_vec speed);
CAROM_API carom_vec carom_body_pace(const carom_world *world, carom_body body);

typedef struct carom_pace_hit {
    carom_body body; // the one that was moving
    carom_hit hit;   // its time is in seconds
} carom_pace_hit;

typedef struct carom_pace {
    const carom_pace_hit *hits; // in time order; they last until the next carom_world_pace
    size_t hit_count;
    carom_status status;
} carom_pace;

// The most pixels that one call may ask for, of all bodies together (2^24).
#define CAROM_MAX_PACE_PIXELS 16777216.0

// Moves every body that has a pace, a pixel at a time, in time order; ties go by the order of
// carom_world_bodies. A pixel that ends touching a solid is taken, and one that would enter it is
// not. Either is a hit, and stops the body on that axis. Points meet, too.
CAROM_API carom_pace carom_world_pace(carom_world *world, double seconds);

#endif
