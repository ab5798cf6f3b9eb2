// Every call on a world, in every kind of scenery, from 10 bodies to a million. A round is a frame,
// with new random arguments, and the worst includes the first.
#include "base/vec.h"
#include "harness.h"
#include "scenery.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    CALLS = 1000, // in a frame
    MOST_FOUND = 256,
    ROUNDS = 5,
};

typedef struct game {
    scenery scene;
    carom_world *world;
    carom_snapshot *saved;
    carom_shape *shapes;
    carom_body *bodies;
    carom_vec *centers, *velocities;
    struct {
        carom_vec at, way; // `way` is one pixel long
        carom_shape shape;
        size_t body;
    } cases[CALLS];
} game;

static void draw_cases(void *state) {
    game *g = state;
    rng *random = &g->scene.random;
    for (size_t i = 0; i < CALLS; i++) {
        g->cases[i].at = scenery_point(&g->scene);
        g->cases[i].way = crm_scale(carom_direction(random_number(random, 0, 360)), g->scene.unit);
        g->cases[i].shape = scenery_shape(&g->scene);
        g->cases[i].body = (size_t)random_int(random, 0, (int)g->scene.count - 1);
    }
}

static carom_vec ahead(const game *g, size_t i, double pixels) {
    return crm_add_scaled(g->cases[i].at, g->cases[i].way, pixels);
}

static carom_shape disc(const game *g, carom_vec at, double pixels) {
    return carom_circle(at.x, at.y, pixels * g->scene.unit);
}

static double count_overlapping(const game *g, carom_shape shape) {
    carom_body found[MOST_FOUND];
    return (double)carom_world_overlapping(g->world, shape, NULL, found, MOST_FOUND);
}

// Calls, each for case `i`.

static double look_around(game *g, size_t i) {
    return count_overlapping(g, disc(g, g->cases[i].at, 24));
}

static double look_at_screen(game *g, size_t i) {
    carom_vec at = g->cases[i].at;
    return count_overlapping(g, carom_box(at.x, at.y, 640 * g->scene.unit, 360 * g->scene.unit));
}

static double look_along_beam(game *g, size_t i) {
    return count_overlapping(g, carom_capsule(g->cases[i].at, ahead(g, i, 2000), g->scene.unit));
}

static double pick(game *g, size_t i) {
    carom_body found[MOST_FOUND];
    return (double)carom_world_at(g->world, g->cases[i].at, NULL, found, MOST_FOUND);
}

static double cast_short(game *g, size_t i) {
    return carom_world_raycast(g->world, g->cases[i].at, ahead(g, i, 50), NULL).time;
}

static double cast_long(game *g, size_t i) {
    return carom_world_raycast(g->world, g->cases[i].at, ahead(g, i, 1e5), NULL).time;
}

static double cast_any(game *g, size_t i) {
    return carom_world_raycast_any(g->world, g->cases[i].at, ahead(g, i, 1000), NULL);
}

static double cast_all(game *g, size_t i) {
    carom_hit hits[MOST_FOUND];
    return (double)carom_world_raycast_all(g->world, g->cases[i].at, ahead(g, i, 1000), NULL, hits,
                                           MOST_FOUND);
}

static double sweep(game *g, size_t i) {
    carom_vec delta = crm_scale(g->cases[i].way, 200);
    return carom_world_sweep(g->world, disc(g, g->cases[i].at, 8), delta, NULL).time;
}

static double sweep_all(game *g, size_t i) {
    carom_hit hits[MOST_FOUND];
    return (double)carom_world_sweep_all(g->world, disc(g, g->cases[i].at, 8),
                                         crm_scale(g->cases[i].way, 200), NULL, hits, MOST_FOUND);
}

static double find_nearest(game *g, size_t i) {
    return carom_world_nearest(g->world, g->cases[i].at, NULL).distance;
}

static double find_nearest_from_afar(game *g, size_t i) {
    return carom_world_nearest(g->world, ahead(g, i, 3e5), NULL).distance;
}

