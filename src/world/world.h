// The state of a world, and what queries and motion ask of it.
#ifndef CRM_WORLD_WORLD_H
#define CRM_WORLD_WORLD_H

#include "base/memory.h"
#include "index/broad.h"
#include "shape/pair.h"

#include <carom/world.h>

enum {
    CRM_BODY_ALIVE = 1 << 0,
    CRM_BODY_SENSOR = 1 << 1,
    CRM_BODY_FIXED = 1 << 2,
};

// Plain data that points at nothing in the world, so a snapshot is a copy. A handle is the
// generation in the high half and the slot in the low half.
typedef struct crm_body {
    carom_shape shape;
    uint32_t generation; // never 0
    uint32_t flags;
    uint32_t layer, hits;
    carom_body ignore;
    carom_vec one_way; // unit, or zero
    void *user;
} crm_body;

struct carom_world {
    carom_allocator allocator;
    CRM_LIST(crm_body) bodies; // by slot
    crm_broad *broad;          // derived from the bodies; never part of the state
    CRM_LIST(carom_hit) move_hits;
};

// The body behind a handle, or NULL with the error recorded. `world` may be NULL.
crm_body *crm_world_body(const carom_world *world, carom_body body);

// Stands a body's origin at a new place, which the caller has checked.
void crm_world_place(carom_world *world, uint32_t slot, carom_vec origin);

// Which bodies a search takes.
typedef struct crm_selection {
    uint32_t layers;   // a body must be on one of these
    carom_body ignore; // and not be this one
    carom_body self;   // nor this one; if nonzero, it must not ignore it, and must hit its layer
    uint32_t self_layer;
    uint32_t skip_flags; // and have none of these flags
} crm_selection;

// The solids that block a body.
crm_selection crm_blockers_of(const carom_world *world, carom_body body);

typedef struct crm_world_solids {
    crm_solids solids;
    const carom_world *world;
    crm_selection selection;
} crm_world_solids;

// Refreshes the index for the selection, and makes a view that lasts until another body that it
// takes is changed. False if memory ran out.
bool crm_world_solids_of(carom_world *world, crm_selection selection, crm_world_solids *view);

#endif
