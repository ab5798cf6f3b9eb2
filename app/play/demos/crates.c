// Two engines, each with a mirror of the other's bodies. Carom moves the hero among crates that
// stand where Chipmunk left them; Chipmunk moves the crates round a kinematic twin of the hero.
#include "hero.h"

#include <chipmunk/chipmunk.h>

#include <stdlib.h>

#define SIDE 20.0
#define SHOVE 2600.0    // the force of leaning on a crate, which weighs 900
#define TOP_SPEED 500.0 // a crate wedged between the twin and a wall would leave like a pip
#define REACH 1.0       // by which the twin is wider than the hero, who would otherwise never press

enum {
    CRATES = 17,
    BALLS_FROM = 14,
    SUB_STEPS = 3
};

static const struct slab {
    double x, y, width, height, degrees;
} slabs[] = {
    {-20, 200, 250, 130, 0},   {230, 200, 170, 110, 35}, {0, 290, 500, 100, 0},
    {-100, -200, 108, 540, 0}, {472, -200, 108, 540, 0},
};

// All that Chipmunk's world is built from.
typedef struct crates {
    hero hero;
    struct crate {
        carom_body mirror;
        cpVect home, position, velocity;
        double angle, spin; // in radians
    } crates[CRATES];
} crates;

typedef struct physics {
    cpSpace *space;
    cpBody *twin, *bodies[CRATES];
    cpShape *shapes[CRATES + LENGTH(slabs) + 1];
    size_t shape_count;
} physics;

static carom_shape slab_shape(const struct slab *slab) {
    return carom_shape_rotated_about(carom_box(slab->x, slab->y, slab->width, slab->height),
                                     slab->degrees, (carom_vec){slab->x, slab->y});
}

static carom_shape crate_shape(const crates *s, int i) {
    const struct crate *c = &s->crates[i];
    carom_shape box = carom_box(c->position.x - SIDE / 2, c->position.y - SIDE / 2, SIDE, SIDE);
    return i >= BALLS_FROM ? carom_circle(c->position.x, c->position.y, SIDE / 2)
                           : carom_shape_rotated(box, c->angle * 180 / CP_PI);
}

static void start(game *g) {
    static const cpVect homes[CRATES] = {{110, 190}, {150, 190}, {150, 170}, {150, 150}, {385, 280},
                                         {407, 280}, {429, 280}, {451, 280}, {396, 260}, {418, 260},
                                         {440, 260}, {407, 240}, {429, 240}, {418, 220}, {180, 190},
                                         {205, 190}, {150, 130}};
    crates *s = g->state;
    for (size_t i = 0; i < LENGTH(slabs); i++) {
        carom_world_add(g->world, slab_shape(&slabs[i]), &(carom_body_def){.fixed = true});
    }
    for (int i = 0; i < CRATES; i++) {
        s->crates[i].position = s->crates[i].home = homes[i];
        s->crates[i].mirror = carom_world_add(g->world, crate_shape(s, i), NULL);
    }
    s->hero = hero_add(g, carom_box(30, 174, 14, 26),
                       &(carom_character_def){.step_height = CAROM_SET(3)}, 1);
    g->camera = carom_camera_fit((carom_bounds){{0, 0}, {480, 320}}, g->camera.screen_size);
}

static void stop(game *g) {
    physics *engine = g->outside;
    if (!engine) {
        return;
    }
    cpSpaceFree(engine->space);
    for (size_t i = 0; i < engine->shape_count; i++) {
        cpShapeFree(engine->shapes[i]);
    }
    for (int i = 0; i < CRATES; i++) {
        cpBodyFree(engine->bodies[i]);
    }
    cpBodyFree(engine->twin);
    free(engine);
}

static void add_shape(physics *engine, cpShape *shape, double friction) {
    cpShapeSetFriction(shape, friction);
    engine->shapes[engine->shape_count++] = cpSpaceAddShape(engine->space, shape);
}

static void add_crate(physics *engine, const struct crate *c, int i) {
    bool ball = i >= BALLS_FROM;
    double moment =
        ball ? cpMomentForCircle(1, 0, SIDE / 2, cpvzero) : cpMomentForBox(1, SIDE, SIDE);
    cpBody *body = engine->bodies[i] = cpSpaceAddBody(engine->space, cpBodyNew(1, moment));
    cpBodySetPosition(body, c->position);
    cpBodySetVelocity(body, c->velocity);
    cpBodySetAngle(body, c->angle);
    cpBodySetAngularVelocity(body, c->spin);
    add_shape(engine,
              ball ? cpCircleShapeNew(body, SIDE / 2, cpvzero) : cpBoxShapeNew(body, SIDE, SIDE, 0),
              0.6);
}

