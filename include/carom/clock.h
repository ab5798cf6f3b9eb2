// Fixed ticks from uneven frames. It needs no world, and reads no timer of its own.
#ifndef CAROM_CLOCK_H
#define CAROM_CLOCK_H

#include <carom/base.h>

// A zeroed clock is ready to use, and its options may change at any time.
typedef struct carom_clock {
    double tick;                 // the seconds of game time in a tick; default 1/60
    carom_optional_number scale; // game seconds to a real one; default 1, and 0 pauses
    uint32_t max_ticks;          // the most in one frame, so that a stall is not chased; default 8
    double blend; // the part of the next tick that has passed, from 0 up to 1; the clock sets it
} carom_clock;

typedef struct carom_ticks {
    uint32_t count; // to run now
    double seconds; // of each
    double blend;   // draw this far from the state before the last tick to the state after it
    double dropped; // the seconds of game time that max_ticks left out
    carom_status status;
} carom_ticks;

// Adds the real seconds that a frame took.
//
//     carom_ticks ticks = carom_clock_advance(&clock, frame_seconds);
//     for (uint32_t i = 0; i < ticks.count; i++) carom_world_step(world, ticks.seconds);
CAROM_API carom_ticks carom_clock_advance(carom_clock *clock, double seconds);

#endif
