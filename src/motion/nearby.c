#include "motion/nearby.h"

#include "shape/hull.h"

static void visit_nearby(const crm_solids *solids, crm_reach *reach, crm_solid_fn visitor,
                         void *context) {
    const crm_nearby *nearby = (const crm_nearby *)solids;
    crm_duo travel = duo_mul(duo_from(reach->delta), duo_all(reach->limit));
    uint64_t waiting =
        crm_nearby_touching(nearby, crm_core_swept(crm_core_from(reach->box), travel));
    if (waiting == CRM_BEYOND_NEARBY) {
        nearby->source.solids.visit(&nearby->source.solids, reach, visitor, context);
        return;
    }
    for (; waiting; waiting &= waiting - 1) {
        const crm_nearby_part *item = &nearby->items[crm_lowest_bit(waiting)];
        if (!visitor(context, &item->part, item->body)) {
            return;
        }
    }
}

static const carom_shape *shape_nearby(const crm_solids *solids, carom_body body) {
    const crm_solids *source = &((const crm_nearby *)solids)->source.solids;
    return source->shape_of(source, body);
}

typedef struct nearby_search {
    crm_nearby *nearby;
    crm_reach reach;
    carom_body body; // whose parts are being offered
    carom_vec one_way;
} nearby_search;

// The bounds of a slanted part hold much that is far from it. Its own faces tell better.
CRM_NOINLINE static bool has_face_clear_of(const carom_shape *shape, carom_bounds box) {
    carom_vec half = crm_scale(crm_bounds_size(box), 0.5);
    crm_hull hull;
    crm_hull_of(shape, crm_sub(shape->origin, crm_add(box.min, half)), &hull);
    double widest = 0;
    for (int i = 0; i < hull.face_count; i++) {
        carom_vec normal = hull.normals[i];
        widest = crm_max(widest, -crm_dot(normal, hull.points[i]) -
                                     (fabs(normal.x) * half.x + fabs(normal.y) * half.y));
    }
    return widest > shape->radius + CRM_MARGIN;
}

CRM_INLINE bool keep_part(const nearby_search *search, const carom_part *part) {
    const carom_shape *shape = &part->shape;
    bool plain = crm_is_plain(shape);
    if (!plain && !crm_is_upright(shape) && has_face_clear_of(shape, search->reach.box)) {
        return true;
    }
    crm_nearby_part *item = &search->nearby->items[search->nearby->count++];
    item->bounds = plain ? crm_core_grown(crm_core_of(shape), shape->radius)
                         : crm_core_from(crm_shape_bounds(shape));
    item->part = *part;
    if (CRM_UNLIKELY(!crm_is_zero(search->one_way))) {
        item->part.one_way = search->one_way;
    }
    item->body = search->body;

    return search->nearby->count <= CRM_NEARBY_CAPACITY;
}

static bool keep_nearby_part(void *context, const carom_part *part) {
    return keep_part(context, part);
}

static bool keep_nearby_body(void *context, uint32_t slot) {
    nearby_search *search = context;
    const crm_world_solids *source = &search->nearby->source;
    const crm_body *body = &source->world->bodies.items[slot];
    if (!crm_selects(&source->selection, source->world, slot)) {
        return true;
    }
    search->body = crm_world_handle(source->world, slot);
    search->one_way = body->one_way;
    if (crm_is_convex(&body->shape)) {
        return keep_part(search, &(carom_part){.shape = body->shape, .whole = true});
    }
    return body->shape.data->type->visit(&body->shape, &search->reach, keep_nearby_part, search);
}

bool crm_open_nearby(crm_nearby *nearby, carom_world *world, carom_body body) {
    nearby->solids = (crm_solids){visit_nearby, &world->allocator, shape_nearby};
    nearby->region = crm_core_from(crm_bounds_empty());
    return crm_world_solids_of(world, crm_blockers_of(world, body), &nearby->source);
}

void crm_gather_nearby(crm_nearby *nearby, crm_duo min, crm_duo max) {
    const crm_world_solids *source = &nearby->source;
    nearby->count = 0;
    nearby_search search;
    search.nearby = nearby;
    duo_store(&search.reach.box.min, min);
    duo_store(&search.reach.box.max, max);
    search.reach.delta = crm_vec(0, 0);
    search.reach.limit = 0;
    crm_broad_offer(source->world->broad, quad_from(min, max), source->selection.layers,
                    keep_nearby_body, &search);
    int count = nearby->count;
    if (count <= CRM_NEARBY_CAPACITY) {
        nearby->region = (crm_core){min, max};
        nearby->items[count].bounds = crm_core_from(crm_bounds_empty());
        nearby->items[count + 1].bounds = crm_core_from(crm_bounds_empty());
    }
}
