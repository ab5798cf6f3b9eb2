// Seeded random bodies and the ways they wander: the same on every machine.
#ifndef APP_WANDER_H
#define APP_WANDER_H

#include "vec.h"

#include <carom/shape.h>

#define WANDER_TOP_SPEED 10000.0 // pixels a frame

typedef struct dice {
    uint64_t state; // start it at any seed
} dice;

typedef struct course {
    carom_vec delta; // each frame
    int frames_left;
} course;

// A box, circle or capsule, about `size` across at most, anywhere in the area.
carom_shape wander_shape(dice *random, double size, carom_bounds area);

// The next frame's motion. Start with a zeroed course. Some courses aim at one of the landmarks.
carom_vec wander_step(dice *random, course *current, carom_shape body, point_list landmarks);

// Any one of a list that is not empty.
carom_vec pick(dice *random, point_list from);

// A number from `low` up to `high`. If `whole`, it is rounded up.
double roll(dice *random, double low, double high);
double roll_tidy(dice *random, double low, double high, bool whole);

// True for this share of the calls.
bool chance(dice *random, double share);

#endif
