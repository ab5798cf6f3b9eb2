// Rollback: saving, restoring and checksumming elastic discs, beside one step of them. Every disc
// has moved by the time of the restore.
#include "harness.h"

#include <carom/carom.h>

#include <stdio.h>

#define SPACING 24.0
#define SECONDS (1.0 / 60)
#define TOP_SPEED (4 / SECONDS)

static carom_world *table_new(int columns, int rows) {
    carom_world *world = carom_world_new(NULL);
    rng random = {1};
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            carom_vec at = random_vec(&random, 6.1, SPACING - 6.1);
            carom_body_def def = {.on_hit = CAROM_BOUNCE,
                                  .velocity = random_vec(&random, -TOP_SPEED, TOP_SPEED)};
            carom_world_add(world, carom_circle(column * SPACING + at.x, row * SPACING + at.y, 6),
                            &def);
        }
    }
    double width = columns * SPACING, height = rows * SPACING;
    const carom_shape walls[] = {carom_box(0, -8, width, 8), carom_box(0, height, width, 8),
                                 carom_box(-8, 0, 8, height), carom_box(width, 0, 8, height)};
    carom_world_add_many(world, walls, 4, NULL, NULL, NULL);
    return world;
}

// The microseconds since `*mark`, which then becomes now.
static double lap(double *mark) {
    double start = *mark;
    *mark = bench_now();
    return (*mark - start) * 1e6;
}

static void time_rollback(const char *name, int columns, int rows) {
    carom_world *world = table_new(columns, rows);
    carom_snapshot *saved = carom_world_snapshot(world);
    int frames = 8 + 500000 / (columns * rows);
    double save = 0, step = 0, checksum = 0, restore = 0;
    carom_world_step(world, SECONDS);
    for (int frame = 0; frame < frames; frame++) {
        double mark = bench_now();
        carom_world_snapshot_into(world, saved);
        save += lap(&mark);
        carom_world_step(world, SECONDS);
        step += lap(&mark);
        uint64_t first = carom_world_checksum(world);
        checksum += lap(&mark);
        carom_world_restore(world, saved);
        restore += lap(&mark);
        // Not timed: the branch predictor has seen this frame.
        carom_world_step(world, SECONDS);
        bench_agree(name, "the replay", 1, carom_world_checksum(world) == first, 0);
    }
    bench_figure(name, (save + restore) / step, "steps", 1);
    printf("    in microseconds: snapshot %.1f, restore %.1f, checksum %.1f, step %.1f\n",
           save / frames, restore / frames, checksum / frames, step / frames);
    carom_snapshot_free(saved);
    carom_world_free(world);
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        int columns, rows;
    } tables[] = {{"snapshot and restore 1k discs", 40, 25},
                  {"snapshot and restore 10k discs", 100, 100},
                  {"snapshot and restore 100k discs", 400, 250}};
    bench_start(argc, argv);
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++) {
        if (bench_wanted(tables[i].name)) {
            time_rollback(tables[i].name, tables[i].columns, tables[i].rows);
        }
    }
    return bench_finish();
}
