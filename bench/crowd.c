#include "crowd.h"

#include "base/vec.h"
#include "harness.h"

#include <stdlib.h>

static carom_vec snapped(carom_vec a) {
    return crm_vec(floor(a.x * 16) / 16, floor(a.y * 16) / 16);
}

crowd crowd_new(crowd_layout layout, size_t count, double coverage) {
    crowd boxes = {bench_allocate(count, sizeof *boxes.bounds),
                   bench_allocate(count, sizeof *boxes.velocities), count,
                   CROWD_BOX_SIZE * sqrt((double)count / coverage)};
    rng random = {count};
    for (size_t i = 0; i < count; i++) {
        carom_vec at = random_vec(&random, 0, boxes.side);
        carom_vec size = random_vec(&random, CROWD_BOX_SIZE / 2, CROWD_BOX_SIZE * 1.5);
        if (layout == CROWD_CLUSTERED) {
            rng of_heap = {(uint64_t)random_int(&random, 1, (int)(count / 250)) << 32};
            at = crm_add(random_vec(&of_heap, 0, boxes.side), random_vec(&random, -130, 130));
            at = crm_add(at, random_vec(&random, -130, 130));
        } else if (layout == CROWD_GIANTS && i % 200 == 100) {
            size = crm_scale(size, random_number(&random, 5, 30));
        }
        at = snapped(at);
        boxes.bounds[i] = (carom_bounds){at, crm_add(at, snapped(size))};
        boxes.velocities[i] = snapped(random_vec(&random, -2, 2));
    }
    return boxes;
}

void crowd_free(crowd *boxes) {
    free(boxes->bounds);
    free(boxes->velocities);
}

carom_world *crowd_world(const crowd *boxes, const carom_world_def *def, carom_body *bodies) {
    carom_world *world = carom_world_new(def);
    for (size_t i = 0; i < boxes->count; i++) {
        carom_vec at = boxes->bounds[i].min;
        carom_vec size = crm_bounds_size(boxes->bounds[i]);
        carom_body body = carom_world_add(world, carom_box(at.x, at.y, size.x, size.y), NULL);
        if (bodies) {
            bodies[i] = body;
        }
    }
    return world;
}