static double move_and_look(game *g, size_t i) {
    size_t which = g->cases[i].body;
    g->centers[which] = crm_add(g->centers[which], g->velocities[which]);
    carom_body_set_center(g->world, g->bodies[which], g->centers[which]);
    return count_overlapping(g, disc(g, g->centers[which], 24));
}

static double replace_and_look(game *g, size_t i) {
    size_t which = g->cases[i].body;
    carom_body_remove(g->world, g->bodies[which]);
    g->bodies[which] = carom_world_add(g->world, g->cases[i].shape, NULL);
    g->centers[which] = carom_body_center(g->world, g->bodies[which]);
    return look_around(g, i);
}

static double refile_and_look(game *g, size_t i) {
    carom_body body = g->bodies[g->cases[i].body];
    carom_body_def def = carom_body_get_def(g->world, body);
    def.layer.value ^= 3;
    return carom_body_set_def(g->world, body, &def) + look_around(g, i);
}

static void count_polygon(void *marks, const carom_vec *points, size_t count,
                          const carom_style *style) {
    *(double *)marks += points[count - 1].x + style->color.r;
}

static void count_circle(void *marks, carom_vec center, double radius, const carom_style *style) {
    *(double *)marks += center.x + radius + style->color.r;
}

static double draw(game *g, size_t i) {
    double marks = 0;
    carom_camera camera = {g->cases[i].at, {320, 180}, 1 / g->scene.unit};
    carom_canvas canvas = {camera, count_polygon, count_polygon, count_circle, &marks, {0}};
    return carom_draw_world(&canvas, g->world, &(carom_draw_def){.contacts = true}) + marks;
}

static double switch_trail(game *g, size_t i) {
    return carom_body_keep_trail(g->world, g->bodies[g->cases[i].body], i % 4 != 0);
}

static double turn_and_look(game *g, size_t i) {
    carom_body body = g->bodies[g->cases[i].body];
    carom_shape turned = carom_shape_rotated(carom_body_shape(g->world, body), 3);
    return carom_body_set_shape(g->world, body, turned) + look_around(g, i);
}

// Work on the whole world.

static double fill(game *g) {
    carom_world_free(g->world);
    g->world = carom_world_new(NULL);
    for (size_t i = 0; i < g->scene.count; i++) {
        g->bodies[i] = carom_world_add(g->world, g->shapes[i], NULL);
    }
    return 0;
}

static double fill_and_look(game *g) {
    return fill(g) + look_around(g, 0);
}

static void move_all(game *g) {
    for (size_t i = 0; i < g->scene.count; i++) {
        g->centers[i] = crm_add(g->centers[i], g->velocities[i]);
    }
    carom_bodies_set_anchors(g->world, g->bodies, g->scene.count, CAROM_CENTER, g->centers);
}

static double move_all_and_pair(game *g) {
    move_all(g);
    return (double)carom_world_pairs(g->world).count;
}

static double move_all_and_look(game *g) {
    move_all(g);
    return look_around(g, 0);
}

static double save_and_restore(game *g) {
    carom_world_snapshot_into(g->world, g->saved);
    return carom_world_restore(g->world, g->saved);
}

static double digest(game *g) {
    return (double)carom_world_checksum(g->world);
}

typedef struct job {
    const char *name;
    double (*call)(game *g, size_t i);
    double (*whole)(game *g);
    bool moving; // every body has just moved
    game *g;
} job;

