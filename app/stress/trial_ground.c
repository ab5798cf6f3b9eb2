#include "trial_ground.h"

#include "program.h"

#include <stdlib.h>

#define LARGEST_BODY 24.0
#define FENCE_WIDTH 16.0

enum {
    TRIES_AT_EACH_SIZE = 200,
    SIZES_TO_TRY = 5, // each half the last, for levels of narrow passages
};

// Without it, fast bodies would soon leave an open level and never hit anything again.
static bool add_fence(carom_world *world, carom_bounds area, carom_body fence[4]) {
    carom_shape sides[4];
    fence_sides(area, FENCE_WIDTH, sides);
    return carom_world_add_many(world, sides, 4, &(carom_body_def){.fixed = true}, NULL, fence);
}

bool ground_start(ground *field, const trial_def *def) {
    // In a dense crowd plain bodies are smaller, so that their pairs do not grow as its square.
    carom_vec size = bounds_size(def->area);
    double room_for_each = sqrt(size.x * size.y / (def->characters ? 1 : (double)def->body_count));
    *field = (ground){
        .def = *def,
        .random = {def->seed},
        .body_size = greater(0.25, lesser(LARGEST_BODY, 1.5 * room_for_each)),
        .bodies = allocate(def->body_count, sizeof *field->bodies),
        .moves = allocate(def->body_count, sizeof *field->moves),
        .fenced = allocate(def->body_count, sizeof *field->fenced),
    };
    if (!add_fence(def->world, def->area, field->fence)) {
        return false;
    }
    field->obstacles = obstacles_new(def->world);
    return true;
}

void ground_release(ground *field) {
    obstacles_free(field->obstacles);
    free(field->bodies);
    free(field->moves);
    free(field->fenced);
    free(field->paths);
    free(field->hits);
}

// Or few bodies would ever meet a level that is mostly empty. Near is far enough for that corner's
// share of the crowd.
carom_bounds ground_pick_area(ground *field) {
    carom_bounds area = field->def.area;
    if (chance(&field->random, 0.5)) {
        return area;
    }
    point_list corners = obstacles_corners(field->obstacles);
    carom_vec at = pick(&field->random, corners);
    double reach = 2 * FENCE_WIDTH +
                   field->body_size * sqrt((double)field->def.body_count / (double)corners.count);
    return (carom_bounds){{greater(area.min.x, at.x - reach), greater(area.min.y, at.y - reach)},
                          {lesser(area.max.x, at.x + reach), lesser(area.max.y, at.y + reach)}};
}

bool ground_find_spot(ground *field, shape_maker *make, void *user, carom_shape *shape) {
    double size = field->body_size;
    for (int smaller = 0; smaller < SIZES_TO_TRY; smaller++) {
        for (int i = 0; i < TRIES_AT_EACH_SIZE; i++) {
            *shape = make(&field->random, size, ground_pick_area(field), user);
            if (audit_is_free(field->obstacles, *shape)) {
                return true;
            }
        }
        size /= 2;
    }
    return carom_set_error(CAROM_ERROR_LIMIT, "found no free spot for a body in the level");
}

static bool is_fence(const ground *field, carom_body body) {
    const carom_body *fence = field->fence;
    return body == fence[0] || body == fence[1] || body == fence[2] || body == fence[3];
}

bool ground_note_move(ground *field, size_t body, carom_move move) {
    field->paths = reserve(field->paths, &field->path_capacity, field->path_count + move.path_count,
                           sizeof *field->paths);
    field->hits = reserve(field->hits, &field->hit_capacity, field->hit_count + move.hit_count,
                          sizeof *field->hits);
    for (size_t i = 0; i < move.path_count; i++) {
        field->paths[field->path_count++] = move.path[i];
    }
    move_record *record = &field->moves[body];
    record->path_count = move.path_count;
    record->hit_count = move.hit_count;
    record->inside = record->stuck = move.stuck;
    record->on_floor = move.on_floor;
    size_t fence_hits = 0;
    for (size_t i = 0; i < move.hit_count; i++) {
        field->hits[field->hit_count++] = move.hits[i];
        fence_hits += is_fence(field, move.hits[i].body);
        record->inside |= move.hits[i].inside;
    }
    field->fenced[body] = fence_hits > 0;
    field->totals.moves++;
    field->totals.moves_that_hit += fence_hits < move.hit_count;
    return move.status == CAROM_OK;
}

carom_shape ground_shape_of(const ground *field, size_t body) {
    return carom_body_shape(field->def.world, field->bodies[body]);
}

void ground_close_moves(ground *field) {
    const carom_vec *path = field->paths;
    const carom_hit *hits = field->hits;
    for (size_t i = 0; i < field->def.body_count; i++) {
        move_record *record = &field->moves[i];
        record->moved = vec_sub(ground_shape_of(field, i).origin, record->start.origin);
        record->path = path;
        record->hits = hits;
        path += record->path_count;
        hits += record->hit_count;
    }
    field->path_count = field->hit_count = 0;
}

bool ground_judge(ground *field, size_t body, const move_record *move, verdict result) {
    field->totals.faults += result.fault != NO_FAULT;
    field->def.watch(body, move, result, field->def.user);
    return result.fault == NO_FAULT;
}
