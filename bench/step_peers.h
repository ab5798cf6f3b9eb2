// The scenes of the stepping benchmark in the peers, each set up to be as fast as it can.
#ifndef BENCH_STEP_PEERS_H
#define BENCH_STEP_PEERS_H

#include "harness.h"
#include "step_scene.h"

typedef struct step_peer {
    const char *name;
    void *(*create)(const step_scene *scene);
    double (*step)(void *state);  // a round of frames; returns their number
    double (*sense)(void *state); // one frame; returns how many sensors entered a target
    void (*destroy)(void *state);
} step_peer;

// Ends with one that has no name.
extern const step_peer step_peers[];

// Gives a case every peer, each with the scene built; and frees those.
void step_add_peers(bench_case *work, const step_scene *scene);
void step_free_peers(bench_case *work);

#endif
