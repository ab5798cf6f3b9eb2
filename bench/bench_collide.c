// Sweeps and contacts of two shapes, beside Box2D. About half of the cases hit. Box2D is handed its
// inputs ready made, relative transforms included, and its answers are left in the local frame.
#include "harness.h"

#include <carom/carom.h>

#ifdef BENCH_BOX2D
#include <box2d/collision.h>
#endif

#include <stdio.h>
#include <stdlib.h>

#define CASES BENCH_DISTINCT_CASES
#define MODELS 64 // distinct outlines of each form; games share theirs too

typedef enum form {
    CIRCLE,
    BOX,
    CAPSULE,
    HEXAGON
} form;
static const char *const form_names[] = {"circle", "box", "capsule", "hexagon"};

typedef struct pair_case {
    carom_shape a, b;
    carom_vec delta;
} pair_case;

#ifdef BENCH_BOX2D
typedef union peer_model {
    b2Circle circle;
    b2Capsule capsule;
    b2Polygon polygon;
} peer_model;

typedef struct peer_case {
    const peer_model *a, *b;
    b2Transform transform;
} peer_case;
#endif

typedef struct scene {
    form forms[2];
    carom_shape models[2][MODELS];
    pair_case cases[CASES];
#ifdef BENCH_BOX2D
    peer_model peer_models[2][MODELS];
    peer_case peer_cases[CASES];
    b2ShapeCastPairInput casts[CASES];
#endif
} scene;

// About the origin, and 8 to 32 across.
static carom_shape make_model(rng *random, form kind) {
    carom_vec half = random_vec(random, 4, 16);
    if (kind == CIRCLE) {
        return carom_circle(0, 0, half.x);
    }
    if (kind == BOX) {
        return carom_box(-half.x, -half.y, 2 * half.x, 2 * half.y);
    }
    if (kind == CAPSULE) {
        return carom_capsule((carom_vec){-half.x, 0}, (carom_vec){half.x, 0}, half.y / 2);
    }
    carom_vec points[6];
    for (int i = 0; i < 6; i++) {
        carom_vec turn = carom_direction(60 * i);
        points[i] = (carom_vec){turn.x * half.x, turn.y * half.y};
    }
    return carom_polygon_new(points, 6, NULL);
}

#ifdef BENCH_BOX2D
static b2Vec2 peer_vec(carom_vec value) {
    return (b2Vec2){(float)value.x, (float)value.y};
}

static b2ShapeProxy peer_proxy(carom_shape shape) {
    carom_vec corners[B2_MAX_POLYGON_VERTICES];
    b2ShapeProxy proxy = {.count =
                              (int)carom_shape_vertices(shape, corners, B2_MAX_POLYGON_VERTICES),
                          .radius = (float)shape.radius};
    for (int i = 0; i < proxy.count; i++) {
        proxy.points[i] = peer_vec(corners[i]);
    }
    return proxy;
}

static peer_model peer_model_of(carom_shape shape) {
    b2ShapeProxy proxy = peer_proxy(shape);
    if (proxy.count == 1) {
        return (peer_model){.circle = {proxy.points[0], proxy.radius}};
    }
    if (proxy.count == 2) {
        return (peer_model){.capsule = {proxy.points[0], proxy.points[1], proxy.radius}};
    }
    b2Hull hull = b2ComputeHull(proxy.points, proxy.count);
    return (peer_model){.polygon = b2MakePolygon(&hull, 0)};
}

static double sweep_with_box2d(void *state) {
    const scene *s = state;
    double hits = 0;
    for (size_t i = 0; i < CASES; i++) {
        hits += b2ShapeCast(&s->casts[i]).fraction;
    }
    return hits;
}

static b2LocalManifold collide_with_box2d(const form forms[2], const peer_case *c) {
    if (forms[0] == CIRCLE) {
        return b2CollideCircles(&c->a->circle, &c->b->circle, c->transform);
    }
    if (forms[0] == CAPSULE) {
        return b2CollideCapsules(&c->a->capsule, &c->b->capsule, c->transform);
    }
    if (forms[1] == CIRCLE) {
        return b2CollidePolygonAndCircle(&c->a->polygon, &c->b->circle, c->transform);
    }
    if (forms[1] == CAPSULE) {
        return b2CollidePolygonAndCapsule(&c->a->polygon, &c->b->capsule, c->transform);
    }
    return b2CollidePolygons(&c->a->polygon, &c->b->polygon, c->transform);
}

static double contact_with_box2d(void *state) {
    const scene *s = state;
    int hits = 0;
    for (size_t i = 0; i < CASES; i++) {
        hits += collide_with_box2d(s->forms, &s->peer_cases[i]).pointCount > 0;
    }
    return hits;
}
#endif

