// The least impulses that keep a group of touching bodies from moving into each other.
#ifndef CRM_MOTION_STEP_SOLVE_H
#define CRM_MOTION_STEP_SOLVE_H

#include "base/memory.h"
#include "base/vec.h"

// Member 0 of a group is the ground: all that cannot be moved.
typedef struct crm_member {
    carom_vec value; // a velocity, or a pull
    carom_vec change, before;
    double lightness; // 1 / mass, or 0
    uint32_t mover;
} crm_member;

// Demands that the speed of a away from b, plus the slack, is not negative.
typedef struct crm_demand {
    carom_vec normal;
    double slack;
    double restitution;
    double impulse;
    double shortfall, lightness, weight, direction; // the solver's own
    uint32_t a, b;                                  // members
    uint32_t contact;
} crm_demand;

// Bodies that touch, and are solved together.
typedef struct crm_huddle {
    CRM_LIST(crm_member) members;
    CRM_LIST(crm_demand) demands;
} crm_huddle;

CRM_INLINE double crm_parting(const crm_huddle *huddle, const crm_demand *demand) {
    const crm_member *members = huddle->members.items;
    return crm_dot(demand->normal, crm_sub(members[demand->a].value, members[demand->b].value));
}

// Changes the values to meet the demands, and returns how many iterations that took. Every demand
// is treated alike, so a symmetric group gets a symmetric answer.
int crm_meet_demands(crm_huddle *huddle);

// Then gives each impulse again, times its restitution. The group never gains energy by it.
void crm_rebound(crm_huddle *huddle);

#endif
