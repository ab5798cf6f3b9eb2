// Bodies that blocked each other would jam, and neither cross the level nor overlap. So they pass
// through each other, and their pairs are found in a second world that holds only their twins.
#include "trial.h"

#include "program.h"
#include "trial_characters.h"

#include <carom/query.h>

#include <stdlib.h>

// Of all moves, after which the body starts again elsewhere: or all would end up in a few traps.
#define RESTART_SHARE 0.01

struct trial {
    ground field;
    troupe *characters; // or else the rest
    carom_world *twin_world;
    // One for each body.
    carom_body *twins;
    carom_shape *shapes;
    course *courses;
};

static carom_shape make_body(dice *random, double size, carom_bounds area, void *user) {
    (void)user;
    return wander_shape(random, size, area);
}

static bool add_bodies(trial *run) {
    size_t count = run->field.def.body_count;
    run->twins = allocate(count, sizeof *run->twins);
    run->shapes = allocate(count, sizeof *run->shapes);
    run->courses = allocate(count, sizeof *run->courses);
    for (size_t i = 0; i < count; i++) {
        if (!ground_find_spot(&run->field, make_body, NULL, &run->shapes[i])) {
            return false;
        }
    }
    carom_body_def def = {.layer = CAROM_SET(TRIAL_BODY_LAYER),
                          .hits = CAROM_SET(CAROM_DEFAULT_LAYER)};
    run->twin_world = carom_world_new(NULL);
    return run->twin_world &&
           carom_world_add_many(run->field.def.world, run->shapes, count, &def, NULL,
                                run->field.bodies) &&
           carom_world_add_many(run->twin_world, run->shapes, count, NULL, NULL, run->twins);
}

static bool add_characters(trial *run) {
    run->characters = troupe_new(&run->field);
    return run->characters != NULL;
}

trial *trial_new(const trial_def *def) {
    trial *run = allocate(1, sizeof *run);
    if (!ground_start(&run->field, def) ||
        !(def->characters ? add_characters(run) : add_bodies(run))) {
        trial_free(run);
        return NULL;
    }
    return run;
}

void trial_free(trial *run) {
    if (run) {
        ground_release(&run->field);
        troupe_free(run->characters);
        carom_world_free(run->twin_world);
        free(run->twins);
        free(run->shapes);
        free(run->courses);
        free(run);
    }
}

trial_totals trial_totals_of(const trial *run) {
    return run->field.totals;
}

static bool move_all(trial *run) {
    ground *field = &run->field;
    for (size_t i = 0; i < field->def.body_count; i++) {
        carom_move move =
            carom_body_move(field->def.world, field->bodies[i], field->moves[i].delta);
        if (!ground_note_move(field, i, move)) {
            return false;
        }
    }
    return true;
}

static bool audit_all(trial *run) {
    ground *field = &run->field;
    ground_close_moves(field);
    for (size_t i = 0; i < field->def.body_count; i++) {
        run->shapes[i] = ground_shape_of(field, i);
        const move_record *move = &field->moves[i];
        bool sound = ground_judge(field, i, move, audit_move(field->obstacles, move));

        // With a fresh start, a fault is counted once, and the fence gathers no crowd.
        if (!sound || field->fenced[i] || chance(&field->random, RESTART_SHARE)) {
            if (!ground_find_spot(field, make_body, NULL, &run->shapes[i]) ||
                !carom_body_set_shape(field->def.world, field->bodies[i], run->shapes[i])) {
                return false;
            }
        }
    }
    return true;
}

static bool pair_all(trial *run) {
    if (!carom_bodies_set_shapes(run->twin_world, run->twins, run->field.def.body_count,
                                 run->shapes)) {
        return false;
    }
    carom_pairs pairs = carom_world_pairs(run->twin_world);
    run->field.totals.pairs += pairs.count;
    return pairs.status == CAROM_OK;
}

static bool timed(bool (*work)(trial *), trial *run, double *seconds) {
    double start = seconds_now();
    bool done = work(run);
    *seconds += seconds_now() - start;
    return done;
}

bool trial_run_frame(trial *run) {
    if (run->characters) {
        return troupe_run_frame(run->characters);
    }
    ground *field = &run->field;
    for (size_t i = 0; i < field->def.body_count; i++) {
        carom_vec delta = wander_step(&field->random, &run->courses[i], run->shapes[i],
                                      obstacles_corners(field->obstacles));
        field->moves[i] = (move_record){.start = run->shapes[i], .delta = delta};
    }
    return timed(move_all, run, &field->totals.move_seconds) && audit_all(run) &&
           timed(pair_all, run, &field->totals.pair_seconds);
}

bool trial_finish(trial *run) {
    return !run->characters || troupe_finish(run->characters);
}
