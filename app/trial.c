// Bodies that blocked each other would jam, and neither cross the level nor overlap. So they pass
// through each other, and their pairs are found in a second world that holds only their twins.
#include "trial.h"

#include "program.h"
#include "vec.h"
#include "wander.h"

#include <carom/move.h>
#include <carom/query.h>

#include <stdlib.h>

#define LARGEST_BODY 24.0
#define FENCE_WIDTH 16.0

// Of all moves, after which the body starts again elsewhere: or all would end up in a few traps.
#define RESTART_SHARE 0.01

enum {
    TRIES_AT_EACH_SIZE = 200,
    SIZES_TO_TRY = 5, // each half the last, for levels of narrow passages
};

struct trial {
    trial_def def;
    trial_totals totals;
    dice random;
    double body_size;
    obstacles *obstacles;
    carom_body fence[4];
    carom_world *twin_world;
    // One for each body.
    carom_body *bodies, *twins;
    carom_shape *shapes;
    course *courses;
    move_record *moves;
    bool *fenced; // hit the fence in this frame
    // The paths of this frame's moves, end to end.
    carom_vec *paths;
    size_t path_capacity;
};

// Without it, fast bodies would soon leave an open level and never hit anything again.
static bool add_fence(carom_world *world, carom_bounds area, carom_body fence[4]) {
    carom_shape sides[4];
    fence_sides(area, FENCE_WIDTH, sides);
    return carom_world_add_many(world, sides, 4, &(carom_body_def){.fixed = true}, NULL, fence);
}

// Half start near a corner of something, or few would ever meet a level that is mostly empty. Near
// is far enough for that corner's share of the crowd.
static carom_bounds starting_area(trial *run) {
    carom_bounds area = run->def.area;
    if (chance(&run->random, 0.5)) {
        return area;
    }
    point_list corners = obstacles_corners(run->obstacles);
    carom_vec at = pick(&run->random, corners);
    double reach = 2 * FENCE_WIDTH +
                   run->body_size * sqrt((double)run->def.body_count / (double)corners.count);
    return (carom_bounds){{greater(area.min.x, at.x - reach), greater(area.min.y, at.y - reach)},
                          {lesser(area.max.x, at.x + reach), lesser(area.max.y, at.y + reach)}};
}

static bool find_free_spot(trial *run, carom_shape *shape) {
    double size = run->body_size;
    for (int smaller = 0; smaller < SIZES_TO_TRY; smaller++) {
        for (int i = 0; i < TRIES_AT_EACH_SIZE; i++) {
            *shape = wander_shape(&run->random, size, starting_area(run));
            if (audit_is_free(run->obstacles, *shape)) {
                return true;
            }
        }
        size /= 2;
    }
    return carom_set_error(CAROM_ERROR_LIMIT, "found no free spot for a body in the level");
}

static bool add_bodies(trial *run) {
    run->obstacles = obstacles_new(run->def.world);
    size_t count = run->def.body_count;
    for (size_t i = 0; i < count; i++) {
        if (!find_free_spot(run, &run->shapes[i])) {
            return false;
        }
    }
    carom_body_def def = {.layer = CAROM_SET(TRIAL_BODY_LAYER),
                          .hits = CAROM_SET(CAROM_DEFAULT_LAYER)};
    run->twin_world = carom_world_new(NULL);
    return run->twin_world &&
           carom_world_add_many(run->def.world, run->shapes, count, &def, NULL, run->bodies) &&
           carom_world_add_many(run->twin_world, run->shapes, count, NULL, NULL, run->twins);
}

trial *trial_new(const trial_def *def) {
    // In a dense crowd the bodies are smaller, so that pairs do not grow as its square.
    carom_vec size = bounds_size(def->area);
    double room_for_each = sqrt(size.x * size.y / (double)def->body_count);
    trial *run = allocate(1, sizeof *run);
    *run = (trial){
        .def = *def,
        .random = {def->seed},
        .body_size = greater(0.25, lesser(LARGEST_BODY, 1.5 * room_for_each)),
        .bodies = allocate(def->body_count, sizeof *run->bodies),
        .twins = allocate(def->body_count, sizeof *run->twins),
        .shapes = allocate(def->body_count, sizeof *run->shapes),
        .courses = allocate(def->body_count, sizeof *run->courses),
        .moves = allocate(def->body_count, sizeof *run->moves),
        .fenced = allocate(def->body_count, sizeof *run->fenced),
    };
    if (!add_fence(def->world, def->area, run->fence) || !add_bodies(run)) {
        trial_free(run);
        return NULL;
    }
    return run;
}

