// A mass of convex parts to collide with: one shape, or all of a world that a mover may hit.
//
// The rules about seams, thin things, corners and one-ways concern several parts at once. They are
// written once, against this view, and serve pairs of shapes, queries and every kind of motion.
#ifndef CRM_SHAPE_SOLIDS_H
#define CRM_SHAPE_SOLIDS_H

#include "shape/shape.h"

// `body` owns the part, and is zero without a world. Returning false ends the search.
typedef bool (*crm_solid_fn)(void *context, const carom_part *part, carom_body body);

// Embed it as the first member of a struct that holds what `visit` needs.
typedef struct crm_solids {
    // As crm_data_type's visit. It changes nothing, so a visitor may start another search.
    void (*visit)(const struct crm_solids *solids, crm_reach *reach, crm_solid_fn visitor,
                  void *context);
    const carom_allocator *allocator; // for the rare search that outgrows the stack
    // The whole shape of a body that `visit` offered, for short cuts. May be NULL.
    const carom_shape *(*shape_of)(const struct crm_solids *solids, carom_body body);
} crm_solids;

// Offers the parts of one body's shape. A nonzero unit `one_way` replaces the parts' own.
bool crm_visit_body(const carom_shape *shape, carom_vec one_way, carom_body body, crm_reach *reach,
                    crm_solid_fn visitor, void *context);

typedef struct crm_shape_solids {
    crm_solids solids;
    const carom_shape *shape;
    carom_vec one_way;
    carom_body body;
} crm_shape_solids;

// That of a shape's data, or else the standard one.
const carom_allocator *crm_allocator_of(const carom_shape *shape);

// One shape as a mass. Set `one_way` and `body` afterwards for a body's.
crm_shape_solids crm_solids_of(const carom_shape *shape);

// A mass with some of its parts left out.
typedef struct crm_solids_without {
    crm_solids solids;
    const crm_solids *all;
    carom_body body; // if nonzero, all of this body
    bool one_ways;   // every one-way part
} crm_solids_without;

crm_solids_without crm_leave_out(const crm_solids *all, carom_body body, bool one_ways);

// Orders handles by their low half, the body's slot: the order of all results and ties.
CRM_INLINE uint32_t crm_body_slot(carom_body body) {
    return (uint32_t)body;
}

// For qsort and bsearch, on handles or on hits, which begin with one.
static inline int crm_compare_slots(const void *left, const void *right) {
    uint32_t a = crm_body_slot(*(const carom_body *)left);
    uint32_t b = crm_body_slot(*(const carom_body *)right);
    return (a > b) - (a < b);
}

#endif
