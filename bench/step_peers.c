#include "step_peers.h"

#include <stdlib.h>

#ifdef BENCH_CHIPMUNK
#include <chipmunk/chipmunk.h>

typedef struct chipmunk_table {
    cpSpace *space;
    cpShape **shapes;
    size_t shape_count, frames;
    double entered;
} chipmunk_table;

static cpBool count_entry(cpArbiter *arbiter, cpSpace *space, void *state) {
    (void)arbiter;
    (void)space;
    ((chipmunk_table *)state)->entered++;
    return cpTrue;
}

static cpShape *add_chipmunk_shape(chipmunk_table *table, cpBody *body, carom_shape from) {
    carom_vec corners[CAROM_MAX_VERTICES];
    cpVect points[CAROM_MAX_VERTICES];
    int count = (int)carom_shape_vertices(from, corners, CAROM_MAX_VERTICES);
    for (int i = 0; i < count; i++) {
        points[i] = cpvsub(cpv(corners[i].x, corners[i].y), cpBodyGetPosition(body));
    }
    cpShape *shape = count == 1 ? cpCircleShapeNew(body, from.radius, points[0])
                     : count == 2
                         ? cpSegmentShapeNew(body, points[0], points[1], from.radius)
                         : cpPolyShapeNew(body, count, points, cpTransformIdentity, from.radius);

    return table->shapes[table->shape_count++] = cpSpaceAddShape(table->space, shape);
}

// With its hash and no spin. Unless there are heaps to hold up, it has one iteration, not ten.
static void *create_chipmunk(const step_scene *scene) {
    chipmunk_table *table = bench_allocate(1, sizeof *table);
    table->space = cpSpaceNew();
    table->frames = scene->frames;
    table->shapes = bench_allocate(scene->count + scene->target_count + 4, sizeof(cpShape *));
    cpSpaceUseSpatialHash(table->space, 24, (int)scene->count * 4);
    cpSpaceSetIterations(table->space, scene->gravity != 0 ? 10 : 1);
    cpSpaceSetGravity(table->space, cpv(0, scene->gravity));
    cpBody *ground = cpSpaceGetStaticBody(table->space);
    for (size_t i = 0; i < scene->count; i++) {
        cpBody *body = cpSpaceAddBody(table->space, cpBodyNew(1, INFINITY));
        cpBodySetPosition(body, cpv(scene->shapes[i].origin.x, scene->shapes[i].origin.y));
        cpBodySetVelocity(body, cpv(scene->velocities[i].x, scene->velocities[i].y));
        cpShape *shape = add_chipmunk_shape(table, body, scene->shapes[i]);
        cpShapeSetElasticity(shape, sqrt(scene->restitution)); // a pair multiplies them
        if (scene->target_count) {
            cpShapeSetSensor(shape, cpTrue);
            cpShapeSetFilter(shape, cpShapeFilterNew(CP_NO_GROUP, 2, 1));
        }
    }
    for (size_t i = 0; i < scene->target_count; i++) {
        add_chipmunk_shape(table, ground, scene->targets[i]);
    }
    for (int i = 0; i < 4 && !scene->target_count; i++) {
        cpShapeSetElasticity(add_chipmunk_shape(table, ground, step_wall(scene, i)),
                             sqrt(scene->restitution));
    }
    if (scene->target_count) {
        cpCollisionHandler *handler = cpSpaceAddCollisionHandler(table->space, 0, 0);
        handler->beginFunc = count_entry;
        handler->userData = table;
    }
    return table;
}

static double step_chipmunk(void *state) {
    chipmunk_table *table = state;
    for (size_t frame = 0; frame < table->frames; frame++) {
        cpSpaceStep(table->space, STEP_SECONDS);
    }
    return (double)table->frames;
}

static double sense_chipmunk(void *state) {
    chipmunk_table *table = state;
    table->entered = 0;
    cpSpaceStep(table->space, STEP_SECONDS);
    return table->entered;
}

static void destroy_chipmunk(void *state) {
    chipmunk_table *table = state;
    cpBody *ground = cpSpaceGetStaticBody(table->space);
    cpSpaceFree(table->space);
    for (size_t i = 0; i < table->shape_count; i++) {
        cpBody *body = cpShapeGetBody(table->shapes[i]);
        cpShapeFree(table->shapes[i]);
        cpBodyFree(body == ground ? NULL : body);
    }
    free((void *)table->shapes);
    free(table);
}
#endif

#ifdef BENCH_BOX2D
#include <box2d/box2d.h>

// Its tolerances suit things about a metre across.
#define METRE 12.0

typedef struct box2d_table {
    b2WorldId world;
    size_t frames;
    int sub_steps;
} box2d_table;

