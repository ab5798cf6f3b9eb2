// Rays and sweeps through a world. Every rule about what counts as a hit is crm_sweep's.
#include "shape/cast.h"
#include "world/filter.h"

// A checked cast, with the index fresh for it.
typedef struct world_cast {
    crm_world_solids view;
    carom_shape mover;
    carom_vec delta;
} world_cast;

CRM_INLINE bool aim_cast(world_cast *cast, carom_world *world, const carom_filter *filter) {
    return crm_select_by_filter(world, filter, CAROM_SENSORS_SKIP, &cast->view.selection) &&
           crm_open_world_solids(world, &cast->view);
}

CRM_INLINE bool aim_ray(world_cast *cast, carom_world *world, carom_vec start, carom_vec end,
                        const carom_filter *filter) {
    cast->mover = carom_point(start.x, start.y);
    cast->delta = crm_sub(end, start);
    return crm_check_vec("start", start) && crm_check_vec("end", end) &&
           aim_cast(cast, world, filter);
}

CRM_INLINE bool aim_sweep(world_cast *cast, carom_world *world, const carom_shape *shape,
                          carom_vec delta, const carom_filter *filter) {
    cast->mover = *shape;
    cast->delta = delta;
    return crm_check_shape("shape", shape) && crm_check_vec("delta", delta) &&
           aim_cast(cast, world, filter);
}

// Most casts meet only whole convex bodies, one at a time, and need none of the rules for masses.
typedef struct plain_cast {
    const world_cast *cast;
    crm_reach reach;
    crm_impact impact;
    crm_meeting meeting;
    uint32_t slot;
    bool any;     // any hit will do, once all that touches the start has been seen
    bool tangled; // it met something that only crm_sweep can judge
} plain_cast;

static bool cast_plainly_at(void *context, uint32_t slot) {
    plain_cast *plain = context;
    const crm_world_solids *view = &plain->cast->view;
    const crm_body *body = &view->world->bodies.items[slot];
    crm_prefetch_body(body);
    crm_cast line = crm_cast_of(plain->reach.delta); // while the body loads
    line.limit = plain->reach.limit;
    if (!crm_selects(&view->selection, view->world, slot)) {
        return true;
    }
    plain->tangled = true;
    if (!crm_is_convex(&body->shape) || !crm_is_zero(body->one_way)) {
        return false;
    }
    crm_impact impact;
    const carom_shape *mover = &plain->cast->mover;
    crm_meeting meeting = crm_cast_convex(&line, mover, &body->shape, &impact);
    if (impact.sunk || meeting == CRM_CORNER || (meeting == CRM_GRAZE && crm_is_flat(mover))) {
        return false;
    }
    plain->tangled = false;
    if (meeting <= CRM_GRAZE) {
        return true;
    }
    impact.order = meeting == CRM_INSIDE ? -1 : impact.order;
    if (plain->meeting == CRM_MISS || impact.order < plain->impact.order ||
        (impact.order == plain->impact.order && slot < plain->slot)) {
        plain->impact = impact;
        plain->meeting = meeting;
        plain->slot = slot;
        plain->reach.limit = crm_limit_past(&line, plain->any ? 0 : impact.order);
    }
    return true;
}

// `bounds` are the mover's.
CRM_INLINE carom_hit first_world_hit(const world_cast *cast, carom_bounds bounds, carom_vec delta,
                                     bool any) {
    const carom_world *world = cast->view.world;
    plain_cast plain;
    plain.tangled =
        !crm_is_convex(&cast->mover) || fabs(delta.x) + fabs(delta.y) <= 2 * CRM_LEAST_MOTION;
    if (!plain.tangled) {
        plain.cast = cast;
        // Written in pairs, as the index reads them: a load that spans two stores stalls.
        duo_store(&plain.reach.box.min, duo_sub(duo_from(bounds.min), duo_all(CRM_MARGIN)));
        duo_store(&plain.reach.box.max, duo_add(duo_from(bounds.max), duo_all(CRM_MARGIN)));
        duo_store(&plain.reach.delta, duo_from(delta));
        plain.reach.limit = 1;
        plain.meeting = CRM_MISS;
        plain.any = any;
        crm_broad_search(world->broad, &plain.reach, cast->view.selection.layers, cast_plainly_at,
                         &plain);
    }
    if (plain.tangled) {
        return crm_sweep(&cast->mover, cast->delta, &cast->view.solids, any);
    }
    if (plain.meeting == CRM_MISS) {
        return (carom_hit){0};
    }
    return (carom_hit){.body = crm_world_handle(world, plain.slot),
                       .time = plain.impact.time,
                       .point = plain.impact.point,
                       .normal = plain.impact.normal,
                       .hit = true,
                       .inside = plain.meeting == CRM_INSIDE};
}

CRM_INLINE carom_hit first_ray_hit(carom_world *world, carom_vec start, carom_vec end,
                                   const carom_filter *filter, bool any) {
    world_cast cast;
    if (!aim_ray(&cast, world, start, end, filter)) {
        return (carom_hit){.status = crm_last_status()};
    }
    return first_world_hit(&cast, crm_bounds_at(start), crm_sub(end, start), any);
}

carom_hit carom_world_raycast(carom_world *world, carom_vec start, carom_vec end,
                              const carom_filter *filter) {
    return first_ray_hit(world, start, end, filter, false);
}

bool carom_world_raycast_any(carom_world *world, carom_vec start, carom_vec end,
                             const carom_filter *filter) {
    return first_ray_hit(world, start, end, filter, true).hit;
}

carom_hit carom_world_sweep(carom_world *world, carom_shape shape, carom_vec delta,
                            const carom_filter *filter) {
    world_cast cast;
    if (!aim_sweep(&cast, world, &shape, delta, filter)) {
        return (carom_hit){.status = crm_last_status()};
    }
    return first_world_hit(&cast, crm_shape_bounds(&shape), delta, false);
}