// Chipmunk has no snapshots, and remembers its contacts. A space made anew has nothing to remember.
static void rebuild(game *g) {
    const crates *s = g->state;
    stop(g);
    physics *engine = g->outside = allocate(1, sizeof *engine);
    engine->space = cpSpaceNew();
    cpSpaceSetGravity(engine->space, cpv(0, 900));
    cpSpaceSetIterations(engine->space, 30);
    for (size_t i = 0; i < LENGTH(slabs); i++) {
        carom_vec corners[4];
        cpVect points[4];
        carom_shape_vertices(slab_shape(&slabs[i]), corners, 4);
        for (int k = 0; k < 4; k++) {
            points[k] = cpv(corners[k].x, corners[k].y);
        }
        cpBody *ground = cpSpaceGetStaticBody(engine->space);
        add_shape(engine, cpPolyShapeNew(ground, 4, points, cpTransformIdentity, 0), 0.5);
    }
    for (int i = 0; i < CRATES; i++) {
        add_crate(engine, &s->crates[i], i);
    }
    carom_vec size = bounds_size(carom_body_bounds(g->world, s->hero.body));
    engine->twin = cpSpaceAddBody(engine->space, cpBodyNewKinematic());
    // Shorter than the hero, so that it does not press what it stands on into the ground.
    add_shape(engine, cpBoxShapeNew(engine->twin, size.x + 2 * REACH, size.y - 4 * REACH, 0), 0);
}

// A hero that a crate has stopped gives its twin no speed to push with.
static void lean(game *g, const crates *s, double wish) {
    const physics *engine = g->outside;
    carom_stance stance = carom_character_stance(g->world, s->hero.body);
    for (int i = 0; i < CRATES && stance.wall_side == wish; i++) {
        if (s->crates[i].mirror == stance.wall) {
            cpBodyApplyImpulseAtWorldPoint(engine->bodies[i], cpv(wish * SHOVE * TICK, 0),
                                           s->crates[i].position);
        }
    }
}

static void tick(game *g, input in) {
    crates *s = g->state;
    physics *engine = g->outside;
    carom_vec from = carom_body_center(g->world, s->hero.body);
    hero_run(g, &s->hero, in, NULL);
    carom_vec moved = vec_sub(carom_body_center(g->world, s->hero.body), from);
    lean(g, s, arrows(in.held).x);

    double started = seconds_now();
    cpBodySetPosition(engine->twin, cpv(from.x, from.y));
    cpBodySetVelocity(engine->twin, cpv(moved.x / TICK, moved.y / TICK));
    for (int i = 0; i < SUB_STEPS; i++) {
        cpSpaceStep(engine->space, TICK / SUB_STEPS);
    }
    g->other_seconds = seconds_now() - started;

    for (int i = 0; i < CRATES; i++) {
        struct crate *c = &s->crates[i];
        c->position = cpBodyGetPosition(engine->bodies[i]);
        c->velocity = cpvclamp(cpBodyGetVelocity(engine->bodies[i]), TOP_SPEED);
        cpBodySetVelocity(engine->bodies[i], c->velocity);
        c->angle = cpBodyGetAngle(engine->bodies[i]);
        c->spin = cpBodyGetAngularVelocity(engine->bodies[i]);
        carom_body_set_shape(g->world, c->mirror, crate_shape(s, i));
    }
}

static void draw(const game *g, painter *p) {
    const crates *s = g->state;
    paint_grid(p, 32);
    carom_shape parts[LENGTH(slabs)];
    for (size_t i = 0; i < LENGTH(slabs); i++) {
        parts[i] = slab_shape(&slabs[i]);
    }
    carom_shape ground = carom_compound_new(parts, LENGTH(parts), NULL);
    paint_solid(p, ground, ROCK, EDGE);
    carom_shape_release(ground);
    for (int i = 0; i < CRATES; i++) {
        const struct crate *c = &s->crates[i];
        color ink = i >= BALLS_FROM ? BLUE : AMBER;
        paint_shape(p, crate_shape(s, i), mixed(ink, NIGHT, 0.6));
        paint_outline(p, crate_shape(s, i), ink, 1.5);
        carom_vec middle = {c->position.x, c->position.y};
        carom_vec brace = vec_scale(carom_direction(c->angle * 180 / CP_PI - 45), 0.45 * SIDE);
        paint_line(p, vec_sub(middle, brace), vec_add(middle, brace), faded(ink, 0.6), 2);
    }
    hero_paint(g, &s->hero, p);
}

static void report(const game *g, facts *list) {
    const crates *s = g->state;
    int moved = 0;
    double farthest = 0;
    for (int i = 0; i < CRATES; i++) {
        double distance = cpvdist(s->crates[i].position, s->crates[i].home);
        moved += distance > SIDE;
        farthest = greater(farthest, distance);
    }
    carom_vec feet = hero_feet(g, &s->hero);
    fact(list, "feet", "%.2f, %.2f", feet.x, feet.y);
    fact(list, "bodies moved", "%d of %d", moved, CRATES);
    fact(list, "farthest", "%.0f px", farthest);
}

static input pilot(game *g) {
    unsigned jump = g->tick > 240 && g->tick % 50 < 20 ? KEY_SPACE : 0;
    return (input){.held = (g->tick % 720 < 420 ? KEY_RIGHT : KEY_LEFT) | jump};
}

const demo crates_demo = {
    .name = "crates",
    .summary = "A Carom character pushes Chipmunk's rigid bodies",
    .keys = {{"←  →", "run, and push"}, {"Space", "jump"}},
    .state_size = sizeof(crates),
    .show_ticks = 360,
    .picture_tick = 120,
    .start = start,
    .stop = stop,
    .rebuild = rebuild,
    .tick = tick,
    .draw = draw,
    .report = report,
    .pilot = pilot,
};