static b2Vec2 in_metres(double x, double y) {
    return (b2Vec2){(float)(x / METRE), (float)(y / METRE)};
}

static void add_box2d_shape(b2BodyId body, const b2ShapeDef *def, carom_shape from,
                            carom_vec origin) {
    carom_vec corners[B2_MAX_POLYGON_VERTICES];
    b2Vec2 points[B2_MAX_POLYGON_VERTICES];
    int count = (int)carom_shape_vertices(from, corners, B2_MAX_POLYGON_VERTICES);
    for (int i = 0; i < count; i++) {
        points[i] = in_metres(corners[i].x - origin.x, corners[i].y - origin.y);
    }
    float radius = (float)(from.radius / METRE);
    if (count == 1) {
        b2CreateCircleShape(body, def, &(b2Circle){points[0], radius});
    } else if (count == 2) {
        b2CreateCapsuleShape(body, def, &(b2Capsule){points[0], points[1], radius});
    } else {
        b2Hull hull = b2ComputeHull(points, count);
        b2Polygon polygon = b2MakePolygon(&hull, radius);
        b2CreatePolygonShape(body, def, &polygon);
    }
}

// With no spin and no bullets. Unless there are heaps, it has one sub-step, not four, and no sleep.
// Its sensors are the targets, since it does work for each sensor.
static void *create_box2d(const step_scene *scene) {
    b2WorldDef world = b2DefaultWorldDef();
    bool heaps = scene->gravity != 0;
    world.gravity = in_metres(0, scene->gravity);
    world.enableSleep = heaps;
    world.restitutionThreshold = heaps ? world.restitutionThreshold : 0;
    box2d_table *table = bench_allocate(1, sizeof *table);
    *table = (box2d_table){b2CreateWorld(&world), scene->frames, heaps ? 4 : 1};
    b2BodyDef body = b2DefaultBodyDef();
    b2BodyId ground = b2CreateBody(table->world, &body);
    b2ShapeDef shape = b2DefaultShapeDef();
    shape.material.friction = 0;
    shape.material.restitution = (float)scene->restitution;
    shape.isSensor = shape.enableSensorEvents = scene->target_count > 0;
    for (size_t i = 0; i < scene->target_count; i++) {
        add_box2d_shape(ground, &shape, scene->targets[i], (carom_vec){0, 0});
    }
    for (int i = 0; i < 4 && !scene->target_count; i++) {
        add_box2d_shape(ground, &shape, step_wall(scene, i), (carom_vec){0, 0});
    }
    shape.isSensor = false;
    if (scene->target_count) {
        shape.filter.categoryBits = 2;
        shape.filter.maskBits = 1;
    }
    body.type = b2_dynamicBody;
    body.motionLocks.angularZ = true;
    for (size_t i = 0; i < scene->count; i++) {
        body.position = in_metres(scene->shapes[i].origin.x, scene->shapes[i].origin.y);
        body.linearVelocity = in_metres(scene->velocities[i].x, scene->velocities[i].y);
        add_box2d_shape(b2CreateBody(table->world, &body), &shape, scene->shapes[i],
                        scene->shapes[i].origin);
    }
    return table;
}

static double step_box2d(void *state) {
    box2d_table *table = state;
    for (size_t frame = 0; frame < table->frames; frame++) {
        b2World_Step(table->world, (float)STEP_SECONDS, table->sub_steps);
    }
    return (double)table->frames;
}

static double sense_box2d(void *state) {
    box2d_table *table = state;
    b2World_Step(table->world, (float)STEP_SECONDS, table->sub_steps);
    return b2World_GetSensorEvents(table->world).beginCount;
}

static void destroy_box2d(void *state) {
    b2DestroyWorld(((box2d_table *)state)->world);
    free(state);
}
#endif

const step_peer step_peers[] = {
#ifdef BENCH_CHIPMUNK
    {"Chipmunk hash", create_chipmunk, step_chipmunk, sense_chipmunk, destroy_chipmunk},
#endif
#ifdef BENCH_BOX2D
    {"Box2D", create_box2d, step_box2d, sense_box2d, destroy_box2d},
#endif
    {0},
};

void step_add_peers(bench_case *work, const step_scene *scene) {
    for (size_t i = 0; step_peers[i].name; i++) {
        const step_peer *peer = &step_peers[i];
        work->peers[i] = (bench_runner){.name = peer->name,
                                        .run = scene->target_count ? peer->sense : peer->step,
                                        .state = peer->create(scene)};
    }
}

void step_free_peers(bench_case *work) {
    for (size_t i = 0; step_peers[i].name && work->peers[i].run; i++) {
        step_peers[i].destroy(work->peers[i].state);
    }
}
