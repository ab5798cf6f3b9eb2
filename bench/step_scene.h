// The scenes of the stepping benchmarks, and Carom's side of them.
#ifndef BENCH_STEP_SCENE_H
#define BENCH_STEP_SCENE_H

#include <carom/carom.h>

#define STEP_SECONDS (1.0 / 60)
#define STEP_SPACING 24.0
#define STEP_TOP_SPEED (4 / STEP_SECONDS) // on each axis

// Convex balls in a closed square, or, if there are targets, sensors that meet only those.
typedef struct step_scene {
    size_t count, target_count;
    carom_shape *shapes;
    carom_vec *velocities;
    const carom_shape *targets;
    double corner, side; // of the square: its least coordinate on both axes, and its length
    double restitution, gravity;
    size_t frames; // in a round
} step_scene;

// Elastic discs, one to each cell of a grid.
step_scene step_scene_of_discs(size_t count, double radius);
void step_scene_free(step_scene *scene);

// One of the four walls.
carom_shape step_wall(const step_scene *scene, int index);

typedef struct step_table {
    carom_world *world;
    carom_body *bodies;
    const step_scene *scene;
} step_table;

// With no `def`, the bodies are balls.
step_table step_table_of(const step_scene *scene, const carom_body_def *def);
void step_table_free(step_table *table);

// A round of frames. The peers' paths part from the exact ones at the first hit, so the answer is
// the number of frames.
double step_with_carom(void *table);

#endif
