// Platforms that carry and shove, with no peer. A round is a frame, and times are for each body
// that the pushes move.
#include "harness.h"

#include <carom/carom.h>

#include <stdio.h>
#include <stdlib.h>

// Bodies of 16 x 16 stand in a block of columns and rows, `gap` apart, on or before each platform.
typedef struct yard_def {
    const char *name;
    int platforms, columns, rows; // the one that is 0 grows
    int most;
    double gap;
    bool shoved; // a plough drives the block along a floor; otherwise the platform is that floor
    bool round;  // they are circles
    bool jammed; // a wall stops the block, so that it is crushed
} yard_def;

static const yard_def yards[] = {
    {"platforms with a rider each", 0, 1, 1, .most = 100000},
    {"riders apart", 1, 0, 1, 10000, .gap = 8},
    {"riders side by side", 1, 0, 1, .most = 1000},
    {"a tower of riders", 1, 1, 0, .most = 100},
    {"a pile of riders, 10 high", 1, 0, 10, .most = 100},
    {"crates abreast", 1, 1, 0, 10000, .gap = 8, .shoved = true},
    {"a chain of crates", 1, 0, 1, 100, .shoved = true},
    {"a chain of crates, jammed", 1, 0, 1, 100, .shoved = true, .jammed = true},
    {"a block of crates, 10 abreast", 1, 0, 10, 100, .shoved = true},
    {"a block of barrels, 10 abreast", 1, 0, 10, 100, .shoved = true, .round = true},
};

typedef struct yard {
    yard_def def;
    carom_world *world;
    carom_body *platforms;
    int frame;
} yard;

static double push_frame(void *state) {
    yard *y = state;
    carom_vec delta = y->def.shoved ? (carom_vec){0.25, 0}
                                    : crm_scale(carom_direction(20 + 12 * y->frame++), 1.5);
    size_t hits = 0;
    for (int i = 0; i < y->def.platforms; i++) {
        hits += carom_body_push(y->world, y->platforms[i], delta, 1.0 / 60).hit_count;
    }
    return (double)hits;
}

static carom_body add_platform(const yard *y, carom_vec at) {
    const yard_def *def = &y->def;
    double pitch = 16 + def->gap;
    carom_shape floor = carom_box(at.x, at.y, def->columns * pitch + 64, 8);
    carom_body platform = carom_world_add(y->world, floor, NULL);
    for (int row = 0; row < def->rows; row++) {
        for (int column = 0; column < def->columns; column++) {
            carom_vec corner = {at.x + column * pitch, at.y - 16 - row * pitch};
            carom_shape shape = def->round ? carom_circle(corner.x + 8, corner.y + 8, 8)
                                           : carom_box(corner.x, corner.y, 16, 16);
            if (def->shoved) {
                carom_world_add(y->world, shape, &(carom_body_def){.pushable = true});
            } else {
                carom_world_add_character(y->world, shape, NULL, NULL);
            }
        }
    }
    carom_shape post = carom_box(at.x - 8, at.y - def->rows * pitch, 8, def->rows * pitch);
    if (def->jammed) {
        carom_world_add(y->world, carom_shape_moved(post, (carom_vec){8 + def->columns * pitch, 0}),
                        NULL);
    }
    return def->shoved ? carom_world_add(y->world, post, NULL) : platform;
}

static bench_timing time_yard(yard_def def, int count) {
    char name[80];
    (void)snprintf(name, sizeof name, "wide %s, %d", def.name, count);
    if (!bench_wanted(name)) {
        return (bench_timing){0};
    }
    *(!def.platforms ? &def.platforms : !def.columns ? &def.columns : &def.rows) = count;
    yard y = {def, carom_world_new(NULL), bench_allocate((size_t)def.platforms, sizeof(carom_body)),
              0};
    for (int i = 0; i < def.platforms; i++) {
        int row = i / 300;
        y.platforms[i] = add_platform(&y, (carom_vec){i % 300 * 160, row * 96});
    }
    bench_timing timing = bench_run(
        &(bench_case){.name = name,
                      .operations = (size_t)def.platforms * (size_t)(def.columns * def.rows),
                      .rounds = count > 10000 ? 9 : 30,
                      .cold = true,
                      .carom = {.run = push_frame, .state = &y}});
    carom_world_free(y.world);
    free(y.platforms);
    return timing;
}

int main(int argc, char **argv) {
    bench_start(argc, argv);
    for (const yard_def *def = yards; def < yards + sizeof yards / sizeof *yards; def++) {
        bench_timing small = time_yard(*def, 1);
        for (int count = 10; count <= def->most; count *= 10) {
            bench_timing large = time_yard(*def, count);
            if (count == def->most) {
                bench_growth(def->name, small, large);
            }
            small = large;
        }
    }
    return bench_finish();
}
