// Stepping: elastic discs in a closed box, one very fast disc, bodies at rest, and sensor bullets.
// Times are for one body in one frame.
#include "base/vec.h"
#include "harness.h"
#include "step_peers.h"

#include <carom/carom.h>

#include <stdio.h>
#include <stdlib.h>

#define SPACING 24.0
#define TOP_SPEED (4 / STEP_SECONDS) // on each axis

typedef struct table {
    carom_world *world;
    carom_body *discs;
    const step_scene *scene;
    carom_body fast; // is kept at a hundred times the others' speed
    rng random;
} table;

static step_scene scene_of_discs(size_t count) {
    size_t columns = (size_t)ceil(sqrt((double)count));
    step_scene scene = {.count = count,
                        .radius = 6,
                        .side = (double)columns * SPACING,
                        .frames = 1 + BENCH_DISTINCT_CASES / count,
                        .centers = bench_allocate(count, sizeof(carom_vec)),
                        .velocities = bench_allocate(count, sizeof(carom_vec))};
    rng random = {count};
    for (size_t i = 0; i < count; i++) {
        size_t row = i / columns;
        carom_vec cell = {(double)(i % columns) + 0.5, (double)row + 0.5};
        scene.centers[i] = crm_add(crm_scale(cell, SPACING), random_vec(&random, -5.9, 5.9));
        scene.velocities[i] = random_vec(&random, -TOP_SPEED, TOP_SPEED);
    }
    return scene;
}

static void scene_free(step_scene *scene) {
    free(scene->centers);
    free(scene->velocities);
}

static table table_of(const step_scene *scene, const carom_body_def *def) {
    table made = {.world = carom_world_new(NULL),
                  .discs = bench_allocate(scene->count, sizeof(carom_body)),
                  .scene = scene};
    for (size_t i = 0; i < scene->count; i++) {
        carom_vec at = scene->centers[i];
        made.discs[i] = carom_world_add(made.world, carom_circle(at.x, at.y, scene->radius), def);
    }
    carom_bodies_set_velocities(made.world, made.discs, scene->count, scene->velocities);
    for (int i = 0; i < 4 && !scene->target_count; i++) {
        carom_bounds wall = step_wall(scene, i);
        carom_vec size = crm_bounds_size(wall);
        carom_world_add(made.world, carom_box(wall.min.x, wall.min.y, size.x, size.y), NULL);
    }
    return made;
}

static table table_of_discs(const step_scene *scene) {
    return table_of(scene, &(carom_body_def){.on_hit = CAROM_BOUNCE});
}

static void table_free(table *t) {
    carom_world_free(t->world);
    free(t->discs);
}

// The peers' paths part from the exact ones at the first hit, so the answer is the number of
// frames.
static double step_with_carom(void *state) {
    table *t = state;
    double frames = 0;
    for (size_t frame = 0; frame < t->scene->frames; frame++) {
        frames += carom_world_step(t->world, STEP_SECONDS).status == CAROM_OK;
    }
    return frames;
}

static void add_peers(bench_case *work, const step_scene *scene, bool bullets) {
    size_t count = 0;
    for (const step_peer *peer = step_peers; peer->name; peer++) {
        work->peers[count++] = (bench_runner){.name = peer->name,
                                              .run = bullets ? peer->sense : peer->step,
                                              .state = peer->create(scene)};
    }
}

static void free_peers(bench_case *work) {
    for (size_t i = 0; step_peers[i].name; i++) {
        step_peers[i].destroy(work->peers[i].state);
    }
}

