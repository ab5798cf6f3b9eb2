// When do two shapes first touch, if they accelerate, spin, or follow paths of your own?
#ifndef CAROM_IMPACT_H
#define CAROM_IMPACT_H

#include <carom/shape.h>

typedef struct carom_pose {
    carom_vec position; // of the pivot
    double angle;       // about the pivot, in degrees
} carom_pose;

// Any motion, as a function of time. Only its change since `start` counts, so it may return the
// position of a sprite. It is never asked about a time outside those in question.
typedef struct carom_path {
    carom_pose (*at)(double seconds, void *user);
    void *user;
    double start;     // the path's own time when the shape stands where it is given
    double max_speed; // the position never moves faster; the tighter, the less work
    double max_spin;  // nor the angle, in degrees a second
} carom_path;

// How a shape goes on from where it stands. The fields add up, and all zero, or NULL, is at rest.
typedef struct carom_motion {
    carom_vec velocity;     // of the pivot, in units a second
    carom_vec acceleration; // of the pivot, in units a second squared
    double spin;            // about the pivot, in degrees a second
    carom_vec pivot;        // where it is at the start; by default the centre of the shape's bounds
    bool pivot_set;         // needed only to mean a pivot of (0, 0)
    carom_path path;
} carom_motion;

typedef struct carom_impact {
    double time;      // in seconds: of the hit, or else how long the shapes are sure to stay clear
    carom_vec point;  // where they touch at that time
    carom_vec normal; // unit, from b toward a
    carom_cell cell;  // the cell of b that was hit, in a tile map or a mask
    int32_t part;     // the part of b that was hit, in a compound or a tile's kind
    bool hit;
    bool inside;    // they overlap from the start: time is 0, and the normal points out
    bool undecided; // the search ran out of iterations: no hit up to `time`, and unknown after
    carom_status status;
} carom_impact;

// The first touch within `duration` seconds, by the rules of carom_sweep: sliding along a surface,
// leaving it and grazing it are no hits. A mask or a tile map spins as a rigid set of squares.
//
// A bound on speed cannot prove that a path which slides along a surface never dips into it. So a
// `path` that begins touching is trusted not to go into a surface that it has touched, or that
// faces the same way, and all the way out again within 1/1024 of the duration. All other motion is
// proved clear.
//
//     carom_motion swing = {.spin = 720, .pivot = shoulder};
//     carom_impact blow = carom_time_of_impact(sword, &swing, troll, NULL, 1.0 / 60);
CAROM_API carom_impact carom_time_of_impact(carom_shape a, const carom_motion *a_motion,
                                            carom_shape b, const carom_motion *b_motion,
                                            double duration);

// Where a motion has taken a shape after some seconds. A mask or a tile map cannot be held rotated:
// its centre goes the right way and it stays upright.
CAROM_API carom_shape carom_shape_after(carom_shape shape, const carom_motion *motion,
                                        double seconds);

#endif
