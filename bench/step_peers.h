// The scenes of the stepping benchmark in the peers, each set up to be as fast as it can.
#ifndef BENCH_STEP_PEERS_H
#define BENCH_STEP_PEERS_H

#include <carom/base.h>

#define STEP_SECONDS (1.0 / 60)
#define STEP_TARGET_RADIUS 16.0

// Elastic discs in a closed square, or, if there are targets, sensors that meet only those.
typedef struct step_scene {
    size_t count, target_count;
    carom_vec *centers, *velocities;
    const carom_vec *targets;
    double radius, side;
    size_t frames; // in a round
} step_scene;

// One of the four walls.
carom_bounds step_wall(const step_scene *scene, int index);

typedef struct step_peer {
    const char *name;
    void *(*create)(const step_scene *scene);
    double (*step)(void *state);  // a round of frames; returns their number
    double (*sense)(void *state); // one frame; returns how many sensors entered a target
    void (*destroy)(void *state);
} step_peer;

// Ends with one that has no name.
extern const step_peer step_peers[];

#endif
