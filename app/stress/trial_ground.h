// What both kinds of trial stand on: the fenced level, its free spots, and a frame's records.
#ifndef APP_TRIAL_GROUND_H
#define APP_TRIAL_GROUND_H

#include "trial.h"
#include "wander.h"

typedef struct ground {
    trial_def def;
    trial_totals totals;
    dice random;
    double body_size;
    obstacles *obstacles;
    carom_body fence[4];
    carom_body *bodies;
    move_record *moves; // this frame's, one for each body
    bool *fenced;       // and whether each hit the fence
    // The paths and hits of those moves, end to end.
    carom_vec *paths;
    carom_hit *hits;
    size_t path_count, path_capacity, hit_count, hit_capacity;
} ground;

// Release it whether or not this succeeds.
bool ground_start(ground *field, const trial_def *def);
void ground_release(ground *field);

// Near a corner of the level half the time, and otherwise all of it.
carom_bounds ground_pick_area(ground *field);

// Makes a random shape in the area, about `size` across at most.
typedef carom_shape shape_maker(dice *random, double size, carom_bounds area, void *user);

// Calls `make` until it gives a shape that overlaps nothing, with smaller sizes if it must.
bool ground_find_spot(ground *field, shape_maker *make, void *user, carom_shape *shape);

// Copies a result into the body's record. The bodies must come in order, and all before the next.
bool ground_note_move(ground *field, size_t body, carom_move move);

// Completes the records with where each body is now, which counts for more than what its move said.
void ground_close_moves(ground *field);

carom_shape ground_shape_of(const ground *field, size_t body);

// Counts a verdict and passes it on. Returns whether it is free of fault.
bool ground_judge(ground *field, size_t body, const move_record *move, verdict result);

#endif