void trial_free(trial *run) {
    if (run) {
        obstacles_free(run->obstacles);
        carom_world_free(run->twin_world);
        free(run->bodies);
        free(run->twins);
        free(run->shapes);
        free(run->courses);
        free(run->moves);
        free(run->fenced);
        free(run->paths);
        free(run);
    }
}

trial_totals trial_totals_of(const trial *run) {
    return run->totals;
}

static bool is_fence(const trial *run, carom_body body) {
    const carom_body *fence = run->fence;
    return body == fence[0] || body == fence[1] || body == fence[2] || body == fence[3];
}

static bool move_all(trial *run) {
    size_t used = 0;
    for (size_t i = 0; i < run->def.body_count; i++) {
        move_record *record = &run->moves[i];
        carom_move move = carom_body_move(run->def.world, run->bodies[i], record->delta);
        if (move.status != CAROM_OK) {
            return false;
        }
        run->paths =
            reserve(run->paths, &run->path_capacity, used + move.hit_count, sizeof *run->paths);
        record->hit_count = move.hit_count;
        record->inside = move.stuck;
        size_t fence_hits = 0;
        for (size_t hit = 0; hit < move.hit_count; hit++) {
            fence_hits += is_fence(run, move.hits[hit].body);
            run->paths[used++] = move.path[hit];
            record->inside |= move.hits[hit].inside;
        }
        run->fenced[i] = fence_hits > 0;
        run->totals.moves_that_hit += fence_hits < move.hit_count;
    }
    return true;
}

static bool audit_all(trial *run) {
    const carom_vec *path = run->paths;
    for (size_t i = 0; i < run->def.body_count; i++) {
        // Where the body is counts, not where the move says that it is.
        run->shapes[i] = carom_body_shape(run->def.world, run->bodies[i]);
        move_record *record = &run->moves[i];
        record->moved = vec_sub(run->shapes[i].origin, record->start.origin);
        record->path = path;
        path += record->hit_count;

        verdict result = audit_move(run->obstacles, record);
        run->totals.moves++;
        run->totals.faults += result.fault != NO_FAULT;
        run->def.watch(i, record, result, run->def.user);

        // With a fresh start, a fault is counted once, and the fence gathers no crowd.
        if (result.fault != NO_FAULT || run->fenced[i] || chance(&run->random, RESTART_SHARE)) {
            if (!find_free_spot(run, &run->shapes[i]) ||
                !carom_body_set_shape(run->def.world, run->bodies[i], run->shapes[i])) {
                return false;
            }
        }
    }
    return true;
}

static bool pair_all(trial *run) {
    if (!carom_bodies_set_shapes(run->twin_world, run->twins, run->def.body_count, run->shapes)) {
        return false;
    }
    carom_pairs pairs = carom_world_pairs(run->twin_world);
    run->totals.pairs += pairs.count;
    return pairs.status == CAROM_OK;
}

static bool timed(bool (*work)(trial *), trial *run, double *seconds) {
    double start = seconds_now();
    bool done = work(run);
    *seconds += seconds_now() - start;
    return done;
}

bool trial_run_frame(trial *run) {
    for (size_t i = 0; i < run->def.body_count; i++) {
        carom_vec delta = wander_step(&run->random, &run->courses[i], run->shapes[i],
                                      obstacles_corners(run->obstacles));
        run->moves[i] = (move_record){.start = run->shapes[i], .delta = delta};
    }
    return timed(move_all, run, &run->totals.move_seconds) && audit_all(run) &&
           timed(pair_all, run, &run->totals.pair_seconds);
}
