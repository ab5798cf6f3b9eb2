#include "obstacles.h"

#include "program.h"

#include <stdlib.h>

// The items are a tree as they lie: the middle one of a range is its root, and has the bounds of
// the whole range in `range_bounds`.
struct obstacles {
    obstacle *items;
    carom_bounds *range_bounds;
    carom_vec *corners; // of all items
    size_t count, corner_count;
    obstacle moving[OBSTACLES_MOVING]; // without corners until they are placed
    carom_vec moving_corners[OBSTACLES_MOVING][CAROM_MAX_VERTICES];
};

// The ground that a mover's bounds cover along a leg.
typedef struct corridor {
    carom_bounds bounds;
    carom_vec start, half_size, across;
    obstacle_test *test;
    void *user;
} corridor;

static carom_part *parts_of_world(const carom_world *world, size_t *count) {
    size_t body_count = carom_world_bodies(world, NULL, 0);
    carom_body *bodies = allocate(body_count, sizeof *bodies);
    carom_world_bodies(world, bodies, body_count);

    carom_part *parts = NULL;
    size_t capacity = 0;
    *count = 0;
    for (size_t i = 0; i < body_count; i++) {
        carom_body_def def = carom_body_get_def(world, bodies[i]);
        if (def.sensor) {
            continue;
        }
        // Not the shape's bounds: the parts of a tile may reach outside its map.
        const carom_bounds everywhere = {{-CAROM_MAX_NUMBER, -CAROM_MAX_NUMBER},
                                         {CAROM_MAX_NUMBER, CAROM_MAX_NUMBER}};
        carom_shape shape = carom_body_shape(world, bodies[i]);
        size_t added = carom_shape_parts(shape, everywhere, NULL, 0);
        parts = reserve(parts, &capacity, *count + added, sizeof *parts);
        carom_shape_parts(shape, everywhere, parts + *count, added);
        for (; added > 0; added--, ++*count) {
            if (vec_length(parts[*count].one_way) == 0) {
                parts[*count].one_way = def.one_way;
            }
        }
    }
    free(bodies);
    return parts;
}

static int compare_x(const void *left, const void *right) {
    double a = bounds_center(((const obstacle *)left)->bounds).x;
    double b = bounds_center(((const obstacle *)right)->bounds).x;
    return (a > b) - (a < b);
}

static int compare_y(const void *left, const void *right) {
    double a = bounds_center(((const obstacle *)left)->bounds).y;
    double b = bounds_center(((const obstacle *)right)->bounds).y;
    return (a > b) - (a < b);
}

static void arrange(obstacles *all, size_t first, size_t end, bool by_x) {
    if (first == end) {
        return;
    }
    qsort(all->items + first, end - first, sizeof *all->items, by_x ? compare_x : compare_y);
    size_t middle = (first + end) / 2;
    carom_bounds bounds = all->items[middle].bounds;
    for (size_t i = first; i < end; i++) {
        bounds = bounds_union(bounds, all->items[i].bounds);
    }
    all->range_bounds[middle] = bounds;
    arrange(all, first, middle, !by_x);
    arrange(all, middle + 1, end, !by_x);
}

static obstacle obstacle_of(hull shape, carom_vec one_way) {
    return (obstacle){shape, hull_bounds(shape), vec_unit(one_way)};
}

obstacles *obstacles_new(const carom_world *world) {
    obstacles *all = allocate(1, sizeof *all);
    carom_part *parts = parts_of_world(world, &all->count);
    for (size_t i = 0; i < all->count; i++) {
        all->corner_count += carom_shape_vertices(parts[i].shape, NULL, 0);
    }
    all->items = allocate(all->count, sizeof *all->items);
    all->range_bounds = allocate(all->count, sizeof *all->range_bounds);
    all->corners = allocate(all->corner_count, sizeof *all->corners);

    size_t used = 0;
    for (size_t i = 0; i < all->count; i++) {
        size_t count =
            carom_shape_vertices(parts[i].shape, all->corners + used, all->corner_count - used);
        hull shape = {all->corners + used, count, parts[i].shape.radius};
        all->items[i] = obstacle_of(shape, parts[i].one_way);
        used += count;
    }
    free(parts);
    arrange(all, 0, all->count, true);
    return all;
}

void obstacles_free(obstacles *all) {
    if (all) {
        free(all->items);
        free(all->range_bounds);
        free(all->corners);
        free(all);
    }
}

void obstacles_place(obstacles *all, size_t number, carom_shape shape, carom_vec one_way) {
    all->moving[number] = obstacle_of(hull_of(shape, all->moving_corners[number]), one_way);
}

const obstacle *obstacles_moving(const obstacles *all, size_t number) {
    return &all->moving[number];
}

point_list obstacles_corners(const obstacles *all) {
    return (point_list){all->corners, all->corner_count};
}

static bool corridor_meets(const corridor *way, carom_bounds box) {
    if (!bounds_meet(box, way->bounds)) {
        return false;
    }
    carom_vec reach = vec_add(way->half_size, vec_scale(bounds_size(box), 0.5));
    return fabs(vec_dot(vec_sub(bounds_center(box), way->start), way->across)) <=
           reach.x * fabs(way->across.x) + reach.y * fabs(way->across.y);
}

static const obstacle *find_in(const obstacles *all, size_t first, size_t end,
                               const corridor *way) {
    size_t middle = (first + end) / 2;
    if (first == end || !corridor_meets(way, all->range_bounds[middle])) {
        return NULL;
    }
    const obstacle *root = &all->items[middle];
    if (corridor_meets(way, root->bounds) && way->test(root, way->user)) {
        return root;
    }
    const obstacle *found = find_in(all, first, middle, way);
    return found ? found : find_in(all, middle + 1, end, way);
}

const obstacle *obstacles_find(const obstacles *all, hull mover, leg way, obstacle_test *test,
                               void *user) {
    carom_bounds box = bounds_grown(hull_bounds(mover), 1);
    corridor covered = {
        .bounds = leg_bounds(box, way),
        .start = bounds_center(bounds_moved(box, way.from)),
        .half_size = vec_scale(bounds_size(box), 0.5),
        .across = vec_across(vec_sub(way.to, way.from)),
        .test = test,
        .user = user,
    };
    for (const obstacle *part = all->moving; part < all->moving + OBSTACLES_MOVING; part++) {
        if (part->shape.count > 0 && corridor_meets(&covered, part->bounds) && test(part, user)) {
            return part;
        }
    }
    return find_in(all, 0, all->count, &covered);
}
