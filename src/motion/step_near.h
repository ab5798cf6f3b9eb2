// Regions, and the links between those that cross.
//
// A slow mover's region is padded all round, so that most bounces leave it in there. A fast one's
// holds a stride of its leg, and is moved on at a horizon, in ever longer strides while the way is
// clear. None of this decides a result: a hit depends on two legs, not on when it was foreseen.
#ifndef CRM_MOTION_STEP_NEAR_H
#define CRM_MOTION_STEP_NEAR_H

#include "motion/stepper.h"

// Covers all that a sweep looks at beside its path.
#define CRM_REGION_MARGIN (4 * CRM_MARGIN)
// So few are quicker to go through than to search for.
#define CRM_FEW_STILL_BODIES 8

// Also queues its horizon, if it needs one.
void crm_set_fast_region(crm_stepper *stepper, uint32_t index);

// Gives a mover, which is at `origin` now, a region for the rest of its leg.
CRM_INLINE void crm_set_region(crm_stepper *stepper, uint32_t index, crm_mover *mover,
                               carom_vec origin) {
    double left = stepper->seconds - stepper->now;
    // At least its speed and under 9% more, without waiting for a root.
    double speed = 0.58 * crm_max(fabs(mover->pace.x), fabs(mover->pace.y)) +
                   0.42 * crm_manhattan(mover->pace);
    double travel = (speed + crm_manhattan(mover->pull) * left / 2) * left;
    double size = crm_rect_size(mover->local);
    crm_clear_mover_flags(mover, CRM_MOVER_FAR);
    if (CRM_UNLIKELY(travel > size)) {
        crm_set_fast_region(stepper, index);
        return;
    }
    // A body that is slower than the others is likely to be sped up by them.
    double padding = crm_max(travel, crm_min(stepper->usual_speed * left, size));
    crm_duo grown = duo_all(padding + 2 * CRM_REGION_MARGIN);
    crm_duo low = duo_add(duo_from(origin), duo_of(mover->local.left, mover->local.top));
    crm_duo high = duo_add(duo_from(origin), duo_of(mover->local.right, mover->local.bottom));
    quad_store(&stepper->regions.rects.items[index],
               crm_edges_around(quad_from(duo_sub(low, grown), duo_add(high, grown))));
}

typedef struct crm_neighbour_search {
    crm_stepper *stepper;
    uint32_t index;
    crm_rect region, old_region;
    crm_selection blockers;
    size_t crowd; // how many awake movers it has found
} crm_neighbour_search;

CRM_INLINE crm_neighbour_search crm_neighbour_search_of(crm_stepper *stepper, uint32_t index) {
    carom_body body = crm_world_handle(stepper->world, stepper->movers.items[index].slot);
    return (crm_neighbour_search){stepper,
                                  index,
                                  stepper->regions.rects.items[index],
                                  crm_rect_empty(),
                                  crm_blockers_of(stepper->world, body),
                                  0};
}

// Links a search's mover to the body in a slot, if that is still, near, and may block it. A
// sleeping ball is given an idle mover, which moves the list of movers.
bool crm_link_still_body(void *context, uint32_t slot);

// Notes which kinds meet, and which may hold awake bodies or still ones.
void crm_match_kinds(crm_stepper *stepper);
// Offers the slots of the still bodies of these kinds within reach, and perhaps some others.
void crm_search_still(crm_stepper *stepper, crm_reach *reach, uint64_t kinds, crm_id_fn visitor,
                      void *context);

// These too may add idle movers.

// The mover of a ball. A sleeper that has none is given an idle one. Nobody, if memory ran out.
uint32_t crm_mover_of(crm_stepper *stepper, uint32_t slot);

// Makes sure that a mover's region holds its new leg, or the beginning of it.
void crm_cover_leg(crm_stepper *stepper, uint32_t index);
// Moves the region on along the same leg, and foresees the hits with new neighbours.
void crm_pass_horizon(crm_stepper *stepper, uint32_t index);

#endif