static bool hit_comes_later(const carom_hit *a, const carom_hit *b) {
    return a->time != b->time ? a->time > b->time : crm_body_slot(a->body) > crm_body_slot(b->body);
}

// Puts `hit` at or below `hole` in a heap that has its latest hit on top.
static void sink_hit(carom_hit *heap, size_t count, size_t hole, carom_hit hit) {
    for (size_t child = 2 * hole + 1; child < count; child = 2 * hole + 1) {
        child += child + 1 < count && hit_comes_later(&heap[child + 1], &heap[child]);
        if (hit_comes_later(&hit, &heap[child])) {
            break;
        }
        heap[hole] = heap[child];
        hole = child;
    }
    heap[hole] = hit;
}

// The hits after the first. The earliest so far are kept as a heap in the caller's buffer.
typedef struct later_hits {
    const world_cast *cast;
    carom_hit first;
    carom_hit *heap;
    size_t count, capacity;
    bool failed;
} later_hits;

static void keep_earliest_hits(later_hits *later, carom_hit hit) {
    carom_hit *heap = later->heap;
    size_t hole = later->count++;
    if (hole < later->capacity) {
        for (; hole > 0 && hit_comes_later(&hit, &heap[(hole - 1) / 2]); hole = (hole - 1) / 2) {
            heap[hole] = heap[(hole - 1) / 2];
        }
        heap[hole] = hit;
    } else if (later->capacity && hit_comes_later(&heap[0], &hit)) {
        sink_hit(heap, later->capacity, 0, hit);
    }
}

// The bodies of a cast that may be flush with one of them. Searching only round that one keeps a
// ray along a floor of many boxes from visiting each of them for every other.
typedef struct flush_solids {
    crm_solids solids;
    const crm_world_solids *view;
    const carom_shape *target;
    const carom_shape *mover; // a long thin one can be pinched between two that do not touch
} flush_solids;

static void visit_flush_solids(const crm_solids *solids, crm_reach *reach, crm_solid_fn visitor,
                               void *context) {
    const flush_solids *around = (const flush_solids *)solids;
    carom_vec size = crm_bounds_size(crm_shape_extent(around->mover));
    carom_bounds extent =
        crm_bounds_grown(crm_shape_extent(around->target), crm_max(size.x, size.y) + CRM_MARGIN);
    carom_bounds path = crm_reach_bounds(reach);
    if (crm_bounds_touch(extent, path)) {
        crm_reach where = crm_reach_of(crm_bounds_common(extent, path));
        crm_visit_world(around->view, &where, reach, visitor, context);
    }
}

static carom_hit cast_at_body(const world_cast *cast, uint32_t slot) {
    const carom_world *world = cast->view.world;
    const crm_body *body = &world->bodies.items[slot];
    crm_shape_solids target = crm_solids_of(&body->shape);
    target.solids.allocator = &world->allocator;
    target.one_way = body->one_way;
    target.body = crm_world_handle(world, slot);
    flush_solids around = {
        {visit_flush_solids, &world->allocator, NULL}, &cast->view, &body->shape, &cast->mover};
    return crm_sweep_among(&cast->mover, cast->delta, &target, &around.solids);
}

static bool cast_at_slot(void *context, uint32_t slot) {
    later_hits *later = context;
    const crm_world_solids *view = &later->cast->view;
    if (slot == crm_body_slot(later->first.body) ||
        !crm_selects(&view->selection, view->world, slot)) {
        return true;
    }
    carom_hit hit = cast_at_body(later->cast, slot);
    if (hit.hit) {
        // A surface met at a shallow angle is touched a little before it blocks.
        hit.time = crm_max(hit.time, later->first.time);
        keep_earliest_hits(later, hit);
    }
    later->failed = hit.status != CAROM_OK;
    return !later->failed;
}

// The first hit is asked of the whole mass, so that it is the very one that a first-hit query
// gives.
static size_t list_all_hits(const world_cast *cast, carom_hit *hits, size_t capacity) {
    if (!crm_check_array("hits", hits, capacity)) {
        return 0;
    }
    later_hits later = {.cast = cast,
                        .first = crm_sweep(&cast->mover, cast->delta, &cast->view.solids, false)};
    if (!later.first.hit) {
        return 0;
    }
    if (capacity) {
        hits[0] = later.first;
        later.heap = hits + 1;
        later.capacity = capacity - 1;
    }
    crm_reach path = {crm_bounds_grown(crm_shape_extent(&cast->mover), CRM_MARGIN), cast->delta, 1};
    crm_broad_search(cast->view.world->broad, &path, cast->view.selection.layers, cast_at_slot,
                     &later);
    for (size_t left = later.count < later.capacity ? later.count : later.capacity; left-- > 1;) {
        carom_hit latest = later.heap[0];
        sink_hit(later.heap, left, 0, later.heap[left]);
        later.heap[left] = latest;
    }
    return later.failed ? 0 : later.count + 1;
}

size_t carom_world_raycast_all(carom_world *world, carom_vec start, carom_vec end,
                               const carom_filter *filter, carom_hit *hits, size_t capacity) {
    world_cast cast;
    return aim_ray(&cast, world, start, end, filter) ? list_all_hits(&cast, hits, capacity) : 0;
}

size_t carom_world_sweep_all(carom_world *world, carom_shape shape, carom_vec delta,
                             const carom_filter *filter, carom_hit *hits, size_t capacity) {
    world_cast cast;
    return aim_sweep(&cast, world, &shape, delta, filter) ? list_all_hits(&cast, hits, capacity)
                                                          : 0;
}
