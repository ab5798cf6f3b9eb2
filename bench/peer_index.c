#include "peer_index.h"

#include "base/vec.h"
#include "harness.h"

#include <stdlib.h>

#ifdef BENCH_CHIPMUNK
#include <chipmunk/chipmunk.h>
#endif
#ifdef BENCH_BOX2D
#include <box2d/collision.h>
#endif

#if defined(BENCH_CHIPMUNK) || defined(BENCH_BOX2D)
typedef struct overlap_count {
    const carom_bounds *boxes;
    carom_bounds region;
    uint64_t lowest; // boxes before this one are not counted
    size_t count;
} overlap_count;

static bool overlap(const carom_bounds *a, const carom_bounds *b) {
    return (a->min.x < b->max.x) & (b->min.x < a->max.x) & (a->min.y < b->max.y) &
           (b->min.y < a->max.y);
}

typedef struct ray {
    const carom_bounds *boxes;
    carom_vec start, inverse;
    double time;
} ray;

static ray ray_between(const carom_bounds *boxes, carom_vec start, carom_vec end) {
    return (ray){boxes, start, {1 / (end.x - start.x), 1 / (end.y - start.y)}, 1};
}

static double shorten_ray(ray *path, const carom_bounds *box) {
    carom_vec low = crm_sub(box->min, path->start);
    carom_vec high = crm_sub(box->max, path->start);
    low = crm_vec(low.x * path->inverse.x, low.y * path->inverse.y);
    high = crm_vec(high.x * path->inverse.x, high.y * path->inverse.y);
    carom_vec enter = crm_vec_min(low, high);
    carom_vec leave = crm_vec_max(low, high);
    double time = crm_max(crm_max(enter.x, enter.y), 0);
    path->time = time < crm_min(crm_min(leave.x, leave.y), path->time) ? time : path->time;
    return path->time;
}
#endif

#ifdef BENCH_CHIPMUNK
// Chipmunk's callbacks take no context, so each object carries what they need.
typedef struct chipmunk_object {
    const carom_bounds *bounds;
    const carom_vec *velocity;
} chipmunk_object;

typedef struct chipmunk_index {
    cpSpatialIndex *index;
    chipmunk_object *objects; // NULL where the objects are the bounds themselves
} chipmunk_index;

static cpBB chipmunk_bounds(void *object) {
    const carom_bounds *box = object;
    return cpBBNew(box->min.x, box->min.y, box->max.x, box->max.y);
}

static cpBB chipmunk_moving_bounds(void *object) {
    return chipmunk_bounds((void *)((chipmunk_object *)object)->bounds);
}

// In units a second, at 60 frames.
static cpVect chipmunk_velocity(void *object) {
    const carom_vec *velocity = ((chipmunk_object *)object)->velocity;
    return cpv(60 * velocity->x, 60 * velocity->y);
}

static void *chipmunk_fill(chipmunk_index filled, const peer_boxes *boxes) {
    for (size_t i = 0; i < boxes->count; i++) {
        void *object = filled.objects ? (void *)&filled.objects[i] : (void *)&boxes->bounds[i];
        cpSpatialIndexInsert(filled.index, object, i);
    }
    chipmunk_index *index = bench_allocate(1, sizeof *index);
    *index = filled;
    return index;
}

static void *chipmunk_hash_of(const peer_boxes *boxes, double cell, int cells_each) {
    cpSpatialIndex *hash =
        cpSpaceHashNew(cell, cells_each * (int)boxes->count, chipmunk_bounds, NULL);
    return chipmunk_fill((chipmunk_index){hash, NULL}, boxes);
}

// The manual advises cells the size of the usual shape, and ten times as many cells as shapes.
static void *chipmunk_hash(const peer_boxes *boxes) {
    return chipmunk_hash_of(boxes, boxes->usual_size, 10);
}

// The quickest that a trial of other sizes found: wider cells, and a table that suits the cache.
static void *chipmunk_wide_hash(const peer_boxes *boxes) {
    return chipmunk_hash_of(boxes, 3 * boxes->usual_size, 2);
}

static void *chipmunk_tree(const peer_boxes *boxes) {
    if (!boxes->velocities) {
        cpSpatialIndex *tree = cpBBTreeNew(chipmunk_bounds, NULL);
        void *index = chipmunk_fill((chipmunk_index){tree, NULL}, boxes);
        cpBBTreeOptimize(tree);
        return index;
    }
    chipmunk_object *objects = bench_allocate(boxes->count, sizeof *objects);
    for (size_t i = 0; i < boxes->count; i++) {
        objects[i] = (chipmunk_object){&boxes->bounds[i], &boxes->velocities[i]};
    }
    cpSpatialIndex *tree = cpBBTreeNew(chipmunk_moving_bounds, NULL);
    cpBBTreeSetVelocityFunc(tree, chipmunk_velocity);
    return chipmunk_fill((chipmunk_index){tree, objects}, boxes);
}

static void chipmunk_destroy(void *state) {
    chipmunk_index *index = state;
    cpSpatialIndexFree(index->index);
    free(index->objects);
    free(index);
}

static cpCollisionID chipmunk_count(void *a, void *b, cpCollisionID id, void *count) {
    *(size_t *)count += overlap(a, b);
    return id;
}

static cpCollisionID chipmunk_count_moving(void *a, void *b, cpCollisionID id, void *count) {
    *(size_t *)count += overlap(((chipmunk_object *)a)->bounds, ((chipmunk_object *)b)->bounds);
    return id;
}

