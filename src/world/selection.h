// Which bodies a search takes, and a selection of them seen as one mass of solids.
#ifndef CRM_WORLD_SELECTION_H
#define CRM_WORLD_SELECTION_H

#include "world/world.h"

typedef struct crm_selection {
    uint32_t layers;   // a body must be on one of these
    carom_body ignore; // and not be this one
    carom_body self;   // nor this one; if nonzero, it must not ignore it, and must hit its layer
    uint32_t self_layer;
    uint32_t skip_flags; // and have none of these flags
} crm_selection;

CRM_INLINE bool crm_selects(const crm_selection *selection, const carom_world *world,
                            uint32_t slot) {
    const crm_body *body = &world->bodies.items[slot];
    carom_body handle = crm_world_handle(world, slot);
    if (!(body->layer & selection->layers) || (body->flags & selection->skip_flags) ||
        handle == selection->ignore) {
        return false;
    }
    return !selection->self || (handle != selection->self && body->ignore != selection->self &&
                                (body->hits & selection->self_layer));
}

// The bodies that form a pair with a body where they overlap it.
crm_selection crm_partners_of(const carom_world *world, carom_body body);

// The solids that block a body. Nothing blocks a sensor.
crm_selection crm_blockers_of(const carom_world *world, carom_body body);

typedef struct crm_world_solids {
    crm_solids solids;
    const carom_world *world;
    crm_selection selection;
} crm_world_solids;

// Completes a view whose selection is filled in, as the next call does.
bool crm_open_world_solids(carom_world *world, crm_world_solids *view);

// Refreshes the index for the selection, and makes a view that lasts until another body that it
// takes is changed. False if memory ran out.
CRM_INLINE bool crm_world_solids_of(carom_world *world, crm_selection selection,
                                    crm_world_solids *view) {
    view->selection = selection;
    return crm_open_world_solids(world, view);
}

// Of the view's bodies that a search of `where` finds, offers the parts within `reach`.
void crm_visit_world(const crm_world_solids *view, crm_reach *where, crm_reach *reach,
                     crm_solid_fn visitor, void *context);

#endif
