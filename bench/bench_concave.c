// Splitting large polygons, rays against them, and the outlines of large tile maps. No peers.
#include "harness.h"

#include <carom/carom.h>

#include <stdio.h>
#include <stdlib.h>

typedef struct coast {
    carom_vec *points;
    size_t count;
    carom_shape shape;
} coast;

static double split_coast(void *state) {
    coast *self = state;
    carom_shape_release(self->shape);
    self->shape = carom_polygon_new(self->points, self->count, NULL);
    return self->shape.kind;
}

static double cast_at_coast(void *state) {
    const coast *self = state;
    rng random = {2};
    double total = 0;
    for (int i = 0; i < BENCH_DISTINCT_CASES; i++) {
        carom_vec start = crm_scale(carom_direction(random_number(&random, 0, 360)), 2000);
        total += carom_raycast(start, random_vec(&random, -1000, 1000), self->shape).time;
    }
    return total;
}

// An island whose shore wanders in and out, and is rough at every scale.
static void bench_coast(size_t count) {
    rng random = {1};
    coast self = {.points = bench_allocate(count, sizeof(carom_vec)), .count = count};
    double wander = 0;
    for (size_t i = 0; i < count; i++) {
        double angle = 360 * (double)i / (double)count;
        wander = crm_clamp(wander + random_number(&random, -6, 6), -300, 300);
        self.points[i] =
            crm_scale(carom_direction(angle), 1000 + 300 * carom_direction(7 * angle).x + wander);
    }
    char name[64];
    split_coast(&self);
    snprintf(name, sizeof name, "concave split %zu points", count);
    bench_run(
        &(bench_case){.name = name, .rounds = 3, .carom = {.run = split_coast, .state = &self}});
    snprintf(name, sizeof name, "concave ray %zu points", count);
    bench_run(&(bench_case){.name = name,
                            .operations = BENCH_DISTINCT_CASES,
                            .rounds = 3,
                            .carom = {.run = cast_at_coast, .state = &self}});
    carom_shape_release(self.shape);
    free(self.points);
}

static double trace_map(void *state) {
    carom_outlines *outlines = carom_outlines_new(*(carom_shape *)state, NULL);
    size_t count = outlines->count;
    carom_outlines_free(outlines);
    return (double)count;
}

static double merge_map(void *state) {
    return (double)carom_shape_rectangles(*(carom_shape *)state, NULL, 0);
}

// Noise has about the most border that a map can have. Times are for one cell.
static void bench_noise(int32_t side) {
    rng random = {3};
    size_t count = (size_t)side * (size_t)side;
    carom_tile *cells = bench_allocate(count, sizeof *cells);
    for (size_t i = 0; i < count; i++) {
        cells[i] = (carom_tile)random_int(&random, 0, 1);
    }
    carom_shape map = carom_tiles_new(
        &(carom_tiles_def){.columns = side, .rows = side, .tile_size = {16, 16}, .cells = cells});
    for (int merging = 0; merging < 2; merging++) {
        char name[64];
        snprintf(name, sizeof name, "%s of noise %dx%d", merging ? "rectangles" : "outlines",
                 (int)side, (int)side);
        bench_run(&(bench_case){.name = name,
                                .operations = count,
                                .rounds = 3,
                                .carom = {.run = merging ? merge_map : trace_map, .state = &map}});
    }
    carom_shape_release(map);
    free(cells);
}

int main(int argc, char **argv) {
    bench_start(argc, argv);
    bench_coast(100);
    bench_coast(10000);
    bench_coast(CAROM_MAX_POINTS);
    bench_noise(128);
    bench_noise(1024);
    return bench_finish();
}