static size_t chipmunk_move_and_pair(void *state) {
    chipmunk_index *index = state;
    size_t count = 0;
    cpSpatialIndexReindexQuery(index->index,
                               index->objects ? chipmunk_count_moving : chipmunk_count, &count);
    return count;
}

static size_t chipmunk_count_in(void *state, carom_bounds region) {
    size_t count = 0;
    cpSpatialIndexQuery(((chipmunk_index *)state)->index, &region, chipmunk_bounds(&region),
                        chipmunk_count, &count);
    return count;
}

static cpFloat chipmunk_shorten(void *path, void *box, void *unused) {
    (void)unused;
    return shorten_ray(path, box);
}

static double chipmunk_first_hit(void *state, carom_vec start, carom_vec end) {
    ray path = ray_between(NULL, start, end);
    cpSpatialIndexSegmentQuery(((chipmunk_index *)state)->index, &path, cpv(start.x, start.y),
                               cpv(end.x, end.y), 1, chipmunk_shorten, NULL);
    return path.time;
}
#endif

#ifdef BENCH_BOX2D
typedef struct box2d_index {
    b2DynamicTree tree;
    peer_boxes boxes;
    int *proxies;
} box2d_index;

static b2AABB box2d_bounds(carom_bounds box) {
    return (b2AABB){{(float)box.min.x, (float)box.min.y}, {(float)box.max.x, (float)box.max.y}};
}

// Box2D gives moving shapes a margin, so that most frames leave their proxies alone.
static b2AABB box2d_proxy_bounds(const peer_boxes *boxes, size_t i) {
    return box2d_bounds(
        crm_bounds_grown(boxes->bounds[i], boxes->velocities ? boxes->usual_size / 4 : 0));
}

static void *box2d_create(const peer_boxes *boxes) {
    box2d_index *index = bench_allocate(1, sizeof *index);
    *index = (box2d_index){b2DynamicTree_Create((int)boxes->count), *boxes,
                           bench_allocate(boxes->count, sizeof *index->proxies)};
    for (size_t i = 0; i < boxes->count; i++) {
        index->proxies[i] =
            b2DynamicTree_CreateProxy(&index->tree, box2d_proxy_bounds(boxes, i), 1, i);
    }
    b2DynamicTree_Rebuild(&index->tree, true);
    return index;
}

static void box2d_destroy(void *state) {
    box2d_index *index = state;
    b2DynamicTree_Destroy(&index->tree);
    free(index->proxies);
    free(index);
}

static bool box2d_count(int proxy, uint64_t id, void *context) {
    (void)proxy;
    overlap_count *found = context;
    found->count += id >= found->lowest && overlap(&found->region, &found->boxes[id]);
    return true;
}

static size_t box2d_count_from(const box2d_index *index, carom_bounds region, uint64_t lowest) {
    overlap_count found = {index->boxes.bounds, region, lowest, 0};
    b2DynamicTree_QueryAll(&index->tree, box2d_bounds(region), box2d_count, &found);
    return found.count;
}

static size_t box2d_count_in(void *state, carom_bounds region) {
    return box2d_count_from(state, region, 0);
}

// As Box2D's own step does: enlarge the proxies that were left, and rebuild those branches.
static size_t box2d_move_and_pair(void *state) {
    box2d_index *index = state;
    const peer_boxes *boxes = &index->boxes;
    for (size_t i = 0; i < boxes->count; i++) {
        b2AABB proxy = b2DynamicTree_GetAABB(&index->tree, index->proxies[i]);
        if (!b2AABB_Contains(proxy, box2d_bounds(boxes->bounds[i]))) {
            b2DynamicTree_EnlargeProxy(&index->tree, index->proxies[i],
                                       box2d_proxy_bounds(boxes, i));
        }
    }
    b2DynamicTree_Rebuild(&index->tree, false);
    size_t count = 0;
    for (size_t i = 0; i < boxes->count; i++) {
        count += box2d_count_from(index, boxes->bounds[i], i + 1);
    }
    return count;
}

static float box2d_shorten(const b2RayCastInput *input, int proxy, uint64_t id, void *context) {
    (void)input;
    (void)proxy;
    ray *path = context;
    return (float)shorten_ray(path, &path->boxes[id]);
}

static double box2d_first_hit(void *state, carom_vec start, carom_vec end) {
    const box2d_index *index = state;
    ray path = ray_between(index->boxes.bounds, start, end);
    b2RayCastInput input = {
        {(float)start.x, (float)start.y}, {(float)(end.x - start.x), (float)(end.y - start.y)}, 1};
    b2DynamicTree_RayCast(&index->tree, &input, 1, box2d_shorten, &path);
    return path.time;
}
#endif

const peer_index peer_indexes[] = {
#ifdef BENCH_CHIPMUNK
    {"Chipmunk hash", chipmunk_hash, chipmunk_destroy, chipmunk_move_and_pair, chipmunk_count_in,
     chipmunk_first_hit},
    {"Chipmunk wide hash", chipmunk_wide_hash, chipmunk_destroy, chipmunk_move_and_pair,
     chipmunk_count_in, chipmunk_first_hit},
    {"Chipmunk tree", chipmunk_tree, chipmunk_destroy, chipmunk_move_and_pair, chipmunk_count_in,
     chipmunk_first_hit},
#endif
#ifdef BENCH_BOX2D
    {"Box2D tree", box2d_create, box2d_destroy, box2d_move_and_pair, box2d_count_in,
     box2d_first_hit},
#endif
    {0},
};
