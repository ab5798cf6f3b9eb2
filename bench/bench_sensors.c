// Sensors in the ways that games use them, at two sizes. A round is a frame, and reads its events.
#include "harness.h"

#include <carom/carom.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define TILE 16

typedef struct field {
    carom_world *world;
    rng random;
    size_t count;
    double side;
    carom_body *movers, terrain;
    carom_vec *places, *velocities;
} field;

typedef enum scenery {
    COINS,   // as many still shapes as movers
    TARGETS, // a hundred still shapes
    ZONE,    // one box over everything
    WATER,   // a tile map, a third of it filled
    GROUND,  // a mask with round holes
} scenery;

typedef struct sensor_case {
    const char *name;
    void (*frame)(field *f);
    scenery still;
    bool movers_sense; // otherwise the scenery does
    double speed;      // units a frame, at most
    bool unread;
} sensor_case;

static const carom_body_def *mover_def(bool sensor) {
    static const carom_body_def defs[] = {
        {.layer = CAROM_SET(2), .hits = CAROM_SET(1)},
        {.layer = CAROM_SET(2), .hits = CAROM_SET(1), .sensor = true}};
    return &defs[sensor];
}

// Turns back at the edges.
static carom_vec advance(field *f, size_t i) {
    carom_vec *place = &f->places[i];
    carom_vec *velocity = &f->velocities[i];
    velocity->x *= fabs(place->x + velocity->x - f->side / 2) > f->side / 2 ? -1 : 1;
    velocity->y *= fabs(place->y + velocity->y - f->side / 2) > f->side / 2 ? -1 : 1;
    *place = (carom_vec){place->x + velocity->x, place->y + velocity->y};
    return *velocity;
}

static void move_each(field *f) {
    for (size_t i = 0; i < f->count; i++) {
        carom_body_move(f->world, f->movers[i], advance(f, i));
    }
}

static void teleport_each(field *f) {
    for (size_t i = 0; i < f->count; i++) {
        advance(f, i);
        carom_body_set_center(f->world, f->movers[i], f->places[i]);
    }
}

static void teleport_all(field *f) {
    for (size_t i = 0; i < f->count; i++) {
        advance(f, i);
    }
    carom_bodies_set_anchors(f->world, f->movers, f->count, CAROM_CENTER, f->places);
}

static void step_all(field *f) {
    for (size_t i = 0; i < f->count; i++) {
        advance(f, i);
    }
    carom_bodies_set_velocities(f->world, f->movers, f->count, f->velocities);
    carom_world_step(f->world, 1);
}

static void replace_each(field *f) {
    carom_body_def def = carom_body_get_def(f->world, f->movers[0]);
    for (size_t i = 0; i < f->count; i++) {
        carom_vec at = random_vec(&f->random, 0, f->side);
        carom_body_remove(f->world, f->movers[i]);
        f->movers[i] = carom_world_add(f->world, carom_circle(at.x, at.y, 4), &def);
    }
}

// One edit for each hundred movers.
static void edit_terrain(field *f) {
    bool tiled = carom_body_shape(f->world, f->terrain).kind == CAROM_TILES;
    for (size_t i = 0; i < f->count / 100; i++) {
        carom_vec at = random_vec(&f->random, 0, f->side);
        if (tiled) {
            carom_cell cell = {(int32_t)(at.x / TILE), (int32_t)(at.y / TILE)};
            carom_body_set_tile(f->world, f->terrain, cell, i % 3 == 0);
        } else {
            (i % 2 ? carom_body_fill : carom_body_carve)(f->world, f->terrain,
                                                         carom_circle(at.x, at.y, 12));
        }
    }
}

static const sensor_case CASES[] = {
    {"moves among coins", move_each, COINS, false, 3, false},
    {"moves in one zone", move_each, ZONE, false, 3, false},
    {"moves through water tiles", move_each, WATER, false, 3, false},
    {"moves among coins, never read", move_each, COINS, false, 40, true},
    {"step among coins", step_all, COINS, false, 3, false},
    {"step in one zone", step_all, ZONE, false, 3, false},
    {"step of fast bullets", step_all, COINS, true, 200, false},
    {"step of bullets over a mask", step_all, GROUND, true, 10, false},
    {"bulk teleports of bullets", teleport_all, TARGETS, true, 10, false},
    {"bulk teleports among coins", teleport_all, COINS, false, 3, false},
    {"single teleports of bullets", teleport_each, TARGETS, true, 10, false},
    {"bullets removed and added", replace_each, COINS, true, 0, false},
    {"edits of water tiles", edit_terrain, WATER, false, 0, false},
    {"edits of a mask under bullets", edit_terrain, GROUND, true, 0, false},
};

