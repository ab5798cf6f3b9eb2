// For games that move things themselves and look once a frame: putting right what went too far.
#ifndef CAROM_CORRECTION_H
#define CAROM_CORRECTION_H

#include <carom/impact.h>

// What carom_watch remembers of a pair. Zero it to begin. It holds no shape, and needs no freeing.
typedef struct carom_watcher {
    double distance; // between their edges at the last look; 0 after a hit
    bool closing;    // that was less than at the look before
    bool started;
    carom_vec centers[2];
    carom_motion motions[2];
} carom_watcher;

typedef struct carom_correction {
    carom_impact impact; // its time counts from the last look
    carom_shape a, b;    // where they stood at the hit; without one, as given
    // Of their pivots at impact.time, on the frame's curve and leaving out a path's share. After a
    // hit, bounce these: your own have gained the pull of time that was taken back.
    carom_vec a_velocity, b_velocity;
} carom_correction;

// Looks at a pair as it stands now, `elapsed` seconds after the last look. Unless they were farther
// apart than they have since travelled, it rewinds both and finds whether, when and where they met
// in between: so it catches an overlap, and also a pass straight through.
//
// The motions say how they go on from here, and shape the next frame's curve and spin; that curve
// is bent to end where the shapes then stand, so NULL, a straight line, often serves. Masks and
// tile maps do not spin here, since a game turns those by changing frames.
//
// After a hit it assumes that you put both where it says. If you place them otherwise, or change
// their motions, look again with `elapsed` 0, which starts afresh. A pair that overlaps with no hit
// to explain it is `inside`, and is parted evenly.
//
//     carom_correction fix = carom_watch(&watcher, ball, NULL, bat, NULL, dt);
//     if (fix.impact.hit) ball = fix.a, bat = fix.b;
CAROM_API carom_correction carom_watch(carom_watcher *watcher, carom_shape a,
                                       const carom_motion *a_motion, carom_shape b,
                                       const carom_motion *b_motion, double elapsed);

typedef struct carom_separation {
    carom_vec a_move, b_move; // after these they touch
    carom_vec normal;         // unit, from b toward a
    carom_vec point;          // where they then touch
    bool hit;                 // they overlap; otherwise all else is zero
    carom_status status;
} carom_separation;

// Embedding correction: parts two shapes by the shortest way, the lighter one going farther.
// Against a weight of 0 a shape stays where it is, and equal weights, zeros too, share the move
// evenly.
//
//     carom_separation apart = carom_separate(hero, 1, boulder, 9); // the hero goes 9/10 of it
CAROM_API carom_separation carom_separate(carom_shape a, double a_weight, carom_shape b,
                                          double b_weight);

#endif