static void time_discs(const char *name, size_t count) {
    step_scene scene = scene_of_discs(count);
    table ours = table_of_discs(&scene);
    bench_case work = {.name = name,
                       .operations = count * scene.frames,
                       .rounds = count < 100000 ? 15 : 7,
                       .goal = 2,
                       .carom = {.run = step_with_carom, .state = &ours}};
    add_peers(&work, &scene, false);
    bench_run(&work);
    free_peers(&work);
    table_free(&ours);
    scene_free(&scene);
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// The median time of a step of one table over that of another. They take turns.
static double cost_beside(table *t, table *plain) {
    enum {
        FRAMES = 101
    };
    double times[2][FRAMES];
    // Twins in lockstep would teach the branch predictor each other's frames.
    for (int frame = 0; frame < 100; frame++) {
        carom_world_step(frame < 20 ? t->world : plain->world, STEP_SECONDS);
    }
    for (int frame = 0; frame < FRAMES; frame++) {
        if (t->fast) {
            // Otherwise its energy would heat the whole table, which is another scene.
            for (int side = 0; side < 2; side++) {
                const table *each = side ? plain : t;
                carom_bodies_set_velocities(each->world, each->discs, t->scene->count,
                                            t->scene->velocities);
            }
            carom_vec aim = carom_direction(random_number(&t->random, 0, 360));
            carom_body_set_velocity(t->world, t->fast, crm_scale(aim, 100 * TOP_SPEED));
        }
        for (int side = 0; side < 2; side++) {
            double start = bench_now();
            carom_world_step(side ? plain->world : t->world, STEP_SECONDS);
            times[side][frame] = bench_now() - start;
        }
    }
    qsort(times[0], FRAMES, sizeof(double), compare_times);
    qsort(times[1], FRAMES, sizeof(double), compare_times);
    return times[0][FRAMES / 2] / times[1][FRAMES / 2];
}

static void time_fast_disc(const char *name) {
    step_scene scene = scene_of_discs(10000);
    table plain = table_of_discs(&scene);
    table ours = table_of_discs(&scene);
    ours.fast = ours.discs[5050];
    bench_figure(name, cost_beside(&ours, &plain), "times", 1.5);
    table_free(&plain);
    table_free(&ours);
    scene_free(&scene);
}

// Far off, the resting bodies are balls. Mingled, they stand evenly in a field with the moving ones
// spread through it, all at the usual density, and stop where hit, so that they stay at rest.
static void time_resting(const char *name, bool mingled) {
    enum {
        MOVING = 1000,
        RESTING = 100000
    };
    step_scene few = scene_of_discs(MOVING);
    step_scene field = scene_of_discs(MOVING + RESTING);
    table plain = table_of_discs(&few);
    step_scene spread = scene_of_discs(MOVING);
    spread.side = mingled ? field.side : few.side;
    for (size_t i = 0; i < MOVING && mingled; i++) {
        spread.centers[i] = field.centers[i * (field.count / MOVING)];
    }
    table ours = table_of_discs(&spread);
    carom_body_def def = {.on_hit = mingled ? CAROM_STOP : CAROM_BOUNCE, .friction = 100};
    for (size_t i = 0; i < field.count; i++) {
        if (i % (field.count / MOVING) != 0) {
            carom_vec at = field.centers[i];
            carom_world_add(ours.world, carom_circle(at.x + (mingled ? 0 : 2000), at.y, 6), &def);
        }
    }
    bench_figure(name, cost_beside(&ours, &plain), "times", mingled ? 3 : 1.1);
    table_free(&plain);
    table_free(&ours);
    scene_free(&few);
    scene_free(&spread);
    scene_free(&field);
}

// The answer is how many bullets entered a target.
static double sense_with_carom(void *state) {
    table *t = state;
    double entered = 0;
    carom_world_step(t->world, STEP_SECONDS);
    carom_sensor_events events = carom_world_sensor_events(t->world);
    for (size_t i = 0; i < events.count; i++) {
        entered += events.items[i].entered;
    }
    return entered;
}

static void time_bullets(const char *name) {
    step_scene scene = scene_of_discs(100000);
    carom_vec targets[100];
    rng random = {1};
    for (size_t i = 0; i < 100; i++) {
        targets[i] = random_vec(&random, 0, scene.side);
    }
    scene.radius = 2;
    scene.targets = targets;
    scene.target_count = 100;
    table ours = table_of(
        &scene, &(carom_body_def){.sensor = true, .layer = CAROM_SET(2), .hits = CAROM_SET(1)});
    for (size_t i = 0; i < 100; i++) {
        carom_world_add(ours.world, carom_circle(targets[i].x, targets[i].y, STEP_TARGET_RADIUS),
                        NULL);
    }
    // The peers look only where a frame ends, and so miss a few grazes.
    bench_case work = {.name = name,
                       .operations = scene.count,
                       .goal = 5,
                       .tolerance = 0.1,
                       .carom = {.run = sense_with_carom, .state = &ours}};
    add_peers(&work, &scene, true);
    // The first frame is left out: only Carom counts the bullets that start inside and leave in it.
    sense_with_carom(&ours);
    for (size_t i = 0; step_peers[i].name; i++) {
        step_peers[i].sense(work.peers[i].state);
    }
    bench_run(&work);
    free_peers(&work);
    table_free(&ours);
    scene_free(&scene);
}

int main(int argc, char **argv) {
    static const char *const names[] = {"step 1k discs",
                                        "step 10k discs",
                                        "step 100k discs",
                                        "step one fast disc among 10k",
                                        "step 1k with 100k resting far off",
                                        "step 1k with 100k resting mingled",
                                        "step 100k sensor bullets"};
    bench_start(argc, argv);
    for (size_t i = 0, count = 1000; i < 7; i++, count *= 10) {
        if (!bench_wanted(names[i])) {
            continue;
        }
        if (i < 3) {
            time_discs(names[i], count);
        } else if (i == 3) {
            time_fast_disc(names[i]);
        } else if (i < 6) {
            time_resting(names[i], i == 5);
        } else {
            time_bullets(names[i]);
        }
    }
    return bench_finish();
}
