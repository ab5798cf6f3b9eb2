// What keeping the index costs in the frames that could upset it. Watch the worst round: each is
// one frame, and times are for the whole of it.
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
    size_t bullet_count, frame;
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

static double add_some(void *state) {
    game *g = state;
    for (int i = 0; i < CHURN; i++) {
        carom_vec at = random_vec(&g->random, 0, g->boxes.side);
        carom_world_add(g->world, carom_box(at.x, at.y, 16, 16), NULL);
    }
    return look_around(g, crm_vec(0, 0));
}

static double remove_some(void *state) {
    game *g = state;
    g->boxes.count -= carom_bodies_remove(g->world, g->bodies + g->boxes.count - CHURN, CHURN);
    step_body(g, 0);
    return look_around(g, crm_vec(0, 0));
}

static double move_some(void *state) {
    game *g = state;
    size_t first = (size_t)random_int(&g->random, 0, 9) * 10 * CHURN;
    for (size_t i = first; i < first + 10 * CHURN; i++) {
        step_body(g, i);
    }
    return look_around(g, crm_vec(0, 0));
}

// They all head for the middle, pile up there, and fly apart again.
static double gather_and_scatter(void *state) {
    game *g = state;
    carom_vec middle = crm_vec(g->boxes.side / 2, g->boxes.side / 2);
    double spread = fabs(1 - (double)g->frame++ / 100) + 0.02;
    for (size_t i = 0; i < g->boxes.count; i++) {
        carom_body_set_center(
            g->world, g->bodies[i],
            crm_add_scaled(middle, crm_sub(g->boxes.bounds[i].min, middle), spread));
    }
    return look_around(g, crm_vec(0, 0));
}

typedef struct trial {
    const char *name;
    double (*frame)(void *state);
    size_t bodies, bullets;
    int frames;
    crowd_layout layout;
} trial;

static void time_trial(const trial *t) {
    game g = {.boxes = crowd_new(t->layout, t->bodies, t->frame == add_some ? 1e-4 : 0.1),
              .bodies = bench_allocate(t->bodies, sizeof *g.bodies),
              .bullets = bench_allocate(t->bullets + 1, sizeof *g.bullets),
              .bullet_count = t->bullets};
    g.world = crowd_world(&g.boxes, NULL, g.bodies);
    carom_world_prepare(g.world);
    carom_body_def bullet = {.layer = CAROM_SET(BULLET_LAYER),
                             .hits = CAROM_SET(CAROM_DEFAULT_LAYER)};
    for (size_t i = 0; i < t->bullets; i++) {
        g.bullets[i] = carom_world_add(g.world, carom_circle(0, 0, 2), &bullet);
    }
    bench_run(&(bench_case){.name = t->name,
                            .rounds = t->frames,
                            .cold = true,
                            .carom = {.run = t->frame, .state = &g}});
    carom_world_free(g.world);
    crowd_free(&g.boxes);
    free(g.bodies);
    free(g.bullets);
}

int main(int argc, char **argv) {
    static const trial trials[] = {
        {"frame: 1k move and query, 20k bullets", move_and_look, 1000, 20000, 300, CROWD_EVEN},
        {"frame: pair 50k bullets on one spot", move_pile_and_pair, 1000, 50000, 300, CROWD_EVEN},
        {"frame: pair 10k and one far outlier", move_and_pair_with_outlier, 10000, 0, 300,
         CROWD_EVEN},
        {"frame: replace 500 of 100k", replace_some, 100000, 0, 4000, CROWD_EVEN},
        {"frame: replace 500 of 100k, clustered", replace_some, 100000, 0, 2000, CROWD_CLUSTERED},
        {"frame: replace 500 of 1M", replace_some, 1000000, 0, 2000, CROWD_EVEN},
        {"frame: move 5k of 100k, clustered", move_some, 100000, 0, 2000, CROWD_CLUSTERED},
        {"frame: move 5k of 1M, clustered", move_some, 1000000, 0, 2000, CROWD_CLUSTERED},
        {"frame: 20k gather and scatter", gather_and_scatter, 20000, 0, 400, CROWD_EVEN},
        {"frame: add 500, up to 1M", add_some, 1000, 0, 2000, CROWD_EVEN},
        {"frame: remove 500, down from 1M", remove_some, 1000000, 0, 1990, CROWD_EVEN},
    };
    bench_start(argc, argv);
    for (size_t i = 0; i < sizeof trials / sizeof *trials; i++) {
        if (bench_wanted(trials[i].name)) {
            time_trial(&trials[i]);
        }
    }
    return bench_finish();
}
