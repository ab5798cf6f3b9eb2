#include "step_scene.h"

#include "base/vec.h"
#include "harness.h"

#include <stdlib.h>

// Thick, so that the peers' balls stay in.
#define WALL 48.0

step_scene step_scene_of_discs(size_t count, double radius) {
    size_t columns = (size_t)ceil(sqrt((double)count));
    step_scene scene = {.count = count,
                        .side = (double)columns * STEP_SPACING,
                        .restitution = 1,
                        .frames = 1 + BENCH_DISTINCT_CASES / count,
                        .shapes = bench_allocate(count, sizeof(carom_shape)),
                        .velocities = bench_allocate(count, sizeof(carom_vec))};
    rng random = {count};
    for (size_t i = 0; i < count; i++) {
        size_t row = i / columns;
        carom_vec cell = {(double)(i % columns) + 0.5, (double)row + 0.5};
        carom_vec at = crm_add(crm_scale(cell, STEP_SPACING), random_vec(&random, -5.9, 5.9));
        scene.shapes[i] = carom_circle(at.x, at.y, radius);
        scene.velocities[i] = random_vec(&random, -STEP_TOP_SPEED, STEP_TOP_SPEED);
    }
    return scene;
}

void step_scene_free(step_scene *scene) {
    for (size_t i = 0; i < scene->count; i++) {
        carom_shape_release(scene->shapes[i]);
    }
    free(scene->shapes);
    free(scene->velocities);
}

carom_shape step_wall(const step_scene *scene, int index) {
    double low = scene->corner + (index % 2 ? scene->side : -WALL);
    return index < 2 ? carom_box(low, scene->corner, WALL, scene->side)
                     : carom_box(scene->corner - WALL, low, scene->side + 2 * WALL, WALL);
}

step_table step_table_of(const step_scene *scene, const carom_body_def *def) {
    step_table made = {carom_world_new(NULL), bench_allocate(scene->count, sizeof(carom_body)),
                       scene};
    carom_body_def ball = {.acceleration = {0, scene->gravity},
                           .on_hit = CAROM_BOUNCE,
                           .restitution = CAROM_SET(scene->restitution)};
    for (size_t i = 0; i < scene->count; i++) {
        made.bodies[i] = carom_world_add(made.world, scene->shapes[i], def ? def : &ball);
    }
    carom_bodies_set_velocities(made.world, made.bodies, scene->count, scene->velocities);
    for (int i = 0; i < 4 && !scene->target_count; i++) {
        carom_world_add(made.world, step_wall(scene, i), NULL);
    }
    return made;
}

void step_table_free(step_table *table) {
    carom_world_free(table->world);
    free(table->bodies);
}

double step_with_carom(void *table) {
    const step_table *t = table;
    double frames = 0;
    for (size_t frame = 0; frame < t->scene->frames; frame++) {
        frames += carom_world_step(t->world, STEP_SECONDS).status == CAROM_OK;
    }
    return frames;
}
