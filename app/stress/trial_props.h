// The platforms and sensors that a trial of characters adds to the level.
#ifndef APP_TRIAL_PROPS_H
#define APP_TRIAL_PROPS_H

#include "trial_ground.h"

#include <carom/push.h>

enum {
    PROP_PLATFORMS = OBSTACLES_MOVING, // these come first
    PROP_COUNT = PROP_PLATFORMS + 8,
};

// It goes to and fro, through whatever scenery is in its way.
typedef struct prop {
    carom_body body;
    carom_vec one_way;
    carom_vec stride; // each frame; zero for a sensor that stands still
    int frames_each_way, frames_gone;
    obstacle sensor; // where a sensor is now; a platform is among the ground's obstacles
    carom_vec corners[CAROM_MAX_VERTICES];
} prop;

bool props_add(ground *field, prop props[PROP_COUNT]);

// Pushes one for a frame of that many seconds, and gives the `delta` that it went.
carom_push props_push(ground *field, prop props[PROP_COUNT], size_t number, double seconds,
                      carom_vec *delta);

#endif
