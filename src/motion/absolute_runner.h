// One paced body during a call: the pixels that it plans and takes.
#ifndef CRM_MOTION_ABSOLUTE_RUNNER_H
#define CRM_MOTION_ABSOLUTE_RUNNER_H

#include "motion/absolute_pacer.h"
#include "world/world.h"

CRM_INLINE bool crm_has_pixel(const crm_pace_runner *runner) {
    return runner->step.x || runner->step.y;
}

CRM_INLINE bool crm_plan_next_pixel(crm_pace_runner *runner) {
    runner->step = crm_pacer_next(&runner->pacer, &runner->left);
    return crm_has_pixel(runner);
}

// The most that a body can move on each axis in this call.
CRM_INLINE carom_vec crm_travel_of(const carom_pacer *pacer, double seconds) {
    return crm_vec(fabs(pacer->speed.x) * seconds + 2, fabs(pacer->speed.y) * seconds + 2);
}

// Takes a runner's planned pixel, or stops it there. `seconds` is the whole call's. Like the next
// call, it returns false on an error.
bool crm_take_pixel(carom_world *world, uint32_t index, double seconds);

// A runner that can meet nothing in this call need not wait its turn, and takes all its pixels now.
// `others` is how far any runner on `layers`, which are all of theirs, can come toward it.
bool crm_run_ahead(carom_world *world, uint32_t index, double seconds, carom_vec others,
                   uint32_t layers);

#endif
