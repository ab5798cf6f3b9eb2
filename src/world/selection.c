#include "world/selection.h"

static crm_selection bodies_meeting(const carom_world *world, carom_body body) {
    const crm_body *self = &world->bodies.items[crm_body_slot(body)];
    return (crm_selection){
        .layers = self->hits, .ignore = self->ignore, .self = body, .self_layer = self->layer};
}

crm_selection crm_partners_of(const carom_world *world, carom_body body) {
    crm_selection selection = bodies_meeting(world, body);
    selection.skip_flags = world->bodies.items[crm_body_slot(body)].flags & CRM_BODY_FIXED;
    return selection;
}

crm_selection crm_blockers_of(const carom_world *world, carom_body body) {
    crm_selection selection = bodies_meeting(world, body);
    selection.skip_flags = CRM_BODY_SENSOR;
    if (world->bodies.items[crm_body_slot(body)].flags & CRM_BODY_SENSOR) {
        selection.layers = 0;
    }
    return selection;
}

typedef struct world_visit {
    const crm_world_solids *view;
    crm_reach *reach;
    crm_solid_fn visitor;
    void *context;
} world_visit;

static bool visit_world_slot(void *context, uint32_t slot) {
    const world_visit *visit = context;
    const carom_world *world = visit->view->world;
    crm_prefetch_body(&world->bodies.items[slot]);
    if (!crm_selects(&visit->view->selection, world, slot)) {
        return true;
    }
    const crm_body *body = &world->bodies.items[slot];
    return crm_visit_body(&body->shape, body->one_way, crm_world_handle(world, slot), visit->reach,
                          visit->visitor, visit->context);
}

void crm_visit_world(const crm_world_solids *view, crm_reach *where, crm_reach *reach,
                     crm_solid_fn visitor, void *context) {
    world_visit visit = {view, reach, visitor, context};
    crm_broad_search(view->world->broad, where, view->selection.layers, visit_world_slot, &visit);
}

static void visit_world(const crm_solids *solids, crm_reach *reach, crm_solid_fn visitor,
                        void *context) {
    crm_visit_world((const crm_world_solids *)solids, reach, reach, visitor, context);
}

static const carom_shape *shape_in_world(const crm_solids *solids, carom_body body) {
    return &((const crm_world_solids *)solids)->world->bodies.items[crm_body_slot(body)].shape;
}

bool crm_open_world_solids(carom_world *world, crm_world_solids *view) {
    view->solids = (crm_solids){visit_world, &world->allocator, shape_in_world};
    view->world = world;
    return crm_broad_refresh(world->broad, view->selection.layers);
}
