// Stepping on scenes that it was not tuned to. A round is one frame, and the worst includes the
// first. Times are for the whole frame.
#include "base/vec.h"
#include "step_peers.h"

#include <stdlib.h>

typedef enum form {
    DISCS,
    BOXES,
    CAPSULES,
    RODS,
    HEXAGONS,
    MIXED_SIZES,
    ON_ONE_SPOT,
    IN_A_MASS, // each in about a hundred others
    STREWN,    // at random, so that many overlap
} form;

typedef enum scenery {
    NO_SCENERY,
    TILE_MAP,
    MASK,
} scenery;

typedef struct wide_case {
    const char *name;
    size_t count;
    int frames;
    form form;
    double loss;  // one less the restitution
    double haste; // added to the usual speed, as a multiple of it
    double gravity, corner;
    double pull; // toward the middle, set anew in every frame
    scenery
        scenery; // with it, the bodies are fast bullets that do not meet, fired again once they hit
    size_t churn;   // bodies removed and added in a frame
    size_t walls;   // added and removed in a frame
    size_t queries; // rays and areas after each step
    bool peers;
    bool tenfold; // it is the case before, with ten times the bodies
} wide_case;

static const wide_case CASES[] = {
    {"wide step 10 discs", 10, 1000, .peers = true},
    {"wide step 100 discs", 100, 1000, .peers = true},
    {"wide step 100k discs", 100000, 9, .form = DISCS},
    {"wide step 1M discs", 1000000, 5, .tenfold = true},
    {"wide step 5k discs far out", 5000, 60, .corner = 16e6},
    {"wide step 5k discs ten times as fast", 5000, 30, .haste = 9},
    {"wide step 5k boxes", 5000, 60, .form = BOXES, .peers = true},
    {"wide step 5k capsules", 5000, 60, .form = CAPSULES, .peers = true},
    {"wide step 5k thin rods", 5000, 60, .form = RODS, .peers = true},
    {"wide step 5k turned hexagons", 5000, 60, .form = HEXAGONS, .peers = true},
    {"wide step 5k mixed sizes", 5000, 60, .form = MIXED_SIZES, .peers = true},
    {"wide step 2k restitution 0.3", 2000, 200, .loss = 0.7, .peers = true},
    {"wide step 2k restitution 0", 2000, 200, .loss = 1, .peers = true},
    {"wide step 1k elastic under gravity", 1000, 200, .gravity = 900, .peers = true},
    {"wide step heap of 100", 100, 300, .loss = 0.7, .gravity = 900, .peers = true},
    {"wide step heap of 1k", 1000, 300, .loss = 0.7, .gravity = 900, .peers = true},
    {"wide step heap of 300 boxes", 300, 300, .form = BOXES, .loss = 0.7, .gravity = 900,
     .peers = true},
    {"wide step crowd of 300 drawn together", 300, 200, .loss = 1, .pull = 300},
    {"wide step 2k on one spot", 2000, 20, .form = ON_ONE_SPOT},
    {"wide step 20k on one spot", 20000, 20, .form = ON_ONE_SPOT},
    {"wide step 2k in a dense mass", 2000, 20, .form = IN_A_MASS},
    {"wide step 5k strewn", 5000, 20, .form = STREWN, .peers = true},
    {"wide step 10k bullets on a tile map", 10000, 60, .scenery = TILE_MAP},
    {"wide step 10k bullets on a mask", 10000, 60, .scenery = MASK},
    {"wide step 10k discs, 100 replaced", 10000, 60, .churn = 100},
    {"wide step 10k discs, 200 queries", 10000, 60, .queries = 100},
    {"wide step 100k at rest, 40 walls come and go", 100000, 60, .haste = -1, .walls = 40},
};

typedef struct game {
    step_table table;
    const wide_case *rules;
    rng random;
    size_t oldest;
} game;

static const carom_body_def BULLET = {.layer = CAROM_SET(2), .hits = CAROM_SET(1)};

static carom_shape hexagon(void) {
    carom_vec corners[6];
    for (int i = 0; i < 6; i++) {
        corners[i] = crm_scale(carom_direction(60 * i), 6);
    }
    return carom_polygon_new(corners, 6, NULL);
}

// The shape of a body that was to be a disc at `at`. All but the last three forms begin apart.
static carom_shape shape_of(const step_scene *scene, form kind, carom_vec at, rng *random) {
    carom_vec cell = {floor(at.x / STEP_SPACING) + 0.5, floor(at.y / STEP_SPACING) + 0.5};
    carom_vec middle = crm_scale(cell, STEP_SPACING);
    double angle = random_number(random, 0, 360);
    carom_vec arm = crm_scale(carom_direction(angle), 3.5);
    switch (kind) {
    case BOXES:
        return carom_box(at.x - 5, at.y - 5, 10, 10);
    case CAPSULES:
        return carom_capsule(crm_sub(middle, arm), crm_add(middle, arm), 4);
    case RODS:
        return carom_shape_rotated(carom_box(middle.x - 11.5, middle.y - 0.5, 23, 1), angle);
    case HEXAGONS:
        return carom_shape_rotated(carom_shape_moved(hexagon(), at), angle);
    case MIXED_SIZES:
        return carom_circle(middle.x, middle.y, 0.5 + 11 * angle * angle / (360 * 360));
    case ON_ONE_SPOT:
        at = crm_vec(scene->side / 2, scene->side / 2);
        break;
    case IN_A_MASS:
        at = random_vec(random, scene->side * 11 / 24, scene->side * 13 / 24);
        break;
    case STREWN:
        at = random_vec(random, 0, scene->side);
        break;
    case DISCS:
        break;
    }
    return carom_circle(scene->corner + at.x, scene->corner + at.y, 6);
}

