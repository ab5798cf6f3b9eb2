// What keeping the index costs in the frames that could upset it. Watch the worst round: each is
// one frame, or a few. Times are for one body that changes.
#include "base/vec.h"
#include "crowd.h"
#include "harness.h"

#include <stdlib.h>

enum {
    BULLET_LAYER = 2,
    CHURN = 500, // bodies replaced in a frame
};

typedef struct game {
    crowd boxes;
    carom_world *world;
    carom_body *bodies;
    carom_body *bullets;
    size_t bullet_count;
    rng random;
} game;

static carom_vec step_body(game *g, size_t i) {
    g->boxes.bounds[i] = crm_bounds_moved(g->boxes.bounds[i], g->boxes.velocities[i]);
    carom_body_set_anchor(g->world, g->bodies[i], CAROM_TOP_LEFT, g->boxes.bounds[i].min);
    return g->boxes.bounds[i].min;
}

static double look_around(const game *g, carom_vec at) {
    carom_filter filter = {.layer = CAROM_SET(CAROM_DEFAULT_LAYER)};
    carom_body found[64];
    return (double)carom_world_overlapping(g->world, carom_circle(at.x, at.y, 24), &filter, found,
                                           64);
}

static double move_and_look(void *state) {
    game *g = state;
    double found = 0;
    for (size_t i = 0; i < g->boxes.count; i++) {
        found += look_around(g, step_body(g, i));
    }
    return found;
}

static double replace_some(void *state) {
    game *g = state;
    for (int i = 0; i < CHURN; i++) {
        carom_body *body = &g->bodies[random_int(&g->random, 0, (int)g->boxes.count - 1)];
        carom_vec at = random_vec(&g->random, 0, g->boxes.side);
        carom_body_remove(g->world, *body);
        *body = carom_world_add(g->world, carom_box(at.x, at.y, 16, 16), NULL);
    }
    return look_around(g, crm_vec(0, 0));
}

static double move_pile_and_pair(void *state) {
    game *g = state;
    carom_vec spot = random_vec(&g->random, -200, -100);
    for (size_t i = 0; i < g->bullet_count; i++) {
        carom_body_set_center(g->world, g->bullets[i], spot);
    }
    return (double)carom_world_pairs(g->world).count + look_around(g, spot);
}

static double move_and_pair_with_outlier(void *state) {
    game *g = state;
    for (size_t i = 1; i < g->boxes.count; i++) {
        step_body(g, i);
    }
    carom_body_set_center(g->world, g->bodies[0], random_vec(&g->random, 1e6, 2e6));
    return (double)carom_world_pairs(g->world).count;
}

typedef struct trial {
    const char *name;
    double (*frame)(void *state);
    size_t bodies, bullets, operations;
} trial;

static void time_trial(const trial *t) {
    game g = {.boxes = crowd_new(CROWD_EVEN, t->bodies, 0.1),
              .bodies = bench_allocate(t->bodies, sizeof *g.bodies),
              .bullets = bench_allocate(t->bullets + 1, sizeof *g.bullets),
              .bullet_count = t->bullets};
    g.world = crowd_world(&g.boxes, NULL, g.bodies);
    carom_body_def bullet = {.layer = CAROM_SET(BULLET_LAYER),
                             .hits = CAROM_SET(CAROM_DEFAULT_LAYER)};
    for (size_t i = 0; i < t->bullets; i++) {
        g.bullets[i] = carom_world_add(g.world, carom_circle(0, 0, 2), &bullet);
    }
    bench_run(&(bench_case){.name = t->name,
                            .operations = t->operations,
                            .rounds = 301,
                            .carom = {.run = t->frame, .state = &g}});
    carom_world_free(g.world);
    crowd_free(&g.boxes);
    free(g.bodies);
    free(g.bullets);
}

int main(int argc, char **argv) {
    static const trial trials[] = {
        {"1k move and query, 20k bullets", move_and_look, 1000, 20000, 1000},
        {"replace 500 of 100k, then query", replace_some, 100000, 0, CHURN},
        {"pair 50k bullets on one spot", move_pile_and_pair, 1000, 50000, 50000},
        {"pair 10k and one far outlier", move_and_pair_with_outlier, 10000, 0, 10000},
    };
    bench_start(argc, argv);
    for (size_t i = 0; i < sizeof trials / sizeof *trials; i++) {
        if (bench_wanted(trials[i].name)) {
            time_trial(&trials[i]);
        }
    }
    return bench_finish();
}
