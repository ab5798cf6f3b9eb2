// A character's move in progress.
#ifndef CRM_MOTION_WALK_H
#define CRM_MOTION_WALK_H

#include "motion/footing.h"
#include "motion/slide.h"

typedef struct crm_walk {
    crm_trip trip;
    const crm_gait *gait;
    const carom_move_def *def;
    carom_vec request;  // the whole move as it was asked for
    carom_vec velocity; // trimmed by each surface that is met
    crm_footing footing;
    bool footing_is_stale; // it has moved since it last looked
} crm_walk;

// Moves a character that exists, by checked arguments, and leaves it with `velocity`, trimmed.
carom_move crm_walk_by(carom_world *world, carom_body body, carom_vec delta, carom_vec velocity,
                       const carom_move_def *def);

// Finds the footing where the character stands, given the items nearby that it may be touching.
CRM_INLINE void crm_walk_look_among(crm_walk *walk, carom_vec request, uint64_t items) {
    const crm_trip *trip = &walk->trip;
    if (!items) {
        crm_clear_footing(&walk->footing);
    } else if (items != CRM_BEYOND_NEARBY && trip->thick) {
        crm_find_footing_nearby(&trip->shape, walk->gait, request, &trip->nearby, items,
                                &walk->footing);
    } else {
        crm_find_footing(&trip->shape, walk->gait, request, &trip->nearby.solids, &walk->footing);
    }
    walk->footing_is_stale = false;
}

CRM_INLINE void crm_walk_look(crm_walk *walk, carom_vec request) {
    crm_walk_look_among(walk, request, crm_trip_touching(&walk->trip, crm_vec(0, 0)));
}

// Sets the character down on a floor no more than `drop` below, if there is one, and looks again.
bool crm_walk_settle(crm_walk *walk, double drop);

// Takes it up a step that blocks its way along a floor, going no further than `side`, which is
// measured toward its right. Moves nothing unless that ends on a floor.
bool crm_walk_step_up(crm_walk *walk, const carom_hit *hit, double side);

// Shifts it aside past a corner that it has only clipped. Moves nothing unless that frees the way.
bool crm_walk_nudge(crm_walk *walk, crm_slide *slide, const carom_hit *hit, bool beside_wall);

#endif