static carom_shape terrain_of(field *f, scenery still) {
    int32_t cells = (int32_t)(f->side / TILE) + 1;
    carom_shape shape =
        still == ZONE ? carom_box(-TILE, -TILE, f->side + 2 * TILE, f->side + 2 * TILE)
        : still == WATER
            ? carom_tiles_new(
                  &(carom_tiles_def){.columns = cells, .rows = cells, .tile_size = {TILE, TILE}})
            : carom_mask_new(&(carom_mask_def){.width = cells * TILE, .height = cells * TILE});
    for (int32_t i = 0; still != ZONE && i < cells * cells / (still == WATER ? 3 : 100); i++) {
        carom_vec at = random_vec(&f->random, 0, f->side);
        if (still == WATER) {
            carom_tiles_set(&shape, carom_tiles_cell_at(shape, at), 1);
        } else {
            carom_mask_fill(&shape, carom_circle(at.x, at.y, 50));
        }
    }
    return shape;
}

static field field_of(const sensor_case *plan, size_t count) {
    field f = {carom_world_new(NULL),
               {count},
               count,
               40 * sqrt((double)count),
               bench_allocate(count, sizeof(carom_body)),
               0,
               bench_allocate(count, sizeof(carom_vec)),
               bench_allocate(count, sizeof(carom_vec))};
    carom_body_def still = {.sensor = !plan->movers_sense};
    if (plan->still >= ZONE) {
        carom_shape shape = terrain_of(&f, plan->still);
        f.terrain = carom_world_add(f.world, shape, &still);
        carom_shape_release(shape);
    }
    for (size_t i = 0; plan->still < ZONE && i < (plan->still == COINS ? count : 100); i++) {
        carom_vec at = random_vec(&f.random, 0, f.side);
        carom_world_add(
            f.world, i % 2 ? carom_circle(at.x, at.y, 6) : carom_box(at.x, at.y, 12, 12), &still);
    }
    for (size_t i = 0; i < count; i++) {
        carom_vec at = f.places[i] = random_vec(&f.random, 0, f.side);
        f.velocities[i] = random_vec(&f.random, -plan->speed, plan->speed);
        carom_shape shape =
            plan->movers_sense ? carom_circle(at.x, at.y, 4) : carom_box(at.x - 4, at.y - 6, 8, 12);
        f.movers[i] = carom_world_add(f.world, shape, mover_def(plan->movers_sense));
    }
    carom_world_sensor_events(f.world);
    return f;
}

typedef struct trial {
    const sensor_case *plan;
    field field;
} trial;

static double run_frame(void *state) {
    trial *t = state;
    t->plan->frame(&t->field);
    return t->plan->unread ? 0 : (double)carom_world_sensor_events(t->field.world).count;
}

static bench_timing time_case(const sensor_case *plan, size_t count, const char *name) {
    trial t = {plan, field_of(plan, count)};
    bench_timing timing =
        bench_run(&(bench_case){.name = name,
                                .operations = plan->frame == edit_terrain ? count / 100 : count,
                                .rounds = 29,
                                .cold = true,
                                .carom = {.run = run_frame, .state = &t}});
    carom_world_free(t.field.world);
    free(t.field.movers);
    free(t.field.places);
    free(t.field.velocities);
    return timing;
}

int main(int argc, char **argv) {
    bench_start(argc, argv);
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        char names[2][80];
        (void)snprintf(names[0], sizeof names[0], "wide sensors: 2k %s", CASES[i].name);
        (void)snprintf(names[1], sizeof names[1], "wide sensors: 20k %s", CASES[i].name);
        if (bench_wanted(names[1])) {
            bench_timing small = time_case(&CASES[i], 2000, names[0]);
            bench_growth(names[1], small, time_case(&CASES[i], 20000, names[1]));
        }
    }
    return carom_last_error().status ? 1 : bench_finish();
}