static const job jobs[] = {
    {"add", .whole = fill},
    {"add, query", .whole = fill_and_look},
    {"overlapping", .call = look_around},
    {"screenful", .call = look_at_screen},
    {"beam", .call = look_along_beam},
    {"at", .call = pick},
    {"short ray", .call = cast_short},
    {"long ray", .call = cast_long},
    {"any ray", .call = cast_any},
    {"all of a ray", .call = cast_all},
    {"sweep", .call = sweep},
    {"all of a sweep", .call = sweep_all},
    {"nearest", .call = find_nearest},
    {"nearest, afar", .call = find_nearest_from_afar},
    {"draw", .call = draw},
    {"snapshot, restore", .whole = save_and_restore},
    {"checksum", .whole = digest},
    {"move one, query", .call = move_and_look},
    {"replace, query", .call = replace_and_look},
    {"move all, pairs", .whole = move_all_and_pair},
    {"move all, query", .whole = move_all_and_look},
    {"overlapping movers", .call = look_around, .moving = true},
    {"long ray, movers", .call = cast_long, .moving = true},
    {"nearest mover", .call = find_nearest, .moving = true},
    {"nearest mover, afar", .call = find_nearest_from_afar, .moving = true},
    {"relayer, query", .call = refile_and_look},
    {"turn, query", .call = turn_and_look},
    {"keep a trail", .call = switch_trail},
};

enum {
    JOBS = sizeof jobs / sizeof *jobs
};

static void prepare_job(void *state) {
    const job *work = state;
    draw_cases(work->g);
    if (work->moving) {
        move_all(work->g);
        carom_world_prepare(work->g->world);
    }
}

// Small worlds repeat whole work, so that a round is long enough to time.
static size_t repeats_of(const game *g) {
    return 1 + (CALLS - 1) / g->scene.count;
}

static double run_job(void *state) {
    const job *work = state;
    double total = 0;
    for (size_t i = 0, count = work->call ? CALLS : repeats_of(work->g); i < count; i++) {
        total += work->call ? work->call(work->g, i) : work->whole(work->g);
    }
    return total;
}

static game *game_new(scenery_kind kind, size_t count) {
    game *g = bench_allocate(1, sizeof *g);
    g->scene = scenery_new(kind, count);
    g->shapes = bench_allocate(count, sizeof *g->shapes);
    g->bodies = bench_allocate(count, sizeof *g->bodies);
    g->centers = bench_allocate(count, sizeof *g->centers);
    g->velocities = bench_allocate(count, sizeof *g->velocities);
    for (size_t i = 0; i < count; i++) {
        g->shapes[i] = scenery_shape(&g->scene);
        g->centers[i] = carom_shape_anchor(g->shapes[i], CAROM_CENTER);
        g->velocities[i] = crm_scale(random_vec(&g->scene.random, -2, 2), g->scene.unit);
    }
    fill(g);
    carom_world_prepare(g->world);
    return g;
}

static void game_free(game *g) {
    if (g) {
        carom_snapshot_free(g->saved);
        carom_world_free(g->world);
        scenery_free(&g->scene);
        free(g->shapes);
        free(g->bodies);
        free(g->centers);
        free(g->velocities);
        free(g);
    }
}

// Times are for one call or, of work on the whole world, for one body.
static void time_world(scenery_kind kind, size_t count, const char *size) {
    game *g = NULL;
    for (size_t i = 0; i < JOBS; i++) {
        char name[64];
        snprintf(name, sizeof name, "wide %s %s: %s", scenery_names[kind], size, jobs[i].name);
        if (bench_wanted(name)) {
            job work = jobs[i];
            work.g = g = g ? g : game_new(kind, count);
            g->saved = work.whole == save_and_restore ? carom_world_snapshot(g->world) : g->saved;
            bench_run(&(bench_case){.name = name,
                                    .operations = work.call ? CALLS : count * repeats_of(g),
                                    .rounds = ROUNDS,
                                    .cold = true,
                                    .carom = {NULL, run_job, prepare_job, &work}});
        }
    }
    game_free(g);
}

int main(int argc, char **argv) {
    bench_start(argc, argv);
    for (scenery_kind kind = 0; kind < SCENERY_KINDS; kind++) {
        time_world(kind, 10, "ten");
        time_world(kind, 1000, "1k");
        time_world(kind, 10000, "10k");
        time_world(kind, 100000, "100k");
    }
    time_world(SCENERY_BOXES, 1000000, "1M");
    return bench_finish();
}
