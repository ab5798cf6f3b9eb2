// What a world keeps for the bodies in absolute motion.
#ifndef CRM_WORLD_PACED_H
#define CRM_WORLD_PACED_H

#include "base/memory.h"

#include <carom/absolute.h>

typedef struct crm_paced {
    carom_pacer pacer;
    uint32_t slot;
} crm_paced;

// One paced body during a call.
typedef struct crm_pace_runner {
    carom_pacer pacer; // as it will be after `step`
    carom_vec start;
    double left;     // the seconds that remain after `step`
    carom_cell step; // its next pixel
    uint32_t slot;
    uint32_t pixels; // taken so far
} crm_pace_runner;

// A runner's place in the queue. It repeats what orders it, so that the heap reads nothing else.
typedef struct crm_pace_turn {
    double left;
    uint32_t slot, runner;
} crm_pace_turn;

typedef struct crm_pace_pixel {
    double time;
    carom_vec origin; // after it
    uint32_t runner;
} crm_pace_pixel;

typedef struct crm_pace_scratch {
    CRM_LIST(crm_pace_runner) runners;
    CRM_LIST(crm_pace_turn) queue;   // a heap, soonest first
    CRM_LIST(crm_pace_pixel) pixels; // these three only in a world with sensors
    CRM_LIST(struct crm_waypoint) waypoints;
    CRM_LIST(struct crm_route) routes;
    CRM_LIST(carom_pace_hit) hits;
} crm_pace_scratch;

void crm_drop_pace(carom_world *world, uint32_t slot);
void crm_free_pacing(carom_world *world);

#endif
