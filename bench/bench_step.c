// Stepping: elastic discs in a closed box, one very fast disc, bodies at rest, and sensor bullets.
// Times are for one body in one frame.
#include "base/vec.h"
#include "harness.h"
#include "step_peers.h"

#include <carom/carom.h>

#include <stdio.h>
#include <stdlib.h>

static void time_discs(const char *name, size_t count) {
    step_scene scene = step_scene_of_discs(count, 6);
    step_table ours = step_table_of(&scene, NULL);
    bench_case work = {.name = name,
                       .operations = count * scene.frames,
                       .rounds = count < 100000 ? 15 : 7,
                       .goal = 2,
                       .carom = {.run = step_with_carom, .state = &ours}};
    step_add_peers(&work, &scene);
    bench_run(&work);
    step_free_peers(&work);
    step_table_free(&ours);
    step_scene_free(&scene);
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// The median time of a step of one table over that of another. They take turns. A `fast` disc is
// kept at a hundred times the speed of the others.
static double cost_beside(step_table *t, step_table *plain, carom_body fast) {
    enum {
        FRAMES = 101
    };
    rng random = {0};
    double times[2][FRAMES];
    // Twins in lockstep would teach the branch predictor each other's frames.
    for (int frame = 0; frame < 100; frame++) {
        carom_world_step(frame < 20 ? t->world : plain->world, STEP_SECONDS);
    }
    for (int frame = 0; frame < FRAMES; frame++) {
        if (fast) {
            // Otherwise its energy would heat the whole table, which is another scene.
            for (int side = 0; side < 2; side++) {
                const step_table *each = side ? plain : t;
                carom_bodies_set_velocities(each->world, each->bodies, t->scene->count,
                                            t->scene->velocities);
            }
            carom_vec aim = carom_direction(random_number(&random, 0, 360));
            carom_body_set_velocity(t->world, fast, crm_scale(aim, 100 * STEP_TOP_SPEED));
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
    step_scene scene = step_scene_of_discs(10000, 6);
    step_table plain = step_table_of(&scene, NULL);
    step_table ours = step_table_of(&scene, NULL);
    bench_figure(name, cost_beside(&ours, &plain, ours.bodies[5050]), "times", 1.5);
    step_table_free(&plain);
    step_table_free(&ours);
    step_scene_free(&scene);
}

// Far off, the resting bodies are balls. Mingled, they stand evenly in a field with the moving ones
// spread through it, all at the usual density, and stop where hit, so that they stay at rest.
static void time_resting(const char *name, bool mingled) {
    enum {
        MOVING = 1000,
        RESTING = 100000
    };
    step_scene few = step_scene_of_discs(MOVING, 6);
    step_scene field = step_scene_of_discs(MOVING + RESTING, 6);
    step_table plain = step_table_of(&few, NULL);
    step_scene spread = step_scene_of_discs(MOVING, 6);
    spread.side = mingled ? field.side : few.side;
    for (size_t i = 0; i < MOVING && mingled; i++) {
        spread.shapes[i] = field.shapes[i * (field.count / MOVING)];
    }
    step_table ours = step_table_of(&spread, NULL);
    carom_body_def def = {.on_hit = mingled ? CAROM_STOP : CAROM_BOUNCE, .friction = 100};
    for (size_t i = 0; i < field.count; i++) {
        if (i % (field.count / MOVING) != 0) {
            carom_vec at = field.shapes[i].origin;
            carom_world_add(ours.world, carom_circle(at.x + (mingled ? 0 : 2000), at.y, 6), &def);
        }
    }
    bench_figure(name, cost_beside(&ours, &plain, 0), "times", mingled ? 3 : 1.1);
    step_table_free(&plain);
    step_table_free(&ours);
    step_scene_free(&few);
    step_scene_free(&spread);
    step_scene_free(&field);
}

// The answer is how many bullets entered a target.
static double sense_with_carom(void *state) {
    step_table *t = state;
    double entered = 0;
    carom_world_step(t->world, STEP_SECONDS);
    carom_sensor_events events = carom_world_sensor_events(t->world);
    for (size_t i = 0; i < events.count; i++) {
        entered += events.items[i].entered;
    }
    return entered;
}

static void time_bullets(const char *name) {
    step_scene scene = step_scene_of_discs(100000, 2);
    carom_shape targets[100];
    rng random = {1};
    for (size_t i = 0; i < 100; i++) {
        carom_vec at = random_vec(&random, 0, scene.side);
        targets[i] = carom_circle(at.x, at.y, 16);
    }
    scene.targets = targets;
    scene.target_count = 100;
    step_table ours = step_table_of(
        &scene, &(carom_body_def){.sensor = true, .layer = CAROM_SET(2), .hits = CAROM_SET(1)});
    for (size_t i = 0; i < 100; i++) {
        carom_world_add(ours.world, targets[i], NULL);
    }
    // The peers look only where a frame ends, and so miss a few grazes.
    bench_case work = {.name = name,
                       .operations = scene.count,
                       .goal = 5,
                       .tolerance = 0.1,
                       .carom = {.run = sense_with_carom, .state = &ours}};
    step_add_peers(&work, &scene);
    // The first frame is left out: only Carom counts the bullets that start inside and leave in it.
    sense_with_carom(&ours);
    for (size_t i = 0; work.peers[i].run; i++) {
        step_peers[i].sense(work.peers[i].state);
    }
    bench_run(&work);
    step_free_peers(&work);
    step_table_free(&ours);
    step_scene_free(&scene);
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
