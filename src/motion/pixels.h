// Characters that stand on whole numbers. They move by whole pixels, exactly as any other does;
// where a slope leaves one between pixels, it is shown at the nearest free one and goes on from the
// truth.
#ifndef CRM_MOTION_PIXELS_H
#define CRM_MOTION_PIXELS_H

#include "motion/footing.h"
#include "motion/trip.h"

// How far from its pixel a character may truly stand.
#define CRM_PIXEL_PLAY 4

// Where a body truly stands: off its pixel by what was left over when it last moved.
CRM_INLINE carom_shape crm_true_shape(const carom_world *world, uint32_t slot) {
    carom_shape shape = world->bodies.items[slot].shape;
    const crm_actor *actor = crm_actor_of(world, slot);
    if (actor && crm_is_zero(crm_sub(actor->request_origin, shape.origin))) {
        shape.origin = crm_add(shape.origin, actor->fractions.residue);
    }
    return shape;
}

// Takes the trip to the true position, and returns the whole pixels to move by.
carom_vec crm_pixels_begin(crm_trip *trip, const crm_actor *actor, carom_vec delta,
                           crm_fractions *fractions);

// Takes the trip to a whole position. `footing` is that of the true one. False if that footing no
// longer holds: it was rounded in the open, or the move was given up for want of a whole position.
bool crm_pixels_end(crm_trip *trip, const crm_actor *actor, const crm_footing *footing,
                    crm_fractions *fractions);

// Whether a shape can go straight to an origin.
bool crm_is_in_reach(const carom_shape *shape, const crm_solids *solids, carom_vec origin);

// The nearest whole position that a shape can reach in a straight line. If there is none, it
// returns false and gives the nearest of all.
bool crm_nearest_pixel(const carom_shape *shape, const crm_solids *solids, carom_vec *origin);

#endif
