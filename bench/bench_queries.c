// Rays and box queries among boxes that were added with default options.
#include "base/vec.h"
#include "crowd.h"
#include "harness.h"
#include "peer_index.h"

#include <stdio.h>
#include <stdlib.h>

#define COVERAGE 0.05 // a ray goes about 250 units before it hits
#define MOST_FOUND 256

typedef struct question {
    const char *name;
    bool is_ray;
    double size; // a ray's length, or a box's side
} question;

typedef struct asker {
    const carom_bounds *cases; // for a ray, its start and its end
    carom_world *world;
    const peer_index *peer;
    void *index;
    double (*run)(void *state);
} asker;

static double cast_with_carom(void *state) {
    const asker *a = state;
    double total = 0;
    for (size_t i = 0; i < BENCH_DISTINCT_CASES; i++) {
        carom_hit hit = carom_world_raycast(a->world, a->cases[i].min, a->cases[i].max, NULL);
        total += hit.hit ? hit.time : 1;
    }
    return total;
}

static double cast_with_peer(void *state) {
    const asker *a = state;
    double total = 0;
    for (size_t i = 0; i < BENCH_DISTINCT_CASES; i++) {
        total += a->peer->first_hit(a->index, a->cases[i].min, a->cases[i].max);
    }
    return total;
}

static double count_with_carom(void *state) {
    const asker *a = state;
    size_t total = 0;
    for (size_t i = 0; i < BENCH_DISTINCT_CASES; i++) {
        carom_body found[MOST_FOUND];
        carom_vec at = a->cases[i].min;
        carom_vec size = crm_bounds_size(a->cases[i]);
        total += carom_world_overlapping(a->world, carom_box(at.x, at.y, size.x, size.y), NULL,
                                         found, MOST_FOUND);
    }
    return (double)total;
}

static double count_with_peer(void *state) {
    const asker *a = state;
    size_t total = 0;
    for (size_t i = 0; i < BENCH_DISTINCT_CASES; i++) {
        total += a->peer->count_in(a->index, a->cases[i]);
    }
    return (double)total;
}

// On odd multiples of 1/32, so that none begins exactly on the edge of a box.
static void fill_cases(carom_bounds *cases, const question *q, double side) {
    rng random = {7};
    for (size_t i = 0; i < BENCH_DISTINCT_CASES; i++) {
        carom_vec at = random_vec(&random, 0, side);
        at = crm_vec(floor(at.x) + 1.0 / 32, floor(at.y) + 1.0 / 32);
        carom_vec way = q->is_ray ? carom_direction(random_number(&random, 0, 360)) : crm_vec(1, 1);
        cases[i] = (carom_bounds){at, crm_add_scaled(at, way, q->size)};
    }
}

// The others' turns push a contestant's index out of the caches, so each warms it up again first.
static void warm_up(void *state) {
    ((const asker *)state)->run(state);
}

static bench_runner runner_of(const char *name, asker *a) {
    return (bench_runner){.name = name, .run = a->run, .prepare = warm_up, .state = a};
}

typedef struct setting {
    const char *name;
    crowd_layout layout;
    size_t boxes;
    double goal;
} setting;

static void time_question(const char *name, const question *q, const setting *among) {
    crowd boxes = crowd_new(among->layout, among->boxes, COVERAGE);
    carom_bounds *cases = bench_allocate(BENCH_DISTINCT_CASES, sizeof *cases);
    fill_cases(cases, q, boxes.side);
    asker ours = {.cases = cases,
                  .world = crowd_world(&boxes, NULL, NULL),
                  .run = q->is_ray ? cast_with_carom : count_with_carom};
    bench_case work = {.name = name,
                       .operations = BENCH_DISTINCT_CASES,
                       .rounds = 5,
                       .goal = among->goal,
                       .tolerance =
                           q->is_ray ? 1e-4 : 0, // Box2D's floats can let a ray slip past a corner
                       .carom = runner_of(NULL, &ours)};
    asker peers[BENCH_MAX_PEERS];
    size_t count = 0;
    for (const peer_index *peer = peer_indexes; peer->name; peer++, count++) {
        void *index = peer->create(&(peer_boxes){boxes.bounds, NULL, boxes.count, CROWD_BOX_SIZE});
        peers[count] = (asker){.cases = cases,
                               .peer = peer,
                               .index = index,
                               .run = q->is_ray ? cast_with_peer : count_with_peer};
        work.peers[count] = runner_of(peer->name, &peers[count]);
    }
    bench_run(&work);
    for (size_t i = 0; i < count; i++) {
        peers[i].peer->destroy(peers[i].index);
    }
    carom_world_free(ours.world);
    free(cases);
    crowd_free(&boxes);
}

int main(int argc, char **argv) {
    static const question questions[] = {
        {"short ray", true, 50},
        {"long ray", true, 5000},
        {"small box", false, 32},
        {"large box", false, 320},
    };
    static const setting settings[] = {
        {"ten", CROWD_EVEN, 10, 0},
        {"1k", CROWD_EVEN, 1000, 0},
        {"100k, even", CROWD_EVEN, 100000, 2},
        {"100k, clustered", CROWD_CLUSTERED, 100000, 0},
    };
    bench_start(argc, argv);
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++) {
        for (size_t j = 0; j < sizeof questions / sizeof *questions; j++) {
            char name[64];
            snprintf(name, sizeof name, "%s among %s", questions[j].name, settings[i].name);
            if (bench_wanted(name)) {
                time_question(name, &questions[j], &settings[i]);
            }
        }
    }
    return bench_finish();
}
