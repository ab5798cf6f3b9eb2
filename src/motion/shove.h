// Carrying and shoving: how the bodies round a pushed solid give way.
#ifndef CRM_MOTION_SHOVE_H
#define CRM_MOTION_SHOVE_H

#include "world/world.h"

typedef struct crm_pushing {
    carom_world *world;
    crm_push_scratch *scratch;
    carom_body solid;
    int depth;        // of the chain of bodies that are shoving each other
    size_t legs_left; // bounds the work in a jammed pile, where all would shove all
    bool failed;      // memory ran out
} crm_pushing;

CRM_INLINE bool crm_is_movable(const crm_body *body) {
    return (body->flags & (CRM_BODY_CHARACTER | CRM_BODY_PUSHABLE)) || body->projectile;
}

// A body's entry in scratch->moved, or NULL.
CRM_INLINE crm_moved *crm_tracked(const crm_push_scratch *scratch, uint32_t slot) {
    uint32_t index = scratch->places.items[slot];
    return index < scratch->moved.count && scratch->moved.items[index].slot == slot
               ? &scratch->moved.items[index]
               : NULL;
}

// The index of a body's entry in scratch->moved, which is made if need be. Check `failed`.
uint32_t crm_track(crm_pushing *pushing, uint32_t slot);

// Stands a tracked body somewhere, and notes the turn.
void crm_shift(crm_pushing *pushing, uint32_t moved, carom_vec origin);

// Puts on the stack of bystanders, in slot order, the bodies within reach that a body can move.
void crm_find_movable(crm_pushing *pushing, carom_body body, crm_reach reach);

// Orders that stack from `first` on: the foremost along `way` first, and ties by slot.
void crm_order_bystanders(crm_pushing *pushing, size_t first, carom_vec way);

// Puts on that stack the riders of a body that is about to move; then carries them, and pops them.
void crm_find_riders(crm_pushing *pushing, uint32_t slot, carom_vec delta);
void crm_carry_riders(crm_pushing *pushing, size_t first, carom_vec delta);

// Moves a body by `delta`, and if something turns it, still gains as much along the unit `way`.
// Returns how much of that it could not gain.
double crm_shove(crm_pushing *pushing, uint32_t slot, carom_vec delta, carom_vec way);

// Lists a tracked body as crushed. `normal` points from the solid toward it.
void crm_note_crush(crm_pushing *pushing, uint32_t slot, double depth, carom_vec normal);

// Moves the solid, and all that it carries and shoves.
void crm_make_way(crm_pushing *pushing, carom_vec delta);

// How far the pushed solid really goes. One that stands on whole pixels is rounded beforehand, so
// that the others make way for where it ends.
carom_vec crm_round_push(crm_pushing *pushing, carom_vec delta);

// Stands the whole-pixel characters that have been moved on whole numbers again.
void crm_return_to_pixels(crm_pushing *pushing, carom_vec delta);

#endif
