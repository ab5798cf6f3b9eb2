// The index and the sieve on plain boxes, by each method. A round is a frame, and the worst
// includes the first. Times are for one box.
#include "base/vec.h"
#include "crowd.h"
#include "harness.h"

#include <stdio.h>

#define MOST_FOUND 256

typedef struct boxes_in_use {
    crowd boxes;
    carom_index *index;
} boxes_in_use;

static double move_all(void *state) {
    boxes_in_use *use = state;
    for (uint32_t id = 0; id < use->boxes.count; id++) {
        use->boxes.bounds[id] = crm_bounds_moved(use->boxes.bounds[id], use->boxes.velocities[id]);
        carom_index_set(use->index, id, use->boxes.bounds[id]);
    }
    return 0;
}

static double move_and_pair(void *state) {
    return move_all(state) + (double)carom_index_pairs(((boxes_in_use *)state)->index).count;
}

static double move_and_query(void *state) {
    const boxes_in_use *use = state;
    double total = move_all(state);
    for (size_t i = 0; i < use->boxes.count; i++) {
        uint32_t found[MOST_FOUND];
        total += (double)carom_index_query(use->index, use->boxes.bounds[i], found, MOST_FOUND);
    }
    return total;
}

static double query_along(void *state) {
    const boxes_in_use *use = state;
    double total = 0;
    for (size_t i = 0; i < use->boxes.count; i++) {
        uint32_t found[MOST_FOUND];
        total += (double)carom_index_query_along(use->index, use->boxes.bounds[i],
                                                 crm_scale(use->boxes.velocities[i], 100), found,
                                                 MOST_FOUND);
    }
    return total;
}

static double sift(void *state) {
    const crowd *boxes = &((const boxes_in_use *)state)->boxes;
    carom_sieve *sieve = carom_sieve_new(boxes->bounds, boxes->count, NULL);
    double total = 0;
    for (size_t i = 0; i < boxes->count; i++) {
        uint32_t found[MOST_FOUND];
        total += (double)carom_sieve_query(sieve, boxes->bounds[i], found, MOST_FOUND);
    }
    carom_sieve_free(sieve);
    return total;
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        carom_index_method method;
        double (*frame)(void *state);
    } jobs[] = {
        {"move, pairs", CAROM_INDEX_AUTO, move_and_pair},
        {"move, pairs by hash", CAROM_INDEX_HASH, move_and_pair},
        {"move, pairs by BVH", CAROM_INDEX_BVH, move_and_pair},
        {"move, query", CAROM_INDEX_AUTO, move_and_query},
        {"query along", CAROM_INDEX_AUTO, query_along},
        {"sieve, query", CAROM_INDEX_AUTO, sift},
    };
    bench_start(argc, argv);
    for (size_t i = 0; i < sizeof jobs / sizeof *jobs; i++) {
        for (size_t count = 1000; count <= 100000; count *= 10) {
            char name[64];
            snprintf(name, sizeof name, "wide index %zuk: %s", count / 1000, jobs[i].name);
            if (bench_wanted(name)) {
                boxes_in_use use = {crowd_new(CROWD_CLUSTERED, count, 0.1),
                                    carom_index_new(&(carom_index_def){.method = jobs[i].method})};
                move_all(&use);
                bench_run(&(bench_case){.name = name,
                                        .operations = count,
                                        .rounds = 5,
                                        .cold = true,
                                        .carom = {.run = jobs[i].frame, .state = &use}});
                carom_index_free(use.index);
                crowd_free(&use.boxes);
            }
        }
    }
    return bench_finish();
}
