#include "motion/nearby.h"

static void visit_nearby(const crm_solids *solids, crm_reach *reach, crm_solid_fn visitor,
                         void *context) {
    const crm_nearby *nearby = (const crm_nearby *)solids;
    carom_bounds swept = crm_reach_bounds(reach);
    if (!crm_bounds_hold(nearby->region, swept)) {
        nearby->source->visit(nearby->source, reach, visitor, context);
        return;
    }
    for (int i = 0; i < nearby->count; i++) {
        if (crm_bounds_touch(nearby->items[i].bounds, swept) &&
            !visitor(context, &nearby->items[i].part, nearby->items[i].body)) {
            return;
        }
    }
}

static const carom_shape *shape_nearby(const crm_solids *solids, carom_body body) {
    const crm_solids *source = ((const crm_nearby *)solids)->source;
    return source->shape_of ? source->shape_of(source, body) : NULL;
}

static bool keep_nearby(void *context, const carom_part *part, carom_body body) {
    crm_nearby *nearby = context;
    int index = nearby->count++;
    if (index < CRM_NEARBY_CAPACITY) {
        nearby->items[index].bounds = crm_shape_bounds(&part->shape);
        nearby->items[index].part = *part;
        nearby->items[index].body = body;
    }
    return index < CRM_NEARBY_CAPACITY;
}

const crm_solids *crm_gather_nearby(crm_nearby *nearby, const crm_solids *source,
                                    carom_bounds region) {
    nearby->solids = (crm_solids){visit_nearby, source->allocator, shape_nearby};
    nearby->source = source;
    nearby->region = region;
    nearby->count = 0;
    crm_reach reach = crm_reach_of(region);
    source->visit(source, &reach, keep_nearby, nearby);
    return nearby->count <= CRM_NEARBY_CAPACITY ? &nearby->solids : source;
}
