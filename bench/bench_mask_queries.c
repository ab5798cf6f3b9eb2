// What each question costs with masks, at fractional offsets and in the worst places too. There is
// no peer: nothing else answers these.
#include "harness.h"
#include "support/sprites.h"

#include <stdio.h>

#define TERRAIN 2048
#define MOST_CASES 4096

typedef enum placing {
    ANYWHERE,
    APART,
    OVERLAPPING
} placing;

typedef struct trial {
    double (*ask)(carom_shape a, carom_shape b);
    carom_shape other;
    carom_shape placed[MOST_CASES];
    size_t count;
    size_t next; // for trials whose rounds are single calls
} trial;

static double ask_overlap(carom_shape a, carom_shape b) {
    return carom_overlaps(a, b);
}

static double ask_distance(carom_shape a, carom_shape b) {
    return carom_distance(a, b).distance;
}

// Through the middle of the other, and as far again.
static double ask_sweep(carom_shape a, carom_shape b) {
    carom_vec way =
        crm_sub(carom_shape_anchor(b, CAROM_CENTER), carom_shape_anchor(a, CAROM_CENTER));
    return carom_sweep(a, crm_scale(way, 2), b, (carom_vec){0, 0}).time;
}

static double ask_way_out(carom_shape a, carom_shape b) {
    return carom_contact(a, b).depth;
}

static double run_all(void *state) {
    const trial *work = state;
    double total = 0;
    for (size_t i = 0; i < work->count; i++) {
        total += work->ask(work->placed[i], work->other);
    }
    return total;
}

static double run_next(void *state) {
    trial *work = state;
    return work->ask(work->placed[work->next++ % work->count], work->other);
}

static void place_cases(trial *work, carom_shape shape, placing where) {
    rng random = {1};
    double size = crm_bounds_size(carom_shape_bounds(shape)).x;
    carom_bounds room =
        crm_bounds_grown(carom_shape_bounds(work->other), where == APART ? 2 * size : size / 2);
    for (size_t i = 0; i < work->count; i++) {
        do {
            carom_vec center = random_vec(&random, room.min.x, room.max.x);
            work->placed[i] = carom_shape_placed(shape, CAROM_CENTER, center);
        } while (where != ANYWHERE &&
                 carom_overlaps(work->placed[i], work->other) != (where == OVERLAPPING));
    }
}

// Quick questions are timed in bulk. The others are timed one call a round, so that the row shows
// the worst call.
static void time_pair(const char *pair, carom_shape shape, carom_shape other) {
    static const struct {
        const char *name;
        double (*ask)(carom_shape a, carom_shape b);
        placing where;
    } questions[] = {{"overlap", ask_overlap, ANYWHERE},
                     {"area", carom_overlap_area, ANYWHERE},
                     {"distance", ask_distance, APART},
                     {"sweep", ask_sweep, APART},
                     {"way out", ask_way_out, OVERLAPPING}};
    for (size_t i = 0; i < sizeof questions / sizeof *questions; i++) {
        char name[64];
        snprintf(name, sizeof name, "mask %s %s", questions[i].name, pair);
        if (bench_wanted(name)) {
            bool bulk = questions[i].where == ANYWHERE && shape.kind == CAROM_MASK;
            trial *work = bench_allocate(1, sizeof *work);
            work->ask = questions[i].ask;
            work->other = other;
            work->count = bulk ? MOST_CASES : 101;
            place_cases(work, shape, questions[i].where);
            bench_run(&(bench_case){.name = name,
                                    .operations = bulk ? work->count : 1,
                                    .rounds = bulk ? 0 : (int)work->count,
                                    .carom = {.run = bulk ? run_all : run_next, .state = work}});
            free(work);
        }
    }
}

static double cast_across_sky(void *state) {
    const sprite *terrain = state;
    rng random = {2};
    double hits = 0;
    for (int i = 0; i < MOST_CASES; i++) {
        carom_vec heights = random_vec(&random, 0, TERRAIN * 0.4);
        hits +=
            carom_raycast((carom_vec){0, heights.x}, (carom_vec){TERRAIN, heights.y}, terrain->mask)
                .hit;
    }
    return hits;
}

// Each crater is dug and filled again, so that every round has work to do.
static double dig_craters(void *state) {
    sprite *terrain = state;
    rng random = {3};
    size_t changed = 0;
    for (int i = 0; i < MOST_CASES / 2; i++) {
        carom_vec at = random_vec(&random, TERRAIN * 0.6, TERRAIN);
        changed += carom_mask_carve(&terrain->mask, carom_circle(at.x, at.y, 30)).count;
        changed += carom_mask_fill(&terrain->mask, carom_circle(at.x, at.y, 30)).count;
    }
    return (double)changed;
}

static double make_from_alpha(void *state) {
    const sprite *art = state;
    carom_shape mask = carom_mask_new(&(carom_mask_def){.width = art->width,
                                                        .height = art->height,
                                                        .pixels = art->alpha,
                                                        .format = CAROM_PIXELS_ALPHA});
    size_t count = carom_mask_count(mask);
    carom_shape_release(mask);
    return (double)count;
}

int main(int argc, char **argv) {
    bench_start(argc, argv);
    rng random = {4};
    sprite hills = sprite_new(&random, SPRITE_HILLS, TERRAIN, TERRAIN);
    sprite noise = sprite_new(&random, SPRITE_NOISE, TERRAIN, TERRAIN);
    static const int sizes[] = {32, 64, 256};
    for (int i = 0; i < 6; i++) {
        bool noisy = i >= 3;
        int size = sizes[i % 3];
        sprite art = sprite_new(&random, noisy ? SPRITE_NOISE : SPRITE_BLOB, size, size);
        char pair[32];
        snprintf(pair, sizeof pair, "%d px %s, pair", size, noisy ? "noise" : "blob");
        time_pair(pair, art.mask, art.mask);
        snprintf(pair, sizeof pair, "%d px %s, terrain", size, noisy ? "noise" : "blob");
        time_pair(pair, art.mask, noisy ? noise.mask : hills.mask);
        sprite_free(&art);
    }
    time_pair("circle, hills", carom_circle(0, 0, 16), hills.mask);
    time_pair("circle, noise", carom_circle(0, 0, 16), noise.mask);
    bench_run(&(bench_case){.name = "mask ray across empty terrain",
                            .operations = MOST_CASES,
                            .carom = {.run = cast_across_sky, .state = &hills}});
    bench_run(&(bench_case){.name = "mask of terrain from alpha",
                            .carom = {.run = make_from_alpha, .state = &hills}});
    bench_run(&(bench_case){.name = "mask crater of radius 30",
                            .operations = MOST_CASES,
                            .carom = {.run = dig_craters, .state = &hills}});
    sprite_free(&hills);
    sprite_free(&noise);
    return bench_finish();
}
