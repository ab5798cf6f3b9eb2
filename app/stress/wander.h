// Random bodies, and the ways they wander.
#ifndef APP_WANDER_H
#define APP_WANDER_H

#include "dice.h"

#include <carom/shape.h>

#define WANDER_TOP_SPEED 10000.0 // pixels a frame

// A range of speeds, and how long one is kept. In a table of them the shares rise, and end at 1.
typedef struct pace {
    double up_to_share, slowest, fastest, most_frames;
} pace;

const pace *pick_pace(dice *random, const pace *paces);

typedef struct course {
    carom_vec delta; // each frame
    int frames_left;
} course;

// A box, circle or capsule, about `size` across at most, anywhere in the area.
carom_shape wander_shape(dice *random, double size, carom_bounds area);

// The next frame's motion. Start with a zeroed course. Some courses aim at one of the landmarks.
carom_vec wander_step(dice *random, course *current, carom_shape body, point_list landmarks);

#endif
