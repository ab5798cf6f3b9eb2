#include "step_peers.h"

#include "harness.h"

#include <stdlib.h>

// Thick, so that the peers' discs stay in.
#define WALL 48.0

carom_bounds step_wall(const step_scene *scene, int index) {
    double low = index % 2 ? scene->side : -WALL;
    return index < 2 ? (carom_bounds){{low, 0}, {low + WALL, scene->side}}
                     : (carom_bounds){{-WALL, low}, {scene->side + WALL, low + WALL}};
}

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

static cpShape *add_chipmunk_shape(chipmunk_table *table, cpShape *shape) {
    cpShapeSetElasticity(shape, 1);
    return table->shapes[table->shape_count++] = cpSpaceAddShape(table->space, shape);
}

// With its hash, one solver iteration in place of ten, and no spin.
static void *create_chipmunk(const step_scene *scene) {
    chipmunk_table *table = bench_allocate(1, sizeof *table);
    table->space = cpSpaceNew();
    table->frames = scene->frames;
    table->shapes = bench_allocate(scene->count + scene->target_count + 4, sizeof(cpShape *));
    cpSpaceUseSpatialHash(table->space, 24, (int)scene->count * 4);
    cpSpaceSetIterations(table->space, 1);
    cpBody *ground = cpSpaceGetStaticBody(table->space);
    for (size_t i = 0; i < scene->count; i++) {
        cpBody *body = cpSpaceAddBody(table->space, cpBodyNew(1, INFINITY));
        cpBodySetPosition(body, cpv(scene->centers[i].x, scene->centers[i].y));
        cpBodySetVelocity(body, cpv(scene->velocities[i].x, scene->velocities[i].y));
        cpShape *shape = add_chipmunk_shape(table, cpCircleShapeNew(body, scene->radius, cpvzero));
        if (scene->target_count) {
            cpShapeSetSensor(shape, cpTrue);
            cpShapeSetFilter(shape, cpShapeFilterNew(CP_NO_GROUP, 2, 1));
        }
    }
    for (size_t i = 0; i < scene->target_count; i++) {
        cpVect center = cpv(scene->targets[i].x, scene->targets[i].y);
        add_chipmunk_shape(table, cpCircleShapeNew(ground, STEP_TARGET_RADIUS, center));
    }
    for (int i = 0; i < 4 && !scene->target_count; i++) {
        carom_bounds wall = step_wall(scene, i);
        cpBB box = {wall.min.x, wall.min.y, wall.max.x, wall.max.y};
        add_chipmunk_shape(table, cpBoxShapeNew2(ground, box, 0));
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
} box2d_table;

static b2Vec2 in_metres(double x, double y) {
    return (b2Vec2){(float)(x / METRE), (float)(y / METRE)};
}

// With one sub-step in place of four, no sleep, no spin and no bullets. Its sensors are the
// targets, since it does work for each sensor.
static void *create_box2d(const step_scene *scene) {
    b2WorldDef world = b2DefaultWorldDef();
    world.gravity = b2Vec2_zero;
    world.enableSleep = false;
    world.restitutionThreshold = 0;
    box2d_table *table = bench_allocate(1, sizeof *table);
    *table = (box2d_table){b2CreateWorld(&world), scene->frames};
    b2BodyDef body = b2DefaultBodyDef();
    b2BodyId ground = b2CreateBody(table->world, &body);
    b2ShapeDef shape = b2DefaultShapeDef();
    shape.material.friction = 0;
    shape.material.restitution = 1;
    shape.isSensor = shape.enableSensorEvents = scene->target_count > 0;
    for (size_t i = 0; i < scene->target_count; i++) {
        b2Circle circle = {in_metres(scene->targets[i].x, scene->targets[i].y),
                           (float)(STEP_TARGET_RADIUS / METRE)};
        b2CreateCircleShape(ground, &shape, &circle);
    }
    for (int i = 0; i < 4 && !scene->target_count; i++) {
        carom_bounds wall = step_wall(scene, i);
        b2Vec2 half = in_metres((wall.max.x - wall.min.x) / 2, (wall.max.y - wall.min.y) / 2);
        b2Vec2 center = b2Add(in_metres(wall.min.x, wall.min.y), half);
        b2Polygon box = b2MakeOffsetBox(half.x, half.y, center, b2Rot_identity);
        b2CreatePolygonShape(ground, &shape, &box);
    }
    shape.isSensor = false;
    if (scene->target_count) {
        shape.filter.categoryBits = 2;
        shape.filter.maskBits = 1;
    }
    body.type = b2_dynamicBody;
    body.motionLocks.angularZ = true;
    for (size_t i = 0; i < scene->count; i++) {
        body.position = in_metres(scene->centers[i].x, scene->centers[i].y);
        body.linearVelocity = in_metres(scene->velocities[i].x, scene->velocities[i].y);
        b2CreateCircleShape(b2CreateBody(table->world, &body), &shape,
                            &(b2Circle){b2Vec2_zero, (float)(scene->radius / METRE)});
    }
    return table;
}

static double step_box2d(void *state) {
    box2d_table *table = state;
    for (size_t frame = 0; frame < table->frames; frame++) {
        b2World_Step(table->world, (float)STEP_SECONDS, 1);
    }
    return (double)table->frames;
}

static double sense_box2d(void *state) {
    box2d_table *table = state;
    b2World_Step(table->world, (float)STEP_SECONDS, 1);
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
