// Movers against what stands still. The rules for seams, corners and one-ways are the sweep's.
#ifndef CRM_MOTION_STEP_WALLS_H
#define CRM_MOTION_STEP_WALLS_H

#include "motion/stepper.h"

// The walls that block a mover, as one mass. Within its region they are those that it is linked to.
typedef struct crm_walls {
    crm_solids solids;
    crm_stepper *stepper;
    uint32_t mover;
} crm_walls;

crm_walls crm_walls_of(crm_stepper *stepper, uint32_t index);

// Sweeps a mover's shape, and describes the hit. Returns its time as a fraction, or -1 for none.
// A bouncing body that is stuck in something convex is only kept from going deeper.
double crm_sight(crm_stepper *stepper, const crm_sweep_def *def, const crm_solids *solids,
                 bool bounces, crm_sighting *sighting);

// Whether a mover that has just hit the wall in slot `first` may be touching another face too.
bool crm_may_touch_second_wall(const crm_stepper *stepper, const crm_mover *mover, uint32_t first);

// Queues the first hit of a mover's new leg on a wall. Returns whether it changed the leg.
bool crm_foresee_walls(crm_stepper *stepper, uint32_t index);
// Queues the hits of the pushed solids that touch a ball at the start of the step.
void crm_foresee_kicks(crm_stepper *stepper);

// The velocity of a pushed solid's surface in this step; zero for any other body.
CRM_INLINE carom_vec crm_surface_velocity(const carom_world *world, uint32_t slot) {
    const crm_actor *actor = crm_actor_of(world, slot);
    return actor && actor->pushed_at == world->step_count ? actor->surface_velocity : crm_vec(0, 0);
}

#endif
