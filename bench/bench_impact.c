// The time of impact of two shapes that move and spin, beside Box2D's b2TimeOfImpact.
//
// Box2D stops 0.005 short of contact, and blends rotations in a line rather than along the arc. So
// turns stay under 60 degrees, and the counts of hits need only agree to 2%.
#include "harness.h"

#include <carom/carom.h>

#include <stdlib.h>

#ifdef BENCH_BOX2D
#include <box2d/box2d.h>
#endif

typedef struct encounter {
    carom_shape shapes[2];
    carom_motion motions[2];
} encounter;

static double meet_with_carom(void *state) {
    const encounter *all = state;
    int hits = 0;
    for (const encounter *e = all; e < all + BENCH_DISTINCT_CASES; e++) {
        hits +=
            carom_time_of_impact(e->shapes[0], &e->motions[0], e->shapes[1], &e->motions[1], 1).hit;
    }
    return hits;
}

#ifdef BENCH_BOX2D
static double meet_with_box2d(void *state) {
    const b2TOIInput *inputs = state;
    int hits = 0;
    for (int i = 0; i < BENCH_DISTINCT_CASES; i++) {
        hits += b2TimeOfImpact(&inputs[i]).state != b2_toiStateSeparated;
    }
    return hits;
}

static b2Vec2 to_box2d(carom_vec point) {
    return (b2Vec2){(float)point.x, (float)point.y};
}

static void describe_for_box2d(carom_shape shape, const carom_motion *motion, b2ShapeProxy *proxy,
                               b2Sweep *sweep) {
    carom_vec center = carom_shape_anchor(shape, CAROM_CENTER);
    carom_vec corners[B2_MAX_POLYGON_VERTICES];
    proxy->count = (int)carom_shape_vertices(shape, corners, B2_MAX_POLYGON_VERTICES);
    proxy->radius = (float)shape.radius;
    for (int i = 0; i < proxy->count; i++) {
        proxy->points[i] = to_box2d(crm_sub(corners[i], center));
    }
    b2Vec2 turn = to_box2d(carom_direction(motion->spin));
    *sweep = (b2Sweep){.c1 = to_box2d(center),
                       .c2 = to_box2d(crm_add(center, motion->velocity)),
                       .q1 = {1, 0},
                       .q2 = {turn.x, turn.y}};
}
#endif

static void bench_encounters(const char *name, carom_shape shape, double spread) {
    if (!bench_wanted(name)) {
        return;
    }
    rng random = {1};
    encounter *all = bench_allocate(BENCH_DISTINCT_CASES, sizeof *all);
    for (encounter *e = all; e < all + BENCH_DISTINCT_CASES; e++) {
        carom_vec away = crm_scale(carom_direction(random_number(&random, 0, 360)), spread);
        for (int i = 0; i < 2; i++) {
            carom_shape turned = carom_shape_rotated(shape, random_number(&random, 0, 360));
            e->shapes[i] = carom_shape_placed(turned, CAROM_CENTER, crm_scale(away, i));
            e->motions[i].spin = random_number(&random, -60, 60);
            e->motions[i].velocity =
                crm_add_scaled(random_vec(&random, -25, 25), crm_unit(away), i ? -15 : 15);
        }
    }
    bench_case work = {.name = name,
                       .operations = BENCH_DISTINCT_CASES,
                       .rounds = 5,
                       .tolerance = 0.02,
                       .carom = {.run = meet_with_carom, .state = all}};
#ifdef BENCH_BOX2D
    b2TOIInput *inputs = bench_allocate(BENCH_DISTINCT_CASES, sizeof *inputs);
    for (int i = 0; i < BENCH_DISTINCT_CASES; i++) {
        b2TOIInput *input = &inputs[i];
        describe_for_box2d(all[i].shapes[0], &all[i].motions[0], &input->proxyA, &input->sweepA);
        describe_for_box2d(all[i].shapes[1], &all[i].motions[1], &input->proxyB, &input->sweepB);
        input->maxFraction = 1;
    }
    work.peers[0] = (bench_runner){.name = "Box2D", .run = meet_with_box2d, .state = inputs};
#endif
    bench_run(&work);
    free(work.peers[0].state);
    free(all);
}

int main(int argc, char **argv) {
    bench_start(argc, argv);
    carom_vec corners[6];
    for (int i = 0; i < 6; i++) {
        corners[i] = crm_scale(carom_direction(60 * i), 10);
    }
    carom_shape hexagon = carom_polygon_new(corners, 6, NULL);
    bench_encounters("impact boxes", carom_box(0, 0, 20, 12), 40);
    bench_encounters("impact capsules", carom_capsule(crm_vec(0, 0), crm_vec(18, 0), 4), 40);
    bench_encounters("impact hexagons", hexagon, 40);
    bench_encounters("impact far hexagons", hexagon, 200);
    carom_shape_release(hexagon);
    return bench_finish();
}