// Round rocks that cover about a twelfth of the square.
static carom_shape scenery_of(scenery kind, double side, rng *random) {
    int32_t cells = (int32_t)(kind == MASK ? side : side / 16);
    carom_shape made = kind == MASK
                           ? carom_mask_new(&(carom_mask_def){.width = cells, .height = cells})
                           : carom_tiles_new(&(carom_tiles_def){
                                 .columns = cells, .rows = cells, .tile_size = {16, 16}});
    for (int i = 0; i < side * side / (kind == MASK ? 15000 : 3000); i++) {
        carom_vec at = random_vec(random, 0, side - 16);
        if (kind == MASK) {
            carom_mask_fill(&made, carom_circle(at.x, at.y, 20));
        } else {
            carom_tiles_set(&made, carom_tiles_cell_at(made, at), 1);
        }
    }
    return made;
}

// Fires a body from somewhere that is free.
static carom_body launch(game *g, carom_body_def def, double radius, double speed) {
    carom_shape shape;
    carom_filter filter = {.layer = CAROM_SET(1)};
    do {
        carom_vec at = random_vec(&g->random, 0, g->table.scene->side);
        shape = carom_circle(at.x, at.y, radius);
    } while (g->rules->scenery && carom_world_overlapping(g->table.world, shape, &filter, NULL, 0));
    def.velocity = random_vec(&g->random, -speed, speed);
    return carom_world_add(g->table.world, shape, &def);
}

static double play_frame(void *state) {
    game *g = state;
    carom_world *world = g->table.world;
    carom_body *bodies = g->table.bodies;
    double side = g->table.scene->side;
    for (size_t i = 0; g->rules->pull != 0 && i < g->rules->count; i++) {
        carom_vec way = crm_sub(crm_vec(side / 2, side / 2), carom_body_center(world, bodies[i]));
        carom_body_set_acceleration(world, bodies[i], crm_scale(crm_unit(way), g->rules->pull));
    }
    for (size_t i = 0; i < g->rules->churn; i++, g->oldest = (g->oldest + 1) % g->rules->count) {
        carom_body_remove(world, bodies[g->oldest]);
        bodies[g->oldest] = launch(g, (carom_body_def){.on_hit = CAROM_BOUNCE}, 6, STEP_TOP_SPEED);
    }
    for (size_t i = 0; i < g->rules->walls; i++) {
        carom_vec at = random_vec(&g->random, 0, side);
        carom_body_remove(world, carom_world_add(world, carom_box(at.x, at.y, 16, 16), NULL));
    }
    carom_step step = carom_world_step(world, STEP_SECONDS);
    for (size_t i = 0; g->rules->scenery && i < step.hit_count; i++) {
        carom_body_remove(world, step.hits[i].a);
        launch(g, BULLET, 2, 4 * STEP_TOP_SPEED);
    }
    for (size_t i = 0; i < g->rules->queries; i++) {
        carom_vec at = random_vec(&g->random, 0, side);
        carom_world_raycast(world, at, random_vec(&g->random, 0, side), NULL);
        carom_world_overlapping(world, carom_circle(at.x, at.y, 40), NULL, NULL, 0);
    }
    return step.status == CAROM_OK;
}

static bench_timing time_case(const wide_case *rules) {
    game g = {.rules = rules};
    step_scene scene = step_scene_of_discs(rules->count, 6);
    scene.frames = 1;
    scene.restitution = 1 - rules->loss;
    scene.gravity = rules->gravity;
    scene.corner = rules->corner;
    scene.count = rules->scenery ? 0 : scene.count;
    for (size_t i = 0; i < scene.count; i++) {
        scene.shapes[i] = shape_of(&scene, rules->form, scene.shapes[i].origin, &g.random);
        scene.velocities[i] = crm_scale(scene.velocities[i], 1 + rules->haste);
    }
    g.table = step_table_of(&scene, NULL);
    if (rules->scenery) {
        carom_shape rocks = scenery_of(rules->scenery, scene.side, &g.random);
        carom_world_add(g.table.world, rocks, NULL);
        carom_shape_release(rocks);
        for (size_t i = 0; i < rules->count; i++) {
            launch(&g, BULLET, 2, 4 * STEP_TOP_SPEED);
        }
    }
    bench_case work = {.name = rules->name,
                       .rounds = rules->frames,
                       .cold = true,
                       .carom = {.run = play_frame, .state = &g}};
    if (rules->peers) {
        step_add_peers(&work, &scene);
    }
    bench_timing timing = bench_run(&work);
    step_free_peers(&work);
    step_table_free(&g.table);
    step_scene_free(&scene);
    timing.median /= (double)rules->count;
    return timing;
}

int main(int argc, char **argv) {
    bench_start(argc, argv);
    bench_timing last = {0};
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        bench_timing timing =
            bench_wanted(CASES[i].name) ? time_case(&CASES[i]) : (bench_timing){0};
        if (CASES[i].tenfold) {
            bench_growth(CASES[i].name, last, timing);
        }
        last = timing;
    }
    return bench_finish();
}
