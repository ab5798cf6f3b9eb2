// A crowd of bodies wandering through a level, with every move audited.
#ifndef APP_TRIAL_H
#define APP_TRIAL_H

#include "audit.h"

#include <carom/world.h>

typedef struct trial trial;

typedef struct trial_totals {
    uint64_t moves, pairs, faults;
    uint64_t moves_that_hit;           // the level; the fence does not count
    double move_seconds, pair_seconds; // in the library; the audit is not counted

    // Of characters.
    uint64_t moves_on_floor, moves_at_rest, jumps, drops, crouches, refusals;
    uint64_t pushed, crushed, stuck, enters, exits;
} trial_totals;

typedef struct trial_def {
    carom_world *world; // holds the level; gains a fence round `area`, and the bodies
    carom_bounds area;
    size_t body_count;
    uint64_t seed;
    // Called after every move, with the audit's verdict.
    void (*watch)(size_t body, const move_record *move, verdict result, void *user);
    void *user;
    bool characters; // which run and jump among platforms and sensors, in place of plain bodies
} trial_def;

// The bodies are on the first of these layers, and platforms and sensors on the second.
#define TRIAL_BODY_LAYER 2U
#define TRIAL_PROP_LAYER 4U

// When a call fails, carom_last_error says why.
trial *trial_new(const trial_def *def);
bool trial_run_frame(trial *run);

// After the last frame. Removes any characters, so that each leaves the sensors that it is in.
bool trial_finish(trial *run);

trial_totals trial_totals_of(const trial *run);
void trial_free(trial *run);

#endif
