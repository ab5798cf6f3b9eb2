// A seeded game that does everything to a world: the input of the tests of replay and of golden
// checksums. It gives the same calls under every compiler, and keeps nothing of its own between
// frames, so a frame can be played again after a restore.
#ifndef TESTS_MOTION_BUSTLE_H
#define TESTS_MOTION_BUSTLE_H

#include <carom/carom.h>

typedef struct bustle_def {
    uint64_t seed;
    int crowd;       // about how many bodies come and go
    bool many_roles; // more mixes of layer and hits than the index has groups
    bool on_grid;    // whole positions and velocities, so that hits tie
    carom_world_def world;
} bustle_def;

#define BUSTLE_HEROES 4
#define BUSTLE_LIFTS 2

typedef struct bustle {
    bustle_def def;
    carom_world *world;
    carom_body map, ground, heroes[BUSTLE_HEROES], lifts[BUSTLE_LIFTS];
    size_t fixture_count; // the bodies that are never removed; they come first
    carom_shape wedge, sprite, hook;
    // How much has happened, in all frames played.
    size_t move_hits, step_hits, pace_hits, crushes, events, pixels_edited, removals;
} bustle;

bustle bustle_new(bustle_def def);
void bustle_free(bustle *game);

// Plays a frame whose inputs follow from `frame` and the seed. Returns a digest of every result.
uint64_t bustle_play(bustle *game, uint64_t frame);

#endif