static void make_case(scene *s, rng *random, size_t i, bool sweep) {
    int models[2];
    carom_vec places[2];
    double degrees[2];
    pair_case *c = &s->cases[i];
    do {
        places[0] = random_vec(random, -500, 500);
        places[1] =
            crm_add(places[0], sweep ? random_vec(random, -60, 60) : random_vec(random, -25, 25));
        for (int k = 0; k < 2; k++) {
            models[k] = random_int(random, 0, MODELS - 1);
            degrees[k] = s->forms[k] >= CAPSULE ? random_number(random, 0, 360) : 0;
            carom_shape turned =
                carom_shape_rotated_about(s->models[k][models[k]], degrees[k], (carom_vec){0, 0});
            *(k ? &c->b : &c->a) = carom_shape_moved(turned, places[k]);
        }
    } while (sweep && carom_distance(c->a, c->b).distance < 0.1);
    c->delta = crm_add(crm_sub(places[1], places[0]), random_vec(random, -40, 40));
#ifdef BENCH_BOX2D
    b2Transform frames[2];
    for (int k = 0; k < 2; k++) {
        carom_vec turn = carom_direction(degrees[k]);
        frames[k] = (b2Transform){peer_vec(places[k]), {(float)turn.x, (float)turn.y}};
    }
    b2Transform relative = b2InvMulTransforms(frames[0], frames[1]);
    s->peer_cases[i] =
        (peer_case){&s->peer_models[0][models[0]], &s->peer_models[1][models[1]], relative};
    s->casts[i] = (b2ShapeCastPairInput){
        .proxyA = peer_proxy(s->models[0][models[0]]),
        .proxyB = peer_proxy(s->models[1][models[1]]),
        .transform = relative,
        .translationB = b2InvRotateVector(frames[0].q, peer_vec(crm_neg(c->delta))),
        .maxFraction = 1};
#endif
}

static double sweep_with_carom(void *state) {
    const scene *s = state;
    double hits = 0;
    for (size_t i = 0; i < CASES; i++) {
        hits +=
            carom_sweep(s->cases[i].a, s->cases[i].delta, s->cases[i].b, (carom_vec){0, 0}).time;
    }
    return hits;
}

static double contact_with_carom(void *state) {
    const scene *s = state;
    int hits = 0;
    for (size_t i = 0; i < CASES; i++) {
        hits += carom_contact(s->cases[i].a, s->cases[i].b).hit;
    }
    return hits;
}

static void time_pair(bool sweep, form first, form second, double goal) {
    char name[64];
    (void)snprintf(name, sizeof name, "%s %s %s", sweep ? "sweep" : "contact", form_names[first],
                   form_names[second]);
    if (!bench_wanted(name)) {
        return;
    }
    rng random = {1};
    scene *s = bench_allocate(1, sizeof *s);
    s->forms[0] = first;
    s->forms[1] = second;
    for (int i = 0; i < 2 * MODELS; i++) {
        s->models[i % 2][i / 2] = make_model(&random, s->forms[i % 2]);
#ifdef BENCH_BOX2D
        s->peer_models[i % 2][i / 2] = peer_model_of(s->models[i % 2][i / 2]);
#endif
    }
    for (size_t i = 0; i < CASES; i++) {
        make_case(s, &random, i, sweep);
    }
    bench_case work = {.name = name,
                       .operations = CASES,
                       .rounds = 21,
                       .goal = goal,
                       .tolerance = 0.01,
                       .carom = {.run = sweep ? sweep_with_carom : contact_with_carom, .state = s}};
#ifdef BENCH_BOX2D
    work.peers[0] = (bench_runner){
        .name = "Box2D", .run = sweep ? sweep_with_box2d : contact_with_box2d, .state = s};
#endif
    bench_run(&work);
    for (int i = 0; i < 2 * MODELS; i++) {
        carom_shape_release(s->models[i % 2][i / 2]);
    }
    free(s);
}

int main(int argc, char **argv) {
    bench_start(argc, argv);
    const form pairs[][2] = {{CIRCLE, CIRCLE},   {BOX, BOX},         {BOX, CIRCLE},
                             {CAPSULE, CAPSULE}, {HEXAGON, CAPSULE}, {HEXAGON, HEXAGON}};
    for (size_t i = 0; i < 6; i++) {
        time_pair(true, pairs[i][0], pairs[i][1], i < 3 ? 4 : 2);
    }
    for (size_t i = 0; i < 6; i++) {
        time_pair(false, pairs[i][0], pairs[i][1], i < 2 ? 4 : 2);
    }
    return bench_finish();
}
